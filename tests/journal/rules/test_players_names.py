"""A player's name works wherever their PC's does."""

import json

import pytest


@pytest.fixture
def seated(cast):
    return cast.given("set Ada player Priya\nset Bo player Luis Ortega\nroll Bo cool 3,3")


@pytest.mark.parametrize(
    "line",
    [
        "harm {} 1",
        "{} takes 2 harm",
        "roll {} cool 4,4",
        "{} hits the streets with Rook 4,5",
        "debt Rook owes {} a favor",
        "{} owes Rook for the ride",
        "intimacy {} Bo",
        "assist {} Bo 4,4",
        "pick {} territory The Docks",
    ],
)
def test_a_line_logs_what_the_pcs_name_would(seated, line):
    by_pc, by_player = (seated.json(f"{line.format(n)} --dry-run") for n in ("Ada", "Priya"))
    assert by_player["events"] == by_pc["events"]


@pytest.mark.parametrize("view", ["sheet", "about", "debts", "moves", "setup"])
def test_a_view_shows_their_pc(seated, view):
    assert seated.shows(f"{view} luis") == seated.shows(f"{view} Bo")


def test_a_characters_name_comes_first(cast):
    cast.given("set Ada player Sam\nharm Sam 1").then("Sam", harm=1).then("Ada", harm=0)


def test_a_name_that_two_pcs_share_logs_nothing(seated):
    seated.given("pc Cy imp --player Priya")
    for line in ("harm Priya 1", "Priya takes 1 harm", "roll Priya cool 4,4", "sheet Priya"):
        seated.refuses(line, "Priya", "Ada", "Cy")


def test_their_new_pc_comes_before_one_who_has_left(seated):
    seated.given("die Ada\npc Cy imp --player Priya\nharm Priya 1").then("Cy", harm=1)


def test_it_is_still_a_word_in_a_reason_and_free_for_a_newcomer(seated):
    seated.given("note Priya brings the snacks\nnpc Priya night\nharm Priya 1").then("Ada", harm=0)


def test_each_of_a_players_two_pcs_is_suggested_once(table):
    table.given("init\npc Ada wolf played by Sam\npc Bo fae played by Sam")
    error = json.loads(table.attempt("harm Sam 1 --json").err)
    lines = [one["line"] for one in error["suggestions"] if one["line"].startswith("harm")]
    assert lines == ["harm Ada 1", "harm Bo 1"]
