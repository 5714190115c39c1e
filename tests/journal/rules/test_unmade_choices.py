"""`session end` lists the choices that a move requires and no one has made."""

import pytest


@pytest.fixture
def magic(cast):
    """Its price is offered at entry 7."""
    return cast.given("session start\nuse Bo faerie magic")


def unmade(table):
    return [line for line in table.json("session end")["notices"] if "Still to choose" in line]


def test_a_price_that_no_one_paid_is_listed_with_the_line_that_pays_it(magic):
    [line] = unmade(magic.given("roll Ada cool 4,4"))
    assert ("#7" in line, "(2) Bo marks 1 corruption" in line) == (True, True)
    assert "take N --entry 7" in line
    magic.given("take 2 --entry 7").then("Bo", corruption=1)


@pytest.mark.parametrize("line", ["take 1", "corrupt Bo", "Bo owes Rook for the magic", "strike 7"])
def test_one_that_was_taken_typed_or_struck_is_not(magic, line):
    assert unmade(magic.given(line)) == []


def test_a_line_about_someone_else_or_for_another_use_does_not_count(magic):
    assert len(unmade(magic.given("corrupt Ada\nuse Bo faerie magic\ncorrupt Bo"))) == 1


def test_what_a_player_may_pass_over_is_not_listed(cast):
    cast.given("pc Cy vamp\nsession start").when("roll Cy eternal hunger Rook 6,6")
    assert cast.receipt["offers"]
    assert unmade(cast) == []


def test_last_sessions_choices_are_not_listed_again(magic):
    assert unmade(magic.given("session end\nsession start")) == []
