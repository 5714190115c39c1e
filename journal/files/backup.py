"""The JSON Lines backup: one line that says what it is, then one line an entry, as stored."""

import re
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from pydantic_core import from_json, to_json

from journal.errors import DamagedError, RefusedError, StorageError, UsageError
from journal.files.outputs import replacing
from journal.files.salvage import salvaged
from journal.history.entry import Entry
from journal.history.history import History
from journal.rules.story.sessions import CampaignStarted
from journal.storage.codec import FORMAT, Record, decode, newer
from journal.storage.store import Store
from journal.storage.whole import Whole
from journal.text.files import read_lines
from journal.text.matching import quote

_NAME = "urban-shadows-journal"
_OPENING_LENGTH, _ENTRY_LENGTH = 1000, 100_000_000
_CONFLICT = re.compile(r"<{7} |={7}$|>{7} |\|{7} ")
_NO_BACKUP = "Give a file made by `export jsonl`."


def back_up(store: Store, out: Path, *, salvage: bool = False) -> dict[str, Any]:
    sound = []
    try:
        for stored in store.read_checked():
            sound.append(stored)
        records, damage = [record for record, _ in sound], None
    except DamagedError as error:
        if not salvage or not sound:
            raise
        records, outcome = salvaged(store, sound)
        damage = f"{error.message} {outcome}"
    with (
        replacing(out, lambda old: _is_continued_by(old, records)) as draft,
        draft.open("wb") as file,
    ):
        file.write(to_json({"format": _NAME, "version": FORMAT, "entries": len(records)}) + b"\n")
        for record in records:
            rows = (b'{"topic":%s,"data":%s}' % (to_json(name), data) for name, data in record.rows)
            file.write(b"[%s]\n" % b",".join(rows))
    return {"files": [str(out)], "entries": len(records), "damage": damage}


def _is_continued_by(old: Path, records: Sequence[Record]) -> bool:
    """Whether the file is an earlier backup of this history, so that replacing it loses nothing.
    Its entries may since have been given other numbers, or had words erased."""
    try:
        earlier = read_backup(old)
    except StorageError:
        return False
    if not {one.identity for one in earlier.records} <= {one.identity for one in records}:
        raise RefusedError(
            f"{old} is a backup with entries that this journal does not have.",
            "Give --out another name, so that they are not lost. To bring them in: "
            f"sync {quote(str(old))}",
        )
    return True


def read_backup(path: Path) -> Whole:
    """Every entry of a backup, each checked."""
    try:
        with closing(_lines(path)) as lines:
            opening = _json(next(lines, (0, ""))[1][:_OPENING_LENGTH])
            if not isinstance(opening, dict) or opening.get("format") != _NAME:
                raise StorageError(f"{path} is not a backup.", _NO_BACKUP)
            if opening.get("version") != FORMAT:
                raise newer(str(path))
            stored = list(_stored(path, lines))
    except UsageError as error:
        raise StorageError(error.message, _NO_BACKUP) from None
    if not stored or opening.get("entries") != len(stored):
        problem = f"{path} holds {len(stored)} entries, not as many as its first line says."
        raise _partial(problem, len(stored))
    return Whole.of(stored)


def _lines(path: Path) -> Generator[tuple[int, str], None, None]:
    for place, line in enumerate(read_lines(path, _ENTRY_LENGTH), 1):
        if _CONFLICT.match(line):
            raise StorageError(
                f"{path}:{place}: this is a merge conflict, between two backups that differ.",
                "Keep one side whole, as with: git checkout --theirs FILE. Then bring its entries "
                "into your journal, with: sync FILE",
            )
        if line.strip():
            yield place, line


def _stored(path: Path, lines: Iterator[tuple[int, str]]) -> Iterator[tuple[Record, Entry]]:
    history = History()
    for sound, (place, line) in enumerate(lines):
        try:
            record = _record(line, history)
            entry = decode(record, history.head + 1)
            _ = entry.header  # reading it checks it
            if isinstance(entry.events[0], CampaignStarted) != (entry.number == 1):
                raise DamagedError(entry.number, "a campaign starts once, at entry 1")
            history.add(entry)
        except DamagedError as error:
            raise _partial(f"{path}:{place}: {error.message}", sound) from None
        yield record, entry


def _record(line: str, history: History) -> Record:
    try:
        rows = [(str(row["topic"]), to_json(row["data"])) for row in _json(line)]
    except (TypeError, KeyError, ValueError):
        rows = []
    if not rows:
        raise DamagedError(history.head + 1, "its line is not a list of topics with data")
    return Record(history.next_row, rows)


def _json(line: str) -> Any:
    try:
        return from_json(line)
    except (ValueError, TypeError):
        return None


def _partial(problem: str, sound: int) -> StorageError:
    keep = (
        f" To restore the first {sound}, delete the lines after them from a copy, and put "
        f'"entries":{sound} in its first line.'
    )
    return StorageError(problem, f"Use another backup.{keep if sound else ''}")
