import json
import shutil
import sqlite3
from contextlib import closing
from io import StringIO
from pathlib import Path

import pytest

from cli.app import App
from cli.screen import Screen
from journal import Campaign, JournalError
from journal.frontend.recall import Recall
from projections import converse
from tests.table import CAST, ROOT, Table, program


def stored(path="campaign.shadows"):
    return Path(path).read_bytes().decode(errors="replace").casefold()


def told(table, options=""):
    return {entry["entry"]: entry["lines"][0] for entry in table.json(f"log {options}")}


def test_the_words_go_and_the_play_stands(location):
    table = Table(location).given(CAST).given("harm Ada 2 spider bites\nnote the spiders again")
    said = table.shows("erase 6-7 --yes")
    assert said.startswith("#8 Erased words from 2 entries.")
    assert "spider" not in said
    assert all(place in said for place in ("backups", "session files", "exports", "copies", "chat"))
    assert told(table)[6] == "Ada suffers 2 harm ([erased])"
    assert "spider" not in json.dumps(table.trail())
    table.then("Ada", harm=2).given("export jsonl --out b.jsonl\nverify")
    assert "spider" not in stored("b.jsonl")


def test_it_says_how_many_entries_and_does_nothing_until_it_is_told_to(cast):
    cast.given("debt Ada owes Rook the spiders\nhonor Ada Rook")
    cast.refuses("erase 6", "from 2 entries", "cannot be undone", "--yes")
    assert "would erase words from 2 entries" in cast.shows("erase 6 --dry-run --yes")
    ran = program("play", input="erase 6\nn\nerase --words SPIDERS\nnote rain\nerase last\ny\n")
    assert ran.out.count("Go ahead? (y/n)") == 3
    assert "spiders" not in ran.out.casefold()
    assert (told(cast)[6], told(cast)[8]) == (
        "Ada owes Rook a Debt (the spiders)",
        "Note: [erased]",
    )


def test_last_means_the_entry_that_was_counted_though_someone_logs_before_the_answer(cast):

    app = App(Screen(StringIO(), StringIO()))
    app.can_ask = True
    cast.given("note spiders")
    asked = app.hear("erase last").question
    cast.given("note keep this")
    app.hear("y", asked)
    app.close()
    assert (told(cast)[6], told(cast)[7]) == ("Note: [erased]", "Note: keep this")


def test_every_version_goes_struck_or_not(cast):
    cast.given("note spiders\namend 6 note cobwebs --why typo\nstrike 6\nnote eggs\nundo")
    cast.given("erase 6 --yes\nerase 9 --yes")
    assert not any(word in stored() for word in ("spiders", "cobwebs", "typo", "eggs"))


def test_undo_and_redo_pass_over_an_erasure(cast):
    cast.given("harm Ada 2 spiders\nharm Bo 1\nundo\nerase 6 --yes\nredo\nundo 2")
    cast.then("Ada", harm=0).given("redo").then("Ada", harm=2)
    cast.refuses("strike 9", "Entry 9", "cannot be taken back")
    assert "Did you mean" not in cast.attempt("strike 9").err
    cast.given("note moths\nerase last --yes").when("undo").reminded("cannot be undone")


def test_a_range_takes_what_was_inserted_into_it(cast):
    cast.given("scene Cellar\nnote eggs\nnote outside\ninsert 7 note webs\nerase 6-7 --yes")
    assert list(told(cast).values())[5:] == [
        "Scene: [erased]",
        *["Note: [erased]"] * 2,
        "Note: outside",
    ]


def test_the_same_words_elsewhere_stay(cast):
    cast.given("""
        debt Ada owes Rook a favor
        detail Sam pronouns they
        clock Doom
        debt Bo owes Rook a favor
        detail Rook pronouns he
        tick Doom --why spiders
        honor Ada Rook
        detail Bo pronouns she
        erase 9-12 --yes
    """)
    assert [debt["reason"] for debt in cast.json("debts --all")] == ["a favor", "[erased]"]
    cast.then("Sam", details={"pronouns": "they"}).then("Bo", details={"pronouns": "she"})
    assert [clock["name"] for clock in cast.json("brief")["clocks"]] == ["Doom"]


@pytest.mark.parametrize(
    ("words", "text", "left"),
    [
        ("john smith", "JOHN  Smith's car, john-smith, John", "[erased]'s car, [erased], John"),
        ("john smith", "*John* Smith, john.smith@x.org", "*[erased], [erased]@x.org"),
        ("zoe", "Zoë and Zoey", "[erased] and Zoey"),
        ("O'Brien", "O’Brien", "[erased]"),
        ("蜘蛛", "大蜘蛛が来た", "大[erased]が来た"),
        ("555-0100", "call 555-0100 now", "call [erased] now"),
        ("a.b (c)", "see a.b (c) there", "see [erased] there"),
        ("erased", "it was erased", "it was [erased]"),
    ],
)
def test_a_phrase_is_whole_words_in_any_case_or_spelling(cast, words, text, left):
    assert cast.shell("note", "--", text).status == 0
    assert cast.shell("erase", "--words", words, "--yes").status == 0
    assert told(cast)[6] == f"Note: {left}"
    assert cast.shell("erase", "--words", words, "--yes").status == 1


def test_a_word_inside_a_longer_one_is_pointed_out(cast):
    cast.given("note one spider\nnote two spiders")
    assert "inside a longer word in 1 entry" in cast.shows("erase --words spider --yes")
    cast.given("note JohnSmith").refuses("erase --words John Smith", "inside a longer word")


def test_a_name_goes_from_signatures_too_and_its_bearer_can_be_renamed(cast):
    with Campaign.open("campaign.shadows", author="Marguerite") as campaign:
        campaign.record("pc Marguerite imp --player Marguerite")
        campaign.record("roll Marguerite let-it-out 6,6", player="Marguerite")
        campaign.record("harm margu 1")
        campaign.erase(words="marguerite")
    assert "margu" not in stored()
    cast.given("rename @6 Jo\ntake 1 --entry 7").then("Jo", harm=1, corruption=1)


def test_two_erased_names_stay_two_people(cast):
    cast.given("npc Kim\nnpc Lee\nerase --words Kim --yes\nerase --words Lee --yes")
    first, second = (one["name"] for one in cast.json("cast")[-2:])
    cast.given(f'harm "{second}" 2').then(first, harm=0).then(second, harm=2)


@pytest.mark.parametrize(
    "word", ["night", "wolf", "blood", "armor", "secure", "refuse", "2", "cool"]
)
def test_the_games_own_terms_stay_and_so_do_the_sheets(cast, word):
    cast.given("""
        set Rook circle night
        set Ada playbook wolf
        set Ada advances.pending 2
        advance Ada stat blood
        ongoing Bo +1 --for armor
        asset Ada a barge
        debt Ada owes Rook
        refuse Ada Rook 4,3
        roll Bo cool 4,4
    """)
    before, offers = [cast.sheet(who) for who in ("Ada", "Bo", "Rook")], cast.json("offers")
    cast.given(f"note {word}\nerase --words {word} --yes")
    assert told(cast)[15] == "Note: [erased]"
    assert [cast.sheet(who) for who in ("Ada", "Bo", "Rook")] == before
    assert [o["commands"] for o in cast.json("offers")] == [o["commands"] for o in offers]
    for entry in range(6, 15):
        assert cast.json(f"amend {entry} --dry-run")["review"] == []


@pytest.mark.parametrize(
    "erasing", ["--words 'Vex Morrow'", "--words Vex", "--words 'Vex is'", "7-9"]
)
def test_erasing_a_secret_name_shows_the_players_nothing_that_it_hid(cast, erasing):
    cast.given("""
        npc "Vex Morrow" --secret
        note Vex is the killer
        thread who is Vex
        scene Vex Morrow at home
        resolve 8 the butler
        note Morrow has the knife
    """)
    cast.given(f"erase {erasing.replace(chr(39), chr(34))} --yes")
    shown = json.dumps([cast.json(view) for view in ("log", "threads --all", "brief", "cast")])
    assert not any(word in shown for word in ("killer", "butler", "knife", "Vex", "Morrow"))
    assert list(told(cast))[5:] == [9]


def test_a_public_note_with_erased_words_is_not_taken_to_name_an_erased_secret(cast):
    cast.given("npc Vex --secret\nnote rain and spiders\nerase --words Vex --yes")
    assert told(cast.given("erase --words spiders --yes"))[7] == "Note: rain and [erased]"


@pytest.mark.parametrize(
    ("line", "status", "said"),
    [
        ("erase 99 --yes", 1, "no entry 99"),
        ("erase 0 --yes", 1, "no entry 0"),
        ("erase 5-4 --yes", 1, "erase 4-5"),
        ("erase 4 --yes", 1, "--words"),
        ("erase --words Tarantula --yes", 1, "No entry holds"),
        ('erase --words " ? " --yes', 2, "no word"),
        ("erase Tarantula", 2, "--words"),
        ("erase 6 --words Tarantula", 2, "not both"),
        ("erase", 2, "erase 12"),
    ],
)
def test_bad_input_changes_nothing_and_repeats_no_word(cast, line, status, said):
    cast.refuses(line, said, status=status)
    assert "Tarantula" not in cast.attempt(line).err + cast.attempt(f"{line} --json").err


def test_a_read_only_journal_is_left_alone(cast):
    cast.given("note spiders")
    Path("campaign.shadows").chmod(0o444)
    cast.refuses("erase 6 --yes", "campaign.shadows", status=3)


def test_erase_still_says_forgive(cast):
    cast.given("debt Ada owes Rook").when("erase Ada's debt to Rook").logged("debt_forgiven")


@pytest.mark.parametrize(
    "line", ["erase 6 --yes", "erase 6", "erase 1", "erase --words spiders --yes"]
)
def test_no_player_chat_or_session_file_can_erase(cast, line):
    cast.given("harm Ada 2 spiders")
    Path("night.session").write_text(line)
    cast.refuses("run night.session", "session file", status=2)
    with Campaign.open("campaign.shadows") as campaign:
        for player in (None, "Ada"):
            with pytest.raises(JournalError):
                converse(campaign, line, player=player)
        assert campaign.head == 6


def test_no_free_page_or_checkpoint_keeps_the_words(cast):
    cast.given("gear Ada spiders\n" + "note rain\n" * 60)
    with closing(sqlite3.connect("campaign.shadows", isolation_level=None)) as database:
        database.execute("PRAGMA secure_delete = OFF")
        database.execute("CREATE TABLE old AS SELECT * FROM events, (SELECT 1 UNION SELECT 2)")
        database.execute("DROP TABLE old")
    cast.given("erase 6 --yes\nverify")
    assert "spiders" not in stored()
    assert [path.name for path in Path().iterdir()] == ["campaign.shadows"]


def test_a_journal_of_the_last_release_can_be_erased_and_keeps_its_offers():
    table = Table(shutil.copy(ROOT / "tests/release/golden/3.shadows", "old.db"))
    before, name = table.json("offers"), table.json("cast")[0]["name"]
    table.given(f'erase --words "{name}" --yes\nrename @2 Jo\nverify')
    assert name.casefold() not in stored("old.db")
    assert [offer["id"] for offer in table.json("offers")] == [offer["id"] for offer in before]


def test_a_backup_that_differs_only_by_an_erasure_is_replaced(cast):
    cast.given(
        "note spiders\nexport jsonl --out b.jsonl\nerase 6 --yes\nexport jsonl --out b.jsonl"
    )
    assert "spiders" not in stored("b.jsonl")


def test_an_open_campaign_and_its_prompt_drop_the_words_without_a_fuss(location):
    table = Table(location).given(CAST).given("note rain\nnote spiders")
    with Campaign.open(location) as campaign:
        recall, stream = Recall(campaign, mc=True), campaign.follow(seconds=0)
        recall.add("log --search spiders", campaign.head)
        table.given("erase 7 --yes")
        assert [entry["lines"] for entry in stream] == [["The words of #7 were erased"]]
        assert recall.lines()[-1] == "note rain"
        assert campaign.record("note dawn").notices == []
        assert "spiders" not in converse(campaign, "log --all --mc").text


class TestSessionFiles:
    LINES = ("note rain", "harm Ada 1 the spiders", "Bo owes Rook for the spiders", "harm Bo 1")

    def write(self, *lines, name="night.session"):
        Path(name).write_text("\n".join(lines))

    @pytest.fixture(params=["7-8", "--words spiders"])
    def erased(self, cast, request):
        self.write(*self.LINES)
        return cast.given(f"run night.session\nerase {request.param} --yes")

    def test_running_it_again_logs_only_its_new_lines(self, erased):
        self.write(*self.LINES, "harm Bo 2")
        assert "Lines 2 to 3 of night.session were logged before" in erased.shows(
            "run night.session"
        )
        erased.then("Ada", harm=1).then("Bo", harm=3, owes=1)
        assert "spiders" not in stored()

    @pytest.mark.parametrize("name", ["old/night.session", "first.session"])
    def test_it_is_known_when_it_is_moved_or_renamed(self, erased, name):
        Path("old").mkdir()
        Path("night.session").rename(name)
        assert "No new lines" in erased.shows(f"run {name}")

    def test_its_erased_lines_are_never_run_once_more(self, erased):
        erased.refuses("run night.session --again", "night.session:2", "entry 7")
        erased.refuses("run night.session --from 3", "night.session:3", "entry 8")

    def test_accepting_it_after_an_edit_keeps_no_copy_of_them(self, erased):
        self.write("note hail", "harm Ada 1 all of the spiders", *self.LINES[2:], "harm Bo 2")
        erased.refuses("run night.session", "--from 5").given("run night.session --from 5")
        assert "spiders" not in stored()
        assert "No new lines" in erased.then("Bo", harm=3).shows("run night.session")

    def test_a_new_line_in_the_place_of_a_deleted_one_is_not_taken_for_it(self, cast):
        self.write("note the spiders")
        cast.given("run night.session\nerase 6 --yes")
        self.write("note dawn comes at last")
        cast.refuses("run night.session", "has changed")

    def test_lines_that_were_accepted_earlier_are_erased_too(self, cast):
        self.write(*self.LINES)
        cast.given("run night.session")
        self.write("note hail", *self.LINES[1:], "harm Bo 2")
        cast.given("run night.session --from 5\nerase 7-8 --yes")
        assert "spiders" not in stored()

    def test_a_file_whose_name_held_the_words_is_still_known(self, cast):
        self.write(*self.LINES, name="the-spiders.session")
        self.write("note dawn", name="the-end.session")
        cast.given("run the-spiders.session\nerase --words spiders --yes")
        assert "No new lines" in cast.shows("run the-spiders.session")
        assert "Logged 1 entry" in cast.shows("run the-end.session")
        assert "spiders" not in stored()


def test_of_two_equal_events_in_one_entry_only_the_chosen_loses_its_words(cast):
    cast.given('roll Ada mind 3,3 --why "for the bell"\nassist Bo Ada 6,6 --why "for the bell"')
    cast.given("erase 7 --yes")
    roll, help_ = (" ".join(entry["lines"]) for entry in cast.json("log")[-2:])
    assert ("for the bell" in roll, "for the bell" in help_) == (True, False)
