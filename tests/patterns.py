"""Lines that are made from a frame's own pattern, for the cast of `hunter.session`."""

import re
import tomllib

from journal.language.english import phrasebook
from tests.table import ROOT

_PIECE = re.compile(r"\{[^}]*}|<[\w-]+>|\\.|\.\.\.|[()\[\]|?!~^$]|[^\s()\[\]|?!~^${\\]+")
_FILES = [
    tomllib.loads(p.read_text("utf-8")) for p in (ROOT / "journal/language/english").glob("*.toml")
]
_TABLES = [(name, table) for file in _FILES for name, table in file.items()]
PHRASES = {
    k: v for n, t in _TABLES for k, v in (t if n == "phrases" else t.get("phrases", {})).items()
}
ROLES = next(table for name, table in _TABLES if name == "roles")
FRAMES = list(
    dict.fromkeys((f.ways.verb, f.text) for f in phrasebook.phrasebook().frames if not f.is_a_guess)
)

_PEOPLE = {
    "who": "Oskar",
    "other": "Nadia",
    "on": "Tock",
    "by": "Wes",
    "to": "Bea",
    "others": "Wes",
}
_PEOPLE |= {"debtor": "Oskar", "creditor": "Mirabel", "instead": "Bea", "same": "Oskar"}
_PEOPLE |= {
    "of": "Bea",
    "wrong": "Wes",
    "helper": "Bea",
    "dealer": "Wes",
    "taken": "Tock",
    "was": "Tock",
}
_BY_VERB = {
    "spend": "Bea",
    "drop": "Bea",
    "advance": "Cormac",
    "amend": "Cormac",
    "strike": "Cormac",
}
_KINDS = {
    **dict.fromkeys(("new-name", "proper-name"), "Silas"),
    **dict.fromkeys(("title", "clock-title", "new-clock", "unknown-clock"), "Blue Moon"),
    **dict.fromkeys(("move", "named-move"), "mislead"),
    **dict.fromkeys(("used-move", "whole-used-move"), "wolf form"),
    **dict.fromkeys(("any-move", "whole-move"), "bloodhound"),
    **dict.fromkeys(("stat", "trait", "whole-trait"), "mind"),
    **dict.fromkeys(("circle", "status"), "night"),
    **dict.fromkeys(("number", "amount", "small", "negated", "session"), "2"),
    **dict.fromkeys(("signed", "plus"), "+1"),
    **dict.fromkeys(("entry", "entries"), "28"),
    "minus": "-1",
    "fraction": "3/6",
    "out-of-five": "3/5",
    "call": "4,5",
    "double": "fours",
    "total": "9",
    "outcome": "weak",
    "thrown": "2d6+1",
    "pronoun": "him",
    "clock": "Eclipse",
    "place": "Union Depot",
    "faction": "Ashen Court",
    "circle-move": "streets",
    "scar": "broken",
    "changing-move": "alpha dog",
    "playbook": "imp",
    **dict.fromkeys(("step", "open-step"), "territory"),
    **dict.fromkeys(("answer", "new-answer", "swapped-in"), "Blue Moon"),
    "picked": "charm",
    "traits": "mind and wild",
    "gear": "lantern",
    "hub": "Downtown",
    "word": "gold",
    "rest": "rain at dawn",
    "condition": "against Tock",
}
_SAID = {"arrow": "->", "from-arrow": "<-"}


def example(verb, text, dice):
    return " ".join(_chosen(_ways(iter(_PIECE.findall(text))), verb, dice)).replace(" 's", "'s")


def _ways(pieces):
    ways = [[]]
    for piece in pieces:
        if piece in ")]":
            break
        if piece == "|":
            ways.append([])
        elif piece == "?":
            ways[-1][-1] = [[ways[-1][-1]], []]
        else:
            ways[-1].append(_ways(pieces) if piece in "([" else piece)
    return ways


def _chosen(ways, verb, dice):
    for step in dice.choice(ways):
        if isinstance(step, list):
            yield from _chosen(step, verb, dice)
        elif step[0] == "<":
            yield example(verb, PHRASES[step[1:-1]], dice)
        elif step[0] == "{":
            yield from _value(step[1:-1], verb)
        elif step not in ("...", "!", "~", "^", "$"):
            yield _SAID.get(step, step.removeprefix("\\"))


def _value(slot, verb):
    role, _, kind = slot.partition(":")
    if "=" not in slot and (role := role.rstrip("+*")) not in ("ask", "corrects"):
        kind = kind or ROLES.get(role, role)
        yield _KINDS.get(kind) or (role == "who" and _BY_VERB.get(verb)) or _PEOPLE[role]
