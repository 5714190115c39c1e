"""`expect`: the one line of a session file that asks and does not log."""

from journal.language.syntax import HISTORY, Arg, Given, Verb
from journal.language.verbs.common import WHO
from journal.reading.expectation import expect
from journal.text import values

EXPECTING: Given = {
    "group": HISTORY,
    "who": WHO,
    "field": Arg("FIELD", values.name),
    "value": Arg("VALUE", values.sentence, rest=True),
}
EXPECT = Verb(expect, "expect Ada state active", **EXPECTING)
