"""The advances that a PC could take, as forms."""

from collections.abc import Iterator

from journal.domain.state import Character
from journal.domain.terms import CIRCLES, STATS
from journal.rules.playbooks.advance_lists import Box, boxes_of, is_open
from journal.text.matching import quote
from journal.viewing import View
from projections.live.forms import Field, Form, any_of, form, one_of, words

_WITHOUT_A_LIST = ("stat", "rating", "own", "other", "basic-moves", "scar", "circle", "retire")


def advance_forms(view: View, pc: Character, *, corruption: bool) -> Iterator[Form]:
    listed = boxes_of(pc, view.rulebook()) if view.state.edition == 2 else []
    boxes = [b for b in listed if is_open(b, pc) and (b.part == "corruption") == corruption]
    start = f"advance @{pc.id}" + " --corruption" * corruption
    for box in dict.fromkeys(boxes) if listed else (Box("", kind) for kind in _WITHOUT_A_LIST):
        title, rest = box.told()
        kind, _, blank = rest.partition(" ")
        if not blank.isupper():
            yield form(title, f"{start} {rest}", submit="Take it")
        elif (field := _field(view, pc, box, blank)) and field["options"]:
            yield form(title, f"{start} {kind}", field, submit="Take it")
    yield form("Something else", f"{start} other", words("What?", optional=False), submit="Take it")


def _field(view: View, pc: Character, box: Box, blank: str) -> Field | None:
    rulebook, edition = view.rulebook(), view.state.edition
    if blank == "A,B,C":
        basic = {k: m for k, m in rulebook.moves().items() if m.basic and k not in pc.advanced}
        return any_of("Which moves?", zip(rulebook.names(basic, edition), basic, strict=True), ",")
    if blank == "NAME":
        moves = [
            move
            for move in rulebook.all_moves().values()
            if move.playbook and edition in move.editions and move.name not in pc.moves
            if move.kind == ("corruption" if "corruption" in box.kind else "chosen")
            if "any" in box.kind or (move.playbook == pc.playbook) == ("own" in box.kind)
        ]
        return one_of("Which move?", ((move.name, quote(move.name)) for move in moves))
    terms = {"STAT": STATS, "CIRCLE": CIRCLES, "SCAR": pc.scars, "PLAYBOOK": rulebook.playbooks()}
    return one_of("Which?", ((view.say.word(term), term) for term in terms[blank]))
