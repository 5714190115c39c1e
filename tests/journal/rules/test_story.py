from datetime import date

import pytest


def test_starting_a_session_ends_the_open_one_and_entries_may_lie_between(cast):
    cast.given("session start\nnote one").when("session start")
    cast.logged("session_ended", "session_started").given("session end\nnote between")
    assert [entry["session"] for entry in cast.json("log")[4:]] == [None, 1, 1, 2, 2, None]
    cast.refuses("session end", "No session is open")


def test_a_session_has_its_day_and_its_absent(cast):
    cast.when("session start Rain --absent Bo")
    event = cast.receipt["events"][0]
    assert (event["date"], event["absent"]) == (date.today().isoformat(), ["Bo"])


def clocks(table):
    return {c["name"]: (c["for"], c["filled"], c["size"]) for c in table.json("brief")["clocks"]}


def test_a_clock_stays_within_its_segments(cast):
    assert clocks(cast.when("clock Flood +9")) == {"Flood": (None, 6, 6)}
    assert clocks(cast.when("clock flood --size 4")) == {"Flood": (None, 4, 4)}
    assert clocks(cast.when("clock flood -9")) == {"Flood": (None, 0, 4)}
    assert clocks(cast.when("clock flood --end")) == {}


def test_each_pc_can_have_a_track_of_the_same_name(cast):
    cast.given("clock trauma +1 --for Ada\nclock trauma +2 --size 5 --for Bo")
    cast.then("Bo", clocks={"trauma": {"filled": 2, "size": 5}})
    cast.refuses("clock trauma +1", "--for Ada or Bo")


def test_the_start_of_a_word_moves_a_clock_and_a_size_starts_another(cast):
    cast.given('clock "The hunters"\nclock hunt +1\nclock hunt +2 --size 4')
    assert clocks(cast) == {"The hunters": (None, 1, 6), "hunt": (None, 2, 4)}
    cast.refuses("clock hun +1", "The hunters or hunt")


def test_part_of_a_word_moves_a_clock_and_says_how_to_start_another(cast):
    cast.given('clock "Warden\'s plan"').when("clock War +2").reminded("--new")
    clocks = cast.given("undo\nclock War +2 --new\nclock War +1").json("brief")["clocks"]
    assert [(clock["name"], clock["filled"]) for clock in clocks] == [
        ("Warden's plan", 0),
        ("War", 3),
    ]


@pytest.mark.parametrize("line", ["roll Ada cool 3,3", "scene The pier"])
def test_the_first_roll_or_scene_outside_a_session_says_so(cast, line):
    def is_remarked(typed):
        return "No session is open" in str(cast.when(typed).receipt["notices"])

    cast.given("faction Lodge night")
    lines = ["roll Ada word 3,3", "roll Lodge develop 3,3", line, line]
    assert list(map(is_remarked, lines)) == [False, False, True, False]
    assert not is_remarked("session start") + is_remarked(line) + is_remarked("session end")
    assert is_remarked(line)
    assert cast.given("insert 14 session start").json("log")[-1]["session"] == 2
