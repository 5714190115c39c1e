"""Finding a half-remembered line."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from journal import Campaign, UsageError
from journal.domain.event import Event
from journal.domain.folding import parts
from journal.domain.marks import NAME, PERSON, SECRET, WORDS, Mark, marked
from journal.rules.rolls.events import Rolled
from journal.rules.story.prep import PrepImported, PrepNoteFiled
from journal.rules.story.sessions import SceneStarted
from journal.text import values
from journal.viewing import Moment, View, tell, viewing
from projections.views.prep import prep_of
from projections.views.word_index import Text, WordIndex, words_of

_LONGEST = 320  # characters of a text that is shown whole
_PIECE = rf"\S.{{0,{_LONGEST}}}"
# Up to its full stop or the line's end; or, if that is too far, up to a space; or anywhere.
_SENTENCE = re.compile(rf"{_PIECE}?(?:[.!?](?!\S)|。|$)|{_PIECE}\s|{_PIECE}", re.MULTILINE)


class _Findable(NamedTuple):
    moment: Moment  # with only the events that it is of
    text: Text


def search(
    campaign: Campaign, words: str, *, limit: int | None = None, mc: bool = False
) -> list[dict[str, Any]]:
    """All that was said in these words, in any order or form, with the best hits first."""
    if not (wanted := words_of(values.text(words))):
        raise UsageError("There is no word in that.", "Give one or more, as in: search river paid")
    most = None if limit is None else values.ordinal(str(limit))
    with viewing(campaign, mc=mc) as view:
        findable = list(_findable(view))
        with WordIndex(one.text for one in findable) as index:
            matches = index.find(wanted)[:most]
        scenes = {moment.entry: scene.title for moment, scene in view.events(SceneStarted)}

        def hit(moment: Moment, lacks: Sequence[str]) -> dict[str, Any]:
            first = moment.events[0]
            note = first if isinstance(first, PrepNoteFiled) else None
            text = note.text if note else "; ".join(tell(moment.events, view.say))
            return {
                "entry": moment.entry,
                "session": None if note else moment.session,
                "scene": None if note else scenes.get(moment.scene or 0),
                "kind": first.kind,
                "title": note and note.title,
                "file": note and note.file,
                "text": text,
                "excerpt": excerpt(text, wanted),
                "lacks": list(lacks),
                "secret": view.is_secret(moment.entry, note),
            }

        return [hit(findable[place].moment, lacks) for place, lacks in matches]


def excerpt(text: str, words: Sequence[str]) -> str:
    """A short text whole, and of a long one the sentence that has most of the words."""
    if len(text) <= _LONGEST:
        return text
    sentences = [sentence.strip() for sentence in _SENTENCE.findall(text)]
    with WordIndex(Text("", sentence) for sentence in sentences) as index:
        best = min(index.nearest(words), key=lambda one: (len(one.lacks), one.place), default=None)
    return sentences[best.place] if best else " ".join(sentences)[:_LONGEST].rstrip() + "..."


def _findable(view: View) -> Iterator[_Findable]:
    for moment in view.moments:
        if type(moment.events[0]) is PrepImported:
            continue
        is_an_import = moment.events[0].kind == "spreadsheet_imported"
        for part in [[e] for e in moment.events[1:]] if is_an_import else parts(moment.events):
            names, words = _texts(part, NAME), _texts(part, WORDS)
            if names or words:
                people = " ".join(view.say.name(who) for e in part for who in e.ids(PERSON))
                yield _Findable(moment._replace(events=part), Text(names, words, people))
    for moment, note in prep_of(view):
        yield _Findable(moment._replace(events=[note]), Text(note.title, note.text))


def _texts(events: Sequence[Event], mark: Mark) -> str:
    """The table's own words: not the name of a move, nor what an earlier entry has said."""
    found = (
        text
        for event in events
        for field in _own_fields(type(event), mark)
        if type(text := event.__dict__[field]) is str
        if type(event) is not Rolled or (field == "move" and not event.does)
    )
    return " ".join(found).replace(SECRET, "").strip()


@cache
def _own_fields(kind: type[Event], mark: Mark) -> list[str]:
    return [field for field in marked(kind, mark) if field not in kind.repeats]
