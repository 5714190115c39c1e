"""A table at its largest: seven PCs and 150 NPCs, many with long names, in the midst of a night."""

from itertools import product
from pathlib import Path

CIRCLES = ("mortalis", "night", "power", "wild")
PCS = {
    "Anastasia Konstantinopoulou-Reyes": "wolf",
    "Bjørn": "veteran",
    "Maximilian Featherstonehaugh III": "vamp",
    "Wren": "fae",
    "Oluwadamilare Adeyemi": "wizard",
    "Sister Mercy of the Drowned Chapel": "spectre",
    "D’Arcy": "oracle",
}
_FIRSTS = "Evangeline Seraphina Rook Tam Ignatius Marisol Kwabena Ilse Percival Noor".split()  # noqa: SIM905
_LASTS = """Okonkwo-Blackwood Vale Castellanos Thistlewaite Ng Abernathy-Quist Dubrovnik Pike
Montgomery-Oyelaran Sato Whitlock Lindqvist Baptiste Crow Hollingsworth""".split()  # noqa: SIM905
NPCS = [f"{first} {last}" for last, first in product(_LASTS, _FIRSTS)]


def crowded(table):
    pcs = [f"@{entry}" for entry in range(2, 9)]
    npcs = [f"@{entry}" for entry in range(9, 159)]
    lines = ["init The Long Winter of the Drowned Quarter"]
    lines += [f'pc "{name}" {playbook}' for name, playbook in PCS.items()]
    for n, name in enumerate(NPCS):
        role = '--role "keeps the night ferry"' if n % 3 == 0 else ""
        lines.append(f'npc "{name}" --circle {CIRCLES[n % 4]} --status {n % 4} {role}')
    lines += ["faction Iron Lodge power size 3 strength 2", "set Iron Lodge recruitment 2"]
    lines += ["place The Foundry power", f"alias {npcs[2]} Magister", "session start First Frost"]
    lines += ["note The ferry came back empty, and Rook Vale would not say why"]
    for n in range(60):
        ends = [npcs[n], pcs[n % 7]][:: 1 if n % 2 else -1]
        lines.append("debt {} owes {} a favor on the night of the flood".format(*ends))
    lines += [f"debt {pcs[3]} owes {npcs[2]} --count 3 her true name", f"die {npcs[1]}"]
    lines += ["session end", "session start What the Ice Kept", "npc Vesper night --secret"]
    lines += [f'clock "{name}" +{n + 1}' for n, name in enumerate(_CLOCKS)]
    lines += ["clock Doom +2 --secret", "rumor The Lodge is buying up the riverbank"]
    lines += ["scene The flooded nave of the cathedral, an hour before the tide turns"]
    for n, pc in enumerate(pcs):
        lines += [f"set {pc} harm {n % 5}", f"set {pc} corruption {n * 2 % 5}"]
        lines += [f"mark {pc} {circle}" for circle in CIRCLES[: n % 4]]
    lines += [f"forward {pcs[0]} +1", f"hold {pcs[4]} 3 spells", f"ongoing {pcs[4]} -1 until scene"]
    lines += [f"cash {npcs[n]} {pcs[n % 7]} bring me the bell before dawn" for n in (0, 2, 4)]
    lines += [f"roll {pcs[2]} escape 4,4", f"harm {pcs[1]} 1 a falling gargoyle"]
    lines += [f"roll {pcs[0]} violence 3,2", f"assist {pcs[3]} {pcs[0]} 6,5"]
    Path("crowded.session").write_text("\n".join(lines), "utf-8")
    return table.given("run crowded.session")


_CLOCKS = ("The tide", "The Lodge finds the ledger under the chapel", "Dawn", "Winter court")
