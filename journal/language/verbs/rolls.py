"""How rolls are typed."""

from journal.domain.terms import read_outcome, read_stat, read_trait
from journal.language.lexicon import Known
from journal.language.syntax import Arg, Given, Opt, Verb, Ways
from journal.language.verbs import common
from journal.language.verbs.common import ABOUT, ACTOR, DEBT_ID, person
from journal.language.verbs.debts import ONE_DEBT, REFUSER
from journal.rules.rolls.aid import Assist, Hinder
from journal.rules.rolls.refusals import Refuse
from journal.rules.rolls.roll import Roll
from journal.text import values


def _faces(word: str) -> tuple[int, int]:
    """With a comma, as 4+3 could go on to be a sum."""
    return values.dice(word if "," in word else "")


WHAT = Arg("STAT|CIRCLE|MOVE", values.name, names=Known.MOVE)
BONUS = Opt("--mod", "A bonus or penalty for this roll only.", "N", values.signed)
USE = Opt(
    "--use",
    "Apply the bonus that has this condition, or this move.",
    "CONDITION",
    values.name,
    many=True,
    names=Known.ANY_MOVE,
)
WITH: Ways = [
    Arg("CIRCLE", read_trait, is_option=True),
    Opt("--with", "Roll with this Circle, or with this stat instead.", "STAT|CIRCLE", read_trait),
]
ON = common.person_option("--on", "The other party. A Circle move uses their Circle.")
SPENDS_DEBT = Opt("--debt", "Spend a Debt that the NPC owes, for +3 to persuade.")
_OTHER_STAT = Opt("--with", "Roll this stat instead.", "STAT", read_stat)
_ROLLING: Given = {
    "dice": [
        Arg("DICE", _faces, is_option=True),
        Opt("--dice", "The two faces, as 4,3.", "DICE", values.dice),
    ],
    "total": Opt("--total", "The final total, to which nothing is added.", "N", values.signed),
    "result": Opt(
        "--result", "Log only how it came out, with no numbers.", "miss|weak|strong", read_outcome
    ),
    "called": Opt(
        "--sum",
        "The total of a pasted sum, which stands whatever the sheet adds.",
        "N",
        values.signed,
    ),
    "mod": BONUS,
    "use": USE,
}
_AID: Given = _ROLLING | {
    "who": ACTOR,
    "other": Arg("OTHER", values.name, names=Known.PC),
    "using": _OTHER_STAT,
    "roll": Opt(
        "--id", "Refuse unless their latest roll is this entry.", "N", values.entry, is_id=True
    ),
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
    tidy=_one_circle,
    who=ACTOR,
    what=WHAT._replace(optional_with=("result", "total")),
    using=WITH,
    **_ROLLING,
    on=ON,
    circle=common.circle_option("--circle", "A Circle move's Circle, if --with names a stat."),
    spends_debt=SPENDS_DEBT,
    about=ABOUT,
    debt=DEBT_ID,
    label=Opt("--move", "The name of a move that we do not know.", "NAME", values.name),
)
ASSIST = Verb(
    Assist,
    "assist Ada Bo 4,4",
    **_AID,
)
HINDER = Verb(
    Hinder,
    "hinder Ada Bo 5,3",
    **_AID,
)
REFUSE = Verb(
    Refuse,
    "refuse Ada Rook 5,4",
    **ONE_DEBT,
    **_ROLLING,
    debtor=REFUSER,
    creditor=person("CREDITOR"),
    using=_OTHER_STAT,
)
