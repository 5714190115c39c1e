"""Every frame, by lines that are made from its own pattern."""

import random
from pathlib import Path

import pytest

from journal import Campaign
from journal.frontend.lines import lexicon_of
from journal.language.english.phrasebook import phrasebook
from journal.language.reader.readings import Frames
from journal.language.words import split
from projections.conversation.talk import VERBS
from tests.patterns import FRAMES, example

TRIES = 6


@pytest.fixture(scope="module")
def campaign(tmp_path_factory):
    with Campaign.blank(tmp_path_factory.mktemp("frames") / "cast.db") as campaign:
        campaign.run(Path(__file__).parent / "tables" / "hunter.session")
        yield campaign


@pytest.fixture(scope="module")
def setting_up(tmp_path_factory):
    """Some frames are about gear on a sheet, or about a pick that was just made."""
    with Campaign.blank(tmp_path_factory.mktemp("frames") / "cast.db") as campaign:
        campaign.run(Path(__file__).parent / "tables" / "hunter.session")
        campaign.record("amend 28 pick Cormac relic a charm")
        campaign.record_all(["gear Oskar a lantern", "pick Oskar moves Bloodhound"])
        yield campaign


def frames_of(campaign, line):
    return Frames(split(line), line, [], lexicon_of(lambda: campaign, can_ask=True), VERBS, None)


def texts(reading):
    return {(part.frame.ways.verb, part.frame.text) for part in reading.sentence.parts}


def examples(verb, text, count):
    dice = random.Random(text)
    for _ in range(count):
        # An everyday frame needs more than itself, such as the dice.
        line = " ".join(example(verb, text, dice).split())
        yield from (line, f"{line}, 4,5") if phrasebook().verbs[verb].is_wary else [line]
        if "{who:pronoun}" in text:  # which needs someone to have been named
            yield f"Oskar attacks Tock 4,5 and {line}"


def thief(campaign, verb, text, line):
    """Another verb that would log the line without asking, though the frame reads it too."""
    best = frames_of(campaign, line).best()
    if not best or not best[0].is_sure or not best[0].said.verb.command:
        return None
    if any(verb == other for reading in best for other, _ in texts(reading)):
        return None
    own = (one for one in frames_of(campaign, line).every() if texts(one) == {(verb, text)})
    return texts(best[0]) if any(one.is_sure for one in own) else None


@pytest.mark.sample(8)
@pytest.mark.parametrize("verb", sorted({verb for verb, _ in FRAMES} - {"story"}))
def test_each_frame_reads_a_line_of_its_own_and_no_other_verb_steals_one(
    campaign, setting_up, verb
):
    idle, stolen = [], []
    for text in (text for own, text in FRAMES if own == verb):
        best = (
            one
            for table in (campaign, setting_up)
            for line in examples(verb, text, 40)
            for one in frames_of(table, line).best()
        )
        idle += [] if any((verb, text) in texts(reading) for reading in best) else [text]
        for line in examples(verb, text, TRIES if verb != "roll" else 2):
            stolen += [(line, other)] if (other := thief(campaign, verb, text, line)) else []
    assert (idle, stolen) == ([], [])


def test_a_thief_is_found(campaign, monkeypatch):
    book = phrasebook()
    honest = next(frame for frame in book.frames if frame.text == "{who} retire")
    theft = honest._replace(ways=book.verbs["die"], text="a thief")
    dearer = honest._replace(
        steps=[*honest.steps[:1], book.compiler.pattern("{thing:word}"), *honest.steps[1:]]
    )
    cheaper = theft._replace(
        steps=[*honest.steps[:1], book.compiler.pattern("zork"), *honest.steps[1:]]
    )
    monkeypatch.setattr(book, "frames", [dearer, cheaper])
    assert thief(campaign, "retire", honest.text, "Oskar zork retires") == {("die", "a thief")}


def test_every_frame_is_of_a_verb_and_keeps_its_reason_in_a_field():
    for name, ways in phrasebook().verbs.items():
        assert name == "story" or ways.reason in ("", *VERBS.look_up(name).own)
