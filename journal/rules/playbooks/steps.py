"""Which steps a PC has, and what their sheet already holds for each."""

from collections import Counter
from collections.abc import Iterable, Iterator

from journal.domain.command import Context
from journal.domain.definitions import Move, Playbook, SetupStep
from journal.domain.features import far_end, feature_of
from journal.domain.follow_up import FollowUp, reminder
from journal.domain.rulebook import Rulebook
from journal.domain.state import Character, State
from journal.domain.terms import CIRCLES, STATS, title
from journal.text.matching import bare

KINDS_OF_MOVE = {"moves": "chosen", "powers": "power"}
SUBJECTS = ("pc", "person", "place", "faction", "group", "anything")


def steps_of(pc: Character, state: State, rulebook: Rulebook) -> dict[str, SetupStep]:
    """In the order in which they are asked. Each has its feature's name filled in."""
    book, own = rulebook.book(pc.playbook), rulebook.book_of(pc, state.edition)
    has_numbers = bool(book and book.stats and book.ratings and state.edition in book.numbers_for)

    def is_asked(step: SetupStep) -> bool:
        if step.takes in ("boosts", "stats", "ratings"):
            return has_numbers == (step.takes == "boosts")
        if step.only_with and bare(step.only_with) not in map(bare, pc.moves):
            return False
        return not step.in_a_hub or bool(state.hubs())

    steps = rulebook.common_steps() | (own.setup if own else {})
    asked = [(key, step) for key, step in steps.items() if is_asked(step)]
    return {key: _named(key, step) for key, step in sorted(asked, key=lambda one: one[1].in_a_hub)}


def _named(key: str, step: SetupStep) -> SetupStep:
    is_a_feature = step.takes in (*SUBJECTS, "text")
    return step.but(feature=step.feature or key.replace("-", " ")) if is_a_feature else step


def moves_for(step: SetupStep, pc: Character, rulebook: Rulebook) -> dict[str, Move]:
    """Those that the step picks from, if it picks moves."""
    if step.takes == "basic-move":
        return {key: move for key, move in rulebook.moves().items() if move.basic}
    kind = KINDS_OF_MOVE.get(step.takes)
    return {key: move for key, move in rulebook.moves_in(pc.playbook).items() if move.kind == kind}


def held_for(step: SetupStep, pc: Character, state: State, rulebook: Rulebook) -> list[str]:
    """In words, however it came to be there. Debts are told apart only by their history."""
    book, facts = rulebook.book(pc.playbook), state.facts.values()
    match step.takes:
        case "boosts":
            return _boosts(pc, book, rulebook) if book else []
        case "stats" | "ratings":
            numbers = getattr(pc, step.takes).values()
            return [", ".join(f"{number:+}" for number in numbers)] if any(numbers) else []
        case "moves" | "powers":
            offered = {bare(move.name) for move in moves_for(step, pc, rulebook).values()}
            earned = {bare(advance.text) for advance in pc.advancements}
            return [name for name in pc.moves if bare(name) in offered - earned]
        case "basic-move":
            return rulebook.names(pc.advanced, state.edition)
        case "text" | "gear":
            sort = "gear" if step.takes == "gear" else "detail"
            own = (fact for fact in facts if (fact.sort, fact.subject) == (sort, pc.id))
            return [fact.text for fact in own if bare(fact.key) == bare(step.feature)]
        case "debt":
            return []
    found = feature_of(state, pc.id, step.feature)
    return [state.characters[far_end(f, pc.id)].name if f.other else f.text for f in found]


def _boosts(pc: Character, book: Playbook, rulebook: Rulebook) -> list[str]:
    """One for the stats and one for the ratings, if they are no longer as printed."""
    bonuses = Counter[str]()
    for move in rulebook.moves_of(pc, 2).values():
        for effect in move.always:
            bonuses.update({stat: rise for stat, rise in effect.bonus.items() if stat != "cap"})
    found = []
    for traits, printed, now in (
        (STATS, book.stats, pc.stats),
        (CIRCLES, book.ratings, pc.ratings),
    ):
        rises = {t: n - was for t, n, was in zip(traits, now.values(), printed or (), strict=False)}
        changed = [trait for trait, rise in rises.items() if rise not in (0, bonuses[trait])]
        found += [title(max(changed, key=rises.__getitem__), 2)] if changed else []
    return found


def one_too_many(pc: Character, key: str, step: SetupStep, count: int, entry: int) -> FollowUp:
    gives = f"That makes {count} for {pc.name}'s {key}, where the playbook gives {step.picks}."
    earlier = [one for one in pc.answers_to(key) if one != entry]
    changing = (
        f", and then to change the earlier answer: amend {earlier[-1]} ANSWER" if earlier else ""
    )
    return reminder(gives, f"To take it back: undo{changing}")


def beyond_the_count(context: Context, pc: Character, moves: Iterable[str]) -> Iterator[FollowUp]:
    """For moves that are about to be learnt with no advance."""
    state, rulebook, new = context.state, context.rulebook(), set(map(bare, moves))
    for key, step in steps_of(pc, state, rulebook).items() if new else ():
        offered = moves_for(step, pc, rulebook).values() if step.takes in KINDS_OF_MOVE else ()
        added = sum(bare(move.name) in new for move in offered)
        if added and (count := added + len(held_for(step, pc, state, rulebook))) > step.picks:
            yield one_too_many(pc, key, step, count, context.entry)
