"""The players' characters: a new one joining, or an NPC becoming one."""

from collections.abc import Hashable, Iterator, Sequence
from typing import Any, Self

from journal.domain.command import Context, Count, LackError, Name, NewName, anyone, without
from journal.domain.definitions import Playbook, Scores
from journal.domain.event import Event, SheetEvent, Teller
from journal.domain.follow_up import FollowUp, Proposal, propose, reminder
from journal.domain.marks import Naming, Person, Public, Quantity
from journal.domain.names import holders
from journal.domain.state import Character, State
from journal.domain.terms import CIRCLES, HIGHEST, STATS, Circle, Stat
from journal.errors import RefusedError, UsageError
from journal.rules.cast.identity import AliasAdded, CharacterRenamed
from journal.rules.cast.joining import Joined, Newcomer, claim_name, new_id
from journal.rules.playbooks.steps import beyond_the_count
from journal.rules.sheet.harm import set_harm
from journal.text.matching import loose, quote


class StartsAsAPc(Event):
    """A PC's playbook, player and starting numbers."""

    playbook: Public | None
    player: Naming | None
    circle: Circle
    stats: dict[Stat, Quantity]
    ratings: dict[Circle, Quantity]
    status: dict[Circle, Quantity]

    def give_to(self, pc: Character) -> None:
        pc.is_pc, pc.circle, pc.playbook, pc.player = True, self.circle, self.playbook, self.player
        pc.stats |= self.stats
        pc.ratings |= self.ratings
        pc.status = dict(self.status)

    def numbers(self, say: Teller) -> str:
        stats = ", ".join(f"{say.word(stat)} {value:+}" for stat, value in self.stats.items())
        return f", played by {self.player}: {stats}" if self.player else f": {stats}"


class PcJoined(StartsAsAPc, Joined):
    """A player's character joined, with these starting numbers."""

    kind = "pc_joined"

    def apply(self, state: State) -> None:
        super().apply(state)
        state.characters[self.id] = Character(self.id, self.name, True, None, armor=self.armor)
        self.give_to(state.characters[self.id])

    def tell(self, say: Teller) -> str:
        role = f"the {self.playbook.title()}" if self.playbook else "a PC"
        return f"{say.name(self.id)} joins as {role}, of {say.word(self.circle)}{self.numbers(say)}"

    def recount(self, say: Teller) -> str:
        role = f" as the {self.playbook.title()}" if self.playbook else ""
        return f"{say.name(self.id)} joins{role}, of {say.word(self.circle)}"


class NpcBecamePc(StartsAsAPc, SheetEvent):
    """A player took an NPC over. Their Debts, links and past stay theirs."""

    kind = "npc_became_pc"
    armor: Quantity | None  # if it is not what they wore

    def happens_once(self) -> Hashable:
        return self.kind, self.who

    def change(self, character: Character, state: State) -> None:
        if character.sort:
            return
        self.give_to(character)
        set_harm(character, 0 if character.state == "dead" else character.harm)
        character.state, character.pc_since = "active", state.entry
        character.armor = character.armor if self.armor is None else self.armor

    def tell(self, say: Teller) -> str:
        return self.recount(say) + self.numbers(say)

    def recount(self, say: Teller) -> str:
        role = f", the {self.playbook.title()}" if self.playbook else ""
        return f"{say.name(self.who)} is now a PC{role}, of {say.word(self.circle)}"


class Pc(Newcomer):
    """Add a player's character, or make one of an NPC."""

    verb = "pc"
    upcasters = (without("from_playbook"),)
    playbook: Name | None = None
    boosts: tuple[Stat | Circle, ...] = ()
    stats: Scores | None = None
    ratings: Scores | None = None
    circle: Circle | None = None
    armor: Count = 0
    player: NewName | None = None
    moves: tuple[Name, ...] = ()
    was: Person | None = None

    def check(self) -> None:
        if not self.playbook and not self.circle:
            raise LackError(
                "A PC needs a playbook or a home Circle.",
                f"Try: pc {quote(self.name)} wolf. With no playbook: --circle night",
            )
        if any(sum(boost in group for boost in self.boosts) > 1 for group in (STATS, CIRCLES)):
            raise UsageError(
                "A PC boosts one stat and one Circle.",
                "For other numbers use --stats or --ratings.",
            )

    def prepare(self, context: Context) -> Self:
        rulebook, edition, pc = context.rulebook(), context.state.edition, self
        if self.playbook:
            key, book = rulebook.playbook(self.playbook, edition)
            pc = self.but(playbook=key, circle=self.circle or book.home)
            if edition in book.numbers_for:
                pc = pc.but(stats=self.stats or book.stats, ratings=self.ratings or book.ratings)
        newcomer = Character("", pc.name, True, pc.circle, pc.playbook)
        return pc.but(moves=tuple(rulebook.move(word, newcomer)[1].name for word in self.moves))

    def follow_ups(self, context: Context, events: Sequence[Event]) -> Iterator[FollowUp]:
        who, book = self.was or vars(events[0])["id"], context.rulebook().book(self.playbook)
        for move in dict.fromkeys(self.moves):
            learn = propose("learn", who=who, what=move)
            yield FollowUp(commands=(learn,), who=who, is_offer=True, is_automatic=True)
        newcomer = Character(who, self.name, True, self.circle, self.playbook)
        yield from beyond_the_count(context, newcomer, self.moves)
        if self.was:
            yield from self._what_is_lost(anyone(context.state, self.was))
        if book:
            yield from self._what_is_left(book, who, context.state)
        if book and book.setup and context.rulebook().book_of(newcomer, context.state.edition):
            way = f"For the moves, features and Debts that come next: setup {quote(self.name)}"
            yield reminder("", way, propose("pick", who=who, step=next(iter(book.setup))))

    def _what_is_left(self, book: Playbook, who: str, state: State) -> Iterator[FollowUp]:
        def pick(step: str) -> Proposal:
            return propose("pick", who=who, step=step)

        is_as_printed = (self.stats, self.ratings) == (book.stats, book.ratings)
        if not (self.stats and self.ratings):
            yield reminder(
                "We have no starting numbers for that playbook here, so they are 0.",
                "Give them with: {0} B,H,M,S, and: {1} M,N,P,W",
                pick("stats"),
                pick("ratings"),
            )
        elif is_as_printed and len(self.boosts) < 2:
            yield reminder(
                "The player adds +1 to a stat and to a Circle.",
                "To add them: {0} STAT CIRCLE",
                pick("boosts"),
            )

    def _what_is_lost(self, npc: Character) -> Iterator[FollowUp]:
        for circle, status in npc.status.items():
            if status > (circle == self.circle):
                keep = propose("set", who=npc.id, field=f"status.{circle}", value=str(status))
                had = f"As an NPC, {self.name} had Status {status} in {circle.title()}."
                yield reminder(had, "To keep it: {0}", keep)

    def decide(self, state: State, entry: int) -> list[Event]:
        if self.was:
            return self._taking_over(state, anyone(state, self.was))
        for holder in holders(state, self.name):
            if holder.kind == "npc" and not state.is_secret(holder.id):
                raise RefusedError(
                    f"There is already someone called {holder.name}.",
                    f"If a player takes them over, add --was {quote(holder.name)}. Or choose "
                    f"another name, or first: rename {quote(holder.name)} NAME",
                )
        return super().decide(state, entry)

    def _taking_over(self, state: State, npc: Character) -> list[Event]:
        if npc.kind != "npc":
            raise RefusedError(
                f"{npc.name} is {npc.called}, and only an NPC can become a PC.",
                f"For another playbook: set {quote(npc.name)} playbook PLAYBOOK"
                if npc.is_pc
                else "Name an NPC, or leave out --was.",
            )
        claim_name(state, self.name, by=npc)
        became = NpcBecamePc(who=npc.id, armor=self.armor or None, **self._start(state))
        if loose(self.name) == loose(npc.name):
            return [became]
        renamed = CharacterRenamed(who=npc.id, was=npc.name, name=self.name)
        return [became, renamed, AliasAdded(who=npc.id, alias=npc.name)]

    def join(self, state: State, entry: int) -> list[Event]:
        who = new_id(state, entry)
        return [PcJoined(id=who, name=self.name, armor=self.armor, **self._start(state))]

    def _start(self, state: State) -> dict[str, Any]:
        given = (*(self.stats or (0, 0, 0, 0)), *(self.ratings or (0, 0, 0, 0)))
        numbers: dict[str, int] = dict(zip((*STATS, *CIRCLES), given, strict=True))
        for boost in self.boosts:
            if numbers[boost] >= HIGHEST:
                raise RefusedError(
                    f"A boost cannot take {boost.title()} past +3.",
                    "Boost another, or leave it out.",
                )
            numbers[boost] += 1
        return {
            "playbook": self.playbook,
            "player": self.player,
            "circle": self.circle,
            "stats": {stat: numbers[stat] for stat in STATS},
            "ratings": {circle: numbers[circle] for circle in CIRCLES},
            "status": {c: int(c == self.circle) for c in CIRCLES if state.edition == 2},
        }
