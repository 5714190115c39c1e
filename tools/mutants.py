"""Plant bugs in the rules, secrecy and permissions, and count how many the tests catch.

`pyproject.toml` says which files and which tests. Give a number for another sample.
"""

import random
import shutil
import subprocess
import sys
from collections import Counter

SAMPLE, TARGET = 300, 0.85
_CAUGHT = ("killed", "timeout")


def mutmut(*arguments: str) -> str:
    command = [sys.executable, "-m", "mutmut", *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False).stdout


def results() -> dict[str, str]:
    lines = mutmut("results", "--all", "true").splitlines()
    return dict(line.strip().split(": ") for line in lines if "__mutmut_" in line)


def main(seed: int) -> int:
    shutil.rmtree(".mutants", ignore_errors=True)
    said = mutmut("run", "none")  # it makes every mutant, and then finds none of that name to try
    if "failed" in said or not (names := sorted(results())):
        sys.exit(said)
    sample = random.Random(seed).sample(names, SAMPLE)
    print(f"Trying {SAMPLE} of {len(names):,} mutants, with seed {seed}.", flush=True)
    said, found = mutmut("run", *sample), results()
    if any(found[name] == "not checked" for name in sample):
        sys.exit(said)
    for name in sorted(name for name in sample if found[name] not in _CAUGHT):
        print(mutmut("show", name))
    counts = Counter(found[name] for name in sample)
    caught = sum(counts[status] for status in _CAUGHT)
    print(f"Caught {caught} of {SAMPLE} ({caught / SAMPLE:.1%}): {dict(counts)}")
    return int(caught < TARGET * SAMPLE)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 1))
