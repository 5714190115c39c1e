"""Seeded campaigns with corrections and secrets, for checking the figures."""

import random
from contextlib import suppress

from journal import Campaign, JournalError

PCS = {"Ada": "wolf", "Bo": "fae", "Cy": "oracle"}
NPCS = {"Rook": "power", "Sam": "", "Vic": "night", "Pell": "wild", "Oona": "mortalis", "Ivo": ""}
_WORDS = {
    "pc": list(PCS),
    "other": list(PCS),
    "npc": list(NPCS),
    "who": [*PCS, *NPCS],
    "whom": [*PCS, *NPCS, "Lodge"],
    "move": ["violence", "escape", "figure", "mislead", "cool", "let-it-out", "persuade"],
    "circle": ["mortalis", "night", "power", "wild"],
    "scar": ["shattered", "crushed", "fractured", "broken"],
    "mod": ["+1", "-1", "+2", "-3"],
    "n": [1, 1, 2, 3],
    "turn": ["+1", "+2", "+3", "-1"],
}
# Each line with its weight. One that the rules refuse is passed over.
_MIX = {
    "roll {pc} {move} {dice}": 22,
    "roll {pc} mind --mod {mod} {dice}": 5,
    "roll {pc} streets --on {npc} {dice}": 2,
    "roll {pc} heart --total 7": 1,
    "roll {pc} blood --result miss": 1,
    "roll {pc} mind 3,3 | assist {other} {pc} {dice}": 3,
    "roll {pc} mind 4,3 | hinder {other} {pc} {dice}": 2,
    "roll Lodge develop {dice}": 1,
    "harm {pc} {n} a cut --by {npc}": 5,
    "harm {who} {n} --armor 1": 2,
    "harm {pc} 3 --scar {scar}": 0.7,
    "heal {who} {n}": 7,
    "corrupt {pc} {n} a lie": 2,
    "intimacy {pc} {who}": 1.5,
    "mark {pc} {circle}": 9,
    "advance {pc} other a lesson": 2,
    "debt {who} owes {whom} a favor": 7,
    "cash {who} {pc}": 5,
    "honor {pc}": 2,
    "refuse {pc} {dice}": 1.5,
    "forfeit {pc}": 1,
    "forgive {who} {npc}": 1,
    "transfer {who} to {whom}": 2,
    "die {npc}": 0.5,
    "die {pc} a fall | note grief | revive {pc}": 0.5,
    "die {pc}": 0.1,
    "retire {npc}": 0.3,
    "revive {who}": 3,
    "scene The pier": 3,
    "clock Doom {turn}": 2,
    "clock Doom --end": 0.3,
    "take 1": 2,
    "note rain": 1,
    "roll {pc} cool {dice} --secret": 1.5,
    "debt {npc} owes {pc} hush --secret": 1,
    "harm {npc} 9 --secret": 0.5,
    "debt {pc} owes Zed a pact --mc": 0.5,
    "undo": 2,
    "undo | redo": 0.5,
    "strike {earlier}": 2,
    "amend {earlier} roll {pc} {move} {dice}": 2,
    "insert {earlier} roll {pc} {move} {dice}": 2,
    "insert {earlier} debt {who} owes {whom} a late one": 1,
    "insert {earlier} harm {pc} 1": 0.5,
}


def seeded(path, seed, nights=7):
    """Session zero, and then so many nights with downtime between. The last is still open."""
    dice, frames = random.Random(seed), set()
    campaign = Campaign.create(path, "Seeded")
    campaign.record_all(
        [
            *(f"pc {name} {playbook}" for name, playbook in PCS.items()),
            *(f"npc {name} {circle}" for name, circle in NPCS.items()),
            *("npc Zed night --secret", "faction Lodge power size 2"),
        ]
    )
    cast = campaign.head

    def play(count):
        for lines in dice.choices(list(_MIX), list(_MIX.values()), k=count):
            words = {name: dice.choice(some) for name, some in _WORDS.items()}
            words["dice"] = f"{dice.randint(1, 6)},{dice.randint(1, 6)}"
            words["earlier"] = dice.randint(cast + 1, campaign.head)
            is_a_frame = words["earlier"] in frames and lines.startswith(("strike", "amend"))
            if not is_a_frame and not (lines.startswith("undo") and is_at_a_frame()):
                with suppress(JournalError):
                    for line in lines.format(**words).split(" | "):
                        campaign.record(line)

    def is_at_a_frame():
        return campaign.record("undo", dry_run=True).events[0]["entry"] in frames

    for night in range(nights + 1):
        absent = f"--absent {dice.choice(list(PCS))}" if dice.random() < 0.3 else ""
        start = f"session start --number {night} --date 2026-03-{night + 1:02}"
        try:
            frames.add(campaign.record(f"{start} {absent}").entry)
        except JournalError:  # they are dead
            frames.add(campaign.record(start).entry)
        play(dice.randint(20, 50) if night else 8)
        if night < nights:
            frames.add(campaign.record("session end").entry)
            play(3)
    campaign.record("rename Rook Corvin")
    return campaign
