"""`pc --was`: a player takes an NPC over."""

import re

import pytest


@pytest.fixture
def rook(cast):
    """He becomes a PC at entry 12."""
    return cast.given("""
        session start
        debt Ada owes Rook a ward
        link Rook Sam brother
        harm Rook 1 a cut
        session end
        session start
        pc Rook wizard +mind +power --was Rook --player Jo
    """)


def test_there_is_one_of_him_with_his_debts_links_and_past(rook):
    rook.then("Rook", id="4", kind="pc", player="Jo", stats__mind=2, owed=1, harm=1)
    assert [link["other"] for link in rook.sheet("Rook")["links"]] == ["Sam"]
    assert [one["name"] for one in rook.json("cast")].count("Rook") == 1
    assert rook.json("about Rook")["first_seen"]["entry"] == 4
    rook.given("roll Rook cool 4,4\ncash Rook Ada")


def test_earlier_views_still_show_an_npc(rook):
    assert rook.sheet("Rook", "--at 11")["kind"] == "npc"
    assert rook.sheet("Rook", "--session 1")["kind"] == "npc"
    assert rook.given("undo").sheet("Rook")["kind"] == "npc"


def test_he_attends_no_session_as_an_npc(rook):
    rook.given("roll Rook cool 4,4")
    attended = {row["who"]: row["sessions"] for row in rook.json("stats spotlight")["pcs"]}
    assert attended["Rook"] == 1


def test_the_line_that_keeps_a_higher_status_is_given(cast):
    cast.when("pc Rook wizard --was Rook").reminded("set Rook status.power 2")
    cast.then("Rook", status__power=1)


def test_a_new_name_keeps_the_old_as_an_alias(cast):
    cast.given("pc Corvid wizard --was Rook").then("Rook", name="Corvid", aliases=["Rook"])


def test_the_dead_come_back_unhurt(cast):
    cast.given("harm Sam 3\ndie Sam\npc Sam spectre --was Sam").then("Sam", state="active", harm=0)


@pytest.mark.parametrize(
    "line",
    [
        "Rook becomes a PC, the wizard",
        "make Rook a PC as the wizard",
        "Jo takes over Rook as the wizard",
        "new pc Rook wizard, was Rook",
    ],
)
def test_it_can_be_said_in_words(cast, line):
    cast.given(line).then("Rook", id="4", kind="pc", playbook="wizard")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("pc Cy imp --was Ada", ["Ada is a PC", "only an NPC"]),
        ("pc Cy imp --was Pier", ["Pier is a place", "only an NPC"]),
        ("pc Cy imp --was Lodge", ["Lodge is a faction", "only an NPC"]),
        ("pc Cy imp --was Nobody", ["No one is called"]),
        ("pc Sam imp --was Rook", ["already someone called Sam"]),
        ("pc Rook imp", ["--was Rook"]),
    ],
)
def test_what_cannot_be_taken_over_logs_nothing(cast, line, words):
    cast.given("place Pier\nfaction Lodge power").refuses(line, *words)


def test_what_befell_him_in_secret_stays_secret(cast):
    cast.given("harm Rook 2 zpoison --secret\ndetail Rook fear zfire --secret")
    cast.given("pc Rook wizard --was Rook")
    for view in ("sheet Rook", "log", "about Rook", "why Rook harm", "replay"):
        assert not re.search("zpoison|zfire", cast.shows(view))
    assert "zpoison" in cast.shows("log --mc")


def test_a_secret_npc_stays_secret_until_revealed(cast):
    cast.given("npc Zmole --secret\npc Zmole imp --was Zmole")
    assert "Zmole" not in cast.shows("sheet") + cast.shows("log") + cast.shows("setup")
    assert "Zmole is now a PC" in cast.given("reveal Zmole").shows("log")
