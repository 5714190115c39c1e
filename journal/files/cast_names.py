"""Who a name in a spreadsheet is. The file may be older than a `rename` or a `merge`."""

from collections import defaultdict

from journal.domain.marks import NAME, PERSON, marked
from journal.domain.names import has_the_words, holders, names_of
from journal.domain.state import State
from journal.history.story import Story
from journal.text.matching import loose


class CastNames:
    """An index, so that a row costs the same in a cast of any size."""

    def __init__(self, story: Story, state: State) -> None:
        self._state = state
        self._present: dict[str, list[str]] = defaultdict(list)
        self._factions: list[str] = []
        for who in state.characters:
            self._add(who)
        self._former = {
            loose(name): event.ids(PERSON)[0]
            for version in story.history.live()
            for event in version.events
            if marked(type(event), NAME)
            for name in event.ids(NAME)
        }

    def _add(self, who: str) -> None:
        one = self._state.characters[who]
        self._factions += [who] if one.sort == "faction" else []
        for name in names_of(one):
            self._present[loose(name)].append(who)

    def add_newest(self) -> str:
        self._add(who := next(reversed(self._state.characters)))
        return who

    def holder(self, name: str) -> str | None:
        cast = self._state.characters
        if alike := self._present.get(loose(name)):
            found = holders(State(characters={who: cast[who] for who in alike}), name)
            return found[0].id if found else None
        former = self._state.character(self._former.get(loose(name), ""))
        return former.id if former else None

    def faction_like(self, name: str) -> str | None:
        """The one whose name has these words, as Iron Lodge has Lodge."""
        cast = self._state.characters
        fits = [who for who in self._factions if has_the_words(cast[who], name)]
        return fits[0] if len(fits) == 1 else None
