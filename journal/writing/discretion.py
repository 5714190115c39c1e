"""The MC's line is decided on the whole story, but its answer is for a shared screen. So what it
says in words comes from trying the same command on the story as told."""

from contextlib import suppress

from journal.domain.command import ChoiceDueError, Command, Context, prepared
from journal.domain.event import id_of
from journal.domain.marks import PERSON, marked
from journal.domain.several import commands_in
from journal.errors import RefusedError, UsageError
from journal.history.decider import Correction, Decider, Draft
from journal.rules.offers.taking import Take
from journal.rules.story.imports import ImportRows
from journal.rules.story.reveal import Reveal


def discreet_refusal(decider: Decider, command: Command, refusal: RefusedError) -> RefusedError:
    if isinstance(refusal, ChoiceDueError) or not (told := _as_told(decider, command)):
        return refusal
    try:
        decider.play(prepared(command, told), told)
    except RefusedError as public:
        return refusal if isinstance(public, ChoiceDueError) else public
    return RefusedError("Something secret stands in the way of that.", "To see what, add --mc.")


def with_discreet_reminders(decider: Decider, draft: Draft) -> Draft:
    if draft.reminders and draft.command and (told := _as_told(decider, draft.command)):
        with suppress(RefusedError, UsageError):
            known = decider.with_aid(decider.play(draft.command, told))
            return draft._replace(reminders=known.reminders)
    return draft


def _as_told(decider: Decider, command: Command) -> Context | None:
    """None if there is nothing to be discreet about, or the line itself speaks of a secret."""
    story = decider.story
    if decider.mc or isinstance(command, Correction | Reveal | ImportRows):
        return None
    if not story.history.secrets or story.told is story:
        return None
    for one in commands_in(command, decider.catalog):
        named = (getattr(one, field) for field in marked(type(one), PERSON))
        keys = [who for who in named if isinstance(who, str)]
        keys += [id_of(one.entry)] if isinstance(one, Take) else []
        if one.secret or story.state.is_secret(*keys):
            return None
    state = story.told.state
    return decider.context(state, decider.number)._replace(now=state, throw=lambda: (1, 1))
