import sqlite3
from contextlib import closing

import pytest

from journal import Campaign
from projections import sheet


@pytest.fixture
def long(cast):
    """Entry 6 is a hit, and lies before the checkpoint."""
    return cast.given("harm Ada 2\n" + "note rain\n" * 60)


def opened():
    """Ada's harm, and whether it took a whole replay to find."""
    with Campaign.open("campaign.shadows") as campaign:
        return sheet(campaign, "Ada")["harm"], campaign._journal.story.history.is_whole


def execute(sql, *values):
    with closing(sqlite3.connect("campaign.shadows")) as database, database:
        return database.execute(sql, values).fetchall()


def test_a_long_journal_opens_from_its_checkpoint_even_after_undoing(long):
    long.given("undo 5")
    assert opened() == (2, False)


def test_a_correction_before_the_checkpoint_renews_it(long):
    long.given("strike 6")
    assert opened() == (0, False)
    long.given("undo")
    assert opened() == (2, False)


def test_an_outdated_checkpoint_is_ignored(long):
    [(old,)] = execute("SELECT state FROM checkpoints")
    long.given("strike 6")
    execute("UPDATE checkpoints SET state = ?", old)
    assert opened() == (0, True)


@pytest.mark.parametrize(
    "damage",
    [
        """UPDATE checkpoints SET state = CAST(replace(state, '"harm":2', '"harm":4') AS BLOB)""",
        "UPDATE checkpoints SET state = 7",
        "DELETE FROM checkpoints",
        "DROP TABLE checkpoints",
    ],
)
def test_a_damaged_checkpoint_is_ignored_and_rebuild_renews_it(long, damage):
    execute(damage)
    assert opened() == (2, True)
    long.given("rebuild")
    assert opened() == (2, False)


def test_a_request_is_known_again_from_before_the_checkpoint():
    with Campaign.create("asked.db") as campaign:
        first = campaign.record("note rain", request="a").entry
        campaign.record_all(["note more"] * 80)
    with Campaign.open("asked.db") as campaign:
        assert campaign.record("note sun", request="b").entry == 83
        assert not campaign._journal.story.history.is_whole
        assert campaign.record("note sun", request="b").entry == 83
        assert campaign.record("note rain", request="a").entry == first
