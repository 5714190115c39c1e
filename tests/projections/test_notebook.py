"""Threats with clocks, stars, paragraphs, the brief and the story recap."""

import re
from pathlib import Path

import pytest

import projections
from journal import Campaign, NotAllowedError, RefusedError
from tests.browser import unlinked
from tests.serving import served

PARAGRAPHS = "The bell rang.\n\n#9 Ada dies\nand *so* on"


def clocks(table, options=""):
    return {c["name"]: (c["filled"], c["size"]) for c in table.json(f"clocks {options}")}


def steps(table, options=""):
    return [(s["number"], s["text"]) for c in table.json(f"clocks {options}") for s in c["steps"]]


# Threats and clocks


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("--clock 4", {"Rats in the walls": (0, 4)}),
        ("--size 4", {"Rats in the walls": (0, 4)}),
        ("--clock Gnawing", {"Gnawing": (0, 6)}),
        ("--clock The long night --size 4", {"The long night": (0, 4)}),
        ("--steps a noise; a hole; a swarm", {"Rats in the walls": (0, 3)}),
        ("", {}),
    ],
)
def test_a_threat_can_have_a_clock_which_ends_with_it(cast, options, expected):
    cast.given(f"threat Rats in the walls {options}")
    assert (clocks(cast), cast.json("threads")[0]["text"]) == (expected, "Rats in the walls")
    cast.given("resolve rats poisoned")
    assert clocks(cast) == {}
    cast.given("undo")
    assert clocks(cast) == expected


@pytest.mark.parametrize(
    "lines",
    ["clock The flood\nthreat Rats --clock flood", "threat Rats\nclock The flood --threat rats"],
)
def test_a_clock_and_a_threat_can_be_tied_later(cast, lines):
    cast.given(f"{lines}\nclock Another")
    assert [c["threat"] and c["threat"]["text"] for c in cast.json("clocks")] == ["Rats", None]
    cast.given("resolve rats")
    assert list(clocks(cast)) == ["Another"]


@pytest.mark.parametrize(
    "line",
    [
        "clock flood --step 2 The pier goes under",
        'clock flood --step "2 The pier goes under"',
        "clock flood --steps The pier goes under --step 2",
        "tick flood --step 2: The pier goes under",
        "clock flood step 2 The pier goes under",
        "step 2 of the flood: The pier goes under",
    ],
)
def test_a_step_is_written_without_moving_the_clock(cast, line):
    cast.given(f"clock The flood\n{line}")
    assert (steps(cast), clocks(cast)) == ([(2, "The pier goes under")], {"The flood": (0, 6)})


def test_a_tick_shows_each_step_that_it_reaches(cast):
    cast.given("clock Flood --steps damp; wet; deep; gone\nclock Flood --step 3 very deep")
    assert cast.json("tick flood")["notices"] == ["It stands at 1 of 4.", "Step 1: damp"]
    assert cast.json("tick flood 2")["notices"][1:] == ["Step 2: wet", "Step 3: very deep"]
    assert cast.json("tick flood back")["notices"][1:] == ["Step 2: wet"]
    cast.refuses("clock Flood --step 5 worse", "no step 5", "--size 5")
    cast.refuses("clock Flood --step 2", "needs a text", status=2)
    cast.given("clock Flood --end\nclock Flood")
    assert steps(cast) == []


def test_a_secret_step_shows_only_to_the_mc(cast):
    cast.given("clock Flood --step 1 damp\nclock Flood --step 1 Rook drowns --secret")
    assert cast.json("tick flood --dry-run")["notices"][1:] == ["Step 1: damp"]
    assert cast.json("tick flood --mc")["notices"][1:] == ["Step 1: Rook drowns [secret]"]
    assert (steps(cast), steps(cast, "--mc")) == ([(1, "damp")], [(1, "Rook drowns")])
    assert "drowns" not in cast.shows("recap --story")


def test_a_clock_keeps_the_words_of_a_threat_that_names_someone_secret(cast):
    cast.given(
        "npc Vesper --secret\nthreat Vesper buys the docks --steps a bid; a fire\ntick docks"
    )
    for view in ("clocks", "brief", "log --all", "recap", "recap --story", "search docks"):
        assert not re.search("docks|bid", cast.shows(view))
    assert {tuple(one["reveal"]) for one in cast.json("secrets --mc")} == {("reveal 6",)}
    cast.given("reveal Vesper")
    assert clocks(cast) == {"Vesper buys the docks": (1, 2)}


# Stars


def starred(table, options=""):
    return [beat["entry"] for beat in table.json(f"recap {options}")["starred"]]


def test_starred_moments_lead_every_recap(cast):
    cast.given("session start\nroll Ada cool 6,6\nnote The bell\nstar\nstar\nscene Pier\nstar 7")
    for options in ("", "--story", "--who Bo"):
        assert starred(cast, options) == [7, 8]
        assert re.findall("## (.*)", cast.shows(f"recap {options}"))[0] == "Starred"
    cast.given("session start\nstar 11\nstar 8 --off\nreport")
    assert (starred(cast), starred(cast, "--session 1")) == ([], [7, 11])
    assert "<h3>Starred</h3>" in Path("report.html").read_text("utf-8")
    cast.given("strike 7")
    assert starred(cast, "--session 1") == [11]
    cast.refuses("star 7", "no moment").refuses("star 99", "no moment").refuses(
        "star 8 --off", "no star"
    )


def test_a_star_after_the_night_leaves_its_shifts_in_it(cast):
    cast.given("session start\nnote bell\nsession end\nstar\nshift Ada +wild -night")
    assert starred(cast) == [7]
    assert [scene["part"] for scene in cast.json("recap")["scenes"]][-1] == "wrap_up"


def test_a_star_on_a_secret_is_secret(cast):
    cast.given("note hush --secret\nstar")
    assert (starred(cast), starred(cast, "--mc"), len(cast.json("log"))) == ([], [6], 5)


def test_a_player_stars_only_what_they_can_see(cast):
    cast.given(
        "npc Vesper --secret\nnote bell\nnote hush --secret\nnote Vesper\nharm Ada 1 --secret"
    )
    with Campaign.open("campaign.shadows") as campaign:
        assert campaign.record("star", player="Ada").lines == ["Starred #7"]
        for entry in (6, 8, 9, 10, 99):
            with pytest.raises(RefusedError, match=f"#{entry} is no moment of the story"):
                campaign.record(f"star {entry}", player="Ada")
        with pytest.raises(NotAllowedError):
            campaign.record("star 7 --off", player="Ada")
        campaign.record("roll cool 4,3", player="Bo")
        campaign.record("star", player="Ada")
        assert campaign.record("undo", player="Bo").lines[0].startswith("Struck #12")
    with served() as server:
        assert server.tap("Bo", "star", entry=8).status_code == 409
        assert server.tap("Bo", "star", entry=4).is_success
    assert starred(cast) == [4, 7]


# Paragraphs


def test_a_note_keeps_its_paragraphs_in_every_view(cast):
    cast.given("session start")
    assert "bell rang.\n\n   #9 Ada dies\n   and" in cast.shell("note", PARAGRAPHS).out
    for view in ("log", "replay", "brief", "about Ada", "search bell"):
        assert re.search(r"bell rang\.\n\n +#9 Ada dies\n +and", cast.shows(view)), view
    assert "- *The bell rang.*\n\n  *\\#9 Ada dies*\n  *and \\*so\\* on*\n" in cast.shows("recap")
    assert "\nThe bell rang.\n\n\\#9 Ada dies\nand \\*so\\* on\n" in cast.shows("recap --story")
    cast.given("report")
    with served() as server:
        for page in (Path("report.html").read_text("utf-8"), server.get("Ada").text):
            assert "bell rang.<br><br>#9 Ada dies<br>and" in unlinked(page)


# The brief


def test_the_brief_leads_with_what_can_drive_the_night(cast):
    cast.given("""
        pc Cy imp
        pc Dee wizard
        npc Vic
        debt Cy owes Rook a dead hand
        debt Ada owes Vic a dead creditor
        debt Ada owes Sam rent
        debt Bo owes Rook a ward
        debt Ada owes Rook a loan
        debt Bo owes Ada a lift
        cash Ada Bo drive me home
        clock Slow +1
        clock Flood +2 --steps damp; wet; deep
        session start --date 2026-03-14
        die Cy
        die Vic
    """)
    cast.given("roll Ada cool 4,3\nroll Bo cool 4,3\n" * 4)
    assert cast.shows("brief").split("\n")[1:7] == [
        'Called      Bo owes Ada: a lift. Asked: "drive me home"',
        "Can call in Rook, on Bo (a ward); Ada (a loan)",
        "            Sam, on Ada (rent)",
        "Nearly full Flood [x][x][ ] 2 of 3. Next: deep",
        "Left out    Dee had no part in session 1",
        "Gone quiet  Rook (not yet met), Sam (not yet met)",
    ]
    assert "dead" not in cast.shows("brief")
    cast.given("session start")
    assert [pc["who"] for pc in cast.json("brief")["left_out"]] == ["Dee"]
    assert cast.json("brief --at 22")["left_out"] == []


def test_the_brief_wraps_and_cuts_no_line(cast):
    long = " ".join(f"word{n}" for n in range(60))
    cast.given("\n".join(f"rumor {letter} {long}" for letter in "abcdefgh") + f"\nnote {long}")
    brief = cast.shows("brief")
    assert " ".join(brief.split()).count(long) == 6
    assert "and 3 more: threads" in brief
    assert max(map(len, brief.split("\n"))) <= 80


# The story


def test_a_story_recap_tells_what_happened_and_no_bookkeeping(city):
    for session in range(1, 5):
        told = city.json(f"recap --story --session {session} --chat")
        assert len(told) <= 2
        assert not re.search(r"rolls|weak hit|strong hit|marks|forward|\d harm", "\n".join(told))
        assert re.findall("## (.*)", told[-1])[-1] == "Left hanging"
    night = city.shows("recap --story --session 3")
    places = [
        night.index(words)
        for words in (
            "## Starred\n\n- Wren wades out",
            "The Tidewife is a secret no longer",
            "Teodor would not pay Alderman Pike",
            "The sea comes home all at once",
            "Idris fought The Tidewife",
            "Idris came back",
            'Quill is waiting for Teodor to pay a Debt: "tell me how I die"',
        )
    ]
    assert places == sorted(places)


def test_an_old_secret_is_told_on_the_night_that_it_comes_out(cast):
    cast.given("session start\nnote Rook has the key --secret\nsession start\nreveal 7")
    assert "## The session\n\nRook has" in cast.shows("recap --story --session 1")
    assert "A secret comes to light.\n\nRook has the key" in cast.shows("recap --story")


def test_one_pcs_story_has_only_their_scenes(cast):
    cast.given("session start\nscene Pier\nharm Ada 3 shot\nscene Bar\ndebt Bo owes Rook gin")
    with Campaign.open("campaign.shadows") as campaign:
        told = projections.recap(campaign, who="Ada", story=True)
    assert [(s["title"], s["with"], [b["text"] for b in s["beats"]]) for s in told["scenes"]][
        1:
    ] == [("Pier", ["Ada"], ["Ada was badly hurt (shot)."])]
