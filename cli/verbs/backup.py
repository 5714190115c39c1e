"""Keeping a campaign safe, and taking it elsewhere."""

from typing import Annotated, Literal

import projections
from cli import locating
from cli.app import App
from cli.verb import Action, Answer, saying
from journal import Campaign, UsageError
from journal.errors import counted
from journal.frontend.files import rehearse_restore
from journal.language.parser import ParsedLine
from journal.language.syntax import Arg, Opt
from journal.text import values


def _entries(count: int) -> str:
    return counted(count, "entry", "entries")


class Export(Action):
    """Write the tables for other programs, or a backup.

    csv and parquet make a folder with a file a table, and duckdb one file. jsonl is the backup: it
    holds everything, secrets and corrections too, and `restore` reads it.
    """

    verb, example = "export", "export jsonl --out backup.jsonl"
    doing = "Exporting"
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

    def answer(self, app: App, line: ParsedLine) -> Answer:
        if self.form != "jsonl":
            written = projections.export(app.campaign, self.form, self.out, mc=line.mc)
            return saying(written, f"Wrote the tables to {self.out}.")
        if self.salvage:
            saved = Campaign.salvage(locating.existing(app.location), self.out)
        else:
            saved = app.campaign.backup(self.out)
        said = f"Backed up {_entries(saved['entries'])} to {self.out}, secrets included."
        return saying(saved, *filter(None, (saved["damage"], said)))


class Restore(Action):
    """Make a new journal from a backup. With -j, it can be on PostgreSQL."""

    verb, example, appends = "restore", "restore backup.jsonl", True
    doing = "Restoring"
    file: Annotated[str, Arg("FILE", values.sentence, rest=True)]

    def answer(self, app: App, line: ParsedLine) -> Answer:
        location = locating.new(app.location)
        if line.dry_run:
            name, count = rehearse_restore(self.file, location)
        else:
            with Campaign.restore(self.file, location) as campaign:
                name, count = campaign.location, campaign.head
        return saying({"journal": name, "entries": count}, f"Restored {_entries(count)} to {name}.")


class Verify(Action):
    """Check the file, the numbering and every entry's checksum."""

    verb, example = "verify", "verify"

    def answer(self, app: App, line: ParsedLine) -> Answer:
        found = app.campaign.verify()
        return saying(found, f"{found['journal']} is sound: {_entries(found['entries'])} checked.")


class Rebuild(Action):
    """Replay every event from the first, and renew the cache that makes opening quick."""

    verb, example = "rebuild", "rebuild"

    def answer(self, app: App, line: ParsedLine) -> Answer:
        rebuilt = app.campaign.rebuild()
        return saying(rebuilt, f"Rebuilt the sheets from {_entries(rebuilt['entries'])}.")
