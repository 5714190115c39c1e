"""Taking an advance. We say if it is not on the playbook's list, and log it all the same."""

from collections.abc import Iterator, Sequence
from typing import Literal, Self, get_args

from journal.domain.command import Context, Explained, Term, active_pc, anyone
from journal.domain.definitions import Move
from journal.domain.event import Event, Teller, TrackEvent
from journal.domain.follow_up import FollowUp, reminder
from journal.domain.marks import SECRET, Label, Person
from journal.domain.rulebook import Rulebook
from journal.domain.state import Advancement, Character, State
from journal.domain.terms import HIGHEST, Circle, Stat, read_circle, read_scar, read_stat
from journal.errors import RefusedError, UsageError
from journal.rules.cast.death import CharacterRetired
from journal.rules.cast.joining import require_status
from journal.rules.offers.effects import triggered
from journal.rules.playbooks.advance_lists import LATE_AFTER, boxes_of, is_open
from journal.rules.playbooks.moves import MoveLearned, MovesAdvanced, comes_with
from journal.rules.sheet.fields import FieldSet, basic_moves
from journal.rules.sheet.harm import heal_scar
from journal.text import values
from journal.text.matching import bare, quote
from journal.text.wording import either

Choice = Literal[
    "stat",
    "rating",
    "status",
    "scar",
    "move",
    "basic-moves",
    "circle",
    "playbook",
    "retire",
    "other",
]
CHOICES: tuple[Choice, ...] = get_args(Choice)
Raised = Literal["stats", "ratings", "status"]

_CEILINGS: dict[Raised, int] = {"stats": HIGHEST, "ratings": HIGHEST, "status": 2}
DETAILS = {
    "stat": ("STAT", read_stat),
    "rating": ("CIRCLE", read_circle),
    "status": ("CIRCLE", read_circle),
    "scar": ("SCAR", read_scar),
    "move": ("NAME", values.name),
    "basic-moves": ("cool,figure", values.text),
    "circle": ("CIRCLE", read_circle),
    "playbook": ("PLAYBOOK", values.name),
    "other": ("TEXT", values.text),
}


class AdvanceTaken(TrackEvent):
    """A PC picked a waiting advance. Its effect is the event after it."""

    kind = "advance_taken"
    choice: Choice
    text: Label
    corruption: bool

    def wordless(self) -> Self:
        is_a_number = self.choice in ("stat", "rating", "status", "scar", "basic-moves")
        return self if is_a_number else self.but(choice="other", text=SECRET)

    def as_advancement(self, pc: Character) -> Advancement:
        status = next((n for circle, n in pc.status.items() if circle == self.text), 0)
        return Advancement(self.choice, self.text, self.corruption, status, self.text == pc.circle)

    def change(self, character: Character, state: State) -> None:
        character.advancements += (self.as_advancement(character),)
        if self.corruption:
            waiting = character.corruption_advances_pending
            character.corruption_advances_pending = max(0, waiting - 1)
            character.corruption_advances_taken += 1
        else:
            character.advances_pending = max(0, character.advances_pending - 1)
            character.advances_taken += 1

    def tell(self, say: Teller) -> str:
        what = self.text if self.choice == "other" else f"{self.choice} {self.text}".strip()
        article = "a corruption" if self.corruption else "an"
        return f"{say.name(self.who)} takes {article} advance: {what}"

    def recount(self, say: Teller) -> str:
        article = "a corruption" if self.corruption else "an"
        return f"{say.name(self.who)} takes {article} advance: {self.gain(say)}"

    def gain(self, say: Teller) -> str:
        word = say.word(self.text)
        if self.choice == "basic-moves":
            names = Rulebook().names(values.items(self.text), say.state.edition)
            return f"mastery of {either(names, 'and')}"
        return {
            "stat": f"+1 {word}",
            "rating": f"+1 {word}",
            "status": f"+1 {word} Status",
            "scar": f"no longer {word}",
            "circle": f"a move to {word}",
            "playbook": f"a new life as the {word}",
            "retire": "retirement",
        }.get(self.choice, self.text)


class NumberRaised(TrackEvent):
    """An advance raised a stat, a rating or a Status by 1."""

    kind = "number_raised"
    table: Raised
    key: Stat | Circle

    def change(self, character: Character, state: State) -> None:
        numbers = getattr(character, self.table)
        if numbers.get(self.key, _CEILINGS[self.table]) < _CEILINGS[self.table]:
            numbers[self.key] += 1

    def tell(self, say: Teller) -> str:
        word = say.word(f"status.{self.key}" if self.table == "status" else self.key)
        return f"{say.name(self.who)}'s {word} rises by 1"


class Advance(Explained):
    """Take a waiting advance."""

    verb = "advance"
    who: Person
    choice: Choice
    text: Term = ""
    corruption: bool = False

    def check(self) -> None:
        if self.choice in DETAILS:
            label, read = DETAILS[self.choice]
            if not (values.items(self.text) if self.choice == "basic-moves" else self.text.strip()):
                raise UsageError(
                    f"Say which, after '{self.choice}'.", f"Try: advance WHO {self.choice} {label}"
                )
            read(self.text)

    def prepare(self, context: Context) -> Self:
        text = DETAILS[self.choice][1](self.text) if self.choice in DETAILS else self.text
        if self.choice == "playbook":
            text, _ = context.rulebook().playbook(text, context.state.edition)
        elif self.choice == "basic-moves":
            text = ", ".join(basic_moves(context.rulebook(), tuple(values.items(text))))
        elif self.choice == "move" and (move := self._move(context)):
            text = move.name
        return self.but(text=text)

    def _move(self, context: Context) -> Move | None:
        """Only by its whole name, since any other words may be a move of the table's own."""
        moves = context.rulebook().find_moves(self.text, anyone(context.state, self.who))
        named = (m for key, m in moves.items() if bare(self.text) in (bare(key), bare(m.name)))
        return next((move for move in named if context.state.edition in move.editions), None)

    def decide(self, state: State, entry: int) -> list[Event]:
        pc = active_pc(state, self.who, "advance")
        if not (pc.corruption_advances_pending if self.corruption else pc.advances_pending):
            raise self._unearned(pc)
        taken = AdvanceTaken(
            who=pc.id, choice=self.choice, text=self.text, corruption=self.corruption
        )
        effect = self._effect(state, pc)
        return [taken, effect] if effect else [taken]

    def follow_ups(self, context: Context, events: Sequence[Event]) -> Iterator[FollowUp]:
        pc, rulebook, taken = anyone(context.state, self.who), context.rulebook(), events[0]
        assert isinstance(taken, AdvanceTaken)
        before = boxes_of(pc, rulebook, context.state.edition)
        after = boxes_of(pc, rulebook, context.state.edition, [taken.as_advancement(pc)])
        ticked = [box for box, now in zip(before, after, strict=False) if box != now]
        if before and not ticked:
            text = f"That is not a box left on {pc.name}'s list."
            yield reminder(text, f"See: advances {quote(pc.name)}")
        elif ticked and not is_open(ticked[0], pc):
            had = f"{pc.name} had {pc.advances_taken}"
            yield reminder(f"That box opens after {LATE_AFTER} advances, and {had}.")
        if self.choice == "retire":
            yield from triggered(context, "retirement", (pc, None))
        if self.choice == "move":
            starting = rulebook.starting_moves(pc, context.state.edition).values()
            if bare(self.text) in map(bare, (*pc.moves, *(move.name for move in starting))):
                yield reminder(f"{pc.name} already has {self.text}.", "To choose another: undo")
            elif move := self._move(context):
                yield from comes_with(move, pc, automatic=False)
        if self.corruption:
            yield from triggered(context, "corruption_advance", (pc, None))

    def _unearned(self, pc: Character) -> RefusedError:
        field = "corruption_advances" if self.corruption else "advances"
        hint = f"If the story grants one: set {quote(pc.name)} {field}.pending 1"
        if pc.advances_pending or pc.corruption_advances_pending:
            hint = (
                "An ordinary advance is waiting. To take that, leave out --corruption."
                if self.corruption
                else "A corruption advance is waiting. To take that, add --corruption."
            )
        kind = "corruption advance" if self.corruption else "advance"
        return RefusedError(f"{pc.name} has no {kind} waiting.", hint)

    def _effect(self, state: State, pc: Character) -> Event | None:
        match self.choice:
            case "stat":
                return _raise(pc, "stats", read_stat(self.text))
            case "rating":
                return _raise(pc, "ratings", read_circle(self.text))
            case "status":
                require_status(state)
                return _raise(pc, "status", read_circle(self.text))
            case "scar":
                return heal_scar(pc, read_scar(self.text))
            case "move":
                return MoveLearned(who=pc.id, move=self.text)
            case "basic-moves":
                return MovesAdvanced(who=pc.id, moves=tuple(values.items(self.text)))
            case "circle" | "playbook":
                return FieldSet(who=pc.id, field=self.choice, value=self.text)
            case "retire":
                return CharacterRetired(who=pc.id)
            case "other":
                return None


def _raise(pc: Character, table: Raised, key: Stat | Circle) -> Event:
    if getattr(pc, table)[key] >= _CEILINGS[table]:
        what = f"{key.title()} Status" if table == "status" else key.title()
        raise RefusedError(
            f"An advance cannot raise {pc.name}'s {what} past {_CEILINGS[table]}.",
            "Choose another. A scar does not make room, and only `set` goes higher.",
        )
    return NumberRaised(who=pc.id, table=table, key=key)
