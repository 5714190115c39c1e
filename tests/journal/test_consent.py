"""No line of a player's changes another PC, except as the rules intend."""

import random
from pathlib import Path

import pytest

import projections
from journal import Campaign, NotAllowedError, RefusedError
from journal.catalog import CATALOG
from journal.domain.rulebook import Rulebook
from journal.writing import players
from tests.twins import PCS, answer, lines_for, town

HOUSE = """
[moves.hex]
name = "Hex"
use = { to = "other", track_to.harm = 4 }
[moves.banish]
name = "Banish"
use.do."They leave" = "retire {other}"
[moves.bless]
name = "Bless"
use = { to = "other", heal = 1, mod.forward = 1 }
[moves.slay]
name = "Slay"
use.do."It strikes" = "harm {name} 9"
[moves.skip]
name = "Skip"
use.do."A year goes by" = "time-passes"
[moves.trade]
name = "Trade"
use = { link = "partner", to = "other", corruption = 1 }
"""


@pytest.fixture
def campaign(cast):
    Path("house-rules.toml").write_text(HOUSE)
    with Campaign.open("campaign.shadows") as opened:
        opened.record_all(["session start", "set Ada moves hex,banish,bless,slay,skip,trade"])
        yield opened


def of_the_others(campaign, player):
    """Their sheets, less what the player has a side in: Debts between the two, and their bond."""
    found = {}
    for sheet in projections.sheets(campaign, mc=True):
        if sheet["name"] != player:
            debts = [d for d in sheet["debts"] if player not in (d["debtor"], d["creditor"])]
            found[sheet["name"]] = {
                **{key: sheet[key] for key in sheet.keys() - {"owes", "owed"}},
                "debts": [(debt["id"], debt["state"]) for debt in debts],
                "bonds": [who for who in sheet["bonds"] if who != player],
            }
    return found


# What each kind of event, which the rules intend, may change on another's sheet.
INTENDED = {
    "roll_aided": None,  # the roll, and all that follows from it
    "intimacy_shared": {"marks", "advances"},
    "debt_cashed": {"marks", "advances"},
    "debt_transferred": {"debts"},
}


@pytest.mark.sample(1)
@pytest.mark.parametrize("is_gated", [True, False])
@pytest.mark.parametrize("seed", range(4))
def test_no_sequence_of_a_players_lines_changes_another_pc(seed, is_gated, monkeypatch):
    if not is_gated:  # the events are judged, whatever the verb and whoever it names
        play = {v for v, kind in CATALOG.commands.items() if kind.can_be_secret and v != "amend"}
        monkeypatch.setattr(players, "OPEN", play - {"merge", "rename"})
        monkeypatch.setattr(players.Player, "_require_own", lambda *_: None)
    Path("house-rules.toml").write_text(HOUSE)
    dice, logged = random.Random(seed), 0
    player = dice.choice(list(PCS))
    others = [name for name in PCS if name != player]
    moves = [m for m in Rulebook(Path("house-rules.toml")).all_moves().values() if m.use or m.rolls]
    moves = [*dice.sample(moves, 30), *(m for m in moves if m.name in HOUSE)]
    lines = lines_for(dice, 100)
    for move in moves:
        other = dice.choice(others)
        verb, faces = ("use", "") if move.use else ("roll", dice.choice(["1,1", "4,4", "6,6"]))
        lines.append(f'{verb} {player} "{move.name}" {faces} {dice.choice([f"--on {other}", ""])}')
    dice.shuffle(lines)
    with town() as campaign:
        campaign.record(
            f'set {player} moves "{",".join(m.name for m in moves if "," not in m.name)}"'
        )
        campaign.record(f"option offers {dice.choice(['ask', 'auto'])}")
        for line in lines:
            takes = [f"take {n} {dice.choice([*others, ''])}" for n in dice.sample([1, 1, 2, 3], 2)]
            for typed in (line, *takes):
                before = of_the_others(campaign, player)
                if "entry" not in (said := answer(campaign, typed, player=player)):
                    continue
                logged += 1
                may = [INTENDED.get(event["kind"], set()) for event in said["events"]]
                for name, sheet in of_the_others(campaign, player).items():
                    was = before.get(name, sheet)
                    changed = {key for key in sheet if sheet[key] != was[key]}
                    assert None in may or changed <= set().union(*may), (line, typed)
    assert logged > 30


@pytest.mark.parametrize(
    ("lines", "field", "value"),
    [
        (["use Ada hex --on Bo"], "harm", 4),
        (["use Ada banish --on Bo"], "state", "retired"),
        (["use Ada bless --on Bo"], "forward", 1),
        (["use Ada hex", "take 1 Bo"], "harm", 4),
        (["roll Ada weaken --with night 5,5", "take 1 Bo"], None, None),
    ],
)
def test_what_would_change_another_pc_is_offered_to_them(campaign, cast, lines, field, value):
    before = cast.sheet("Bo")
    [offer] = [campaign.record(line, player="Ada") for line in lines][-1].offers
    assert (offer["for"], cast.sheet("Bo")) == ("Bo", before)
    campaign.record("take 1", player="Bo")
    assert cast.sheet("Bo")[field or "ongoing"] == (value or -1)


def test_the_mcs_line_gives_a_gift_at_once_and_offers_a_cost(campaign, cast):
    assert campaign.record("use Ada bless --on Bo").offers == []
    assert [offer["for"] for offer in campaign.record("use Ada hex --on Bo").offers] == ["Bo"]
    cast.then("Bo", forward=1, harm=0)


def test_another_pc_cashes_in_only_by_their_own_choice(campaign, cast):
    campaign.record_all(["learn Ada Invocation", "Ada owes Bo"])
    campaign.record("use Ada invocation", player="Ada")
    [offer] = campaign.record("take 2 Bo", player="Ada").offers
    assert (offer["for"], cast.json("debts")[0]["state"]) == ("Bo", "open")


def test_the_choice_that_a_lethal_hit_brings_is_the_victims(campaign, cast):
    campaign.record("use Ada slay", player="Ada")
    assert campaign.record("take 1 Bo", player="Ada").offers[0]["for"] == "Bo"
    campaign.record("take 1 --scar broken", player="Bo")
    cast.then("Bo", scars=["broken"], state="active")


def test_what_changes_others_without_naming_them_waits_for_each(campaign, cast):
    campaign.record_all(["pc Cy imp", "intimacy Bo Cy"])
    campaign.record("use Ada skip", player="Ada")
    campaign.record("take 1", player="Bo")
    cast.then("Cy", bonds=["Bo"])
    assert campaign.record("take 1", player="Cy").offers == []
    cast.then("Cy", bonds=[])


def test_help_leaves_the_other_rolls_effects_to_its_own_player(campaign, cast):
    campaign.record_all(["pc Vi vamp", "option offers auto", "set Vi moves Eldritch Blast"])
    campaign.record("roll Vi weaken --on Bo 3,3", player="Vi")
    campaign.record("assist Ada Vi 6,6", player="Ada")
    cast.then("Bo", ongoing=0)


def test_what_the_rules_intend_reaches_another_pc_at_once(campaign, cast):
    campaign.record_all(["Ada owes Bo x2", "Bo owes Ada x3", "Rook owes Ada", "roll Bo cool 3,2"])
    for line in ("assist Ada Bo 6,6", "honor Ada Bo", "refuse Ada Bo 6,6", "cash Ada Bo"):
        campaign.record(line, player="Ada")
    for line in ("forgive Ada Bo", "transfer Ada Rook to Bo", "intimacy Ada Bo", "Ada owes Bo"):
        campaign.record(line, player="Ada")
    cast.then("Bo", last_roll__total=7, marks=["night"], owes=2, owed=3, bonds=["Ada"])


def test_a_verb_that_is_opened_by_mistake_is_still_judged(campaign, monkeypatch):
    monkeypatch.setattr(players, "OPEN", {"link"})
    with pytest.raises(NotAllowedError, match="Bo's sheet"):
        campaign.record("link Ada Bo kin", player="Ada")


@pytest.mark.parametrize(
    ("line", "since", "why"),
    [
        ("harm Ada 1", "amend 8 harm Bo 1", "corrected"),
        ("harm Ada 1", "amend 8 note poisoned --secret", "corrected"),
        ("Ada owes Bo", "cash Bo Ada", "acted on"),
        ("roll Ada escape 4,3", "take 1 --entry 8", "acted on"),
        ("roll Ada escape 4,3", "assist Bo Ada 6,6", "acted on"),
    ],
)
def test_a_player_cannot_take_back_what_is_no_longer_only_theirs(campaign, line, since, why):
    campaign.record(line, player="Ada")
    campaign.record(since)
    with pytest.raises(RefusedError, match=why) as refusal:
        campaign.record("undo", player="Ada")
    assert "MC" in refusal.value.hint


def test_a_player_takes_back_a_debt_with_their_own_answer_or_past_a_secret(campaign, cast):
    campaign.record_all(["Ada owes Bo", "honor Ada Bo", "Ada owes Rook"], player="Ada")
    campaign.record_all(["forgive Rook Ada --secret", "session end --secret"])
    assert campaign.record("undo 3", player="Ada").story[0] == "Ada owes Rook a Debt"
    assert cast.json("debts --all") == []
    with pytest.raises(RefusedError, match="nothing this session"):
        campaign.record("undo", player="Ada")


def test_a_player_cannot_take_back_a_mark_whose_advance_has_been_taken(campaign):
    campaign.record("set Bo marks mortalis,power,wild")
    campaign.record("intimacy Ada Bo", player="Ada")
    campaign.record("advance Bo stat mind", player="Bo")
    with pytest.raises(RefusedError, match="acted on"):
        campaign.record("undo", player="Ada")
