"""A made-up campaign of any length, with the mix of a real table. A seed always gives the same."""

import random
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from itertools import count, product
from pathlib import Path
from tempfile import TemporaryDirectory

from journal import JournalError
from journal.domain.terms import CIRCLES, SCARS, STATS
from journal.storage.location import open_store
from journal.storage.repository import Repository
from journal.writing.handler import handle
from journal.writing.transaction import Transaction, transact

PCS = {"Ada": "wolf", "Bo": "fae", "Cy": "oracle", "Dee": "hunter"}
_FIRST = [
    "Anselm",
    "Brede",
    "Corin",
    "Dacia",
    "Evrard",
    "Fenna",
    "Gault",
    "Hesper",
    "Ivo",
    "Jory",
    "Kasim",
    "Lio",
    "Maud",
    "Nilo",
    "Oona",
]
_LAST = ["Kest", "Lunt", "Marl", "Noyes", "Orrin", "Pell", "Quarrie", "Roake", "Sable", "Thorne"]
_WORDS = "the bell tower ferry ledger rain knife promise cellar market ash door old quiet".split()  # noqa: SIM905
_MOVES = ("violence", "escape", "figure", "mislead", "cool", "let-it-out", "persuade")
_FACTIONS = "Adder Bittern Crake Dunlin Egret Finch Grebe Heron Ibis Kite Linnet Merlin".split()  # noqa: SIM905
_ENTRIES_A_SESSION = 50

# Each line with its weight. One that the rules refuse at that point is passed over.
_MIX = {
    "roll {pc} {move} {dice}": 26,
    "roll {pc} streets --on {npc} {dice}": 5,
    "roll {pc} face --with {circle} {dice}": 4,
    "roll {pc} {stat} --total 8": 2,
    "assist {pc} {other} {dice}": 2,
    "hinder {pc} {other} {dice}": 0.5,
    "note {text}": 13,
    "note {text} --secret": 1,
    "scene {text}": 8,
    "harm {pc} {amount} {text}": 5,
    "harm {npc} {amount} {text}": 2,
    "harm {pc} 3 {text} --scar {scar}": 0.3,
    "heal {pc} {amount}": 4,
    "heal {pc} --scar {scar}": 1,
    "corrupt {pc}": 2,
    "intimacy {pc} {npc} {text}": 1.5,
    "forward {pc} +1": 3,
    "ongoing {pc} +1 --until scene": 1,
    "hold {pc} 2 --until session": 1.5,
    "spend {pc}": 4,
    "debt {pc} owes {npc} {text}": 2.5,
    "debt {npc} owes {pc} {text}": 2.5,
    "honor {pc} {creditor}": 2.2,
    "refuse {pc} {creditor} {dice}": 1,
    "forfeit {pc}": 3,
    "cash {pc} {debtor} {text}": 2.4,
    "advance {pc} other {text}": 4,
    "advance {pc} other {text} --corruption": 2,
    "clock Doom {amount}": 1,
    "time-passes": 1,
    "npc {newcomer} --circle {circle} --status 1": 1.5,
    "take": 3,
    "roll {pc} escape {npc} {dice}": 1,
    "use Ada wolf form": 0.5,
    "detail {npc} role {text}": 1,
    "link {npc} {faction} member": 0.3,
    "rumor {text}": 0.5,
    "resolve last {text}": 0.5,
    "roll {faction} develop {dice}": 0.7,
    "adjust {faction} recruitment +1": 0.4,
    "note {npc} is at {text}": 1,
    "undo": 1.5,
    "amend last": 0.7,
    "strike {recent}": 0.5,
    "insert {recent} mark {pc} {circle}": 0.3,
}


def long_campaign(entries: int, seed: int = 1) -> list[str]:
    """The lines of a session file that logs exactly this many entries."""
    lines: list[str] = []
    with TemporaryDirectory() as folder:
        journal = Repository(open_store(Path(folder, "scratch.shadows"), new=True))

        def work(transaction: Transaction) -> None:
            for line in _attempts(journal, random.Random(seed)):
                try:
                    handle(transaction, line, answer=False)
                except JournalError:
                    continue
                lines.append(line)
                if len(lines) == entries:
                    return

        transact(journal, "mc", work, dry_run=True)
    return lines


def play_on(location: str, entries: int, seed: int) -> None:
    """Log this many more in a journal that was made from those lines."""
    journal, chance = Repository(open_store(location)), random.Random(seed)
    names, end = _names(chance), journal.story.history.head + entries

    def work(transaction: Transaction) -> None:
        while journal.story.history.head < end:
            with suppress(JournalError):
                handle(transaction, _line(journal, chance, names), answer=False)

    transact(journal, "mc", work)
    journal.store.close()


def _names(chance: random.Random) -> list[str]:
    names = [f'"{first} {last}"' for first, last in product(_FIRST, _LAST)]
    chance.shuffle(names)
    return names


def _attempts(journal: Repository, chance: random.Random) -> Iterator[str]:
    names = _names(chance)
    yield "init A Long Year"
    yield from (f"pc {name} --playbook {playbook}" for name, playbook in PCS.items())
    yield from (f"npc {name} --circle {c}" for name, c in zip(names, CIRCLES, strict=False))
    yield 'npc "The Stranger" --circle wild --secret'
    yield "mark Ada night"
    yield "harm Ada 1 an early mistake"
    yield from (
        f"faction {name}s {circle}" for name, circle in zip(_FACTIONS, CIRCLES * 3, strict=True)
    )
    for night in count():
        yield f"session start --date {date(2026, 1, 2) + timedelta(weeks=night)}"
        start = journal.story.history.head
        while journal.story.history.head < start + _ENTRIES_A_SESSION - 2:
            yield _line(journal, chance, names)
        yield "session end"


def _line(journal: Repository, chance: random.Random, names: list[str]) -> str:
    state, pick = journal.story.state, chance.choice
    pc, other = chance.sample(state.pcs(), 2)
    npcs = [c.id for c in state.people() if not c.is_pc and c.id not in state.secrets]

    def name(options: list[str]) -> str:
        return f'"{state.characters[pick(options or npcs)].name}"'

    return chance.choices(list(_MIX), list(_MIX.values()))[0].format(
        pc=pc.name,
        other=other.name,
        npc=name(npcs),
        creditor=name([debt.creditor for debt in state.debts.values() if debt.debtor == pc.id]),
        debtor=name([debt.debtor for debt in state.debts.values() if debt.creditor == pc.id]),
        newcomer=pick(names),
        faction=f"{pick(_FACTIONS)}s",
        move=pick(_MOVES),
        stat=pick(STATS),
        circle=pick(CIRCLES),
        scar=pick(SCARS),
        dice=f"{chance.randint(1, 6)},{chance.randint(1, 6)}",
        amount=chance.randint(1, 2),
        text=" ".join(chance.choices(_WORDS, k=chance.randint(3, 10))),
        recent=max(13, journal.story.history.head - chance.randint(0, 10)),
    )
