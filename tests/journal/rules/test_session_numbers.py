"""A table's own session numbers, from session zero or from wherever it has got to."""

import shutil
from pathlib import Path

import pytest

from tests.table import Table


@pytest.fixture
def played(cast):
    """Session zero is entries 6 to 9, session 1 is 10 to 12, and session 21 starts at 13."""
    return cast.given("""
        session start Making people --number 0 --date 2026-03-07
        debt Ada owes Rook a ward
        roll Bo cool 6,6
        session end
        session start The Bell --date 2026-03-14
        roll Ada cool 1,1
        session end
        session start The Return --number 21 --date 2026-09-05
        harm Ada 2 a knife
    """)


def numbers(table):
    return [number for (number,) in table.sql("SELECT session FROM sessions ORDER BY 1")]


def test_the_next_session_follows_on(played):
    played.given("session end\nsession start")
    assert numbers(played) == [0, 1, 21, 22]
    assert [entry["session"] for entry in played.json("log")][5:] == [0] * 4 + [1] * 3 + [
        21
    ] * 3 + [22]


@pytest.mark.parametrize(
    ("line", "number"),
    [
        ("session zero", 0),
        ("start session zero", 0),
        ("tonight is session 0", 0),
        ("start session 21", 21),
        ("we are at session 21", 21),
        ("session 21 begins", 21),
    ],
)
def test_it_can_be_said_in_words(cast, line, number):
    assert numbers(cast.given(line)) == [number]


@pytest.mark.parametrize("number", [0, 1, 20, 21])
def test_a_number_that_is_taken_or_goes_backward_is_refused(played, number):
    played.given("session end").refuses(f"session start --number {number}", str(number), "22")


def test_every_session_option_uses_these_numbers(played):
    for number, word in ((0, "a ward"), (1, "cool"), (21, "a knife")):
        for view in ("log", "recap", "replay"):
            assert word in played.shows(f"{view} --session {number}").lower()
    assert "a knife" not in played.shows("log --session 0")
    assert played.sheet("Ada", "--session 1")["harm"] == 0
    played.refuses("recap --session 2", "21")


def test_session_zero_is_left_out_of_figures_for_each_session(played):
    attended = {row["who"]: row["sessions"] for row in played.json("stats spotlight")["pcs"]}
    assert attended == {"Ada": 2, "Bo": 2}
    assert [row["session"] for row in played.json("stats sessions")["sessions"]] == [0, 1, 21]


def test_the_report_and_the_brief_use_them(played):
    played.shows("report --out report.html")
    assert "21: The Return" in Path("report.html").read_text("utf-8")
    assert "21" in played.shows("brief")


def test_nothing_is_due_as_session_zero_starts_and_the_game_opens_with_session_one(cast):
    cast.given("pc Cy spectre").when("session zero")
    assert (cast.receipt["notices"], cast.receipt["offers"]) == ([], [])
    assert "shift" not in cast.shows("session end")
    cast.when("session start").reminded("As the game starts, Ada rolls")
    assert "As the game starts" not in cast.given("session end").shows("session start")


def test_a_table_that_joins_late_has_no_opening_rolls(cast):
    assert "As the game starts" not in cast.shows("session start --number 21")


def test_an_old_first_session_can_become_session_zero(cast):
    cast.given("session start\nsession end\nsession start\nharm Ada 1\namend 6 --number 0")
    assert numbers(cast) == [0, 1]
    assert cast.json("log")[-1]["session"] == 1
    assert numbers(cast.given("undo")) == [1, 2]


def test_a_correction_cannot_make_two_sessions_with_one_number(played):
    played.refuses("amend 10 --number 0", "0")
    played.refuses("amend 10 --number 21", "21")


def test_two_copies_that_gave_one_number_keep_both_sessions(cast):
    laptop = Table(shutil.copy("campaign.shadows", "laptop.db"))
    laptop.given("session start Ours --number 5\nsession end")
    cast.given("session start Theirs --number 5\nsession end\nsync laptop.db")
    assert numbers(cast) == numbers(laptop) == [5, 6]


def test_a_reminder_quotes_a_name_only_in_the_line_to_type(table):
    table.given("init\npc Bea Lantry oracle").when("session start")
    table.reminded('Bea Lantry rolls Foretellings. To log it: roll "Bea Lantry" foretellings')
