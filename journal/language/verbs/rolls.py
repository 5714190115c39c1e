"""How rolls are typed."""

from journal.domain.terms import read_circle, read_outcome, read_stat, read_trait
from journal.language.called_rolls import CALL, read_call
from journal.language.lexicon import Known
from journal.language.syntax import Arg, Given, Opt, Phrase, Verb, Ways
from journal.language.verbs import common
from journal.language.verbs.common import ABOUT, ACTOR, DEBT_ID, person
from journal.language.verbs.debts import DEBT_JOINERS, ONE_DEBT, REFUSER
from journal.rules.rolls.aid import Assist, Hinder
from journal.rules.rolls.refusals import Refuse
from journal.rules.rolls.roll import Roll
from journal.text import values

_JOINERS = "a an and at against for got on rolled to using vs with"
_REPORTED = ("dice", "total", "result")

WHAT = Arg("STAT|CIRCLE|MOVE", values.name, names=Known.MOVE)
BONUS: Ways = [
    Opt("--mod", "A bonus or penalty for this roll only.", "N", values.signed),
    Phrase("_ bonus?", values.with_sign, late=True, unless=("total", "result", "called")),
]
USE = Opt(
    "--use",
    "A modifier's condition, or a move that changes the roll.",
    "CONDITION",
    values.name,
    many=True,
    names=Known.ANY_MOVE,
)
WITH: Ways = [
    Arg("CIRCLE", read_trait, by_phrase=True),
    Phrase("_", no_text_after=("who",), is_usual=True),
    Phrase("with|using _", no_text_after=_REPORTED),
    Phrase("_", read_circle, only_for=("what", Known.CIRCLE_MOVE), is_usual=True),
    Opt("--with", "A Circle move's Circle, or another stat for a move.", "STAT|CIRCLE", read_trait),
]
ON: Ways = [
    common.person_option("--on", "The other party; a Circle move uses their Circle."),
    Phrase("_", no_text_after=_REPORTED, rank=1),
]
SPENDS_DEBT: Ways = [
    Opt("--debt", "Spend a Debt that the NPC owes, for +3 to persuade."),
    Phrase("a? debt", no_text_after=("who",)),
]
_OTHER_STAT: Ways = [
    Opt("--with", "Roll this stat instead.", "STAT", read_stat),
    Phrase("with|using _", no_text_after=_REPORTED),
]
_ROLLING: Given = {
    "needs_for_text": _REPORTED,
    "dice": [
        Arg("DICE", values.dice, by_phrase=True),
        Phrase("_", read_call, late=True, run=CALL, unless=("total", "result"), is_usual=True),
        Opt("--dice", "The two faces, as 4,3.", "DICE", values.dice),
    ],
    "total": Opt("--total", "The final total; nothing is added to it.", "N", values.signed),
    "result": [
        Opt("--result", "Only how it came out.", "miss|weak|strong", read_outcome),
        Phrase("_ hit?", late=True, unless=("dice", "total")),
    ],
    "called": Opt("--sum", "What the dice came to, whatever the sheet adds.", "N", values.signed),
    "mod": BONUS,
    "use": USE,
}
_AID: Given = _ROLLING | {
    "joiners": _JOINERS,
    "who": ACTOR,
    "other": Arg("OTHER", values.name, names=Known.PC),
    "using": _OTHER_STAT,
    "roll": Opt("--id", "Only if their latest roll is this entry.", "N", values.entry, is_id=True),
}


def _one_circle(given: Given) -> Given:
    if "circle" in given and "using" not in given:
        given["using"] = given.pop("circle")
    return given


ROLL = Verb(
    Roll,
    "roll Ada streets night 4,3",
    more="""After WHO, in any order: the move, another stat or its Circle, the other party, a bonus
    such as +1, and the roll as it was called: 4,3 or 9 or weak, or a dice bot's sum. `moves` lists
    the moves. `roll WHO status.CIRCLE` is a bare Status roll.""",
    says="rolls, roll, rolled, tries to, -",
    joiners=_JOINERS,
    tidy=_one_circle,
    **_ROLLING,
    who=ACTOR,
    what=WHAT._replace(optional_with=("result", "total")),
    using=WITH,
    on=ON,
    circle=[
        common.circle_option("--circle", "A Circle move's Circle, if --with names a stat."),
        Phrase("_", only_for=("what", Known.CIRCLE_MOVE), rank=1),
    ],
    spends_debt=SPENDS_DEBT,
    about=ABOUT,
    debt=DEBT_ID,
    label=Opt("--move", "The name of a move that we do not know.", "NAME", values.name),
)
ASSIST = Verb(
    Assist,
    "assist Ada Bo 4,4",
    also="help, aid",
    says="assists, helps, aids, assist, help, lends a hand, lend a hand",
    **_AID,
)
HINDER = Verb(
    Hinder,
    "hinder Ada Bo 5,3",
    also="interfere",
    says="hinders, hinder, interferes, gets in the way of, gets in the way, get in the way",
    **_AID,
)
REFUSE = Verb(
    Refuse,
    "refuse Ada Rook 5,4",
    says="refuses, refuse, refused",
    joiners=f"{DEBT_JOINERS} honor got rolled",
    **ONE_DEBT,
    **_ROLLING,
    debtor=REFUSER,
    creditor=person("CREDITOR"),
    using=_OTHER_STAT,
)
