"""A PC's moves, as forms."""

from journal.domain.definitions import Move
from journal.domain.dice import UNTHROWN
from journal.domain.follow_up import propose
from journal.domain.state import Character
from journal.domain.terms import CIRCLES, OUTCOME_NAMES, STATS, TRAITS
from journal.errors import JournalError
from journal.rules.rolls.events import roll_in
from journal.rules.rolls.roll import Roll
from journal.text.wording import either
from journal.viewing import View
from projections.live.forms import Field, Form, any_of, form, numbers, one_of, someone, words
from projections.views.move_wording import in_words


class Moves:
    def __init__(self, view: View, pc: Character) -> None:
        self._view, self._pc = view, pc
        self._own = view.rulebook().moves_of(pc, view.state.edition)
        self._of_hubs = view.rulebook().hub_moves(view.state.hubs())

    def groups(self) -> list[tuple[str, bool, list[Form]]]:
        """Each with its heading, and whether it starts open."""
        usual = [self._roll(key, move) for key, move in self._common().items() if not move.city]
        bare = [self._roll(t, Move(name=self._view.say.word(t), rolls=t)) for t in STATS + CIRCLES]
        groups = [
            ("Moves", True, usual),
            ("Your playbook", True, self._forms(self._own)),
            ("The city's hubs", False, self._forms(self._of_hubs)),
            ("Between sessions", False, self.city()),
            ("Just a stat or a Circle", False, bare),
        ]
        return [group for group in groups if group[2] and self._pc.state == "active"]

    def _common(self) -> dict[str, Move]:
        edition, common = self._view.state.edition, self._view.rulebook().moves()
        return {k: m for k, m in common.items() if edition in m.editions and not m.own_verb}

    def city(self) -> list[Form]:
        forms = [self._roll(key, move) for key, move in self._common().items() if move.city]
        if not self._pc.lapsed:
            return forms
        rolls = either(dict.fromkeys(map(self._view.say.word, self._pc.lapsed)), "and")
        forfeit = f"A forfeit's -1 still counts on {rolls}. Give it below, as a penalty."
        return [each | {"about": f"{each['about']} {forfeit}".strip()} for each in forms]

    def called(self, key: str) -> list[Form]:
        """That one move of their own, if they have it."""
        return self._forms({key: self._own[key]} if key in self._own else {})

    def _forms(self, moves: dict[str, Move]) -> list[Form]:
        return [
            self._roll(key, move) if move.rolls else self._use(key, move)
            for key, move in moves.items()
            if move.rolls or (not move.goes_with_a_roll and (move.use or not move.modifies))
        ]

    def _roll(self, key: str, move: Move) -> Form:
        word, edition = self._view.say.word, self._view.state.edition
        needs_circle = move.rolls in ("circle", "status") and not move.or_home
        circles = ((word(circle), {"using": circle}) for circle in CIRCLES)
        debt = [(f"Spend a Debt that they owe you (+{move.debt_bonus})", {"spends_debt": True})]
        return form(
            move.name_in(edition),
            propose("roll", who=self._pc.id, what=key),
            one_of(f"Which {word('circle')}?", circles) if needs_circle else None,
            someone("On whom?", "on", optional=True),
            any_of("With a Debt", debt) if move.debt_bonus else None,
            *self.extras(key),
            dice=True,
            about=self._described(move) if move.playbook else move.note,
            **({"uses": word(move.rolls or "")} if needs_circle else self._adds(key)),
        )

    def _described(self, move: Move) -> str:
        return in_words(move, self._view.rulebook(), self._view.state.edition)

    def _adds(self, key: str) -> dict[str, str]:
        try:
            [events] = self._view.rehearse(Roll(who=self._pc.id, what=key), [UNTHROWN])
        except JournalError:  # it needs more to be said
            return {}
        if not (roll := roll_in(events)) or roll.modifier is None:
            return {}
        uses = self._view.say.word(roll.stat) if roll.stat in TRAITS else ""
        return {"adds": f"{roll.modifier:+}", "uses": uses}

    def extras(self, key: str) -> list[Field | None]:
        """What a player may bring to any roll."""
        conditions = [
            (f"{m.amount:+} {m.when}", {"use": [m.when]})
            for m in self._pc.modifiers
            if m.when and m.kind != "hold"
        ]
        moves = [
            (m.name, {"use": [k]})
            for k, m in (self._own | self._of_hubs).items()
            if m.use and key in m.modifies
        ]
        bonus = numbers("A bonus or penalty from the MC", (0, 1, 2, 3, -1, -2), "{:+}", "mod")
        return [any_of("If it applies", conditions + moves), bonus | {"folded": True}]

    def aid(self) -> list[tuple[str, list[Form]]]:
        common = self._view.rulebook().moves()
        rolls = [
            (
                f"{pc.name}: {roll.total}, a {OUTCOME_NAMES[roll.outcome]}",
                {"other": pc.id, "roll": roll.entry},
            )
            for pc in self._view.state.active_pcs()
            if pc is not self._pc
            if (roll := pc.last_roll) and roll.total is not None
            if roll.session == self._view.state.sessions
        ]
        forms = [
            form(
                common[key].name,
                propose(key, who=self._pc.id),
                *([one_of("Whose latest roll?", rolls), *self.extras(key)] if rolls else ()),
                **{"dice": True} if rolls else {"idle": "No one else has rolled yet."},
                about=f"They roll first. On a hit, their roll takes {effect}.",
                uses=f"Their {self._view.say.word('circle')}",
            )
            for key, effect in (("assist", "+1"), ("hinder", "-2"))
        ]
        return [("Help or hinder", forms)] if self._pc.state == "active" else []

    def _use(self, key: str, move: Move) -> Form:
        on = someone("On whom?", "on", optional=True)
        use = propose("use", who=self._pc.id, what=key)
        return form(
            move.name,
            use,
            on,
            words("How?"),
            about=self._described(move),
            submit="Use it",
            uses="No roll",
        )
