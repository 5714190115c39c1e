"""Finding what the rulebook and the sheets in a line have: a step of setting up, gear, or a hub."""

from collections.abc import Iterator

from journal.domain.state import Character, Picked
from journal.language.answers import step_called
from journal.language.reader.line import Line, Tag
from journal.language.reader.tokens import spelt
from journal.rules.cast.facts import facts_of
from journal.rules.playbooks.steps import held_for, steps_of
from journal.text.matching import SMALL_WORDS, bare

_LONGEST_STEP = 3  # tokens


def _named(line: Line) -> list[Character]:
    names = {name: None for at in range(len(line)) for name in line.names_at(at)}
    return [
        one for name in (*names, line.lexicon.me) if name for one in line.lexicon.characters(name)
    ]


def step(line: Line, at: int, *, is_open: bool = False) -> Iterator[Tag]:
    """Once a Wolf has a territory, "Ada's territory is Hell" is prose."""
    state, rulebook = line.lexicon.present, line.lexicon.rulebook()
    for pc in (one for one in _named(line) if one.is_pc) if line[at].key.isalpha() else ():
        steps = steps_of(pc, state, rulebook)
        for end in line.ends(at)[:_LONGEST_STEP]:
            key = line[end - 1].key.isalnum() and step_called(spelt(line.tokens[at:end]), steps)
            if not key:
                continue
            has = (
                len(held_for(steps[key], pc, state, rulebook)),
                pc.picked.count(Picked(key, False)),
            )
            if not is_open or max(has) < steps[key].picks:
                yield Tag(end, key)


def answer(line: Line, at: int) -> Iterator[Tag]:
    """The rest of the line, if it starts with a name. "Burning" is no territory without one."""
    rest = line.tagged("rest", at)
    return (tag for tag in rest if tag.value.removeprefix("the ")[:1].isupper())


def traits(line: Line, at: int) -> Iterator[Tag]:
    """The rest of the line, if it is nothing but stats and Circles."""
    words = [place for place in range(at, len(line)) if line[place].key.isalpha()]
    if words and all(line.tagged("trait", place) or line[place].key == "and" for place in words):
        yield Tag(len(line), spelt(line.tokens[at:]))


def gear(line: Line, at: int) -> Iterator[Tag]:
    """By whole words of it."""
    state = line.lexicon.present
    pieces = (fact for one in _named(line) for fact in facts_of(state, one.id, "gear"))
    known = [f" {bare(fact.text)} " for fact in pieces if not state.is_secret(fact.id)]
    for end in line.ends(at) if line[at].key not in SMALL_WORDS else ():
        words = spelt(line.tokens[at:end])
        if line[end - 1].key not in SMALL_WORDS and any(f" {bare(words)} " in one for one in known):
            yield Tag(end, words)


def hub(line: Line, at: int) -> Iterator[Tag]:
    for end in line.ends(at)[:_LONGEST_STEP]:
        words = bare(spelt(line.tokens[at:end]))
        for key, one in line.lexicon.rulebook().hubs().items():
            if words == bare(one.name):
                yield Tag(end, key)
