import os
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from tests.table import CAST, PROGRAM, ROOT, Table, environment, program

JOURNAL = Path("campaign.shadows")


def execute(sql, path=JOURNAL):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(sql).fetchall()


def foreign():
    JOURNAL.unlink()
    execute("CREATE TABLE recipes (name)")


@pytest.mark.parametrize(
    ("spoil", "which"),
    [
        (lambda: JOURNAL.write_bytes(b""), "is empty"),
        (lambda: JOURNAL.write_bytes(JOURNAL.read_bytes()[:-3000]), "is truncated"),
        (lambda: JOURNAL.write_bytes(JOURNAL.read_bytes()[:40]), "is truncated"),
        (lambda: JOURNAL.write_text("Dear diary"), "another kind of file"),
        (foreign, "another program's database"),
        (lambda: execute("PRAGMA user_version = 2"), "newer version"),
    ],
)
@pytest.mark.parametrize("line", ["sheet", "note rain", "verify", "stats", "rebuild"])
def test_a_file_that_is_no_journal_is_refused_and_left_as_it_was(cast, spoil, which, line):
    spoil()
    before = JOURNAL.read_bytes()
    ran = cast.attempt(line)
    assert ran.status == 3
    assert which in ran.err
    assert (JOURNAL.read_bytes(), list(Path().iterdir())) == (before, [JOURNAL])


def test_a_mistyped_path_does_not_become_a_journal():
    ran = Table("typo.shadows").attempt("note rain")
    assert (ran.status, list(Path().iterdir())) == (3, [])
    assert "missing" in ran.err


@pytest.mark.parametrize("name", ["a b", "what?mode=memory", "#1", "100%25", "Zoë", ":memory:"])
def test_any_path_works(name):
    if os.name == "nt" and set(name) & set("?:"):
        pytest.skip("no name on Windows")
    Path(name).mkdir()
    Table(f"{name}/{name}.shadows").given(CAST).then("Ada", harm=0)
    assert [path.name for path in Path().rglob("*")] == [name, f"{name}.shadows"]


def test_the_file_keeps_a_rollback_journal(cast):
    assert execute("PRAGMA journal_mode") == [("delete",)]


def test_no_stray_variable_changes_where_or_how_we_store(table):
    stray = {
        "PERSISTENCE_MODULE": "eventsourcing.popo",
        "COMPRESSOR_TOPIC": "zlib",
        "CIPHER_KEY": "x",
        "CIPHER_TOPIC": "no:such",
        "SQLITE_DBNAME": "elsewhere",
        "TZINFO_TOPIC": "no:such",
    }
    assert program("init", "Plain", env=stray).status == 0
    assert list(Path().iterdir()) == [JOURNAL]
    assert b'"title":"Plain"' in JOURNAL.read_bytes()


@pytest.mark.skipif(os.name == "nt", reason="Unix permissions")
def test_a_read_only_journal_can_be_read(cast, tmp_path):
    cast.given("note rain\n" * 30 + "harm Ada 2")
    execute("DELETE FROM checkpoints")
    JOURNAL.chmod(0o444)
    tmp_path.chmod(0o555)
    # Root ignores permissions, unless it gives that power up.
    unprivileged = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []

    def status(*arguments):
        command = [*unprivileged, *PROGRAM, *arguments]
        return subprocess.run(command, env=environment(), capture_output=True).returncode

    try:
        reads = [status("expect", "Ada", "harm", "2"), status("stats"), status("verify")]
        assert (reads, status("note", "rain")) == ([0, 0, 0], 3)
    finally:
        tmp_path.chmod(0o755)


@pytest.mark.sample(2)
@pytest.mark.parametrize(
    "damage",
    [
        """UPDATE events SET state = CAST(replace(state, '"taken":2', '"taken":1') AS BLOB)""",
        "UPDATE events SET topic = 'healed.v1' WHERE originator_version = 14",
        "UPDATE events SET state = 'x' WHERE originator_version = 13",
        "DELETE FROM events WHERE originator_version = 14",
        "DELETE FROM events WHERE originator_version IN (13, 14)",
    ],
)
def test_verify_names_the_first_damaged_entry_and_its_way_out_works(cast, damage):
    cast.given("harm Ada 1\nharm Ada 2\nnote later")
    before = cast.trail()
    execute(damage)
    ran = cast.attempt("verify")
    assert ran.status == 3
    assert "Entry 7 is damaged" in ran.err
    assert cast.attempt("sheet").status == cast.attempt("export jsonl --out x").status == 3
    save, restore = ran.err.split("shadows ", 1)[1].strip().split(", then: shadows ")
    assert program(*save.split()).status == program(*restore.split()).status == 0
    saved = Table("saved.shadows").then("Ada", harm=1)
    assert saved.json("verify")["entries"] == 8
    assert saved.trail()[:6] == before[:6]
    assert saved.trail()[7] == before[7]


def test_the_start_of_a_truncated_journal_can_be_saved(table):
    table.shell("run", *sorted((ROOT / "sessions").glob("*.session")))
    whole = table.trail()
    JOURNAL.write_bytes(JOURNAL.read_bytes()[: JOURNAL.stat().st_size * 2 // 3])
    saved = table.json("export jsonl --salvage --out saved.jsonl")["entries"]
    restored = Table("saved.db").given("restore saved.jsonl")
    assert 50 < saved < len(whole)
    # The cut can take a page from before the last that it leaves, and a note then stands in.
    kept = [entry for entry in restored.trail() if entry["author"] != "salvage"]
    assert [e["time"] for e in kept] == [whole[e["entry"] - 1]["time"] for e in kept]
    assert [e["entry"] for e in kept[: saved - 10]] == list(range(1, saved - 9))
