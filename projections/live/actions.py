"""All that a player may do besides their moves, and what waits on them, as forms."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from journal.domain.follow_up import TEXT, WHO, Proposal, propose
from journal.domain.state import Character, Debt
from journal.domain.terms import CIRCLES, STAT_UNDER, STATS
from journal.rules.cast.facts import facts_of
from journal.rules.offers.taking import Take
from journal.rules.sheet.harm import free_scars
from journal.rules.sheet.modifiers import describe
from journal.viewing import View
from projections.live import forms
from projections.live.advances import advance_forms
from projections.live.forms import Form, any_of, form, numbers, one_of, someone, words
from projections.live.moves import Moves

_FRESH = 12  # entries


class Waiting(NamedTuple):
    """Something that waits on a player."""

    text: str
    answers: list[Form]
    entry: int = 0  # that it came from
    is_old: bool = False  # an offer that play has moved on from


def offer_form(offer: dict[str, Any]) -> Form:
    asks = {WHO: someone("Who?", "whom"), TEXT: words("Which, or what?", "given", optional=False)}
    take = Take(entry=offer["entry"], numbers=(offer["number"],), offer=offer["id"]).proposed()
    return form(offer["text"], take, *map(asks.get, offer["blanks"]), submit="Take it")


class Actions:
    def __init__(self, view: View, pc: Character) -> None:
        self._view, self._pc, self._say = view, pc, view.say
        self._owes = [debt for debt in view.state.debts.values() if debt.debtor == pc.id]
        self._owed = [debt for debt in view.state.debts.values() if debt.creditor == pc.id]

    def _own(self, verb: str, **fields: Any) -> Proposal:
        return propose(verb, who=self._pc.id, **fields)

    def groups(self) -> list[tuple[str, list[Form]]]:
        story = words("What happened?", optional=False) | {"paragraphs": True}
        note = form("Write a note", propose("note"), story)
        if self._pc.state != "active":
            return [("The story", [note])]
        return [
            ("Your sheet", list(self._sheet())),
            ("Hold and bonuses", list(self._modifiers())),
            ("The story", [note, self._intimacy(), *self._gear(), self._shift()]),
        ]

    def quick(self, latest: dict[str, Any] | None) -> list[Form]:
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
            command = propose("undo", entry=latest["entry"])
            undo = form("Undo", command, about="; ".join(latest["lines"]), submit="Take it back")
        if self._pc.state != "active":
            return [star, undo]
        harm = form(
            "Take harm",
            self._own("harm"),
            numbers("How much, before armor?", range(1, 7)),
            any_of("Armor", [("It pierces armor", {"pierces": True})]),
            words("From what?"),
        )
        return [harm, {"title": "Debts", "tab": "debts"}, star, undo]

    # What waits

    def waiting(self, offers: Sequence[dict[str, Any]]) -> list[Waiting]:
        called = [debt for debt in self._owes if debt.state == "called"]
        cards = list(map(self._called, called))
        if self._is_to_shift():
            cards.append(
                Waiting("The session is over. Has your standing changed?", [self._shift()])
            )
        groups: dict[tuple[int, int | None], list[dict[str, Any]]] = {}
        for offer in sorted(offers, key=lambda offer: -offer["entry"]):
            if not any(debt.cornered and debt.changed == offer["entry"] for debt in called):
                groups.setdefault((offer["entry"], offer["choice"]), []).append(offer)
        for (entry, choice), some in groups.items():
            lead = (
                f"Choose {some[0]['picks'] - some[0]['mc_picks']}"
                if choice
                else "Take what applies"
            )
            is_old = entry < self._view.head - _FRESH or entry < offers[-1]["entry"]
            text = f"{lead}{self._source(entry)}:"
            cards.append(Waiting(text, list(map(offer_form, some)), entry, is_old))
        return cards

    def _is_to_shift(self) -> bool:
        """From a session's end until they have, unless they did so before it ended."""
        state, pc = self._view.state, self._pc
        is_due = state.session and not state.in_session and pc.shifted != state.sessions
        return bool(is_due and pc.state == "active")

    def advances(self) -> list[Waiting]:
        pc, cards = self._pc, []
        for corruption, pending in enumerate((pc.advances_pending, pc.corruption_advances_pending)):
            if pending and pc.state == "active":
                what = "a corruption advance" if corruption else "an advance"
                boxes = advance_forms(self._view, pc, corruption=bool(corruption))
                choice = forms.menu(
                    f"Choose {what}", boxes, about="Your playbook describes each move."
                )
                cards.append(Waiting(f"You have earned {what}.", [choice]))
        return cards

    def _source(self, entry: int) -> str:
        event = self._view.first_event(entry)
        name = event and (vars(event).get("move_name") or vars(event).get("move"))
        return f", from {name}" if name else ""

    def _called(self, debt: Debt) -> Waiting:
        creditor, which = self._say.name(debt.creditor), _naming(debt)
        reason = f" ({debt.reason})" if debt.reason else ""
        favor = f' They ask: "{debt.asked}"' if debt.asked else ""
        about = f"Your Debt to {creditor}{reason}.{favor}"
        honor = form("Honor it", propose("honor", **which), about=about, submit="Honor it")
        if debt.cornered:
            cost = "You will still owe it, and lose the Debts that their Circle owes you."
            forfeit = form(
                "Do not pay",
                propose("forfeit", **which),
                about=cost,
                submit="Take the consequences",
            )
            text = f"Your refusal missed. {creditor} still wants the Debt{reason}.{favor}"
            return Waiting(text, [honor, forfeit], debt.changed)
        extras = Moves(self._view, self._pc).extras("refuse")
        refuse = form("Refuse it", propose("refuse", **which), *extras, about=about, dice=True)
        text = f"{creditor} is cashing in your Debt{reason}.{favor}"
        return Waiting(text, [honor, refuse], debt.changed)

    # The rest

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
            return f"{other}: {debt.reason}" if debt.reason else other, _naming(debt)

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

    def _shift(self) -> Form:
        marks = self._view.state.edition == 2
        return form(
            "Shift your ratings",
            self._own("shift"),
            self._circles("Closer to (+1)", "up"),
            self._circles("Further from (-1)", "down"),
            self._circles("And mark one of those two", "mark") if marks else None,
            about="Once, at the end of a session.",
        )


def _naming(debt: Debt) -> dict[str, Any]:
    return {
        "debt": debt.id,
        "debtor": debt.debtor,
        "creditor": debt.creditor,
        "as_of": debt.changed,
    }
