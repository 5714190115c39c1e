"""Real processes, raced and killed, on both back ends."""

import json
import resource
import shutil
import signal
import sqlite3
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from journal import Campaign
from projections import sheet
from tests.table import CAST, PROGRAM, Table, environment, program
from tests.writers import acknowledged, writers


def test_every_acknowledged_entry_of_eight_writers_is_there_exactly_once(location):
    table = Table(location).given(CAST)
    started = writers(location, [f"note writer {n} line {{}}" for n in range(8)], 12)
    promised = [
        (entry, f"writer {n} line {line}")
        for n, process in enumerate(started)
        for line, entry in enumerate(acknowledged(process))
    ]
    logged = [(e["entry"], e["events"][0]["text"]) for e in table.json("log --kind note")]
    assert len(logged) == 96
    assert sorted(promised) == logged


def test_24_attempts_to_spend_10_hold_give_10_successes(location):
    table = Table(location).given(CAST).given("hold Ada 10")
    spent = [
        n for process in writers(location, ["spend Ada"] * 8, 3) for n in acknowledged(process)
    ]
    assert sorted(spent) == list(range(7, 17))
    table.then("Ada", hold=0)


def test_threads_may_share_a_campaign(location):
    Table(location).given(CAST)
    with Campaign.open(location) as campaign, ThreadPoolExecutor(6) as pool:
        entries = pool.map(lambda _: campaign.record("harm Sam 1").entry, range(30))
        assert sorted(entries) == list(range(6, 36))
        assert sheet(campaign, "Sam")["harm"] == 30


def test_deciding_again_after_a_conflict_keeps_the_dice(location, monkeypatch):
    table = Table(location).given(CAST)
    with Campaign.open(location) as campaign:
        store, throws = campaign._journal.store, []
        append = store.append

        def overtaken(records):
            throws.append(json.loads(records[0].rows[1][1])["dice"])
            if len(throws) < 4:
                table.given("ongoing Ada +1")
            append(records)

        monkeypatch.setattr(store, "append", overtaken)
        campaign.record("roll Ada mind")
    assert throws == [throws[0]] * 4
    table.then("Ada", last_roll__entry=9, last_roll__modifier=3)


def test_a_kill_leaves_whole_entries_and_all_that_were_acknowledged(location):
    table = Table(location).given(CAST)
    for delay in (0.0, 0.011, 0.023, 0.037, 0.05):
        [process] = writers(location, ["debt Ada owes Bo a favor --count 9"], 10_000)
        first = int(process.stdout.readline())
        time.sleep(delay)
        process.kill()
        last = max([first, *acknowledged(process)])
        entries = table.json("verify")["entries"]
        assert entries in (last, last + 1)
        assert table.sheet("Ada")["owes"] % 9 == 0


@pytest.mark.sample(1)
@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT])
def test_a_run_that_is_stopped_while_it_writes_is_whole_or_absent(cast, how):
    Path("long.session").write_text(f"note {'rain ' * 200}\n" * 4000)
    # While we read, the run can begin its write but cannot commit it, so it cannot finish first.
    with closing(sqlite3.connect("campaign.shadows")) as reader:
        reader.execute("BEGIN").execute("SELECT count(*) FROM events").fetchall()
        process = subprocess.Popen(
            [*PROGRAM, "run", "long.session"], env=environment(), stderr=subprocess.PIPE, text=True
        )
        while not Path("campaign.shadows-journal").exists():
            assert process.poll() is None
            time.sleep(0.0005)
        process.send_signal(how)
    assert "Traceback" not in process.communicate()[1]
    assert process.returncode == {signal.SIGKILL: -9, signal.SIGINT: 130}[how]
    assert cast.json("verify")["entries"] in (5, 4005)
    cast.given("run long.session")
    assert cast.json("verify")["entries"] == 4005


def test_a_full_disk_logs_nothing_and_says_so(cast):
    room = Path("campaign.shadows").stat().st_size + 8192
    Path("long.session").write_text(f"note {'rain ' * 200}\n" * 100)
    ran = program(
        "run",
        "long.session",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )
    assert ran.status == 3
    assert "free space" in ran.err
    assert cast.json("verify")["entries"] == 5


def test_a_copy_of_the_one_file_is_whole_even_while_it_is_open(cast):
    with Campaign.open("campaign.shadows") as campaign:
        campaign.record("harm Ada 2")
        shutil.copy("campaign.shadows", "copy")
        assert sorted(path.name for path in Path().iterdir()) == ["campaign.shadows", "copy"]
    Table("copy").then("Ada", harm=2)
