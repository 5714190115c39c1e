"""How long the reader takes, for `make bench`. Each figure is a ratio within the one run."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from journal import Campaign, JournalError
from journal.frontend.lines import preview
from projections.conversation.talk import VERBS

TABLE = Path(__file__).parent.parent / "tests/journal/language/tables/hunter.tsv"
_LONG_LINES = {
    "filler": ("roll Oskar ", "the "),
    "names": ("", "Oskar and Nadia "),
    "numbers": ("Oskar escapes ", "4 "),
    "clauses": ("", "Oskar takes 1 harm, "),
}
_EVERY = 4  # of the table's lines, as each is typed a key at a time


def _seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    with suppress(JournalError):
        work()
    return time.perf_counter() - start


def reader_figures(floor: float) -> Iterator[str]:
    with TemporaryDirectory() as folder, Campaign.blank(Path(folder, "c.db")) as campaign:
        campaign.run(TABLE.with_suffix(".session"))
        see = partial(preview, campaign, verbs=VERBS, mc=False)
        rows = TABLE.read_text("utf-8").splitlines()[1::_EVERY]
        lines = [row.partition("\t")[0] for row in rows]
        typed = [line[:end] for line in lines for end in range(1, len(line) + 1)]
        keys = [_seconds(partial(see, so_far)) for so_far in typed]
        middle, slow = median(keys), quantiles(keys, n=20)[-1]
        yield (
            f"A key's preview took {1000 * middle:.0f} ms at the median and {1000 * slow:.0f} ms "
            f"at the 95th percentile ({slow / floor:.2f}x).\n"
        )
        yield "| A line of 16,000 characters | Times as long as one of 4,000 |\n| --- | --- |"
        for name, (start, again) in _LONG_LINES.items():
            short, long = (
                min(_seconds(partial(campaign.record, line, dry_run=True)) for _ in range(3))
                for line in ((start + again * size)[:size] for size in (4_000, 16_000))
            )
            yield f"| Of {name} | {long / short:.1f} |"
