"""What characters are called. Events hold ids, so none of this rewrites history."""

from collections.abc import Hashable, Mapping
from dataclasses import replace

from journal.domain.command import Command, NewName, anyone
from journal.domain.event import Event, SheetEvent
from journal.domain.marks import GivenName, Naming, Person
from journal.domain.merging import replace_people
from journal.domain.names import names_of
from journal.domain.state import Character, State
from journal.errors import RefusedError
from journal.rules.cast.facts import facts_of
from journal.rules.cast.joining import claim_name
from journal.text.matching import bare, loose, quote


class AliasAdded(SheetEvent):
    """A character answers to one more name."""

    kind, told = "alias_added", "{who} also answers to {alias}"
    alias: GivenName

    def happens_once(self) -> Hashable:
        return "name", loose(self.alias)

    def change(self, character: Character, state: State) -> None:
        if loose(self.alias) not in map(loose, names_of(character)):
            character.aliases += (self.alias,)
        character.nicknames += (self.alias,)


class CharacterRenamed(SheetEvent):
    """A character has a new name, in past entries too."""

    kind = "character_renamed"
    told = "{was} is now called {name}"
    recounted = ""
    was: Naming
    name: GivenName

    def happens_once(self) -> Hashable:
        return "name", loose(self.name)

    def change(self, character: Character, state: State) -> None:
        character.name = self.name
        character.aliases = tuple(a for a in character.aliases if loose(a) != loose(self.name))


class NpcsMerged(SheetEvent):
    """Two NPCs turned out to be one. The duplicate's names become aliases."""

    kind = "npcs_merged"
    told = "{was} was {who} all along"
    recounted = ""
    duplicate: Person
    was: Naming

    def happens_once(self) -> Hashable:
        return self.kind, self.duplicate

    def change(self, character: Character, state: State) -> None:
        duplicate = state.character(self.duplicate)
        if duplicate is None or duplicate is character:
            return
        details = facts_of(state, character.id, "detail")
        keys = {(bare(fact.key), fact.id in state.secrets) for fact in details}
        for fact in facts_of(state, duplicate.id, "detail"):
            if (bare(fact.key), fact.id in state.secrets) in keys:
                del state.facts[fact.id]
        is_secret, waits_on = state.is_secret(duplicate.id), state.secrets_behind([character.id])
        merge(state, {duplicate.id: character.id})
        if is_secret and waits_on:  # they now come out with the one who is kept
            state.hidden_by[duplicate.id] = (duplicate.id,)
            state.replace_secrets([duplicate.id], waits_on)
        elif is_secret:  # or with the merge itself
            state.secrets[duplicate.id] = state.entry


def merge(state: State, merges: Mapping[str, str]) -> None:
    """Join each duplicate to the one who is kept. A view of the past does so too, in states from
    before the merge, where either may not yet have joined."""
    cast = state.characters
    if not (merges := {old: new for old, new in merges.items() if old in cast}):
        return
    # A link between two who are one goes.
    facts = [
        fact
        for fact in state.facts.values()
        if fact.subject == fact.other
        or merges.get(fact.subject, fact.subject) != merges.get(fact.other or "", fact.other)
    ]
    for old, new in merges.items():
        duplicate = cast.pop(old)
        kept = cast.setdefault(new, replace(duplicate, id=new))
        known = set(map(loose, names_of(kept)))
        kept.aliases += tuple(name for name in names_of(duplicate) if loose(name) not in known)
        kept.nicknames += tuple(name for name in duplicate.nicknames if loose(name) not in known)
        kept.hub = kept.hub or duplicate.hub
        kept.facts = tuple(dict.fromkeys(duplicate.facts + kept.facts))
        bonds = dict.fromkeys(kept.bonds + duplicate.bonds)
        kept.bonds = tuple(who for who in bonds if merges.get(who, who) != new)
        state.secrets.pop(old, None)
        # The duplicate's come first, so that the kept one's win.
        facts.sort(key=lambda fact: old not in (fact.subject, fact.other))
    state.facts = {fact.id: fact for fact in facts}
    replace_people(state, merges, but=["offers"])
    state.merged |= merges


class Alias(Command):
    """Give someone another name to answer to."""

    verb = "alias"
    who: Person
    name: NewName

    def decide(self, state: State, entry: int) -> list[Event]:
        claim_name(state, self.name)
        return [AliasAdded(who=anyone(state, self.who).id, alias=self.name)]


class Rename(Command):
    """Change someone's name everywhere."""

    verb = "rename"
    who: Person
    name: NewName

    def decide(self, state: State, entry: int) -> list[Event]:
        character = anyone(state, self.who)
        claim_name(state, self.name, by=character)
        renamed = CharacterRenamed(who=character.id, was=character.name, name=self.name)
        if self.secret:  # the table goes on using the name that it knows
            return [renamed, AliasAdded(who=character.id, alias=character.name)]
        return [renamed]


class Merge(Command):
    """Join an NPC, place or faction that was entered twice. WHO's details win."""

    verb = "merge"
    duplicate: Person
    who: Person

    def decide(self, state: State, entry: int) -> list[Event]:
        duplicate, kept = anyone(state, self.duplicate), anyone(state, self.who)
        if duplicate is kept:
            raise RefusedError(f"Both names mean {kept.name}.", "Name two different NPCs.")
        if duplicate.is_pc or kept.is_pc:
            raise RefusedError(
                "A PC cannot be merged.", "Move a PC's entries with: amend N COMMAND"
            )
        if duplicate.sort != kept.sort:
            raise RefusedError(
                f"{duplicate.name} is {duplicate.called}, and {kept.name} is {kept.called}.",
                "Merge two of a kind, or join them with `link`.",
            )
        if any({d.debtor, d.creditor} == {duplicate.id, kept.id} for d in state.debts.values()):
            raise RefusedError(
                f"There is a Debt between {duplicate.name} and {kept.name}, and no one can owe "
                "themselves.",
                f"Strike or forgive it first. To find it: debts {quote(kept.name)}",
            )
        if state.is_secret(duplicate.id) and not (self.secret or state.is_secret(kept.id)):
            first = min(state.secrets[key] for key in state.secrets_behind([duplicate.id]))
            raise RefusedError(
                "That merge would give a secret away.",
                f"Add --secret. Or if you mean it to, first: reveal {first}",
            )
        return [NpcsMerged(who=kept.id, duplicate=duplicate.id, was=duplicate.name)]
