"""All that a player may do besides their moves, as forms."""

from collections.abc import Iterator, Sequence
from typing import Any

from journal.domain.follow_up import Proposal, propose
from journal.domain.state import Character, Debt
from journal.domain.terms import CIRCLES, HARM_BOXES, STAT_UNDER, STATS
from journal.rules.cast.facts import USUAL_DETAILS, facts_of
from journal.rules.sheet.harm import free_scars
from journal.rules.sheet.modifiers import armor_of, describe
from journal.viewing import Moment, View
from projections.live import forms
from projections.live.forms import Form, any_of, form, numbers, one_of, someone, words
from projections.live.moves import Moves


class Actions:
    def __init__(self, view: View, pc: Character) -> None:
        self._view, self._pc, self._say = view, pc, view.say
        self._owes = [debt for debt in view.state.debts.values() if debt.debtor == pc.id]
        self._owed = [debt for debt in view.state.debts.values() if debt.creditor == pc.id]

    def _own(self, verb: str, **fields: Any) -> Proposal:
        return propose(verb, who=self._pc.id, **fields)

    def groups(self) -> list[tuple[str, list[Form]]]:
        notes = [
            form(
                "Write a note",
                propose("note"),
                words("What happened?", optional=False, paragraphs=True),
                about="Everyone sees it, and it goes in the recap.",
            ),
            form(
                "Write to the MC alone",
                propose("note", to_mc=True),
                words("What do you tell them?", optional=False, paragraphs=True),
                about="Only you and the MC see it, unless the MC reveals it.",
                submit="Send it",
                done="It is with the MC. Your own copy is under Story.",
            ),
        ]
        if self._pc.state != "active":
            return [("The story", notes)]
        return [
            ("Your sheet", list(self._sheet())),
            ("Hold and bonuses", list(self._modifiers())),
            ("The story", [*notes, self._intimacy(), *self._gear(), self.shift()]),
            ("Your details and clocks", self.own_records()),
        ]

    def quick(self, latest: Moment | None, told: str) -> list[Form]:
        """What is wanted in a hurry. `latest` is the entry that `undo` would take back."""
        star = form(
            "Star",
            propose("star"),
            forms.moment("Which moment?"),
            about="Starred moments lead the recap.",
            submit="Star it",
        )
        undo = form("Undo", propose("undo"), idle="You have logged nothing this session.")
        if latest:
            command = propose("undo", entry=latest.entry)
            about = told
            if str(latest.entry) == self._pc.id:
                about = "That takes your PC out, and this page with them. Use the MC's link again."
            undo = form("Undo", command, about=about, submit="Take it back", done=told)
        if self._pc.state != "active":
            return [star, undo]
        harm = form(
            "Take harm",
            self._own("harm"),
            numbers("How much, before armor?", range(1, 7)),
            any_of("Armor", [("It pierces armor", {"pierces": True})]),
            self._scattering(),
            words("From what?"),
        )
        return [harm, {"title": "Debts", "tab": "debts"}, star, undo]

    def _scattering(self) -> forms.Field | None:
        """Asked only for a hit that would exactly fill the track. A greater one asks by itself."""
        book, room = self._view.rulebook().book(self._pc.playbook), HARM_BOXES - self._pc.harm
        if not (book and "scatter" in book.on and self._view.state.edition == 2):
            return None
        ways: list[forms.Option] = [("Scatter, to re-form later", {"scatter": True})]
        ways.append(("Stay, with a full track", {}))
        choice = one_of("That fills your track. Do you scatter?", ways)
        through_armor = {"amount": room + armor_of(self._pc), "pierces": None}
        return (
            forms.only_if(choice, through_armor, {"amount": room, "pierces": True})
            if room
            else None
        )

    def own_records(self) -> list[Form]:
        return [*self._details(), *self._clocks()] if self._pc.state == "active" else []

    def _details(self) -> Iterator[Form]:
        known = facts_of(self._view.state, self._pc.id, "detail")
        kinds = ["look", "pronouns", *USUAL_DETAILS]
        key = words("What kind? Such as look or pronouns", "key", optional=False, suggested=kinds)
        yield form("Add a detail", self._own("detail"), key, words("What is it?", optional=False))
        changes = [
            form(
                f"{fact.key}: {fact.text}",
                self._own("detail", key=fact.key),
                words("What is it now? Leave it empty to clear it", value=fact.text),
                heading=fact.key,
            )
            for fact in known
        ]
        if changes:
            yield forms.menu("Change a detail", changes)

    def _clocks(self) -> Iterator[Form]:
        who, state = self._pc.id, self._view.state
        sizes = numbers("How many segments?", (4, 5, 6, 8, 10), name="size")
        name = words("Its name", "name", optional=False)
        yield form("Start a clock", propose("clock", owner=who, new=True), name, sizes)
        own = [clock for clock in state.clocks.values() if clock.owner == who]
        which = one_of(
            "Which?",
            ((f"{c.name}: {c.filled} of {c.size}", {"name": c.name, "clock": c.id}) for c in own),
        )
        if own:
            by = numbers("By how much?", (1, 2, 3, -1, -2), "{:+}", "by")
            yield form("Move a clock", propose("tick", owner=who), which, by)
            yield form("End a clock", propose("clock", owner=who, end=True), which)

    def _circles(self, label: str, name: str) -> forms.Field:
        return one_of(label, ((self._say.word(circle), {name: circle}) for circle in CIRCLES))

    def _sheet(self) -> Iterator[Form]:
        pc, own, word, why = self._pc, self._own, self._say.word, words("Why?", "remark")
        yield form("Mark corruption", own("corrupt"), numbers("How much?", (1, 2, 3)), why)
        yield form(f"Mark a {word('circle')}", own("mark"), self._circles("Which?", "circle"), why)
        if free := free_scars(pc):
            options = ((f"{word(s)} (-1 {word(STAT_UNDER[s])})", {"scar": s}) for s in free)
            about = "For a scar with no hit. If a hit would kill you, Take harm offers you one."
            yield form("Take a scar", own("scar"), one_of("Which?", options), about=about)
        if pc.harm or pc.scars:
            wounds: list[forms.Option] = [
                (f"{n} harm", {"amount": n}) for n in range(1, pc.harm + 1)
            ]
            wounds += [(f"The scar {word(scar)}", {"scar": scar}) for scar in pc.scars]
            yield form("Heal", own("heal"), one_of("What heals?", wounds, first=True))

    def _which_debt(self, label: str, debts: Sequence[Debt]) -> forms.Field:
        def option(debt: Debt) -> forms.Option:
            other = self._say.name(debt.creditor if debt.debtor == self._pc.id else debt.debtor)
            return f"{other}: {debt.reason}" if debt.reason else other, forms.naming(debt)

        return one_of(label, map(option, debts))

    def debts(self) -> Iterator[Form]:
        if self._pc.state != "active":
            return
        if still_open := [debt for debt in self._owed if debt.state == "open"]:
            which = self._which_debt("Whose Debt to you?", still_open)
            yield form("Cash in a Debt", propose("cash"), which, words("What do you ask for?"))
        admitting = someone("Whom do you owe?", "creditor"), words("For what?", "reason")
        yield form("Admit a Debt", propose("debt", debtor=self._pc.id), *admitting)
        if self._owes:
            called_first = sorted(self._owes, key=lambda debt: debt.state != "called")
            which = self._which_debt("Your Debt to whom?", called_first)
            extras = Moves(self._view, self._pc).extras("refuse")
            yield form("Honor a Debt", propose("honor"), which)
            yield form("Refuse a Debt", propose("refuse"), which, *extras, dice=True)
        if self._owed:
            which = self._which_debt("Whose Debt to you?", self._owed)
            yield form("Forgive a Debt", propose("forgive"), which)
            yield form("Hand a Debt on", propose("transfer"), which, someone("To whom?", "to"))

    def _modifiers(self) -> Iterator[Form]:
        own, live, word = self._own, self._pc.modifiers, self._say.word
        if held := [m for m in live if m.kind == "hold"]:
            pools = one_of("Which?", ((describe(m, self._say), {"pool": m.scope}) for m in held))
            amount = numbers("How much?", range(1, min(6, sum(m.amount for m in held)) + 1))
            yield form("Spend hold", own("spend"), amount, pools, words("On what?", "remark"))
        pool = words("For what?", "pool")
        yield form("Take hold", own("hold"), numbers("How much?", (1, 2, 3)), pool)
        scopes = [("Any roll", {}), *((word(t), {"scope": t}) for t in STATS + CIRCLES)]
        ends = {"It is ended": None, "The scene ends": "scene", "The session ends": "session"}
        fields = (numbers("How much?", (1, 2, -1, -2), "{:+}"), one_of("On", scopes, first=True))
        until = one_of("Until", ((text, {"until": end}) for text, end in ends.items()), first=True)
        why = words("Why?", "why")
        yield form("Take forward", own("forward"), *fields, why, about="For one roll.")
        yield form("Take ongoing", own("ongoing"), *fields, until, why)
        endings = [
            (describe(m, self._say), {"what": m.kind, "granted": m.id, "place": m.place})
            for m in live
            if m.kind != "penalty"
        ]
        if endings:
            yield form("End one of these", own("drop"), one_of("Which?", endings))

    def _intimacy(self) -> Form:
        fields = someone("With whom?", "other"), words("How?")
        return form("Share a moment", self._own("intimacy"), *fields)

    def _gear(self) -> Iterator[Form]:
        yield form("Gain gear", self._own("gear"), words("What?", optional=False))
        if gear := facts_of(self._view.state, self._pc.id, "gear"):
            which = one_of("What?", ((f.text, {"text": f.text, "fact": f.id}) for f in gear))
            yield form("Lose gear", self._own("gear", drop=True), which)

    def shift(self) -> Form:
        marks = self._view.state.edition == 2
        return form(
            "Shift your ratings",
            self._own("shift"),
            self._circles("Closer to (+1)", "up"),
            self._circles("Further from (-1)", "down"),
            self._circles("And mark one of those two", "mark") if marks else None,
            about=f"For {self._pc.name}, once at the end of a session.",
        )
