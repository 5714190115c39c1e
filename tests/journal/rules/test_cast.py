from pathlib import Path

import pytest

PLAYBOOKS = {
    "aware": ("mortalis", (0, 1, -1, 1), (1, 0, 1, -1)),
    "hunter": ("mortalis", (1, -1, 1, 0), (1, 1, 0, -1)),
    "veteran": ("mortalis", (-1, 1, 1, 0), (1, 0, 0, 0)),
    "spectre": ("night", (1, 0, -1, 1), (0, 1, 1, -1)),
    "vamp": ("night", (1, 1, 0, -1), (1, 1, -1, 0)),
    "wolf": ("night", (1, -1, 0, 1), (0, 1, -1, 1)),
    "oracle": ("power", (0, -1, 1, 1), (1, -1, 1, 0)),
    "sworn": ("power", (1, 0, 1, -1), (-1, 0, 1, 1)),
    "wizard": ("power", (0, -1, 1, 1), (0, -1, 1, 1)),
    "fae": ("wild", (-1, 1, 0, 1), (0, -1, 1, 1)),
    "imp": ("wild", (-1, 1, 1, 0), (0, 1, -1, 1)),
    "tainted": ("wild", (1, 1, -1, 0), (1, -1, 0, 1)),
}


@pytest.mark.parametrize("playbook", PLAYBOOKS)
def test_a_playbook_gives_the_home_and_the_starting_numbers(cast, playbook):
    sheet = cast.when(f"pc Cy --playbook {playbook}").reminded("pick Cy boosts").sheet("Cy")
    numbers = tuple(sheet["stats"].values()), tuple(sheet["ratings"].values())
    assert (sheet["circle"], *numbers) == PLAYBOOKS[playbook]


def test_the_player_boosts_a_stat_and_a_rating(cast):
    cast.then("Ada", stats__blood=2, ratings__night=2)
    cast.refuses("pc Cy --playbook wolf --boost blood --boost mind", "one stat", status=2)


def test_a_pc_starts_with_status_at_home_only(cast):
    cast.then("Ada", status={"mortalis": 0, "night": 1, "power": 0, "wild": 0})


def test_a_pc_with_no_playbook_needs_a_circle_and_starts_at_zero(cast):
    cast.refuses("pc Cy", "--circle", status=2)
    cast.when("pc Cy --circle wild").then("Cy", stats__blood=0, ratings__wild=0, playbook=None)


def test_only_explicit_numbers_reach_plus_four(cast):
    cast.when("pc Cy --circle wild --stats 4,-3,0,0").then("Cy", stats__blood=4, stats__heart=-3)
    cast.refuses("pc Di --circle wild --stats 3,0,0,0 --boost blood", "past +3")
    cast.refuses("pc Di --circle wild --stats 5,0,0,0", "-3 to 4", status=2)


def test_an_ordinary_mortal_has_no_status_which_is_not_status_zero(cast):
    cast.given("npc Vic --circle night")
    cast.then("Vic", status={"night": 0}).then("Sam", status=None, circle=None)
    cast.refuses("npc Pat --status 1", "no Circle")


def test_a_name_is_taken_whatever_its_case_or_accents(cast):
    cast.refuses("npc ÁDA", "already someone called Ada")


def test_a_name_is_found_exactly_then_by_the_start_of_any_word(cast):
    cast.given('npc "Zoë van Aarden"\nnpc Samuel')
    for typed, name in [("zoe", "Zoë van Aarden"), ("AAR", "Zoë van Aarden"), ("sam", "Sam")]:
        cast.then(typed, name=name)
    cast.refuses("harm sa 1", "Sam or Samuel")


def test_an_unknown_name_lists_the_near_ones_and_creates_no_one(cast):
    cast.refuses("harm Adda 1", "Did you mean Ada?")


@pytest.mark.parametrize(
    ("typed", "path", "value"),
    [
        ("blood 4", "stats__blood", 4),
        ("wild -3", "ratings__wild", -3),
        ("status.power 3", "status__power", 3),
        ("harm 5", "harm", 5),
        ("armor 2", "armor", 2),
        ("corruption 3", "corruption", 3),
        ("circle wild", "circle", "wild"),
        ("playbook Vamp", "playbook", "vamp"),
        ("player Jo Ann", "player", "Jo Ann"),
        ("player none", "player", None),
        ("marks wild,night", "marks", ["night", "wild"]),
        ("moves Rend, Howl", "moves", ["Rend", "Howl"]),
        ("advanced cool,figure", "advanced", ["cool", "figure"]),
        ("advances.pending 2", "advances__pending", 2),
        ("corruption_advances.taken 3", "corruption_advances__taken", 3),
    ],
)
def test_set_overrides_anything_on_a_sheet(cast, typed, path, value):
    cast.when(f'set Ada {typed} --why "the story"').then("Ada", **{path: value})


def test_set_makes_a_scarred_stat_show_the_value(cast):
    cast.given("scar Ada shattered").when("set Ada blood 2").then("Ada", stats__blood=2)
    cast.when("heal Ada --scar shattered").then("Ada", stats__blood=3)


def test_set_keeps_to_what_a_sheet_can_hold(cast):
    cast.refuses("set Ada harm 6", "five").refuses("set Rook blood 1", "NPC")
    cast.refuses("set Ada luck 1", "not something", status=2)


def test_the_dead_and_the_retired_can_come_back_as_they_were(cast):
    cast.given("harm Ada 2\nretire Bo").when("die Ada a curse").reminded("end move")
    cast.then("Ada", state="dead").then("Bo", state="retired")
    cast.when("revive Ada").then("Ada", state="active", harm=2)
    cast.refuses("revive Ada", "neither dead nor retired")


def test_an_alias_is_another_name_for_the_same_character(cast):
    cast.given("alias Rook Magister").when("harm magister 1").then("Rook", harm=1)
    cast.refuses("alias Sam Magister", "already")


def test_a_rename_reaches_past_entries_without_rewriting_them(cast):
    cast.given("debt Ada owes Rook a ward").when("rename Rook Crow")
    assert "Ada owes Crow" in cast.shows("log")
    assert cast.trail()[3]["events"][0]["name"] == "Rook"


def test_a_merge_moves_debts_and_bonds_and_keeps_the_details_of_the_second(cast):
    cast.given("npc Rooke --circle wild\ndebt Ada owes Rooke\nintimacy Bo Rooke")
    cast.when("merge Rooke into Rook").then("Rooke", name="Rook", circle="power", owed=1)
    cast.then("Bo", bonds=["Rook"])
    cast.when("undo").then("Rooke", name="Rooke", owed=1).then("Rook", owed=0)


def test_only_npcs_with_no_debt_between_them_merge(cast):
    cast.given("debt Sam owes Rook").refuses("merge Sam into Rook", "Debt between")
    cast.refuses("merge Bo into Ada", "A PC cannot be merged")


def test_a_known_name_or_move_of_several_words_needs_no_quotes(cast):
    cast.given('npc "Father Tom" --circle wild\ndebt ada owes father tom lunch\nharm father tom 2')
    assert cast.json("debts")[0]["reason"] == "lunch"
    cast.when("roll ada hit the streets --on father tom 4,3").then("Ada", marks=["wild"])
    cast.when("amend last roll ada let it out").then("Ada", marks=[], corruption=1)


def test_a_whole_name_does_not_run_on_into_a_longer_one(cast):
    cast.given('npc "Ada Bo"').when("intimacy Ada Bo").then("Ada", bonds=["Bo"])


def test_an_unknown_playbook_is_called_one(cast):
    cast.refuses("pc Lin immortal", "no playbook called 'immortal'", "wolf", status=2)
    Path("house-rules.toml").write_text('[playbooks.immortal]\nhome = "power\n')
    cast.refuses("pc Lin immortal", "not valid TOML", status=2)
