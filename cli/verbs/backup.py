"""Keeping a campaign safe, and taking it elsewhere."""

from pathlib import Path
from typing import Any

import projections
from cli import locating
from cli.app import App
from cli.verbs import action
from journal import Campaign, UsageError
from journal.frontend.files import rehearse_restore
from journal.language.syntax import Arg, Opt, ParsedLine
from journal.text import values
from journal.text.wording import counted
from projections.conversation.answers import Answer, saying

_FORMATS = ("csv", "parquet", "duckdb", "jsonl", "vault")


def _entries(count: int) -> str:
    return counted(count, "entry", "entries")


@action(
    "report --out city.html",
    out=Opt("--out", "Write this file, and not report.html.", "FILE", values.sentence),
)
def report(app: App, line: ParsedLine, out: str = "report.html") -> Answer:
    """Write the campaign as one web page that opens offline."""
    with app.screen.working("Writing the report"):
        written = projections.write_report(app.campaign, out, mc=line.mc)
    warning = " It holds your secrets." if line.mc else ""
    if Path(name := written["files"][0]).name != Path(out).name:
        out, warning = name, f"{warning} The players' {out} is left as it was."
    return saying(written, f"Wrote {out}. Open it in a browser.{warning}")


@action(
    "export jsonl --out backup.jsonl",
    form=Arg("|".join(_FORMATS), values.choice("a format", *_FORMATS)),
    out=Opt("--out", "The file or folder to write.", "PATH", values.sentence),
    salvage=Opt("--salvage", "Back up the undamaged part of a damaged journal."),
)
def export(app: App, line: ParsedLine, form: Any, out: str, salvage: bool = False) -> Answer:
    """Write the tables for other programs, a vault of linked notes, or a backup.

    csv and parquet make a folder with a file a table, and duckdb one file. jsonl is the backup: it
    holds everything, secrets and corrections too, and `restore` reads it.

    vault makes a folder of Markdown notes, for Obsidian and its like. Writing it again keeps all
    that you have added there.
    """
    if salvage and form != "jsonl":
        raise UsageError("--salvage makes a backup.", "Try: export jsonl --salvage --out FILE")
    with app.screen.working("Exporting"):
        if form == "vault":
            return _vault(projections.export_vault(app.campaign, out, mc=line.mc), out, line.mc)
        if form != "jsonl":
            written = projections.export(app.campaign, form, out, mc=line.mc)
            return saying(written, f"Wrote the tables to {out}.")
        if salvage:
            saved = Campaign.salvage(locating.existing(app.location), out)
        else:
            saved = app.campaign.backup(out)
    said = f"Backed up {_entries(saved['entries'])} to {out}, secrets included."
    return saying(saved, *filter(None, (saved["damage"], said)))


def _vault(done: dict[str, Any], out: str, mc: bool) -> Answer:
    said = f"The vault {out} has {counted(len(done['files']), 'note')} from the journal"
    changes = [f"{len(done[how]):,} {how}" for how in ("written", "removed") if done[how]]
    said += f": {', '.join(changes)}." if changes else ". Nothing was written."
    return saying(done, f"{said} It holds your secrets." if mc else said, *done["notices"])


@action("restore backup.jsonl", appends=True, file=Arg("FILE", values.sentence, rest=True))
def restore(app: App, line: ParsedLine, file: str) -> Answer:
    """Make a new journal from a backup. With -j, it can be on PostgreSQL."""
    location = locating.new(app.location)
    with app.screen.working("Restoring"):
        if line.dry_run:
            name, count = rehearse_restore(file, location)
        else:
            with Campaign.restore(file, location) as campaign:
                name, count = campaign.location, campaign.head
    return saying({"journal": name, "entries": count}, f"Restored {_entries(count)} to {name}.")


@action("verify")
def verify(app: App, line: ParsedLine) -> Answer:
    """Check that no part of the journal is damaged."""
    found = app.campaign.verify()
    return saying(found, f"{found['journal']} is sound: {_entries(found['entries'])} checked.")


@action("rebuild")
def rebuild(app: App, line: ParsedLine) -> Answer:
    """Replay every event from the first, and renew the cache that makes opening quick."""
    rebuilt = app.campaign.rebuild()
    return saying(rebuilt, f"Rebuilt the sheets from {_entries(rebuilt['entries'])}.")
