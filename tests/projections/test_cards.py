"""Every view draws the same card, even after a merge."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import pytest

from journal import Campaign
from journal.domain.marks import Person, Thing, Words
from journal.domain.merging import replace_person
from projections.live import Viewer, parts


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
    cards = re.findall(rf"<h4>{name}</h4>.*?</li>", html, re.S)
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
        mia = [("Drive", "gold"), ("Role", "fence"), ("Member", "Lodge")]
        assert lines_on(html, "Mia") == [mia]
        assert lines_on(html, "Lodge") == [[("Links", "Mia (member)")]]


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
    replace_person(city, "5", "4", but=["left_alone"])
    assert city == City({"g": [Gang("5", "4", ("4", "3"))]}, {"4": 1}, {"4"}, "4")
