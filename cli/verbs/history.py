"""Changing the history itself: erasing words, and joining two copies."""

from functools import partial
from typing import Any

import projections
from cli import locating
from cli.app import App
from cli.verbs import action
from journal import Campaign, JournalError, RefusedError, UsageError
from journal.language.syntax import Arg, Given, Opt, ParsedLine, Said
from journal.text import values
from journal.text.wording import counted
from projections.conversation.answers import Answer, Choice, Question, asking
from projections.conversation.verbs.recaps import what_was_sent
from projections.text.syncing import draw_sync
from projections.text.writer import Styled, Writer

_WAYS = 'Try: erase 12, or: erase 12-15, or: erase --words "TEXT"'


def _entries_or_words(given: Given) -> Given:
    """No error here repeats what was typed, which may be the very words."""
    rest = given.pop("entries", "")
    try:
        entries = values.entries(rest)
    except UsageError:
        entries = None
    if bool(entries) == ("words" in given):
        raise UsageError("`erase` takes entries or --words, and not both.", _WAYS)
    if entries:
        return given | {"entries": entries}
    return given | {"words": f"{given['words']} {rest}"}  # a phrase with no quotes


@action(
    "erase 18-21",
    appends=True,
    tidy=_entries_or_words,
    entries=Arg("N|N-M", rest=True),
    words=Opt("--words", "Erase this word or phrase, wherever it stands.", "TEXT"),
    yes=Opt("--yes", "Do not ask first."),
)
def erase(
    app: App, line: ParsedLine, entries: Any = (), words: str | None = None, yes: bool = False
) -> Answer:
    """Erase for good the free text of some entries, or a word or a name. The play stands.

    It cannot be undone, so it first says how many entries it will touch, and asks. It does not
    reach backups, session files or exports, nor any chat but what --post has posted.
    """
    is_real = yes and not line.dry_run
    with app.screen.working("Erasing"):
        done = app.campaign.erase(*entries, words=words, dry_run=not is_real)
    count = counted(done["entries"], "entry", "entries")
    if not (yes or line.dry_run):
        said = f"That will erase words from {count}, for good. It cannot be undone."
        refusal = RefusedError(said, "Nothing was erased. To go ahead, add --yes.")
        if line.json or not app.can_ask:
            raise refusal
        # `last` must go on meaning the entry that was counted.
        given = line.said.given | {"yes": True, "entries": done["range"] or ()}
        choices = {"yes": Choice("Yes", [line._replace(what=Said(line.said.verb, given))])}
        return asking(Question("Go ahead? (y/n)", choices, refusal, "erase"), said)

    in_the_channel = _update_posts(app) if is_real else []

    def draw(out: Writer) -> None:
        if is_real:
            out.hanging(Styled(f"#{done['entry']} ", "bold"), f"Erased words from {count}.")
        else:
            out.line(f"That would erase words from {count}.")
        for notice in (*done["notices"], *in_the_channel):
            out.hanging("", notice, "cyan")
        out.line("It does not reach:")
        out.lines(f"  {place}" for place in done["out_of_reach"])

    return Answer(done, draw)


def _update_posts(app: App) -> list[str]:
    """The words are erased whether or not this works."""
    try:
        with app.screen.working("Erasing from what was posted"):
            sent = projections.update_posts(app.campaign)
    except JournalError as error:
        return [f"What was posted still has the words. {error.message} {error.hint}"]
    return [f"In the channel: {line}" for line in what_was_sent(sent)] if sent else []


@action(
    "sync usb/campaign.shadows",
    appends=True,
    other=Arg("OTHER", values.sentence, rest=True),
    shared=Opt("--shared", "OTHER keeps its numbers, as other machines sync with it too."),
)
def sync(app: App, line: ParsedLine, other: str, shared: bool = False) -> Answer:
    """Join this journal with another copy of the campaign, and make that copy the same.

    OTHER is a journal, a PostgreSQL address, or a backup, which is only read. This journal keeps
    its numbers, and the other's new entries come after them. Nothing is dropped: it lists what both
    copies logged, and what would now go otherwise.
    """
    from cli.web.links import anchor_links

    if not app.is_open:
        app.use(Campaign.open(locating.existing(app.location, besides=other)))
    if not line.dry_run:
        anchor_links(app.campaign.location if shared else other)
    with app.screen.working("Syncing"):
        done = app.campaign.sync(other, shared=shared, dry_run=line.dry_run, mc=line.mc)
    return Answer(done, partial(draw_sync, done=done, is_real=not line.dry_run))
