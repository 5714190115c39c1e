import pytest


def test_armor_is_taken_off_each_hit_unless_it_pierces_or_is_replaced(cast):
    cast.given("set Ada armor 1")
    cast.when("harm Ada 1").then("Ada", harm=0)
    cast.when("harm Ada 3").then("Ada", harm=2)
    cast.when("harm Ada 2 --ap").then("Ada", harm=4)
    cast.when("harm Ada 3 --armor 2").then("Ada", harm=5, state="active", armor=1)


def test_an_injury_goes_on_each_tier_that_it_enters_or_else_the_current_one(cast):
    cast.given("harm Ada 2 shot").when("harm Ada 1 kicked")
    cast.then("Ada", injuries={"faint": ["shot"], "serious": ["shot", "kicked"], "critical": []})
    cast.when("harm Ada 1 cut").then("Ada", injuries__critical=["cut"])


def test_a_tier_forgets_its_injuries_when_its_last_box_heals(cast):
    cast.given("harm Ada 3 shot")
    cast.when("heal Ada 1").then("Ada", injuries__serious=["shot"])
    cast.when("heal Ada 1").then("Ada", injuries__serious=[], injuries__faint=["shot"])


def test_healing_stops_at_zero_and_undo_restores_what_was_there(cast):
    cast.given("harm Ada 1").when("heal Ada 3").then("Ada", harm=0)
    cast.when("undo").then("Ada", harm=1)


def test_a_lethal_hit_needs_the_players_choice(cast):
    cast.given("harm Ada 4").refuses("harm Ada 2", "--scar", "--die")


def test_dying_fills_the_track_and_can_be_undone_and_redone(cast):
    cast.given("harm Ada 1").when("harm Ada 6 --ap --die").reminded("end move")
    cast.logged("harm_suffered", "character_died").then("Ada", state="dead", harm=5)
    cast.when("undo").then("Ada", state="active", harm=1)
    cast.when("redo").then("Ada", state="dead")


def test_a_hit_that_fits_kills_no_one(cast):
    cast.when("harm Ada 4 --die").then("Ada", state="active", harm=4)


@pytest.mark.parametrize(
    ("scar", "stat", "left"),
    [
        ("shattered", "blood", 1),
        ("crushed", "heart", -2),
        ("fractured", "mind", -1),
        ("broken", "spirit", 0),
    ],
)
def test_a_scar_takes_the_whole_hit_and_a_point_until_it_heals(cast, scar, stat, left):
    cast.given("harm Ada 5").when(f"harm Ada 4 --scar {scar}").logged("harm_suffered", "scar_taken")
    cast.then("Ada", harm=5, scars=[scar], **{f"stats__{stat}": left})
    cast.when(f"roll Ada {stat} 3,3").then("Ada", last_roll__total=6 + left)
    cast.when(f"heal Ada --scar {scar}").logged("scar_healed")
    cast.then("Ada", scars=[], last_roll__total=6 + left, **{f"stats__{stat}": left + 1})


def test_a_scar_is_marked_once_until_it_heals(cast):
    cast.given("scar Ada broken").refuses("harm Ada 2 --scar broken", "already Broken")
    cast.given("heal Ada --scar broken").when("harm Ada 2 --scar broken")
    cast.then("Ada", scars=["broken"]).refuses("heal Ada --scar crushed", "not Crushed")


def test_a_hit_that_armor_stops_takes_no_scar(cast):
    cast.when("harm Ada 2 --armor 2 --scar broken").then("Ada", scars=[], harm=0)


def test_a_scar_on_the_lowest_stat_gives_no_free_point(cast):
    cast.given("set Ada mind -3").when("scar Ada fractured").then("Ada", stats__mind=-3)
    cast.when("heal Ada --scar fractured").then("Ada", stats__mind=-3)


def test_an_npcs_harm_is_a_plain_count(cast):
    cast.given("harm Sam 3").when("harm Sam 4").reminded("kills a mortal human")
    cast.then("Sam", harm=7, state="active").refuses("harm Sam 1 --scar broken", "NPC")


def test_time_heals_nothing(cast):
    cast.given("harm Ada 2").when("time-passes").then("Ada", harm=2).reminded("Still hurt: Ada")


def test_a_scar_that_armor_makes_needless_is_said_not_to_be_marked(cast):
    cast.when("harm Ada 1 --armor 2 --scar broken").reminded("no scar is marked")
    cast.then("Ada", scars=[])
