import pytest


@pytest.mark.parametrize(
    ("choice", "effect"),
    [
        ("stat mind", {"stats__mind": 1}),
        ("rating power", {"ratings__power": 0}),
        ("status power", {"status__power": 1}),
        ("scar broken", {"scars": []}),
        ("move Sun and Moon", {"moves": ["Sun and Moon"]}),
        ("basic-moves cool,figure,escape", {"advanced": ["cool", "figure", "escape"]}),
        ("circle wild", {"circle": "wild"}),
        ("playbook vamp", {"playbook": "vamp", "stats__heart": -1, "owes": 1}),
        ("retire", {"state": "retired"}),
        ("other a safe house", {}),
    ],
)
def test_an_advance_has_its_effect(cast, choice, effect):
    cast.given("set Ada advances.pending 1\nscar Ada broken\ndebt Ada owes Bo")
    cast.when(f"advance Ada {choice}").then("Ada", advances={"taken": 1, "pending": 0}, **effect)


def test_an_unearned_advance_is_refused(cast):
    cast.refuses("advance Ada stat mind", "no advance waiting")


def test_an_advance_stops_at_plus_three_judged_before_the_scar_and_at_status_two(cast):
    cast.given("set Ada advances.pending 1\nset Ada blood 3\nscar Ada shattered")
    cast.given("set Ada night 3\nset Ada status.night 2")
    cast.refuses("advance Ada stat blood", "past 3").refuses("advance Ada rating night", "past 3")
    cast.refuses("advance Ada status night", "past 2")


def test_only_basic_moves_are_advanced(cast):
    cast.given("set Ada advances.pending 1").refuses("advance Ada basic-moves streets", "basic")


def test_the_fifth_corruption_earns_an_advance_and_the_excess_carries_over(cast):
    cast.given("corrupt Bo 4").when("corrupt Bo 3")
    cast.then("Bo", corruption=2, corruption_advances__pending=1)
    cast.refuses("advance Bo stat spirit", "add --corruption")
    cast.when("advance Bo stat spirit --corruption")
    cast.then("Bo", stats__spirit=2, advances__taken=0, corruption_advances__taken=1)


def test_one_gain_can_fill_the_track_twice(cast):
    cast.when("corrupt Bo 11").then("Bo", corruption=1, corruption_advances__pending=2)


def test_the_sixth_corruption_advance_is_retirement(cast):
    cast.given("set Bo corruption_advances.taken 4")
    assert "retire" not in cast.shows("corrupt Bo 5")
    cast.when("corrupt Bo 5").reminded("retires Bo")


def test_a_move_has_its_own_spelling_and_a_second_advance_on_it_gets_a_notice(cast):
    cast.given("set Ada advances.pending 3").when("advance Ada move reckless")
    assert cast.receipt["notices"] == []
    cast.when("advance Ada move RECKLESS").reminded("already has Reckless")
    cast.then("Ada", moves=["Reckless"]).when("advance Ada move regenerate").reminded("already")
