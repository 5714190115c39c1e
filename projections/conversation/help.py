"""Help, drawn from what each verb declares and from the topics in `help.toml`."""

import textwrap
import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from journal.errors import UsageError
from journal.language.grammar import Grammar
from journal.language.syntax import DRY_RUN, HELP, JSON, MC, SECRET, Opt, Verb
from journal.text.matching import loose
from journal.text.values import quoted
from journal.text.wording import did_you_mean

EVERYTHING = "all"
_WIDTH = 79
_FOR_NEW_VERBS = "night"  # the topic of a verb that none lists
_OPENING = "Usage: shadows VERB ...   It keeps the books for a game of Urban Shadows."
_BEFORE_THE_VERB = (
    Opt(
        "-j, --journal",
        "The journal's file or PostgreSQL address. Without it, we use SHADOWS_JOURNAL, or else the "
        ".shadows file in this folder or above it.",
        "PATH",
    ),
    Opt("--install-completion", "Let your shell complete verbs and names with Tab."),
    Opt("--version", "Show the version."),
)
_CLOSINGS = {
    "shell": "`shadows` alone says what to do next, and `shadows demo` plays a sample.",
    "prompt": "`quit` leaves the prompt.",
}


class Topic(NamedTuple):
    title: str
    text: str
    verbs: list[Verb]
    has_options: bool


@cache
def _teaching() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


def untaught() -> dict[str, str]:
    """The verbs whose job another does too, each with the line that is taught in its place."""
    return dict(_teaching()["untaught"])


def topics(grammar: Grammar) -> dict[str, Topic]:
    """By their names, with only such verbs as the grammar has."""
    left = {name: verb for name, verb in grammar.verbs().items() if name not in untaught()}
    found = {
        name: Topic(
            topic["title"],
            " ".join(topic["text"].split()),
            [left.pop(verb) for verb in topic.get("verbs", "").split() if verb in left],
            topic.get("options", False),
        )
        for name, topic in _teaching()["topics"].items()
    }
    found[_FOR_NEW_VERBS].verbs.extend(left.values())
    return {name: topic for name, topic in found.items() if topic.verbs or topic.has_options}


def summary(verb: Verb) -> str:
    return verb.paragraphs[0].partition(". ")[0].partition(": ")[0].rstrip(".")


def front_door(grammar: Grammar, place: str) -> list[str]:
    """It fits on a screen of 24 lines."""
    is_a_shell = place == "shell"
    lines = [_OPENING, ""] if is_a_shell else []
    lines.append("A first night")
    for line, text in _teaching()["first_night"].items():
        if is_a_shell or line.split()[0] not in ("init", "play"):
            lines.append(f"  {line:<27} {text}")
    help_ = "shadows help" if is_a_shell else "help"
    lines += ["", f"For more, name a verb, as in `{help_} roll`, or one of these topics:"]
    lines += _wrapped(", ".join([*topics(grammar), EVERYTHING]), "  ")
    return [*lines, _CLOSINGS[place]] if place in _CLOSINGS else lines


def help_on(word: str, grammar: Grammar, place: str) -> list[str]:
    """A verb's help, or a topic's; or both, where they share a name."""
    known, name = topics(grammar), loose(word)
    verb = grammar.find(word)
    if name == EVERYTHING:
        return _apart(_about_a_topic(topic, place) for topic in known.values())
    pages = [_about_a_topic(known[name], place)] if name in known else []
    pages += [about(verb)] if verb else []
    if not pages:
        raise UsageError(
            f"{quoted(word)} is not a verb or a topic.",
            f"{did_you_mean(word, [*grammar.verbs(), *known])}`help` lists the topics.",
        )
    return _apart(pages)


def about(verb: Verb) -> list[str]:
    pages = [_wrapped(verb.paragraphs[0]), [f"Example: {verb.example}"]]
    pages += map(_wrapped, verb.paragraphs[1:])
    if line := untaught().get(verb.name):
        pages.append([f"This does the same: {line}"])
    # A no-break space keeps an option with its value.
    spelt = verb.usage.replace(" ", "\xa0").replace("\xa0[", " [")
    usage = [line.replace("\xa0", " ") for line in _wrapped(spelt, "Usage: ")]
    options = (option for option in verb.offered.values() if option is not HELP)
    return _apart([*pages, [*usage, *_options(options)]])


def _about_a_topic(topic: Topic, place: str) -> list[str]:
    lines = [topic.title, *_wrapped(topic.text), ""]
    for verb in topic.verbs:
        lines += _wrapped(summary(verb), f"  {verb.name:<12} ")
        if verb.example != verb.name:
            lines.append(f"{'':<17}{verb.example}")
    if topic.has_options:
        lines += ["These go after the verb:", *_options((SECRET, MC, DRY_RUN, JSON))]
        lines += ["These go before it:", *_options(_BEFORE_THE_VERB)] if place == "shell" else []
    return lines


def _options(options: Iterable[Opt]) -> list[str]:
    labelled = ((f"{option.flag} {option.label}", option.help) for option in options)
    return [line for label, text in labelled for line in _wrapped(text, f"  {label:<26} ")]


def _apart(pages: Iterable[list[str]]) -> list[str]:
    return [line for page in pages for line in ("", *page)][1:]


def _wrapped(text: str, label: str = "") -> list[str]:
    indent = " " * len(label)
    return textwrap.wrap(
        text, _WIDTH, initial_indent=label, subsequent_indent=indent, break_on_hyphens=False
    )
