"""A cast sheet's rows, as the commands that an MC would have typed."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from journal.domain.command import Command, Context
from journal.domain.terms import (
    CIRCLES,
    STAT_UNDER,
    STATS,
    read_circle,
    read_scar,
    read_score,
    term,
)
from journal.errors import RefusedError, UsageError
from journal.files.rows import Cells, Rows, may_be_secret
from journal.files.spreadsheet import SheetRow
from journal.history.story import Story
from journal.rules.cast.death import Die, Retire
from journal.rules.cast.facts import USUAL_DETAILS, Asset, Detail, Link, facts_of
from journal.rules.cast.gear import Gear
from journal.rules.cast.joining import Npc
from journal.rules.city.factions import POWER_FIELDS, read_power
from journal.rules.city.places import Faction, Place
from journal.rules.setup.pcs import Pc
from journal.rules.sheet.by_hand import Set
from journal.rules.sheet.fields import FIELDS, NPC_FIELDS, is_number
from journal.rules.sheet.harm import TakeScar
from journal.text import values
from journal.text.matching import exact, loose

_STATES = dict.fromkeys(("alive", "living"), "active") | {"deceased": "dead"}
_read_state = values.choice("a state", "active", "dead", "retired", also=_STATES)
_KINDS = ("pc", "npc", "faction", "place")
_read_kind = values.choice("pc, npc, faction or place", *_KINDS, also={"location": "place"})
_KNOWN_OF = (*USUAL_DETAILS, "faction", "gear", "assets", "scars")


class CastRows(Rows):
    required = ("name",)
    optional = ("kind", "type", "secret", "state", *_KNOWN_OF, *FIELDS, *POWER_FIELDS)

    def __init__(self, story: Story, context: Context, headings: dict[str, str]) -> None:
        super().__init__(story, context, headings)
        self._seen: set[str] = set()
        self._open_factions: set[str] = set()

    def in_order(self, rows: Sequence[SheetRow]) -> list[SheetRow]:
        """Factions come before their members. One that only secret rows name is a secret."""
        factions = (row.cells.get("faction", "") for row in rows if not may_be_secret(row))
        self._open_factions = set() if self.details == "secret" else set(map(loose, factions))
        kinds = ("kind", "type")
        return sorted(
            rows, key=lambda row: all(loose(row.cells.get(k, "")) != "faction" for k in kinds)
        )

    def commands(self, row: SheetRow) -> Iterator[Command]:
        cells = self.filled(row)
        name = self.read(cells, "name", values.name)
        if exact(name) in self._seen:
            raise RefusedError(f"{name} is in the file twice.", "Delete one of the rows.")
        self._seen.add(exact(name))
        self._settle_meanings(row, cells)
        if who := self.names.holder(name):
            if self.details:
                yield from self._details(row, cells, who)
            return
        is_pc = cells.keys() & {"playbook", "player"} or loose(self.headings["name"])[:2] == "pc"
        kind = self.read(cells, "kind", _read_kind, "pc" if is_pc else "npc")
        self._keep_to_its_kind(row, cells, kind)
        shown = dict(cells)
        yield self._newcomer(name, kind, cells)
        who = self.names.add_newest()
        yield from self._numbers(cells, who)
        yield from self._scars(row, shown, who)
        yield from self._belongings(cells, who)
        yield from self._membership(cells, who)
        if (now := self.read(cells, "state", _read_state, "active")) != "active":
            yield Die(who=who) if now == "dead" else Retire(who=who)
        yield from self._details(row, cells, who)

    def _set_aside(self, row: SheetRow, cells: Cells, column: str) -> None:
        """As if its column meant nothing to us."""
        row.others[self.headings[column]] = cells.pop(column)
        self.unused[self.headings[column]] = None

    def _settle_meanings(self, row: SheetRow, cells: Cells) -> None:
        """Some headings mean one thing or another, and the cell says which."""
        if loose(cells.get("status", "")) in (*_STATES, "active", "dead", "retired"):
            cells["state"] = cells.pop("status")
            self.notices[f"Alive and dead in {self.headings['status']} are taken as states."] = None
        if loose(cells.get("type", "")) in (*_KINDS, "location") and "kind" not in cells:
            cells["kind"] = cells.pop("type")
        elif "type" in cells:
            self._set_aside(row, cells, "type")
        if term(cells.get("faction", "")) in CIRCLES:
            cells.setdefault("circle", cells.pop("faction"))

    def _keep_to_its_kind(self, row: SheetRow, cells: Cells, kind: str) -> None:
        """A sheet of numbers often has zeros, or an MC's notes, where its row has no such thing."""
        theirs = {"pc": (*FIELDS, "scars"), "npc": NPC_FIELDS}
        if self.context.state.edition == 2:
            theirs["faction"] = ("circle", *POWER_FIELDS)
        own = theirs.get(kind, ("circle",))
        for column in [c for c in cells if c in (*FIELDS, *POWER_FIELDS, "scars")]:
            if column in own or column.partition(".")[0] in own:
                continue
            if column not in FIELDS:
                self._set_aside(row, cells, column)
            elif cells.pop(column) != "0":
                who = "An NPC" if kind == "npc" else f"A {kind}"
                self.notices[f"{who} has no {self.headings[column]}, so it was left out."] = None
        if kind in ("faction", "place") and "state" in cells:
            self._set_aside(row, cells, "state")
        numbers = (c for c in row.cells if is_number(c) or c in ("size", "strength"))
        self.note_blanks(row, [c for c in numbers if c in own or c.partition(".")[0] in own])

    def _newcomer(self, name: str, kind: str, cells: Cells) -> Command:
        """Takes the cells that it uses out of `cells`."""
        circle = self.read(cells, "circle", read_circle) if "circle" in cells else None
        cells.pop("circle", None)
        if kind == "pc":
            return self._pc(name, circle, cells)
        joining: dict[str, Any] = {"name": name, "circle": circle, "secret": self.is_secret(cells)}
        if kind != "faction":
            return Npc(**joining) if kind == "npc" else Place(**joining)
        for number in ("size", "strength"):
            joining[number] = self.read(cells, number, read_power, "1")
            cells.pop(number, None)
        return Faction(**joining)

    def _numbers(self, cells: Cells, who: str) -> Iterator[Command]:
        readers = FIELDS | POWER_FIELDS
        for field in (field for field in cells if field in readers):
            if self.read(cells, field, readers[field]) or self._has_status(who, field):
                yield Set(who=who, field=field, value=cells[field])

    def _scars(self, row: SheetRow, cells: Cells, who: str) -> Iterator[Command]:
        """A stat's cell is what the sheet shows, with its scar already taken off."""
        scars = []
        with suppress(UsageError):
            scars = list(dict.fromkeys(map(read_scar, values.items(cells.get("scars", "")))))
        if "scars" in cells and not scars:
            self._set_aside(row, cells, "scars")
        for scar in scars:
            yield TakeScar(who=who, scar=scar)
            if (stat := f"stats.{STAT_UNDER[scar]}") in cells:
                yield Set(who=who, field=stat, value=cells[stat])

    def _belongings(self, cells: Cells, who: str) -> Iterator[Command]:
        for column, verb in (("gear", Gear), ("assets", Asset)):
            items = values.things(cells.get(column, ""))
            for item in dict.fromkeys(items) if verb is Asset else items:
                yield verb(who=who, text=values.text(item), secret=self.details == "secret")

    def _membership(self, cells: Cells, who: str) -> Iterator[Command]:
        if "faction" not in cells:
            return
        name = self.read(cells, "faction", values.name)
        if not (faction := self.names.holder(name) or self.names.faction_like(name)):
            is_secret = loose(name) not in self._open_factions
            yield Faction(name=name, secret=is_secret)
            faction = self.names.add_newest()
        if faction != who:
            yield Link(who=who, other=faction, text="member", secret=self.details == "secret")

    def _details(self, row: SheetRow, cells: Cells, who: str) -> Iterator[Command]:
        known = {(f.key, f.text) for f in facts_of(self.context.state, who, "detail")}
        details = {key: cells[key] for key in USUAL_DETAILS if key in cells}
        for heading, text in row.others.items() if self.details else ():
            details[values.name(heading.removesuffix(":")).lower()] = text
        for key, text in details.items():
            if (key, text) not in known:
                yield Detail(
                    who=who, key=key, text=values.text(text), secret=self.details == "secret"
                )

    def _has_status(self, who: str, field: str) -> bool:
        """Whether a Status of 0 there is a change."""
        character = self.context.state.characters[who]
        circle = field.partition(".")[2] or character.circle
        return field.startswith("status") and any(
            value for key, value in character.status.items() if key == circle
        )

    def _pc(self, name: str, circle: Any, cells: Cells) -> Pc:
        """Takes the cells that it uses out of `cells`."""
        if self.is_secret(cells):
            raise RefusedError("A PC cannot be secret.", "Empty that cell.")
        playbook, edition = cells.pop("playbook", None), self.context.state.edition
        book = self.context.rulebook().playbook(playbook, edition)[1] if playbook else None
        numbers: dict[str, Any] = {}
        for group, keys in (("stats", STATS), ("ratings", CIRCLES)):
            usual = (book and edition in book.numbers_for and getattr(book, group)) or (0, 0, 0, 0)
            fields = [f"{group}.{key}" for key in keys]
            if cells.keys() & fields:
                numbers[group] = tuple(
                    self.read(cells, field, read_score, str(number))
                    for field, number in zip(fields, usual, strict=True)
                )
            for field in fields:
                cells.pop(field, None)
        player = values.name(cells.pop("player")) if "player" in cells else None
        return Pc(name=name, playbook=playbook, circle=circle, player=player, **numbers)
