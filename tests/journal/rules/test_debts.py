import pytest


def states(table):
    return [debt["state"] for debt in table.json("debts --all")]


def test_debts_in_opposite_directions_never_cancel(cast):
    cast.given("debt Ada owes Bo").when("debt Bo owes Ada the blame --count 2")
    cast.logged("debt_incurred", "debt_incurred").then("Ada", owes=1, owed=2)


def test_no_one_owes_themselves(cast):
    cast.refuses("debt Ada owes ada", "themselves")
    cast.given("debt Ada owes Bo").refuses("transfer Bo Ada to Ada", "themselves")


def test_cashing_in_a_pcs_debt_calls_it_and_honoring_spends_it(cast):
    cast.given("debt Ada owes Bo").when("cash Bo Ada guard the door").reminded("honor Ada Bo")
    cast.then("Bo", marks=["night"]).then("Ada", marks=[], owes=1)
    assert states(cast) == ["called"]
    cast.when("honor Ada Bo").logged("debt_honored", "circle_marked")
    cast.then("Ada", marks=["wild"], owes=0)


def test_an_npc_honors_at_once_and_one_undo_takes_it_all_back(cast):
    cast.given("debt Rook owes Ada").when("cash Ada Rook").then("Ada", marks=["power"], owed=0)
    assert states(cast) == ["honored"]
    cast.when("undo").then("Ada", marks=[], owed=1)


def test_honoring_an_open_debt_cashes_it_in_first(cast):
    cast.given("debt Ada owes Bo").when("honor Ada")
    cast.then("Bo", marks=["night"]).then("Ada", marks=["wild"])


def test_a_refusal_rolls_the_difference_in_status_and_only_the_creditor_marks(cast):
    cast.given("debt Ada owes Bo").when("refuse Ada Bo 6,5")
    cast.then("Ada", last_roll__total=10, owes=1, marks=[]).then("Bo", marks=["night"])
    assert states(cast) == ["open"]


def test_a_refusal_takes_forward_like_any_roll_and_no_status_counts_as_zero(cast):
    cast.given("debt Ada owes Sam\nforward Ada +1").when("refuse Ada 3,3")
    cast.then("Ada", last_roll__total=7, forward=0)


def test_a_weak_refusal_leaves_its_cost_to_the_table(cast):
    cast.given("debt Ada owes Rook").when("refuse Ada Rook 5,5")
    cast.reminded("debt Ada owes Rook").reminded("corrupt Ada").then("Ada", owes=1, corruption=0)


def test_after_a_missed_refusal_the_debtor_may_still_honor_but_not_roll_again(cast):
    cast.given("debt Ada owes Rook").when("refuse Ada Rook 4,4").reminded("forfeit Ada Rook")
    assert states(cast) == ["called"]
    cast.refuses("refuse Ada Rook 6,6", "`honor` or `forfeit`")
    cast.when("honor Ada Rook").then("Ada", marks=["power"], owes=0)


@pytest.fixture
def cornered(cast):
    return cast.given("""
        npc Ione --circle power --status 1
        debt Ada owes Rook
        debt Ione owes Ada --count 2
        debt Bo owes Ada
        refuse Ada Rook 4,4
    """)


def test_a_forfeit_erases_what_the_creditors_circle_owes(cornered):
    cornered.when("forfeit Ada Rook").then("Ada", owes=1, owed=1, marks=[], status__power=0)
    assert states(cornered) == ["open", "erased", "erased", "open"]


def test_forfeit_penalties_add_up_until_time_passes(cornered):
    cornered.given("forfeit Ada").when("refuse Ada Rook 5,5").then("Ada", last_roll__total=7)
    cornered.given("refuse Ada 1,1\nforfeit Ada")
    cornered.when("roll Ada consult --with power 5,5").then("Ada", last_roll__total=8)
    cornered.when("roll Ada power 5,5").then("Ada", last_roll__total=9)
    cornered.given("time-passes").when("refuse Ada Rook 5,5").then("Ada", last_roll__total=8)


def test_a_creditor_with_no_circle_gives_no_erasure_or_penalty(cast):
    cast.given("npc Pat\ndebt Pat owes Ada\ndebt Ada owes Sam\nrefuse Ada 1,1")
    cast.when("forfeit Ada").logged("debt_forfeited").then("Ada", owed=1)


def test_a_forfeit_follows_a_missed_refusal(cast):
    cast.given("debt Ada owes Rook").refuses("forfeit Ada Rook", "follows a miss")


def test_forgiving_and_handing_on_mark_nothing(cast):
    cast.given("debt Bo owes Ada --count 2")
    cast.when("transfer Ada Bo to Rook").then("Ada", owed=1).then("Bo", owes=2).then("Rook", owed=1)
    cast.when("forgive Ada Bo").then("Bo", owes=1, marks=[]).then("Ada", marks=[])


def test_a_verb_takes_the_oldest_debt_or_the_called_one_or_the_one_asked_for(cast):
    cast.given("debt Ada owes Bo a key\ndebt Ada owes Bo a lie\ndebt Ada owes Bo a car")
    assert states(cast.when("cash Bo --about CAR")) == ["open", "open", "called"]
    assert states(cast.when("honor Ada")) == ["open", "open", "honored"]
    assert states(cast.when("forgive Bo")) == ["forgiven", "open", "honored"]


def test_the_second_name_is_needed_where_two_fit(cast):
    cast.given("debt Ada owes Bo\ndebt Ada owes Rook").refuses("honor Ada", "Bo or Rook")


def test_debts_of_the_dead_stay_on_the_ledger_flagged(cast):
    cast.given("debt Rook owes Ada\ndie Rook").then("Ada", owed=1)
    assert "Rook (dead) owes Ada" in cast.shows("debts")


@pytest.mark.parametrize(("many", "left"), [("x2", 1), ("--count 2", 1), ("all", 0)])
@pytest.mark.parametrize(
    "line", ["forgive Bo Rook", "honor Rook Bo", "cash Bo Rook", "transfer Bo Rook to Ada"]
)
def test_a_verb_settles_as_many_debts_as_it_is_told(cast, line, many, left):
    cast.given(f"Sam owes Bo\nRook owes Bo x3\n{line} {many}").then("Bo", owed=1 + left)
    assert "x2" not in str(cast.trail()[-1]["events"])


def test_more_debts_than_there_are_settles_none(cast):
    cast.given("Ada owes Rook x2").refuses("forgive Rook Ada x3", "Only 2 such Debts", "x2")


def test_several_debts_that_were_never_logged_are_cashed_together(cast):
    cast.given("cash Rook Ada x2 --unlogged")
    assert [debt["state"] for debt in cast.json("debts")] == ["called", "called"]


def test_deciding_again_keeps_to_the_debt_that_was_settled(cast):
    cast.given("note x\nAda owes Rook a ward\nforgive Rook Ada\ninsert 6 Ada owes Rook a ride")
    assert [debt["reason"] for debt in cast.given("amend 8").json("debts")] == ["a ride"]
