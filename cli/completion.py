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
from journal.language.parser import Binder
from journal.language.paths import user_path
from journal.language.syntax import COMMAND, Arg, Known, Opt
from journal.language.text import loose, printable
from journal.language.words import Word
from journal.rules.advances import CHOICES
from journal.rules.overrides import FIELDS
from projections.analytics import REPORTS

Offers = dict[str, str]  # each word, with a remark on it

_FIXED: dict[str, Iterable[str]] = {
    "STAT": STATS,
    "SCAR": SCARS,
    "KIND": CHOICES,
    "K": EVENTS,
    "REPORT": REPORTS,
    "FIELD": [field.removeprefix("stats.").removeprefix("ratings.") for field in FIELDS],
}
_OF_THE_CAMPAIGN = {
    "WHO": "people",
    "CIRCLE": "circles",
    "MOVE": "moves",
    "PLAYBOOK": "playbooks",
    "CLOCK": "clocks",
    "POOL": "pools",
    "X": "scopes",
    "CONDITION": "conditions",
}
_AFTER_ADVANCE = {
    "stat": "STAT",
    "scar": "SCAR",
    "playbook": "PLAYBOOK",
    "basic-moves": "MOVE",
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
    return [(text, offers[text]) for text in fits]


def _offers(app: App, before: list[Word], line: str, incomplete: str) -> Offers:
    if not before:
        return _verbs(app, object)
    look_up = app.catalog.look_up
    binder = Binder(look_up(before[0].text), line, look_up, app.names).feed(before[1:])
    binder = binder.inner or binder
    if binder.wanting:
        return _values(app, _label(binder.wanting), incomplete)
    helps = {option.flag: option.help for _, option in binder.form.options.values()}
    options = {flag: helps.get(flag, "") for flag in binder.flags()}
    if incomplete.startswith("-") or not binder.unfilled:
        return options
    arg = binder.unfilled[0][1]
    if arg.after and not binder.joiner_seen:
        return {arg.after: ""}
    if arg.label == COMMAND:
        return _verbs(app, Command)
    label = _AFTER_ADVANCE.get(binder.given.get("choice", ""), _label(arg))
    return _values(app, label, incomplete)


def _verbs(app: App, kind: type) -> Offers:
    return {
        name: summary(verb)
        for name, verb in sorted(app.catalog.verbs().items())
        if issubclass(verb, kind)
    }


def _label(wanted: Arg | Opt) -> str:
    return "WHO" if wanted.names is Known.PERSON else wanted.label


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
