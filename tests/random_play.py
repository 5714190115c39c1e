"""Strategies for lines that an MC might type at the cast in `tests.table`. Some get refused."""

from hypothesis import strategies as st

_WORDS = {
    "pc": ["Ada", "Bo"],
    "npc": ["Rook", "Sam", "Vic"],
    "who": ["Ada", "Bo", "Ada", "Bo", "Rook", "Vic"],
    "circle": ["mortalis", "night", "power", "wild"],
    "stat": ["blood", "heart", "mind", "spirit"],
    "scar": ["shattered", "crushed", "fractured", "broken"],
    "move": ["violence", "figure", "cool", "let-it-out", "word"],
    "dice": ["1,1", "3,3", "4,3", "5,4", "6,6", "--total 6", "--result weak"],
    "own": ["unearthly-grace", "reckless", "wither", "wolf-form", "force-of-nature"],
    "auto": ["ask", "auto"],
    "faction": ["Lodge", "Court"],
    "turn": ["attack", "goad", "develop"],
    "n": ["1", "2", "3", "5"],
    "signed": ["+1", "-2", "+3"],
    "until": ["", "--until scene", "--until session", "--until time"],
    "secret": ["", "", "--secret"],
}
_LINES = """
    roll {pc} {move} {dice} | roll {pc} streets {circle} {dice} | roll {pc} let-it-out {dice}
    roll {pc} persuade --debt {dice} | assist {pc} {pc} {dice} | hinder {pc} {pc} {dice}
    harm {who} {n} a cut | harm {pc} {n} --die | harm {pc} {n} --scar {scar} | heal {who} {n}
    scar {pc} {scar} | heal {pc} --scar {scar} | corrupt {pc} {n} | mark {pc} {circle}
    intimacy {pc} {who} | shift {pc} --up {circle} --down {circle} | set {pc} {stat} {signed}
    set {pc} advances.pending 2 | set {pc} corruption 5 | set {npc} circle {circle}
    advance {pc} stat {stat} | advance {pc} status {circle}
    advance {pc} rating {circle} --corruption
    forward {pc} {signed} {until} | ongoing {pc} {signed} {until} | hold {pc} {n} {until}
    spend {pc} | drop {pc} ongoing | debt {who} owes {who} a favor {secret} | debt {pc} owes {npc}
    cash {who} {who} | honor {pc} | refuse {pc} {dice} | forfeit {pc} | forgive {who}
    transfer {who} to {who} | die {who} | retire {who} | revive {who} | revive {pc}
    session start | session end | scene Later | time-passes | note rain {secret} | reveal last
    npc Vic --circle {circle} {secret} | merge {npc} into {npc} | rename Sam Samuel
    alias {who} Kid | clock Doom {signed} {secret} | clock trauma +1 --for {who}
    take | take | take {n} | take {n} {npc} | learn {pc} {own} | use {pc} {own} {who}
    {pc} bloodhound {dice} | roll {pc} escape {npc} {dice} | roll {pc} violence --use infernal
    option offers {auto} | adjust {pc} {stat} +1 a gift | harm {who} 1 s-harm
    faction Lodge power size 2 {secret} | faction Court night | place Pier wild {secret}
    roll {faction} {turn} {faction} {dice} | adjust {faction} resources +2 | asset {faction} a barge
    asset {faction} barge --vulnerable | asset {faction} barge --to {pc} | gear {pc} a knife
    detail {who} drive revenge {secret} | link {who} {who} kin {secret} | unlink {who} {who}
    rumor the tide turns {secret} | resolve tide it did | debt {faction} owes {pc}
    pick {pc} debt1 {who} | pick Bo monarch {npc} | pick Ada territory Pier
    gear {who} knife --to {who} | pc Vic imp --was Vic | harm {who} 1 --by {who} | hub Downtown
    star | threat rats --clock {n} {secret} | resolve rats | clock Doom --step {n} ruin {secret}
    session start --number {n} | faction Club --group | pick {pc} boosts {stat}
"""


LINES = [line.strip() for row in _LINES.strip().split("\n") for line in row.split("|")]


def _filled(choose):
    return " ".join(choose(_WORDS[w[1:-1]]) if w[0] == "{" else w for w in choose(LINES).split())


@st.composite
def plays(draw):
    return _filled(lambda options: draw(st.sampled_from(options)))


def play_with(dice, count):
    return [_filled(dice.choice) for _ in range(count)]
