"""The library gives what the program prints."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import projections as p
from journal import Campaign, RefusedError, StorageError, UsageError
from tests.table import ROOT, Table, environment, views

VIEWS = {
    "sheet Wren --session 1": lambda c: p.sheet(c, "Wren", session=1),
    "sheet --at last --mc": lambda c: p.sheets(c, at="last", mc=True),
    "log --who Wren --kind roll --last 2": lambda c: p.log(c, who="Wren", kind="roll", last=2),
    "log --all --session 2 --search a": lambda c: p.log(c, all=True, session=2, search="a"),
    "debts Wren --all": lambda c: p.debts(c, "Wren", all=True),
    "cast --mc": lambda c: p.cast(c, mc=True),
    "brief": p.brief,
    "clocks --session 2": lambda c: p.clocks(c, session=2),
    "search tide tables": lambda c: p.search(c, "tide tables"),
    "secrets --mc": lambda c: p.secrets(c, mc=True),
    "recap --story": lambda c: p.recap(c, story=True),
    "about Wren --all": lambda c: p.about(c, "Wren"),
    "advances Wren": lambda c: p.advances(c, "Wren"),
    "downtime": p.downtime,
    "factions": p.factions,
    "offers": p.offers,
    "options": p.options,
    "places": p.places,
    "setup Wren": lambda c: p.setup(c, "Wren"),
    "threads": p.threads,
    "recap --who Wren --chat": lambda c: p.recap_messages(c, who="Wren"),
    "recap --session 1": lambda c: p.recap(c, session=1),
    "stats": p.stats,
    "stats luck --who Wren": lambda c: p.stats(c, "luck", who="Wren"),
    'sql "FROM rolls"': lambda c: p.sql(c, "FROM rolls"),
    "tables rolls": lambda c: p.tables(c, "rolls"),
    "replay --from 20 --to 40": lambda c: p.replay(c, first=20, last=40),
    "diff 20 60": lambda c: p.diff(c, 20, 60),
    "why Wren harm": lambda c: p.why(c, "Wren", "harm"),
    "odds Wren streets night --mod 1": lambda c: p.odds(c, "Wren", "streets", using="night", mod=1),
    "moves": p.moves,
    "expect Wren state active": lambda c: p.expect(c, "Wren", "state", "active"),
    "verify": Campaign.verify,
    "rebuild": Campaign.rebuild,
    "export jsonl --out b.jsonl": lambda c: c.backup("b.jsonl"),
    "export csv --out tables": lambda c: p.export(c, "csv", "tables"),
    "report": p.write_report,
}


@pytest.fixture
def campaign(cast):
    with Campaign.open("campaign.shadows") as campaign:
        yield campaign


def test_each_function_gives_its_verbs_json(sample):
    queries = views()
    assert queries - {line.split()[0] for line in VIEWS} == {"help"}
    with Campaign.open("campaign.shadows") as campaign:
        for line, view in VIEWS.items():
            assert view(campaign) == sample.json(line), line


def test_a_file_runs_from_python_with_its_checks_and_only_once(campaign, cast):
    Path("n.session").write_text("harm Ada 2\nsheet Ada\nexpect Ada harm 2\nlog --last 1")
    assert [receipt.lines for receipt in campaign.run("n.session")] == [["Ada suffers 2 harm"]]
    assert campaign.run("n.session") == cast.json("run n.session") == []
    Path("m.session").write_text("harm Ada 1\nexpect Ada harm 2")
    with pytest.raises(RefusedError, match=r"m\.session:2: Expected"):
        campaign.run("m.session")
    assert (campaign.head, p.sheet(campaign, "Ada")["harm"]) == (6, 2)


def test_a_blank_campaign_takes_the_sample_and_nothing_before_init(sample):
    with Campaign.blank("other.db") as campaign:
        with pytest.raises(RefusedError, match="not begun"):
            campaign.record("note rain")
        assert not Path("other.db").exists()
        campaign.run(*sorted((ROOT / "tests/release/sessions").glob("*.session")))
        assert p.sheets(campaign) == sample.json("sheet")


def test_several_lines_are_logged_together_or_not_at_all(campaign):
    with pytest.raises(RefusedError):
        campaign.record_all(["npc Vic", "harm Zed 1"])
    assert [r.entry for r in campaign.record_all(["npc Vic", "harm Vic 1"])] == [6, 7]


def test_imports_backup_and_restore(campaign):
    Path("c.csv").write_text("name\nVic")
    Path("d.csv").write_text("debtor,creditor\nVic,Ada")
    assert campaign.import_cast("c.csv").receipt.entry == 6
    assert campaign.import_cast("c.csv").as_json()["entry"] is None
    assert campaign.import_debts("d.csv", author="kit").receipt.entry == 7
    assert campaign.backup("b.jsonl")["entries"] == 7
    with Campaign.restore("b.jsonl", "again.db") as restored:
        assert p.log(restored, all=True) == p.log(campaign, all=True)
        assert restored.record("note rain").entry == 8
    with pytest.raises(RefusedError, match="already exists"):
        Campaign.restore("b.jsonl", "again.db")
    with pytest.raises(StorageError, match="not a backup"):
        Campaign.restore("c.csv", "never.db")


def test_following_gives_each_new_public_entry_once(campaign, cast):
    news = campaign.follow()
    cast.given("harm Ada 1\nnote hush --secret\nundo 2")
    assert [next(news)["entry"], next(news)["entry"]] == [6, 8]
    cast.given("note rain")
    assert next(news) == cast.json("log --all")[-1]
    assert [entry["entry"] for entry in campaign.follow(6, seconds=0, mc=True)] == [7, 8, 9]


def test_a_correction_says_how_the_sheets_changed(campaign):
    campaign.record("harm Ada 2")
    assert campaign.record("amend 6 harm Bo 1").changes == {
        "Ada": "harm 2 -> 0",
        "Bo": "harm 0 -> 1",
    }


@pytest.mark.parametrize(
    "call",
    [
        lambda c: p.log(c, last=0),
        lambda c: p.log(c, kind="zzz"),
        lambda c: p.recap(c, session=0),
        lambda c: p.stats(c, "../x"),
        lambda c: p.export(c, "pdf", "x"),
        lambda c: c.run("missing.session"),
    ],
)
def test_a_bad_argument_is_a_usage_error(campaign, call):
    with pytest.raises(UsageError):
        call(campaign)


def test_the_kinds_of_entry_do_not_depend_on_what_is_loaded(cast):
    Path("n.session").write_text("note rain")
    cast.given("run n.session")
    ran = subprocess.check_output(
        [sys.executable, "-m", "cli", "log", "--kind", "run", "--json"], env=environment()
    )
    assert [entry["entry"] for entry in json.loads(ran)] == [6]
    assert Table().json("log --kind import") == []


def test_importing_the_library_loads_nothing_heavy():
    script = "import sys, journal, projections; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], env=environment(), text=True)
    assert {"duckdb", "jinja2", "numpy", "typer", "cli"}.isdisjoint(loaded.split())


def test_a_roll_loads_no_library_for_notes_or_posts(cast):
    script = (
        "import sys; from tests.table import Table; "
        "assert Table().shell('roll', 'Ada', 'cool', '4,3').status == 0; print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], env=environment(), text=True)
    assert {"httpx", "yaml", "markdown_it", "filelock", "pathvalidate"}.isdisjoint(loaded.split())
