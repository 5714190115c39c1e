"""A recap in Markdown."""

from collections.abc import Callable, Iterator
from itertools import groupby

from journal.text.matching import printable_lines
from journal.text.wording import either
from projections.recaps.escaping import as_lines, as_text
from projections.recaps.retelling import Told, heading

_A_PARAGRAPH = 5  # sentences


def _opening(told: Told) -> Iterator[str]:
    yield f"# {as_text(heading(told))}" + (f", for {as_text(told['who'])}" if told["who"] else "")
    if told["date"]:
        absent = f", without {as_text(', '.join(told['absent']))}" if told["absent"] else ""
        yield from ("", f"Played on {told['date']}{absent}.")


def markdown(told: Told) -> Iterator[str]:
    yield from _opening(told)
    yield from _section("Starred", list(map(_beat, told["starred"])))
    yield from _section("In short", [as_text(line) for line in told["highlights"]])
    if not told["scenes"]:
        yield from ("", "Nothing yet.")
    yield from _scenes(told, "before", "play", "wrap_up")
    yield from _section(
        f"Where {as_text(told['who'])} stands" if told["who"] else "Where everyone stands",
        [f"**{as_text(pc['who'])}** {as_text(pc['text'])}" for pc in told["standing"]],
    )
    for pc in told["standing"] if told["who"] else ():
        for key, verb in (("owes", "owes"), ("owed", "is owed")):
            debts = [_debt(debt) for debt in pc[key]]
            yield from _section(f"What {as_text(pc['who'])} {verb}", debts or ["Nothing."])
    yield from _scenes(told, "after")


def _scenes(told: Told, *parts: str) -> Iterator[str]:
    last = None
    for scene in told["scenes"]:
        if (part := scene["part"]) in parts:
            depth = "###" if part == last != "play" else "##"  # a scene within the downtime
            title = as_text(scene["title"] or "The session")
            yield from ("", f"{depth} {title} (secret)" if scene["secret"] else f"{depth} {title}")
            if scene["beats"]:
                yield ""
            yield from (f"- {_beat(beat)}" for beat in scene["beats"])
            last = part


def _beat(beat: Told) -> str:
    """As an item of a list, in which a note keeps its paragraphs."""
    if beat["kind"] != "note":
        return _marked(as_text(beat["text"]), beat)
    lines = (line and f"  *{line}*" for line in as_lines(beat["text"]))
    return _marked("\n".join(lines).lstrip(), beat)


def _marked(text: str, told: Told) -> str:
    return f"{text} (secret)" if told["secret"] else text


def story_markdown(told: Told) -> Iterator[str]:
    yield from _opening(told)
    yield from story_body(told)


def story_body(told: Told, text: Callable[[str], str] = as_text) -> Iterator[str]:
    """A paragraph for each note, and one for each run of other beats. `text` writes a line."""

    def said(one: Told, between: str = "\n") -> str:
        lines = printable_lines(one["text"].strip()) if one.get("kind") == "note" else [one["text"]]
        return _marked("\n".join(line and text(line) for line in lines).replace("\n", between), one)

    yield from _section("Starred", [said(beat, "\n  ") for beat in told["starred"]])
    if not told["scenes"]:
        yield from ("", "Nothing yet.")
    for number, scene in enumerate(told["scenes"]):
        follows_a_heading = number or told["starred"]
        if title := scene["title"] or (follows_a_heading and "The session"):
            yield from ("", _marked(f"## {text(title)}", scene))
        if scene["with"]:
            yield from ("", f"*{text('With ' + either(scene['with'], 'and'))}.*")
        for is_a_note, run in groupby(scene["beats"], lambda beat: beat["kind"] == "note"):
            beats, most = list(run), 1 if is_a_note else _A_PARAGRAPH
            for at in range(0, len(beats), most):
                yield from ("", " ".join(map(said, beats[at : at + most])))
    yield from _section("Left hanging", list(map(said, told["hanging"])))


def _section(title: str, items: list[str]) -> list[str]:
    return ["", f"## {title}", "", *(f"- {item}" for item in items)] if items else []


def _debt(debt: Told) -> str:
    reason = f": {as_text(debt['reason'])}" if debt["reason"] else ""
    flags = "".join(f" ({flag})" for flag in ("called", "secret") if debt[flag])
    return f"**{as_text(debt['who'])}**{reason}{flags}"
