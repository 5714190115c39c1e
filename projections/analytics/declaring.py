"""How a table says what its columns mean, and how its rows come from the story."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from journal.viewing import Moment, View

# A costly cell may be a function, which is called only if its column is wanted.
Rows = Iterator[tuple[Any, ...]]
Filler = Callable[[View], Iterable[tuple[Any, ...]]]


class Column(NamedTuple):
    name: str
    type: str
    meaning: str


class Table(NamedTuple):
    meaning: str
    columns: list[Column]
    rows: Filler

    def records(self, view: View) -> Iterator[dict[str, Any]]:
        names = [column.name for column in self.columns]
        return (dict(zip(names, row, strict=True)) for row in self.rows(view))


TABLES: dict[str, Table] = {}

WHEN = ("entry INTEGER the entry's number", "session INTEGER its number; null outside a session")
WHO = (*WHEN, "who VARCHAR the character's present name", "who_id VARCHAR their lasting id")


def table(*columns: str) -> Callable[[Filler], Filler]:
    """Declares a table, named and described by its function. A column is "NAME TYPE meaning"."""

    def declare(rows: Filler) -> Filler:
        parsed = [Column(*column.split(" ", 2)) for column in columns]
        TABLES[rows.__name__] = Table(rows.__doc__ or "", parsed, rows)
        return rows

    return declare


def person(view: View, who: str | None) -> tuple[str | None, str | None]:
    character = view.state.character(who) if who else None
    return (character.name, character.id) if character else (None, None)


def about(view: View, moment: Moment, who: str | None) -> tuple[Any, ...]:
    return moment.entry, moment.session, *person(view, who)
