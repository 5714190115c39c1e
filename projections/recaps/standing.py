"""Where a PC stands at a session's end, in words."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from journal.domain.event import Teller
from journal.domain.state import Character, Debt
from journal.text.wording import counted, either
from journal.viewing import Sheets, Totals

_MOST_NAMES = 5


def standing(sheets: Sheets, pc: Character) -> dict[str, Any]:
    say = Teller(sheets.state)

    def row(debt: Debt, other: str) -> dict[str, Any]:
        return {
            "who": say.name(other),
            "reason": debt.reason,
            "called": debt.state == "called",
            "secret": sheets.is_secret(debt.id, debt.debtor, debt.creditor),
        }

    owes = [row(debt, debt.creditor) for debt in sheets.owes[pc.id]]
    owed = [row(debt, debt.debtor) for debt in sheets.owed[pc.id]]
    troubles = either(_troubles(sheets.totals(pc), say), "and")
    text = f"has {troubles}." if pc.state == "active" else f"is {pc.state}."
    if owes:
        text += f" Owes {_names(owes)}."
    if owed:
        text += f" Is owed by {_names(owed)}."
    return {"who": pc.name, "text": text, "owes": owes, "owed": owed}


def _troubles(pc: Totals, say: Teller) -> Iterator[str]:
    yield f"{pc['harm'] or 'no'} harm"
    yield f"{pc['corruption'] or 'no'} corruption"
    for kind, some in (("scar", pc["scars"]), ("mark", pc["marks"])):
        if some:
            yield f"{counted(len(some), kind)} ({', '.join(map(say.word, some))})"
    if pending := pc["advances"]["pending"]:
        yield f"{counted(pending, 'advance')} to take"
    if pending := pc["corruption_advances"]["pending"]:
        yield f"{counted(pending, 'corruption advance')} to take"


def _names(debts: list[dict[str, Any]]) -> str:
    counts = Counter(f"{debt['who']} (secret)" if debt["secret"] else debt["who"] for debt in debts)
    names = [name if n == 1 else f"{name} ({n} Debts)" for name, n in counts.most_common()]
    rest = len(names) - _MOST_NAMES
    return either([*names[:_MOST_NAMES], f"{rest} others"] if rest > 1 else names, "and")
