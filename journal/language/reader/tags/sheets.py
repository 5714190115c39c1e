"""Finding what the rulebook and the sheets in a line have: a step of setting up, gear, or a hub."""

from collections.abc import Iterator

from journal.domain.state import Character
from journal.errors import UsageError
from journal.language.answers import step_called
from journal.language.reader.line import Line, Tag
from journal.language.reader.repicking import picks_at, picks_like
from journal.language.reader.tokens import spelt
from journal.rules.cast.facts import facts_of
from journal.rules.playbooks.steps import held_for, steps_of
from journal.text.matching import SMALL_WORDS, bare

_LONGEST_STEP = 3  # tokens
_INSTEAD = ("instead", "not", "rather")
_MAY_BE_A_COMMAND = UsageError(
    "That could be a new answer, or a new entry.", "For a new answer: amend N pick WHO STEP ANSWER"
)


def _named(line: Line, before: int | None = None) -> list[Character]:
    names = [name for at in range(before or len(line)) for name in line.names_at(at)]
    fits = (
        one for name in (*names, line.lexicon.me) if name for one in line.lexicon.characters(name)
    )
    return list({one.id: one for one in fits}.values())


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
                len(pc.answers_to(key)),
            )
            if not is_open or max(has) < steps[key].picks:
                yield Tag(end, key)


def answer(line: Line, at: int) -> Iterator[Tag]:
    """The rest of the line, if it starts with a name. "Burning" is no territory without one."""
    rest = line.tagged("rest", at)
    return (tag for tag in rest if tag.value.removeprefix("the ")[:1].isupper())


def new_answer(line: Line, at: int) -> Iterator[Tag]:
    """The rest of the line, in place of an earlier answer."""
    before = line.tagged("entry", at - 1)
    latest = next((entry for entry, _ in line.lexicon.recent()), 0)
    entry = before[0].value if before and before[0].value != "last" else latest
    if line[at].text and picks_at(entry, line.lexicon):
        names = line.tagged("known", at)
        is_a_sentence = names and line[max(tag.end for tag in names)].key.isalpha()  # Rook is Wild
        doubts = (_MAY_BE_A_COMMAND,) if is_a_sentence else ()
        yield Tag(len(line), spelt(line.tokens[at:]), doubts=doubts)


def swapped_in(line: Line, at: int) -> Iterator[Tag]:
    """The words before "instead of"."""
    ends = (end for end in range(at + 1, len(line)) if line[end].key in _INSTEAD)
    return (Tag(end, spelt(line.tokens[at:end]).rstrip(",")) for end in ends)


def picked(line: Line, at: int) -> Iterator[Tag]:
    """The rest of the line, if it is something that a PC in it has picked."""
    words = spelt(line.tokens[at:])
    found = [one for pc in _named(line, at) for one in picks_like(words, pc, line.lexicon)]
    if len(found) == 1:
        yield Tag(len(line), found[0])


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
