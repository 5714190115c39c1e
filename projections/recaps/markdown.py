"""A recap in Markdown, in which users' text stays text."""

import re
from collections.abc import Iterator

from journal.text.matching import printable
from projections.recaps.retelling import Told, heading

# Markdown's marks anywhere in a line, and those that count only at its start or end. A `>` quotes
# only at the start, so an arrow is left as typed.
_MARKUP = re.compile(r"[\\`*_\[\]<|~]|(?<![-=])>|&(?=#?\w+;)|^[#+=-]|(?<=\d)[.)](?= |$)|#$|@(?=\w)")
_MARKUP_OR_ADDRESS = re.compile(
    rf"(?P<address>\bhttps?://[\w.~:/?#!$&'+,;=%-]*[\w/=~-])|{_MARKUP.pattern}"
)


def markdown(told: Told) -> Iterator[str]:
    yield f"# {_text(heading(told))}" + (f", for {_text(told['who'])}" if told["who"] else "")
    if told["date"]:
        absent = f", without {_text(', '.join(told['absent']))}" if told["absent"] else ""
        yield from ("", f"Played on {told['date']}{absent}.")
    yield from _section("In short", [_text(line) for line in told["highlights"]])
    if not told["scenes"]:
        yield from ("", "Nothing yet.")
    yield from _scenes(told, "before", "play", "wrap_up")
    yield from _section(
        f"Where {_text(told['who'])} stands" if told["who"] else "Where everyone stands",
        [f"**{_text(pc['who'])}** {_text(pc['text'])}" for pc in told["standing"]],
    )
    for pc in told["standing"] if told["who"] else ():
        for key, verb in (("owes", "owes"), ("owed", "is owed")):
            debts = [_debt(debt) for debt in pc[key]]
            yield from _section(f"What {_text(pc['who'])} {verb}", debts or ["Nothing."])
    yield from _scenes(told, "after")


def _scenes(told: Told, *parts: str) -> Iterator[str]:
    last = None
    for scene in told["scenes"]:
        if (part := scene["part"]) in parts:
            depth = "###" if part == last != "play" else "##"  # a scene within the downtime
            title = _text(scene["title"] or "The session")
            yield from ("", f"{depth} {title} (secret)" if scene["secret"] else f"{depth} {title}")
            if scene["beats"]:
                yield ""
            for beat in scene["beats"]:
                text = f"*{_text(beat['text'])}*" if beat["kind"] == "note" else _text(beat["text"])
                yield f"- {text} (secret)" if beat["secret"] else f"- {text}"
            last = part


def _section(title: str, items: list[str]) -> list[str]:
    return ["", f"## {title}", "", *(f"- {item}" for item in items)] if items else []


def _debt(debt: Told) -> str:
    reason = f": {_text(debt['reason'])}" if debt["reason"] else ""
    flags = "".join(f" ({flag})" for flag in ("called", "secret") if debt[flag])
    return f"**{_text(debt['who'])}**{reason}{flags}"


def _text(text: str) -> str:
    return _MARKUP_OR_ADDRESS.sub(_as_text, printable(text.strip()))


def _as_text(found: re.Match[str]) -> str:
    """In brackets, an address needs no escapes, which would break it."""
    return f"<{found[0]}>" if found["address"] else f"\\{found[0]}"
