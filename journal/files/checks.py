"""`expect`: the one line of a session file that asks and does not log."""

from typing import Annotated

from journal.domain.command import Who
from journal.language.syntax import Arg, Verb
from journal.text import values


class Expect(Verb):
    verb = "expect"
    who: Who
    field: Annotated[str, Arg("FIELD", values.name)]
    value: Annotated[str, Arg("VALUE", values.sentence, rest=True)]
