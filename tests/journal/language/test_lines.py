from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cli.app import PROGRAM
from journal import Campaign, JournalError, UsageError
from journal.language.lexicon import Lexicon
from journal.language.reader.parser import parse
from tests.effort import effort
from tests.table import all_verbs


def read(line):
    return parse(line, Lexicon())


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ('She said "run"', 'She said "run"'),
        ('a 6" blade', 'a 6" blade'),
        ("Ada's #12 bus", "Ada's #12 bus"),
        ('"all of it"', "all of it"),
        ("“all of it”", "all of it"),
        ('"Run," she said, "now"', '"Run," she said, "now"'),
        ("two  spaces — and -1", "two  spaces — and -1"),
        ("the pact --secret", "the pact"),
        ("-- --secret", "--secret"),
        (r"C:\new [b]x[/b] $HOME", r"C:\new [b]x[/b] $HOME"),
    ],
)
def test_free_text_is_kept_as_typed(typed, text):
    assert read(f"note {typed}").said.given["text"] == text


@pytest.mark.parametrize("dice", ["4,3", "4+3", "4 3", '"(4, 3)"', "--dice 4,3", "--dice=4+3"])
def test_dice_in_any_spelling(dice):
    assert read(f"roll Ada cool {dice}").said.given["dice"] == (4, 3)


@pytest.mark.parametrize("minus", "-−–—")
def test_a_word_processors_minus_is_a_minus(minus):
    assert read(f"forward Ada {minus}2").said.given["amount"] == -2


@pytest.mark.parametrize(
    "day",
    [
        "2026-03-14",
        "2026/3/14",
        "14/03/2026",
        "3/14/2026",
        "14.03.2026",
        "14 March 2026",
        "Mar 14th, 2026",
        "20260314",
    ],
)
def test_dates_in_the_usual_spellings(day):
    assert read(f'session start --date "{day}"').said.given["date"] == date(2026, 3, 14)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("session start --date 03/04/2026", "'03/04/2026' is ambiguous"),
        ("session start --date March", "not a whole date"),
        ('session start --date "Friday March 2026"', "not a whole date"),
        ("session start --date 2026-02-30", "not a whole date"),
        ("note the pact --secert", "no option '--secert'"),
        ("harm Ada", "needs N"),
        ("harm Ada lots", "not a whole number"),
        ("harm Ada 100", "out of range"),
        ("debt Ada owes Bo --count 100", "out of range"),
        ("merge Ada with Bo", "Expected 'into'"),
        ("forward Ada +1 --for", "needs a value"),
        ("amend 3 undo", "cannot stand inside"),
        pytest.param(f"npc {'x' * 101}", "at most 100", id="long name"),
        pytest.param(f"note {'x' * 20_001}", "at most 20,000", id="long text"),
        ("rumble Ada cool", "not a verb"),
    ],
)
def test_a_line_that_cannot_be_read_says_why(line, words):
    with pytest.raises(UsageError, match=words):
        read(line)


def test_the_limits_themselves_are_allowed(cast):
    cast.given(f"npc {'x' * 100}\nnote {'y' * 20_000}\nhold Ada 99").then("Ada", hold=99)


def test_json_and_dry_run_belong_to_the_outer_verb_wherever_they_stand():
    typed = read("amend --why slip 6 harm Bo 2 --json shot --dry-run")
    assert (typed.json, typed.dry_run, typed.said.given["why"]) == (True, True, "slip")
    assert typed.said.given["command"].given["text"] == "shot"


_KNOWN = [
    *["Ada", "Bo", "Rook", "Sam", "@2", "owes", "to", "into", "last", "start", "none", "--", '"'],
    *["0", "1", "6", "-1", "+2", "99", "2-6", "4,3", "1,1,1,1", "night", "blood", "status.wild"],
    *["cool", "streets", "broken", "stat", "basic-moves", "hold", "harm", "marks", "wolf", "scene"],
]


@st.composite
def lines(draw):
    verb = draw(st.sampled_from([v for _, v in sorted(all_verbs().items()) if v.appends]))
    likely = st.sampled_from([*_KNOWN, *verb.options])
    return " ".join([verb.name, *draw(st.lists(likely | likely | st.text(max_size=5), max_size=6))])


@settings(max_examples=effort(100, 500))
@given(st.text(st.characters(codec=None)) | lines())
def test_any_text_parses_or_is_refused_with_a_way_out(line):
    try:
        result = parse(line, Lexicon(), PROGRAM).said.verb.name
    except UsageError as error:
        result = error.message and error.hint
    assert result


def test_any_line_is_logged_or_refused_and_the_journal_stays_sound(cast):
    with Campaign.open("campaign.shadows") as campaign:

        @settings(max_examples=effort(100, 1000))
        @given(lines())
        def record(line):
            try:
                result = campaign.record(line).lines
            except JournalError as error:
                result = error.message and error.hint
            assert result

        record()
    assert cast.json("verify")["entries"] == len(cast.trail()) > effort(5, 20)
