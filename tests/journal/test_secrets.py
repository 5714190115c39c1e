import re
from pathlib import Path

import pytest

from journal import Campaign
from journal.frontend.recall import Recall
from projections.analytics import REPORTS
from projections.analytics.tables import TABLES
from tests.table import views

SECRETS = re.compile("Vesper|Nightjar|zpact|zblackmail|zdoom|zbite|zkiss", re.IGNORECASE)
VIEWS = [
    *["log", "log --all", "log --who Ada", "replay", "recap", "brief", "cast", "debts --all"],
    *["sheet", "sheet Ada --at 14", "sheet --at 14 --as-logged", "sheet --session 1", "diff 1"],
    *["why Ada marks", "why Ada debts", "why Ada bonds", "why Ada injuries", "odds Ada cool"],
    *["moves", "help", "tables", "expect Ada owes 2"],
    *[
        "about Ada --all",
        "advances Ada",
        "downtime",
        "factions",
        "places",
        "threads --all",
        "offers",
        "options",
        "setup",
        "recap --who Ada",
        "recap --chat",
        "recap --story",
        "clocks",
        "search ada",
    ],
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


def test_accepting_an_edited_file_shows_no_secret(hidden):
    Path("n.session").write_text("note rain")
    assert hidden.shows("run n.session --from 9").split("\n")[1].startswith("Logged 1 entry")


def test_the_list_of_views_is_whole():
    queries = views()
    assert queries == {view.split()[0] for view in VIEWS} | {"sql", "secrets"}


@pytest.mark.sample(15)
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
    hidden.refuses("reveal 12", "secrets --mc")


def test_an_amendment_keeps_a_secret(hidden):
    assert "zpact" not in hidden.when("amend 9 note the zpact, sealed").shows("log")


@pytest.mark.parametrize("change", ["rename Zed Vlad", "amend 6 npc Zedd"])
def test_a_former_name_stays_secret_past_a_checkpoint(cast, change):
    cast.given(f"npc Zed --secret\nnote Zed did it\nharm Ada 1 by Zed\n{change}\nharm @6 1")
    cast.given("note rain\n" * 50)
    assert "Zed" not in cast.shows("log") + cast.shows("sheet") + cast.attempt("strike 6").err
    assert "Zed did it" in cast.when("reveal 6").shows("log")


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("é ZOE hand é", "é (secret) é"),
        ("Zoe\u0308 Hand", "(secret)"),
        ("Ask Hand", "Ask (secret)"),
        ("a hand", "a hand"),
    ],
)
def test_a_secret_name_is_known_without_accents_and_by_its_capitalised_last_word(cast, text, shown):
    cast.given(f'npc "Zoë Hand" --secret\nscene {text}')
    assert cast.json("brief")["scene"] == shown


def test_a_failed_check_does_not_spell_out_a_secret(hidden):
    assert not SECRETS.findall(hidden.attempt("expect Ada debts none").err)
    hidden.refuses("expect Ada debts none --mc", "zblackmail")


def test_a_secret_clock_moves_by_a_short_name_and_stays_secret(hidden):
    assert hidden.when("clock zdo +1").json("brief")["clocks"] == []
    assert hidden.json("brief --mc")["clocks"][0]["filled"] == 3


def test_the_secrets_of_one_import_are_revealed_one_by_one(cast):
    Path("c.csv").write_text("name,secret\nKaz,yes\nGrey,yes")
    Path("d.csv").write_text("debtor,creditor,reason,secret\nAda,Bo,a key,x\nAda,Bo,a lie,x")
    cast.given("import cast c.csv\nimport debts d.csv\nreveal 7 --about lie")
    cast.when("reveal kaz").reminded("name Kaz are now shown")
    assert [one["name"] for one in cast.json("cast")[4:]] == ["Kaz"]
    assert [debt["reason"] for debt in cast.json("debts")] == ["a lie"]


def test_a_note_logged_in_public_can_be_hidden_without_typing_it_again(cast):
    cast.given("note the zpact\nnote zkiss -secret").when("amend 6 --secret")
    assert not SECRETS.findall(cast.shows("log --all"))


@pytest.mark.parametrize(
    ("name", "text", "shown"),
    [
        ("Vesper Nightingale", "Vesper's lair", "(secret)'s lair"),
        ("Vesper Nightingale", "_Nightingale_ and VESPER", "_(secret)_ and (secret)"),
        ("Vesper Nightingale", "a nightingale at Vespers", "a nightingale at Vespers"),
        ("Old Mother Wren", "Old Mother Hubbard, Wren", "Old Mother Hubbard, (secret)"),
        ("Sam Vex", "Sam met sam vex", "Sam met (secret)"),
        ("Anne-Marie O'Hara", "Marie O’Hara2", "(secret) (secret)2"),
        ("黒川", "黒川が来た", "(secret)が来た"),
        ("黒川 玲子", "玲子はAdaと", "(secret)はAdaと"),
        ("김철수", "김철수가 왔다", "(secret)가 왔다"),
        ("Вера Ночь", "Вера и вера", "(secret) и вера"),
    ],
)
def test_each_distinctive_word_of_a_secret_name_counts(cast, name, text, shown):
    cast.given(f'session start\nnpc "{name}" --secret').when(f"scene {text}")
    assert cast.json("brief")["scene"] == shown
    assert bool(cast.receipt["notices"]) == (shown != text)


def test_the_receipt_says_why_a_note_is_hidden(hidden):
    hidden.when("note Vesper is the killer").reminded("names someone secret")


@pytest.mark.parametrize(
    "line", ["amend 9 note plan", "strike 9", "strike 6-10", "insert 9 note x --secret"]
)
def test_the_reason_for_correcting_a_secret_is_secret(cast, line):
    cast.given("note a\nnote b\nnote c\nnote zpact --secret\nnote d")
    told = "".join(map(cast.shows, (f"{line} --why zkiss", "undo", "redo --json", "log --all")))
    assert not SECRETS.findall(told + cast.shows("log --all --json"))
    assert "zkiss" in cast.shows("log --all --mc")


def test_a_secret_clock_stays_so_when_a_tick_becomes_its_start(cast):
    cast.given("clock zdoom --secret\nclock zdoom +1\nstrike 6").when("amend 7")
    assert (cast.json("brief")["clocks"], len(cast.json("brief --mc")["clocks"])) == ([], 1)


def test_a_new_clock_does_not_move_a_secret_one(cast):
    cast.given('clock "Mayor dies" +1 --secret\nclock May +1')
    assert [(c["name"], c["filled"]) for c in cast.json("brief --mc")["clocks"]] == [
        ("Mayor dies", 1),
        ("May", 1),
    ]


def test_a_note_that_was_hidden_for_a_name_stays_hidden_without_it(hidden):
    hidden.when("amend 16 note the zpact was here").reminded("reveal 16")
    assert "zpact" not in hidden.shows("log")
    assert "zpact was here" in hidden.given("reveal 16").shows("log")


def test_striking_a_secret_npc_frees_the_name_and_not_the_old_notes(cast):
    cast.given("npc Rain --secret\nnote Rain made a zpact\nstrike 6\nnote Rain falls")
    assert cast.json("brief")["notes"] == ["Rain falls"]


def test_the_up_key_recalls_nothing_secret(hidden):
    hidden.given("harm vesp 1\nclock zdo +1\namend 9 note sealed\nheal Ada 1")
    with Campaign.open("campaign.shadows") as campaign:
        recall = Recall(campaign, mc=False)
        recall.add("sheet vesp", campaign.head)
        assert recall.lines()[5:] == ["session start", "heal Ada 1"]


def test_a_debt_that_someone_secret_hands_on_is_known_but_not_its_reason(hidden):
    hidden.given("transfer Vesper Ada to Bo")
    assert [debt["reason"] for debt in hidden.json("debts")] == ["(secret)"]
    assert not SECRETS.findall(hidden.shows("honor Ada Bo") + hidden.shows("log --json"))


@pytest.mark.parametrize("line", ["harm", "harm 1", "Zedd escapes 8", "Zd", "Quux escapes 8"])
def test_no_hint_names_a_secret_pc(cast, line):
    ran = cast.given("pc Zed wolf --secret").attempt(line)
    assert ran.status
    assert not re.search(r"\bZed\b", ran.err)


def test_a_reveal_that_shares_a_line_says_what_came_out(cast):
    cast.given("npc Vex --secret\nnote Vex is here")
    cast.when("reveal 6 --then note hi").reminded("Now shown: #7")
