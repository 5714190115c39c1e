"""Whatever happens to the file, the answer is right or is exit status 3."""

import os
import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import projections
from journal import Campaign, StorageError
from tests.effort import effort
from tests.table import CAST, Table, lines_of

JOURNAL = Path("campaign.shadows")


def play(lines):
    with Campaign.create(JOURNAL) as campaign:
        campaign.record_all([*lines_of(CAST)[1:], *lines])


def as_the_first_release_stored_it():
    with closing(sqlite3.connect(JOURNAL)) as database, database:
        database.execute("DROP TABLE extent")


@pytest.mark.sample(1)
@pytest.mark.parametrize("old", [False, True])
@pytest.mark.parametrize("notes", [1, 40])
def test_no_flipped_bit_gives_a_shorter_history(notes, old):
    play([*["note rain"] * notes, "harm Ada 2", "corrupt Bo", "debt Ada owes Bo"])
    if old:
        as_the_first_release_stored_it()
    table, sound, dice = Table(JOURNAL), JOURNAL.read_bytes(), random.Random(notes)
    right = {line: table.attempt(line) for line in ("sheet", "log", "note x")}
    keys = [at for at in range(len(sound)) if sound.startswith(b"campaign", at)]
    pages = range(0, len(sound), 4096)
    places = [dice.choice(keys) + dice.randrange(-8, 12) for _ in range(50)]
    places += [dice.choice(pages) + dice.randrange(24) for _ in range(40)]
    places += [*dice.sample(range(len(sound)), 20), *dice.sample(range(3600, 4096), 15)]
    refused = 0
    for place in [*places, *dice.sample(range(110), 15)][:: effort(10, 1)]:
        flipped = bytearray(sound)
        flipped[place % len(sound)] ^= 1 << dice.randrange(8)
        JOURNAL.write_bytes(flipped)
        for line, answer in right.items():
            ran = table.attempt(line)
            assert ran.status == 3 or ran == answer, (place, line)
        if ran.status == 3:
            refused += 1
            assert JOURNAL.read_bytes() == flipped
    assert refused > effort(1, 20)


def test_damage_that_hides_rows_is_named_and_a_salvage_says_what_is_lost():
    play(["harm Ada 2", "note one", "note two"])
    data = bytearray(JOURNAL.read_bytes())
    data[data.rindex(b"campaign", 0, data.index(b'"number":6,'))] ^= 0x10
    JOURNAL.write_bytes(data)
    for line in ("sheet Ada", "note x", "verify", "export jsonl --out b"):
        ran = Table().attempt(line)
        assert (ran.status, "Entry 6 is damaged" in ran.err) == (3, True)
    assert "Not saved: entries 6 to 8" in Table().shows("export jsonl --salvage --out b")


@pytest.mark.parametrize("put", [shutil.copyfile, os.replace])
@pytest.mark.parametrize("seed", range(6))
def test_a_file_swapped_under_an_open_campaign_is_read_afresh(put, seed):
    dice = random.Random(seed)
    play(["note rain"] * dice.choice([0, 60]))
    shutil.copy(JOURNAL, "other")
    with Campaign.open("other") as other:
        other.record_all(["harm Ada 1", *["note there"] * dice.choice([0, 1, 30])][seed % 3 == 0 :])
        harm, head = projections.sheet(other, "Ada")["harm"], other.head
    with Campaign.open(JOURNAL) as campaign:
        campaign.record_all(["harm Ada 3", *["note here"] * dice.choice([0, 1, 30])])
        try:
            put("other", JOURNAL)
        except PermissionError:
            pytest.skip("this system does not let an open file be replaced")
        receipt = campaign.record("harm Ada 1")
        assert (receipt.entry, "was replaced" in receipt.notices[0]) == (head + 1, True)
        campaign.record_all(["note after"] * 30)
    assert Table().then("Ada", harm=harm + 1).json("verify")["entries"] == head + 31


def test_following_goes_on_in_a_newer_copy():
    play([])
    shutil.copy(JOURNAL, "newer")
    Table("newer").given("note new")
    with Campaign.open(JOURNAL) as campaign:
        entries = campaign.follow(seconds=0)
        shutil.copyfile("newer", JOURNAL)
        assert [entry["lines"] for entry in entries] == [["Note: new"]]


def test_verify_checks_the_checkpoint():
    play(["note rain"] * 60)
    with Campaign.open(JOURNAL) as campaign, campaign._latest() as repository:
        checkpoint = repository._stored()
        checkpoint.origin.state.characters["2"].harm = 3
        repository.store.keep_checkpoints({checkpoint.origin.first: checkpoint.pack()})
    ran = Table().attempt("verify")
    assert (ran.status, "rebuild" in ran.err) == (3, True)
    Table().given("rebuild\nverify").then("Ada", harm=0)


SAVED = {
    "utf-16": lambda text: text.encode("utf-16"),
    "blank line": lambda text: f"\n{text}".encode(),
    "conflict": lambda text: f"<<<<<<< HEAD\n{text}=======\n>>>>>>> theirs\n".encode(),
    "prose": lambda text: b"Dear diary",
}


@pytest.mark.parametrize("form", SAVED)
@pytest.mark.parametrize("verb", ["export jsonl", "export duckdb", "report"])
def test_no_export_replaces_other_work(cast, form, verb):
    Table("other.db").given("init Other\nexport jsonl --out b")
    Path("b").write_bytes(before := SAVED[form](Path("b").read_text("utf-8")))
    cast.refuses(f"{verb} --out b")
    assert Path("b").read_bytes() == before


def test_an_export_replaces_an_empty_file_or_its_own_earlier_self(cast):
    Path("b").touch()
    exports = "export jsonl --out b\nreport\nexport duckdb --out d\nexport csv --out c"
    cast.given(f"{exports}\nexport parquet --out c\nnote rain\n" * 2)
    Path("c/rolls.csv").write_text("my,own,rolls")
    cast.refuses("export csv --out c", "other work")


def test_restore_names_a_merge_conflict(cast):
    text = cast.given("export jsonl --out b") and Path("b").read_text("utf-8")
    Path("b").write_bytes(SAVED["conflict"](text))
    assert "merge conflict" in Table("new.db").attempt("restore b").err


def damage(old, new):
    JOURNAL.write_bytes(JOURNAL.read_bytes().replace(old, new, 1))


def salvage():
    said = Table(JOURNAL).shows("export jsonl --salvage --out saved.jsonl")
    return " ".join(said.split()), Table("saved.db").given("restore saved.jsonl\nverify")


def test_a_salvage_keeps_the_sound_entries_after_the_damage():
    play(["harm Ada 2 shot", "corrupt Bo", "note one", "strike 8", "harm Ada 1"])
    damage(b'"text":"shot"', b'"text":"shut"')
    said, saved = salvage()
    assert "Not saved: entry 6. Saved from after the damage: entries 7 to 10." in said
    saved.then("Ada", harm=1).then("Bo", corruption=1)
    assert [row["entry"] for row in saved.json("log")][5:] == [7, 10]


def test_a_salvage_leaves_out_what_rests_on_a_lost_entry():
    play(["npc Vesper --secret", "Ada owes Vesper", "note one", "honor Ada Vesper", "undo"])
    Table().given("corrupt Bo")
    damage(b'"name":"Vesper"', b'"name":"Vespar"')
    said, saved = salvage()
    assert "Not saved: entries 6 to 7 and 9 to 10." in said
    assert (saved.json("debts --all --mc"), saved.sheet("Bo")["corruption"]) == ([], 1)


def test_an_open_campaign_looks_for_damage_now_and_then(monkeypatch):
    play(["harm Ada 2 shot", *["note rain"] * 60])
    with Campaign.open(JOURNAL) as campaign:
        damage(b'"text":"shot"', b'"text":"shut"')
        Table().given("note another writer hides the change")
        campaign.record("note sun")
        monkeypatch.setattr("journal.storage.repository._CHECK_SECONDS", 0)
        with pytest.raises(StorageError, match="Entry 6"):
            campaign.record("note fog")


def test_an_address_with_no_host_is_left_to_the_socket(monkeypatch, tmp_path):
    pytest.importorskip("psycopg")
    monkeypatch.setenv("PGHOST", str(tmp_path))
    ran = Table("postgresql:///games?campaign=harbor").attempt("sheet")
    assert (ran.status, "on socket" in ran.err) == (3, True)
