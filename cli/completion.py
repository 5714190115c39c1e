"""What could come next on a line, for the prompt and the shell alike."""

import os
from collections.abc import Iterable
from contextlib import suppress
from glob import escape
from pathlib import Path

import projections
from journal import JournalError
from journal.catalog import EVENTS
from journal.domain.terms import SCARS, STATS, typed_field
from journal.language.lexicon import Known
from journal.language.reader.exact import Exact
from journal.language.reader.options import as_its_variant, flagged, is_outers, name_at
from journal.language.reader.parser import Parser
from journal.language.syntax import COMMAND, Arg, Opt
from journal.language.words import Word, split
from journal.rules.playbooks.advances import CHOICES, DETAILS
from journal.rules.sheet.by_hand import READERS
from journal.text.matching import QUOTES, loose, printable
from journal.text.paths import user_path
from projections.analytics import REPORTS, own_reports
from projections.conversation.help import summary, topics
from projections.conversation.talk import Talk

Words = dict[str, str]  # each word, with a remark on it

_FIXED: dict[str, Iterable[str]] = {
    "STAT": STATS,
    "SCAR": SCARS,
    "KIND": CHOICES,
    "K": EVENTS,
    "FIELD": list(map(typed_field, READERS)),
}
_OF_THE_CAMPAIGN = {
    "WHO": "people",
    "CIRCLE": "circles",
    "MOVE": "moves",
    "PLAYBOOK": "playbooks",
    "CLOCK": "clocks",
    "HUB": "hubs",
    "STEP": "steps",
    "ANY_MOVE": "all_moves",
    "OWN_MOVE": "own_moves",
    "KEY": "keys",
    "ENTRY": "threads",
    "POOL": "pools",
    "X": "scopes",
    "CONDITION": "conditions",
}
_WHY = "--why"
_IN_WORDS = {"roll": "WHO", "odds": "WHO", "use": "WHO", "pc": "PLAYBOOK", "cast": "CIRCLE"}
_IN_WORDS |= dict.fromkeys(("npc", "place", "faction"), "CIRCLE")
_DOINGS = {
    **{f"{verb}s": verb for verb in ("roll", "assist", "hinder", "refuse", "honor", "forgive")},
    **{f"{verb}s": verb for verb in ("forfeit", "transfer", "heal", "mark", "shift", "hold")},
    **{f"{verb}s": verb for verb in ("spend", "drop", "learn", "use", "advance", "die", "retire")},
    **{verb: verb for verb in ("harm", "scar", "intimacy", "forward", "ongoing")},
    "owes": "debt",
    "cashes": "cash",
    "corruption": "corrupt",
}
_AFTER_ADVANCE = {choice: label for choice, (label, _) in DETAILS.items()}
_AFTER_ADVANCE |= {"basic-moves": "MOVE", "move": "ANY_MOVE"}


def complete(talk: Talk, before: list[Word], line: str, incomplete: str) -> list[tuple[str, str]]:
    try:
        found = _next_words(talk, before, line, incomplete)
    except JournalError:
        return []
    typed = loose(incomplete)
    found = {text: about for text, about in found.items() if printable(text) == text}
    starts = [text for text in found if loose(text).startswith(typed)]
    fits = starts or [text for text in found if f" {typed}" in loose(text)]
    if len(fits) == 2 and _WHY in fits:  # every verb has it, so it yields to the verb's own
        fits.remove(_WHY)
    return [(text, found[text]) for text in fits]


def _next_words(talk: Talk, before: list[Word], line: str, incomplete: str) -> Words:
    if not before:
        verbs = _verbs(talk)
        is_a_verb = any(verb.startswith(loose(incomplete)) for verb in verbs)
        return verbs if is_a_verb else _values(talk, "WHO", incomplete)
    parser = Parser(line, talk.verbs, talk.lexicon())
    words, flags = parser.apart(before)
    verb, outer = parser.verb_of(words), None
    if verb and verb.nested and words[2:]:
        verb, outer, words = parser.verb_of(words[2:]), verb, words[2:]
    if verb is None:
        return _after_a_name(talk, parser, words, incomplete)
    options = (outer.flags if outer else {}) | verb.offered
    last = options.get(flags[-1].name) if flags and flags[-1].value is None else None
    if last and last.label:
        return _values(talk, _label(last), incomplete)
    own = {*verb.options, *verb.variants}
    helps = {flag: option.help if flag in own else "" for flag, option in options.items()}
    if incomplete.startswith("-"):
        return helps
    verb, words, flags = as_its_variant(verb, words, flags)
    given = flagged(verb, (flag for flag in flags if not is_outers(flag, verb, outer)))
    so_far = Exact(verb, words[1:], line, parser.lexicon, given, is_greedy=True)
    found: Words = {}
    for field, arg in so_far.left:
        if arg.after and loose(before[-1].text) != arg.after:
            return found or {arg.after: ""}
        is_a_command = arg.label == COMMAND
        found |= (
            _verbs(talk, of_play=True) if is_a_command else _values(talk, _label(arg), incomplete)
        )
        if field in verb.required:
            return found
    if label := _AFTER_ADVANCE.get(so_far.given.get("choice", "")):
        return _values(talk, label, incomplete)
    return found | _values(talk, _IN_WORDS.get(verb.name, ""), incomplete) or helps


def _after_a_name(talk: Talk, parser: Parser, words: list[Word], incomplete: str) -> Words:
    """What someone may do; and after that, whom or what it may be about."""
    name, end = (
        name_at(words, 0, Known.PERSON, parser.lexicon, is_greedy=True) if words else ("", 0)
    )
    if not parser.lexicon.fit(Known.PERSON, name):
        return {}
    if words[end:]:
        is_rolling = loose(words[-1].text) in ("rolls", "roll")
        return _values(talk, "STAT|MOVE" if is_rolling else "WHO|CIRCLE", incomplete)
    said = {word: summary(talk.verbs.look_up(verb)) for word, verb in _DOINGS.items()}
    return said | _values(talk, "STAT|MOVE", incomplete)


def _verbs(talk: Talk, *, of_play: bool = False) -> Words:
    verbs = sorted(talk.verbs.verbs().items())
    return {name: summary(verb) for name, verb in verbs if verb.is_play or not of_play}


def _label(wanted: Arg | Opt) -> str:
    if wanted.names is Known.ANY_MOVE:
        return "CONDITION|OWN_MOVE" if isinstance(wanted, Opt) else "OWN_MOVE|ANY_MOVE"
    return "WHO" if wanted.names and wanted.names.is_someone else wanted.label


def _values(talk: Talk, label: str, incomplete: str) -> Words:
    found: Words = {}
    for piece in label.split("|"):
        if piece.islower() or piece.isdigit():
            found[piece] = ""
        elif piece in _FIXED:
            found |= dict.fromkeys(_FIXED[piece], "")
        elif piece == "REPORT":
            found |= dict.fromkeys(REPORTS, "")
            with suppress(JournalError):  # there may be no journal
                own = own_reports(talk.campaign)
                found |= {name: "your own" for name in own if name not in REPORTS}
        elif piece == "VERB":
            found |= _verbs(talk)
        elif piece == "TOPIC":
            found |= {name: topic.title for name, topic in topics(talk.verbs).items()}
        elif piece.startswith(("FILE", "PATH")):
            folder, start = os.path.split(incomplete)
            paths = sorted(user_path(folder).glob(f"{escape(start)}*"))
            found |= {str(Path(folder, path.name)): "" for path in paths}
        elif piece in _OF_THE_CAMPAIGN:
            found |= projections.vocabulary(talk.campaign, mc=talk.mc)[_OF_THE_CAMPAIGN[piece]]
    return found


def complete_line(talk: Talk, text: str) -> tuple[int, list[tuple[str, str]]]:
    """Where the word being typed starts, and what it could be."""
    words = split(text)
    # It starts at a quote that is still open, or else after the last space.
    opened = [word.start for word in words if word.text[:1] in QUOTES and not word.quoted]
    start = opened[-1] if opened else words[-1].start if text[-1:].strip() else len(text)
    before = [word for word in words if word.start < start]
    return start, complete(talk, before, text, text[start:].strip(QUOTES))
