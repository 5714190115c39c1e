"""The four hubs, and the moves that come with them."""

import pytest

ROLLED = [
    ("Art District", "chaos is a ladder", "mind"),
    ("Art District", "come together night", "night"),
    ("City Hall", "proper forms and licenses Rook", "heart"),
    ("City Hall", "the price of secrets Rook", "power"),
    ("Downtown", "up for grabs", "blood"),
    ("Downtown", "bar buddies", "heart"),
    ("University", "welcome to my office", "spirit"),
]


@pytest.mark.parametrize(("hub", "move", "trait"), ROLLED)
def test_a_move_can_be_rolled_once_its_hub_is_in_the_city(cast, hub, move, trait):
    refused = cast.attempt(f"roll Ada {move} 4,4")
    assert (refused.status > 0, "hub" in refused.err) == (True, True)
    assert trait.title() in cast.given(f"hub {hub}").shows(f"roll Ada {move} 4,4")
    cast.given("undo\nundo")
    assert cast.attempt(f"roll Ada {move} 4,4").status > 0


@pytest.mark.parametrize(
    "line", ["hub university", "add the University as a hub", "our hub is the University"]
)
def test_a_hub_is_a_place(cast, line):
    assert [place["name"] for place in cast.given(line).json("places")] == ["University"]


def test_it_can_have_the_citys_own_name_or_be_a_place_that_is_there(cast):
    cast.given("place City Hall power\nhub City Hall\nhub Downtown called The Loop")
    assert sorted(place["name"] for place in cast.json("places")) == ["City Hall", "The Loop"]
    cast.given("roll Ada bar buddies 4,4")


def test_what_is_no_new_hub_logs_nothing(cast):
    cast.given("hub Downtown").refuses("hub Downtown", "already")
    assert "Art District" in cast.attempt("hub Harbor").err
    cast.refuses("learn Ada Bar Buddies", "every PC has it")


def test_the_first_edition_has_none(table):
    assert table.given("init Old --edition 1").attempt("hub Downtown").status > 0


@pytest.mark.parametrize(("dice", "hold"), [("6,6", 3), ("4,4", 2)])
def test_the_price_of_secrets_gives_hold(cast, dice, hold):
    cast.given(f"hub City Hall\nroll Ada price of secrets Rook {dice}").then("Ada", hold=hold)


def test_a_promise_buys_a_strong_hit(cast):
    cast.given("hub Art District").when("roll Ada persuade Rook --use promises")
    assert cast.receipt["events"][0]["outcome"] == "strong"


def test_a_friend_in_the_science_department_rolls_mind(cast):
    cast.given("hub University")
    assert "Mind" in cast.shows("roll Ada streets Rook 4,4 --use a-friend")
