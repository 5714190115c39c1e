"""`pick`: one answer to a step of setting up. It is played as the ordinary commands that it
stands for, so a feature is a subject like any other, and a starting Debt an ordinary Debt."""

from collections.abc import Collection, Iterator, Sequence
from typing import Annotated, Any, Self

from pydantic import Field

from journal.domain.command import (
    ChoiceDueError,
    Command,
    Context,
    Name,
    NewName,
    Term,
    Text,
    active_pc,
    anyone,
)
from journal.domain.definitions import Move, Owing, SetupStep
from journal.domain.event import Event, SheetEvent, Teller
from journal.domain.features import far_end, feature_of
from journal.domain.folding import fold
from journal.domain.follow_up import FollowUp, reminder
from journal.domain.marks import Label, Person
from journal.domain.rulebook import Rulebook, among
from journal.domain.state import Character, Picked, State
from journal.domain.terms import (
    CIRCLES,
    MAX_STATUS,
    STATS,
    Circle,
    field_path,
    read_scores,
    read_trait,
)
from journal.errors import RefusedError, UsageError
from journal.rules.cast.facts import Detail, Link
from journal.rules.cast.gear import Gear
from journal.rules.cast.joining import Npc, new_id
from journal.rules.city.places import Faction, Place
from journal.rules.debts.commands import Owe
from journal.rules.playbooks.moves import Learn, comes_with
from journal.rules.playbooks.steps import (
    SUBJECTS,
    beyond_the_count,
    held_for,
    moves_for,
    one_too_many,
    steps_of,
)
from journal.rules.sheet.by_hand import Adjust, Set
from journal.text import values
from journal.text.matching import bare, quote
from journal.text.wording import aside, counted, did_you_mean, either

SORTS = ("person", "place", "thing")  # the cases of a step that takes anything
KINDS_TAKEN = {
    "pc": ["pc"],
    "person": ["pc", "npc"],
    "place": ["place"],
    "faction": ["faction"],
    "group": ["faction"],
}


class StepPicked(SheetEvent):
    """A step of setting a PC up was answered, by the events before this one; or it was skipped."""

    kind, quiet = "step_picked", True
    recounted = ""
    step: Label
    is_skipped: bool

    def change(self, character: Character, state: State) -> None:
        character.picked += (Picked(self.step, self.is_skipped, state.entry),)

    def tell(self, say: Teller) -> str:
        does = "skips" if self.is_skipped else "answers"
        return f"{say.name(self.who)} {does} a step of setup: {self.step}"


class Pick(Command):
    """Answer a step of setting a PC up. `setup` lists the steps, or asks them in turn."""

    verb, lasting = "pick", ("by_player",)
    who: Person
    step: Name
    # The answer is one of these.
    item: Term = ""
    other: Person | None = None
    name: NewName | None = None
    skip: bool = False
    # What more is said of it.
    text: Text = ""
    case: Name | None = None
    circle: Circle | None = None
    status: Annotated[int, Field(ge=0, le=MAX_STATUS)] | None = None
    definition: SetupStep | None = None
    move: Move | None = None
    by_player: bool = False

    def check(self) -> None:
        if sum(map(bool, (self.item, self.other, self.name, self.skip))) > 1:
            raise UsageError("That is two answers at once.", "Give one, or --skip alone.")

    def prepare(self, context: Context) -> Self:
        pc, rulebook = active_pc(context.state, self.who, "are set up"), context.rulebook()
        steps = steps_of(pc, context.state, rulebook)
        if not (step := steps.get(self.step)):
            raise no_such_step(pc, self.step, steps)
        pick = self.but(definition=step, by_player=self.by_player or bool(context.player))
        if self.skip:
            return pick
        held = held_for(step, pc, context.state, rulebook)
        if context.player and max(len(held), len(pc.answers_to(self.step))) >= step.picks:
            raise RefusedError(
                "That step has its answer already.", "Take the answer back first, or ask the MC."
            )
        if context.player and step.takes == "boosts" and self._repeats_a_boost(held):
            raise RefusedError(
                "A PC boosts one stat and one Circle.", "Take the other back first, or ask the MC."
            )
        if self.case and not (step.cases or step.takes == "anything"):
            raise UsageError(f"{pc.name}'s {self.step} has no cases.", "Leave out --case.")
        is_someone = step.takes in (*SUBJECTS, "debt")
        if not ((self.other or self.name) if is_someone else self.item):
            raise UsageError(f"The step {self.step} needs an answer.", step.ask)
        return pick._with_its_move(step, pc, rulebook) if moves_for(step, pc, rulebook) else pick

    def _repeats_a_boost(self, held: Sequence[str]) -> bool:
        group = STATS if read_trait(self.item) in STATS else CIRCLES
        return any(bare(trait) in group for trait in held)

    def _with_its_move(self, step: SetupStep, pc: Character, rulebook: Rulebook) -> Self:
        offered = moves_for(step, pc, rulebook)
        fits = among(offered, self.item)
        if not fits and step.takes != "basic-move":
            others = rulebook.find_moves(self.item, pc).items()
            fits = {key: move for key, move in others if move.playbook}
        if len(fits) != 1:
            names = [move.name for move in offered.values()]
            raise RefusedError(
                f"{values.quoted(self.item)} is not one of {pc.name}'s {self.step}.",
                f"{did_you_mean(self.item, names)}Choose from: {'; '.join(names)}.",
            )
        [(key, move)] = fits.items()
        if key in rulebook.starting_moves(pc, 2):
            raise RefusedError(f"{pc.name} starts with {move.name}.", "Choose another.")
        return (
            self.but(item=key)
            if step.takes == "basic-move"
            else self.but(item=move.name, move=move)
        )

    def decide(self, state: State, entry: int) -> list[Event]:
        pc, events = active_pc(state, self.who, "are set up"), []
        scratch = state.copy()
        for command in self._commands(state, entry):
            events += (decided := command.decide(scratch, entry))
            fold(scratch, entry, decided)
        return [*events, StepPicked(who=pc.id, step=self.step, is_skipped=self.skip)]

    def follow_ups(self, context: Context, events: Sequence[Event]) -> Iterator[FollowUp]:
        state, step, pc = context.state, self.definition, anyone(context.state, self.who)
        if self.skip or not step:
            return
        if move := self.move:
            if move not in moves_for(step, pc, context.rulebook()).values():
                yield reminder(f"{move.name} is not among the playbook's {self.step}.")
            yield from beyond_the_count(context, pc, [move.name])
            yield from comes_with(move, pc, automatic=True)
            return
        yield from self._beyond_the_count(step, pc, context)
        yield from self._asking_leave(step, state)
        for command in self._commands(state, context.entry):
            if isinstance(command, Gear | Npc):
                yield from command.follow_ups(context, events)

    def _beyond_the_count(
        self, step: SetupStep, pc: Character, context: Context
    ) -> Iterator[FollowUp]:
        held = held_for(step, pc, context.state, context.rulebook())
        count = len(held) + 1
        if step.takes == "debt":
            count = len(pc.answers_to(self.step)) + 1
        elif step.takes in ("text", "stats", "ratings"):  # a new answer replaces the old
            count = len(values.things(self.item)) if step.picks > 1 else 1
        elif step.takes == "boosts":
            if self._repeats_a_boost(held):
                text = f"{pc.name} already had that boost: it is one stat and one Circle."
                yield reminder(text, "To take it back: undo")
            return
        if count > step.picks:
            yield one_too_many(pc, self.step, step, count, context.entry)

    def _commands(self, state: State, entry: int) -> list[Command]:
        step, who = self.definition, self.who
        if self.skip or not step:
            return []
        match step.takes:
            case "boosts":
                return [
                    Adjust(who=who, field=field_path(read_trait(self.item)), by=1, why="a boost")
                ]
            case "stats" | "ratings":
                traits = STATS if step.takes == "stats" else CIRCLES
                numbers = zip(traits, read_scores(self.item), strict=True)
                return [Set(who=who, field=field_path(t), value=str(n)) for t, n in numbers]
            case "moves" | "powers" | "basic-move":
                return [Learn(who=who, what=self.item, move=self.move, advanced=not self.move)]
            case "text":
                return [Detail(who=who, key=step.feature, text=self.item, secret=self.secret)]
            case "gear":
                return [Gear(who=who, text=self.item, key=step.feature or None)]
        return self._with_someone(step, state, entry)

    def _with_someone(self, step: SetupStep, state: State, entry: int) -> list[Command]:
        if self.other:
            other = self._fitting(step, anyone(state, self.other))
            return [
                one for one in self._ties(step, state, other) if not self._needs_leave(one, state)
            ]
        assert self.name
        sort = (
            self._case(SORTS, f"What is {self.name}?") if step.takes == "anything" else step.takes
        )
        if sort == "thing":
            text = f"{self.name}, {self.text}" if self.text else self.name
            return [Gear(who=self.who, text=text, key=step.feature)]
        newcomer, other = self._newcomer(step, sort), new_id(state, entry)
        return [newcomer, *self._ties(step, state, other)]

    def _fitting(self, step: SetupStep, other: Character) -> str:
        if other.id == self.who:
            raise RefusedError(f"{other.name} cannot be their own answer.", "Name someone else.")
        if other.kind not in KINDS_TAKEN.get(step.takes, [other.kind]):
            wanted = "PC" if step.takes == "pc" else step.takes
            raise RefusedError(
                f"{other.name} is {other.called}, and {self.step} takes a {wanted}.",
                "Name another." if step.takes == "pc" else "Name another, or give a new name.",
            )
        return other.id

    def _newcomer(self, step: SetupStep, sort: str) -> Command:
        circle = self.circle or step.circle
        fields: dict[str, Any] = {"name": self.name, "circle": circle, "secret": self.secret}
        match sort:
            case "person" | "debt":
                status = step.status if self.status is None else self.status
                if status is not None and not circle:
                    answers = (self.but(circle=one).proposed(one, one.title()) for one in CIRCLES)
                    question = f"Of which Circle is {self.name}?"
                    raise ChoiceDueError(question, "Give it after the name.", *answers)
                return Npc(**fields, status=status)
            case "place":
                return Place(**fields)
            case "faction" | "group":
                is_a_group = sort == "group"
                return Faction(
                    **fields, size=step.size, strength=step.strength, is_a_group=is_a_group
                )
        raise RefusedError(f"No PC is called {self.name}.", "`cast` lists the PCs.")

    def _link(self, step: SetupStep, state: State, other: str) -> list[Link]:
        """Someone who is in a web already may owe it a second Debt."""
        linked = (far_end(link, self.who) for link in feature_of(state, self.who, step.feature))
        if step.takes == "debt":
            is_due = step.feature and other not in linked
            return [Link(who=self.who, other=other, text=step.feature)] if is_due else []
        text = f"{step.feature}, {self.text}" if self.text else step.feature
        return [Link(who=self.who, other=other, text=text)]

    def _ties(self, step: SetupStep, state: State, other: str) -> list[Link | Owe]:
        return [*self._link(step, state, other), *self._debts(step, other)]

    def _needs_leave(self, tie: Link | Owe, state: State) -> bool:
        """A player cannot link another's PC to their own, or put them in Debt."""
        whom = tie.debtor if isinstance(tie, Owe) else tie.other
        return self.by_player and whom != self.who and anyone(state, whom).is_pc

    def _asking_leave(self, step: SetupStep, state: State) -> Iterator[FollowUp]:
        def told(tie: Link | Owe) -> str:
            if isinstance(tie, Link):
                return f"@{tie.other} is linked to @{tie.who}{aside(tie.text)}"
            return f"@{tie.debtor} owes @{self.who} {counted(tie.count, 'Debt')}{aside(tie.reason)}"

        if not (other := self.other):
            return
        ties = self._ties(step, state, other)
        if asked := [one.proposed(text=told(one)) for one in ties if self._needs_leave(one, state)]:
            yield FollowUp(
                commands=tuple(asked), who=other, is_offer=True, is_sure=True, agreed=(self.who,)
            )
            name = anyone(state, other).name
            yield reminder(f"That is offered to {name}. It counts once they or the MC take it.")

    def _debts(self, step: SetupStep, other: str) -> list[Owe]:
        owing: Owing = step.cases[self._case(step.cases, step.ask)] if step.cases else step
        reason = (self.text if step.takes == "debt" else "") or step.reason or step.feature
        ways = ((self.who, other, owing.owes), (other, self.who, owing.owed))
        return [
            Owe(debtor=debtor, creditor=creditor, count=count, reason=reason)
            for debtor, creditor, count in ways
            if count
        ]

    def _case(self, cases: Collection[str], question: str) -> str:
        if self.case and self.case in cases:
            return self.case
        answers = (self.but(case=case).proposed(case, case.capitalize()) for case in cases)
        raise ChoiceDueError(question, f"Add --case {either(cases)}.", *answers)


def no_such_step(pc: Character, word: str, steps: Collection[str]) -> RefusedError:
    return RefusedError(
        f"{pc.name} has no step called {values.quoted(word)}.",
        f"{did_you_mean(word, steps)}The steps are {either(steps, 'and')}. "
        f"See: setup {quote(pc.name)}",
    )
