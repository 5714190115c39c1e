"""What the game's moves offer, and how long offers last."""

from pathlib import Path

import pytest

from journal import Campaign, NotAllowedError
from projections import converse


def offered(table):
    return {offer["number"]: offer["text"] for offer in table.json("offers")}


def test_a_weak_escape_has_five_costs_one_the_players_and_one_the_mcs(cast):
    cast.when("roll Ada escape 3,3").reminded("The player picks one cost, and the MC another")
    assert len(offered(cast)) == 5
    with Campaign.open("campaign.shadows") as campaign:
        with pytest.raises(NotAllowedError):
            campaign.record("take 1 3", player="Ada")
        assert "fresh danger" in campaign.record("take 4", player="Ada").lines[0]
        with pytest.raises(NotAllowedError):
            campaign.record("take 1 --entry 6", player="Ada")
    assert {offer["for"] for offer in cast.json("offers")} == {None}
    assert offered(cast.given("take 1 --entry 6").then("Ada", harm=1)) == {}


def test_a_forfeit_is_recalled_on_the_city_moves_that_follow(cast):
    cast.given("Ada owes Rook\nrefuse Ada Rook 1,1\nforfeit Ada")
    cast.when("time-passes").reminded("still counts on the city moves of Ada")
    assert cast.when("roll Ada word 4,4").receipt["notices"] == []
    cast.when("roll Ada consult --with power 4,3").reminded("A forfeit's -1 counts")
    amending = cast.receipt["notices"][-1].partition("To count it: ")[2]
    cast.given(amending).then("Ada", last_roll__total=6)
    cast.given("time-passes").when("roll Ada consult --with power 4,3")
    assert "forfeit" not in str(cast.receipt["notices"])


def test_each_pc_gets_one_of_the_spectres_two_gifts(cast):
    cast.given("pc Cy imp\npc Lin spectre").when("die Lin").reminded("one of the two gifts")
    cast.given("take 1 Ada\ntake 1 Bo\ntake 2 Cy").then("Cy", corruption_advances__pending=1)
    assert offered(cast.then("Ada", stats__spirit=2).then("Bo", stats__spirit=2)) == {}


def test_every_corruption_advance_strikes_one_of_the_sworns_vows(cast):
    cast.given("pc Cy sworn\ncorrupt Cy 5\nadvance Cy stat heart --corruption\ntake 1")
    cast.then("Cy", **{"clocks__vows-lost__filled": 1})


@pytest.mark.parametrize(("dice", "is_at_risk"), [("5,5", False), ("3,3", True)])
def test_a_strong_eternal_hunger_spares_the_prey(cast, dice, is_at_risk):
    cast.given(f"pc Vi vamp\nroll Vi eternal-hunger --on Sam {dice}")
    assert ("Sam takes 3 armor-piercing harm" in str(offered(cast))) == is_at_risk


def test_all_parties_to_a_dark_bargain_take_the_bonus(cast):
    cast.given("pc Cy tainted\nroll Cy dark-bargain 4,4\ntake 1\ntake 2 Ada\ntake 2 Bo")
    assert [cast.sheet(who)["ongoing"] for who in ("Cy", "Ada", "Bo")] == [1, 1, 1]


@pytest.mark.parametrize("power", ["faerie magic", "glamours"])
def test_faerie_magic_is_owed_to_the_monarch_and_not_to_its_target(cast, power):
    cast.given(f"use Bo {power} --on Sam").refuses("take 3", "needs a name").given("take 3 Rook")
    assert [debt["creditor"] for debt in cast.json("debts")] == ["Rook"]


def test_after_air_and_darkness_harm_is_no_price_and_the_rest_keep_their_numbers(cast):
    cast.given("learn Bo air and darkness\nuse Bo faerie magic").refuses("take 1", "no offer 1")
    assert list(offered(cast)) == [2, 3]


def test_one_hold_shields_one_person(cast):
    cast.given("pc Wiz wizard\nhold Wiz 3 --for Channelling\nuse Wiz shielding --on Ada")
    cast.refuses("take 1 2", "only 1").given("take 1 3\ntake 4 Ada\ntake 4 Bo").then("Wiz", hold=1)
    assert [len(cast.sheet(who)["modifiers"]) for who in ("Ada", "Bo")] == [1, 1]


def test_the_extra_box_of_develop_needs_an_opening(cast):
    cast.given("faction Lodge night\nroll Lodge develop 6,6")
    assert sum("if it seizes an opening" in text for text in offered(cast).values()) == 2


@pytest.mark.parametrize(("who", "blanks"), [("Ada", "A,B,C,D"), ("Bo", "A,B,C")])
def test_the_wolf_advances_four_moves(cast, who, blanks):
    lines = [box["command"] for box in cast.json(f"advances {who}")]
    assert f"advance {who} basic-moves {blanks}" in lines


def test_an_unknown_number_is_named_with_those_that_are_open(cast):
    cast.given("Ada owes Rook\nrefuse Ada Rook 4,4").refuses("take 1 4", "no offer 4", "1 or 2")


def test_offers_stay_through_an_amendment_while_the_outcome_does(cast):
    before = offered(cast.given("roll Ada escape 3,3\ntake 1"))
    assert offered(cast.given("amend 6 roll Ada escape through the window")) == before
    assert offered(cast.given("amend 6 --dice 3,4")) == before
    assert offered(cast.when("amend 6 --dice 6,6").reminded("offers have lapsed")) == {}


def test_offers_follow_an_amendment_to_another_party(cast):
    cast.given("roll Ada escape --on Rook 3,3").when("amend 6 roll Ada escape --on Sam")
    assert {(offer["entry"], "Rook" in offer["text"]) for offer in cast.json("offers")} == {
        (6, False)
    }
    cast.offered('debt Ada owes Sam -- "Escape a Situation"')


def test_help_opens_the_offers_of_an_amended_roll(cast):
    cast.given("note rain\namend 6 roll Ada escape 2,2").when("assist Bo Ada 6,6").offered(
        "harm Ada 1"
    )


def test_spending_a_contact_on_another_roll_gives_no_more_of_them(cast):
    cast.given("hold Ada 2 --for contacts\nroll Ada cool --use consult").then("Ada", hold=1)


def house_move(effects):
    Path("house-rules.toml").write_text(f'[moves.hex]\nname = "Hex"\nuse = {effects}\n')


def test_each_automatic_effect_builds_on_the_one_before(cast):
    house_move("[{ hold = 2 }, { hold = -1 }]")
    cast.given("use Ada hex").then("Ada", hold=1)


@pytest.mark.parametrize("effect", ["track.blood = -1", "track.harm = 1"])
def test_lowering_another_pcs_stat_or_raising_their_harm_is_no_gift(cast, effect):
    house_move(f'{{ to = "other", {effect} }}')
    assert [offer["for"] for offer in cast.when("use Ada hex --on Bo").receipt["offers"]] == ["Bo"]


def test_armor_and_another_modifier_come_of_one_effect(cast):
    house_move("{ mod = { armor = 1, forward = 1 } }")
    assert len(cast.given("use Ada hex").sheet("Ada")["modifiers"]) == 2


def test_the_answer_to_a_lethal_hit_can_be_to_scatter(cast):
    with Campaign.open("campaign.shadows") as campaign:
        campaign.record("pc Lin spectre")
        scattered = converse(campaign, "scatter", after=converse(campaign, "harm Lin 6"))
    assert "Lin scatters" in scattered.text
