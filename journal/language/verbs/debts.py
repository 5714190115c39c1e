"""How Debts are typed."""

import re
from collections.abc import Iterator

from journal.domain.follow_up import FollowUp, reminder
from journal.language.lexicon import Known, Scope
from journal.language.syntax import Arg, Given, Opt, Phrase, Verb
from journal.language.verbs.common import ABOUT, DEBT_ID, TEXT, person, person_option
from journal.rules.debts.commands import Cash, Forgive, Honor, Owe, Transfer
from journal.rules.rolls.refusals import Forfeit
from journal.text import values

DEBT_JOINERS = "a an debt her his in off on one the their to with"
ONE_DEBT: Given = {"about": ABOUT, "debt": DEBT_ID}
REFUSER = Arg("DEBTOR", values.name, names=Known.PC)
_CREDITOR = person("CREDITOR")
_SETTLING: Given = ONE_DEBT | {"joiners": DEBT_JOINERS}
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
    says="owes, owe",
    joiners="owes owe",
    bind=_a_count_in_the_reason,
    debtor=person("DEBTOR"),
    creditor=[person("CREDITOR", after="owes"), Phrase("to _", late=True)],
    reason=TEXT,
    count=[
        Opt("--count", "How many Debts.", "N", values.amount),
        Phrase("x_|_x|×_|(x_)", late=True),
        Phrase("owes? _ debts|debt", values.spelt_amount),
        Phrase("_ $", after="creditor"),
    ],
    others=[
        person_option("--and", "Another who is owed the same.")._replace(many=True),
        Phrase("and|& _", after="creditor"),
    ],
)
CASH = Verb(
    Cash,
    "cash Rook Ada fetch the bell",
    also="call in",
    says="cashes, cashed, cash, calls in",
    joiners=DEBT_JOINERS,
    **ONE_DEBT,
    creditor=_CREDITOR,
    debtor=_ANY_DEBTOR,
    text=TEXT,
    unlogged=Opt("--unlogged", "The Debt was never logged: log it first."),
)
HONOR = Verb(
    Honor,
    "honor Ada Rook",
    also="honour, pay",
    says="honors, honours, honored, honor, pays",
    **_SETTLING,
    debtor=person("DEBTOR"),
    creditor=_CREDITOR,
)
FORGIVE = Verb(
    Forgive,
    "forgive Rook Ada",
    says="forgives, forgive",
    **_SETTLING,
    creditor=_CREDITOR,
    debtor=_ANY_DEBTOR,
)
FORFEIT = Verb(
    Forfeit,
    "forfeit Bo Rook",
    says="forfeits, forfeit",
    **_SETTLING,
    debtor=REFUSER,
    creditor=_CREDITOR,
)
TRANSFER = Verb(
    Transfer,
    "transfer Rook Ada to Bo",
    says="transfers, transfer",
    **ONE_DEBT,
    joiners="a debt her his on the their",
    creditor=_CREDITOR,
    debtor=_ANY_DEBTOR,
    to=person("WHO", after="to"),
)
