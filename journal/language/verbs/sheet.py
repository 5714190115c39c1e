"""How changes to a sheet are typed."""

import re
from collections.abc import Iterator

from journal.domain.command import anyone
from journal.domain.follow_up import FollowUp, reminder
from journal.domain.terms import field_path, read_circle, read_scar, read_until, typed_field
from journal.language import syntax
from journal.language.lexicon import Known, Scope
from journal.language.syntax import Arg, Given, Opt, Variant, Verb
from journal.language.verbs.common import (
    ACTOR,
    TEXT,
    WHO,
    circle_option,
    person,
    person_option,
    scar_option,
)
from journal.rules.sheet.by_hand import READERS, Adjust, Set
from journal.rules.sheet.circles import MarkCircle, Shift
from journal.rules.sheet.corruption import Corrupt
from journal.rules.sheet.fields import is_number, unknown_field
from journal.rules.sheet.harm import Harm, Heal, TakeScar
from journal.rules.sheet.intimacy import Intimacy
from journal.rules.sheet.modifiers import Drop, Forward, Hold, Ongoing, Spend
from journal.text import values
from journal.text.matching import bare, has_words

_SIGNED = Arg("N", values.step, write="{:+}".format)


def _ap_in_the_injury(given: Given, scope: Scope) -> Iterator[FollowUp]:
    if "pierces" not in given and re.search(
        r"(?i)\b(ap|armou?r.piercing)\b", given.get("text", "")
    ):
        yield reminder(
            "Armor was counted.", "If it pierces: undo, and put ap straight after the amount."
        )


HARM = Verb(
    Harm,
    "harm Ada 2 shot in the shoulder",
    more="""As a scale, 1 is a beating, 2 a gunshot, 3 a sword or a point-blank shot, and 4 a
    grenade. A hit that does not fit on a PC's track needs the player's choice: --scar or --die.""",
    bind=_ap_in_the_injury,
    who=WHO,
    amount=Arg("N", values.amount),
    text=TEXT,
    source=person_option("--by", "Who dealt it."),
    pierces=Opt("--ap", "The hit pierces armor."),
    stuns=Opt("--stun", "It is s-harm, which fills no box."),
    armor=Opt("--armor", "Armor for this hit, in place of what is worn.", "N", values.count),
    scar=scar_option("Ignore the whole hit by marking this scar."),
    die=Opt("--die", "If the hit is lethal, the PC dies."),
    scatter=Opt("--scatter", "If the hit fills the track, the PC scatters."),
)
HEAL = Verb(
    Heal,
    "heal Ada",
    more="With care and rest a box heals every few days, and a Critical box in about a week.",
    who=WHO,
    amount=Arg("N", values.amount),
    fully=Opt("--all", "Heal all of it."),
    scar=scar_option("Heal this scar."),
)
SCAR = Verb(
    TakeScar,
    "scar Ada broken",
    who=ACTOR,
    scar=Arg("SCAR", read_scar),
)
CORRUPT = Verb(
    Corrupt,
    "corrupt Ada",
    who=ACTOR,
    amount=Arg("N", values.step),
)
MARK = Verb(
    MarkCircle,
    "mark Ada wild",
    who=ACTOR,
    circle=Arg("CIRCLE", read_circle),
)
SHIFT = Verb(
    Shift,
    "shift Ada +wild -power",
    who=ACTOR,
    up=circle_option("--up", "The rating that rises."),
    down=circle_option("--down", "The rating that falls."),
    mark=circle_option("--mark", "The Circle to mark, if it is not the one that rises."),
)
INTIMACY = Verb(
    Intimacy,
    "intimacy Ada Bo the last ferry home",
    who=WHO,
    other=person("OTHER"),
    text=TEXT,
)

# Modifiers

_UNTIL = Opt("--until", "When it ends.", "scene|session|time", read_until)
_POOL = Opt("--for", "The name of the pool.", "POOL", values.name)
_GRANT: Given = {
    "who": ACTOR,
    "amount": _SIGNED,
    "scope": Opt(
        "--for",
        "It counts only on rolls with this.",
        "STAT|CIRCLE|MOVE",
        values.name,
        names=Known.MOVE,
    ),
    "when": Opt(
        "--when", "It counts only on a roll that names this with --use.", "CONDITION", values.name
    ),
    "until": _UNTIL,
    "why": [syntax.WHY, syntax.REMARK],
}


def _read_pool(words: str) -> str | None:
    return values.name(re.sub("(?i)^(for|from|on) ", "", words)) if words else None


def _find_pool(given: Given, scope: Scope) -> None:
    """A reason that names one of the PC's pools says which is meant."""
    own, remark = anyone(scope.context.state, given["who"]).modifiers, bare(given.get("remark", ""))
    pools = {modifier.scope for modifier in own if modifier.kind == "hold"}
    named = [pool for pool in pools if pool and has_words(remark, pool)]
    if "pool" not in given and len(named) == 1:
        given["pool"] = named[0]
        if remark == bare(named[0]):
            del given["remark"]


FORWARD = Verb(Forward, "forward Ada +1 to figure", **_GRANT)
ONGOING = Verb(Ongoing, "ongoing Ada -1 until scene", **_GRANT)
HOLD = Verb(
    Hold,
    "hold Ada 3 Territory",
    who=ACTOR,
    amount=Arg("N", values.amount),
    pool=[_POOL, Arg("POOL", _read_pool, rest=True, is_remark=True)],
    until=_UNTIL,
    why=syntax.WHY,
)
SPEND = Verb(
    Spend,
    "spend Bo",
    bind=_find_pool,
    who=ACTOR,
    amount=Arg("N", values.amount),
    pool=_POOL,
)
DROP = Verb(
    Drop,
    "drop Bo hold",
    who=ACTOR,
    what=Arg("forward|ongoing|hold", values.choice("a modifier", "forward", "ongoing", "hold")),
    scope=Opt("--for", "End only what is for this stat, move or pool.", "X", values.name),
    when=Opt("--when", "End only what has this condition.", "CONDITION", values.name),
    granted=Opt("--id", "End only what this entry granted.", "N", values.entry, is_id=True),
    place=Opt("--nth", "With --id, only the Nth that it granted.", "N", values.ordinal, is_id=True),
)

# By hand


def _read_field(word: str) -> str:
    """Any other word may be the name of a track, which only the campaign can say."""
    if (path := field_path(word)) in READERS:
        return path
    if not word[:1].isalpha():
        raise unknown_field(word)
    return values.name(word)


def _reason_after_the_number(given: Given) -> Given:
    given = given | {"value": str(given["value"])}
    number = re.fullmatch(r"(?:to |= ?)?(\S?\d\S*?),?(?: +(\D.*))?", given["value"], re.DOTALL)
    if not is_number(given["field"]) or not number or (number[2] and given.get("why")):
        return given
    return given | {"value": number[1]} | ({"why": number[2]} if number[2] else {})


_FIELD = Arg("FIELD", _read_field, write=typed_field)
_BY = Opt("--by", "In place of VALUE, raise or lower a number by this much.", "+N|-N")
ADJUST = Verb(
    Adjust,
    "adjust Ada armor +1 a borrowed vest",
    more="It only changes the number: for a hit or for corruption gained, use `harm` or `corrupt`.",
    who=WHO,
    field=_FIELD,
    by=_SIGNED,
    why=[TEXT, syntax.YIELDING_WHY],
)
SET = Verb(
    Set,
    "set Ada armor 1 a borrowed vest",
    more="""FIELD is a stat, a Circle (its rating), status.CIRCLE, harm, armor, corruption, circle,
    playbook, player, marks, moves, advanced, advances or corruption_advances with .pending or
    .taken, or a track such as trauma. It is also drive, role or home; or a faction's size,
    strength, recruitment, resources or stance. A list has commas, and `none` is an empty one.""",
    tidy=_reason_after_the_number,
    variants=[Variant(_BY, ADJUST, "by")],
    who=WHO,
    field=_FIELD,
    value=Arg("VALUE", values.sentence, rest=True),
    why=syntax.WHY,
    at_least=Opt("--at-least", "Set it only if the number is now lower."),
)
