"""Finding who is named."""

from collections.abc import Callable, Iterator

from journal.domain.state import Character
from journal.errors import UsageError
from journal.language.english.patterns import DOUBT, FILLER, LOOSE, UNKNOWN, WEAK, Sign
from journal.language.lexicon import Fit, Known
from journal.language.reader.line import Line, Someone, Tag, Unknown
from journal.language.reader.tokens import spelt
from journal.text import values
from journal.text.matching import SMALL_WORDS
from journal.text.wording import did_you_mean


def person(line: Line, at: int) -> Iterator[Tag]:
    token = line[at]
    if name := token.in_quotes:
        is_known = line.lexicon.fit(Known.PERSON, name)
        yield Tag(at + 1, name) if is_known else Tag(at + 1, Unknown(name), UNKNOWN)
    elif token.text and token.forms:
        yield from _by_no_name(line, at)
        names = list(_names(line, at))
        yield from _known(line, at, names) if names else _not_known(line, at)


def _by_no_name(line: Line, at: int) -> Iterator[Tag]:
    key, lexicon = line[at].key, line.lexicon
    if key in ("i", "me") and lexicon.me:
        yield Tag(at + 1, lexicon.me)
    if at and line.is_in("pronouns", at):
        yield Tag(at + 1, Someone.MENTIONED)
    if line[at - 1].key == "our" and (playbook := lexicon.rulebook().playbook_key(key)):
        pcs = lexicon.present.active_pcs()
        yield from (Tag(at + 1, pc.name) for pc in pcs if pc.playbook == playbook)
    if line.is_in("titles", at):
        for tag in line.tagged("person", at + 1 + (line[at + 1].key == ".")):
            if type(tag.value) is str:
                yield tag._replace(cost=tag.cost + FILLER)


def _names(line: Line, at: int) -> Iterator[tuple[int, str, Fit]]:
    """Each run of tokens from here that is a name or part of one, the shortest first."""
    for end in line.ends(at):
        tokens, last = line.tokens[at:end], line[end - 1]
        if not last.forms or (
            last.is_mark and end > at + 1 and not line.is_in("in_a_name", end - 1)
        ):
            return
        spellings = (spelt(tokens), " ".join(token.text for token in tokens))  # guard2
        fit, name = max((line.lexicon.fit(Known.PERSON, name), name) for name in spellings)
        least = Fit.EXACT if last.is_mark else Fit.WORDS if end > at + 1 else Fit.START
        if not fit:
            return
        if fit >= least and last.text and not (last.is_mark and end > at + 1):
            yield end, name, fit


def _known(line: Line, at: int, names: list[tuple[int, str, Fit]]) -> Iterator[Tag]:
    *shorter, (end, name, fit) = names
    for earlier, whole, _ in (one for one in shorter if one[2] is Fit.EXACT):
        # The Al of Al Green is hardly meant, but the 2 of Guard 2 may well be a number.
        yield Tag(earlier, whole, 0 if line[earlier].key[:1].isdigit() else WEAK)
    token = line[at]
    is_slight = end == at + 1 and (
        token.key in SMALL_WORDS | {"i"} or not (token.key[:1].isalpha() or token.key[:1] == "@")
    )
    if fit is Fit.EXACT or (fit is Fit.WORDS and not is_slight):
        yield Tag(end, name)
    elif not is_slight and not line.is_in("articles", at - 1):  # "the car" is not Carla
        yield Tag(end, name, WEAK, 0 if len(name) > 2 and line.is_strange(token) else Sign.EVERYDAY)


def _not_known(line: Line, at: int) -> Iterator[Tag]:
    token, end = line[at], at + 1
    owner = token.text[:-1] if _may_be_an_owner(line, at) else ""
    if owner and line.lexicon.fit(Known.PERSON, owner) >= Fit.WORDS:
        yield Tag(end, owner, WEAK)  # pims debt
    elif line.is_strange(token) and token.text[:1].isalpha():
        while token.text.istitle() and line[end].text.istitle() and line.is_strange(line[end]):
            end += 1
        if len(name := spelt(line.tokens[at:end])) <= values.MAX_NAME:
            yield Tag(end, Unknown(name), UNKNOWN - WEAK if line.lexicon.near(name) else UNKNOWN)


def _may_be_an_owner(line: Line, at: int) -> bool:
    """Unlike the guards of "3 guards"."""
    is_counted = line.tagged("amount", at - 1)
    return line[at].key.endswith("s") and not (is_counted or line.is_of_a_move(line[at]))


def actor(line: Line, at: int) -> Iterator[Tag]:
    """Who rolls. An NPC does not, so any other reading is likelier."""
    for tag in line.tagged("person", at):
        if type(tag.value) is Unknown and not at:
            if tag.value.islower() and not line.lexicon.like(tag.value):
                continue
            near = did_you_mean(tag.value, " ".join(line.lexicon.pcs()).split())
            message = f"No PC is called {values.quoted(tag.value)}."
            doubt = UsageError(message, f"{near}`cast` lists everyone.")
            yield tag._replace(cost=tag.cost - DOUBT, doubts=(doubt,))
        elif type(tag.value) is str and not line.lexicon.fit(Known.PC, tag.value):
            yield tag._replace(cost=tag.cost + 4 * LOOSE)
        else:
            yield tag


def by_whole_words(line: Line, at: int) -> Iterator[Tag]:
    return (tag for tag in line.tagged("person", at) if not tag.cost)


def pronoun(line: Line, at: int) -> Iterator[Tag]:
    return (tag for tag in line.tagged("person", at) if tag.value is Someone.MENTIONED)


def such(is_such: Callable[[Character], bool], line: Line, at: int) -> Iterator[Tag]:
    for tag in line.tagged("person", at):
        if type(tag.value) is str and any(map(is_such, line.lexicon.characters(tag.value))):
            yield tag
