"""A playbook's list of advances, and which of its boxes a PC has ticked."""

from collections.abc import Iterable
from typing import NamedTuple

from journal.domain.rulebook import Rulebook
from journal.domain.state import Advancement, Character
from journal.domain.terms import Edition
from journal.text.matching import bare

LATE_AFTER = 5
_CORRUPTION = ("stat", "stat", "own corruption", "own corruption", "any corruption", "retire")
# Each kind of box, in words and as the choice of an `Advance`. Any other is its own label.
_KINDS = {
    "status": ("Status 1 in another Circle", "status"),
    "status 2": ("Status 2", "status"),
    "own": ("A move of your playbook", "move"),
    "other": ("A move of another playbook", "move"),
    "circle": ("Change your Circle", "circle"),
    "rating": ("+1 to a rating, up to +3", "rating"),
    "basic-moves": ("Advance basic moves", "basic-moves"),
    "scar": ("Erase a scar", "scar"),
    "playbook": ("Change playbook", "playbook"),
    "retire": ("Retire", "retire"),
    "stat": ("+1 to a stat, up to +3", "stat"),
    "own corruption": ("A corruption move of your playbook", "move"),
    "any corruption": ("Any corruption move", "move"),
}


class Box(NamedTuple):
    part: str  # early, late or corruption
    kind: str
    taken: str | None = None  # with what

    def told(self) -> tuple[str, str, str]:
        """In words; then the choice of the `Advance` that ticks it, and any fixed text."""
        if self.kind in _KINDS:
            return *_KINDS[self.kind], ""
        if self.kind.startswith("status 2 "):
            circle = self.kind.split()[-1]
            return f"{circle.title()} Status 2", "status", circle
        return self.kind[0].upper() + self.kind[1:], "other", self.kind


def boxes_of(
    pc: Character, rulebook: Rulebook, edition: Edition, more: Iterable[Advancement] = ()
) -> list[Box]:
    """None, if the playbook has no list in this edition."""
    book = rulebook.book_of(pc, edition)
    if book is None or not book.early:
        return []
    lists = {"early": book.early, "late": book.late, "corruption": _CORRUPTION}
    boxes = [Box(part, kind) for part, kinds in lists.items() for kind in kinds]
    own = {
        bare(name)
        for key, move in rulebook.moves_in(pc.playbook).items()
        for name in (key, move.name)
    }
    for taken in (*pc.advancements, *more):
        for place, box in enumerate(boxes):
            if box.taken is None and _fits(box, taken, own):
                boxes[place] = box._replace(taken=taken.text)
                break
    return boxes


def is_open(box: Box, pc: Character) -> bool:
    return box.taken is None and (box.part != "late" or pc.advances_taken >= LATE_AFTER)


def _fits(box: Box, taken: Advancement, own: set[str]) -> bool:
    if taken.corruption != (box.part == "corruption"):
        return False
    if box.kind not in _KINDS and not box.kind.startswith("status 2 "):
        words = set(bare(box.kind).split()) - {"a", "an", "the"}
        return taken.choice in ("other", "move") and not words.isdisjoint(bare(taken.text).split())
    if taken.choice == "move":
        is_own = bare(taken.text) in own
        return box.kind in (
            ("own", "own corruption", "any corruption") if is_own else ("other", "any corruption")
        )
    if taken.choice == "status" and taken.status:
        return box.kind in ("status 2", f"status 2 {taken.text}")
    if taken.choice == "status":
        return box.kind == "status" and not taken.is_home
    return box.kind == taken.choice != "other"
