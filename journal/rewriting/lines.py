"""Erasing the lines as they were typed. Any word of one may be a scrap of what is erased, so all
of it goes."""

from collections.abc import Callable, Mapping, Sequence

from journal.catalog import CATALOG
from journal.history.entry import Entry
from journal.text.erased import blank, is_blank
from journal.text.matching import loose

Gives = Callable[[str], bool]  # whether a text holds the words that are being erased


def lines_in(entry: Entry) -> list[str]:
    header = entry.header
    return [header.line, header.source.raw] if header.source else [header.line]


def without_line(entry: Entry, gives: Gives = lambda _: False) -> Entry:
    """If it has none left, it is the very same entry."""
    header, source = entry.header, entry.header.source
    line = _blanked(header.line, gives)
    if source:
        source = source.but(raw=_blanked(source.raw, gives))
    is_the_same = (line, source) == (header.line, header.source)
    return entry if is_the_same else entry.with_header(line=line, source=source)


def with_copied_lines(
    entries: Sequence[Entry], changed: Mapping[int, Entry], gives: Gives = lambda _: False
) -> list[Entry]:
    """The changed entries, and any that has a copy of their lines, as `run --from` keeps."""
    found = dict(changed)
    for entry in entries:
        entry = changed.get(entry.number, entry)
        if (source := entry.header.source) and source.accepted:
            accepted = tuple(
                (_blanked(raw, gives) if number in changed or gives(raw) else raw, number)
                for raw, number in source.accepted
            )
            if accepted != source.accepted:
                found[entry.number] = entry.with_header(source=source.but(accepted=accepted))
    return list(found.values())


def _blanked(line: str, gives: Gives) -> str:
    if not line.strip() or is_blank(line):
        return line
    verb = loose(line.split()[0])
    return blank(line, verb if verb in CATALOG.commands and not gives(verb) else "")
