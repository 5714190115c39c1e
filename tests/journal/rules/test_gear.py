"""Gear that changes hands, and the armor that it gives."""

from pathlib import Path

import pytest


def gear(table, who):
    return table.sheet(who)["gear"]


@pytest.mark.parametrize(
    "line",
    [
        "gear Ada knife --to Bo",
        "Ada gives the silver knife to Bo",
        "Ada hands Bo her knife",
        "Bo takes the knife from Ada",
        "give Ada's knife to Bo",
    ],
)
def test_it_changes_hands(cast, line):
    cast.given("gear Ada a silver knife\ngear Ada a torch").when(line).logged("gear_handed_on")
    assert (gear(cast, "Ada"), gear(cast, "Bo")) == (["a torch"], ["a silver knife"])
    assert gear(cast.given("undo"), "Bo") == []


def test_an_npc_can_be_given_it_and_give_it_back(cast):
    cast.given("gear Ada a key\ngear Ada key --to Rook\ngear Rook key --to Ada")
    assert (gear(cast, "Ada"), gear(cast, "Rook")) == (["a key"], [])


def test_what_cannot_be_handed_on_logs_nothing(cast):
    cast.given("gear Ada a knife").refuses("gear Ada sword --to Bo", "sword")
    cast.refuses("gear Ada knife --to Ada", "already has it")
    cast.refuses("gear Ada knife --to Bo --drop", "two changes", status=2)


@pytest.mark.parametrize(
    ("worn", "text", "armor"),
    [
        (0, "a vest, 1-armor", 1),
        (0, "riot gear (2 armour)", 2),
        (0, "a coat, armor 1", 1),
        (1, "plate, 2-armor", 2),
        (1, "a shield, +1 armor", 2),
    ],
)
def test_it_offers_its_armor(cast, worn, text, armor):
    cast.given(f"set Ada armor {worn}" if worn else "").given(f"gear Ada {text}")
    cast.then("Ada", armor=worn).given("take").then("Ada", armor=armor)


@pytest.mark.parametrize("text", ["a vest, 1-armor", "armor-piercing rounds", "an armored car"])
def test_it_offers_nothing_that_is_no_better(cast, text):
    assert cast.given("set Ada armor 1").when(f"gear Ada {text}").receipt["offers"] == []


def test_its_armor_goes_with_it(cast):
    cast.given("gear Ada a coat, 1-armor\ntake\ngear Ada plate, 2-armor\ntake")
    cast.given("gear Ada plate --to Bo\ntake").then("Ada", armor=1).then("Bo", armor=2)
    cast.given("gear Ada coat --drop\ntake").then("Ada", armor=0)


def test_a_file_from_before_gear_had_armor_gives_the_same_sheets(cast):
    Path("night.session").write_text("""
        option offers auto
        gear Bo plate, 2-armor
        option offers ask
        use Bo faerie magic
        gear Ada a vest, 1-armor
        take 1
    """)
    cast.given("run night.session")
    cast.then("Ada", armor=0).then("Bo", armor=0, harm=1)
