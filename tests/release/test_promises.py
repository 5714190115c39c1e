import json
import shutil

import pytest

from journal.catalog import CATALOG, EVENTS
from journal.storage.codec import topic_of
from tests.release.record import GOLDEN, HERE, reading, schemas, surface
from tests.table import ROOT, Table


def stored_rows(golden):
    lines = golden.with_suffix(".jsonl").read_text("utf-8").split("\n")[1:-1]
    return [row for line in lines for row in json.loads(line)]


def as_far_as(expected, found):
    """What was found, without the keys that a later release has added."""
    if isinstance(expected, dict) and isinstance(found, dict):
        return {key: as_far_as(expected[key], found[key]) for key in expected if key in found}
    if isinstance(expected, list) and isinstance(found, list) and len(expected) == len(found):
        return list(map(as_far_as, expected, found))
    return found


@pytest.mark.parametrize("golden", GOLDEN, ids=lambda path: path.name)
def test_a_released_journal_and_its_backup_open_whole(golden, location):
    expected = json.loads(golden.with_suffix(".json").read_text())
    restored = Table(location)
    assert restored.shell("restore", golden.with_suffix(".jsonl")).status == 0
    for table in (Table(shutil.copy(golden, "golden.db")), restored):
        assert as_far_as(expected, reading(table.given("verify"))) == expected


def test_every_released_command_can_still_be_decided_again():
    rows = [row["data"] for golden in GOLDEN for row in stored_rows(golden)]
    commands = [data["command"] for data in rows if "command" in data]
    assert commands
    assert [command for command in commands if CATALOG.load_command(command) is None] == []


def test_the_golden_journals_hold_every_kind_of_event():
    stored = {row["topic"] for golden in GOLDEN for row in stored_rows(golden)}
    assert {topic_of(event) for event in EVENTS.values()} - stored == set()


def test_no_stored_form_changes_without_a_new_version():
    recorded, now = json.loads((HERE / "schemas.json").read_text()), schemas()
    assert now == {topic: recorded.get(topic) for topic in now}


def test_nothing_public_disappears_and_all_of_it_is_recorded():
    recorded, now = set((HERE / "surface.txt").read_text().splitlines()), surface()
    assert sorted(recorded - now) == []
    assert sorted(now - recorded) == [], "Run: python -m tests.release.record"


def test_the_sample_campaign_uses_every_event_that_a_session_file_can_log(table):
    assert table.shell("run", ROOT / "sessions" / "*.session").status == 0
    used = {event["kind"] for entry in table.trail() for event in entry["events"]}
    assert EVENTS.keys() - used == {
        "spreadsheet_imported",
        *("prep_imported", "prep_note_filed", "prep_note_dropped"),
        "file_accepted",
        "words_erased",
        "player_logged",
        "offers_made",
        "next_part",
        "kept_secret",
    }  # the last four are never listed


def test_the_first_releases_session_files_give_the_same_sheets(sample):
    released = json.loads((HERE / "sessions" / "sheets.json").read_text())
    assert as_far_as(released, reading(sample)) == released


OFFERS = json.loads((HERE / "golden" / "3.offers.json").read_text("utf-8"))


def test_the_open_offers_of_a_released_journal_are_listed_and_taken_as_they_were():
    def released(name):
        return Table(shutil.copy(HERE / "golden" / "3.shadows", name))

    listed = [row["offer"] for row in OFFERS]
    assert as_far_as(listed, released("listed.db").json("offers")) == listed
    for place, row in enumerate(OFFERS):
        assert released(f"{place}.db").json(row["take"])["events"] == row["events"], row["take"]
