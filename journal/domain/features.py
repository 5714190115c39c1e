"""A PC's features, such as a patron or a territory. Each is an ordinary link or piece of gear."""

from journal.domain.state import Fact, State
from journal.text.matching import bare


def feature_of(state: State, who: str, feature: str) -> list[Fact]:
    """A link that was typed the other way round counts too, unless it is another PC's own."""

    def is_theirs(fact: Fact) -> bool:
        is_back = fact.other == who and not state.characters[fact.subject].is_pc
        return fact.subject == who or is_back

    def label(fact: Fact) -> str:
        return bare(fact.text.partition(",")[0] if fact.other else fact.key)

    facts = (fact for fact in state.facts.values() if fact.sort in ("link", "gear"))
    return [fact for fact in facts if is_theirs(fact) and label(fact) == bare(feature)]


def far_end(link: Fact, who: str) -> str:
    return link.subject if link.other == who else link.other or ""
