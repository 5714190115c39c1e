"""Where a PC stands at a session's end, in words."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from journal.domain.event import Teller
from journal.domain.state import Character, State
from journal.domain.terms import CORRUPTION_BOXES
from journal.errors import counted, either
from journal.viewing import View

_MOST_NAMES = 5


def standing(view: View, state: State, pc: Character) -> dict[str, Any]:
    say = Teller(state)
    owes, owed = (
        [
            {
                "who": say.name(getattr(debt, other)),
                "reason": debt.reason,
                "called": debt.state == "called",
                "secret": any(map(view.is_secret_id, (debt.id, debt.debtor, debt.creditor))),
            }
            for debt in state.debts.values()
            if getattr(debt, own) == pc.id
        ]
        for own, other in (("debtor", "creditor"), ("creditor", "debtor"))
    )
    sentences = [
        f"has {either(_troubles(pc, say), 'and')}." if pc.state == "active" else f"is {pc.state}.",
        *[f"Owes {_names(owes)}."] * bool(owes),
        *[f"Is owed by {_names(owed)}."] * bool(owed),
    ]
    return {"who": pc.name, "text": " ".join(sentences), "owes": owes, "owed": owed}


def _troubles(pc: Character, say: Teller) -> Iterator[str]:
    yield f"{pc.harm or 'no'} harm"
    yield f"{min(pc.corruption, CORRUPTION_BOXES) or 'no'} corruption"
    if pc.scars:
        yield f"{counted(len(pc.scars), 'scar')} ({', '.join(map(say.word, pc.scars))})"
    if pc.marks:
        yield f"{counted(len(pc.marks), 'mark')} ({', '.join(map(say.word, pc.marks))})"
    if pc.advances_pending:
        yield f"{counted(pc.advances_pending, 'advance')} to take"
    if pc.corruption_advances_pending:
        yield f"{counted(pc.corruption_advances_pending, 'corruption advance')} to take"


def _names(debts: list[dict[str, Any]]) -> str:
    counts = Counter(debt["who"] + " (secret)" * debt["secret"] for debt in debts).most_common()
    names = [name if count == 1 else f"{name} ({count} Debts)" for name, count in counts]
    rest = len(names) - _MOST_NAMES
    return either([*names[:_MOST_NAMES], f"{rest} others"] if rest > 1 else names, "and")
