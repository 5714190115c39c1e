"""What a vault has to say: a page for each subject, thread and session."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from textwrap import shorten
from typing import Any, NamedTuple

from journal.domain.marks import PERSON
from journal.domain.state import Character, Thread
from journal.domain.terms import title
from journal.rules.story.sessions import NoteTaken
from journal.text.digest import digest
from journal.text.matching import printable, printable_lines
from journal.text.vault_note import Value
from journal.text.wording import either
from journal.viewing import Chapter, Sheet, Sheets, View
from projections.recaps.escaping import MARKUP, escaped
from projections.recaps.markdown import story_body
from projections.recaps.retelling import Told, heading
from projections.recaps.story import story_of
from projections.text.city import clock_line
from projections.text.phrases import marked
from projections.text.sheets import dues, headline, in_force, known_of, power_line
from projections.views.city import clock_rows

_FOLDERS = {"pc": "PCs", "npc": "NPCs", "place": "Places", "faction": "Factions"}
# Obsidian's own marks too: comments, highlights, tags, maths, block ids, and the ! of an embed.
# With the ! after a < escaped too, no text can hold the line that ends our block.
_MARKUP = rf"{MARKUP}|[%$^#]|(?<==)=|(?<=<)!|!$"
_LONGEST_TITLE = 60

Target = Callable[[str], str]  # from a page's id to its file, as a link has it


class Content(NamedTuple):
    properties: dict[str, Value]
    body: str


class Page(NamedTuple):
    id: str
    folder: str
    title: str
    aliases: list[str]
    content: Callable[["Linker"], Content]  # only once every page has its file


class Pages:
    def __init__(self, view: View) -> None:
        self.view, self._state = view, view.state
        self.campaign = digest(view.lasting_id(1))
        self._sheets, self._clocks = Sheets(view.state), clock_rows(view.state)
        self._stories = [(chapter, story_of(view, chapter)) for chapter in view.chapters()]
        self._sessions = {
            c.session: (self.id_of(c.opened_by), heading(t)) for c, t in self._stories
        }
        self._seen_in: dict[str, list[int | None]] = defaultdict(list)
        for chapter, _ in self._stories:
            for who in self._named_in(chapter):
                self._seen_in[who].append(chapter.session)
        self._threads_about: dict[str, list[Thread]] = defaultdict(list)
        for thread in view.state.threads.values():
            for who in view.mentions(thread.text):
                self._threads_about[who].append(thread)

    def id_of(self, key: str | int) -> str:
        """A subject, a thread and a session may all come from one entry."""
        kind = key[0] if isinstance(key, str) and key[0].isalpha() else type(key).__name__
        return f"{self.campaign}-{digest(kind + self.view.lasting_id(key))}"

    def __iter__(self) -> Iterator[Page]:
        for one in self._state.characters.values():
            content = partial(self._subject, one)
            yield Page(self.id_of(one.id), _FOLDERS[one.kind], one.name, [*one.aliases], content)
        for thread in self._state.threads.values():
            content = partial(self._thread, thread)
            yield Page(self.id_of(thread.id), "Threads", _short(thread.text), [], content)
        for chapter, told in self._stories:
            page, name = self._sessions[chapter.session]
            yield Page(page, "Sessions", _short(name), [], partial(self._session, told))

    def _named_in(self, chapter: Chapter) -> set[str]:
        events = (event for moment in chapter.moments for event in moment.events)
        named: set[str] = set()
        for event in events:
            named.update(map(self._state.present_id, event.ids(PERSON)))
            if isinstance(event, NoteTaken):
                named |= self.view.mentions(event.text)
        return named

    def _subject(self, one: Character, to: "Linker") -> Content:
        edition, sheet = self._state.edition, self._sheets.sheet(one, self.view.rulebook())
        own = self.id_of(one.id)
        sections = {
            "Sheet": list(self._numbers(sheet)),
            **in_force(sheet),
            **known_of(sheet),
            **dues(sheet),
        }
        lists = {label: [to.text(line, own) for line in lines] for label, lines in sections.items()}
        threads = self._threads_about[one.id]
        lists["Threads"] = [to.link(self.id_of(t.id), _short(t.text)) for t in threads]
        lists["Sessions"] = [to.link(*self._sessions[n]) for n in self._seen_in[one.id]]
        linked = dict.fromkeys(
            fact.other if fact.subject == one.id else fact.subject
            for fact in self._state.facts.values()
            if fact.other and one.id in (fact.subject, fact.other)
        )
        properties: dict[str, Any] = {
            "kind": one.kind,
            "circle": one.circle and title(one.circle, edition),
            "playbook": one.playbook and one.playbook.title(),
            "state": None if one.sort else one.state,
            "links": [to.link(self.id_of(who), self.view.say.name(who)) for who in linked if who],
        }
        opening = to.plain(marked(headline(sheet, edition), sheet["secret"]))
        return Content(properties, "\n".join([opening, *_lists(lists)]))

    def _numbers(self, sheet: Sheet) -> Iterator[str]:
        word = self.view.say.word
        for numbers in filter(None, (sheet["stats"], sheet["ratings"])):
            yield ", ".join(f"{word(name)} {value:+}" for name, value in numbers.items())
        if status := [f"{word(c)} {n}" for c, n in (sheet["status"] or {}).items() if n]:
            yield f"Status: {', '.join(status)}"
        if sheet["size"]:
            yield power_line(sheet)
        for track in ("harm", "armor", "corruption"):
            yield from [f"{track.title()}: {value}"] if (value := dict(sheet)[track]) else []
        moves = list(dict.fromkeys(sheet["starting_moves"] + sheet["moves"]))
        for label, some in (("Scars", list(map(word, sheet["scars"]))), ("Moves", moves)):
            yield from [f"{label}: {', '.join(some)}"] if some else []

    def _thread(self, thread: Thread, to: "Linker") -> Content:
        is_open, session = thread.outcome is None, self._sessions.get(thread.session)
        text = marked(f"{thread.sort.title()}: {thread.text}", thread.id in self._state.secrets)
        lists = {"Since": [to.link(*session)] if session and thread.session is not None else []}
        for clock in self._clocks:
            if clock["threat"] and clock["threat"]["entry"] == thread.entry:
                steps = (
                    f"Step {s['number']}: {marked(s['text'], s['secret'])}" for s in clock["steps"]
                )
                lists.setdefault("Clock", []).extend(map(to.text, (clock_line(clock), *steps)))
        lists["Resolved"] = [] if is_open else [to.text(thread.outcome or "Yes.")]
        properties: dict[str, Value] = {
            "kind": thread.sort,
            "state": "open" if is_open else "resolved",
        }
        lines = [line and to.text(line) for line in printable_lines(text)]
        return Content(properties, "\n".join([*lines, *_lists(lists)]))

    def _session(self, told: Told, to: "Linker") -> Content:
        absent = (
            [to.text(f"Played without {either(told['absent'], 'and')}.")] if told["absent"] else []
        )
        body = "\n".join([*absent, *story_body(told, to.text)]).strip()
        return Content({"kind": "session", "session": told["session"], "date": told["date"]}, body)


class Linker:
    """Writes users' text as text, with a link for each name in it."""

    def __init__(self, pages: Pages, target: Target) -> None:
        self._pages, self._target = pages, target

    def plain(self, text: str) -> str:
        return escaped(text, _MARKUP)

    def link(self, page: str, label: str) -> str:
        shown = " ".join(re.sub(r"[\[\]|<>\\]|%%", " ", printable(label)).split())
        return f"[[{self._target(page)}|{shown or '?'}]]"

    def text(self, text: str, own: str = "") -> str:
        """The `own` page needs no link to itself, and a web address has none inside it."""
        text, pieces, done = text.strip(), [], 0
        addresses = [range(*found.span()) for found in re.finditer(r"https?://\S+", text)]
        for start, end, (who,) in self._pages.view.names_in(text):
            page, name = self._pages.id_of(who), text[start:end]
            if page != own and not any(start in address for address in addresses):
                pieces += [self.plain(text[done:start]), self.link(page, name)]
                done = end
        return "".join([*pieces, self.plain(text[done:])])


def _lists(lists: dict[str, list[str]]) -> Iterable[str]:
    for label, items in lists.items():
        yield from ("", f"## {label}", "", *(f"- {item}" for item in items)) if items else ()


def _short(text: str) -> str:
    short = shorten(text, _LONGEST_TITLE, placeholder="")
    return short or text.strip()[:_LONGEST_TITLE]
