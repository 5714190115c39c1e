"""How Debts are typed."""

import re
from collections.abc import Iterator

from journal.domain.follow_up import FollowUp, reminder
from journal.language.lexicon import Known, Scope
from journal.language.syntax import Arg, Given, Opt, Verb
from journal.language.verbs.common import ABOUT, DEBT_ID, TEXT, person, person_option
from journal.rules.debts.commands import Cash, Forgive, Honor, Owe, Transfer
from journal.rules.rolls.refusals import Forfeit
from journal.text import values

_AS_OF = Opt(
    "--as-of", "Refuse if the Debt has changed since this entry.", "N", values.ordinal, is_id=True
)
ONE_DEBT: Given = {"about": ABOUT, "debt": DEBT_ID, "as_of": _AS_OF}
_COUNT = Opt("--count", "How many Debts.", "N", values.amount)
_DEBTS: Given = ONE_DEBT | {
    "count": _COUNT,
    "every": Opt("--all", "Do it for every Debt between the two."),
}
REFUSER = Arg("DEBTOR", values.name, names=Known.PC)
_CREDITOR = person("CREDITOR")
_ANY_DEBTOR = Arg("DEBTOR", values.text, names=Known.PERSON)


def _a_count_in_the_reason(given: Given, scope: Scope) -> Iterator[FollowUp]:
    number = re.match(r"(\d\d?) |.*?\bx(\d\d?)\b", given.get("reason", ""))
    if number and "count" not in given and number[1] != "1":
        many = number[1] or number[2]
        yield reminder(
            "That is one Debt.", f"For {many}: undo, and put x{many} straight after the names."
        )


DEBT = Verb(
    Owe,
    "Ada owes Rook a ward on the house",
    bind=_a_count_in_the_reason,
    debtor=person("DEBTOR"),
    creditor=person("CREDITOR", after="owes"),
    reason=TEXT,
    count=_COUNT,
    others=person_option("--and", "Log the same Debt to this creditor too.")._replace(many=True),
)
CASH = Verb(
    Cash,
    "cash Rook Ada fetch the bell",
    **_DEBTS,
    creditor=_CREDITOR,
    debtor=_ANY_DEBTOR,
    text=TEXT,
    unlogged=Opt("--unlogged", "The Debt was never logged: log it first."),
)
HONOR = Verb(
    Honor,
    "honor Ada Rook",
    **_DEBTS,
    debtor=person("DEBTOR"),
    creditor=_CREDITOR,
)
FORGIVE = Verb(
    Forgive,
    "forgive Rook Ada",
    **_DEBTS,
    creditor=_CREDITOR,
    debtor=_ANY_DEBTOR,
)
FORFEIT = Verb(
    Forfeit,
    "forfeit Bo Rook",
    **ONE_DEBT,
    debtor=REFUSER,
    creditor=_CREDITOR,
)
TRANSFER = Verb(
    Transfer,
    "transfer Rook Ada to Bo",
    **_DEBTS,
    creditor=_CREDITOR,
    debtor=_ANY_DEBTOR,
    to=person("WHO", after="to"),
)
