"""`queries/NAME.sql`, beside the journal."""

from functools import partial
from pathlib import Path

import pytest

import projections
from cli.app import App
from cli.completion import complete_line
from cli.screen import Screen
from journal import Campaign, NotAllowedError
from projections import converse
from projections.analytics import REPORTS, own_report, sandbox
from tests.table import ROOT, Table

COUNT = "SELECT who, count(*) AS rolls FROM rolls GROUP BY who ORDER BY who"


@pytest.fixture
def played(cast):
    return cast.given("""
        session start
        roll Ada mind 4,4
        roll Ada mind 1,1
        roll Bo mind 4,4
        debt Rook owes Ada
        session start
        roll Bo mind 5,5
        harm Bo 1 --by Ada
        roll Bo mind 6,6 --secret
        transfer Ada Rook to Sam
        transfer Sam Rook to Ada
    """)  # from entry 6 on


def save(text, name="mine.sql"):
    Path("queries").mkdir(exist_ok=True)
    Path("queries", name).write_bytes(text if isinstance(text, bytes) else text.encode())


def rows(table, options=""):
    [part] = table.json(f"stats mine {options}").values()
    return [tuple(row.values()) for row in part]


def test_a_file_is_a_report_with_bars_json_and_csv(played):
    save(f"{COUNT};\n-- That is all.\n")
    assert played.shows("stats mine --session 1").splitlines() == [
        "mine",
        "who  rolls",
        "Ada      2  ████████████████",
        "Bo       1  ████████",
    ]
    assert played.json("stats MINE --who Bo") == {"mine": [{"who": "Bo", "rolls": 2}]}
    assert played.shows("stats mine --csv --mc") == "who,rolls\nAda,2\nBo,3\n"


def test_it_is_found_beside_the_journal_from_anywhere(played, monkeypatch):
    save(COUNT)
    Path("elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    assert rows(Table("../campaign.shadows")) == [("Ada", 2), ("Bo", 2)]


@pytest.mark.sample(4)
@pytest.mark.parametrize(
    ("query", "options", "expected"),
    [
        (COUNT, "--session 2", [("Bo", 1)]),
        (COUNT, "--session last --who Ada", []),
        ("SELECT debtor FROM debts", "--who Ada", [("Rook",)]),
        ("SELECT debtor FROM debts", "--who Bo", []),
        ("SELECT name, harm FROM characters", "--who Bo", [("Bo", 1)]),
        ("SELECT name, harm FROM characters", "--who Bo --session 1", [("Bo", 0)]),
        ("SELECT entry FROM entries", "--who Rook", [(10,), (15,), (16,)]),
        (
            "SELECT circle FROM debts JOIN characters c ON c.id = debtor_id",
            "--who Ada",
            [("power",)],
        ),
        (
            "SELECT circle FROM characters c, debts WHERE c.id = debtor_id",
            "--who Ada",
            [("power",)],
        ),
        (
            "SELECT count(*) FROM sessions s, main.rolls r WHERE r.session = s.session",
            "--who Bo",
            [(2,)],
        ),
        ("PIVOT rolls ON outcome USING count(*) GROUP BY who", "--who Bo", [("Bo", 1, 1)]),
        (
            "SELECT name, count(stat) FROM characters LEFT JOIN rolls ON id = who_id GROUP BY 1",
            "--who Ada",
            [("Ada", 2)],
        ),
        (
            "SELECT debts.entry FROM debt_changes JOIN debts ON id = debt_id",
            "--session 2",
            [(10,), (10,)],
        ),
        (
            "SELECT value FROM standing_records, sessions WHERE place = 11",
            "--session 2",
            [(1,)],
        ),
        ("SELECT who FROM harm WHERE is_who(source_id)", "--who Ada", [("Bo",)]),
        ("SELECT count(*) FROM rolls WHERE is_who(who_id)", "--who Bo --session 2", [(1,)]),
        ("SELECT count(*) FROM rolls WHERE NOT in_session(session)", "--session 2", [(3,)]),
        ("SELECT count(*) AS throws FROM rolls -- is_who(who_id)", "--who Ada", [(2,)]),
        ("WITH amounts AS (FROM rolls) SELECT count(*) FROM amounts", "--who Ada", [(2,)]),
        ("SELECT who, rolls FROM rolls_by_pc", "--who Ada --session 1", [("Ada", 2)]),
    ],
)
def test_any_query_honours_the_options(played, query, options, expected):
    save(query)
    assert rows(played, options) == expected


def test_each_part_is_narrowed_by_itself(played):
    save(f"""-- part dealt
SELECT who FROM harm WHERE is_who(source_id);
-- part rolled
{COUNT};
-- part taken
SELECT who FROM harm WHERE NOT is_who(who_id);
""")
    assert played.json("stats mine --who Ada") == {
        "dealt": [{"who": "Bo"}],
        "rolled": [{"who": "Ada", "rolls": 2}],
        "taken": [{"who": "Bo"}],
    }


@pytest.mark.parametrize("query", ["FROM threads", "FROM aged_debts"])
def test_an_option_is_never_ignored_in_silence(played, query):
    save(query)
    played.refuses("stats mine --who Ada", "queries/mine.sql", "--who")


@pytest.mark.sample(3)
@pytest.mark.parametrize("report", REPORTS)
def test_a_copy_of_one_of_ours_gives_what_ours_does(sample, report):
    save((ROOT / f"projections/analytics/reports/{report}.sql").read_bytes())
    options = "--session 2 --who Wren"
    assert sample.json(f"stats mine {options}") == sample.json(f"stats {report} {options}")


def test_parts_have_titles_bars_and_words_for_no_rows(played):
    save("""-- Two things.
-- part kinds: By kind
PIVOT (SELECT kind FROM characters) ON kind USING count(*);
-- part scars: Scars
-- none: All are whole.
FROM scars;
-- part luck
-- bar: luck
SELECT 'Ada' AS who, [0, 1, 4] AS trend, -2 AS luck UNION ALL SELECT 'Bo', [2, NULL, 2], 1
""")
    assert played.shows("stats mine").split("\n\n") == [
        "By kind\nnpc  pc\n  2   2",
        "Scars\nAll are whole.",
        "luck\nwho  trend  luck\nAda  ▁▃█      -2  ░░░░░░░░░░░░░░░░\nBo   █ █       1  ████████\n",
    ]
    assert list(played.json("stats mine --part scars")) == ["scars"]
    played.refuses("stats mine --part scar", "kinds, scars or luck", status=2)


@pytest.mark.sample(4)
@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("-- Zoë's\n\nSELECT 'é…',\n  totl\nFROM rolls", 4, '"total"'),
        ("SELECT who\r\nFROM rolls\r\nWHERE AND\r\n", 3, "syntax error"),
        ("SELECT who FROM\n\n\n", 1, "syntax error"),
        ("SELECT 1;\n-- part b: B\nSELECT who\nFROM rols", 4, "rolls"),
        ("SELECT 1,\nwho::INTEGER FROM rolls", 2, "Could not convert"),
        ("-- A comment\nSELECT error('no')", 2, "no"),
        ("SELECT 1\nFROM rolls WHERE outcome = ‘miss’", 2, "straight quotes"),
        ("SELECT 1;\n\nSELECT 2;", 3, "-- part NAME: Title"),
        ("\nDELETE FROM rolls", 2, "not a query"),
        ("FROM read_text('campaign.shadows')", 1, "reach files"),
        ("SELECT repeat('x', 10000) FROM range(100000)", 1, "too large"),
        ("", 1, "no query"),
        ("-- part a: A\nSELECT 1\n-- part b: B\n-- To do", 3, "no query"),
        ("-- part a: A\nSELECT 1\n-- part a: B\nSELECT 2", 3, "already a part"),
        ("-- part a: A\n-- bar: who\nSELECT who, total FROM rolls", 2, "It has total."),
    ],
)
def test_a_mistake_names_the_file_and_the_line(played, text, line, cause):
    save(text)
    ran = played.attempt("stats mine")
    assert (ran.status in (1, 2), ran.out) == (True, "")
    assert ran.err.startswith(f"queries/mine.sql, line {line}: ")
    assert cause in ran.err


def test_a_file_is_stopped_as_a_query_is(played, monkeypatch):
    monkeypatch.setattr(own_report, "run_queries", partial(sandbox.run_queries, seconds=0.2))
    save("SELECT sum(hash(range)) FROM range(1000000000000)")
    played.refuses("stats mine", "queries/mine.sql", "stopped after")


@pytest.mark.parametrize("name", ["Mine.SQL", "mine.sql.txt"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_it_is_read_however_notepad_saved_it(played, name, encoding):
    text = "-- Les dés de la soirée, déjà comptés\r\nSELECT 'Zoë à côté' AS who\r\n"
    save(text.encode(encoding), name)
    told = played.shows("stats mine")
    assert ("Zoë à côté" in told, "is not UTF-8" in told) == (True, encoding == "cp1252")


def test_only_a_file_in_the_folder_is_a_report(played):
    Path("outside.sql").write_text("SELECT 1")
    played.refuses("stats ../outside", "not a report", "queries/NAME.sql", status=2)
    save(COUNT, "bad nights.sql")
    played.refuses("stats bad-night", "Did you mean bad-nights", status=2)
    assert played.json('stats "Bad Nights"') == played.json("stats bad-nights.sql")
    app = App(Screen())
    assert complete_line(app, "stats b")[1] == [("bad-nights", "your own")]
    app.close()


def test_ours_keeps_its_name_and_says_so(played):
    before = played.json("stats luck")
    save(COUNT, "luck.sql")
    assert played.json("stats luck") == before
    assert "To run queries/luck.sql, rename that file." in played.shows("stats luck")


def test_a_player_cannot_run_one_or_learn_its_name(played):
    save(COUNT, "traitors.sql")
    with Campaign.open("campaign.shadows") as campaign:
        refusals = []
        for name in ("traitors", "traitor", "unknown"):
            with pytest.raises(NotAllowedError) as refusal:
                converse(campaign, f"stats {name}", player="Ada")
            refusals.append(f"{refusal.value.message} {refusal.value.hint}".replace(name, ""))
        assert len(set(refusals)) == 1
        assert converse(campaign, "stats traitors").data == projections.stats(campaign, "traitors")
