import pytest


def test_a_limited_forward_waits_for_its_roll_and_is_used_once(cast):
    cast.given("forward Ada +1 --for figure")
    cast.when("roll Ada mislead 3,3").then("Ada", last_roll__total=6, forward=1)
    cast.when("roll Ada figure 3,3").then("Ada", last_roll__total=7, forward=0)
    cast.when("roll Ada figure 3,3").then("Ada", last_roll__total=6)


def test_a_modifier_for_a_stat_fits_every_move_rolled_with_it(cast):
    cast.given("ongoing Ada +1 --for mind")
    cast.when("roll Ada mislead 3,3").then("Ada", last_roll__modifier=1)
    cast.when("roll Ada cool --with mind 3,3").then("Ada", last_roll__modifier=1)
    cast.when("roll Ada figure --with heart 3,3").then("Ada", last_roll__modifier=-1, ongoing=1)


def test_a_modifier_can_be_for_a_move_known_only_by_its_label(cast):
    cast.refuses("forward Ada +1 --for Rend", "--when")
    cast.given("roll Ada mind --move Rend 1,1\nforward Ada +1 --for rend")
    cast.when("roll Ada mind --move REND 3,3").then("Ada", last_roll__total=7)


def test_a_story_condition_fits_only_a_roll_that_names_it(cast):
    cast.given('ongoing Ada +1 --when "against Rook"')
    cast.when("roll Ada mind 3,3").then("Ada", last_roll__total=6)
    cast.when('roll Ada mind --use "against Rook" 3,3').then("Ada", last_roll__total=7)
    cast.refuses("roll Ada mind --use darkness", "against Rook")


@pytest.mark.parametrize(
    ("beat", "left"),
    [
        ("scene The pier", 2 + 4 + 8),
        ("session end", 4 + 8),
        ("session start", 4 + 8),
        ("time-passes", 1 + 2 + 8),
    ],
)
def test_each_beat_ends_only_what_lasts_until_it(cast, beat, left):
    cast.given("session start")
    for verb in ("forward", "ongoing", "hold"):
        for lasting in ("1 --until scene", "2 --until session", "4 --until time", "8"):
            cast.given(f"{verb} Ada {lasting}")
    cast.when(beat).then("Ada", forward=left, ongoing=left, hold=left)


def test_hold_is_spent_from_its_pool_and_never_overspent(cast):
    cast.given("hold Ada 3 --for Territory").when("spend Ada 2").then("Ada", hold=1)
    cast.refuses("spend Ada 2", "only 1").refuses("spend Bo", "no hold")


def test_with_two_pools_the_one_to_spend_must_be_named(cast):
    cast.given("hold Ada 1 --for Territory\nhold Ada 2 --for Scent")
    cast.refuses("spend Ada", "--for Territory or --for Scent")
    cast.when("spend Ada 2 --for scent").then("Ada", hold=1)


def test_hold_that_ends_soonest_is_spent_first(cast):
    cast.given("hold Ada 2\nhold Ada 1 --until scene\nspend Ada")
    cast.when("scene Later").then("Ada", hold=2)


def test_drop_ends_what_fits(cast):
    cast.given("ongoing Ada +1 --for cool\nongoing Ada +2 --when dark\nongoing Ada +4")
    cast.when("drop Ada ongoing --for cool").then("Ada", ongoing=6)
    cast.when("drop Ada ongoing --when dark").then("Ada", ongoing=4)
    cast.when("drop Ada ongoing").then("Ada", ongoing=0)
    cast.refuses("drop Ada ongoing", "no such ongoing")


def test_a_condition_does_not_say_when_twice(cast):
    assert 'ongoing when "hunting"' in cast.shows("ongoing Ada +1 when hunting")
