import pytest


def test_a_circle_move_marks_even_on_a_miss_and_only_once(cast):
    cast.when("roll Ada streets --with mortalis 1,1").then("Ada", marks=["mortalis"])
    cast.when("roll Ada face --with mortalis 6,6").then("Ada", marks=["mortalis"])
    cast.when("roll Ada study --on Rook 4,4")
    cast.then("Ada", last_roll__total=7, marks=["mortalis", "power"])


@pytest.mark.parametrize("roll", ["night", "consult --with power", "word", "cool --with wild"])
def test_a_bare_circle_roll_or_a_city_move_marks_nothing(cast, roll):
    cast.when(f"roll Ada {roll} 4,4").then("Ada", marks=[])


def test_the_fourth_mark_earns_an_advance_and_marking_goes_on(cast):
    cast.given("mark Ada mortalis\nmark Ada power\nmark Ada wild")
    cast.when("mark Ada night").logged("circle_marked", "advance_earned")
    cast.then("Ada", marks=[], advances={"taken": 0, "pending": 1})
    cast.when("mark Ada night").then("Ada", marks=["night"], advances__pending=1)


def test_npcs_never_mark(cast):
    cast.refuses("mark Rook night", "only PCs")
    cast.when("intimacy Rook Ada").then("Rook", marks=[]).then("Ada", marks=["power"])


def test_intimacy_marks_each_others_circle_and_recalls_each_playbook(cast):
    cast.when("intimacy Ada Bo the ferry").reminded("Ada's intimacy")
    cast.offered('debt Ada owes Bo -- "the Fae\'s intimacy move"')
    cast.then("Ada", marks=["wild"], bonds=["Bo"]).then("Bo", marks=["night"], bonds=["Ada"])


def test_someone_with_no_circle_gives_a_bond_but_no_mark(cast):
    cast.when("intimacy Bo Sam").then("Bo", marks=[], bonds=["Sam"]).reminded("no Circle")


def test_a_bond_senses_danger_until_time_passes(cast):
    cast.given("session start\nintimacy Ada Bo\ncorrupt Bo 2\nsession end")
    cast.when("harm Ada 1").reminded("Bo senses Ada's danger")
    cast.when("time-passes").then("Bo", bonds=[], corruption=2, marks=["night"])


def test_a_shift_moves_two_ratings_and_marks_one_of_them(cast):
    cast.when("shift Bo --up mortalis --down wild")
    cast.then("Bo", ratings__mortalis=1, ratings__wild=0, marks=["mortalis"])
    cast.when("shift Ada --up wild --down power --mark power").then("Ada", marks=["power"])
    cast.refuses("shift Ada --up wild --down power --mark night", "one of its two", status=2)


def test_a_shift_stays_within_three(cast):
    cast.given("set Ada night 3\nset Ada power -3")
    cast.refuses("shift Ada --up night --down wild", "already +3")
    cast.refuses("shift Ada --up wild --down power", "already -3")
