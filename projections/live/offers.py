"""Open offers, as cards that wait for a tap."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from journal.domain.follow_up import TEXT, WHO
from journal.domain.terms import CIRCLES
from journal.rules.offers.taking import Take
from journal.viewing import View
from projections.live.forms import Form, form, one_of, someone, words

_FRESH = 12  # entries


class Waiting(NamedTuple):
    text: str  # to the player
    for_the_mc: str
    answers: list[Form]
    entry: int = 0  # that it came from
    is_old: bool = False  # a free offer that play has moved on from
    is_secret: bool = False


def offer_form(view: View, offer: dict[str, Any]) -> Form:
    asks = {WHO: someone("Who?", "whom"), TEXT: words("Which, or what?", "given", optional=False)}
    if "circle" in offer["blank_fields"]:
        circles = ((view.say.word(circle), {"given": circle}) for circle in CIRCLES)
        asks[TEXT] = one_of(f"Which {view.say.word('circle')}?", circles)
    take = Take(entry=offer["entry"], numbers=(offer["number"],), offer=offer["id"]).proposed()
    fields, has_more = map(asks.get, offer["blanks"]), (offer["picks_left"] or 0) > 1
    return form(offer["text"], take, *fields, submit="Take it", has_more=has_more)


def is_owed(offer: Mapping[str, Any]) -> bool:
    """A move is sure to do it, or leaves no way round its choice."""
    return bool(offer["sure"] or offer["required"])


def offered(view: View, offers: Sequence[dict[str, Any]]) -> Iterator[Waiting]:
    """One person's, the latest first. What is owed never grows old."""
    groups: dict[tuple[int, int | None, bool], list[dict[str, Any]]] = {}
    for offer in sorted(offers, key=lambda offer: -offer["entry"]):
        groups.setdefault((offer["entry"], offer["choice"], is_owed(offer)), []).append(offer)
    for (entry, choice, is_due), some in groups.items():
        lead = "This is due" if is_due else "Only if it applies"
        to_them, to_the_mc = _leads(some[0]) if choice else (lead, lead)
        is_old = not is_due and (entry < view.head - _FRESH or entry < offers[-1]["entry"])
        event = next(iter(view.shown(entry)), None)
        move = event and (vars(event).get("move_name") or vars(event).get("move"))
        source = f", from {move}" if move else f", after “{event.tell(view.say)}”" if event else ""
        answers, is_secret = [offer_form(view, o) for o in some], any(o["secret"] for o in some)
        yield Waiting(
            f"{to_them}{source}:", f"{to_the_mc}{source}:", answers, entry, is_old, is_secret
        )


def _leads(offer: dict[str, Any]) -> tuple[str, str]:
    """Of a choice: for its player, and for the MC."""
    left, the_mcs = offer["picks_left"], offer["mc_picks"]
    whose = f" ({the_mcs} is your pick)" if 0 < the_mcs < left else " more" if the_mcs else ""
    return f"Choose {min(left, offer['picks'] - the_mcs)}", f"Choose {left}{whose}"
