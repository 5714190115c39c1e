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

ONE_DEBT: Given = {"about": ABOUT, "debt": DEBT_ID}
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
    count=Opt("--count", "How many Debts.", "N", values.amount),
    others=person_option("--and", "Another who is owed the same.")._replace(many=True),
)
CASH = Verb(
    Cash,
    "cash Rook Ada fetch the bell",
    **ONE_DEBT,
    creditor=_CREDITOR,
    debtor=_ANY_DEBTOR,
    text=TEXT,
    unlogged=Opt("--unlogged", "The Debt was never logged: log it first."),
)
HONOR = Verb(
    Honor,
    "honor Ada Rook",
    **ONE_DEBT,
    debtor=person("DEBTOR"),
    creditor=_CREDITOR,
)
FORGIVE = Verb(
    Forgive,
    "forgive Rook Ada",
    **ONE_DEBT,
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
    **ONE_DEBT,
    creditor=_CREDITOR,
    debtor=_ANY_DEBTOR,
    to=person("WHO", after="to"),
)
