"""What could come next on a line, for the prompt and the shell alike."""

import os
from collections.abc import Iterable
from glob import escape
from pathlib import Path

from cli.app import App
from cli.help import summary
from cli.verb import all_verbs, look_up
from journal import JournalError
from journal._language.parser import Binder
from journal._language.syntax import COMMAND, PEOPLE
from journal._language.text import loose, printable
from journal._language.words import Word
from journal._rules.advances import CHOICES
from journal._rules.command import Command
from journal._rules.event import EVENTS
from journal._rules.names import names_of
from journal._rules.overrides import FIELDS
from journal._rules.terms import CIRCLES, SCARS, STATS
from projections._analytics import REPORTS

Offers = dict[str, str]  # each word, with a remark on it

_FIXED: dict[str, Iterable[str]] = {
    "STAT": STATS,
    "SCAR": SCARS,
    "KIND": CHOICES,
    "K": EVENTS,
    "REPORT": REPORTS,
    "FIELD": [field.removeprefix("stats.").removeprefix("ratings.") for field in FIELDS],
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
        return _verbs(object)
    binder = Binder(look_up(before[0].text), line, look_up, app.names).feed(before[1:])
    binder = binder.inner or binder
    if binder.wanting:
        return _values(app, binder.wanting.label, incomplete)
    helps = {option.flag: option.help for _, option in binder.form.options.values()}
    options = {flag: helps.get(flag, "") for flag in binder.flags()}
    if incomplete.startswith("-") or not binder.unfilled:
        return options
    arg = binder.unfilled[0][1]
    if arg.after and not binder.joiner_seen:
        return {arg.after: ""}
    if arg.label == COMMAND:
        return _verbs(Command)
    label = _AFTER_ADVANCE.get(binder.given.get("choice", ""), arg.label)
    return _values(app, label, incomplete)


def _verbs(kind: type) -> Offers:
    return {
        name: summary(verb) for name, verb in sorted(all_verbs().items()) if issubclass(verb, kind)
    }


def _values(app: App, label: str, incomplete: str) -> Offers:
    offers: Offers = {}
    for piece in label.split("|"):
        if piece.islower() or piece.isdigit():
            offers[piece] = ""
        elif piece in _FIXED:
            offers |= dict.fromkeys(_FIXED[piece], "")
        elif piece == "VERB":
            offers |= _verbs(object)
        elif piece.startswith(("FILE", "PATH")):
            folder, start = os.path.split(incomplete)
            offers |= {str(path): "" for path in sorted(Path(folder).glob(f"{escape(start)}*"))}
        else:
            offers |= _from_the_campaign(app, piece)
    return offers


def _from_the_campaign(app: App, label: str) -> Offers:
    view = app.view()
    state = view.state
    modifiers = [modifier for pc in state.pcs() for modifier in pc.modifiers]
    if label in PEOPLE:
        cast = sorted(state.characters.values(), key=lambda c: (c.state != "active", not c.is_pc))
        return {name: c.playbook or c.circle or "" for c in cast for name in names_of(c)}
    match label:
        case "CIRCLE":
            return {view.say.word(circle).lower(): "" for circle in CIRCLES}
        case "MOVE":
            moves = app.journal.rulebook().moves().items()
            return {k: m.name for k, m in moves if state.edition in m.editions and not m.own_verb}
        case "PLAYBOOK":
            books = app.journal.rulebook().playbooks().items()
            return {key: book.home for key, book in books if state.edition in book.editions}
        case "CLOCK":
            return {
                clock.name: f"{clock.filled} of {clock.size}" for clock in state.clocks.values()
            }
        case "POOL" | "X":
            return {
                m.scope: "" for m in modifiers if m.scope and (label == "X" or m.kind == "hold")
            }
        case "CONDITION":
            return {modifier.when: "" for modifier in modifiers if modifier.when}
    return {}
