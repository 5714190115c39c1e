"""What waits on a PC's player, each with the forms that answer it."""

from collections.abc import Iterator

from journal.domain.definitions import Effect
from journal.domain.follow_up import propose
from journal.domain.ids import entry_of
from journal.domain.state import Character, Debt
from journal.rules.offers.effects import note_of
from journal.rules.rolls.refusals import Forfeit
from journal.rules.story.sessions import SessionEnded, SessionStarted
from journal.text.wording import counted
from projections.live import forms
from projections.live.actions import Actions
from projections.live.advances import advance_menu
from projections.live.forms import form
from projections.live.moves import Moves
from projections.live.offers import Waiting, offered
from projections.live.page_parts import PageParts
from projections.text.phrases import tally
from projections.views.downtime import Downtime


class Due:
    def __init__(self, page: PageParts, pc: Character) -> None:
        self._page, self._view, self._pc = page, page.view, pc

    def waiting(self) -> list[Waiting]:
        """All but advances."""
        debts = self._view.state.debts.values()
        called = [debt for debt in debts if debt.debtor == self._pc.id and debt.state == "called"]
        cornered = {debt.changed for debt in called if debt.cornered}  # its card has the choice
        own = [
            o
            for o in self._page.offers
            if o["for_id"] == self._pc.id and o["entry"] not in cornered
        ]
        cards = [*map(self._called, called), *offered(self._view, own)]
        if self._pc.state == "active":
            cards += [*self._shift(), *self._downtime(self._page.downtime)]
        return cards

    def advances(self, *, with_their_lists: bool) -> list[Waiting]:
        pc, cards = self._pc, []
        for corruption, pending in enumerate((pc.advances_pending, pc.corruption_advances_pending)):
            if pending and pc.state == "active":
                what = "a corruption advance" if corruption else "an advance"
                choice = forms.fetched(
                    f"Choose {what}", "advances", of=pc.id, corruption=corruption
                )
                if with_their_lists:
                    choice = advance_menu(self._view, pc, corruption=bool(corruption))
                cards.append(Waiting(f"You have earned {what}.", f"Has earned {what}.", [choice]))
        return cards

    def _shift(self) -> Iterator[Waiting]:
        """From a session's end until they have, unless they did so before it ended."""
        state = self._view.state
        ends = (m.entry for m in reversed(self._page.lately) if type(m.events[0]) is SessionEnded)
        if state.in_session or not state.session or self._pc.shifted == state.sessions:
            return
        events = (event for moment in reversed(self._page.lately) for event in moment.events)
        if self._pc.id in next((e.absent for e in events if type(e) is SessionStarted), ()):
            return
        end = next(ends, 0)
        if not 0 < end < (self._pc.pc_since or entry_of(self._pc.id)):  # or they are new since
            yield Waiting(
                "The session is over. Has your standing changed?",
                "Has not shifted since the session ended.",
                [Actions(self._view, self._pc).shift()],
                end,
            )

    def _downtime(self, downtime: Downtime) -> Iterator[Waiting]:
        pc, state = self._pc, self._view.state
        if not downtime.since:
            if state.session == 1 and state.in_session and pc.id not in state.absent:
                yield from self._playbook_rolls(downtime.playbook_moves(pc, "first_session"))
            return
        rolls = downtime.playbook_moves(pc)
        yield from self._playbook_rolls(rolls, "Time has passed. ", downtime.since)
        left = downtime.allowed(pc) - len(downtime.city_moves(pc))
        if left > 0 and not downtime.is_over:
            some = counted(left, "city move")
            yield Waiting(
                f"Time has passed. You may still make {some}.",
                f"May still make {some}.",
                [forms.menu("Make a city move", Moves(self._view, pc).city())],
                downtime.since,
            )

    def _playbook_rolls(
        self, rolls: list[tuple[Effect, bool]], lead: str = "", entry: int = 0
    ) -> Iterator[Waiting]:
        for effect, is_done in rolls:
            if effect.due and not is_done:
                text = lead + note_of(effect, self._pc).text
                yield Waiting(text, text, Moves(self._view, self._pc).called(effect.due), entry)

    def _cost_of_not_paying(self, debt: Debt) -> str:
        """As the rules would log it."""
        forfeit = Forfeit(**forms.naming(debt))
        costs = tally(e.tell(self._view.say) for e in forfeit.decide(self._view.state, 0)[1:])
        return " ".join([f"{self._pc.name} will still owe it.", *(f"{cost}." for cost in costs)])

    def _called(self, debt: Debt) -> Waiting:
        creditor, which = self._view.say.name(debt.creditor), forms.naming(debt)
        reason = f" ({debt.reason})" if debt.reason else ""
        favor = f' They ask: "{debt.asked}"' if debt.asked else ""
        about = f"The Debt to {creditor}{reason}.{favor}"
        honor = form("Honor it", propose("honor", **which), about=about, submit="Honor it")
        if debt.cornered:
            cost = self._cost_of_not_paying(debt)
            command = propose("forfeit", **which)
            forfeit = form("Do not pay", command, about=cost, submit="Take the consequences")
            text = f"refusal missed. {creditor} still wants the Debt{reason}.{favor}"
            return Waiting(f"Your {text}", f"The {text}", [honor, forfeit], debt.changed)
        extras = Moves(self._view, self._pc).extras("refuse")
        refuse = form("Refuse it", propose("refuse", **which), *extras, about=about, dice=True)
        to_them, of_them = (
            f"{creditor} is cashing in {a} Debt{reason}.{favor}" for a in ("your", "a")
        )
        return Waiting(to_them, of_them, [honor, refuse], debt.changed)
