"""What each post should now say. It is given the players' view, and so cannot tell a secret."""

from collections.abc import Iterator, Sequence

from journal.domain.event import Event
from journal.domain.folding import parts
from journal.domain.remarks import ReasonGiven
from journal.rules.cast.death import CharacterDied
from journal.rules.debts.events import DebtEvent, DebtIncurred
from journal.rules.rolls.events import Rolled
from journal.rules.sheet.harm import HarmSuffered, ScarTaken, Scattered, Stunned
from journal.rules.story.imports import SpreadsheetImported
from journal.rules.story.sessions import SceneStarted
from journal.viewing import Chapter, Moment, View, tell_tonight
from projections.discord.outbox import Post, Recap
from projections.recaps import recap_of
from projections.recaps.chat import messages
from projections.recaps.escaping import as_text

_POSTED = (
    *(SceneStarted, Rolled, DebtIncurred, DebtEvent),
    *(HarmSuffered, Stunned, ScarTaken, Scattered, CharacterDied),
)


def texts_of(view: View, posts: Sequence[Post]) -> Iterator[list[str]]:
    """The messages of each. There are none for what was taken back or is now secret."""
    has_recaps = any(post.recap for post in posts)
    chapters = {chapter.opened_by: chapter for chapter in view.chapters()} if has_recaps else {}
    for post in posts:
        entry = view.entry_with(post.entry)
        if post.recap:
            chapter = chapters.get(entry or 0)
            yield _recap(view, chapter, post.recap) if chapter else []
        else:
            yield _play(view, view.shown(entry)) if entry else []


def _play(view: View, events: Sequence[Event]) -> list[str]:
    lines: list[str] = []
    for part in parts(events):
        told = [event for event in part if isinstance(event, _POSTED)]
        if told and type(part[0]) is not SpreadsheetImported:
            reasons = [event for event in part if type(event) is ReasonGiven]
            form = "**{}**" if type(told[0]) is SceneStarted else "{}"
            lines += map(form.format, map(as_text, tell_tonight([*told, *reasons], view.say)))
    return messages("\n".join(lines))


def _recap(view: View, chapter: Chapter, recap: Recap) -> list[str]:
    """It follows corrections, but does not grow with what has been played since."""
    until = view.entry_with(recap.until) or view.head

    def as_far_as_posted(moments: list[Moment]) -> list[Moment]:
        return [moment for moment in moments if moment.entry <= until]

    chapter = chapter._replace(
        play=as_far_as_posted(chapter.play),
        wrap_up=as_far_as_posted(chapter.wrap_up),
        after=as_far_as_posted(chapter.after),
    )
    cast = view.state.characters
    pc = (
        next((who for who in cast if view.lasting_id(who) == recap.who), None)
        if recap.who
        else None
    )
    if recap.who and not pc:
        return []
    return messages(recap_of(view, chapter, pc, story=recap.story)["markdown"])
