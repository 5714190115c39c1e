"""All that a player may do besides their moves, and what waits on them, as forms."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from journal.domain.state import Character, Debt
from journal.domain.terms import CIRCLES, SCARS, STAT_UNDER, STATS
from journal.rules.offers.effects import NAME, TEXT
from journal.rules.sheet.modifiers import describe
from journal.viewing import View
from projections.live.advances import advance_forms
from projections.live.forms import (
    Field,
    Form,
    any_of,
    form,
    fragment,
    menu,
    numbers,
    one_of,
    someone,
    words,
)
from projections.live.moves import Moves

_FRESH = 12  # entries


class Card(NamedTuple):
    """Something that waits on a player."""

    text: str
    answers: list[Form]
    entry: int = 0  # that it came from
    is_old: bool = False  # an offer that play has moved on from


def offer_form(offer: dict[str, Any]) -> Form:
    asks = {NAME: someone("Who?"), TEXT: words("Which, or what?", optional=False)}
    line = f"take {offer['number']} --entry {offer['entry']}"
    return form(offer["text"], line, asks.get(offer["needs"]), submit="Take it")


class Actions:
    def __init__(self, view: View, pc: Character) -> None:
        self._view, self._pc, self._me = view, pc, f"@{pc.id}"
        self._say = view.say
        self._owes = [debt for debt in view.state.debts.values() if debt.debtor == pc.id]
        self._owed = [debt for debt in view.state.debts.values() if debt.creditor == pc.id]

    def groups(self) -> list[tuple[str, list[Form]]]:
        note = form("Write a note", "note", words("What happened?", optional=False))
        if self._pc.state != "active":
            return [("The story", [note])]
        return [
            ("Your sheet", list(self._sheet())),
            ("Hold and bonuses", list(self._modifiers())),
            ("The story", [note, self._intimacy(), *self._gear(), self._shift()]),
        ]

    def quick(self, latest: list[str] | None) -> list[Form]:
        """What is wanted in a hurry. `latest` tells the entry that `undo` would take back."""
        about = "; ".join(latest or ()) or "You have logged nothing this session."
        undo = form("Undo", "undo", about=about, submit="Take it back")
        if self._pc.state != "active":
            return [undo]
        harm = form(
            "Take harm",
            f"harm {self._me}",
            numbers("How much, before armor?", range(1, 7)),
            any_of("Armor", [("It pierces armor", "--ap")]),
            words("From what?"),
        )
        return [harm, form("Debts", "", tab="debts"), undo]

    # What waits

    def waiting(
        self, offers: Sequence[dict[str, Any]], asked: Mapping[str, str], *, is_to_shift: bool
    ) -> list[Card]:
        called = [debt for debt in self._owes if debt.state == "called"]
        cards = [self._called(debt, asked.get(debt.id)) for debt in called]
        if is_to_shift and self._pc.state == "active":
            cards.append(Card("The session is over. Has your standing changed?", [self._shift()]))
        groups: dict[tuple[int, int | None], list[dict[str, Any]]] = {}
        for offer in sorted(offers, key=lambda offer: -offer["entry"]):
            if not any(debt.cornered and debt.changed == offer["entry"] for debt in called):
                groups.setdefault((offer["entry"], offer["choice"]), []).append(offer)
        for (entry, choice), some in groups.items():
            lead = f"Choose {some[0]['picks']}" if choice else "Take what applies"
            is_old = entry < self._view.head - _FRESH or entry < offers[-1]["entry"]
            text = f"{lead}{self._source(entry)}:"
            cards.append(Card(text, list(map(offer_form, some)), entry, is_old))
        return cards

    def advances(self) -> list[Card]:
        pc, cards = self._pc, []
        for corruption, pending in enumerate((pc.advances_pending, pc.corruption_advances_pending)):
            if pending and pc.state == "active":
                what = "a corruption advance" if corruption else "an advance"
                forms = advance_forms(self._view, pc, corruption=bool(corruption))
                choice = menu(f"Choose {what}", forms, about="Your playbook describes each move.")
                cards.append(Card(f"You have earned {what}.", [choice]))
        return cards

    def _source(self, entry: int) -> str:
        event = self._view.first_event(entry)
        name = event and (vars(event).get("move_name") or vars(event).get("move"))
        return f", from {name}" if name else ""

    def _called(self, debt: Debt, asked: str | None) -> Card:
        creditor, which = self._say.name(debt.creditor), self._option(debt, debt.creditor)[1]
        reason = f" ({debt.reason})" if debt.reason else ""
        favor = f' They ask: "{asked}"' if asked else ""
        about = f"Your Debt to {creditor}{reason}.{favor}"
        honor = form("Honor it", f"honor {self._me} {which}", about=about, submit="Honor it")
        if debt.cornered:
            line = f"forfeit {self._me} {which}"
            cost = "You will still owe it, and lose the Debts that their Circle owes you."
            forfeit = form("Do not pay", line, about=cost, submit="Take the consequences")
            text = f"Your refusal missed. {creditor} still wants the Debt{reason}.{favor}"
            return Card(text, [honor, forfeit], debt.changed)
        extras = Moves(self._view, self._pc).extras("refuse")
        refuse = form("Refuse it", f"refuse {self._me} {which}", *extras, about=about, dice=True)
        text = f"{creditor} is cashing in your Debt{reason}.{favor}"
        return Card(text, [honor, refuse], debt.changed)

    # The rest

    def _circles(self, label: str, lead: str = "") -> Field:
        return one_of(label, ((self._say.word(circle), lead + circle) for circle in CIRCLES))

    def _sheet(self) -> Iterator[Form]:
        pc, me, word = self._pc, self._me, self._say.word
        yield form(
            "Mark corruption", f"corrupt {me}", numbers("How much?", (1, 2, 3)), words("Why?")
        )
        yield form(f"Mark a {word('circle')}", f"mark {me}", self._circles("Which?"), words("Why?"))
        free = [(f"{word(s)} (-1 {word(STAT_UNDER[s])})", s) for s in SCARS if s not in pc.scars]
        if free:
            about = "For a scar with no hit. If a hit would kill you, Take harm offers you one."
            yield form("Take a scar", f"scar {me}", one_of("Which?", free), about=about)
        if pc.harm or pc.scars:
            boxes = [(f"{n} harm", str(n)) for n in range(1, pc.harm + 1)]
            scars = [(f"The scar {word(scar)}", f"--scar {scar}") for scar in pc.scars]
            yield form("Heal", f"heal {me}", one_of("What heals?", boxes + scars, first=True))

    def _option(self, debt: Debt, other: str) -> tuple[str, str]:
        label = self._say.name(other) + (f": {debt.reason}" if debt.reason else "")
        return label, f"@{other} {fragment('--about', debt.reason)}"

    def debts(self) -> Iterator[Form]:
        me = self._me
        if self._pc.state != "active":
            return
        if self._owed:
            owed = one_of("Whose Debt to you?", (self._option(d, d.debtor) for d in self._owed))
            yield form("Cash in a Debt", f"cash {me}", owed, words("What do you ask for?"))
        yield form(
            "Admit a Debt", f"debt {me} owes", someone("Whom do you owe?"), words("For what?")
        )
        if self._owes:
            owes = one_of("Your Debt to whom?", (self._option(d, d.creditor) for d in self._owes))
            extras = Moves(self._view, self._pc).extras("refuse")
            yield form("Honor a Debt", f"honor {me}", owes)
            yield form("Refuse a Debt", f"refuse {me}", owes, *extras, dice=True)
        if self._owed:
            yield form("Forgive a Debt", f"forgive {me}", owed)
            yield form("Hand a Debt on", f"transfer {me}", owed, someone("To whom?", "to "))

    def _modifiers(self) -> Iterator[Form]:
        me, own, word = self._me, self._pc.modifiers, self._say.word
        if held := [m for m in own if m.kind == "hold"]:
            pools = ((describe(m, self._say), fragment("--for", m.scope)) for m in held)
            amount = numbers("How much?", range(1, min(6, sum(m.amount for m in held)) + 1))
            yield form(
                "Spend hold", f"spend {me}", amount, one_of("Which?", pools), words("On what?")
            )
        yield form("Take hold", f"hold {me}", numbers("How much?", (1, 2, 3)), words("For what?"))
        scopes = [("Any roll", ""), *((word(t), f"--for {t}") for t in STATS + CIRCLES)]
        ends = {"It is ended": "", "The scene ends": "scene", "The session ends": "session"}
        fields = (numbers("How much?", (1, 2, -1, -2), "{:+}"), one_of("On", scopes, first=True))
        until = one_of("Until", ((t, e and f"--until {e}") for t, e in ends.items()), first=True)
        yield form("Take forward", f"forward {me}", *fields, words("Why?"), about="For one roll.")
        yield form("Take ongoing", f"ongoing {me}", *fields, until, words("Why?"))
        endings = [
            (
                describe(m, self._say),
                f"{m.kind} {fragment('--for', m.scope)} {fragment('--when', m.when)}",
            )
            for m in own
            if m.kind != "penalty"
        ]
        if endings:
            yield form("End one of these", f"drop {me}", one_of("Which?", endings))

    def _intimacy(self) -> Form:
        return form("Share a moment", f"intimacy {self._me}", someone("With whom?"), words("How?"))

    def _gear(self) -> Iterator[Form]:
        yield form("Gain gear", f"gear {self._me}", words("What?", optional=False))
        facts = self._view.state.facts.values()
        if gear := [f.text for f in facts if f.sort == "gear" and f.subject == self._pc.id]:
            which = one_of("What?", ((text, f"-- {text}") for text in gear))
            yield form("Lose gear", f"gear {self._me} --drop", which)

    def _shift(self) -> Form:
        return form(
            "Shift your ratings",
            f"shift {self._me}",
            self._circles("Closer to (+1)", "--up "),
            self._circles("Further from (-1)", "--down "),
            self._circles("And mark one of those two", "--mark "),
            about="Once, at the end of a session.",
        )
