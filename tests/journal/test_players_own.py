"""A player's own PC: making it, keeping it, and writing to the MC."""

import json

import pytest

import projections
from journal import Campaign, NotAllowedError, RefusedError
from journal.domain.follow_up import propose
from journal.domain.several import Several
from journal.frontend.lines import NO_PC_YET
from journal.language.syntax import ParsedLine
from journal.rules.story.sessions import TakeNote


@pytest.fixture
def campaign(cast):
    with Campaign.open("campaign.shadows") as opened:
        yield opened


def joins(campaign, verb="pc", **fields):
    return campaign.record(ParsedLine(propose(verb, **fields)), player=NO_PC_YET)


def test_a_newcomer_makes_a_pc_and_may_take_it_back(cast, campaign):
    joins(campaign, name=" Cy  Lee ", playbook="imp", player="Jo")
    cast.then("Cy Lee", playbook="imp", player="Jo")
    assert cast.trail()[-1]["author"] == "Cy Lee"
    campaign.record("undo", player="Cy")
    cast.refuses("sheet Cy", "No one")


@pytest.mark.parametrize(
    "more",
    [{"was": "4"}, {"armor": 2}, {"stats": [3, 3, 3, 3]}, {"secret": True}, {"moves": ["x"]}],
)
def test_a_newcomer_gives_a_name_a_playbook_and_a_player_and_no_more(campaign, more):
    with pytest.raises(NotAllowedError):
        joins(campaign, name="Cy", playbook="imp", **more)


def test_a_newcomer_can_do_nothing_else_and_the_table_can_fill(campaign):
    with pytest.raises(NotAllowedError):
        joins(campaign, "note", text="x")
    with pytest.raises(NotAllowedError):
        campaign.record("pc Cy imp", player=NO_PC_YET)
    for number in range(10):
        joins(campaign, name=f"Imp {number}", playbook="imp")
    with pytest.raises(RefusedError, match="12 PCs"):
        joins(campaign, name="Late", playbook="imp")


@pytest.mark.parametrize("name", ["Vesper Kane", "Vesper", "ann kane", "Magister"])
@pytest.mark.parametrize("as_a_pc", [True, False])
def test_a_name_that_a_player_gives_uncovers_no_secret(cast, campaign, name, as_a_pc):
    cast.given("""
        npc "Vesper Kane" --secret
        alias Rook Magister --secret
        note Vesper has the bell
        note Kane has the bell
        note Magister has the bell
    """)
    if as_a_pc:
        joins(campaign, name=name, playbook="imp")
    else:
        campaign.record(f'pick Ada debt1 --name "{name}"', player="Ada")
    assert name in [one["name"] for one in projections.cast(campaign)]
    assert "has the bell" not in json.dumps(projections.log(campaign))


def test_a_secret_that_comes_later_leaves_a_players_name_alone(cast, campaign):
    joins(campaign, name="Tom", playbook="imp")
    cast.given('npc "Tom Reed" --secret\nnote Tom waves')
    assert projections.log(campaign)[-1]["lines"] == ["Note: Tom waves"]


def test_a_step_takes_no_more_answers_from_a_player_than_it_asks_for(cast, campaign):
    campaign.record("pick Ada territory The Docks", player="Ada")
    for line in ("pick Ada territory The Park", "pick Bo debt1 Rook"):
        with pytest.raises(RefusedError):
            campaign.record(line, player="Ada")


def test_a_starting_debt_of_another_pc_is_only_offered_to_them(cast, campaign):
    cast.given("pc Cy veteran")
    [offer] = campaign.record("pick Cy debt1 --who Bo --case 2", player="Cy").offers
    assert (offer["for"], offer["text"]) == ("Bo", "Bo owes Cy 2 Debts (lessons)")
    cast.then("Bo", owes=0)
    campaign.record("take 1", player="Bo")
    campaign.record("pick Cy debt3 Ada", player="Cy")
    cast.given("amend 7 pick Cy debt1 --who Bo --case 2 fencing")
    cast.then("Cy", owes=1, owed=2)


def test_a_tie_to_another_pc_is_only_offered_to_them(cast, campaign):
    cast.given("hub Downtown")
    receipt = campaign.record("pick Ada tie Bo", player="Ada")
    assert receipt.notices == ["That is offered to Bo. It counts once they or the MC take it."]
    cast.then("Bo", links=[])
    campaign.record("take 1", player="Bo")
    assert [link["other"] for link in cast.sheet("Bo")["links"]] == ["Ada"]


def test_someone_whom_a_player_brought_in_stays_once_others_name_them(cast, campaign):
    campaign.record("pick Ada debt1 --name Vic", player="Ada")
    cast.given("harm Vic 1")
    with pytest.raises(RefusedError, match="acted on"):
        campaign.record("undo", player="Ada")


def test_a_player_keeps_only_their_own_details_and_clocks(cast, campaign):
    cast.given("clock Doom\nclock Hunger --for Ada --secret\ntick Hunger --mc")
    for line in ("detail Ada look tall", "clock Hunger --size 4 --for Ada"):
        campaign.record(line, player="Ada")
    campaign.record("tick Hunger +2 --for Ada", player="Ada")
    cast.then("Ada", details={"look": "tall"}, clocks={"Hunger": {"filled": 2, "size": 4}})
    assert [clock["filled"] for clock in cast.json("clocks --mc")] == [0, 1, 2]
    for line in ("detail Bo look short", "detail Rook role x", "tick Doom", "clock X --for Bo"):
        with pytest.raises(NotAllowedError):
            campaign.record(line, player="Ada")


def test_a_note_to_the_mc_is_a_secret_until_it_is_revealed(cast, campaign):
    campaign.record("note I took the bell --to-mc", player="Ada")
    assert "bell" not in cast.shows("log --all") + cast.shows("recap") + cast.shows("brief")
    assert "I took the bell" in cast.shows("secrets --mc")
    assert "I took the bell" in cast.given("reveal 6").shows("log")


@pytest.mark.parametrize("look_up", ["brief", "recap", "recap --story"])
def test_a_note_to_the_mc_says_who_wrote_it(cast, campaign, look_up):
    campaign.record("note I took the bell --to-mc", player="Ada")
    campaign.record("note I took the key", player="Bo")
    shown = cast.given("note I took the coat --secret").shows(f"{look_up} --mc")
    assert "Ada wrote to the MC: I took the bell" in shown
    assert shown.count("wrote to the MC") == 1
    assert "Ada wrote to the MC: I took" in cast.given("reveal 6").shows(look_up)


@pytest.mark.parametrize("order", [1, -1])
def test_an_open_note_does_not_give_away_one_to_the_mc_in_its_entry(cast, campaign, order):
    notes = [TakeNote(text="the bell", to_mc=True), TakeNote(text="rain")][::order]
    campaign.record(ParsedLine(Several.of(notes).proposed()), player="Ada")
    told = cast.shows("recap") + cast.shows("brief")
    assert ["the bell" in told, "the MC" in told] == [False, False]
    assert "Ada wrote to the MC: the bell" in cast.shows("recap --mc")


@pytest.mark.parametrize("correction", ["strike 6", "amend 6 roll Ada cool 6,6"])
@pytest.mark.parametrize("change", ["amend 6 --dice 1,1", "assist Bo Ada 6,6"])
def test_a_correction_of_a_version_that_has_changed_is_refused(cast, correction, change):
    cast.given(f"roll Ada cool 3,3\n{change}")
    cast.refuses(f"{correction} --unchanged-since 6", "has changed since")
    cast.when(f"{correction} --unchanged-since 7")
