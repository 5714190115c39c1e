"""What could come next on a line, for the prompt and the shell alike."""

import os
from collections.abc import Iterable
from glob import escape
from pathlib import Path

import projections
from cli.app import App
from cli.help import summary
from journal import JournalError
from journal.catalog import EVENTS
from journal.domain.command import Command
from journal.domain.terms import SCARS, STATS
from journal.language.parser import Parser, UnknownVerbError
from journal.language.syntax import COMMAND, Arg, Known, Opt
from journal.language.words import QUOTES, Word, split
from journal.rules.cast.facts import USUAL_DETAILS
from journal.rules.city.factions import POWER_FIELDS
from journal.rules.playbooks.advances import CHOICES
from journal.rules.sheet.fields import FIELDS
from journal.text.matching import loose, printable
from journal.text.paths import user_path
from projections.analytics import REPORTS

Offers = dict[str, str]  # each word, with a remark on it

_FIXED: dict[str, Iterable[str]] = {
    "STAT": STATS,
    "SCAR": SCARS,
    "KIND": CHOICES,
    "K": EVENTS,
    "REPORT": REPORTS,
    "FIELD": [
        field.removeprefix("stats.").removeprefix("ratings.")
        for field in (*FIELDS, *POWER_FIELDS, *USUAL_DETAILS)
    ],
}
_OF_THE_CAMPAIGN = {
    "WHO": "people",
    "CIRCLE": "circles",
    "MOVE": "moves",
    "PLAYBOOK": "playbooks",
    "CLOCK": "clocks",
    "ANY_MOVE": "all_moves",
    "OWN_MOVE": "own_moves",
    "KEY": "keys",
    "ENTRY": "threads",
    "POOL": "pools",
    "X": "scopes",
    "CONDITION": "conditions",
}
_WHY = "--why"
_AFTER_ADVANCE = {
    "stat": "STAT",
    "scar": "SCAR",
    "playbook": "PLAYBOOK",
    "basic-moves": "MOVE",
    "move": "ANY_MOVE",
    **dict.fromkeys(("rating", "status", "circle"), "CIRCLE"),
}


def complete(app: App, before: list[Word], line: str, incomplete: str) -> list[tuple[str, str]]:
    try:
        offers = _offers(app, before, line, incomplete)
    except JournalError:
        return []
    typed = loose(incomplete)
    offers = {text: about for text, about in offers.items() if printable(text) == text}
    starts = [text for text in offers if loose(text).startswith(typed)]
    fits = starts or [text for text in offers if f" {typed}" in loose(text)]
    if len(fits) == 2 and _WHY in fits:  # every verb has it, so it yields to the verb's own
        fits.remove(_WHY)
    return [(text, offers[text]) for text in fits]


def _offers(app: App, before: list[Word], line: str, incomplete: str) -> Offers:
    if not before:
        verbs = _verbs(app, object)
        is_a_verb = any(verb.startswith(loose(incomplete)) for verb in verbs)
        return verbs if is_a_verb else _values(app, "WHO", incomplete)
    parser, outer = Parser(line, app.catalog, app.lexicon()), None
    try:
        reading, matcher, options = parser.candidates(before)[0]
        if options.command:
            reading, matcher, options = parser.candidates(options.command, outer := options)[0]
    except UnknownVerbError:  # only who acts, so far
        said = {verb.says[0]: summary(verb) for verb in app.catalog.spoken() if verb.says}
        is_name = parser.lexicon.fit(Known.PERSON, before[0].text) and not outer
        return said | _values(app, "STAT|MOVE", incomplete) if is_name else {}
    if options.wanting:
        return _values(app, _label(options.wanting), incomplete)
    helps = {option.flag: option.help for _, option in options.form.options.values()}
    flags = {flag: helps.get(flag, "") for flag in options.flags()}
    if incomplete.startswith("-"):
        return flags
    offers: Offers = {}
    for field, arg in matcher.args[reading.place :]:
        if field in reading.given and not arg.many:
            continue
        if arg.after and loose(before[-1].text) != arg.after and not matcher.opening.before:
            return offers or {arg.after: ""}
        offers |= (
            _verbs(app, Command) if arg.label == COMMAND else _values(app, _label(arg), incomplete)
        )
        if field in options.form.required:
            return offers
    if label := _AFTER_ADVANCE.get(reading.given.get("choice", "")):
        return _values(app, label, incomplete)
    for field, phrase in options.form.phrases:
        if phrase.pattern == "_" and field not in reading.given and not reading.text:
            offers |= _values(app, _label(options.form.own[field]), incomplete)
    return offers or flags


def _verbs(app: App, kind: type) -> Offers:
    return {
        name: summary(verb)
        for name, verb in sorted(app.catalog.verbs().items())
        if issubclass(verb, kind)
    }


def _label(wanted: Arg | Opt) -> str:
    if wanted.names is Known.ANY_MOVE:
        return "CONDITION|OWN_MOVE" if isinstance(wanted, Opt) else "OWN_MOVE|ANY_MOVE"
    return "WHO" if wanted.names and wanted.names.is_someone else wanted.label


def _values(app: App, label: str, incomplete: str) -> Offers:
    offers: Offers = {}
    for piece in label.split("|"):
        if piece.islower() or piece.isdigit():
            offers[piece] = ""
        elif piece in _FIXED:
            offers |= dict.fromkeys(_FIXED[piece], "")
        elif piece == "VERB":
            offers |= _verbs(app, object)
        elif piece.startswith(("FILE", "PATH")):
            folder, start = os.path.split(incomplete)
            found = sorted(user_path(folder).glob(f"{escape(start)}*"))
            offers |= {str(Path(folder, path.name)): "" for path in found}
        elif piece in _OF_THE_CAMPAIGN:
            offers |= projections.vocabulary(app.campaign, mc=app.mc)[_OF_THE_CAMPAIGN[piece]]
    return offers


def complete_line(app: App, text: str) -> tuple[int, list[tuple[str, str]]]:
    """Where the word being typed starts, and what it could be."""
    words = split(text)
    # It starts at a quote that is still open, or else after the last space.
    opened = [word.start for word in words if word.text[:1] in QUOTES and not word.quoted]
    start = opened[-1] if opened else words[-1].start if text[-1:].strip() else len(text)
    before = [word for word in words if word.start < start]
    return start, complete(app, before, text, text[start:].strip(QUOTES))
