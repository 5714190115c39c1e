def test_help_joins_the_roll_and_its_bookkeeping_follows(cast):
    cast.given("roll Ada let-it-out 2,3").when("assist Bo Ada 4,4")
    cast.then("Ada", last_roll__entry=6, last_roll__total=7, corruption=1)
    cast.then("Bo", last_roll__total=7, marks=[])  # Bo's own rating in Night, Ada's home
    assert cast.sql("SELECT who, aid, total FROM rolls") == [("Ada", 1, 7), ("Bo", 0, 7)]


def test_one_undo_takes_back_the_helpers_roll_and_its_effect(cast):
    cast.given("roll Ada let-it-out 2,3\nassist Bo Ada 4,4").when("undo")
    cast.then("Ada", last_roll__total=6, corruption=0).then("Bo", last_roll=None)


def test_hindrance_takes_two_and_both_totals_are_shown(cast):
    shown = cast.given("roll Ada blood 4,4").shows("hinder Bo Ada 5,5")
    cast.then("Ada", last_roll__total=8, last_roll__outcome="weak")
    assert "= 8, weak hit (10 before the hindrance)" in shown


def test_hindrance_shows_the_corruption_that_it_takes_away(cast):
    assert "corruption 1 -> 0" in cast.given("roll Ada let-it-out 3,3").shows("hinder Bo Ada 6,6")


def test_a_missed_help_changes_nothing(cast):
    cast.given("roll Ada mind 3,3").when("assist Bo Ada 3,4").then("Ada", last_roll__total=6)


def test_help_is_inside_the_cap(cast):
    cast.given("roll Ada blood --mod 2 2,3").when("assist Bo Ada 6,6")
    cast.then("Ada", last_roll__total=9, last_roll__modifier=4)


def test_help_adds_to_a_called_total(cast):
    cast.given("roll Ada mind --total 9").when("assist Bo Ada --result weak")
    cast.then("Ada", last_roll__total=10, last_roll__outcome="strong", last_roll__dice=None)


def test_help_survives_an_amendment_of_the_roll(cast):
    cast.given("roll Ada mind 3,3\nassist Bo Ada 6,6").when("amend 6 roll Ada blood")
    cast.then("Ada", last_roll__total=9)


def test_help_goes_when_it_is_struck_or_amended_into_a_miss(cast):
    cast.given("roll Ada let-it-out 2,3\nassist Bo Ada 6,6")
    cast.when("strike 7").then("Ada", last_roll__total=6, corruption=0)
    cast.when("undo").then("Ada", last_roll__total=7, corruption=1)
    cast.when("amend 7 assist Bo Ada 1,1").then("Ada", last_roll__total=6, corruption=0)


def test_help_goes_with_its_roll_and_does_not_move_to_an_earlier_one(cast):
    cast.given("roll Ada mind 1,1\nroll Ada mind 3,3\nassist Bo Ada 6,6")
    cast.when("strike 7").then("Ada", last_roll__total=2)


def test_help_stays_with_a_roll_moved_to_another_pc_and_is_reviewed(cast):
    cast.given("pc Cy --circle wild\nroll Ada mind 3,3\nassist Bo Ada 6,6")
    cast.when("amend 7 roll Cy mind").then("Ada", last_roll=None).then("Cy", last_roll__total=7)
    assert 8 in cast.reviewed()


def test_help_can_turn_a_missed_refusal(cast):
    cast.given("debt Ada owes Rook\nrefuse Ada Rook 4,4").when("assist Bo Ada 6,6")
    assert cast.json("debts")[0]["state"] == "open"


def test_help_is_refused_where_there_is_nothing_to_change(cast):
    cast.refuses("assist Bo Ada", "has not rolled").refuses("assist Ada Ada", "own roll")
    cast.given("roll Ada cool --result miss").refuses("assist Bo Ada", "no total")
    cast.given("debt Ada owes Rook\nrefuse Ada 1,1\nhonor Ada")
    cast.refuses("assist Bo Ada", "already settled")


def test_no_one_helps_themselves_by_an_amendment(cast):
    cast.given("roll Ada mind 3,3\nassist Bo Ada 6,6\namend 6 roll Bo mind")
    assert cast.sql("SELECT total FROM rolls WHERE entry = 6") == [(6,)]


def test_help_does_not_tell_again_what_the_roll_had_done(cast):
    assert "corruption" not in cast.given("roll Ada let-it-out 3,3").shows("assist Bo Ada 6,6")
    told = cast.given("roll Ada let-it-out 3,2").shows("assist Bo Ada 6,6")
    assert told.count("marks 1 corruption") == 1
    assert cast.shows("log --all").count("marks 1 corruption") == 2


def test_the_trail_says_that_it_was_the_help_that_was_struck(cast):
    cast.given("roll Bo cool 3,3\nassist Ada Bo 6,6\nstrike 7")
    assert cast.trail()[-1]["lines"][0].startswith("Struck #7: Ada lends a hand")
