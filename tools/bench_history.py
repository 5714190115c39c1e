"""The benchmark of `erase` and `sync`, against a `rebuild` of the same journal."""

import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from statistics import median

ROOT = Path(__file__).parent.parent
HERE, THERE = "campaign.shadows", "laptop.db"
ERASE = "erase --words Ada --yes"  # a PC, who is in about a third of the entries
# Each with any line that comes before it, untimed.
CASES = {
    "`erase 12`": ("", "erase 12 --yes"),
    "`erase --words` of a PC's name": ("", ERASE),
    "`sync`": ("", f"sync {THERE}"),
    "`sync` that carries that erasure over": (ERASE, f"sync {THERE}"),
}
Timer = Callable[[Sequence[str]], float]


def diverge(folder: Path, start: Path, new: int) -> None:
    """Two copies of a journal, each with this many entries of its own."""
    for seed, name in enumerate((HERE, THERE), 2):
        copy = shutil.copy(start, folder / f"{name}.kept")
        play = f"from tools.long_campaign import *; play_on({str(copy)!r}, {new}, {seed})"
        subprocess.run([sys.executable, "-c", play], cwd=ROOT, check=True)


def against_rebuild(seconds: Timer, folder: Path, case: str, runs: int) -> tuple[float, float]:
    """The median ratio, and the median seconds."""
    first, line = CASES[case]
    samples = []
    for _ in range(runs):
        for name in (HERE, THERE):
            shutil.copy(folder / f"{name}.kept", folder / name)
        if first:
            seconds(first.split())
        rebuild, own = seconds(["rebuild"]), seconds(line.split())
        samples.append((own / rebuild, own))
    return median(ratio for ratio, _ in samples), median(own for _, own in samples)


def history_figures(seconds: Timer, folder: Path, sizes: Sequence[int]) -> Iterator[str]:
    """A table. Each size's journal is in the folder under that name, and 4% of it is new."""
    columns = []
    for size, runs in zip(sizes, (5, 3), strict=True):
        diverge(folder, folder / str(size), size // 25)
        columns.append([against_rebuild(seconds, folder, case, runs) for case in CASES])
    small, big = sizes
    yield f"| Times a `rebuild` | {small:,} entries (3x) | {big:,} entries | Times as long |"
    yield "| --- " * 4 + "|"
    for case, (few, short), (many, long) in zip(CASES, *columns, strict=True):
        missed = " (missed)" if few > 3 else ""
        yield f"| {case} | {few:.2f}x{missed} | {many:.2f}x | {long / short:.1f} |"
