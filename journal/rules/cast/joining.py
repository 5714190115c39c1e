"""Characters joining the campaign."""

from collections.abc import Sequence
from typing import Annotated, Any, Self

from journal.domain.command import CAST, Command, Context, Plan, Secret, anyone
from journal.domain.event import Event, Introduction, Teller
from journal.domain.marks import WORDS, GivenName, Person, Public
from journal.domain.names import holders
from journal.domain.rulebook import Rulebook
from journal.domain.state import Character, Offer, State
from journal.domain.terms import (
    CIRCLES,
    HIGHEST,
    STATS,
    Circle,
    Stat,
    read_circle,
    read_score,
    read_status,
    read_trait,
)
from journal.errors import RefusedError, UsageError
from journal.language.syntax import Arg, Known, Opt, Phrase
from journal.rules.cast.facts import USUAL_DETAILS, noting
from journal.text import values
from journal.text.matching import quote

Four = tuple[int, int, int, int]
Name = Annotated[str, Arg("NAME", values.name, names=Known.NEW)]
Armor = Annotated[
    int, Opt("--armor", "Worn armor, usually 1 or 2.", "N", values.count), Phrase("armor|armour _")
]


class Joined(Introduction):
    """Someone joined the cast."""

    id: Person
    name: GivenName
    armor: int


class PcJoined(Joined):
    """A player's character joined, with these starting numbers."""

    kind = "pc_joined"
    playbook: Public | None
    player: Annotated[str | None, WORDS]
    circle: Circle
    stats: dict[Stat, int]
    ratings: dict[Circle, int]
    status: dict[Circle, int]

    def apply(self, state: State) -> None:
        pc = Character(self.id, self.name, True, self.circle, self.playbook, self.player)
        pc.stats |= self.stats
        pc.ratings |= self.ratings
        pc.status |= self.status
        pc.armor = self.armor
        state.characters[self.id] = pc

    def tell(self, say: Teller) -> str:
        role = f"the {self.playbook.title()}" if self.playbook else "a PC"
        stats = ", ".join(f"{say.word(stat)} {value:+}" for stat, value in self.stats.items())
        return f"{say.name(self.id)} joins as {role}, of {say.word(self.circle)}: {stats}"

    def recount(self, say: Teller) -> str:
        role = f" as the {self.playbook.title()}" if self.playbook else ""
        return f"{say.name(self.id)} joins{role}, of {say.word(self.circle)}"


class NpcJoined(Joined):
    """One of the MC's characters joined."""

    kind = "npc_joined"
    circle: Circle | None
    status: int | None

    def apply(self, state: State) -> None:
        super().apply(state)
        npc = Character(self.id, self.name, False, self.circle, armor=self.armor)
        if self.circle and self.status is not None:
            npc.status[self.circle] = self.status
        state.characters[self.id] = npc

    def tell(self, say: Teller) -> str:
        standing = say.word(self.circle) if self.circle else "an ordinary mortal"
        status = "" if self.status is None else f", Status {self.status}"
        name = self.name if self.id in say.state.merged else say.name(self.id)
        return f"{name} appears: {standing}{status}"

    def recount(self, say: Teller) -> str:
        circle = f", of {say.word(self.circle)}," if self.circle else ""
        return f"{say.name(self.id)}{circle} enters the story"


def read_four(word: str) -> Four:
    numbers = values.items(word.strip("()"))
    if len(numbers) != 4:
        raise UsageError(f"{values.quoted(word)} is not four numbers.", "Write them as 1,-1,0,1.")
    first, second, third, fourth = map(read_score, numbers)
    return first, second, third, fourth


def _read_moves(word: str) -> tuple[str, ...]:
    return tuple(map(values.name, values.items(word)))


def _read_boosts(word: str) -> tuple[str, ...]:
    return tuple(map(read_trait, values.items(word) or [word]))


def claim_name(state: State, name: str, by: Character | None = None) -> None:
    for holder in holders(state, name):
        if holder is not by and holder.id in state.secrets:
            raise RefusedError("That name is taken.", "Choose another, or see: cast --mc")
        if holder is not by:
            raise RefusedError(
                f"There is already someone called {holder.name}.",
                f"Choose another name, or first: rename {quote(holder.name)} NAME",
            )


def new_id(state: State, entry: int) -> str:
    """The entry's number, which no amendment changes. An import needs several."""
    slot, _, place = next(reversed(state.characters), "").partition(".")
    return f"{entry}.{int(place or 1) + 1}" if slot == str(entry) else str(entry)


class Pc(Command):
    """Add a player's character.

    A playbook gives the home Circle and the starting numbers. With none, give --circle, and the
    numbers start at 0.
    """

    verb, group, example = "pc", CAST, "pc Cy oracle +mind +power"
    name: Name
    playbook: Annotated[
        str | None,
        Opt("--playbook", "Such as wolf or oracle.", "PLAYBOOK", values.name, names=Known.PLAYBOOK),
        Phrase("_"),
    ] = None
    boosts: Annotated[
        tuple[Stat | Circle, ...],
        Opt(
            "--boost",
            "The player's +1: one stat and one Circle.",
            "STAT|CIRCLE",
            _read_boosts,
            True,
        ),
        Phrase("+_|_+|_+1"),
        Phrase("+1|boost _", after="playbook"),
        Phrase("_", after="playbook"),
    ] = ()
    stats: Annotated[
        Four | None, Opt("--stats", "Blood, Heart, Mind and Spirit.", "B,H,M,S", read_four)
    ] = None
    ratings: Annotated[
        Four | None, Opt("--ratings", "Mortalis, Night, Power and Wild.", "M,N,P,W", read_four)
    ] = None
    circle: Annotated[
        Circle | None,
        Opt("--circle", "The home Circle.", "CIRCLE", read_circle),
        Phrase("_", unless=("playbook",)),
    ] = None
    armor: Armor = 0
    player: Annotated[
        str | None,
        Opt("--player", "Who plays them.", "TEXT", values.name),
        Phrase("played by _"),
        Phrase("player _"),
    ] = None
    moves: Annotated[
        tuple[str, ...],
        Opt("--moves", "The moves that the player picked.", "A,B", _read_moves, True),
    ] = ()
    from_playbook: bool = False

    def check(self) -> None:
        if not self.playbook and not self.circle:
            raise UsageError(
                "A PC needs a playbook or a home Circle.",
                f"Try: pc {quote(self.name)} wolf. With no playbook: --circle night",
            )
        if any(sum(boost in group for boost in self.boosts) > 1 for group in (STATS, CIRCLES)):
            raise UsageError(
                "A PC boosts one stat and one Circle.",
                "For other numbers use --stats or --ratings.",
            )

    def resolve(self, context: Context) -> Self:
        rulebook = context.rulebook()
        if not self.playbook:
            return self._with_moves(rulebook)
        key, book = context.rulebook().playbook(self.playbook, context.state.edition)
        known = context.state.edition in book.numbers_for
        stats = self.stats or (book.stats if known else None)
        ratings = self.ratings or (book.ratings if known else None)
        named = self.but(
            playbook=key,
            circle=self.circle or book.home,
            stats=stats,
            ratings=ratings,
            from_playbook=not self.stats and not self.ratings and bool(stats),
        )
        return named._with_moves(rulebook)

    def _with_moves(self, rulebook: Rulebook) -> Self:
        newcomer = Character("", self.name, True, self.circle, self.playbook)
        return self.but(moves=tuple(rulebook.move(word, newcomer)[1].name for word in self.moves))

    def sequel(self, context: Context, events: Sequence[Event]) -> Plan:
        who = vars(events[0])["id"]
        lines = tuple(f'learn @{who} "{name}"' for name in dict.fromkeys(self.moves))
        return {"": [Offer("", (line,), who, None, True, True) for line in lines]}

    def notices(self, context: Context) -> list[str]:
        if self.playbook and not (self.stats and self.ratings):
            return [
                "We have no starting numbers for that playbook here, so they are 0. Give them "
                "later "
                f"with `set`, or now: amend {context.entry} pc {quote(self.name)} {self.playbook} "
                "--stats B,H,M,S --ratings M,N,P,W"
            ]
        if self.from_playbook and len(self.boosts) < 2:
            given = {"armor": self.armor, "player": self.player}
            options = "".join(f" --{key} {quote(str(v))}" for key, v in given.items() if v)
            return [
                "The player adds +1 to a stat and to a Circle (--boost). To add them: amend "
                f"{context.entry} pc {quote(self.name)} {self.playbook} +STAT +CIRCLE{options}"
            ]
        return []

    def decide(self, state: State, entry: int) -> list[Event]:
        claim_name(state, self.name)
        given = (*(self.stats or (0, 0, 0, 0)), *(self.ratings or (0, 0, 0, 0)))
        numbers: dict[str, int] = dict(zip((*STATS, *CIRCLES), given, strict=True))
        for boost in self.boosts:
            if numbers[boost] >= HIGHEST:
                raise RefusedError(
                    f"A boost cannot take {boost.title()} past +3.",
                    "Boost another, or leave it out.",
                )
            numbers[boost] += 1
        assert self.circle
        return [
            PcJoined(
                id=new_id(state, entry),
                name=self.name,
                armor=self.armor,
                playbook=self.playbook,
                player=self.player,
                circle=self.circle,
                stats={stat: numbers[stat] for stat in STATS},
                ratings={circle: numbers[circle] for circle in CIRCLES},
                status={c: int(c == self.circle) for c in CIRCLES if state.edition == 2},
            )
        ]


class Described(Command):
    """A verb that brings in a subject of the MC's, perhaps with its first details."""

    name: Name
    circle: Annotated[
        Circle | None, Opt("--circle", "Their Circle.", "CIRCLE", read_circle), Phrase("_")
    ] = None
    drive: Annotated[str, Opt("--drive", "What they want.", "TEXT")] = ""
    role: Annotated[str, Opt("--role", "What they are to the city.", "TEXT")] = ""
    home: Annotated[str, Opt("--home", "Where they are found.", "TEXT")] = ""
    secret: Secret = False

    def details(self) -> list[dict[str, Any]]:
        given = {key: getattr(self, key) for key in USUAL_DETAILS}
        return [{"sort": "detail", "key": key, "text": text} for key, text in given.items() if text]


class Npc(Described):
    """Add one of the MC's characters. With no Circle, they are an ordinary mortal."""

    verb, group, example = "npc", CAST, "npc Old Tom night 2"
    status: Annotated[
        int | None,
        Opt("--status", "Their Status in it, 0 to 3.", "N", read_status),
        Phrase("_", after="circle"),
        Phrase("status _"),
        Phrase("status-_"),
    ] = None
    armor: Armor = 0
    faction: Annotated[
        str | None,
        Opt("--faction", "The faction that they belong to.", "F", values.name, names=Known.PERSON),
    ] = None

    def decide(self, state: State, entry: int) -> list[Event]:
        claim_name(state, self.name)
        if self.status is not None:
            require_status(state)
            if not self.circle:
                raise RefusedError("An NPC with no Circle has no Status.", "Add --circle CIRCLE.")
        who, facts = new_id(state, entry), self.details()
        if self.faction:
            if (faction := anyone(state, self.faction)).sort != "faction":
                raise RefusedError(f"{faction.name} is not a faction.", "`factions` lists them.")
            facts.append({"sort": "link", "other": faction.id, "text": "member"})
        return [
            NpcJoined(
                id=who,
                secret=self.secret,
                name=self.name,
                armor=self.armor,
                circle=self.circle or ("mortalis" if state.edition == 1 else None),
                status=(self.status or 0) if self.circle and state.edition == 2 else None,
            ),
            *noting(state, entry, who, *facts),
        ]


def require_status(state: State) -> None:
    if state.edition == 1:
        raise RefusedError("The first edition has no Status.", "Leave it out, or use a rating.")
