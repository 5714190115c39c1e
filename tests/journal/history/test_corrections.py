from pathlib import Path

import pytest

from journal import Campaign, NotAllowedError


def story(table):
    return [entry["entry"] for entry in table.json("log")]


def test_undo_walks_back_and_redo_forward(cast):
    cast.given("harm Ada 1\nharm Ada 2\nundo\nundo").then("Ada", harm=0)
    cast.when("redo 2").then("Ada", harm=3).when("undo 2").then("Ada", harm=0)


def test_anything_new_empties_the_redo_stack(cast):
    cast.given("harm Ada 1\nundo\nnote rain").refuses("redo", "nothing to redo")


def test_init_stays(cast):
    cast.refuses("undo 5", "Only 4").given("undo 4").refuses("undo", "nothing to undo")


def test_an_amendment_moves_a_hit_to_the_right_sheet_and_can_be_undone(cast):
    cast.given("harm Ada 2 shot\nharm Ada 1\nharm Bo 1")
    shown = cast.shows("amend 6 harm Bo 2 shot")
    assert "Ada: harm 3 -> 1" in shown
    assert "Bo: harm 1 -> 3" in shown
    cast.when("undo").then("Ada", harm=3).when("redo").then("Ada", harm=1)


def test_a_roll_stands_as_played_until_it_is_decided_again(cast):
    cast.given("forward Ada +1\nroll Ada mind 3,3")
    cast.when("strike 6").then("Ada", last_roll__outcome="weak")
    cast.when("amend 7").then("Ada", last_roll__total=6)


@pytest.mark.parametrize(
    ("first", "dice", "total"),
    [("3,3", [3, 3], 8), ("--total 9", None, 9), ("--result miss", None, None)],
)
def test_an_amended_roll_keeps_what_was_thrown(cast, first, dice, total):
    cast.given(f"roll Ada mind {first}").when("amend 6 roll Ada blood")
    cast.then("Ada", last_roll__dice=dice, last_roll__total=total)


def test_an_amended_roll_does_not_keep_a_result_that_a_move_granted(cast):
    cast.given("pc Cy spectre --moves wont-be-ignored\nroll Bo cool 4,4\nhinder Cy Bo")
    cast.then("Cy", last_roll__outcome="strong", last_roll__dice=None)
    assert cast.when("amend last hinder Ada Bo").sheet("Ada")["last_roll"]["dice"]


def test_a_repeated_mark_stands_when_the_first_is_struck(cast):
    cast.given("roll Ada streets power 2,2\nroll Ada face power 2,2")
    cast.when("strike 6").then("Ada", marks=["power"])


def test_an_inserted_forward_is_not_picked_up_by_a_roll_already_played(cast):
    cast.given("roll Ada face power 2,2")
    cast.when("insert 6 forward Ada +1").then("Ada", last_roll__total=3, forward=1)
    cast.when("amend 6").then("Ada", last_roll__total=4, forward=0)
    assert story(cast)[-2:] == [7, 6]


def test_a_logged_hit_becomes_a_scar(cast):
    cast.given("harm Bo 3\nharm Bo 2 stabbed").when("amend last harm Bo 2 stabbed --scar broken")
    cast.then("Bo", harm=3, stats__spirit=0)


def test_an_amended_entry_keeps_its_place_and_its_session(cast):
    cast.given("session start\nnote one\nsession start\namend 7 note two")
    assert [(e["entry"], e["session"]) for e in cast.json("log --search two")] == [(7, 1)]


def test_a_range_follows_the_story_and_passes_over_corrections(cast):
    cast.given("note a\nnote b\nstrike 7\nnote c\nnote d\ninsert 9 note e").when("strike 6-9")
    assert story(cast) == [1, 2, 3, 4, 5, 10]
    assert story(cast.when("undo")) == [1, 2, 3, 4, 5, 6, 11, 9, 10]


def test_last_is_the_highest_live_entry_of_play(cast):
    cast.given("note a\nnote b\nundo\namend 6 note c").when("strike last")
    assert story(cast) == [1, 2, 3, 4, 5]


def test_the_title_can_be_amended_and_an_amendment_may_change_nothing(cast):
    cast.given("amend 1 init Low Tide\namend 4")
    assert cast.json("brief")["title"] == "Low Tide"


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("strike 99", "no entry 99"),
        ("amend 0 note x", "no entry 0"),
        ("strike 7", "already struck"),
        ("insert 7 note x", "already struck"),
        ("strike 8", "itself a correction"),
        ("amend 8 note x", "itself a correction"),
        ("strike 1", "starts the campaign"),
        ("strike 1-3", "starts the campaign"),
        ("amend 1 note x", "stays an `init`"),
        ("amend 1 init Other --edition 1", "same edition"),
        ("insert 1 note x", "before `init`"),
        ("strike 2", "would remove Ada, who is named in #6"),
        ("amend 2 note x", "would remove Ada"),
        ("amend 6 harm Ada 9", "would kill Ada"),
        ("insert 3 harm Bo 1", "had not joined"),
        ("strike 6-2", "comes after"),
    ],
)
def test_a_refused_correction_gives_its_reason(cast, line, reason):
    cast.given("harm Ada 1\nnote gone\nstrike 7").refuses(line, reason)


def test_later_play_that_depended_on_an_entry_does_not_protect_it(cast):
    cast.given("debt Ada owes Bo\nhonor Ada\nhold Ada 1\nspend Ada\nstrike 6\nstrike 8")
    cast.then("Ada", owes=0, hold=0, marks=["wild"])


@pytest.mark.parametrize("line", ["strike 6", "amend 6 harm Ada 1", "insert 6 heal Ada 1", "undo"])
def test_a_dry_run_shows_all_of_it_and_logs_nothing(cast, line):
    cast.given("harm Ada 4\nharm Ada 2 --die")
    before, preview = cast.trail(), cast.shows(f"{line} --dry-run")
    assert cast.trail() == before
    assert preview == cast.shows(line) + "A dry run: nothing was logged.\n"


def test_undo_asks_before_it_takes_back_someone_elses_entry(cast, monkeypatch):
    cast.given("harm Ada 1")
    monkeypatch.setenv("SHADOWS_AUTHOR", "kit")
    cast.refuses("undo", "#6 was logged by mc", "--yes").when("undo --yes").then("Ada", harm=0)


def test_an_amendment_may_give_only_other_dice_or_a_scar(cast):
    cast.given("roll Ada violence --total 4\nharm Ada 6 --die")
    cast.when("amend 6 --dice 5,5").then("Ada", last_roll__total=12)
    cast.when("amend 7 --scar broken").then("Ada", state="active", harm=0, scars=["broken"])
    cast.refuses("amend 6 --scar broken", "no option --scar", status=2)
    cast.when("amend 6 6,5").then("Ada", last_roll__total=13)


def test_in_the_past_the_name_of_the_time_wins_over_a_later_merge(cast):
    cast.given("npc Rooke\ndebt Rooke owes Ada x\nmerge Rooke into Rook\ncash Ada Rook")
    cast.when("amend 7 debt Rooke owes Ada y").then("Ada", owed=0)
    assert cast.sheet("Rooke", "--at 7 --as-logged")["id"] == "6"


@pytest.mark.parametrize("kept", ["Rook", "Latecomer"])
def test_a_merge_makes_one_person_at_every_point(cast, kept):
    cast.given("session start\nnpc Rooke\ndebt Ada owes Rooke x\nintimacy Ada Rooke\nsession start")
    cast.given(f"npc Latecomer\nmerge Rooke into {kept}\nreport")
    then = cast.sheet("Ada", "--session 1")
    assert (then["debts"][0]["creditor"], then["bonds"]) == (kept, [kept])
    assert cast.sheet("Rooke", "--session 1") == cast.sheet(kept, "--session 1")
    assert cast.sheet("Ada", "--session 1 --as-logged")["bonds"] == ["Rooke"]
    assert cast.json("recap")["changes"] == {}
    assert [
        c for s in cast.json("replay --session 2") for c in s["changes"] if c["field"] == "owed"
    ] == []
    assert "Rooke" not in Path("report.html").read_text("utf-8")


@pytest.mark.parametrize("kind", ["ongoing", "hold"])
@pytest.mark.parametrize("end", ["roll Ada mind 3,3", "drop Ada forward"])
def test_what_ended_a_forward_does_not_end_what_it_is_amended_to(cast, kind, end):
    cast.given(f"forward Ada +1\n{end}").when(f"amend 6 {kind} Ada 1").then("Ada", **{kind: 1})


def test_later_entries_follow_an_amended_reason_or_name(cast):
    cast.given("debt Ada owes Rook a wart\nhonor Ada\nclock Wart\nclock Wart +1\nclock Wart --end")
    cast.given("amend 6 debt Ada owes Rook a ward\namend 8 clock Ward")
    for view in ("log", "log --json", "replay", "recap", "why Ada owes"):
        assert "wart" not in cast.shows(view).lower()
    assert "wart" in cast.given("undo 2").shows("log --last 4")


def test_a_past_sheet_answers_to_the_name_of_the_time(cast):
    assert cast.given("rename Ada Eve").sheet("Ada", "--at 5")["name"] == "Eve"


def test_a_large_undo_says_how_to_take_out_one_entry_instead(cast):
    cast.given("note rain\n" * 3).when("undo 6").reminded("redo 6, then strike 6")


def test_insert_after_puts_an_entry_just_after_another(cast):
    cast.given("npc Mia\nharm Ada 1\nstrike 7\nscene Dawn").when("insert 6 --after harm Mia 2")
    assert [entry["entry"] for entry in cast.json("log")][5:] == [6, 10, 9]
    assert cast.trail()[-1]["lines"] == ["Inserted after #6: Mia suffers 2 harm"]
    cast.given("insert 1 --after note first").given("insert 9 --after note last --why late")
    assert [entry["lines"] for entry in cast.json("log")][1::8] == [
        ["Note: first"],
        ["Note: last (late)"],
    ]
    cast.refuses("insert 7 --after note rain", "struck")


def test_undo_to_takes_back_all_that_came_after_an_entry(cast):
    cast.given("harm Ada 1\nharm Bo 1\nundo\namend 6 harm Ada 3\n" + "note rain\n" * 30)
    cast.refuses("undo --to 7", "itself undone").refuses("undo 2 --to 6", "--to", status=2)
    cast.when("undo --to 6").then("Ada", harm=1).refuses("undo --to 6", "nothing to undo")
    assert cast.json("log")[-1]["entry"] == 6
    cast.given("redo 31").then("Ada", harm=3)
    with Campaign.open("campaign.shadows") as campaign, pytest.raises(NotAllowedError):
        campaign.record("undo --to 6", player="Ada")


@pytest.mark.parametrize("correction", ["insert 7", "insert 6 --after", "amend 7"])
def test_a_correction_of_tonight_makes_its_offers(cast, correction):
    cast.given("session start\nnote rain\nroll Bo let-it-out 6,6")
    cast.when(f"{correction} roll Ada let-it-out 6,6").offered("corrupt Ada 1")
    cast.given("take 1").then("Ada", corruption=1).then("Bo", corruption=0)


@pytest.mark.parametrize("correction", ["insert 7", "amend 7"])
def test_a_correction_of_an_earlier_night_makes_none(cast, correction):
    cast.given("session start\nnote rain\nsession start")
    assert cast.json(f"{correction} roll Ada let-it-out 6,6")["offers"] == []


def test_an_entry_whose_offer_was_taken_makes_no_other_under_that_number(cast):
    cast.given("roll Ada let-it-out 6,6\ntake 1").when("amend 6 roll Ada escape 4,3")
    assert cast.reminded("strike what took that one").receipt["offers"] == []
    cast.given("strike 7").when("amend 6").offered("harm Ada 1")


def test_a_session_files_take_still_means_the_latest_play_with_offers(cast):
    lines = ["note rain", "roll Bo let-it-out 6,6", "insert 6 roll Ada let-it-out 6,6", "take 1"]
    Path("night.session").write_text("\n".join([*lines, "take 1"]))
    cast.given("run night.session")
    assert [entry["lines"] for entry in cast.json("log")[-2:]] == [
        ["Bo marks 1 corruption"],
        ["Ada marks 1 corruption"],
    ]
