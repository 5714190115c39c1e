"""How characters, places and factions are typed."""

from journal.domain.terms import read_scores, read_status, read_trait
from journal.language.lexicon import Known
from journal.language.syntax import Given, Opt, Verb
from journal.language.verbs.common import NEW_NAME, TEXT, WHO, circle_option, person, person_option
from journal.rules.cast.death import Die, Retire, Revive
from journal.rules.cast.identity import Alias, Merge, Rename
from journal.rules.cast.joining import Npc
from journal.rules.city.factions import read_power
from journal.rules.city.places import Faction, Place
from journal.rules.setup.pcs import Pc
from journal.text import values


def _read_moves(word: str) -> tuple[str, ...]:
    return tuple(map(values.name, values.items(word)))


def _read_boosts(word: str) -> tuple[str, ...]:
    return tuple(map(read_trait, values.items(word) or [word]))


_ARMOR = Opt("--armor", "Worn armor, usually 1 or 2.", "N", values.count)
_DESCRIBED: Given = {
    "name": NEW_NAME,
    "circle": circle_option("--circle", "Their Circle."),
    "drive": Opt("--drive", "What they want.", "TEXT"),
    "role": Opt("--role", "What they are to the city.", "TEXT"),
    "home": Opt("--home", "Where they are found.", "TEXT"),
}

PC = Verb(
    Pc,
    "pc Cy oracle +mind +power",
    more="""A playbook gives the home Circle and the starting numbers. With none, give --circle,
    and the numbers start at 0.""",
    name=NEW_NAME,
    playbook=Opt(
        "--playbook",
        "Their playbook, such as wolf or oracle.",
        "PLAYBOOK",
        values.name,
        names=Known.PLAYBOOK,
    ),
    boosts=Opt(
        "--boost",
        "Add the player's +1. Give it for one stat and one Circle.",
        "STAT|CIRCLE",
        _read_boosts,
        True,
    ),
    stats=Opt(
        "--stats", "Give Blood, Heart, Mind and Spirit, as in 1,0,-1,1.", "B,H,M,S", read_scores
    ),
    ratings=Opt(
        "--ratings", "Give the ratings in Mortalis, Night, Power and Wild.", "M,N,P,W", read_scores
    ),
    circle=circle_option("--circle", "The home Circle."),
    armor=_ARMOR,
    player=Opt("--player", "Who plays them.", "TEXT", values.name),
    moves=Opt("--moves", "The moves that the player picked.", "A,B", _read_moves, many=True),
    was=person_option("--was", "The NPC whom the player takes over, Debts and all.", "NPC"),
)
NPC = Verb(
    Npc,
    "npc Old Tom night 2",
    **_DESCRIBED,
    status=Opt("--status", "Their Status in it, 0 to 3.", "N", read_status),
    armor=_ARMOR,
    faction=person_option("--faction", "The faction that they belong to.", "F"),
)
PLACE = Verb(Place, "place The Foundry power", **_DESCRIBED)
FACTION = Verb(
    Faction,
    "faction Iron Lodge power size 3 strength 2",
    **_DESCRIBED,
    size=Opt("--size", "Its Size, from 1 to 4.", "N", read_power),
    strength=Opt("--strength", "Its Strength, from 1 to 4.", "N", read_power),
    is_a_group=Opt("--group", "It has no Size or Strength, until you `set` one."),
)
ALIAS = Verb(Alias, "alias Rook Magister", who=WHO, name=NEW_NAME)
RENAME = Verb(Rename, "rename Rook Magister Rook", who=WHO, name=NEW_NAME)
MERGE = Verb(
    Merge, "merge Rooke into Rook", duplicate=person("DUPLICATE"), who=person("WHO", after="into")
)
DIE = Verb(
    Die,
    "die Rook pushed from the bell tower",
    who=WHO,
    text=TEXT,
)
RETIRE = Verb(Retire, "retire Bo", who=WHO)
REVIVE = Verb(Revive, "revive Sam", who=WHO)
