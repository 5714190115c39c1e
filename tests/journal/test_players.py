"""`record(line, player=...)`: what a player may log, and what they can learn by trying."""

import shutil
from pathlib import Path

import pytest

import projections
from journal import Campaign, JournalError, NotAllowedError, RefusedError
from journal.catalog import CATALOG
from journal.writing import players

OPEN = """roll assist hinder refuse use take harm heal scar corrupt mark forward ongoing hold spend
drop intimacy advance shift gear note cash honor forfeit forgive transfer debt undo star
pick detail clock tick"""


@pytest.fixture
def campaign(cast):
    with Campaign.open("campaign.shadows") as opened:
        opened.record("session start")
        yield opened


def test_a_verb_is_closed_until_it_says_otherwise():
    assert set(OPEN.split()) == players.OPEN <= CATALOG.commands.keys()


@pytest.mark.parametrize(
    "line",
    [
        *("harm Bo 1", "harm Rook 1", "Bo takes 2 harm", "roll Bo cool 4,3", "intimacy Bo Ada"),
        *("Bo owes Ada", "Rook owes Ada", "cash Rook Ada", "forgive Rook Ada", "assist Bo Ada"),
        *("cash Ada Bo --unlogged", "note x --secret", "note x --mc", "note x -mc", "note x —MC"),
        *("gear Ada knife --secret", "undo --yes", "strike 6", "die Ada", "set Ada harm 0", "die"),
        *("roll Ada bloodhound 4,3", "use Ada faerie magic", "roll Ada cool --use reckless"),
    ],
)
def test_what_is_not_their_own_play_is_not_allowed(campaign, line):
    campaign.record_all(["Ada owes Rook", "roll Ada cool 3,3"])
    with pytest.raises(NotAllowedError):
        campaign.record(line, player="Ada")
    assert campaign.head == 8


def test_the_pc_signs_the_entry(campaign):
    campaign.record("ada takes 2 harm", player="ada")
    assert projections.log(campaign)[-1]["author"] == "Ada"
    with pytest.raises(NotAllowedError):
        campaign.record("harm Rook 1", player="Rook")


def test_a_cost_to_another_pc_is_only_offered_to_them(campaign, cast):
    campaign.record("option offers auto")
    [offer] = campaign.record("intimacy Bo Ada", player="Bo").offers
    assert offer["for"] == "Ada"
    assert offer["commands"] == ['debt Ada owes Bo -- "the Fae\'s intimacy move"']
    with pytest.raises(NotAllowedError):
        campaign.record(f"take 1 --entry {offer['entry']}", player="Bo")
    cast.then("Ada", owes=0)
    campaign.record("take 1", player="Ada")
    cast.then("Ada", owes=1)


def test_undo_strikes_their_own_latest_entry_of_this_session(campaign, cast):
    campaign.record("harm Ada 1", player="Ada")
    campaign.record("session start")
    campaign.record("corrupt Ada", player="Ada")
    campaign.record("harm Bo 2", player="Bo")
    campaign.record("mark Ada wild")
    campaign.record("undo", player="Ada")
    cast.then("Ada", harm=1, corruption=0, marks=["wild"]).then("Bo", harm=2)
    with pytest.raises(RefusedError, match="nothing this session"):
        campaign.record("undo", player="Ada")


def test_the_same_request_logs_once_even_in_another_process(campaign):
    first = campaign.record("roll Ada cool", player="Ada", request="a")
    campaign.record_all(["note rain"] * 80)
    with Campaign.open("campaign.shadows") as other:
        again = other.record("roll Ada cool", player="Ada", request="a")
        assert (again.entry, again.events, other.head) == (first.entry, first.events, 87)


def test_the_rules_still_reach_a_secret_debt(campaign):
    campaign.record_all(["Ada owes Rook", "debt Rook owes Ada --secret", "refuse Ada Rook 1,1"])
    assert "erased" not in str(campaign.record("forfeit Ada", player="Ada"))
    assert projections.sheet(campaign, "Ada", mc=True)["owed"] == 0


GUESSES = """
    roll Ada figure --on Vesper 4,3 | roll Ada figure Vesp 4,3 | intimacy Ada Vesper | harm Vesper 1
    intimacy Ada @7 | Ada owes Vesper | honor Ada Rook | honor Ada | cash Ada Vesper | Vesper cool
    intimacy Ada Roo | note Vesper is near | harm Ada 1 bitten by Vesper | Ada owes Sam for Vesper
    cash Ada Sam for Vesper | gear Ada Vesper's ring | gear Ada a hidden knife | hold Ada 1 Vesper
    forward Ada +1 --when "near Vesper" | roll Ada mind 4,3 --move Vesper | assist Ada Bo 6,6
    corrupt Ada for Vesper | advance Ada move Vesper | undo | undo 3
"""


def test_a_player_cannot_tell_a_secret_from_nothing(campaign):
    shutil.copy("campaign.shadows", "twin.db")
    secrets = ["npc Vesper", "npc Rooke", "debt Ada owes Rook", "gear Ada a hidden knife"]
    campaign.record_all([f"{line} --secret" for line in secrets])

    def seen(table):
        table.record_all(["Sam owes Ada", "Bo cool 3,3", "set Ada advances.pending 1"])
        for line in GUESSES.strip().replace("\n", "|").split("|"):
            try:
                yield table.record(line, player="Ada")
            except JournalError as error:
                yield type(error), error.message, error.hint
            yield projections.sheets(table), projections.debts(table, all=True)
            yield [row["lines"] for row in projections.log(table, all=True, after=10)]
            yield projections.recap(table)["markdown"], projections.brief(table)

    with Campaign.open("twin.db") as twin:
        twin.record_all(["note other things --secret"] * len(secrets))
        for one, other in zip(seen(campaign), seen(twin), strict=True):
            assert one == other


def test_repeating_the_mcs_words_does_not_unmask_them(campaign):
    campaign.record_all(["npc Vesper --secret", "harm Ada 1 by Vesper", "note Vesper waits"])
    for line in ("harm Ada 1 by Vesper", "note Vesper waits"):
        campaign.record(line, player="Ada")
    sheet = projections.sheet(campaign, "Ada")
    assert (sheet["injuries"]["faint"], sheet["injuries"]["serious"]) == (
        ["by (secret)"],
        ["by Vesper"],
    )
    assert [row["entry"] for row in projections.log(campaign, search="Vesper")] == [10, 11]


def test_answering_a_missed_refusal_by_its_verb_ends_its_offers(campaign):
    campaign.record_all(["Ada owes Rook x2", "refuse Ada Rook 1,1"])
    assert len(projections.offers(campaign)) == 2
    campaign.record("honor Ada Rook", player="Ada")
    assert projections.offers(campaign) == []


def test_a_review_does_not_mask_a_players_words_either(campaign):
    campaign.record("npc Vesper --secret")
    campaign.record("Bo owes Ada", player="Bo")
    campaign.record("cash Ada Bo find Vesper", player="Ada")
    [finding] = campaign.record("strike 8").review
    assert "find Vesper" in finding["message"]


def test_naming_another_pc_in_an_offer_costs_them_nothing_until_they_take_it(campaign, cast):
    campaign.record_all(["pc Pim imp", "Pim owes Bo"])
    campaign.record("use Pim a-scheme-pays-off", player="Pim")
    [forgiving] = campaign.record("take 1 Bo", player="Pim").offers
    [owing] = campaign.record("take 2 Bo --entry 9", player="Pim").offers
    assert (forgiving["for"], owing["for"]) == ("Bo", "Bo")
    assert owing["commands"] == ['debt Bo owes Pim -- "A Scheme Pays Off"']
    cast.then("Bo", owed=1, owes=0)
    with pytest.raises(NotAllowedError):
        campaign.record(f"take 1 --entry {forgiving['entry']}", player="Pim")
    campaign.record(f"take 1 --entry {forgiving['entry']}", player="Bo")
    cast.then("Bo", owed=0)


@pytest.mark.parametrize(
    "line", ["{other} takes 2 harm", "kill {other}", "set {other} blood -2", "{other} owes {who}"]
)
def test_a_house_move_cannot_cost_another_pc_however_its_line_is_worded(campaign, cast, line):
    Path("house-rules.toml").write_text(
        f'[moves.hex]\nname = "Hex"\nuse = {{ do."It strikes" = "{line}" }}\n'
    )
    campaign.record_all(["learn Ada hex", "option offers auto"])
    before = cast.sheet("Bo")
    [offer] = campaign.record("use Ada hex --on Bo", player="Ada").offers
    assert (offer["for"], cast.sheet("Bo")) == ("Bo", before)


def test_all_that_an_offer_does_to_another_pc_waits_for_them(campaign, cast):
    campaign.record("pc Vi vamp")
    campaign.record("use Vi your-web", player="Vi")
    [offer] = campaign.record("take 1 Bo", player="Vi").offers
    assert (offer["for"], cast.sheet("Bo")["links"], cast.sheet("Bo")["owes"]) == ("Bo", [], 0)
    campaign.record("take 1", player="Bo")
    assert (len(cast.sheet("Bo")["links"]), cast.sheet("Bo")["owes"]) == (1, 1)


def test_every_open_verb_says_whose_play_it_is():
    commands = (CATALOG.commands[verb] for verb in players.OPEN)
    anyones = {command.verb for command in commands if command.actor not in command.model_fields}
    assert anyones == {"note", "take", "undo", "star"}
