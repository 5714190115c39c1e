import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from projections.analytics import REPORTS
from tests.effort import effort
from tests.table import Table

VIEWS = ["sheet --mc", "log", "log --all --mc", *(f"stats {report}" for report in REPORTS)]


def test_a_round_trip_through_either_back_end_changes_nothing(sample, location):
    other = Table(location.replace("campaign.shadows", "other.db"))
    sample.given("strike 43\nundo\ninsert 30 note Zoë \u2028 said so\nexport jsonl --out one.jsonl")
    other.given("restore one.jsonl\nexport jsonl --out two.jsonl")
    back = Table("back.db").given("restore two.jsonl")
    assert Path("one.jsonl").read_bytes() == Path("two.jsonl").read_bytes()
    for view in VIEWS:
        assert sample.json(view) == other.json(view) == back.json(view)


def test_a_later_backup_only_adds_lines(cast):
    cast.given("export jsonl --out b.jsonl")
    first = Path("b.jsonl").read_text().splitlines()
    cast.given("note the pact --secret\nexport jsonl --out b.jsonl")
    second = Path("b.jsonl").read_text().splitlines()
    assert json.loads(second[0]) == {"format": "urban-shadows-journal", "version": 1, "entries": 6}
    assert second[1:-1] == first[1:]
    assert "the pact" in second[-1]


def test_a_backup_with_other_entries_is_not_overwritten(cast):
    Table("other.db").given("init Other\nexport jsonl --out b.jsonl")
    cast.refuses("export jsonl --out b.jsonl", "does not have")


def test_restore_overwrites_nothing(cast):
    cast.given("export jsonl --out b.jsonl").refuses("restore b.jsonl", "never overwritten")


def test_a_backup_survives_windows_line_ends_and_a_byte_order_mark(cast):
    cast.given("export jsonl --out b.jsonl")
    Path("b.jsonl").write_text(Path("b.jsonl").read_text(), "utf-8-sig", newline="\r\n")
    assert Table("new.db").given("restore b.jsonl").trail() == cast.trail()


@pytest.mark.parametrize(
    ("spoil", "named"),
    [
        (lambda text: text.replace("Rook", "Rock"), "b.jsonl:5: Entry 4 is damaged"),
        (lambda text: text[:-30], "b.jsonl:6"),
        (lambda text: text[: text.rindex("\n", 0, -1)], "holds 4 entries"),
        (lambda text: text.replace('"version":1', '"version":2'), "newer version"),
        (lambda text: "", "not a backup"),
    ],
)
def test_a_damaged_backup_restores_nothing(cast, spoil, named):
    cast.given("export jsonl --out b.jsonl")
    Path("b.jsonl").write_text(spoil(Path("b.jsonl").read_text()))
    ran = Table("new.db").attempt("restore b.jsonl")
    assert (ran.status, Path("new.db").exists()) == (3, False)
    assert named in ran.err


def test_restore_gives_the_same_campaign_or_a_refusal_whatever_it_is_fed(cast):
    cast.given("harm Ada 2\nundo\nexport jsonl --out b.jsonl")
    sound, trail = Path("b.jsonl").read_bytes(), cast.trail()
    patches = st.binary(max_size=8) | st.text('[]{}":,\\\n0 ', max_size=8).map(str.encode)

    @settings(max_examples=effort(40, 300))
    @given(st.integers(0, len(sound)), st.integers(0, 3) | st.integers(0, len(sound)), patches)
    def feed(start, length, patch):
        Path("x.jsonl").write_bytes(sound[:start] + patch + sound[start + length :])
        ran = Table("new.db").attempt("restore x.jsonl")
        if Path("new.db").exists():
            assert Table("new.db").trail() == trail
            Path("new.db").unlink()
        else:
            assert (ran.status, ran.err.count("\n")) == (3, 2)

    feed()
