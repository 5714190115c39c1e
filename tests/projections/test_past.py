"""Sheets at earlier points, and the views that explain them."""

import pytest


@pytest.fixture
def played(cast):
    return cast.given("""
        session start One
        scene The pier
        harm Ada 2 shot
        harm Ada 1 kicked
        session end
        session start Two
        heal Ada 1
        amend --why "wrong sheet" 8 harm Bo 2 shot
        harm Ada 3
        strike 9 --why dreamt
        undo
    """)  # entries 6 to 16


@pytest.mark.parametrize(
    ("when", "corrected", "as_logged"),
    [
        ("--at 8", 0, 2),
        ("--at 9", 1, 3),
        ("--session 1", 1, 3),
        ("--at 13", 0, 0),
        ("--at 15", 3, 3),
        ("--session 2", 3, 3),
    ],
)
def test_the_past_as_corrected_and_as_the_table_saw_it(played, when, corrected, as_logged):
    assert played.sheet("Ada", when)["harm"] == corrected
    assert played.sheet("Ada", f"{when} --as-logged")["harm"] == as_logged


def test_a_struck_entry_keeps_its_place_and_an_inserted_one_stands_where_it_was_put(played):
    played.given("strike 12\ninsert 8 harm Ada 1")
    assert [played.sheet("Ada", f"--at {n}")["harm"] for n in (7, 18, 9, 12)] == [0, 1, 2, 2]


def test_a_point_that_is_not_there_is_refused(played):
    played.refuses("sheet --at 99", "no entry 99").refuses("sheet --session 3", "no session 3")
    played.refuses("sheet Bo --at 2", "had not joined")


def test_diff_lists_what_changed_between_two_points(played):
    assert played.json("diff 7 9") == [
        {"who": "Ada", "field": "harm", "before": 0, "after": 1},
        {"who": "Bo", "field": "harm", "before": 0, "after": 2},
    ]
    assert played.shows("diff 14") == "No sheet differs.\n"


def test_why_gives_the_running_figure(played):
    trail = [(step["entry"], step["value"]) for step in played.json("why Ada harm")]
    assert trail == [(2, 0), (9, 1), (12, 0), (14, 3)]
    played.refuses("why Ada hram", "Did you mean harm", status=2)


def test_replay_tells_the_story_under_headings_with_each_change(played):
    assert played.shows("replay --session 1 --to 9").strip().split("\n")[::2] == [
        "== Session 1: One ==",
        "",
        "#8 Bo suffers 2 harm (shot)",
        "#9 Ada suffers 1 harm (kicked)",
    ]
    assert "-- The pier --\n#8 Bo suffers 2 harm (shot)\n   > Bo: harm 0 -> 2" in played.shows(
        "replay"
    )
    assert [step["entry"] for step in played.json("replay --from 9 --who Ada")] == [9, 12, 14]


@pytest.mark.parametrize(
    ("filters", "entries"),
    [
        ("--session 2", [11, 12, 14]),
        ("--who Bo", [3, 8]),
        ("--kind harm", [8, 9, 14]),
        ("--kind healed", [12]),
        ("--search KICK", [9]),
        ("--last 2", [12, 14]),
        ("--session 1 --who Ada --kind harm", [9]),
    ],
)
def test_the_log_is_filtered(played, filters, entries):
    assert [entry["entry"] for entry in played.json(f"log {filters}")] == entries


def test_the_audit_trail_says_what_was_taken_back_by_which_entry_and_why(played):
    played.given("strike 14 --why dreamt")
    fates = {e["entry"]: (e["status"], e["by"], e["why"]) for e in played.trail() if e["by"]}
    assert fates == {
        8: ("amended", 13, "wrong sheet"),
        14: ("struck", 17, "dreamt"),
        15: ("undone", 16, ""),
    }
    assert "#8 Ada suffers 2 harm (shot)\n   [AMENDED by #13: wrong sheet" in played.shows(
        "log --all"
    )


@pytest.mark.parametrize(
    "check",
    [
        "blood +2",
        "night 2",
        "marks wild,mortality",
        "scars none",
        "last_roll.dice 4,3",
        "player none",
        "injuries.faint shot",
        "last_roll.advanced false",
    ],
)
def test_expect_reads_any_path_and_appends_nothing(cast, check):
    cast.given("set Ada marks mortalis,wild\nroll Ada cool 4,3\nharm Ada 1 shot")
    assert cast.shows(f"expect Ada {check}").startswith("As expected")
    assert len(cast.trail()) == 8
    cast.refuses(f"expect Ada {check.split()[0]} 9", "to be 9, but it is")


def test_a_session_that_the_next_one_ended_is_over_at_its_end(cast):
    cast.given("session start\nongoing Ada +1 --until session\nsession start Two")
    assert cast.sheet("Ada", "--session 1")["ongoing"] == 0
    assert cast.json("recap --session 2")["changes"] == {}
    assert "Session starts: Two" in cast.shows("undo")


VIEWS = ("debts --all", "cast", "about Rook", "threads --all", "factions", "places", "brief")
NIGHT = """
    session start One --date 2026-01-01
    faction Lodge power
    place Pier
    debt Ada owes Rook a ward
    rumor Rook is ill
    harm Rook 1
    note The bell rings
    detail Pier role docks
    session end
"""
LATER = """
    session start Two --date 2026-01-08
    honor Ada Rook
    resolve ill
    adjust Lodge size +1
    detail Pier role ruins
    place Mill
    npc Mia
    harm Rook 2
    note Dawn
"""


@pytest.mark.sample(4)
@pytest.mark.parametrize("options", ["", "--mc"])
@pytest.mark.parametrize("view", VIEWS)
def test_every_view_can_be_seen_as_it_stood(cast, view, options):
    then = cast.given(NIGHT).json(f"{view} {options}")
    assert cast.given(LATER).json(f"{view} {options}") != then
    for when in ("--at 14", "--session 1", "--at 14 --as-logged", "--session 1 --as-logged"):
        assert cast.json(f"{view} {when} {options}") == then
    assert cast.shows(f"{view} --at 14").startswith("After entry 14, as now corrected:")
    cast.given("strike 9-11\namend 7 faction Lodge wild\namend 8 place Pier night")
    assert cast.json(f"{view} --at 14 {options}") != then
    assert cast.json(f"{view} --at 14 --as-logged {options}") == then
    cast.refuses(f"{view} --at 99", "no entry 99").refuses(f"{view} --session 3", "no session 3")


@pytest.mark.parametrize("view", VIEWS)
def test_the_past_keeps_what_is_secret_today(cast, view):
    cast.given("note Vex is near\nscene Vex's lair\ndebt Ada owes Rook for Vex")
    cast.given("npc Quill\nplace Crypt\nfaction Cabal\nrumor Quill lies\nlink Rook Quill")
    cast.given("npc Vex --secret\namend 9 --secret\namend 10 --secret\namend 11 --secret")
    for when in ("--at 13", "--at 13 --as-logged"):
        shown = cast.shows(f"{view} {when}") + cast.shows(f"{view} {when} --json")
        assert not any(name in shown for name in ("Vex", "Quill", "Crypt", "Cabal"))


def test_someone_is_found_in_the_past_by_either_name_if_they_had_joined(cast):
    cast.given("rename Rook Crow\nnpc Mia")
    for name in ("Rook", "Crow"):
        assert cast.json(f"about {name} --at 5")["name"] == "Crow"
        assert cast.json(f"about {name} --at 5 --as-logged")["name"] == "Rook"
    cast.refuses("about Mia --at 5", "had not joined")


def test_a_recap_as_logged_tells_the_night_before_anyone_was_unmasked(cast):
    cast.given("npc Stranger\nnpc Vex --secret\nsession start One\nharm Stranger 1")
    then = cast.given("note Vex watches\nharm Ada 1\nsession end").json("recap")
    cast.given("session start Two\nmerge Stranger into Rook\nreveal Vex\nstrike 11")
    assert cast.json("recap --session 1 --as-logged") == then
    now = cast.shows("recap --session 1")
    assert ("Stranger" in then["markdown"], "Stranger" in now, "Vex" in now) == (True, False, True)
    assert cast.json("recap --as-logged")["title"] == "Two"
