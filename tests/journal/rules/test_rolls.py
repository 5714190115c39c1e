import pytest


@pytest.mark.parametrize(
    ("roll", "total", "outcome"),
    [
        ("mind 3,3", 6, "miss"),
        ("mind 3,4", 7, "weak"),
        ("violence 3,4", 9, "weak"),
        ("violence 4,4", 10, "strong"),
    ],
)
def test_seven_is_a_weak_hit_and_ten_a_strong_one(cast, roll, total, outcome):
    cast.when(f"roll Ada {roll}").then("Ada", last_roll__total=total, last_roll__outcome=outcome)


@pytest.mark.parametrize(
    ("move", "stat"),
    [
        *[("violence", "blood"), ("escape", "blood"), ("persuade", "heart"), ("figure", "mind")],
        *[("mislead", "mind"), ("cool", "spirit"), ("let-it-out", "spirit")],
        *[('"Keep Your Cool"', "spirit"), ("cool --with heart", "heart")],
        *[(f"{move} --with wild", "wild") for move in ("face", "streets", "study")],
        ('"Put a Name to a Face" --on Rook', "power"),
        ("streets mortalis", "mortalis"),
        *[(f"{m} --with wild", "status.wild") for m in ("weaken", "consult", "recruit", "claim")],
        *[("word", "status.night"), ("marshal", "status.night"), ("status.wild", "status.wild")],
        *[("tend", None), ("establish", None)],
    ],
)
def test_each_move_rolls_its_own_number(cast, move, stat):
    numbers = {"blood": 2, "heart": -1, "spirit": 1, "wild": 1, "power": -1, "status.night": 1}
    cast.when(f"roll Ada {move} 1,1").then("Ada", last_roll__total=2 + numbers.get(stat, 0))
    assert cast.receipt["events"][0]["stat"] == stat


def test_the_modifier_is_capped_at_plus_four_and_both_sums_are_kept(cast):
    cast.given("ongoing Ada +1\nforward Ada +2").when("roll Ada blood --move Rend 2,3")
    cast.then("Ada", last_roll__modifier=4, last_roll__total=9, forward=0, ongoing=1)
    assert cast.receipt["events"][0]["raw_modifier"] == 5


def test_the_modifier_is_capped_at_minus_three(cast):
    cast.given("forward Ada -2").when("roll Ada heart --mod -2 6,6")
    cast.then("Ada", last_roll__modifier=-3, last_roll__total=9)


def test_twelve_is_special_only_on_an_advanced_move(cast):
    cast.when("roll Ada cool 6,5").then("Ada", last_roll__advanced=False)
    cast.given("set Ada advanced cool")
    cast.when("roll Ada cool 5,5").then("Ada", last_roll__advanced=False)
    cast.when("roll Ada cool 6,5").then(
        "Ada", last_roll__advanced=True, last_roll__outcome="strong"
    )


def test_a_called_total_is_final_and_invents_no_faces(cast):
    cast.given("forward Ada +1").when("roll Ada blood --total 8")
    cast.then("Ada", last_roll__total=8, last_roll__dice=None, forward=0)
    cast.when("roll Ada blood --total 8 --mod 1").reminded("not added")


def test_a_called_result_has_no_total(cast):
    cast.when("roll Ada cool --result weak")
    cast.then("Ada", last_roll__outcome="weak", last_roll__total=None)


def test_with_no_dice_the_program_throws_two(cast):
    throws = [cast.json("roll Ada mind")["events"][0] for _ in range(60)]
    assert {face for throw in throws for face in throw["dice"]} == {1, 2, 3, 4, 5, 6}
    assert all(throw["total"] == sum(throw["dice"]) for throw in throws)


def test_only_active_pcs_roll(cast):
    cast.given("die Ada\nretire Bo").refuses("roll Rook blood 3,3", "only PCs roll")
    cast.refuses("roll Ada blood 3,3", "dead", "revive").refuses("roll Bo blood 3,3", "retired")


def test_letting_it_out_corrupts_on_a_weak_hit_and_only_offers_to_on_a_strong_one(cast):
    cast.when("roll Ada let-it-out 1,1").then("Ada", corruption=0)
    cast.when("roll Ada let-it-out 3,3").then("Ada", corruption=1)
    cast.when("roll Ada let-it-out 6,6").then("Ada", corruption=1).offered("corrupt Ada 1")


def test_a_debt_behind_a_persuade_adds_three_and_is_spent_even_on_a_miss(cast):
    cast.given("debt Rook owes Ada").when("roll Ada persuade --on Rook --debt 1,2")
    cast.then("Ada", last_roll__total=5, owed=0, marks=["power"])


def test_the_debt_bonus_is_inside_the_cap(cast):
    cast.given("debt Rook owes Bo").when("roll Bo persuade --on Rook --debt 1,1")
    cast.then("Bo", last_roll__modifier=4)


def test_the_debt_bonus_needs_an_npcs_debt_and_a_persuade(cast):
    cast.given("debt Bo owes Ada").refuses("roll Ada persuade --on Rook --debt", "no Debt")
    cast.refuses("roll Ada persuade --on Bo --debt", "is a PC")
    cast.refuses("roll Ada cool --debt", "persuade")


def test_a_circle_move_needs_a_circle(cast):
    cast.refuses("roll Ada streets 3,3", "--with").refuses("roll Ada face --on Sam", "no Circle")


def test_bad_dice_and_unknown_moves_are_refused(cast):
    cast.refuses("roll Ada cool 7,1", "cannot show 7", status=2)
    cast.refuses("roll Ada cool 3,3 --total 8", "twice", status=2)
    cast.refuses("roll Ada vilance 3,3", "Did you mean violence?", "--move")


def test_a_roll_shows_its_sum_its_outcome_and_what_followed(cast):
    cast.given("set Ada marks mortalis,power,wild\nforward Ada +1")
    assert cast.shows("roll Ada streets night 4,3") == (
        "#8 Ada hits the streets: 4+3 +2 Night +1 forward = 10, strong hit\n"
        "   Ada marks Night\n"
        "   Ada has marked all four Circles and earns an advance\n"
        "   No session is open. To start one before this: insert 8 session start\n"
        "   Take it with: advance Ada KIND\n"
    )


@pytest.mark.parametrize("move", ["streets", "face", "study"])
def test_another_stat_on_a_circle_move_keeps_the_mark(cast, move):
    cast.when(f"roll Ada {move} --on Rook --with heart 4,4")
    cast.then("Ada", marks=["power"], last_roll__total=7)
