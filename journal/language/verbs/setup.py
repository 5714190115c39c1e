"""How the steps of setting a PC up are answered."""

from journal.domain.terms import read_status
from journal.language.answers import picks_in
from journal.language.syntax import Arg, Opt, Verb
from journal.language.verbs.common import ACTOR, circle_option, person_option
from journal.rules.setup.picking import Pick
from journal.text import values

PICK = Verb(
    Pick,
    "pick Ada territory The Docks",
    more="""Put commas between several answers. A name that no one has becomes a new person, place
    or faction, and may have a Circle and a Status after it, and then a colon and a few words. After
    the name for a Debt, any words are its reason.""",
    each=picks_in,
    who=ACTOR,
    step=Arg("STEP", values.name),
    text=Arg("ANSWER", rest=True),
    skip=Opt("--skip", "There is no answer, so stop asking."),
    item=Opt("--item", "One move, boost, piece of gear or text, exactly as given.", "TEXT"),
    other=person_option("--who", "Answer with someone who is already in the city."),
    name=Opt("--name", "Answer with someone new, who has exactly this name.", "NAME", values.name),
    circle=circle_option("--circle", "The new one's Circle."),
    status=Opt("--status", "Their Status in it, 0 to 3.", "N", read_status),
    case=Opt("--case", "If the step has several cases, the one that applies.", "WORD", values.name),
)
