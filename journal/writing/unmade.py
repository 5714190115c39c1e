"""The choices that a move requires and no one has made, for the end of a session."""

from collections.abc import Iterator

from journal.catalog import CATALOG
from journal.domain.command import Command
from journal.domain.event import Teller
from journal.domain.follow_up import FollowUp, Proposal, reminder
from journal.domain.marks import PERSON, marked
from journal.domain.several import commands_stored
from journal.reading.follow_ups import what_it_does
from journal.secrecy.filter import SecretFilter
from journal.text.wording import either


def unmade_choices(secrets: SecretFilter, say: Teller) -> Iterator[FollowUp]:
    """A later line that logs what an option would counts as that choice, once."""
    counted: set[tuple[int, int]] = set()
    for entry, made in secrets.story.state.offers.items():
        required = {n: offer for n, offer in secrets.offers(made).items() if offer.is_required}
        later = _typed_after(entry, secrets) if required else {}
        for choice in dict.fromkeys(offer.choice for offer in required.values()):
            options = {n: offer for n, offer in required.items() if offer.choice == choice}
            picks = next(iter(options.values())).picks
            left = picks - sum(made.offers[n - 1].choice == choice for n in made.taken)
            for place, command in later.items():
                is_an_option = any(_is_alike(o.commands[0], command) for o in options.values())
                if left and is_an_option and place not in counted:
                    counted.add(place)
                    left -= 1
            if left > 0:
                yield _reminder(entry, options, say)


def _typed_after(entry: int, secrets: SecretFilter) -> dict[tuple[int, int], Command]:
    """By their entries, and their places in them."""
    history, found = secrets.story.history, {}
    for version in history.live(history.position(entry) + 1):
        if not secrets.hides_any_part(version.events):
            for place, part in enumerate(commands_stored(history.command_of(version), CATALOG)):
                found[version.slot, place] = part
    return found


def _is_alike(option: Proposal, typed: Command) -> bool:
    """The same verb, about the same people. An option that names no one is like no line."""
    if option.verb != typed.verb:
        return False
    named = [f for f in marked(type(typed), PERSON) if f in option.data and f != "source"]
    return bool(named) and all(getattr(typed, field) == option.data[field] for field in named)


def _reminder(entry: int, options: dict[int, FollowUp], say: Teller) -> FollowUp:
    told = either(f"({n}) {what_it_does(offer, say.name)}" for n, offer in options.items())
    return reminder(
        f"Still to choose from #{entry}: {told}.", f"To log one: take N --entry {entry}"
    )
