"""Lines that were written from the README alone. They are model-written and model-labelled."""

from itertools import islice
from pathlib import Path

import pytest

from tests.effort import effort
from tools.score_lines import scored

TABLES = sorted((Path(__file__).parent / "tables").glob("*.tsv"))


@pytest.mark.sample(1)
@pytest.mark.parametrize("table", TABLES, ids=lambda path: path.stem)
def test_no_line_is_misread_and_nearly_all_are_taken(table):
    rows = list(islice(scored(table), effort(80, None)))
    assert [row for row in rows if row.verdict == "misread"] == []
    lines = [row for row in rows if row.means not in ("nothing", "ask")]
    assert sum(row.verdict == "right" for row in lines) >= 0.9 * len(lines)
    assert sum(row.verdict == "refused" for row in lines) <= 0.02 * len(lines)
