"""Making a PC, and each step of setting one up, as forms."""

import re
from collections.abc import Iterator
from typing import Any

from journal.domain.definitions import SetupStep
from journal.domain.follow_up import propose
from journal.domain.state import Character
from journal.domain.terms import CIRCLES, MAX_STATUS, STATS
from journal.rules.playbooks.steps import SUBJECTS, moves_for, steps_of
from journal.rules.setup.picking import KINDS_TAKEN, SORTS
from journal.text.values import MAX_NAME
from journal.viewing import View
from projections.live import forms
from projections.live.forms import Field, Form, form, one_of, only_if, words
from projections.views.move_wording import in_words
from projections.views.vocabulary import vocabulary_in


def joining(view: View) -> Form:
    books = vocabulary_in(view)["playbooks"]
    return form(
        "Make your PC",
        propose("pc"),
        words("Your character's name", "name", optional=False, longest=MAX_NAME),
        one_of("Playbook", ((view.say.word(key), {"playbook": key}) for key in books)),
        words("Your own name", "player", longest=MAX_NAME),
        about="You pick moves, gear and Debts next, on a page of your own.",
        submit="Make them",
    )


def with_forms(view: View, pc: Character, rows: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """The rows of `setup`, each with its title, its question and the form that answers it."""
    steps = steps_of(pc, view.state, view.rulebook())
    for row in (row for row in rows if row["step"] in steps):
        step, pick = steps[row["step"]], propose("pick", who=pc.id, step=row["step"])
        title = re.sub(r"(?=\d+$)", " ", row["step"].replace("-", " "), count=1).capitalize()
        parts = [form("", pick, *fields) for fields in _Asking(view, pc, step, row).parts()]
        about = "It will not be asked again. Use this if the step does not apply to you."
        skip = form("Skip this step", pick.with_fields(skip=True), about=about, submit="Skip it")
        answer = forms.together("Answer", parts, heading=title, about=step.ask, instead=[skip])
        yield row | {"title": title, "ask": step.ask, "form": answer | {"says": f"Answer: {title}"}}


class _Asking:
    def __init__(self, view: View, pc: Character, step: SetupStep, row: dict[str, Any]) -> None:
        self._view, self._pc, self._step, self._word = view, pc, step, view.say.word
        self._have, self._left = row["have"], row["left"]

    def parts(self) -> list[list[Field]]:
        """The fields of each pick."""
        step, word = self._step, self._word
        if step.takes == "boosts":
            groups = {"+1 to a stat": STATS, f"+1 to a {word('circle')}": CIRCLES}
            return [
                [one_of(label, ((word(trait), {"item": trait}) for trait in traits))]
                for label, traits in groups.items()
                if not any(had.lower() in traits for had in self._have)
            ]
        if moves := moves_for(step, self._pc, self._view.rulebook()):
            names = (move.name for move in moves.values() if move.name not in self._have)
            options = ((name, {"item": name}) for name in names)
            book, edition = self._view.rulebook(), self._view.state.edition
            hints = {move.name: in_words(move, book, edition) for move in moves.values()}
            field = forms.each_of(f"Pick {self._left}", options, self._left)
            return [[field if step.takes == "basic-move" else field | {"hints": hints}]]
        if step.takes == "gear":
            labels = (f"Piece {n + 1}" if self._left > 1 else "What?" for n in range(self._left))
            return [[words(label, "item", optional=False)] for label in labels]
        if step.takes in ("stats", "ratings"):
            return [[words("Four numbers, with commas between", "item", optional=False)]]
        if step.takes not in (*SUBJECTS, "debt"):
            label = f"Give {step.picks}, with commas between" if step.picks > 1 else "Your answer"
            return [[words(label, "item", optional=False)]]
        return [list(self._someone())]

    def _someone(self) -> Iterator[Field]:
        step, word = self._step, self._word
        kinds = KINDS_TAKEN.get(step.takes) or ["pc", "npc", "faction"]
        kinds = [*kinds, "place"] if step.takes == "anything" else kinds
        is_a_person = step.takes in ("person", "debt", "pc")
        label, new = ("Who?", "Someone new") if is_a_person else ("Which?", "A new one")
        yield forms.someone(label, "other", optional=step.takes != "pc", kinds=kinds, nobody=new)
        if step.takes != "pc":
            name = "Their name" if is_a_person else "Its name"
            fields = [words(name, "name", optional=False, longest=MAX_NAME), *self._standing()]
            yield from (only_if(field, {"other": None}) for field in fields)
        if step.cases:
            which = "How many?" if all(map(str.isdigit, step.cases)) else "Which is it?"
            yield one_of(which, ((word(case), {"case": case}) for case in step.cases))
        more = "For what?" if step.takes == "debt" else f"Add {step.more or 'a few words'}"
        yield words(more, usual=step.reason if step.takes == "debt" else "")

    def _standing(self) -> Iterator[Field]:
        """Of someone new."""
        step, word = self._step, self._word
        if step.takes == "anything":
            yield one_of("What is it?", ((word(sort), {"case": sort}) for sort in SORTS))
        elif not step.circle:
            circles = ((word(circle), {"circle": circle}) for circle in CIRCLES)
            yield one_of(f"Their {word('circle')}", circles, optional=step.status is None)
        if step.takes in ("person", "debt") and step.status is None:
            ranks = ((str(n), {"status": n}) for n in range(MAX_STATUS + 1))
            yield one_of("Status", ranks, optional=True, folded=True)
