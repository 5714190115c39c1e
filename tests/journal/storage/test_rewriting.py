"""`erase` and `sync` beside kills, a full disk and other writers. No acknowledged entry is lost."""

import resource
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit
from uuid import uuid4

import psycopg
import pytest

from journal import Campaign
from journal.storage import store as stores
from projections import log
from tests.cutting import cut_at_row
from tests.serving import served
from tests.table import CAST, PROGRAM, Table, environment, program
from tests.writers import acknowledged, writers

# Forks a child that is killed inside its Nth step of SQLite's work, for each N that it is given.
# Its cache is so small that a write reaches the file long before it is committed.
KILLER = """
import os, signal, sqlite3, sys
from journal import Campaign
import journal.rewriting.erasing, journal.syncing.sync

def dying_at(step, connect=sqlite3.connect):
    steps = []
    def count(statement=""):
        steps.append(statement)
        if len(steps) == step:
            os.kill(os.getpid(), signal.SIGKILL)
    def connected(*given, **options):
        connection = connect(*given, **options)
        connection.execute("PRAGMA cache_size = 1")
        connection.set_progress_handler(count, 50)
        connection.set_trace_callback(count)
        return connection
    sqlite3.connect = connected
    return steps

for line in sys.stdin:
    if not os.fork():
        steps = dying_at(int(line))
        campaign = Campaign.open("campaign.shadows")
        exec(sys.argv[1])
        print(*(n for n, step in enumerate(steps, 1) if step == "COMMIT"), flush=True)
        os._exit(0)
    if os.wait()[1]:
        print("killed", flush=True)
"""


def notes(location):
    with Campaign.open(location) as campaign:
        campaign.verify()
        return [entry["events"][0]["text"] for entry in log(campaign, kind="note")]


def diverged(here="campaign.shadows", there="laptop.db"):
    with Campaign.create(here) as campaign:
        campaign.record_all(["pc Ada wolf", *(f"note spiders {'web ' * 40}{n}" for n in range(60))])
        campaign.backup("start.jsonl")
        campaign.record_all([f"note desk {n}" for n in range(5)])
    with Campaign.restore("start.jsonl", there) as laptop:
        laptop.record_all([f"note laptop {n}" for n in range(5)])
    return notes(here), notes(there)


def killed_at_many_moments(work):
    """Gives after each kill, with the files put back before the next."""
    files = {path: path.read_bytes() for path in map(Path, ("campaign.shadows", "laptop.db"))}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        [sys.executable, "-c", KILLER, work], env=environment(), **pipes
    ) as killer:

        def attempt(step):
            for path, content in files.items():
                Path(f"{path}-journal").unlink(missing_ok=True)
                path.write_bytes(content)
            print(step, file=killer.stdin, flush=True)
            return killer.stdout.readline()

        *commits, last = map(int, attempt(0).split())
        for step in (*range(1, last, last // 25), *commits, *(n + 1 for n in commits), last):
            assert attempt(step) == "killed\n"
            yield any(Path().glob("*-journal"))


@pytest.mark.sample(0)
def test_a_killed_erase_leaves_the_old_journal_or_the_new_with_none_of_the_words():
    old, _ = diverged()
    new, found = [text.replace("spiders", "[erased]") for text in old], set()
    for was_writing in killed_at_many_moments("campaign.erase(words='spiders')"):
        now = notes("campaign.shadows")
        assert now in (old, new)
        assert (b"spiders" in Path("campaign.shadows").read_bytes()) == (now == old)
        found.add("writing" if was_writing else "old" if now == old else "new")
    assert found == {"old", "writing", "new"}


@pytest.mark.sample(0)
def test_a_killed_sync_leaves_each_journal_old_or_new_and_another_finishes_it():
    here, there = diverged()
    joined, found = here + there[-5:], set()
    for was_writing in killed_at_many_moments("campaign.sync('laptop.db')"):
        now = notes("campaign.shadows"), notes("laptop.db")
        found.add(
            "writing"
            if was_writing
            else [(here, there), (joined, there), (joined, joined)].index(now)
        )
        assert now in [(here, there), (joined, there), (joined, joined)]
        Table().given("sync laptop.db")
        assert notes("campaign.shadows") == notes("laptop.db") == joined
    assert found == {0, 1, 2, "writing"}


@pytest.mark.parametrize("line", ["erase --words spiders --yes", "sync campaign.shadows --shared"])
def test_a_connection_that_is_cut_in_the_middle_of_a_rewrite_changes_nothing(postgres, line):
    _, there = diverged(there=postgres)
    with cut_at_row(postgres, 50):
        ran = Table(postgres).attempt(line)
    assert (ran.status, notes(postgres)) == (3, there)


@pytest.mark.sample(2)
@pytest.mark.parametrize("room", [0.1, 0.5, 0.9])
@pytest.mark.parametrize("line", ["erase --words spiders --yes", "sync laptop.db"])
def test_a_full_disk_loses_nothing_and_says_so(line, room):
    here, there = diverged()
    limit = int(Path("campaign.shadows").stat().st_size * room)
    ran = program(
        *line.split(), preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))
    )
    assert ran.status == 3
    assert "free space" in ran.err
    assert (notes("campaign.shadows"), notes("laptop.db")) == (here, there)


def test_a_disk_that_fills_between_the_two_writes_says_that_nothing_is_lost(cast):
    shutil.copy("campaign.shadows", "laptop.db")
    cast.given("note desk\nnpc Mia")
    Table("laptop.db").given("note laptop\nnpc Mia")
    with (
        Campaign.open("laptop.db") as laptop,
        laptop._journal.store._datastore.transaction(commit=True) as cursor,
    ):
        cursor.execute("CREATE TABLE ballast AS SELECT zeroblob(300000)")
        cursor.execute("DROP TABLE checkpoints")  # which is then made anew, at the file's end
        cursor.execute("CREATE TABLE filler (x)")  # so that its old page is not used again
    ran = program(
        "sync",
        "laptop.db",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200_000,) * 2),
    )
    assert (ran.status, "Nothing is lost" in ran.err) == (3, True)
    assert "merge @9 into @7" in ran.err
    assert (notes("campaign.shadows"), notes("laptop.db")) == (["desk", "laptop"], ["laptop"])
    cast.given("sync laptop.db")
    assert notes("laptop.db") == ["desk", "laptop"]


def test_writers_and_a_server_beside_erasures_lose_nothing(location):
    table = Table(location).given(CAST).given("\n".join(f"note spider{n}" for n in range(6)))
    with served(location) as server, Campaign.open(location) as campaign:
        started, taps = writers(location, ["harm Sam 1", "note rain {}"], 40), []
        for number in range(6):
            campaign.erase(words=f"spider{number}")
            taps.append(server.log("Ada", "forward Ada +1").status_code)
        promised = [entry for process in started for entry in acknowledged(process)]
    assert (len(set(promised)), taps) == (80, [200] * 6)
    assert notes(location) == ["[erased]"] * 6 + [f"rain {n}" for n in range(40)]
    assert table.then("Sam", harm=40).then("Ada", forward=6).json("verify")["entries"] == 103


def test_writers_in_both_copies_beside_syncs_lose_nothing(location):
    desk, laptop = Table("desk.db").given(CAST).given("export jsonl --out b"), Table(location)
    laptop.given("restore b\nnpc Mia")
    desk.given("npc Vic")
    started = [*writers("desk.db", ["harm Vic 1"], 60), *writers(location, ["harm Mia 1"], 60)]
    while any(process.poll() is None for process in started):
        desk.given(f'sync "{location}"')
    assert [len(acknowledged(process)) for process in started] == [60, 60]
    desk.given(f'sync "{location}"').then("Vic", harm=60).then("Mia", harm=60)
    assert desk.trail() == laptop.given("verify").trail()


def test_two_syncs_at_once_in_opposite_directions_lose_nothing():
    here, there = diverged()
    lines = [
        ["-j", a, "sync", b]
        for a, b in (("campaign.shadows", "laptop.db"), ("laptop.db", "campaign.shadows"))
    ]
    started = [
        subprocess.Popen([*PROGRAM, *line], env=environment(), stdout=subprocess.DEVNULL)
        for line in lines
    ]
    assert [process.wait() for process in started] == [0, 0]
    assert notes("campaign.shadows") == notes("laptop.db")
    assert sorted(notes("laptop.db")) == sorted({*here, *there})


def test_a_line_decided_before_a_mere_reordering_is_decided_again(location):
    desk = Table("desk.db").given(CAST).given("export jsonl --out start")
    laptop = Table(location).given("restore start\nnpc Mia\nexport jsonl --out mia")
    desk.given("npc Vic\nexport jsonl --out vic\nsync mia\nnote same\nexport jsonl --out all")
    laptop.given("sync vic\nsync all")  # the same entries and the same last one, in another order
    with Campaign.open(location) as campaign:
        store = campaign._journal.store
        append = store.append

        def overtaken(records):
            del store.append
            desk.given(f'sync "{location}"')
            append(records)

        store.append = overtaken
        campaign.record("harm Mia 1")
    laptop.then("Mia", id="7", harm=1).then("Vic", harm=0)


def test_a_checkpoint_made_before_an_erasure_is_not_stored_after_it(location, monkeypatch):
    table = Table(location).given(CAST).given("gear Ada spiders\n" + "note rain\n" * 30)
    with Campaign.open(location) as campaign:
        store = campaign._journal.store
        keep = store.keep_checkpoints
        monkeypatch.setattr(
            store, "keep_checkpoints", lambda packed: table.given("erase 6 --yes") and keep(packed)
        )
        campaign.rebuild()
        assert b"spiders" not in store.checkpoint()[1]


def test_a_reader_never_joins_rows_from_before_and_after_a_rewrite(location, monkeypatch):
    table = Table(location).given(CAST).given("note spiders\n" * 9)
    monkeypatch.setattr(stores, "_CHUNK", 16)
    with Campaign.open(location) as campaign:
        store, erasures = campaign._journal.store, ["erase --words spiders --yes"]
        select = store._select

        def interrupted(after, limit):
            table.given(erasures.pop() if after and erasures else "")
            return select(after, limit)

        monkeypatch.setattr(store, "_select", interrupted)
        assert {entry["lines"][0] for entry in log(campaign, kind="note")} == {"Note: [erased]"}


def test_on_postgresql_it_takes_the_owners_rights_to_change_an_entry(postgres):
    parts, role = urlsplit(postgres), f"r{uuid4().hex}"
    guest = f"postgresql://{role}:guest@{parts.hostname}:{parts.port}{parts.path}?{parts.query}"
    here, there = diverged(there=postgres)
    with psycopg.connect(postgres.partition("?")[0], autocommit=True) as database:
        database.execute(f"CREATE ROLE {role} LOGIN PASSWORD 'guest'")
        database.execute(f"GRANT SELECT, INSERT ON shadows_events TO {role}")
        database.execute(f"GRANT SELECT, INSERT, DELETE ON shadows_checkpoints TO {role}")
    Table(guest).refuses("erase 3 --yes", "owner's rights", status=3)
    Table().refuses(f'sync "{guest}"', "owner's rights", status=3).given(f'sync "{guest}" --shared')
    assert notes("campaign.shadows") == notes(postgres) == there + here[-5:]
