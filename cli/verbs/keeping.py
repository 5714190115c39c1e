"""Keeping a campaign safe, and taking it elsewhere."""

from contextlib import closing
from pathlib import Path
from typing import Annotated, Literal

from cli import finding
from cli.app import App
from cli.verb import Action, Answer, saying
from journal import RefusedError, UsageError
from journal._errors import DamagedError, counted
from journal._language import values
from journal._language.parser import Typed
from journal._language.syntax import Arg, Opt
from journal._storage.backup import backup_lines, is_backup_of, read_backup, sound_records, verify
from journal._storage.codec import Record
from journal._storage.location import open_store
from projections._outputs import replacing


def _entries(count: int) -> str:
    return counted(count, "entry", "entries")


class Export(Action):
    """Write the tables for other programs, or a backup.

    csv and parquet make a folder with a file a table, and duckdb one file. jsonl is the backup: it
    holds everything, secrets and corrections too, and `restore` reads it.
    """

    verb, example = "export", "export jsonl --out backup.jsonl"
    form: Annotated[
        Literal["csv", "parquet", "duckdb", "jsonl"],
        Arg(
            "csv|parquet|duckdb|jsonl",
            values.choice("a format", "csv", "parquet", "duckdb", "jsonl"),
        ),
    ]
    out: Annotated[str, Opt("--out", "The file or folder to write.", "PATH", values.sentence)]
    salvage: Annotated[
        bool, Opt("--salvage", "Back up a damaged journal as far as it is sound.")
    ] = False

    def check(self) -> None:
        if self.salvage and self.form != "jsonl":
            raise UsageError("--salvage makes a backup.", "Try: export jsonl --salvage --out FILE")

    def act(self, app: App, typed: Typed) -> Answer:
        if self.form == "jsonl":
            return self._back_up(app)
        from projections._analytics.exports import export_tables

        files = export_tables(app.view(typed), self.form, Path(self.out))
        return saying({"files": list(map(str, files))}, f"Wrote the tables to {self.out}.")

    def _back_up(self, app: App) -> Answer:
        records: list[Record] = []
        damage = None
        with closing(open_store(finding.existing(app.location), salvage=self.salvage)) as store:
            try:
                for record in sound_records(store):
                    records.append(record)
            except DamagedError as error:
                if not self.salvage or not records:
                    raise
                damage = error.message
        out, lines = Path(self.out), backup_lines(records)
        with replacing(out, is_backup=True) as draft:
            if not is_backup_of(out, lines):
                raise RefusedError(
                    f"{out} is a backup with entries that this journal does not have.",
                    "Give --out another name, so that they are not lost.",
                )
            draft.write_bytes(b"".join(lines))
        said = f"Backed up {_entries(len(records))} to {out}, secrets included."
        data = {"files": [self.out], "entries": len(records), "damage": damage}
        return saying(data, *filter(None, (damage, said)))


class Restore(Action):
    """Make a new journal from a backup. With -j, it can be on PostgreSQL."""

    verb, example, appends = "restore", "restore backup.jsonl", True
    file: Annotated[str, Arg("FILE", values.sentence, rest=True)]

    def act(self, app: App, typed: Typed) -> Answer:
        records = read_backup(Path(self.file))
        with closing(open_store(finding.new(app.location), new=True)) as store:
            if not typed.dry_run:
                store.append(records)
        data = {"journal": store.name, "entries": len(records)}
        return saying(data, f"Restored {_entries(len(records))} to {store.name}.")


class Verify(Action):
    """Check the file, the numbering and every entry's checksum."""

    verb, example = "verify", "verify"

    def act(self, app: App, typed: Typed) -> Answer:
        store = app.journal.store
        count = verify(store)
        data = {"journal": store.name, "entries": count, "ok": True}
        return saying(data, f"{store.name} is sound: {_entries(count)} checked.")


class Rebuild(Action):
    """Replay every event from the first, and renew the cache that makes opening quick."""

    verb, example = "rebuild", "rebuild"

    def act(self, app: App, typed: Typed) -> Answer:
        count = app.journal.rebuild().history.head
        return saying({"entries": count}, f"Rebuilt the sheets from {_entries(count)}.")
