"""The JSON Lines backup: one line that says what it is, then one line an entry, as stored."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pydantic_core import from_json, to_json

from journal.application.verifying import sound_records
from journal.errors import DamagedError, RefusedError, StorageError, UsageError
from journal.files.outputs import replacing
from journal.history.history import History
from journal.language.text import read_text
from journal.rules.sessions import CampaignStarted
from journal.storage.codec import FORMAT, Record, decode, newer
from journal.storage.store import Store

_NAME = "urban-shadows-journal"


def back_up(store: Store, out: Path, *, salvage: bool = False) -> dict[str, Any]:
    records: list[Record] = []
    damage = None
    try:
        for record in sound_records(store):
            records.append(record)
    except DamagedError as error:
        if not salvage or not records:
            raise
        damage = error.message
    lines = backup_lines(records)
    with replacing(out, is_backup=True) as draft:
        if not is_backup_of(out, lines):
            raise RefusedError(
                f"{out} is a backup with entries that this journal does not have.",
                "Give --out another name, so that they are not lost.",
            )
        draft.write_bytes(b"".join(lines))
    return {"files": [str(out)], "entries": len(records), "damage": damage}


def backup_lines(records: Sequence[Record]) -> list[bytes]:
    def line(record: Record) -> bytes:
        rows = (b'{"topic":%s,"data":%s}' % (to_json(topic), data) for topic, data in record.rows)
        return b"[%s]\n" % b",".join(rows)

    opening = to_json({"format": _NAME, "version": FORMAT, "entries": len(records)})
    return [opening + b"\n", *map(line, records)]


def read_backup(path: Path) -> list[Record]:
    """Every entry of a backup, each checked."""
    try:
        text = read_text(path, limited=False)
    except UsageError as error:
        raise StorageError(error.message, "Give a file made by `export jsonl`.") from None
    lines = [(n, line) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
    opening = _json(lines[0][1]) if lines else None
    if not isinstance(opening, dict) or opening.get("format") != _NAME:
        raise StorageError(f"{path} is not a backup.", "Give a file made by `export jsonl`.")
    if opening.get("version") != FORMAT:
        raise newer(str(path))
    records: list[Record] = []
    history = History()
    for place, line in lines[1:]:
        try:
            record = _record(line, history)
            entry = decode(record, history.head + 1)
            if isinstance(entry.events[0], CampaignStarted) != (entry.number == 1):
                raise DamagedError(entry.number, "a campaign starts once, at entry 1")
            history.add(entry)
        except DamagedError as error:
            raise _partial(f"{path}:{place}: {error.message}", len(records)) from None
        records.append(record)
    if not records or opening.get("entries") != len(records):
        problem = f"{path} holds {len(records)} entries, not as many as its first line says."
        raise _partial(problem, len(records))
    return records


def _record(line: str, history: History) -> Record:
    try:
        rows = [(str(row["topic"]), to_json(row["data"])) for row in _json(line)]
    except (TypeError, KeyError, ValueError):
        rows = []
    if not rows:
        raise DamagedError(history.head + 1, "its line is not a list of topics with data")
    return Record(history.entries[-1].next_row if history.entries else 1, rows)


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


def is_backup_of(path: Path, lines: Sequence[bytes]) -> bool:
    """Whether writing these lines there loses no entry of an earlier backup."""
    old = path.read_bytes().splitlines() if path.exists() else []
    if not old or _NAME.encode() not in old[0]:
        return True
    kept = [line for line in old[1:] if line.strip()]
    return kept == [line.rstrip(b"\n") for line in lines[1 : len(kept) + 1]]
