"""`make bench`: whole commands, each run in turn with the floor. It prints Markdown."""

import compileall
import os
import platform
import random
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from datetime import date, timedelta
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pexpect

from tools.bench_growth import growth
from tools.bench_history import history_figures

ROOT = Path(__file__).parent.parent
SHADOWS = str(Path(sys.executable).with_name("shadows"))
FLOOR = [sys.executable, str(ROOT / "tools" / "floor.py")]
SIZES = (2_500, 25_000)
_OF_HLEDGER = 0.8
EARLY_ENTRY = "12"  # a hit on a PC, before the first session
ENVIRONMENT = {k: v for k, v in os.environ.items() if not k.startswith(("PYTHON", "SHADOWS"))}


class Case(NamedTuple):
    arguments: Sequence[str]
    targets: tuple[float, float | None]
    runs: int
    journal: str = "kept"  # or a fresh "copy", or "none"
    first: Sequence[str] = ()  # a command that goes before each run, untimed


CASES = {
    "roll": Case(["roll", "Ada", "violence", "4,3"], (1.4, 1.4), 25),
    "sheet": Case(["sheet", "Ada"], (1.4, 1.4), 25),
    "undo": Case(["undo"], (1.4, 1.4), 25),
    "take": Case(["take", "1"], (1.4, 1.4), 25, first=["roll", "Bo", "let-it-out", "6,6"]),
    "brief": Case(["brief"], (1.6, 1.6), 25),
    "log --last 5": Case(["log", "--last", "5"], (1.6, 1.6), 25),
    "recap": Case(["recap"], (2, 2), 25),
    "rebuild": Case(["rebuild"], (2, None), 9),
    "about": Case(["about", "Ada"], (2, 4), 9),
    "search": Case(["search", "ferry", "knife", "promise"], (2.5, 25), 9),
    "strike": Case(["strike", EARLY_ENTRY], (2, 4), 9, "copy"),
    "stats": Case(["stats"], (3, 5), 15),
    "stats night": Case(["stats", "night"], (3, 5), 9),
    "stats records": Case(["stats", "records"], (3, 5), 9),
    "replay": Case(["replay"], (4, 12), 3),
    "report": Case(["report"], (4, 12), 3),
    "run": Case(["run", "long.session"], (4.5, 40), 3, "none"),
}


def timed(command: Sequence[str], folder: Path) -> tuple[float, float]:
    """Seconds, and peak memory in MB."""
    start = time.perf_counter()
    process = subprocess.Popen(command, cwd=folder, env=ENVIRONMENT, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = status
    if status:
        raise SystemExit(f"{' '.join(command)} failed")
    return time.perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def measure(case: Case, folder: Path) -> tuple[float, float, float]:
    """The median ratio to the floor, the floor's median seconds, and the peak memory."""
    journal, samples = folder / "campaign.shadows", []
    for run in range(case.runs):
        if case.journal == "none":
            journal.unlink()
        elif case.journal == "copy" or not run:
            shutil.copy(folder / "pristine", journal)
        if case.first:
            timed([SHADOWS, *case.first], folder)
        floor, _ = timed(FLOOR, folder)
        seconds, memory = timed([SHADOWS, *case.arguments], folder)
        samples.append((seconds / floor, floor, memory))
    ratios, floors, memories = zip(*samples, strict=True)
    return median(ratios), median(floors), max(memories)


def against_hledger(folder: Path, size: int) -> str:
    """`rebuild` in turn with the balance of as many transactions, each of two postings."""
    if not shutil.which("hledger"):
        return "hledger is not installed, so `rebuild` was not compared with it."
    dice, first = random.Random(0), date(2020, 1, 1)
    transactions = (
        f"{first + timedelta(number // 50)} entry {number}\n"
        f"    expenses:npc{dice.randrange(150)}  ${dice.randint(1, 99)}\n"
        f"    assets:pc{dice.randrange(4)}\n"
        for number in range(size)
    )
    (folder / "long.journal").write_text("\n".join(transactions), "utf-8")
    shutil.copy(folder / "pristine", folder / "campaign.shadows")
    ours, theirs = [SHADOWS, "rebuild"], ["hledger", "-f", "long.journal", "bal"]
    ratio = median(timed(ours, folder)[0] / timed(theirs, folder)[0] for _ in range(7))
    return (
        f"At {size:,} entries `rebuild` took {_beside(ratio, _OF_HLEDGER)} of the time that "
        "`hledger bal` took on as many transactions."
    )


def _beside(ratio: float, target: float | None) -> str:
    if target is None:
        return f"{ratio:.2f}x"
    return f"{ratio:.2f}x ({target}x{', missed' if ratio > target else ''})"


def prompt_latencies(folder: Path, lines: Sequence[str]) -> list[float]:
    """Milliseconds from Enter to the entry's number on a pseudo-terminal."""
    shutil.copy(folder / "pristine", folder / "campaign.shadows")
    environment = ENVIRONMENT | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1", "NO_COLOR": "1"}
    child = pexpect.spawn(SHADOWS, ["play"], cwd=folder, env=environment, timeout=60)
    child.delaybeforesend = None
    child.expect("> ?")
    samples = []
    for line in lines:
        child.send(line)
        _until_quiet(lambda: child.expect([r"(?s).+", pexpect.TIMEOUT], timeout=0.05))
        start = time.perf_counter()
        child.send("\r")
        child.expect(r"#\d{4,} ")
        samples.append(1000 * (time.perf_counter() - start))
        _until_quiet(lambda: child.expect([r"(?s).+", pexpect.TIMEOUT], timeout=0.02))
    child.sendline("quit")
    child.expect(pexpect.EOF)
    return samples


def _until_quiet(read: Callable[[], int]) -> None:
    while read() == 0:
        pass


def _page(folder: Path, size: int) -> dict[str, str]:
    from tools.bench_page import page_figures  # only now, to stay out of the commands' memory

    shutil.copy(folder / str(size), folder / "campaign.shadows")
    return page_figures([SHADOWS], folder, ENVIRONMENT)


def main() -> None:
    for package in ("journal", "projections", "cli"):
        compileall.compile_dir(ROOT / package, quiet=1)
    cells: dict[str, list[str]] = {name: [] for name in CASES}
    floors = []
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for column, size in enumerate(SIZES):
            # In a process of its own: a child's peak memory counts its parent's at the fork.
            write = f"from tools.long_campaign import *; print(*long_campaign({size}), sep='\\n')"
            text = subprocess.check_output([sys.executable, "-c", write], cwd=ROOT)
            (folder / "long.session").write_bytes(text)
            (folder / "campaign.shadows").unlink(missing_ok=True)
            timed([SHADOWS, "run", "long.session"], folder)
            shutil.copy(folder / "campaign.shadows", folder / "pristine")
            for name, case in CASES.items():
                ratio, floor, memory = measure(case, folder)
                cells[name].append(f"{_beside(ratio, case.targets[column])} | {memory:.0f} MB")
                floors.append(floor)
            shutil.copy(folder / "pristine", folder / str(size))
        compared = against_hledger(folder, SIZES[-1])
        round_of_play = [
            *("roll Ada violence 4,3", "note the rain stops", "roll Bo streets --with night 5,2"),
            *("assist Cy Bo 4,4", "harm Dee 1 a cut --armor 1"),
            *("forward Cy +1", "debt Ada owes Bo a lift", "honor Ada Bo", "scene The pier", "undo"),
        ]
        latencies = prompt_latencies(folder, round_of_play * 30)
        pages = [_page(folder, size) for size in SIZES]

        def seconds(words: Sequence[str]) -> float:
            return timed([SHADOWS, *words], folder)[0]

        rewritten = list(history_figures(seconds, folder, SIZES))
        grown = list(growth(seconds, folder))
    print("| Command |" + "".join(f" {size:,} entries (target) | Memory |" for size in SIZES))
    print("| --- " * (1 + 2 * len(SIZES)) + "|")
    for name, row in cells.items():
        print(f"| `{name}` | {' | '.join(row)} |")
    p95, floor = quantiles(latencies, n=20)[-1], 1000 * median(floors)
    print(
        f"\nThe floor took {floor:.0f} ms ({os.cpu_count()} cores, Python "
        f"{platform.python_version()}). At {SIZES[-1]:,} entries the prompt answered in "
        f"{median(latencies):.1f} ms at the median and {p95:.1f} ms at the 95th percentile "
        f"({p95 / floor:.2f}x; target 20 ms)."
    )
    print(f"\n{compared}")
    print("\n| The page, 8 open |" + "".join(f" {size:,} entries |" for size in SIZES))
    print("| --- " * (1 + len(SIZES)) + "|")
    for label in pages[0]:
        print(f"| {label} |" + "".join(f" {figures[label]} |" for figures in pages))
    from tools.bench_reader import reader_figures  # only now, as with the page

    print("", *reader_figures(median(floors)), sep="\n")
    print("", *rewritten, sep="\n")
    print("", "| Load | Times as long as a quarter of it |", "| --- | --- |", *grown, sep="\n")


if __name__ == "__main__":
    main()
