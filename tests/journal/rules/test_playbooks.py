import re
from pathlib import Path

import pytest

import projections
from journal import Campaign, RefusedError
from journal.domain.rulebook import Rulebook
from tests.table import Table

RULES = Rulebook()
TOTALS = (6, 7, 10, 12)


def test_the_worked_example_holds(table):
    assert (
        "29 checks passed" in table.shell("run", Path(__file__).with_name("playbooks.session")).out
    )


@pytest.fixture
def vamp(cast):
    """Entry 7 offers a Debt to Vee, for sure, and one from her."""
    return cast.given("pc Vee vamp").when("intimacy Vee Sam")


def test_an_offer_says_whose_it_is_and_what_it_logs(vamp):
    told = [(o["number"], o["sure"], o["for"], o["commands"]) for o in vamp.receipt["offers"]]
    reason = '-- "the Vamp\'s intimacy move"'
    assert told == [
        (1, True, "Vee", [f"debt Sam owes Vee {reason}", "link Vee Sam web"]),
        (2, False, "Vee", [f"debt Vee owes Sam {reason}"]),
    ]
    assert [offer["for"] for offer in vamp.when("intimacy Vee Ada").receipt["offers"]] == [
        "Ada",
        "Vee",
    ]


def test_what_is_taken_is_one_entry_that_undo_reopens(vamp):
    vamp.when("take 1 2").then("Vee", owes=1, owed=1).refuses("take 2", "already taken")
    vamp.given("undo\nnote rain\ntake 2").then("Vee", owes=1, owed=0).refuses(
        "take 3", "no offer 3"
    )


@pytest.mark.parametrize("change", ["session start", "strike 7", "amend 7 note rain"])
def test_offers_lapse(vamp, change):
    vamp.given(change).refuses("take", "lapsed").refuses("take --entry 7", "lapsed")


def test_take_means_this_authors_offers(vamp):
    with Campaign.open("campaign.shadows", author="kit") as campaign:
        with pytest.raises(RefusedError, match="no offers"):
            campaign.record("take")
        told = campaign.record("take --entry 7").lines[0]
        assert told == "Sam owes Vee a Debt (the Vamp's intimacy move)"


def test_a_choice_allows_only_its_picks_and_may_need_a_name(cast):
    cast.when("Ada escape 8").refuses("take", "is sure").refuses("take 2", "take 2 WHO")
    cast.given("take 2 Rook\ntake 3").refuses("take 1", "only 2").then("Ada", owes=1, corruption=1)


def test_help_changes_offers_and_sure_effects_unless_one_was_taken(cast):
    cast.given("pc Wiz wizard\nWiz channelling 3,2").then("Wiz", hold=1)
    assert len(cast.when("assist Ada Wiz 6,6").then("Wiz", hold=3).receipt["offers"]) == 3
    cast.given("take 3").when("hinder Bo Wiz 6,6").reminded("already taken").then("Wiz", hold=3)
    cast.given("undo 3").then("Wiz", hold=1, corruption=0)


def test_lethal_harm_in_an_offer_still_asks(cast):
    cast.given("harm Ada 5\nAda escape 10").refuses("take 1", "--scar")
    cast.when("take 1 --scar broken").then("Ada", scars=["broken"], state="active")


@pytest.mark.parametrize(
    ("lines", "notice"),
    [
        ("Ada channelling 4,4", "does not have Channelling"),
        ("Ada marshal 4,4", "needs Status 2"),
        ("session start --absent Ada\nAda cool 4,4", "absent"),
        ("set Ada advances.pending 1\nadvance Ada rating wild", "opens after 5"),
        ("set Ada advances.pending 1\nadvance Ada stat mind", "not a box left"),
    ],
)
def test_we_advise_and_never_police(cast, lines, notice):
    *first, last = lines.split("\n")
    cast.given("\n".join(first)).when(last).reminded(notice)


def test_the_list_of_advances_loses_each_box_that_is_taken(cast):
    cast.given("set Ada advances.pending 2\nadvance Ada status wild\nadvance Ada move Alpha Dog")
    early = [box["advance"] for box in cast.json("advances Ada") if box["list"] == "early"]
    assert (len(early), early.count("A move of your playbook")) == (6, 1)
    for book in RULES.playbooks().values():
        assert (len(book.early), len(book.late)) == (8, 8)


def test_a_released_advance_only_offers_its_moves_bonus(cast):
    cast.given("set Bo corruption_advances.pending 1\nadvance Bo move Unearthly Grace --corruption")
    cast.then("Bo", stats__heart=2).when("take").then("Bo", stats__heart=3)


def test_moves_at_joining_tracks_and_armor_that_ends(cast):
    cast.given("pc Cy spectre --moves potent,conduit").then(
        "Cy", stats__spirit=2, moves=["Potent", "Conduit"]
    )
    cast.when("Cy lets it out 6,6").then("Cy", last_roll__advanced=True)
    cast.given("clock trauma -1 --for Cy\nset Cy trauma 4").then(
        "Cy", clocks={"trauma": {"filled": 4, "size": 5}}
    )
    cast.given("use Ada wolf form\nharm Ada 2\nscene Later\nharm Ada 2").then(
        "Ada", harm=3, ongoing=0
    )


def test_a_granted_result_is_no_roll_in_the_statistics(cast):
    cast.given("roll Ada violence --use infernal\nAda cool 3,3")
    assert cast.sql("SELECT move FROM rolls") == [("cool",)]


def test_the_options_are_listed_and_change_play(cast):
    cast.given(
        "option help-marks on\noption city-marks on\nBo cool 3,3\nhelp Ada Bo 3,3\nAda consult "
        "power 3,3"
    )
    cast.then("Ada", marks=["power", "wild"]).refuses(
        "option bonds none", "everyone or wolf", status=2
    )
    assert [row["value"] for row in cast.json("option")] == ["ask", "everyone", "on", "on"]


def test_the_first_edition_has_its_opening_move_and_needs_no_numbers(table):
    table.given("init --edition 1\npc Ada vamp\nnpc Rook power\nroll Ada --result miss")
    assert table.when("intimacy Ada Rook").receipt["offers"] == []
    table.given("roll Ada intro night weak\ntake 1 Rook").then(
        "Ada", owes=1, owed=1, marks=["night", "power"]
    )


def test_a_debt_that_was_never_logged_can_be_logged_as_it_is_cashed(cast):
    cast.refuses("cash Ada Rook", "--unlogged").when("cash Ada Rook --unlogged").then(
        "Ada", marks=["power"]
    )


def test_house_rules_use_the_vocabulary_and_replace_ours(cast):
    rules = Path("house-rules.toml")
    rules.write_text('[moves.hound]\nname = "Bloodhound"\nrolls = "mind"\nhit = { hold = 2 }')
    cast.when("Ada bloodhound 4,4").then("Ada", last_roll__total=8, hold=2)
    rules.write_text('[moves.hound]\nname = "Hound"\nrolls = "mind"\nhit = { hld = 2 }')
    cast.refuses("roll Ada hound", "house-rules.toml", "moves.hound.hit.hld", status=2)


def test_an_unknown_move_lists_the_near_ones(cast):
    cast.refuses("learn Ada Bludhond", "Bloodhound").refuses("use Ada dark", "Dark Fate")


def lines_for(key, move):
    """Every way to play it."""
    who = "Lodge" if move.kind == "faction" else "Ada"
    on = "Court" if move.kind == "faction" else "Rook"

    def rolled(base, more=""):
        if base in ("assist", "hinder", "refuse"):
            return f"{base} Ada {'Rook' if base == 'refuse' else 'Bo'} {more}"
        stat = base in ("blood", "heart", "mind", "spirit")
        return f"roll {who} {base} {'' if stat else f'--on {on}'} {more}"

    if move.rolls:
        yield from (rolled(key, f"--total {total}") for total in TOTALS)
    for base in move.modifies:
        if any(effect.result for effect in move.use):
            yield rolled(base, f"--use {key}")
        else:
            yield from (
                rolled(base, f"--total {n} " + f"--use {key}" * bool(move.use)) for n in TOTALS
            )
    if (
        (move.playbook or move.hub)
        and not move.rolls
        and not any(e.rolls or e.result for e in move.use)
    ):
        yield f"use Ada {key} --on Rook"


@pytest.mark.sample(3)
@pytest.mark.parametrize("shelf", ["", "factions", *RULES.playbooks(), *RULES.hubs()])
def test_every_move_goes_through_every_outcome_and_each_offer_can_be_taken(shelf):
    moves = RULES.moves_in(shelf) or (RULES.faction_moves() if shelf else RULES.moves())
    if shelf in RULES.hubs():
        moves = RULES.hub_moves([shelf])
    book = shelf if shelf in RULES.playbooks() else "wolf"
    cast = f"""pc Ada {book} | pc Bo fae | npc Rook power 2
        | faction Lodge size 2 | faction Court size 2
        | Ada owes Rook | Rook owes Ada | Bo cool 3,3 | harm Ada 1 | hold Ada 3 Channelling
        | hold Ada 1 contacts | asset Lodge night | asset Court night | link Ada Rook anchor"""
    taken = 0
    with Campaign.create("c.db") as campaign:
        campaign.record_all([*cast.split("|"), *(f"hub {hub}" for hub in RULES.hubs())])
        campaign.record("hold Ada 1 The Price of Secrets")
        for key, move in moves.items():
            is_learnt = move.playbook and move.kind not in ("starting", "feature")
            if 2 not in move.editions or (is_learnt and not campaign.record(f"learn Ada {key}")):
                continue
            for line in lines_for(key, move):
                receipt = campaign.record(line)
                assert not [n for n in receipt.notices if n.startswith("Not logged")], line
                for offer in receipt.offers:
                    given = {"WHO": "Rook", "TEXT": "night", None: ""}[offer["needs"]]
                    given += "club" * ("asset Lodge TEXT" in offer["commands"])
                    assert campaign.record(f"take {offer['number']} {given}").lines
                    campaign.undo()
                    typed = [re.sub(r"\b(WHO|TEXT)\b", given, c) for c in offer["commands"]]
                    campaign.undo(len(campaign.record_all(typed)))
                    taken += 1
                campaign.undo()
            if is_learnt:
                campaign.undo()
        assert projections.moves(campaign, book)["moves"]
    assert taken


@pytest.mark.parametrize("book", RULES.playbooks())
def test_each_playbooks_own_moments_offer_only_what_works(book):
    table = Table().given(
        f"init\npc Cy {book}\npc Bo wolf\nnpc Rook power\nRook owes Bo\nharm Cy 1"
    )
    table.given("gear Cy Wither\nBo owes Cy")  # a name for gear, a power and any other words
    moments = [
        "intimacy Cy Rook",
        "intimacy Cy Bo",
        "session start",
        "time-passes",
        "die Cy",
        "retire Cy",
    ]
    for line in moments:
        for offer in table.when(line).receipt["offers"]:
            if offer["commands"][0] != "transfer Rook WHO to Cy":  # Rook is owed nothing
                name = "Rook" if "transfer" in offer["commands"][0] else "Bo"
                given = " ".join({"WHO": name, "TEXT": "Wither"}[b] for b in offer["blanks"])
                table.given(f"take {offer['number']} {given}\nundo")
        table.given("undo")
    table.then("Cy", state="active", harm=1)


@pytest.mark.sample(2)
@pytest.mark.parametrize("playbook", [*sorted(RULES.playbooks()), None])
def test_a_moves_whole_name_needs_no_quotes(cast, playbook):
    cast.given(f"pc Kit {playbook or 'wolf'}")
    cast.given("\n".join(f"hub {key}" for key in RULES.hubs()))
    moves = RULES.moves_in(playbook) if playbook else RULES.hub_moves()
    for move in moves.values():
        verb, dice = ("roll", "4,4") if move.rolls else ("use", "")
        quoted = cast.attempt(f'{verb} Kit "{move.name}" {dice} --dry-run')
        for line in (f"{verb} Kit {move.name.lower()}", f"Kit {verb}s {move.name}"):
            assert cast.shell(f"{line} {dice} --dry-run").out == quoted.out


@pytest.mark.sample(2)
@pytest.mark.parametrize("playbook", sorted(RULES.playbooks()))
def test_a_whole_name_is_no_common_move_for_a_pc_who_lacks_it(cast, playbook):
    cast.given(f"pc Kit {'fae' if playbook == 'wolf' else 'wolf'}")
    for move in RULES.moves_in(playbook).values():
        verb, dice = ("roll", "4,4") if move.rolls else ("use", "")
        quoted = cast.attempt(f'{verb} Kit "{move.name}" {dice} --dry-run')
        for line in (f"{verb} Kit {move.name.lower()}", f"Kit {verb}s {move.name}"):
            assert cast.shell(f"{line} {dice} --dry-run").out == quoted.out
