from pathlib import Path

import pytest

HOUSE = """
[playbooks.dragon]
home = "wild"
stats = [2, 0, 0, -1]
ratings = [-1, 0, 1, 1]

[moves.hoard]
name = "Count the Hoard"
rolls = "mind"
corruption_on = ["miss"]
"""


def test_a_table_adds_its_own_and_the_history_stands_without_the_file(cast):
    Path("house-rules.toml").write_text(HOUSE)
    cast.given("pc Cy --playbook dragon\nroll Cy hoard 1,1")
    cast.then("Cy", circle="wild", stats__blood=2, corruption=1)
    before = cast.json("log"), cast.json("sheet")
    Path("house-rules.toml").unlink()
    assert (cast.json("log"), cast.json("sheet")) == before
    cast.when("amend 7").then("Cy", corruption=1)
    cast.refuses("roll Cy hoard", "not a stat")


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ('home = "wild"', 'home = "sea"', "playbooks.dragon.home"),
        ("[2, 0, 0, -1]", "[2, 0, 0]", "playbooks.dragon.stats"),
        ("rolls =", "roles =", "moves.hoard.roles"),
        ("[moves.hoard]", "[move.hoard]", "move:"),
        ('"mind"', "mind", "line 9"),
        ('"mind"', '"mind"\nhit.do.x = { verb = "undo" }', "moves.hoard.hit.do.x"),
    ],
)
def test_an_error_names_the_key(cast, old, new, named):
    Path("house-rules.toml").write_text(HOUSE.replace(old, new))
    cast.refuses("roll Ada cool 3,3", "house-rules.toml", named, status=2)


GHOUL = """
[playbooks.ghoul]
home = "night"
corruption = "When you feed"
on.session_start = { hold = 1 }

[moves.gnaw]
name = "Gnaw"
playbook = "ghoul"
kind = "starting"
use = { heal = 1, optional = true }

[moves.yap]
name = "Yap"
playbook = "ghoul"
kind = "starting"
use = { do = { "tell" = "session end" } }
"""


@pytest.fixture
def ghoul(cast):
    Path("house-rules.toml").write_text(GHOUL)
    return cast.given("pc Gus ghoul")


def test_expect_and_why_see_the_same_sheet_as_sheet_does(ghoul):
    ghoul.given("expect Gus starting_moves Gnaw,Yap")
    ghoul.refuses("expect Gus corruption_trigger none", "When you feed")
    assert ghoul.json("why Gus corruption_trigger")[-1]["value"] == "When you feed"


def test_a_house_playbook_acts_in_the_first_edition_too(table):
    Path("house-rules.toml").write_text(GHOUL)
    table.given("init --edition 1\npc Gus ghoul\npc Ada wolf")
    assert [offer["for"] for offer in table.json("session start")["offers"]] == ["Gus"]


def test_the_scar_that_take_is_given_for_lethal_harm_heals_none(ghoul):
    ghoul.given("harm Gus 2\nscar Gus broken\nuse Gus gnaw\ntake 1 --scar broken")
    ghoul.then("Gus", harm=1, scars=["broken"])


def test_a_line_that_can_be_no_effect_is_reported(ghoul):
    assert ghoul.when("use Gus yap").reminded("A house rule's line").receipt["offers"] == []
