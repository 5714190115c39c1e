"""How a table says what its columns mean, and how its rows come from the story."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from journal.viewing import Moment, View

Rows = Iterator[tuple[Any, ...]]
Filler = Callable[[View], Iterable[tuple[Any, ...]]]
Costly = Mapping[str, Callable[[View], Iterable[Any]]]  # columns, each with what gives its cells


class Column(NamedTuple):
    name: str
    type: str
    meaning: str


class Table(NamedTuple):
    meaning: str
    columns: list[Column]
    filler: Filler  # its rows lack the costly columns
    costly: Costly
    parties: tuple[str, ...]  # the columns with the ids of those whom a row is about

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def cells(self, view: View, wanted: Collection[str]) -> list[Sequence[Any]]:
        """The wanted columns, in their order. A costly one is worked out only if it is wanted."""
        if not (rows := list(self.filler(view))):
            return []
        names = [name for name in self.names if name not in self.costly]
        cheap = dict(zip(names, zip(*rows, strict=True), strict=True))
        return [
            cheap.get(name) or list(self.costly[name](view))
            for name in self.names
            if name in wanted
        ]


TABLES: dict[str, Table] = {}

WHEN = ("entry INTEGER the entry's number", "session INTEGER its number; null outside a session")
WHO = (*WHEN, "who VARCHAR the character's present name", "who_id VARCHAR their lasting id")


def table(
    *columns: str, costly: Costly = MappingProxyType({}), parties: tuple[str, ...] = ()
) -> Callable[[Filler], Filler]:
    """Declares a table, named and described by its function. A column is "NAME TYPE meaning".
    Unless `parties` says otherwise, a row is about its `who` or its `subject`."""

    def declare(filler: Filler) -> Filler:
        parsed = [Column(*column.split(" ", 2)) for column in columns]
        usual = tuple(one.name for one in parsed if one.name in ("who_id", "subject_id"))
        meaning = " ".join((filler.__doc__ or "").split())
        TABLES[filler.__name__] = Table(meaning, parsed, filler, costly, parties or usual)
        return filler

    return declare


def person(view: View, who: str | None) -> tuple[str | None, str | None]:
    character = view.state.character(who) if who else None
    return (character.name, character.id) if character else (None, None)


def about(view: View, moment: Moment, who: str | None) -> tuple[Any, ...]:
    return moment.entry, moment.session, *person(view, who)
