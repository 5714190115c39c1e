import csv
import os
from pathlib import Path

import duckdb
import pytest

from journal import Campaign, RefusedError
from journal.viewing import View
from projections.analytics.sandbox import run_sql
from projections.analytics.tables import TABLES


def test_the_tables_hold_the_history_as_corrected(cast):
    cast.given("""
        roll Ada streets night --mod 3 4,3
        session start
        roll Ada face night --result miss
        harm Ada 3 --armor 1 --scar broken
        heal Ada --scar broken
        scar Ada broken
        debt Ada owes Bo a key
        transfer Bo to Rook
        strike 6
    """)
    columns = "entry, session, move, stat, die1, die2, raw_modifier, modifier, aid, total, outcome"
    assert cast.sql(f"SELECT {columns} FROM rolls") == [
        (8, 1, "face", "night", *[None] * 4, 0, None, "miss")
    ]
    assert cast.sql("SELECT dealt, absorbed, taken, scar FROM harm") == [(3, 1, 0, "broken")]
    assert cast.sql("SELECT entry, healed FROM scars") == [(9, True), (11, False)]
    assert cast.sql("SELECT debtor, creditor, state FROM debts") == [("Ada", "Rook", "open")]
    assert cast.sql("SELECT entry, cause, is_new FROM marks") == [(8, "move", True)]
    cast.given("undo")
    assert cast.sql(f"SELECT {columns} FROM rolls")[0] == (
        6,
        None,
        "streets",
        "night",
        4,
        3,
        5,
        4,
        0,
        11,
        "strong",
    )
    assert cast.sql("SELECT entry, is_new FROM marks") == [(6, True), (8, False)]


COLUMNS = " UNION ALL ".join(
    f"SELECT '{name}', column_name, column_type FROM (DESCRIBE {name})" for name in TABLES
)


def counting(tables):
    return " UNION ALL ".join(f"SELECT '{name}', count(*) FROM {name}" for name in tables)


def test_the_listed_columns_are_the_real_ones_and_the_sample_fills_every_table(city):
    listed, described_in_all = city.json("tables"), city.sql(COLUMNS)
    assert all(count for _, count in city.sql(counting(listed)))
    for name, columns in listed.items():
        described = [row[1:] for row in described_in_all if row[0] == name]
        types = [c["type"].replace("TIMESTAMPTZ", "TIMESTAMP WITH TIME ZONE") for c in columns]
        assert described == list(zip((c["name"] for c in columns), types, strict=True))


def test_users_text_stays_text_in_a_query(cast):
    text = "'); DROP TABLE entries; -- \\u0000 \x00 $1 ? \"\\"
    cast.shell("note", text)
    assert cast.sql("SELECT data->>'text' FROM events WHERE entry = 6") == [(text,)]
    assert cast.sql("SELECT text FROM entries WHERE entry = 6") == [(f"Note: {text}",)]


@pytest.mark.parametrize(
    "query",
    [
        "DELETE FROM characters",
        "WITH d AS (DELETE FROM characters RETURNING *) SELECT * FROM d",
        "SELECT 1; SELECT 2",
        "COPY characters TO 'leak.csv'",
        "EXPLAIN ANALYZE COPY characters TO 'leak.csv'",
        "FROM read_text('campaign.shadows')",
        "FROM glob('*')",
        "ATTACH 'leak.db'",
        "SET enable_external_access = true",
        "INSTALL httpfs",
    ],
)
def test_a_query_only_reads_the_tables(cast, query):
    ran = cast.shell("sql", query)
    assert (ran.status in (1, 2), ran.out) == (True, "")
    assert [path.name for path in Path().iterdir()] == ["campaign.shadows"]


def test_a_query_is_capped_in_time_memory_and_size(cast):
    with Campaign.open("campaign.shadows") as campaign:
        view = View(campaign._journal)
        with pytest.raises(RefusedError, match="stopped after"):
            run_sql(view, "SELECT sum(hash(range)) FROM range(1000000000000)", seconds=0.2)
        with pytest.raises(RefusedError, match="256MB"):
            run_sql(view, "SELECT list(range) FROM range(1000000000)", seconds=100)
        with pytest.raises(RefusedError, match="too large"):
            run_sql(view, "SELECT repeat('x', 10000) FROM range(100000)", seconds=100)


def test_duckdbs_error_is_made_readable(cast):
    cast.refuses('sql "SELECT totl FROM rolls"', "totl", '"total"', "`tables`")


@pytest.mark.sample(1)
@pytest.mark.parametrize("form", ["csv", "parquet", "duckdb"])
def test_an_export_holds_every_table(sample, form):
    sample.given(f"export {form} --out out\nexport {form} --out out")
    counts = dict(sample.sql(counting(TABLES)))
    with duckdb.connect("out" if form == "duckdb" else ":memory:") as database:
        for name in TABLES:
            source = name if form == "duckdb" else f"'out/{name}.{form}'"
            count = database.execute(f"SELECT count(*) FROM {source}").fetchall()
            assert count == [(counts[name],)]


def test_csv_opens_in_excel_with_accents_and_no_formula(cast):
    cast.given(
        "npc Zoë\ndebt Zoë owes Ada =SUM(A1)\nnpc @Home\nroll Ada heart 1,1\nexport csv --out out"
    )
    assert Path("out/debts.csv").read_bytes().startswith(b"\xef\xbb\xbf")

    def last_row(name):
        return list(csv.DictReader(Path("out", name).read_text("utf-8-sig").splitlines()))[-1]

    assert (last_row("debts.csv")["debtor"], last_row("debts.csv")["reason"]) == (
        "Zoë",
        "'=SUM(A1)",
    )
    assert (last_row("characters.csv")["name"], last_row("rolls.csv")["modifier"]) == (
        "'@Home",
        "-1",
    )
    assert "'=SUM(A1)" in cast.shows('sql "SELECT reason FROM debts" --csv')


@pytest.mark.parametrize(
    "verb", ["report", *(f"export {f}" for f in ("csv", "parquet", "duckdb", "jsonl"))]
)
def test_nothing_overwrites_a_journal_under_any_name(cast, verb):
    before = Path("campaign.shadows").read_bytes()
    Path("copy").write_bytes(before)
    (os.link if os.name == "nt" else os.symlink)("campaign.shadows", "link")
    for out in ("campaign.shadows", "copy", "link"):
        cast.refuses(f"{verb} --out {out}", "journal")
        assert Path(out).read_bytes() == before


@pytest.mark.parametrize("query", ["select range(500000000)", "select repeat('x', 2000000000)"])
def test_the_memory_limit_holds_where_duckdb_does_not_keep_it(cast, query):
    cast.refuses(f'sql "{query}"', "256MB")


def test_a_pivot_an_interval_and_a_blob(cast):
    assert cast.sql("PIVOT (SELECT kind FROM characters) ON kind USING count(*)") == [(2, 2)]
    query = "SELECT INTERVAL 26 HOUR, -INTERVAL 90 MINUTE, INTERVAL 2 DAY, 'a\\xFF'::BLOB"
    assert cast.sql(query) == [("1 day 02:00:00", "-01:30:00", "2 days", "a\\xFF")]


def test_a_comment_is_no_statement(cast):
    assert cast.sql("/* how many; */ SELECT count(*) FROM characters; -- all; of them") == [(4,)]


def test_one_long_cell_does_not_pad_every_row(cast):
    query = "SELECT repeat('x', if(range = 0, 100000, 1)), 1 FROM range(2000)"
    assert len(cast.shell("sql", query).out) < 1_000_000
