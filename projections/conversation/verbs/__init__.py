"""The verbs that show something. Each is a function of the talk, the line and its own fields."""

from functools import partial

from journal.language.lexicon import Known
from journal.language.syntax import Opt, verb
from journal.text import values
from projections.conversation.help import VIEWS

view = partial(verb, group=VIEWS)

ONLY_WHO = Opt("--who", "Only what involves them.", "WHO", values.name, names=Known.PERSON)
ONLY_SESSION = Opt("--session", "Only that session.", "N", values.ordinal)
