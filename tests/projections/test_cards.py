"""Every view draws the same card, even after a merge."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import pytest

from journal import Campaign
from journal.domain.marks import Person, Thing, Words
from journal.domain.merging import replace_people
from projections.live import Viewer, parts
from tests.browser import unlinked


@pytest.fixture
def twins(cast):
    return cast.given("""
        faction Lodge power
        npc Mia --role fence --faction Lodge
        npc Miah --role courier --faction Lodge --drive gold
        link Mia Miah twin
        session start
        session start
        merge Miah into Mia
    """)


def lines_on(html, name):
    """Each version of someone's card."""
    cards = re.findall(rf"<h4>{name}</h4>.*?</li>", unlinked(html), re.S)
    return [re.findall("<dt>(.*?)</dt><dd>(.*?)</dd>", card) for card in cards]


def test_a_merge_leaves_one_of_each_in_the_terminal_and_in_sql(twins):
    for view in ("about Mia", "sheet Mia", "sheet Mia --session 1"):
        assert (
            "Details     drive: gold\n            role: fence\nLinks       member: Lodge\n"
        ) in twins.shows(view)
    assert "Links       Mia (member)\n" in twins.shows("about Lodge")
    assert [link["other"] for link in twins.json("factions")[0]["links"]] == ["Mia"]
    assert twins.sql("SELECT text FROM details ORDER BY key") == [("gold",), ("fence",)]
    assert twins.sql("SELECT subject, other FROM links") == [("Mia", "Lodge")]


def test_a_merge_leaves_one_of_each_in_the_report_and_on_the_page(twins):
    twins.given("report")
    with Campaign.open("campaign.shadows") as campaign:
        page = parts(campaign, [Viewer("table")], {})[Viewer("table")]["city"]
    for html in (Path("report.html").read_text("utf-8"), page):
        mia = [("Drive", "gold"), ("Role", "fence"), ("Tie to", "Lodge (member)")]
        assert lines_on(html, "Mia") == [mia]
        [[*tracks, tie]] = lines_on(html, "Lodge")
        assert [label for label, _ in tracks] == ["Recruitment", "Resources"]
        assert tie == ("Tie from", "Mia (member)")


def test_the_detail_that_lost_does_not_come_back(twins):
    twins.given("detail Mia role").then("Mia", details={"drive": "gold"})


def test_a_secret_detail_displaces_no_public_one_before_or_after_a_merge(cast):
    cast.given("""
        detail Sam role fence
        detail Rook role spy --secret
        session start
        session start
        merge Sam into Rook
        report
    """)
    assert lines_on(Path("report.html").read_text("utf-8"), "Rook") == [[("Role", "fence")]]
    assert "role: fence\n            role: spy [secret]\n" in cast.shows("about Rook --mc")


def test_a_merge_cuts_no_link_but_one_between_the_two(cast):
    cast.given("""
        npc Mia
        npc Miah
        link Mia Miah twin
        insert last merge Miah into Mia
    """)
    links = cast.sheet("Mia")["links"]
    assert {link["other"] for link in links} == {"Mia"}
    cast.given("link Sam Rook rival\nmerge Sam into Rook")
    assert (cast.sheet("Mia")["links"], cast.sheet("Rook")["links"]) == (links, [])


def test_a_merge_lets_no_secret_into_the_past(cast):
    cast.given("""
        npc Xerxes --secret
        detail Sam role xylophonist --secret
        link Sam Rook xenial --secret
        link Sam Ada xanthic --secret
        detail Sam drive gold
        debt Sam Ada rent
        session start
        detail Rook role fence
        detail Sam role xerographer --secret
        session start
        merge Sam into Rook
    """)
    views = ("sheet Ada --session 1", "sheet Ada --at 11", "replay", "recap --session 1")

    def past():
        cast.given("report")
        return "".join(map(cast.shows, views)) + Path("report.html").read_text("utf-8")

    secrets = "Xerxes|xylophonist|xenial|xanthic|xerographer"
    known = past() + cast.shows("sheet Rook --session 1")
    assert not re.findall(secrets, known)
    cast.given("merge Rook into Xerxes")  # which is itself a secret
    assert past() + cast.shows("sheet Rook --session 1") == known


def test_the_page_draws_a_sheet_again_when_only_a_stat_has_changed(cast):
    viewer, memory = Viewer("player", cast.sheet("Ada")["id"]), {}
    with Campaign.open("campaign.shadows") as campaign:
        parts(campaign, [viewer], memory)
        campaign.record("set Ada blood -2")
        assert parts(campaign, [viewer], memory) == parts(campaign, [viewer], {})


def test_a_merge_reaches_a_person_in_any_shape_of_field_and_nothing_else():
    class Gang(NamedTuple):
        name: Words
        leader: Person | None
        members: tuple[Person, ...]

    @dataclass
    class City:
        gangs: dict[Thing, list[Gang]]
        heat: dict[Person, int]
        wanted: set[Person]
        mayor: Person
        left_alone: list[Person] = field(default_factory=lambda: ["5"])

    city = City({"g": [Gang("5", "5", ("5", "3", "4"))]}, {"4": 1, "5": 2}, {"5"}, "5")
    replace_people(city, {"5": "4"}, but=["left_alone"])
    assert city == City({"g": [Gang("5", "4", ("4", "3"))]}, {"4": 1}, {"4"}, "4")


def test_after_a_merge_there_is_one_of_each_everywhere(cast):
    cast.given("faction Lodge night\nnpc Mia --role spy --faction Lodge")
    cast.given("npc Mya --role thief --faction Lodge\nsession start\nsession end")
    cast.given("merge Mya into Mia\nreport").then("Mya", name="Mia", details={"role": "spy"})
    assert [link["other"] for link in cast.json("about Lodge")["links"]] == ["Mia"]
    assert cast.sheet("Mya", "--session 1")["details"] == {"role": "spy"}
    city = Path("report.html").read_text("utf-8").partition('id="recaps"')[0]
    assert ("thief" in city, 'data-found="mya"' in city) == (False, True)


def test_a_link_to_the_dead_says_so(cast):
    cast.given("faction Lodge night\nnpc Cole --faction Lodge\ndie Cole")
    assert "Cole (dead) (member)" in cast.shows("about Lodge")
    assert [one["name"] for one in cast.json("cast --faction Lodge")] == ["Cole"]


@pytest.mark.parametrize(
    ("kind", "entries"), [("note", [6]), ("notes", [6]), ("take", [12]), ("harm", [12])]
)
def test_a_verb_as_a_kind_means_its_own_entries(cast, kind, entries):
    cast.given("note rain\ngear Ada a knife\nlink Ada Bo\nAda owes Bo\nscar Ada broken")
    cast.given("roll Ada escape 3,3\ntake 1")
    assert [row["entry"] for row in cast.json(f"log --kind {kind}")] == entries


def test_the_mcs_report_lists_a_thread_that_the_players_still_have_open(cast):
    cast.given("thread Who rang the bell?\nresolve last Rook did --secret\nreport --mc")
    assert "resolved in secret" in Path("report.html").read_text("utf-8")
