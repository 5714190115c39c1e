"""With any cast, a natural form gives the events of its plain spelling, or is refused."""

import random
from pathlib import Path

import pytest

import projections
from journal import Campaign, JournalError

AWKWARD = [
    *["A", "And", "The Hand", "To", "Al", "Ally", "Al Green", "Guard", "Guard 2", "2", "7", "Four"],
    *[
        "Mark",
        "Harm",
        "Roll",
        "Hold",
        "Owes",
        "Figure",
        "Cool",
        "Night",
        "Blood",
        "Weak",
        "Ap",
        "X3",
    ],
]
# Each natural form, and its plain spelling. A and B are PCs, and C is an NPC.
FORMS = """
    roll {a} cool 4,3 +1 | roll {A} cool --dice 4,3 --mod 1
    {a} rolls violence 9 | roll {A} violence --total 9
    {a} keeps cool weak | roll {A} cool --result weak
    roll {a} figure out {c} 3,5 | roll {A} figure --on {C} --dice 3,5
    roll {a} 5,5 streets wild | roll {A} streets --with wild --dice 5,5
    roll {a} persuade with mind 4,4 | roll {A} persuade --with mind --dice 4,4
    help {a} {b} 5,3 | assist {A} {B} --dice 5,3
    {a} hinders {b} 10+ | hinder {A} {B} --result strong
    {a} takes 1 harm ap a knife | harm {A} 1 --ap -- a knife
    harm {c} 1 s-harm | harm {C} 1 --stun
    heal {a} all | heal {A} 3
    {a} heals | heal {A} 1
    {a} takes a scar broken | scar {A} broken
    {a} marks 2 corruption | corrupt {A} 2
    {a} marks wild | mark {A} wild
    forward {a} +1 to escape | forward {A} 1 --for escape
    ongoing {a} -1 until scene shaken | ongoing {A} -1 --until scene --why shaken
    hold {a} 3 schemes | hold {A} 3 --for schemes
    {a} spends 1 hold | spend {A} 1
    {a} drops hold | drop {A} hold
    {a} owes {c} x3 her soul | debt {A} owes {C} --count 3 -- her soul
    debt {a} owes {b} and {c} rent | debt {A} owes {B} --and {C} -- rent
    debt {a} owes some money to {c} | debt {A} owes {C} -- some money
    {c} cashes in on {a} | cash {C} {A}
    {a} honors {c} | honor {A} {C}
    {a} refuses {c} 4,4 | refuse {A} {C} --dice 4,4
    {c} forgives {a} | forgive {C} {A}
    {c} transfers {a} to {b} | transfer {C} {A} to {B}
    intimacy {a} and {c} | intimacy {A} {C}
    shift {a} +night -power | shift {A} --up night --down power
    advance {a} +1 mind | advance {A} stat mind
    adjust {a} +1 armor | adjust {A} armor 1
    kill {c} | die {C}
    {a} retires | retire {A}
"""
SET_UP = "harm @2 3 | hold @2 2 | debt @2 owes @4 | roll @3 cool 3,3 | set @2 advances.pending 1"


def events_of(campaign, line):
    try:
        return campaign.record(line, dry_run=True).events
    except JournalError:
        return None


def compare(names):
    """The forms that were refused."""
    a, b, c, *others = names
    fill = {"a": a.lower(), "b": b.lower(), "c": c.lower(), "A": "@2", "B": "@3", "C": "@4"}
    refused = []
    with Campaign.create("c.db") as campaign:
        joins = [f'pc "{a}" --playbook wolf', f'pc "{b}" --playbook fae']
        joins += [f'npc "{name}" --circle power' for name in (c, *others)]
        campaign.record_all([*joins, *SET_UP.split("|")])
        for form in FORMS.strip().splitlines():
            natural, plain = form.format(**fill).split("|")
            meant, read = events_of(campaign, plain), events_of(campaign, natural)
            assert meant, plain
            assert read in (meant, None), (natural, names)
            refused += [natural] * (read is None)
    return refused


def test_with_plain_names_every_form_is_taken():
    assert compare(["Ada", "Bo Diddley", "Magister Rook", "Sam"]) == []


@pytest.mark.sample(4)
@pytest.mark.parametrize("seed", range(40))
def test_with_awkward_names_no_form_is_misread(seed):
    assert len(compare(random.Random(seed).sample(AWKWARD, 6))) < 24


def test_tick_moves_a_clock_and_never_starts_one(cast):
    cast.given("clock Rook takes the docks size 6\ntick docks\ntick docks 3\ntick docks back 2")
    cast.given("tick docks back").refuses("tick harbor", "no clock called", "clock harbor")
    assert [(c["name"], c["filled"]) for c in cast.json("brief")["clocks"]] == [
        ("Rook takes the docks", 1)
    ]


def test_a_colon_may_follow_a_verb_and_a_slip_gets_its_way_out(cast):
    assert cast.shows("note: it rains") == "#6 Note: it rains\n"
    cast.refuses("oops, that was 3", "undo, or amend", status=2)
    cast.refuses("Adaa cool 4,3", "Did you mean Ada", status=2)


def test_a_table_adds_its_own_words(cast):
    Path("house-rules.toml").write_text('[words]\nzap = "harm"\n"legs it" = "escapes"\n')
    cast.given("zap Ada 1\nAda takes 1 zap").then("Ada", harm=2)
    assert "Bo tries to escape" in cast.shows("Bo legs it 4,4")
    Path("house-rules.toml").write_text("[words]\nzap = 3\n")
    cast.refuses("Ada takes 1 zap", "words.zap", "quotes", status=2)


@pytest.mark.parametrize("name", ["Mark", "Rumor", "Brief", "Offers", "Cash"])
def test_no_verb_takes_a_line_from_a_character_of_its_name(cast, name):
    cast.given(f"npc {name}\n{name} takes 2 harm\n{name} owes Ada").then(name, harm=2)
    assert cast.json("debts")[0]["debtor"] == name


def test_a_line_at_the_table_may_start_with_a_number(cast):
    with Campaign.open("campaign.shadows") as campaign:
        assert projections.converse(campaign, "2 harm to Ada").receipt.lines == [
            "Ada suffers 2 harm"
        ]


def test_a_whole_word_of_a_name_wins_over_the_start_of_another(cast):
    cast.given("npc Cassius Vane\nnpc Cass Delaney\nharm cass 1").then("Delaney", harm=1)
    cast.refuses("harm cas 1", "Cassius Vane or Cass Delaney")
