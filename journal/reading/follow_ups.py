"""Follow-ups in words and as JSON: the released notices, choices and offers."""

import re
from collections.abc import Callable
from typing import Any

from journal.domain.event import Teller
from journal.domain.follow_up import FollowUp
from journal.language.commands import plain_line
from journal.rules.offers.taking import blanks_of, id_of_offer
from journal.secrecy.filter import SecretFilter
from journal.text.wording import aside

_NAME = re.compile(r"@(\d+(?:\.\d+)?|\?)")


def notice(follow_up: FollowUp, say: Teller) -> str:
    """A reminder as someone who types is told it."""
    advice = follow_up.advice
    for place, command in enumerate(follow_up.commands):
        advice = advice.replace(f"{{{place}}}", plain_line(command, say.typed, as_taught=True))
    return f"{follow_up.text} {advice}".strip()


def what_it_does(offer: FollowUp, name: Callable[[str], str]) -> str:
    def named(found: re.Match[str]) -> str:
        if found[1] == "?":
            return "someone" if found.start() else "Someone"
        return name(found[1])

    return _NAME.sub(named, ", and ".join(command.text for command in offer.commands))


def offer_rows(entry: int, secrets: SecretFilter, say: Teller) -> list[dict[str, Any]]:
    """Those that are still open, and give nothing away. They keep their numbers."""
    if not (made := secrets.story.state.offers.get(entry)):
        return []
    taken = [offer.choice for n in made.taken for offer in made.offers[n - 1 : n]]
    return [
        {
            "entry": entry,
            "number": number,
            "id": id_of_offer(offer),
            "text": what_it_does(offer, say.name) + aside(offer.text),
            "sure": offer.is_sure,
            "for": offer.who and say.name(offer.who),
            "for_id": offer.who,
            "commands": [plain_line(command, say.typed) for command in offer.commands],
            "needs": max(blanks_of(offer.commands), default=None),
            "choice": offer.choice or None,
            "picks": offer.picks if offer.choice else None,
            "secret": secrets.is_untold(entry, number),
            "mc_picks": offer.mc_picks,
            "blanks": sorted(blanks_of(offer.commands), reverse=True),
            "blank_fields": [field for command in offer.commands for field in command.blanks],
            "required": offer.is_required,
            "picks_left": offer.picks - taken.count(offer.choice) if offer.choice else None,
        }
        for number, offer in secrets.offers(made).items()
    ]
