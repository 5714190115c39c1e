"""How a playbook's moves and advances are typed."""

from journal.language.lexicon import Known
from journal.language.syntax import Arg, Opt, Verb
from journal.language.verbs.common import ACTOR, TEXT, person_option
from journal.rules.playbooks.advances import CHOICES, Advance
from journal.rules.playbooks.moves import Learn, Use
from journal.text import values

_MOVE = Arg("MOVE", values.name, names=Known.ANY_MOVE)

LEARN = Verb(
    Learn,
    "learn Ada Alpha Dog",
    who=ACTOR,
    what=_MOVE,
    forget=Opt("--forget", "Take it off the sheet."),
    advanced=Opt("--advanced", "It is a basic move, which is now advanced."),
)
USE = Verb(
    Use,
    "use Ada wolf form",
    who=ACTOR,
    what=_MOVE,
    text=TEXT,
    on=person_option("--on", "The other party."),
)


ADVANCE = Verb(
    Advance,
    "advance Bo +1 mind",
    more="""KIND is one of: stat STAT, rating CIRCLE, status CIRCLE, scar SCAR, move NAME,
    basic-moves cool,figure, circle CIRCLE, playbook PLAYBOOK, retire, other TEXT.""",
    who=ACTOR,
    choice=Arg("KIND", values.choice("a kind of advance", *CHOICES, also={"faction": "circle"})),
    text=TEXT,
    corruption=Opt("--corruption", "Take a corruption advance."),
)
