"""`python -m tools.score_lines TABLE.tsv...`: how the reader does on tables of typed lines.

Each row is typed straight after the session file of the same name. docs/typing.md gives the method.
"""

import csv
import re
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import projections
from journal import Campaign, JournalError

_KEYS_SHOWN = 3
# Wording is free, so only what bears on a sheet is compared.
_COMPARED = """
    kind who other partner debtor creditor to on debt move stat circle status sort key amount dealt
    taken scar field value by choice corruption size entry secret until scope pool
""".split()  # noqa: SIM905
_OF_THE_DICE = ("dice", "total", "outcome")


class Row(NamedTuple):
    verdict: str  # right, asked, refused or misread
    typed: str
    means: str


def scored(table: Path) -> Iterator[Row]:
    with TemporaryDirectory() as folder, Campaign.blank(Path(folder, "cast.db")) as campaign:
        campaign.run(table.with_suffix(".session"))
        with table.open(encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
                yield Row(
                    _verdict(campaign, row["typed"], row["means"]), row["typed"], row["means"]
                )


def _verdict(campaign: Campaign, typed: str, means: str) -> str:
    try:
        campaign.record(typed, dry_run=True)
    except JournalError as error:
        if means.startswith("view: "):
            return "right" if _shows(campaign, typed, means.removeprefix("view: ")) else "refused"
        if means == "nothing":
            return "right"
        lines = [one["line"] for one in error.suggestions[:_KEYS_SHOWN]]
        is_helped = lines if means == "ask" else any(_logs(campaign, one, means) for one in lines)
        return "asked" if is_helped else "refused"
    is_a_command = means not in ("ask", "nothing") and not means.startswith("view: ")
    return "right" if is_a_command and _logs(campaign, typed, means) else "misread"


def _shows(campaign: Campaign, typed: str, means: str) -> bool:
    """Any view will do, if it shows whoever was asked about."""
    with suppress(JournalError):
        got, wanted = (projections.converse(campaign, line) for line in (typed, means))
        cast = " ".join(row["name"] for row in projections.cast(campaign)).split()
        names = (
            word for word in means.replace('"', "").split() if word in cast and word in wanted.text
        )
        return got.kind == "view" and all(name in got.text for name in names)
    return False


def _logs(campaign: Campaign, line: str, means: str) -> bool:
    has_dice = bool(re.search(r"\d,\d|--total|--result", means))
    got, wanted = (_gist(campaign, lines, has_dice) for lines in ([line], means.split(" ; ")))
    return got == wanted


def _gist(campaign: Campaign, lines: Sequence[str], has_dice: bool) -> list[Any]:
    found = []
    for event in (
        e for receipt in campaign.record_all(lines, dry_run=True) for e in receipt.events
    ):
        if event["kind"] != "reason_given":
            name = (event.get("name") or "").casefold().removeprefix("the ")
            keys = (*_COMPARED, *_OF_THE_DICE) if has_dice else _COMPARED
            found.append((name, bool(event.get("when")), *map(event.get, keys)))
        if event["kind"] == "rolled" and not has_dice:
            break  # the dice were thrown, so what follows them is chance
    return found


def main() -> None:
    for table in map(Path, sys.argv[1:]):
        rows = list(scored(table))
        print(*("\t".join(row) for row in rows if row.verdict != "right"), sep="\n")
        lines = Counter(row.verdict for row in rows if row.means != "nothing")
        prose = Counter(row.verdict for row in rows if row.means == "nothing")
        print(f"{table.name}: {dict(lines)}; {prose['misread']} of {prose.total()} of prose logged")


if __name__ == "__main__":
    main()
