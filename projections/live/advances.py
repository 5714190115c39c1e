"""The advances that a PC could take, as forms."""

from collections.abc import Iterable, Iterator

from journal.domain.follow_up import propose
from journal.domain.state import Character
from journal.domain.terms import CIRCLES, HIGHEST, STATS
from journal.rules.playbooks.advance_lists import Box, boxes_of, is_open
from journal.viewing import View
from projections.live.forms import Form, any_of, form, menu, one_of, words

_WITHOUT_A_LIST = ("stat", "rating", "own", "other", "basic-moves", "scar", "circle", "retire")


def advance_menu(view: View, pc: Character, *, corruption: bool) -> Form:
    title = "Choose a corruption advance" if corruption else "Choose an advance"
    boxes = _boxes(view, pc, corruption=corruption)
    return menu(title, boxes, about="The playbook describes each move.")


def _boxes(view: View, pc: Character, *, corruption: bool) -> Iterator[Form]:
    listed = boxes_of(pc, view.rulebook(), view.state.edition)
    boxes = [b for b in listed if is_open(b, pc) and (b.part == "corruption") == corruption]
    advance = propose("advance", who=pc.id, corruption=corruption)
    for box in dict.fromkeys(boxes) if listed else (Box("", kind) for kind in _WITHOUT_A_LIST):
        title, choice, text = box.told()
        command = advance.with_fields(choice=choice, text=text)
        if text or choice == "retire":
            yield form(title, command, submit="Take it")
        elif options := [(name, {"text": key}) for key, name in _open_to(view, pc, box).items()]:
            several, ask = choice == "basic-moves", "Which move?" if choice == "move" else "Which?"
            book = view.rulebook().book(pc.playbook)
            how_many = f" Choose {book.advances_moves}." if book and listed else ""
            field = any_of(f"Which moves?{how_many}", options) if several else one_of(ask, options)
            yield form(title, command, field, submit="Take it")
    other = advance.with_fields(choice="other")
    yield form("Something else", other, words("What?", optional=False), submit="Take it")


def _open_to(view: View, pc: Character, box: Box) -> dict[str, str]:
    """What the box can be ticked with, each with its name."""
    rulebook, edition, choice = view.rulebook(), view.state.edition, box.told()[1]
    if choice == "basic-moves":
        moves = rulebook.moves().items()
        return {key: m.name_in(edition) for key, m in moves if m.basic and key not in pc.advanced}
    if choice == "move":
        return {
            move.name: move.name
            for move in rulebook.all_moves().values()
            if move.playbook and edition in move.editions and move.name not in pc.moves
            if move.kind == ("corruption" if "corruption" in box.kind else "chosen")
            if "any" in box.kind or (move.playbook == pc.playbook) == ("own" in box.kind)
        }
    if box.kind == "status":
        circles = (one for one in CIRCLES if one != pc.circle and not pc.status.get(one))
        return {circle: view.say.word(circle) for circle in circles}
    if box.kind == "status 2":
        return {circle: view.say.word(circle) for circle in CIRCLES if pc.status.get(circle) == 1}
    terms: dict[str, Iterable[str]] = {
        "stat": [stat for stat in STATS if pc.stats[stat] < HIGHEST],
        "rating": [circle for circle in CIRCLES if pc.ratings[circle] < HIGHEST],
        "scar": pc.scars,
        "playbook": rulebook.playbooks_in(edition),
    }
    return {term: view.say.word(term) for term in terms.get(choice, CIRCLES)}
