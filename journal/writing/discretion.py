"""The MC's line is decided on the whole story, but is logged and answered before the table. So it
is tried on the story as told too, which shows whether it would give a secret away."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from journal.domain.command import ChoiceDueError, Command, Context, prepared
from journal.domain.dice import UNTHROWN
from journal.domain.folding import parts
from journal.domain.follow_up import FollowUp, Proposal
from journal.domain.ids import id_of
from journal.domain.marks import PERSON, marked
from journal.domain.names import UnknownNameError
from journal.domain.several import Several, commands_in
from journal.errors import JournalError, RefusedError, UsageError
from journal.history.decider import Correction, Decider, Draft
from journal.language.commands import command_of, kind_of
from journal.language.lexicon import Scope
from journal.language.syntax import Said
from journal.rules.offers.taking import Take
from journal.rules.story.imports import ImportRows
from journal.rules.story.prep import ImportNotes
from journal.rules.story.reveal import Reveal


class Discretion:
    def __init__(self, decider: Decider, what: Said | Proposal | Command) -> None:
        self._decider, self._what, self._story = decider, what, decider.story
        self._is_a_correction = issubclass(kind_of(what), Correction)
        self._is_play = not issubclass(
            kind_of(what), Correction | Reveal | ImportRows | ImportNotes
        )

    def draft(self, *, answer: bool) -> Draft:
        """Without `answer`, no one will read its reminders."""
        decider, command = self._decider, None
        # A correction looks nothing up in the present, and so spares a run of them a replay each.
        state = self._story.names if self._is_a_correction else self._story.state
        try:
            whole = Scope(decider.context(state, decider.number), decider)
            command, remarks = command_of(self._what, whole)
            draft = decider.decide(command)
        except RefusedError as refusal:
            raise self._refusal(refusal, command) from None
        if self._is_play and self._may_rest_on_a_secret():
            draft = self._kept_as_told(command, draft)
        if answer and draft.reminders and draft.command and self._is_public(draft.command):
            with suppress(RefusedError, UsageError):
                draft = draft._replace(reminders=self._play(draft.command).reminders)
        return draft._replace(reminders=[*remarks, *draft.reminders])

    @cached_property
    def _told(self) -> Context:
        state = self._story.told.state
        return self._decider.context(state, self._decider.number)._replace(now=state)

    def _play(self, ready: Command) -> Draft:
        return self._decider.with_aid(self._decider.play(ready, self._told))

    def _as_told(self) -> Command:
        """The line as the players would understand it, if the rules would then take it."""
        command, _ = command_of(self._what, Scope(self._told, self._decider))
        context = self._told._replace(throw=lambda: UNTHROWN)
        self._decider.play(prepared(command, context), context)
        return command

    def _people_in(self, command: Command) -> Iterator[str]:
        for one in commands_in(command, self._decider.catalog):
            for value in (getattr(one, field) for field in marked(type(one), PERSON)):
                yield from [value] if isinstance(value, str) else value or ()

    def _is_public(self, command: Command | None) -> bool:
        """Whether there are secrets, and neither the line nor its answer is to speak of one."""
        story = self._story
        if (
            self._decider.mc
            or not self._is_play
            or not story.history.secrets
            or story.told is story
        ):
            return False
        if command is None:
            return True
        if any(one.secret for one in commands_in(command, self._decider.catalog)):
            return False
        taken = id_of(command.entry) if isinstance(command, Take) else None
        return not story.state.is_secret(taken, *self._people_in(command))

    def _refusal(self, refusal: RefusedError, command: Command | None) -> JournalError:
        if not self._is_public(command):
            return refusal
        try:
            self._as_told()
        except (RefusedError, UsageError) as public:
            asks = ChoiceDueError, UnknownNameError, UsageError
            return refusal if isinstance(public, asks) or not command else public
        return RefusedError("Something secret stands in the way of that.", "To see what, add --mc.")

    def _may_rest_on_a_secret(self) -> bool:
        """It can only if some entry is itself a secret, or someone was merged in secret."""
        state = self._story.state
        if any(id_of(entry) == key for key, entry in reversed(state.secrets.items())):
            return True
        return state.is_secret(*state.merged.values())

    def _kept_as_told(self, command: Command, draft: Draft) -> Draft:
        """A line that makes no sense in the story as told is a secret too."""
        secrets, events = self._story.secrets, draft.sections[0][1]
        try:
            known = self._as_told()
        except (RefusedError, UsageError):
            is_hidden = any(map(secrets.hides, events)) or any(
                map(secrets.hides_part, parts(events))
            )
            return draft if is_hidden else self._in_secret(draft)
        # Someone who was merged in secret goes on under the name that the players know.
        apart = set(self._people_in(known)) & self._story.state.merged.keys()
        if apart - set(self._people_in(command)):
            return self._play(prepared(known, self._told))
        return draft

    def _in_secret(self, draft: Draft) -> Draft:
        assert draft.command
        decider = self._decider
        first, *others = commands_in(draft.command, decider.catalog)
        context = decider.context(self._story.state, decider.number)
        secret = decider.play(Several.of([first.but(secret=True), *others]), context)
        why = FollowUp(
            text="It rests on something that the players do not know.",
            advice=f"To tell them of it all the same: reveal {decider.number}",
            is_public=True,
        )
        return decider.with_aid(secret._replace(reminders=[why, *secret.reminders]))
