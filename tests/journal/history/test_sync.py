import json
import shutil
import sqlite3
from contextlib import closing
from itertools import permutations
from pathlib import Path

import pytest

from journal import Campaign
from journal.rules.sheet.harm import Healed
from tests.table import CAST, ROOT, Table, lines_of


class Pair:
    """This journal, and another copy of it."""

    def __init__(self, shared="", here="campaign.shadows", there="laptop.db"):
        self.here, self.there = Table(here).given(CAST).given(shared), Table(there)
        self.here.given("export jsonl --out start.jsonl")
        self.there.given("restore start.jsonl")

    def synced(self, here="", there="", options=""):
        self.here.given(here)
        self.there.given(there)
        self.done = self.here.json(f'sync "{self.there.location}" {options}')
        assert self.here.trail() == self.there.trail()
        self.there.given("verify")
        return self.here

    def settled(self):
        lines = [twin["command"] for twin in self.done["twins"]]
        self.here.given("\n".join(lines))
        return lines


def told(table, options=""):
    return {entry["entry"]: entry["lines"][0] for entry in table.json(f"log {options}")}


def holds(path, word):
    return word.encode() in Path(path).read_bytes().lower()


def test_this_journal_keeps_its_numbers_and_the_others_entries_come_as_played(
    location, monkeypatch
):
    for here, there in ((location, "laptop.db"), ("desk.db", f"{location}2")):
        Path("start.jsonl").unlink(missing_ok=True)
        pair = Pair("", here, there)
        pair.here.given("npc Vic\nharm Vic 1")
        with monkeypatch.context() as laptop:
            laptop.setenv("SHADOWS_AUTHOR", "kit")
            pair.there.given(
                "npc Mia\nroll Ada mind\ndebt Mia owes Ada\nharm Mia 3\namend 9 harm Mia 2"
            )
        played = pair.there.trail()[6]
        table = pair.synced().then("Vic", id="6", harm=1).then("Mia", id="8", harm=2, owes=1)
        assert table.trail()[8] == played | {"entry": 9}
        assert played["author"] == "kit"
        assert (pair.done["received"], pair.done["sent"]) == ([8, 9, 10, 11, 12], [6, 7])
        assert pair.done["renumbered"][0] == {"was": 6, "now": 8}
        assert pair.done["changes"] == {"Ada": "owed 0 -> 1", "Mia": "joins the cast"}
        table.when("cash Ada Mia").then("Mia", owes=0)


def test_a_dry_run_shows_it_all_and_changes_neither():
    pair = Pair()
    pair.here.given("npc Mia")
    pair.there.given("npc Mia\nharm Bo 1")
    files = [Path(name).read_bytes() for name in ("campaign.shadows", "laptop.db")]
    foreseen, said = (
        pair.here.json("sync laptop.db --dry-run"),
        pair.here.shows("sync laptop.db --dry-run"),
    )
    assert [Path(name).read_bytes() for name in ("campaign.shadows", "laptop.db")] == files
    assert "Would take 2 entries from laptop.db: #7 to #8." in said
    assert "merge @7 into @6" in said
    pair.synced()
    assert pair.done == foreseen


def test_a_backup_is_only_read(cast):
    shutil.copy("campaign.shadows", "laptop.db")
    Table("laptop.db").given("harm Bo 1\nexport jsonl --out b.jsonl")
    backup = Path("b.jsonl").read_bytes()
    cast.given("harm Ada 2").refuses("export jsonl --out b.jsonl", "sync b.jsonl")
    cast.refuses("sync b.jsonl --shared", "only read")
    assert [cast.json("sync b.jsonl")["received"] for _ in range(2)] == [[7], []]
    assert Path("b.jsonl").read_bytes() == backup
    cast.then("Bo", harm=1).given("export jsonl --out b.jsonl")


def test_two_machines_that_share_a_copy_end_with_the_same_numbers():
    pair = Pair()
    shutil.copy("laptop.db", "shared.db")
    pair.here.given("harm Ada 2\nheal Ada 5")
    pair.there.given("npc Mia\nharm Ada 1")
    for table in (pair.here, pair.there, pair.here):
        done = table.json("sync shared.db --shared")
    assert pair.here.trail() == pair.there.trail() == Table("shared.db").trail()
    assert (done["received"], done["changes"]["Ada"]) == ([8, 9], "harm 0 -> 1")


class TestCorrections:
    def test_an_undo_holds_though_play_went_on_in_the_other_copy(self):
        pair = Pair("harm Ada 2")
        pair.synced("harm Bo 1", "undo").then("Ada", harm=0).then("Bo", harm=1)
        pair.there.given("redo").then("Ada", harm=2).given("undo 2").then("Bo", harm=0)

    def test_an_entry_that_both_undid_is_undone_once(self):
        Pair("harm Ada 2").synced("undo", "undo").then("Ada", harm=0).given("redo").then(
            "Ada", harm=2
        )

    @pytest.mark.parametrize("way", [1, -1])
    def test_an_undo_holds_against_one_that_was_thought_better_of(self, way):
        Pair("harm Ada 2").synced(*["undo", "undo\nredo"][::way]).then("Ada", harm=0)

    @pytest.mark.parametrize("way", [1, -1])
    @pytest.mark.parametrize("taking_back", ["strike 6", "undo"])
    def test_an_amendment_does_not_bring_back_what_the_other_took_back(self, way, taking_back):
        pair = Pair("harm Ada 2")
        table = pair.synced(*[taking_back, "amend 6 harm Ada 3"][::way]).then("Ada", harm=0)
        assert pair.settled() == ["harm Ada 3"]
        table.then("Ada", harm=3)

    def test_of_two_amendments_the_other_copys_stands_and_ours_is_a_line_away(self):
        pair = Pair("harm Ada 2")
        table = pair.synced("amend 6 harm Ada 3 a cut", "amend 6 harm Bo 1").then("Ada", harm=0)
        pair.settled()
        table.then("Ada", harm=3).then("Bo", harm=0)

    @pytest.mark.parametrize("way", [1, -1])
    @pytest.mark.parametrize(
        ("other", "total"), [("amend 7 --dice 5,5", 11), ("hinder Cy Ada 6,6", 5)]
    )
    def test_help_counts_beside_the_other_copys_change_to_that_roll(self, way, other, total):
        pair = Pair("pc Cy imp\nroll Ada mind 3,3")
        pair.synced(*["assist Bo Ada 6,6", other][::way]).then("Ada", last_roll__total=total)
        assert pair.done["mended"] == [10]

    @pytest.mark.parametrize("way", [1, -1])
    @pytest.mark.parametrize("line", ["npc Vex", "note Vex", "scene Vex", "debt Ada owes Rook Vex"])
    def test_a_secret_stays_secret_though_the_other_copy_amended_it(self, way, line):
        pair = Pair(line)
        table = pair.synced(*["amend 6 --secret", f"amend 6 {line}en"][::way])
        assert "Vex" not in json.dumps([pair.done, table.json("log"), table.json("brief")])
        assert "Vex" in table.given("reveal 6").shows("log")

    @pytest.mark.parametrize("way", [1, -1])
    @pytest.mark.parametrize("removing", ["strike 6", "undo", "amend 6 note rain"])
    def test_someone_whom_one_copy_removed_and_the_other_used_is_a_line_away(self, way, removing):
        pair = Pair("npc Mia")
        table = pair.synced(*[removing, "debt Ada owes Mia\nharm Mia 1"][::way])
        table.given("recap\nreplay\nstats\nreport\nlog --all").then("Ada", owes=0)
        assert pair.done["review"] == []
        assert "took Mia out" in pair.done["twins"][0]["message"]
        assert len(pair.settled()) == 1
        table.then("Mia", harm=1, owed=1).given("verify")
        table.refuses("redo --entry 6", "stands already").refuses("redo --entry 8", "no character")

    @pytest.mark.parametrize("way", [1, -1])
    @pytest.mark.parametrize(
        ("shared", "one", "other"),
        [
            ("npc Vex --secret", "undo", "note Vex did it\nthreat Vex did it"),
            ("npc Vex --secret", "strike 6", "note Vex did it"),
            ("", "npc Vex", "npc Vex --secret\nnote Vex did it"),
        ],
    )
    def test_a_note_that_was_hidden_for_a_name_stays_hidden(self, way, shared, one, other):
        table = Pair(shared).synced(*[one, other][::way])
        assert "did it" not in table.shows("log") + table.shows("threads") + table.shows("brief")
        assert "did it" in table.shows("log --mc")

    @pytest.mark.parametrize("way", [1, -1])
    def test_a_reveal_shows_the_other_copys_notes(self, way):
        pair = Pair("npc Vex --secret")
        assert "did it" in pair.synced(*["reveal 6", "note Vex did it"][::way]).shows("log")
        assert pair.done["twins"] == pair.done["mended"] == []

    @pytest.mark.parametrize("way", [1, -1])
    @pytest.mark.parametrize("line", ["npc Vex", "note Vex", "scene Vex", "debt Ada owes Rook Vex"])
    def test_a_reveal_waits_if_the_other_copy_amended_the_secret(self, way, line):
        pair = Pair(f"{line} --secret")
        table = pair.synced(*["reveal 6", f"amend 6 {line} Killer"][::way])
        seen = [pair.done, table.json("log --all"), table.json("brief"), table.json("debts")]
        assert "Killer" not in json.dumps(seen)
        assert pair.settled() == ["reveal 6"]
        assert "Killer" in table.shows("log")
        assert "Killer" in pair.synced().shows("log")

    def test_a_reveal_by_name_waits_too_and_is_listed_without_the_name(self):
        pair = Pair("npc Vex --secret")
        table = pair.synced("reveal Vex", "amend 6 npc Vex night")
        assert "Vex" not in json.dumps([pair.done, table.json("cast")])
        assert pair.settled() == ["reveal 6"]

    @pytest.mark.parametrize("copies", list(permutations(["campaign.shadows", "b.db", "c.db"])))
    def test_a_reveal_waits_by_way_of_a_third_copy_too(self, copies):
        Pair("note Vex --secret", there="b.db")
        Table("c.db").given("restore start.jsonl\nnote rain")
        Table("b.db").given("amend 6 note Vex Killer")
        Table("campaign.shadows").given("reveal 6")
        for here, there in zip(copies, (*copies[1:], copies[0]), strict=True):
            assert "Killer" not in Table(here).given(f"sync {there}").shows("log --all")

    @pytest.mark.parametrize("way", [1, -1])
    @pytest.mark.parametrize("removing", ["strike 6", "undo"])
    def test_a_secret_name_that_a_removal_brings_to_light_is_a_line_away(self, way, removing):
        pair = Pair("npc Vex --secret")
        table = pair.synced(*[removing, "scene Vex's lair\ngear Ada knife of Vex"][::way])
        assert "Vex" not in json.dumps(pair.done)
        assert pair.settled() == ["redo --entry 6"]
        assert "Vex" not in table.shows("log") + table.shows("sheet Ada")

    def test_a_name_that_was_used_after_its_removal_is_not_listed(self):
        pair = Pair("npc Vex --secret")
        pair.synced("strike 6\nscene Vex's lair", "note rain")
        assert pair.done["twins"] == []

    @pytest.mark.parametrize(
        ("ours", "theirs"), [("amend 6 --secret", "amend 6 npc Vexen"), ("undo", "undo\nredo")]
    )
    def test_ours_holds_against_an_older_correction_that_comes_by_a_third_copy(self, ours, theirs):
        pair = Pair("npc Vex")
        pair.here.given(f"{ours}\nexport jsonl --out ours.jsonl")
        pair.there.given(f"{theirs}\nsync ours.jsonl")
        assert "Vex" not in pair.synced().shows("cast")


class TestWhatIsListed:
    def test_the_review_has_what_would_now_go_otherwise_on_either_side(self):
        pair = Pair("forward Bo +1\nhold Ada 1")
        pair.synced("roll Bo mind 3,3\nspend Ada", "strike 6\nspend Ada --why mine\nharm Bo 1")
        review = {finding["entry"]: finding["command"] for finding in pair.done["review"]}
        assert review == {8: "amend 8", 11: "strike 11"}

    @pytest.mark.parametrize(
        ("here", "there", "line"),
        [
            ("npc Mia", "npc mia night\nharm Mia 1", "merge @8 into @7"),
            ("npc Mia", "npc Mia --secret", "merge @8 into @7 --secret"),
            ("pc Mia imp", "pc Mia wolf", "strike 8"),
            ("pc Mia imp", "pc Mia wolf\nharm Mia 1", 'rename @8 "Mia II"'),
            ("place Mia", "npc Mia", "strike 8"),
            ("rename Rook Mia", "npc Mia\nharm Mia 1", "merge @8 into @4"),
            ("merge Sam into Rook", "merge Sam into Rook --secret", "strike 8"),
            ("take 1", "take 1 --entry 6", "strike 8"),
            ("time-passes", "time-passes --why winter", "strike 8"),
            ("clock Doom", "clock doom --size 4", "strike 8"),
            ("session start", "session start Night", "strike 8"),
            ("debt Ada owes Rook a ward", "Ada owes Rook a ward", "strike 8"),
        ],
    )
    def test_twins_both_stand_and_come_with_a_line_that_settles_them(self, here, there, line):
        pair = Pair("roll Ada let-it-out 5,4")
        assert {7, 8} <= told(pair.synced(here, there), "--mc").keys()
        assert [twin["entries"] for twin in pair.done["twins"]] == [[7, 8]]
        assert 8 not in [finding["entry"] for finding in pair.done["review"]]
        assert pair.settled() == [line]

    def test_what_both_logged_of_a_twin_is_a_twin_too(self):
        pair = Pair()
        table = pair.synced(*["npc Mia\nAda owes Mia a ward"] * 2)
        assert pair.settled() == ["merge @8 into @6", "strike 9"]
        table.then("Mia", owed=1)

    def test_settling_a_session_that_both_played_puts_the_play_of_both_in_it(self):
        pair = Pair()
        table = pair.synced(*(f"session start\nharm {pc} 1\nsession end" for pc in ("Ada", "Bo")))
        assert pair.settled() == ["strike 9", "strike 8"]
        assert table.sql("SELECT session, count(*) FROM harm GROUP BY session") == [(1, 2)]

    def test_sessions_of_two_days_are_no_twins(self):
        pair = Pair()
        pair.synced(*(f"session start --date 2026-01-0{day}\nsession end" for day in (1, 8)))
        assert pair.done["twins"] == []

    def test_what_is_secret_is_pointed_at_and_not_told(self):
        pair = Pair("npc Vex --secret\ndebt Vex owes Rook hush")
        lines = "npc Quill --secret\nforgive Rook Vex --mc"
        pair.synced(lines, lines.replace("forgive", "cash"))
        assert not any(word in json.dumps(pair.done) for word in ("Vex", "Quill", "hush"))
        assert (len(pair.done["twins"]), len(pair.done["review"])) == (1, 1)

    def test_a_session_file_that_both_ran_is_listed_and_can_go_on(self):
        pair, night = Pair(), Path("night.session")
        night.write_text("roll Ada mind\nnote rain\n")
        table = pair.synced("run night.session", "run night.session")
        assert pair.settled() == ["strike 8", "strike 9"]
        night.write_text(night.read_text() + "harm Bo 1")
        assert "Logged 1 entry" in table.shows("run night.session")

    def test_one_request_that_logged_two_things_loses_neither(self):
        pair = Pair()
        for table, line in ((pair.here, "harm Ada 1"), (pair.there, "harm Bo 1")):
            with Campaign.open(table.location) as campaign:
                campaign.record(line, request="1")
        pair.synced().then("Ada", harm=1).then("Bo", harm=1)


@pytest.mark.parametrize("way", [1, -1])
class TestErasures:
    @pytest.mark.parametrize("erasing", ["6-7", "--words spider"])
    def test_they_reach_the_other_copy_and_what_it_has_since_repeated(self, way, erasing):
        pair = Pair("debt Ada owes Rook the spider\nhold Bo 3 --for spider")
        table = pair.synced(*[f"erase {erasing} --yes", "honor Ada Rook\nspend Bo"][::way])
        assert not holds("campaign.shadows", "spider")
        assert not holds("laptop.db", "spider")
        table.then("Bo", hold=2).given("sync start.jsonl")
        assert not holds("campaign.shadows", "spider")

    def test_a_phrase_goes_from_what_the_other_typed_meanwhile_but_not_from_later(self, way):
        pair = Pair("note John Smith came by")
        lines = [
            "erase --words john smith --yes\nnote John Smith again",
            'npc "JOHN SMITH"\nnote John',
        ]
        texts = told(pair.synced(*lines[::way])).values()
        assert [text for text in texts if "john" in text.lower()] == [
            "Note: John Smith again",
            "Note: John",
        ][::way]

    def test_a_name_that_was_erased_word_by_word_goes_from_the_other_too(self, way):
        pair = Pair("note Karen Smith came")
        lines = [
            "erase --words Karen --yes\nerase --words Smith --yes",
            "npc Karen\nnote Smith left",
        ]
        pair.synced(*lines[::way])
        assert not any(holds("laptop.db", word) for word in ("karen", "smith"))
        assert pair.done["untraced"] == []

    def test_it_says_so_if_it_cannot_tell_what_was_erased(self, way):
        pair = Pair()
        pair.synced(*["note spider\nerase --words spider --yes", "note one spider"][::way])
        assert pair.done["untraced"] == [7 if way == 1 else 8]

    def test_a_files_line_that_both_ran_and_one_erased_is_listed_without_its_words(self, way):
        pair = Pair()
        Path("night.session").write_text("note the spider eats")
        pair.synced(*["run night.session\nerase 6 --yes", "run night.session"][::way])
        assert "spider" not in json.dumps(pair.done)
        strike, erase = (twin["command"] for twin in pair.done["twins"])
        pair.here.given(f"{strike}\n{erase} --yes")
        assert not holds("campaign.shadows", "spider")

    def test_two_erasures_in_one_text_both_hold(self, way):
        pair = Pair("note the spider bit the moth on the wing")
        lines = ["erase --words spider --yes\nnote a moth", "erase --words moth --yes"]
        texts = set(told(pair.synced(*lines[::way])).values())
        assert "Note: the [erased] bit the [erased] on the wing" in texts
        assert not any(holds(path, "moth") for path in ("campaign.shadows", "laptop.db"))

    def test_erasing_an_entry_is_not_taken_for_erasing_its_words_everywhere(self, way):
        pair = Pair("note rain\nnote spider")
        table = pair.synced(*["erase 6 --yes\nerase --words spider --yes", "note rain"][::way])
        assert list(told(table).values())[5:] == ["Note: [erased]"] * 2 + ["Note: rain"]

    def test_a_label_that_both_erased_stays_one_label(self, way):
        pair = Pair("hold Bo 3 --for spider")
        lines = ["erase --words spider --yes", "spend Bo\nerase --words spider --yes"]
        pair.synced(*lines[::way]).then("Bo", hold=2)


class TestBadInput:
    @pytest.fixture
    def pair(self):
        pair = Pair()
        pair.here.given("harm Ada 1")
        pair.there.given("harm Bo 2 shot")
        return pair

    def refuses(self, pair, other, *words, status=3):
        files = {path: path.read_bytes() for path in Path().iterdir() if path.is_file()}
        for options in ("", "--dry-run"):
            pair.here.refuses(f"sync {other} {options}", *words, status=status)
        assert {path: path.read_bytes() for path in Path().iterdir() if path.is_file()} == files

    def test_another_campaign(self, pair):
        Table("other.db").given(CAST).given("export jsonl --out other.jsonl")
        for other in ("other.db", "other.jsonl"):
            self.refuses(pair, other, other, "another campaign", status=1)

    def test_no_copy_at_all(self, pair):
        Path("notes.txt").write_text("rain")
        Path("empty.db").touch()
        self.refuses(pair, "lost.db", "There is no lost.db")
        self.refuses(pair, "notes.txt", "not a backup")
        self.refuses(pair, "empty.db", "empty")
        self.refuses(pair, ".", "Cannot use")
        self.refuses(pair, "./campaign.shadows", "this very journal", status=1)

    def test_a_damaged_copy(self, pair):
        pair.there.given("export jsonl --out laptop.jsonl")
        for path in map(Path, ("laptop.db", "laptop.jsonl")):
            path.write_bytes(path.read_bytes().replace(b"shot", b"shoe"))
            self.refuses(pair, path, str(path), "Entry 6 is damaged")
        Path("cut.db").write_bytes(Path("campaign.shadows").read_bytes()[:-5000])
        self.refuses(pair, "cut.db", "truncated")

    def test_a_newer_copy(self, pair, monkeypatch):
        with monkeypatch.context() as later:
            later.setattr(Healed, "upcasters", (dict,))
            pair.there.given("heal Bo")
        self.refuses(pair, "laptop.db", "laptop.db", "newer version")
        with closing(sqlite3.connect("laptop.db")) as database:
            database.execute("PRAGMA user_version = 2")
        self.refuses(pair, "laptop.db", "laptop.db", "newer version")

    @pytest.mark.parametrize("path", ["laptop.db", "campaign.shadows"])
    def test_a_read_only_copy(self, pair, path):
        Path(path).chmod(0o444)
        self.refuses(pair, "laptop.db", path, "only")


def test_a_conflicted_copy_points_to_sync(cast):
    twin = shutil.copy("campaign.shadows", "campaign (Kit's conflicted copy).shadows")
    Table(twin).given("harm Bo 1")
    assert f'shadows -j campaign.shadows sync "{twin}"' in cast.attempt("sheet").err
    assert cast.shell("sync", twin).status == 0
    Path(twin).unlink()
    cast.then("Bo", harm=1)
    Table("other.shadows").given("init")
    assert "sync" not in cast.attempt("sheet").err


def test_entries_of_the_last_release_are_mapped_with_their_offers():
    golden = ROOT / "tests/release/golden"
    first, *entries = (golden / "3.jsonl").read_text("utf-8").splitlines()
    Path("start.jsonl").write_text(
        json.dumps(json.loads(first) | {"entries": 1}) + "\n" + entries[0], "utf-8"
    )
    table, old = Table("new.db"), Table(shutil.copy(golden / "3.shadows", "old.db"))
    offers = [(offer["entry"] + 3, offer["commands"]) for offer in old.json("offers")]
    table.given("restore start.jsonl\nnpc Xa\nnpc Xe\nnpc Xo\nsync old.db")
    assert [(offer["entry"], offer["commands"]) for offer in table.json("offers")] == offers


def test_a_program_that_has_the_other_copy_open_is_told_and_logs_by_its_new_numbers(location):
    pair = Pair("", "desk.db", location)
    with Campaign.open(location) as laptop:
        laptop.record_all(lines_of("npc Mia\nharm Mia 1"))
        pair.synced("npc Vic")
        receipt = laptop.record("harm Mia 2")
    assert "#6 is now #7" in receipt.notices[0]
    pair.there.then("Mia", harm=3).then("Vic", harm=0)
