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
