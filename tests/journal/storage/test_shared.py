"""Several people at one journal."""

import re
from urllib.parse import urlsplit
from uuid import uuid4

import pexpect
import psycopg
import pytest
from eventsourcing.postgres import PostgresAggregateRecorder

from journal import Campaign, StorageError
from tests.cutting import cut_at_row
from tests.table import CAST, PROGRAM, Table, environment, program


def test_follow_shows_the_others_entries_with_their_author(location):
    Table(location).given(CAST)
    arguments = [*PROGRAM[1:], "-j", location, "log", "--follow"]
    with pexpect.spawn(PROGRAM[0], arguments, env=environment(NO_COLOR="1"), timeout=30) as child:
        child.expect("Sam appears")
        with Campaign.open(location, author="kit") as campaign:
            campaign.record("note the pact --secret")
            campaign.record("note the bell rings")
        child.expect(r"#7 Note: the bell rings\s+\[kit, ")
        assert b"pact" not in child.before
        child.sendintr()
        child.expect(pexpect.EOF)
        assert b"Traceback" not in child.before


def test_a_campaign_is_created_once(location):
    table = Table(location)
    assert table.attempt("sheet").status == 3
    table.given("init First").refuses("init Second", "never overwritten")


def test_a_long_campaign_is_corrected_and_reopened(location):
    table = Table(location).given(CAST).given("harm Ada 2\n" + "note rain\n" * 50)
    table.then("Ada", harm=2).when("strike 6").then("Ada", harm=0)
    assert table.json("rebuild")["entries"] == table.json("verify")["entries"] == 57


def test_several_campaigns_fit_one_database(postgres):
    one, two = Table(postgres).given(CAST), Table(f"{postgres}%20Zo%C3%AB").given(CAST)
    one.when("harm Ada 2").then("Ada", harm=2)
    two.then("Ada", harm=0)


def test_no_stray_variable_moves_a_shared_journal(postgres):
    Table(postgres).given(CAST)
    stray = {
        "PGDATABASE": "no",
        "PGPORT": "1",
        "PGOPTIONS": "-c search_path=no",
        "POSTGRES_SCHEMA": "no",
    }
    assert program("-j", postgres, "note", "rain", env=stray).out.startswith("#6 ")


def test_a_password_never_appears(postgres):
    password = urlsplit(postgres).password
    if not password:
        pytest.skip("the test server has no password")
    wrong = postgres.replace(password, f"{password}!")
    addresses = [postgres, wrong, postgres.partition("?")[0], f"{postgres}&x={password}"]
    addresses += [postgres.replace(password, f"{password}{mark}") for mark in ("/", "#", "?", "@[")]
    addresses += [postgres.replace("://", ":/"), f"host=127.0.0.1 password={password}"]
    for address in addresses:
        for line in ("sheet", "init Title", "init Again", "verify --json"):
            ran = Table(address).attempt(line)
            assert password not in ran.out + ran.err
    for misplaced in ([postgres], ["sheet", postgres], ["note", "x", f"--journal={postgres}"]):
        ran = Table(postgres).shell(*misplaced)
        assert ran.status
        assert password not in ran.err
    assert "before the verb" in Table(postgres).shell("note", "x", "-j", postgres).err
    assert "authentication failed" in Table(wrong).attempt("sheet").err


def test_a_lost_connection_is_a_clear_error_with_nothing_half_written(postgres):
    table = Table(postgres).given(CAST)
    with Campaign.open(postgres) as campaign:
        # Row 13 is in the middle of the entry, at its second event.
        with cut_at_row(postgres, 13), pytest.raises(StorageError) as lost:
            campaign.record("debt Ada owes Bo --count 3")
        assert "Nothing is half written" in lost.value.hint
        assert campaign.record("note back again").entry == 6
    table.then("Ada", owes=0)


def test_an_address_is_read_as_psql_reads_it(postgres):
    parts, role = urlsplit(postgres), f"r{uuid4().hex}"
    server = f"{parts.hostname}:{parts.port}"
    Table(postgres).given(CAST)
    with psycopg.connect(postgres.partition("?")[0], autocommit=True) as database:
        database.execute(f"CREATE ROLE {role} LOGIN PASSWORD 'a+b'")
        address = f"postgresql://{role}@{server},{server}{parts.path}?{parts.query}&password="
        assert "authentication failed" in Table(f"{address}a").attempt("sheet").err
        denied = Table(f"{address}a+b").attempt("sheet").err
        for grant in re.findall(r"GRANT SELECT.*? TO ", denied):
            database.execute(grant + role)
        Table(f"{address}a+b").given("note rain\n" * 30).when("harm Ada 1").then("Ada", harm=1)


def test_no_statement_is_prepared_as_pgbouncer_would_lose_it(postgres):
    with Campaign.create(postgres) as campaign:
        for _ in range(10):
            campaign.record("note rain")
        with campaign._journal.store._datastore.transaction() as cursor:
            assert cursor.execute("SELECT * FROM pg_prepared_statements").fetchall() == []


def test_a_restore_whose_reply_is_lost_has_succeeded(postgres, monkeypatch):
    Table().given(CAST).given("export jsonl --out b")
    insert = PostgresAggregateRecorder.insert_events
    monkeypatch.setattr(
        PostgresAggregateRecorder, "insert_events", lambda *given: (insert(*given), insert(*given))
    )
    assert Table(postgres).json("restore b")["entries"] == 5
