"""For any play, no output of any verb without --mc holds a word that was logged only in secret."""

import json
import random
import re
from itertools import takewhile
from pathlib import Path

import pytest

from projections.analytics import REPORTS
from projections.live import LOOK_UPS
from tests.random_play import play_with
from tests.serving import served
from tests.table import all_verbs

MARKER = re.compile(r"zq[a-z]+", re.IGNORECASE)
SECRETS = [
    'npc "Zqvesper Zqnight" --circle wild --secret',
    "alias Zqvesper Zqjar",
    "note zqpact --secret",
    "note Zqvesper is the zqkiller",
    "debt Ada owes Rook zqblackmail --secret",
    "debt Bo owes Rook zqspent --secret",
    "forgive Rook Bo --about zqspent --mc",
    "debt Ada owes Zqvesper zqbite",
    "intimacy Bo Zqnight zqkiss",
    "clock zqdoom +1 --secret",
    "clock zqdoom +1",
    'forward Ada +1 --when "against Zqnight"',
    "faction Zqlodge night --secret",
    "place Zqcrypt --secret",
    "detail Rook drive zqambition --secret",
    "detail Zqvesper role zqspy",
    "link Ada Rook zqheir --secret",
    "link Zqlodge Rook zqmole",
    "gear Ada zqrelic --secret",
    "asset Ada zqvault --secret",
    "rumor zqwhisper --secret",
    "threat Zqcrypt holds a zqbeast",
    "roll Ada escape --on Zqvesper 4,4",
    "amend 8 note zqplan --why zqreason",
]
# They hold the terminal, make a journal of their own, or exist to bring a secret out.
APART = {"play", "serve", "demo", "restore", "reveal"}
FILLERS = {
    "QUERY": ["FROM events", "FROM entries", "FROM debts", "FROM characters"],
    "REPORT": REPORTS,
    "FIELD": ["debts", "modifiers", "bonds", "moves", "injuries", "armor"],
    "FILE": ["c.csv"],
    "FILE...": ["n.session"],
    "PATH": ["out/tables"],
}
WORDS = """1 2 +1 -1 4,3 7 8 9 12 15 18 last night wild blood broken weak scene cool streets wolf
start ongoing stat other cast csv x drive reckless offers auto""".split()  # noqa: SIM905


def words_for(wanted, dice):
    """Something that the argument's own reader takes. Free text names the secret NPC."""
    if wanted.names and wanted.names.is_someone:
        return [dice.choice(["Ada", "Bo", "Ada", "Rook", "Sam", "Zq"])]
    if wanted.label == "COMMAND...":
        return line_of(dice.choice([v for v in VERBS if v.is_play]), dice)
    if wanted.label in FILLERS:
        return [dice.choice(FILLERS[wanted.label])]
    if wanted.label in ("TEXT", "CONDITION", "POOL"):
        return [dice.choice(["for Zqnight", "_Zqvesper_'s", "x"])]
    for word in dice.sample(WORDS, len(WORDS)):
        try:
            wanted.read(word)
        except Exception:
            continue
        return [word]
    return []


def line_of(verb, dice):
    words = [verb.name]
    for field, arg in verb.args.items():
        if field in verb.required or dice.random() < 0.7:
            words += [arg.after] * bool(arg.after) + words_for(arg, dice)
    for flag, (field, option) in verb.options.items():
        wanted = field in verb.required or dice.random() < 0.2
        if wanted and flag not in ("--follow", "--salvage", "--out"):
            words += [flag, *(words_for(option, dice) if option.label else ())]
    return words + ["--out", f"out/{verb.name}"] * ("--out" in verb.options)


VERBS = [verb for name, verb in sorted(all_verbs().items()) if name not in APART]


@pytest.mark.sample(1)
@pytest.mark.parametrize("seed", range(6))
def test_no_verb_gives_a_secret_away(cast, seed):
    dice = random.Random(seed)
    Path("c.csv").write_text("name,secret,harm\nZqkaz,yes,zqmany")
    Path("n.session").write_text("note Zqjar was here\nbrief\nexpect Ada debts none")
    cast.given("\n".join(SECRETS))
    for line in play_with(dice, 15):
        if not line.startswith("reveal"):
            cast.attempt(line)
    lines = [line_of(verb, dice) for verb in VERBS for _ in range(1 + (verb.name != "sql"))]
    dice.shuffle(lines)
    lines += [
        line.split() for line in ("log --all", "debts --all", "replay", "undo 25", "log --all")
    ]
    worked = 0
    for words in lines:
        ran = cast.shell(*words, *["--json"] * (dice.random() < 0.3))
        worked += ran.status == 0
        typed = MARKER.findall(" ".join(words)) * (ran.status == 2)  # an error may quote the line
        assert set(MARKER.findall(ran.out + ran.err)) <= set(typed), words
    assert worked > len(lines) / 3
    for path in filter(Path.is_file, Path("out").rglob("*")):
        assert not MARKER.findall(path.read_text("utf-8")), path


@pytest.mark.sample(1)
@pytest.mark.parametrize("seed", range(3))
def test_no_byte_that_the_server_sends_gives_a_secret_away(cast, seed):
    dice, sent = random.Random(seed), []
    cast.given("\n".join([*SECRETS, "session start"]))
    for line in play_with(dice, 15):
        if not line.startswith("reveal"):
            cast.attempt(line)
    routes = ["", "/sheets", "/recaps", "/recaps?session=1", "/complete?line=harm%20Z"]
    routes += [f"/parts/{name}" for name in ("debts", "city", "people", "waiting", "tonight")]
    routes += [f"/parts/{name}" for name in ("room", "scene", "party", "notes", "actions")]
    query = "of={0}&entry={0}&session=1&words={1}&all={2}&verb=harm&report=cast"
    routes += [
        f"/{name}?{query.format(number, dice.choice(['', 'a', 'the']), dice.choice(['', '1']))}"
        for name in LOOK_UPS
        for number in dice.sample(range(2, 30), 1 if name == "stats" else 6)
    ]
    with served() as server:
        for who in ("Ada", "Bo", "table", "mc"):
            asks = {} if who == "mc" else {"mc": "1"}  # which only the MC's link honors
            for verb in (verb for verb in VERBS if verb.is_play):
                # A player's own words are never masked, so theirs name nothing secret.
                line = " ".join(MARKER.sub("x", word) for word in line_of(verb, dice))
                sent.append(server.log(who, line, route="/log", params=asks | {"page": 1}))
                sent.append(server.get(who, "/adds", params=asks | {"line": line}))
            for route in routes:
                sent.append(server.get(who, route + "?&"["?" in route] + "mc=1" * bool(asks)))
            last = cast.json("note the end")["entry"]
            with server.stream(who, params=asks, headers={"Last-Event-ID": "0"}) as events:
                pushed = list(takewhile(lambda entry: entry["entry"] < last, events))  # noqa: B023
            with server.stream(who, "/live", params=asks) as live:
                assert (
                    MARKER.findall(json.dumps([pushed, next(live)["parts"] | {"links": ""}])) == []
                )
        assert MARKER.findall(server.get("mc", "?mc=1").text)
        keys = "|".join(link.rpartition("/")[2] for link in server.links.values())
    assert sum(reply.request.method == "POST" and reply.is_success for reply in sent) > 15
    for reply in sent:  # a random key, or the hash of the script, may spell anything
        text = re.sub(f"{keys}|sha256-\\S+", "", f"{reply.headers.multi_items()} {reply.text}")
        assert MARKER.findall(text) == [], reply.url
