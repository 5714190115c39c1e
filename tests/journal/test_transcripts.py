"""Evenings at the table, word for word: each rule's receipt and each refusal, with its way out.

In a file of `tests/transcripts`, `$` starts the MC's line and `Ada>` a player's. After a change
of wording, run this file as a program to write them again, and read the difference.
"""

import os
import re
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from journal import Campaign, JournalError
from projections import converse
from tests.table import ROOT, Table

TRANSCRIPTS = sorted((ROOT / "tests" / "transcripts").glob("*.txt"))
TYPED = re.compile(r"^(\$|\w+>|house:) (.*)$", re.MULTILINE)


def played(transcript):
    table, said = Table(), []
    for who, line in TYPED.findall(transcript):
        if who == "house:":
            with Path("house-rules.toml").open("a", encoding="utf-8") as rules:
                shown = print(line, file=rules) or ""
        elif who == "$":
            shown = "".join(table.attempt(line)[1:])
        else:
            shown = as_a_player(who.removesuffix(">"), line)
        rows = (row.rstrip() for row in shown.splitlines() if "Did you mean: " not in row)
        said += [f"{who} {line}", *(f"  {row}" for row in rows if row)]
    return "\n".join(said) + "\n"


def as_a_player(name, line):
    with Campaign.open("campaign.shadows") as campaign:
        try:
            return converse(campaign, line, player=name).text
        except JournalError as error:
            return f"{error.message}\n  {error.hint}"


@pytest.mark.parametrize("path", TRANSCRIPTS, ids=lambda path: path.stem)
def test_an_evening_reads_as_it_did(path):
    transcript = path.read_text("utf-8")
    assert played(transcript) == transcript


if __name__ == "__main__":
    os.environ["SHADOWS_AUTHOR"] = "mc"
    for path in TRANSCRIPTS:
        with TemporaryDirectory() as folder:
            os.chdir(folder)
            path.write_text(played(path.read_text("utf-8")), "utf-8")
            os.chdir(ROOT)
