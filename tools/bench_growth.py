"""The benchmark's check that nothing grows faster than its input."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from pathlib import Path
from string import ascii_lowercase

CAST = ["init", "pc Ada wolf", "pc Bo fae", "npc Rook power", "session start"]
_NAMES = [f"Z{a}{b}en" for a, b in product(ascii_lowercase, repeat=2)]


def _debts(quarters: int) -> list[str]:
    return [f"debt Ada owes Rook -- favor {n}" for n in range(1250 * quarters)]


def _secrets(quarters: int) -> list[str]:
    names = _NAMES[: 75 * quarters]
    notes = (f"note {names[n % len(names)]} was seen" for n in range(1250 * quarters))
    return [*(f"npc {name} --secret" for name in names), *notes]


def _amendments(quarters: int) -> list[str]:
    slots = range(len(CAST) + 1, len(CAST) + 1 + 250 * quarters)
    return [
        *("forward Ada +1" if n % 2 else "roll Ada cool 3,3" for n in slots),
        *(f"amend {n} note mended" for n in slots),
    ]


LOADS = {
    "5,000 open Debts": (_debts, ("replay", "why Ada owes", "report", "recap")),
    "300 secret NPCs and 5,000 notes": (
        _secrets,
        ("log --mc --last 1", "log", "report --mc", "search seen"),
    ),
    "1,000 amendments": (_amendments, ("log --all", "replay")),
}


def growth(seconds: Callable[[Sequence[str]], float], folder: Path) -> Iterator[str]:
    """Rows of a table: how many times longer a command takes than on a quarter of the load."""
    for load, (lines_for, commands) in LOADS.items():
        times = []
        for quarters in (1, 4):
            (folder / "campaign.shadows").unlink(missing_ok=True)
            (folder / "load.session").write_text("\n".join([*CAST, *lines_for(quarters)]))
            times.append([seconds(line.split()) for line in ("run load.session", *commands)])
        ratios = zip(("run", *commands), *times, strict=True)
        yield (
            f"| {load} | "
            + ", ".join(f"`{c}` {big / small:.1f}" for c, small, big in ratios)
            + " |"
        )
