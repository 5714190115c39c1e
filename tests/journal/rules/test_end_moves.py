"""What is offered as a PC leaves the story."""

import pytest


def offers_of(table):
    return [line for offer in table.receipt["offers"] for line in offer["commands"]]


@pytest.mark.parametrize("playbook", ["vamp", "wizard", "wolf"])
def test_one_that_is_only_story_offers_nothing(cast, playbook):
    cast.given(f"pc Kit {playbook}").when("die Kit").reminded("end move")
    assert offers_of(cast) == []


@pytest.mark.parametrize(
    "playbook",
    ["aware", "fae", "hunter", "imp", "oracle", "spectre", "sworn", "tainted", "veteran"],
)
def test_any_other_is_offered_and_three_of_them_on_retiring_too(cast, playbook):
    cast.given(f"pc Kit {playbook}\nplace The Shed\nlink Kit Shed workshop")
    assert offers_of(cast.when("die Kit"))
    on_retiring = offers_of(cast.given("undo").when("retire Kit"))
    assert bool(on_retiring) == (playbook in ("fae", "oracle", "veteran"))


def test_the_aware_leaves_an_advance_of_either_kind(cast):
    assert "Someone gains a corruption advance" in cast.given("pc Kit aware").shows("die Kit")
    cast.given("take 1 Bo").then("Bo", advances__pending=1, corruption_advances__pending=0)


def test_a_fae_leaves_the_magic_or_a_way_with_words(cast):
    cast.given("die Bo\ntake 2 Ada").then("Ada", advanced=["persuade"])
    cast.given("undo\ntake 1 Ada\ntake 3 Ada Wither\ntake 3 Ada Glamours")
    cast.then("Ada", moves=["Faerie Magic", "Wither", "Glamours"], advanced=[])


def test_a_hunter_leaves_a_weapon_and_a_move(cast):
    cast.given("pc Kit hunter\npick Kit gear a crossbow, a stake\ndie Kit")
    cast.given("take 1 Ada crossbow\ntake 2 Ada Deadly").then("Ada", moves=["Deadly"])
    assert cast.sheet("Ada")["gear"] == ["a crossbow"]


def test_the_sworns_heir_gets_the_weapon_without_naming_it(cast):
    cast.given("pc Kit sworn\npick Kit weapon Dawnbreaker\ngear Kit a pistol\ndie Kit\ntake 1 Bo")
    assert cast.sheet("Bo")["gear"] == ["Dawnbreaker"]


def test_a_veterans_heir_gets_the_workshop(cast):
    cast.given("pc Kit veteran\npick Kit workshop The Shed\nretire Kit\ntake 1 Bo")
    assert [(k["other"], k["text"]) for k in cast.sheet("Bo")["links"]] == [
        ("The Shed", "workshop")
    ]


def test_the_tainted_returns_on_every_debt_that_the_patron_owes(cast):
    cast.given("pc Kit tainted\npick Kit patron Moloch\ndebt Moloch owes Kit jobs x2")
    cast.given("debt Rook owes Kit rent\nharm Kit 6 --die\ntake 1\ntake 2")
    cast.then("Kit", state="active", harm=0, owed=1, owes=3)
