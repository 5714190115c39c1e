"""Finding a line again, and listing what is hidden."""

import json
import random
from contextlib import suppress

import pytest

import projections
from journal import Campaign, JournalError, NotAllowedError, UsageError
from tests.twins import lines_for, town


def entries(table, words, options=""):
    ran = table.shell("search", "--json", *options.split(), "--", words)
    assert ran.status == 0, ran.err
    return [hit["entry"] for hit in json.loads(ran.out)]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("note the river keeps what it is paid", "river keeps paid"),
        ("note the river keeps what it is paid", "PAYING kept rivers"),
        ("note Zoë at the Café Møller", "zoe cafe moller"),
        ("note Zoe at the Cafe", "Zoë café"),
        ("note the alderman’s coat", "alderman's coats"),
        ("note a sawn-off shotgun", "sawn off"),
        ("note the Tidewife", "tidew"),
        ("note 昨日田中太郎に会った", "田中"),
        ("note 昨日田中太郎に会った", "太郎 昨日"),
        ("note เขาพบสมชายที่ท่าเรือ", "สมชาย"),
        ("note 김철수가 왔다", "철수"),
        ("note ВЕДЬМА живёт здесь", "ведьма"),
        ("note राम नदी पर है", "नदी"),
        ("note the bell🔔rang", "🔔"),
        ("note to be or not to be", "to be or not"),
        ("scene The drowned chapel", "drowning"),
        ("debt Ada owes Rook a ward on the house", "rook ward"),
        ("harm Ada 1 a silver knife", "silver"),
        ("detail Rook drive to outlive the city", "outlive"),
        ("gear Ada a brass sextant", "sextant"),
        ("threat Something nests below --clock 4 --steps eggs hatch", "hatching"),
        ("npc Mother Gannet", "gannet"),
        ("alias Rook Magister", "magister"),
        ("roll Ada cool 4,3 --why under fire", "fire"),
        ("session start The Long Night", "long"),
    ],
)
def test_what_was_said_in_words_is_found(cast, line, words):
    with Campaign.open("campaign.shadows") as campaign:
        campaign.record_all([line.replace("under fire", '"under fire"'), "note 中田 is another"])
    assert entries(cast, words) == [6]


@pytest.mark.parametrize(
    "query",
    [
        '"bell',
        'bell"',
        "bell*",
        "(bell",
        "NEAR(bell)",
        "bell OR",
        "-bell",
        "^bell",
        "body:bell",
        "{bell}",
        "bell\0",
    ],
)
def test_quotes_and_operators_are_text(cast, query):
    cast.given("note near the body the bell or so\nnote nothing else")
    assert entries(cast, query) == [6]


def test_a_query_with_no_word_says_so(cast):
    cast.refuses('search "*"', "no word", status=2)
    assert "Nothing has those words" in cast.shows("search zebra")


def test_the_best_hits_come_first_each_with_its_session_and_scene(cast):
    cast.given("""
        session start
        scene The pier
        note A long tale of many things, in which a bell is heard once among the gulls and the rain
        note The bell, the bell!
        note A bellows
        roll Ada cool 4,3
        npc Bell
        note Taken back: bell
        undo
    """)
    assert entries(cast, "bell") == [12, 9, 8, 10]
    assert cast.shows("search gulls").endswith("rain\n   [session 1, The pier]\n")
    assert entries(cast, "cool") == []


def test_if_nothing_has_every_word_the_nearest_are_shown_as_such(cast):
    cast.given("note the river keeps what it is paid\nnote a river")
    [hit] = cast.json("search river keeps money")
    assert (hit["entry"], hit["lacks"]) == (6, ["money"])
    assert "Nothing has all" in cast.shows("search river keeps money")
    assert entries(cast, "river money") == []


def test_of_a_long_text_the_sentence_with_the_words_is_shown(cast):
    filler = "The tide is out. " * 40
    cast.given(f"note {filler}A key lies under the tide bell. {filler}")
    assert cast.shows("search bell tide") == "#6 A key lies under the tide bell.\n"


def test_a_screen_has_the_best_ten_and_json_has_all(cast):
    cast.given("note bell\n" * 12)
    assert cast.shows("search bell").count("#") == 10
    assert "There are more" in cast.shows("search bell")
    assert cast.shows("search bell --all").count("#") == len(cast.json("search bell")) == 12


def test_no_secret_changes_a_hit_or_its_rank(cast):
    cast.given("note bell bell rope\nnote bell rope rope\nscene Vesper's bell\nnpc Vesper --secret")
    before = cast.json("search bell rope"), cast.json("search bell rope zeal")
    cast.given("note rope --secret\n" * 20 + "note Vesper bell rope zeal")
    assert (cast.json("search bell rope"), cast.json("search bell rope zeal")) == before
    assert entries(cast, "vesper") == entries(cast, "secret") == []
    assert [hit["secret"] for hit in cast.json("search vesper --mc")] == [True] * 3


def test_a_player_can_search_but_not_list_secrets(cast):
    cast.given("note a bell\nnote another bell --secret")
    with Campaign.open("campaign.shadows") as campaign:
        assert (
            projections.converse(campaign, "search bell", player="Ada").text == "#6 Note: a bell\n"
        )
        with pytest.raises(UsageError, match="needs --mc"):
            projections.converse(campaign, "secrets", player="Ada")
        with pytest.raises(NotAllowedError):
            projections.converse(campaign, "secrets --mc", player="Ada")


def test_secrets_lists_each_with_the_line_that_reveals_it(cast):
    assert cast.shows("secrets --mc") == "Nothing is hidden.\n"
    cast.given("""
        npc Vesper --secret
        debt Rook owes Vesper his seat --secret
        note hush --secret
        clock Flood
        clock Flood --steps "one rises; two falls" --secret
        debt Ada owes Sam rent x3 --secret
        note told --secret
        reveal 12
    """)
    assert [(one["entry"], one["reveal"]) for one in cast.json("secrets --mc")] == [
        (6, ["reveal 6"]),
        (7, ["reveal 6", "reveal 7"]),
        (8, ["reveal 8"]),
        (10, ["reveal 10 --id s10.1"]),
        (10, ["reveal 10 --id s10.1 --id s10.2"]),
        (11, ["reveal 11"]),
    ]
    cast.given("reveal 10 --id s10.1")
    assert [step["text"] for step in cast.json("clocks")[0]["steps"]] == ["one rises"]


@pytest.mark.sample(2)
@pytest.mark.parametrize("seed", range(6))
def test_typing_the_lines_that_secrets_gives_leaves_nothing_hidden(seed):
    dice = random.Random(seed)
    with town() as campaign:
        for line in lines_for(dice, 40):
            with suppress(JournalError):
                campaign.record(line + dice.choice(["", " --secret"]))
        hidden = projections.secrets(campaign, mc=True)
        told = {row["entry"] for row in projections.log(campaign)}
        assert {one["entry"] for one in hidden} >= {
            r["entry"] for r in projections.log(campaign, mc=True)
        } - told
        assert hidden
        while hidden:
            secret = dice.choice(hidden)
            for line in secret["reveal"]:
                campaign.record(line)
            hidden = projections.secrets(campaign, mc=True)
            assert (secret["entry"], secret["text"]) not in [
                (o["entry"], o["text"]) for o in hidden
            ]
