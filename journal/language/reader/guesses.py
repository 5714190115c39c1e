"""What a line that was not taken may have meant. Whoever asks tries each guess on the rules."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from journal.domain.command import ChoiceDueError, LackError
from journal.domain.names import UnknownNameError
from journal.domain.terms import CIRCLES, SCARS, STATS
from journal.errors import JournalError
from journal.language.commands import said_of
from journal.language.english.patterns import DOUBT, LOOSE
from journal.language.grammar import GRAMMAR, Grammar
from journal.language.lexicon import Lexicon
from journal.language.reader.exact import lacking
from journal.language.reader.parser import Parser, TwoReadingsError, parse
from journal.language.reader.readings import Reading
from journal.language.reader.rehearsing import without_repeats
from journal.language.syntax import Said, several
from journal.language.words import split
from journal.rules.rolls.roll import NoCircleError

_WILDEST = 3 * DOUBT
_FURTHER = 2 * LOOSE + LOOSE // 2
_OPTIONS: dict[str, Sequence[dict[str, Any]]] = {
    "scar": [{"scar": scar} for scar in SCARS],
    "circle": [{"circle": circle} for circle in CIRCLES],
    "amount": [{"amount": amount} for amount in (1, 2, 3)],
    "choice": [{"choice": "stat", "text": stat} for stat in STATS],
    "what": [{"what": stat} for stat in STATS],
}
_NEWCOMERS = ("npc", "place", "faction")
_INSTEAD = {"roll": "use", "use": "roll", "clock": "tick", "tick": "clock"}


def guesses(line: str, lexicon: Lexicon, verbs: Grammar) -> Iterator[Said]:
    """The likeliest first."""
    parser, words = Parser(line, verbs, lexicon), split(line)
    with suppress(JournalError):
        try:
            yield (said := parser.parse(words).said)
            if said.verb.each:  # the rest of the line is an answer, and no sentence
                return
        except TwoReadingsError as two:
            yield from (parse(line, lexicon, verbs).said for line in two.lines)
            return
    with suppress(JournalError):
        readings = [one for one in parser.every_reading(words) if one.said.verb.command]
        least = min((one.cost for one in readings), default=0)
        for one in readings:
            if _sets_a_number_aside(one) and not _sets_a_number_aside(readings[0]):
                continue
            if not (one.said.given.get("command", one.said).given or type(one.doubt) is LackError):
                continue  # the line has an option that this verb has not
            if one.said.verb.name == "note" and one.cost >= LOOSE:  # it would lose words
                continue
            if one.said.given.get("text") == one.said.verb.name:  # its verb is no reason
                continue
            is_whole = one.is_whole and not one.has_a_stranger
            if one.cost <= min(_WILDEST, least + (DOUBT + _FURTHER if is_whole else _FURTHER)):
                yield without_repeats(one.said, lexicon)
                yield one.said


def _sets_a_number_aside(reading: Reading) -> bool:
    reasons = (part.given.get(part.frame.ways.reason, "") for part in reading.sentence.parts)
    return any(map(str.isdigit, "".join(reasons)))


def require_whole(said: Said, lexicon: Lexicon) -> None:
    for part in said.given.get(said.verb.nested or "", said).parts:
        if lack := lacking(part.verb, part.given, lexicon):
            raise lack


def mended(said: Said, error: JournalError, lexicon: Lexicon) -> Iterator[Said]:
    """Each small change that might answer the error."""
    if isinstance(error, ChoiceDueError):
        yield from map(said_of, error.follow_up.commands)
    if (nested := said.verb.nested) and (inner := said.given.get(nested)):
        yield from (
            Said(said.verb, said.given | {nested: one}) for one in mended(inner, error, lexicon)
        )
        return
    parts = said.parts
    if parts[1:] and parts[0].verb.name == "npc":  # it has had its newcomer
        return
    for place, part in enumerate(parts):
        for other in _changed(part, error, lexicon):
            yield several([*parts[:place], other, *parts[place + 1 :]])
    if isinstance(error, UnknownNameError) and not any(
        one.verb.missing(one.given) for one in parts
    ):
        yield several([Said(GRAMMAR.look_up("npc"), {"name": error.name}), said])
    elif len(parts) > 1:
        yield from parts


def _changed(said: Said, error: JournalError, lexicon: Lexicon) -> Iterator[Said]:
    verb, given = said
    named = {field: given[field] for field in verb.people if isinstance(given.get(field), str)}
    unclear = [field for field, name in named.items() if len(lexicon.characters(name)) != 1]
    changes: Sequence[dict[str, Any]] = []
    if unclear:
        name = named[unclear[0]]
        fits = lexicon.public(*([name] if lexicon.characters(name) else lexicon.like(name)))
        changes = [{unclear[0]: one} for one in fits]
    elif isinstance(error, UnknownNameError) and error.name in given.get("text", "") and verb.each:
        near = lexicon.public(*lexicon.like(error.name))
        changes = [{"text": given["text"].replace(error.name, one, 1)} for one in near]
    elif "circle" in given and verb.name in _NEWCOMERS and lexicon.public(given.get("name", "")):
        who = {"who": given["name"], "field": "circle", "value": given["circle"]}
        yield Said(GRAMMAR.look_up("set"), who)  # they are in the city already
    elif missing := verb.missing(given):
        people = [{missing[0]: pc} for pc in lexicon.pcs() if missing[0] in verb.people]
        changes = _OPTIONS.get(missing[0], people)
    else:
        if len(named) > 1:
            first, second, *_ = named
            changes = [{first: named[second], second: named[first]}]
        if isinstance(error, NoCircleError) and verb.name == "roll":
            changes = [{"using": circle} for circle in CIRCLES]
        if instead := GRAMMAR.find(_INSTEAD.get(verb.name, "")):
            yield Said(instead, {field: given[field] for field in given if field in instead.own})
    yield from (Said(verb, given | change) for change in changes)
