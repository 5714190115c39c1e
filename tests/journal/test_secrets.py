import re
from pathlib import Path

import pytest

from cli.verb import Query, all_verbs
from projections._analytics import REPORTS
from projections._analytics.tables import TABLES

SECRETS = re.compile("Vesper|Nightjar|zpact|zblackmail|zdoom|zbite|zkiss", re.IGNORECASE)
VIEWS = [
    *["log", "log --all", "log --who Ada", "replay", "recap", "brief", "cast", "debts --all"],
    *["sheet", "sheet Ada --at 14", "sheet --at 14 --as-logged", "sheet --session 1", "diff 1"],
    *["why Ada marks", "why Ada debts", "why Ada bonds", "why Ada injuries", "odds Ada cool"],
    *["moves", "help", "tables", "expect Ada owes 2"],
    *(f"stats {report}" for report in REPORTS),
]


@pytest.fixture
def hidden(cast):
    return cast.given("""
        session start
        npc Vesper --circle wild --secret
        alias Vesper Nightjar
        note the zpact --secret
        debt Ada owes Rook zblackmail --secret
        clock zdoom +2 --secret
        debt Ada owes Vesper a zbite
        intimacy Ada Vesper a zkiss
        roll Ada streets --on Vesper 4,4
        harm Ada 2 bitten by Vesper
        note Nightjar was here
        scene The lair of vesper
        note zpact again --secret
        strike last
    """)


def test_the_list_of_views_is_whole():
    queries = {name for name, verb in all_verbs().items() if issubclass(verb, Query)}
    assert queries == {view.split()[0] for view in VIEWS} | {"sql"}


@pytest.mark.parametrize("view", VIEWS)
def test_no_view_gives_a_secret_away(hidden, view):
    assert not SECRETS.findall(hidden.shows(view) + hidden.shows(f"{view} --json"))


def test_no_export_holds_a_secret_but_the_mcs_and_the_backup(hidden):
    hidden.given("export csv --out all\nreport --out all/page.html")
    hidden.given("export csv --out mc --mc\nreport --out mc/page.html --mc")
    hidden.given("export jsonl --out backup/b.jsonl")

    def found(folder):
        return set(SECRETS.findall("".join(p.read_text("utf-8") for p in Path(folder).iterdir())))

    assert len(list(Path("all").iterdir())) == len(TABLES) + 1
    assert found("all") == set()
    assert found("mc") == found("backup") > {"Vesper", "zpact", "zblackmail", "zdoom", "zkiss"}


def test_counts_leave_secrets_out_but_a_pcs_own_tracks_show(hidden):
    sheet = hidden.sheet("Ada")
    assert (sheet["owes"], sheet["bonds"], sheet["marks"], sheet["harm"]) == (0, [], ["wild"], 2)
    assert hidden.sheet("Ada", "--mc")["owes"] == 2
    counts = "SELECT (SELECT count(*) FROM debts), (SELECT count(*) FROM characters)"
    assert hidden.sql(counts) == [(0, 4)]


@pytest.mark.parametrize(
    "line",
    [
        "undo 14",
        "strike 7",
        "strike 9-17",
        "amend 9",
        "harm Vespa 1",
        "sheet Vespa",
        "npc vesper",
        "clock zd -1",
        "expect Ada bonds Bo",
        "insert 12 die Ada",
    ],
)
def test_no_answer_or_error_gives_a_secret_away(hidden, line):
    ran = hidden.attempt(line)
    assert ran.out or ran.err
    assert not SECRETS.findall(ran.out + ran.err)


def test_a_secret_npc_does_not_make_a_public_name_ambiguous(hidden):
    hidden.given("npc Vera").when("harm ve 1").then("Vera", harm=1)


def test_a_debt_verb_picks_a_secret_debt_only_for_the_mc(hidden):
    hidden.refuses("honor Ada Rook", "no Debt").when("honor Ada Rook --mc").then("Ada", owes=1)


def test_revealing_an_npc_reveals_what_was_secret_only_for_naming_it(hidden):
    hidden.when("reveal 7")
    told = {word.lower() for word in SECRETS.findall(hidden.shows("log"))}
    assert told == {"vesper", "nightjar", "zbite", "zkiss"}
    assert not SECRETS.findall(hidden.when("undo").shows("log"))


def test_the_mcs_log_says_what_to_reveal(hidden):
    assert "secret until: reveal 7" in hidden.shows("log --mc --search zbite")
    hidden.refuses("reveal 12", "log --mc")


def test_an_amendment_keeps_a_secret(hidden):
    assert "zpact" not in hidden.when("amend 9 note the zpact, sealed").shows("log")
