"""The core decisions, event by event."""

import pytest

from journal.rules.cast.death import CharacterDied
from journal.rules.sheet.circles import AdvanceEarned, CircleMarked
from journal.rules.sheet.corruption import CorruptionAdvanceEarned, CorruptionGained
from journal.rules.sheet.harm import HarmSuffered, Healed
from tests.kit import ADA, ROOK, given


def test_armor_comes_off_a_hit():
    given("set Ada armor 1").when("harm Ada 3 shot").then(
        HarmSuffered(who=ADA, dealt=3, absorbed=1, taken=2, scar=None, text="shot")
    ).then_has(ADA, harm=2)


def test_the_fourth_mark_earns_an_advance():
    given("set Ada marks night,power,wild").when("mark Ada mortalis").then(
        CircleMarked(who=ADA, circle="mortalis", cause="manual", is_new=True),
        AdvanceEarned(who=ADA),
    ).then_has(ADA, marks=(), advances_pending=1)


def test_corruption_past_the_track_carries_over():
    given(CorruptionGained(who=ADA, amount=4)).when("corrupt Ada 3").then(
        CorruptionGained(who=ADA, amount=3), CorruptionAdvanceEarned(who=ADA)
    ).then_has(ADA, corruption=2)


def test_the_dead_take_no_harm():
    given(CharacterDied(who=ROOK)).refuses("harm Rook 1", "Rook is dead", "revive Rook")


def test_the_kit_fails_on_other_events_and_on_no_refusal():
    with pytest.raises(AssertionError):
        given().when("heal Ada 1").then(Healed(who=ADA, amount=2))
    with pytest.raises(pytest.fail.Exception):
        given().refuses("heal Ada 1")
