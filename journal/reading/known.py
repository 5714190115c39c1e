"""What is known of each subject, as the lines of their cards."""

from collections.abc import Iterator
from typing import NamedTuple

from journal.domain.event import Teller
from journal.domain.state import Fact, State
from journal.secrecy.untold import field_key
from journal.text.matching import bare

_LONGEST_FEATURE = 2  # words. What is said of a PC's feature stands after its name


class CardLine(NamedTuple):
    """It reads `HEADING  label: text (aside)`."""

    who: str  # whose card it is on
    heading: str
    text: str
    ids: tuple[str, ...]  # the MC sees it marked if one of these is secret
    label: str = ""
    aside: str = ""


def lines_of(state: State) -> Iterator[CardLine]:
    for hub, place in state.hubs().items():
        yield CardLine(
            place.id, "Hub", hub.replace("-", " ").title(), (field_key(place.id, "hub"),)
        )
    facts = standing_facts(state)
    for fact in facts:
        if fact.sort == "detail":
            yield CardLine(fact.subject, "Details", fact.text, (fact.id,), label=fact.key)
    for fact in facts:
        if other := fact.other:
            who, key = fact.subject, fact.id
            label, _, more = fact.text.partition(", ")
            if not state.characters[who].is_pc or len(label.split()) > _LONGEST_FEATURE:
                label, more = fact.text, ""
            yield CardLine(who, "Links", _with_fate(state, other), (key, other), label, more)
            yield CardLine(other, "Links", _with_fate(state, who), (key, who), aside=fact.text)
    for fact in facts:
        if fact.sort == "gear":
            yield CardLine(fact.subject, "Gear", fact.text, (fact.id,), aside=fact.key)
    for safety, aside in (("vulnerable", "vulnerable"), ("secure", "")):
        for fact in facts:
            if fact.sort == "asset" and fact.key == safety:
                yield CardLine(fact.subject, "Assets", fact.text, (fact.id,), aside=aside)


def standing_facts(state: State) -> list[Fact]:
    """One of each, since a merge or a reveal can leave two. The later wins, but a secret one and a
    public one stand side by side."""
    found: dict[object, Fact] = {}
    for fact in state.facts.values():
        if fact.sort in ("gear", "asset"):  # anyone may have two knives, or two barges
            key: object = fact.id
        else:
            words = bare(fact.key if fact.sort == "detail" else fact.text)
            key = fact.sort, fact.subject, fact.other, words, fact.id in state.secrets
        found.pop(key, None)
        found[key] = fact
    return list(found.values())


def _with_fate(state: State, who: str) -> str:
    one, name = state.character(who), Teller(state).name(who)
    return f"{name} ({one.state})" if one and one.state != "active" else name
