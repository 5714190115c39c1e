"""Replies in session zero as people give them: loosely, with slips, and changing their minds."""

import pytest

from journal import Campaign
from tests.asking import Asking


@pytest.fixture
def mc(table):
    """Entries 1 to 4."""
    table.given("""
        init Harbor Lights
        pc Cal hunter played by Ana
        pc Wren wizard +mind +power played by Jo
        npc Mother Agnes power 2
    """)
    with Campaign.open("campaign.shadows") as campaign:
        yield Asking(campaign)


@pytest.fixture
def at_the_ward(mc):
    return mc.types("setup Wren", "1 2 3").asks("Wren's ward?")


def links(table, who):
    return {link["other"]: link["text"] for link in table.sheet(who)["links"]}


def names(table):
    return [one["name"] for one in table.json("cast")]


def test_back_takes_answers_back_in_turn_and_asks_one_that_was_left(table, mc):
    mc.types("setup Cal", "blood night", "", "The Watch").asks("Cal's symbol?")
    mc.types("back").asks("Cal's society?").types("back").asks("Cal's moves?")
    table.then("Cal", links=[], stats__blood=2)
    mc.types("back").asks("Cal's boosts?").types("back").sees("This is the first question")
    table.then("Cal", stats__blood=1)


def test_back_never_takes_back_what_another_person_logged(table, at_the_ward):
    at_the_ward.types("Nell")
    table.given("npc Rook")
    at_the_ward.types("back").asks("Wren's ward?")
    assert names(table) == ["Cal", "Wren", "Mother Agnes", "Rook"]


def test_back_goes_past_an_answer_that_was_undone(table, at_the_ward):
    at_the_ward.types("Nell", "undo", "back").asks("Wren's spells?")
    table.then("Wren", moves=[])


@pytest.mark.parametrize(
    "replies",
    [
        ["I meant Tess"],
        ["make that Tess"],
        ["oops, I meant Tess"],
        ["amend 6 Tess"],
        ["amend last Tess"],
        ["actually Tess", "1"],
        ["Wren picks Tess instead of Nell"],
    ],
)
def test_an_answer_is_changed_in_plain_words(table, at_the_ward, replies):
    at_the_ward.types("Nell", *replies).sees("Amended #6").asks("Wren's entruster?")
    assert links(table, "Wren") == {"Tess": "ward"}
    assert "Nell" not in names(table)


def test_one_pick_of_several_is_changed_alone(table, mc):
    mc.types("setup Cal", "blood and night", "deadly, safehouse, this way")
    mc.types("Cal took mind not blood", "Cal takes Watch Them Closely instead of Deadly")
    table.then("Cal", stats__blood=1, stats__mind=2, ratings__night=2)
    assert set(table.sheet("Cal")["moves"]) == {"Watch Them Closely", "Safe House", "This Way!"}


def test_a_whole_new_set_of_moves_takes_the_place_of_the_old_if_the_mc_agrees(table, at_the_ward):
    at_the_ward.types("pick Wren spells Tracking, Stun, Linking").sees("would take their place")
    table.then("Wren", moves=["Tracking", "Veil", "Teleport"])
    at_the_ward.types("y").sees("Amended #5").asks("Wren's ward?")
    table.then("Wren", moves=["Tracking", "Stun", "Linking"])


def test_the_list_gives_the_entry_of_each_answer(table, at_the_ward):
    at_the_ward.types("Nell")
    found = {row["step"]: row["entries"] for row in table.json("setup Wren")["pcs"][0]["steps"]}
    assert (found["spells"], found["ward"], found["sanctum"]) == ([5], [6], [])
    assert "#6" in table.shows("setup Wren")


@pytest.mark.parametrize(
    ("reply", "ward"),
    [("agnes", "Mother Agnes"), ("Mother Agnes", "Mother Agnes"), ("new", "Mother Agnus")],
)
def test_a_name_close_to_a_known_one_is_asked_about(table, at_the_ward, reply, ward):
    at_the_ward.types("Mother Agnus").asks("Mother Agnes or new?").types(reply)
    assert links(table, "Wren") == {ward: "ward"}


@pytest.mark.parametrize("reply", ["", "1", "y"])
def test_no_one_is_made_of_a_reply_that_settles_nothing(table, at_the_ward, reply):
    at_the_ward.types("Mother Agnus", reply).asks("Wren's ward?")
    assert names(table) == ["Cal", "Wren", "Mother Agnes"]


def test_a_slip_in_one_move_keeps_the_others(table, mc):
    mc.types("setup Wren", "Tracking, Telport, Veil").sees("Teleport is close").types("y")
    table.then("Wren", moves=["Tracking", "Teleport", "Veil"])


@pytest.mark.parametrize(
    ("reply", "linked"),
    [
        ("his granddaughter Nell", {"Nell": "ward, his granddaughter"}),
        ("Nell: sees ghosts", {"Nell": "ward, sees ghosts"}),
        ("Ana's character", {"Cal": "ward"}),
        ("Agnes, who is frail", {"Mother Agnes": "ward, who is frail"}),
    ],
)
def test_words_about_a_feature_go_on_its_link(table, at_the_ward, reply, linked):
    at_the_ward.types(reply).asks("Wren's entruster?")
    assert links(table, "Wren") == linked


def test_a_reply_that_could_be_play_or_an_answer_is_asked_about(table, at_the_ward):
    at_the_ward.types("Wren shoots Cal for 1").sees("two ways")
    table.then("Cal", harm=0)
    at_the_ward.types("2").asks("Wren's ward?")
    table.then("Cal", harm=1).then("Wren", links=[])


def test_undo_with_a_high_number_asks_whether_it_is_an_entrys(table, at_the_ward):
    at_the_ward.types("Nell", "Agnes", "undo 6").sees("Take back #6 alone").types("1")
    assert links(table, "Wren") == {"Mother Agnes": "entruster"}


def test_help_is_about_the_questions_and_leaves_one_open(at_the_ward):
    at_the_ward.types("help").sees("amend 12 ANSWER").asks("Wren's ward?")


def test_debts_are_asked_for_once_every_sheet_is_made(mc):
    asked = []
    mc.types("setup")
    while mc.reply.question:
        asked.append(mc.reply.question.split("?")[0])
        mc.types("")
    assert asked[-7:] == [
        "Wren's gear",
        *(f"{pc}'s debt{n}" for pc in ("Cal", "Wren") for n in "123"),
    ]


def test_a_newcomer_gets_a_circle_and_a_status_in_one_reply(table, mc):
    mc.types("pick Wren debt1 Finch").asks("Add Finch as an NPC?").types("night 2")
    table.then("Finch", status__night=2, owes=1)


@pytest.mark.parametrize(
    "line",
    [
        "Sam is playing Pim, an imp",
        "pc Pim, imp, Sam",
        "pc Pim imp (Sam)",
        "pc Pim the imp played by Sam",
    ],
)
def test_a_pc_and_their_player_in_a_few_words(table, mc, line):
    mc.types(line).sees("played by Sam")
    table.then("Pim", playbook="imp", player="Sam")


@pytest.mark.parametrize(
    ("line", "name", "circle"),
    [
        ("place Night Market", "Night Market", None),
        ("faction Wild Hunt", "Wild Hunt", None),
        ("faction The Wild Bunch night", "The Wild Bunch", "night"),
        ("npc Night Hag wild", "Night Hag", "wild"),
        ("npc night Hog", "Hog", "night"),
    ],
)
def test_a_name_may_start_with_a_circle(table, mc, line, name, circle):
    mc.types(line)
    table.then(name, name=name, circle=circle)


@pytest.mark.parametrize(
    ("line", "linked"),
    [
        ("Agnes leads The Choir", {"The Choir": "leader"}),
        ("Agnes owns The Pier", {"The Pier": "owner"}),
        ("Agnes works at the pier", {"The Pier": "staff"}),
    ],
)
def test_the_city_is_linked_in_sentences(table, mc, line, linked):
    mc.types("faction The Choir", "place The Pier", line)
    assert links(table, "Agnes") == linked


def test_a_place_that_is_added_again_with_a_circle_is_offered_that_circle(table, mc):
    table.given("place Pier").refuses("place Pier night", "already", "set Pier circle")
