"""Each figure against the same one worked out in Python, on seeded campaigns with corrections."""

from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest

import projections
from tests.effort import effort
from tests.reckoning import FIGURES, Reckoning, chance, grouped, is_hit, percent, rounded, tails
from tests.seeded import PCS, seeded

SEEDS = effort(range(1), range(4))
NIGHTS = range(8)


@pytest.fixture(scope="module")
def campaigns(tmp_path_factory):
    folder = tmp_path_factory.mktemp("figures")
    made = [seeded(folder / f"{seed}.shadows", seed) for seed in SEEDS]
    yield made
    for campaign in made:
        campaign.close()


@pytest.fixture(params=SEEDS)
def ours(request, campaigns):
    """Every other campaign is seen as the MC sees it."""
    return Reckoning(campaigns[request.param], mc=bool(request.param % 2))


def stats(ours, report, **which):
    parts = projections.stats(ours.campaign, report, mc=ours.mc, **which)
    return {name: [tuple(row.values()) for row in rows] for name, rows in parts.items()}


def sql(ours, query):
    return [tuple(row.values()) for row in projections.sql(ours.campaign, query, mc=ours.mc)]


def as_of(ours, session):
    return Reckoning(ours.campaign, mc=ours.mc, session=session)


def by_name(rows):
    return {row[0]: row[1:] for row in rows}


@pytest.mark.sample(0)
def test_the_campaigns_hold_every_kind_of_correction_and_turning_point(campaigns):
    kinds, turns = set(), set()
    for campaign in campaigns:
        kinds |= {e["kind"] for row in projections.log(campaign, all=True) for e in row["events"]}
        turns |= {turn[0] for n in NIGHTS for turn in Reckoning(campaign).turning_points(n)}
    assert kinds >= {f"entry_{one}" for one in ("struck", "amended", "inserted", "undone")}
    assert turns == {"death", "saved by help", "spoiled by hindrance", "closest call", "record"}


def test_each_night(ours):
    for session in NIGHTS:
        night = projections.stats(ours.campaign, "night", session=session, mc=ours.mc)
        then = as_of(ours, session)
        assert [row for row in night["luck"] if row["rolls"]] == [
            *filter(None, [then.luck(session)])
        ]
        assert [tuple(row.values()) for row in night["compared"]] == list(then.compared(session))
        turns = [
            (turn["kind"], turn["who"], turn["entry"], turn["value"], turn["previous"])
            for turn in night["turning_points"]
        ]
        assert Counter(turns) == Counter(then.turning_points(session))
    assert projections.stats(ours.campaign, "night", mc=ours.mc) == night


def test_one_pcs_night(ours):
    night = projections.stats(ours.campaign, "night", session=5, who="Bo", mc=ours.mc)
    then = as_of(ours, 5)
    assert night["luck"] == [*filter(None, [then.luck(5, "Bo")])]
    assert [tuple(row.values()) for row in night["compared"]] == list(then.compared(5, "Bo"))


@pytest.mark.parametrize("session", [None, 3, 6])
def test_records(ours, session):
    then, rows = as_of(ours, session), stats(ours, "records", session=session)["records"]
    found = {record: (who, value, entry) for record, who, value, _, entry, *_ in rows}
    assert found == then.records(session) | then.debt_records()
    sessions = {row["entry"]: row["session"] for row in ours.log}
    assert [row[3] for row in rows] == [sessions[row[4]] for row in rows]


@pytest.mark.parametrize("session", [None, 4])
def test_leverage_and_chains(ours, session):
    then, debts = as_of(ours, session), stats(ours, "debts", session=session)
    assert {(creditor, debtor): n for creditor, debtor, n in debts["leverage"]} == then.leverage()
    assert sorted(debts["chains"]) == sorted(then.chains())
    theirs = stats(ours, "debts", session=session, who="Sam")["chains"]
    assert sorted(theirs) == sorted(chain for chain in then.chains() if chain[1] == "Sam")


def test_debts(ours):
    debts, unspent = stats(ours, "debts"), ours.unspent()
    pairs = Counter((debt["creditor"], debt["debtor"]) for debt in unspent)
    assert {row[:2]: row[2] for row in debts["power"]} == pairs
    assert debts["age"] == [
        (d["entry"], d["debtor"], d["creditor"], d["reason"], ours.begun - d["begun"])
        for d in unspent
    ]
    between = grouped(
        (debt for debt in ours.debts() if debt["creditor"] in ours.cast),
        lambda d: tuple(ours.cast[d[s]]["circle"] or "no Circle" for s in ("debtor", "creditor")),
    )
    assert {row[:2]: row[2:] for row in debts["circles"]} == {
        circles: (len(some), sum(debt in unspent for debt in some))
        for circles, some in between.items()
    }
    answers = grouped(
        ours.of("debt_honored", "debt_refused", "debt_forfeited"), lambda event: event["debtor"]
    )
    assert by_name(debts["answers"]) == {
        who: (
            sum(e["kind"] == "debt_honored" for e in some),
            sum(e["kind"] == "debt_refused" for e in some),
            sum(e["kind"] == "debt_refused" and is_hit(e) for e in some),
            sum(e["kind"] == "debt_forfeited" for e in some),
        )
        for who, some in answers.items()
    }


def outcomes(rolls):
    count = Counter(roll["outcome"] for roll in rolls)
    hit_pct = rounded(Fraction(100 * sum(map(is_hit, rolls)), len(rolls)))
    return len(rolls), count["strong"], count["weak"], count["miss"], hit_pct


@pytest.mark.parametrize(("session", "who"), [(None, None), (2, None), (None, "Cy"), (5, "Ada")])
def test_the_overview_and_the_rolls(ours, session, who):
    then, which = as_of(ours, session), {"session": session, "who": who}
    overview, totals = stats(ours, "overview", **which), then.totals(session, who)
    theirs = {event["entry"] for event in then.appearances() if event["who"] == who}
    entries = [
        row
        for row in then.log[1:]
        if session in (None, row["session"]) and (not who or row["entry"] in theirs)
    ]
    nights = len({row["session"] for row in entries if row["session"]})
    counted = [totals[figure] for figure in FIGURES if figure != "hits"]
    assert overview["totals"] == ([(nights, len(entries), *counted)] if entries else [])
    debts = [debt for debt in then.debts() if session in (None, debt["session"])]
    for pc, *figures in overview["pcs"]:
        own = then.totals(session, pc)
        sides = [sum(debt[side] == pc for debt in debts) for side in ("debtor", "creditor")]
        assert figures == [own["harm"], own["corruption"], *sides, own["advances"]]

    rolls = [r for r in then.rolls if session in (None, r["session"]) and who in (None, r["who"])]
    by_stat, by_move = stats(ours, "rolls", **which), stats(ours, "moves", **which)
    for part, key in (
        *((overview["rolls"], "who"), (by_stat["pcs"], "who")),
        *((by_stat["stats"], "stat"), (by_move["moves"], "move")),
    ):
        groups = grouped(rolls, lambda roll, key=key: roll[key])
        assert by_name(part) == {name: outcomes(some) for name, some in groups.items() if name}
    groups = grouped((roll for roll in rolls if roll["move"]), lambda r: (r["who"], r["move"]))
    assert {r[:2]: r[2:] for r in by_move["pcs"]} == {k: outcomes(v) for k, v in groups.items()}


def test_luck(ours):
    luck = stats(ours, "luck")
    for who, throws in grouped(ours.throws, lambda roll: roll["who"]).items():
        hits, expected = sum(map(is_hit, throws)), sum(map(chance, throws))
        figures = len(throws), hits, rounded(expected, 2), pytest.approx(hits - expected, abs=0.005)
        assert by_name(luck["pcs"])[who][:4] == figures
        assert by_name(luck["odds"])[who] == tuple(map(percent, tails(throws)))
    seen = Counter(sum(roll["dice"]) for roll in ours.throws)
    assert luck["dice"] == [
        (pips, rounded(Fraction(len(ours.throws) * (6 - abs(pips - 7)), 36), 2), seen[pips])
        for pips in range(2, 13)
    ]


def test_sessions_and_trends(ours):
    sessions, trends = stats(ours, "sessions"), stats(ours, "trends")
    nights = {session: ours.totals(session) for session in NIGHTS}
    scenes = Counter(event["session"] for event in ours.of("scene_started"))
    shown = ("rolls", "hits", "harm", "corruption", "debts")
    assert [(row[0], *row[3:]) for row in sessions["sessions"]] == [
        (session, scenes[session], *map(night.get, shown)) for session, night in nights.items()
    ]
    series = {figure: [nights[session][figure] for session in NIGHTS[1:]] for figure in FIGURES}
    expected = [(name, min(all_), max(all_), all_[-1], all_) for name, all_ in series.items()]
    assert sessions["trends"] == trends["trends"] == [row for row in expected if row[2]]
    ends = [projections.sheets(ours.campaign, session=n, mc=ours.mc) for n in NIGHTS[1:]]
    tracks = {
        (who, track): [sheets[place][track] for sheets in ends]
        for place, who in enumerate(PCS)
        for track in ("harm", "corruption", "owes", "owed")
    }
    assert trends["pcs"] == [(*key, all_[-1], all_) for key, all_ in tracks.items() if any(all_)]


def test_harm_and_healing(ours):
    harm, healed = by_name(stats(ours, "harm")["harm"]), Counter()
    for heal in ours.of("healed"):
        before = ours.harm_after(ours.log[heal["position"] - 1]["entry"], heal["who"])
        healed[heal["who"]] += min(heal["amount"], before)
    hits = grouped(ours.of("harm_suffered"), lambda hit: hit["who"])
    assert harm == {
        who: (
            len(hits[who]),
            *(sum(hit[field] for hit in hits[who]) for field in ("dealt", "absorbed")),
            sum(hit["dealt"] - hit["absorbed"] for hit in hits[who] if hit["scar"]),
            healed[who],
            sum(hit["taken"] for hit in hits[who]),
        )
        for who in {*hits, *healed}
    }
    assert sql(ours, "SELECT entry, source, marked FROM harm") == [
        (hit["entry"], hit.get("source"), ours.harm_after(hit["entry"], hit["who"]))
        for hit in ours.of("harm_suffered")
    ]


def test_corruption_and_advancement(ours):
    corruption, advancement = (
        by_name(stats(ours, r)["pcs"]) for r in ("corruption", "advancement")
    )
    for who in PCS:
        sheet, nights = projections.sheet(ours.campaign, who, mc=ours.mc), len(ours.attended(who))
        gains, falls, earned, marks = (
            [event for event in ours.of(kind) if event["who"] == who]
            for kind in (
                *("corruption_gained", "corruption_advance_earned"),
                *("advance_earned", "circle_marked"),
            )
        )
        pace = rounded(Fraction(sum(g["amount"] for g in gains if g["session"] != 0), nights), 2)
        gained = sum(gain["amount"] for gain in gains)
        assert corruption[who] == (sheet["corruption"], len(falls), nights, pace, gained)
        new, track = 0, set()
        for event in ours.of("circle_marked", "advance_earned"):
            if event["who"] == who:
                new += "circle" in event and event["circle"] not in track
                track = track | {event["circle"]} if "circle" in event else set()
        needs = sorted({"mortalis", "night", "power", "wild"} - track)
        times = Counter(mark["circle"] for mark in marks)
        pace = rounded(Fraction(sum(one["session"] != 0 for one in earned), nights), 2)
        held_up_by = min(needs, key=times.__getitem__, default=None)
        assert advancement[who] == (new, len(earned), pace, needs or None, held_up_by)


def test_spotlight_and_the_cast(ours):
    seen = grouped(ours.appearances(), lambda event: event["who"])
    nights = {who: ours.attended(who) for who in PCS}
    own = Counter(
        (who, e["session"]) for who in PCS for e in seen[who] if e["session"] in nights[who]
    )
    for who, sessions, entries, pace, share in stats(ours, "spotlight")["pcs"]:
        theirs = sum(own[who, night] for night in nights[who])
        everyones = sum(own[pc, night] for night in nights[who] for pc in PCS)
        assert (sessions, entries) == (len(nights[who]), theirs)
        assert pace == rounded(Fraction(theirs, sessions), 1)
        assert share == rounded(Fraction(100 * theirs, everyones))
    assert {row[0]: row[2:] for row in stats(ours, "cast")["cast"]} == {
        who: (
            ours.state(who),
            len(seen[who]),
            len({event["session"] for event in seen[who] if event["session"]}),
            max((e["session"] for e in seen[who] if e["session"] is not None), default=None),
        )
        for who in ours.cast.keys() - PCS.keys()
    }


def test_strangers_intimacy_and_factions(ours):
    then, places, scene = as_of(ours, 1), {}, None
    for row in then.log:
        first = row["events"][0]["kind"]
        scene = row["entry"] if first == "scene_started" else None if "session" in first else scene
        places[row["entry"]] = scene or row["entry"]
    seen = [event for event in then.appearances() if event["session"] == 1]
    groups = [
        {e["who"] for e in some} for some in grouped(seen, lambda e: places[e["entry"]]).values()
    ]
    groups += [{d["debtor"], d["creditor"]} for d in then.debts() if d["session"] == 1]
    pairs = combinations([who for who in PCS if then.state(who) == "active"], 2)
    strangers = [pair for pair in pairs if not any(set(pair) <= group for group in groups)]
    assert stats(ours, "spotlight", session=1)["strangers"] == strangers
    assert [row[2:5] for row in stats(ours, "intimacy")["moments"]] == [
        (event["entry"], event["who"], event["partner"]) for event in ours.of("intimacy_shared")
    ]
    moves = [roll for roll in ours.of("rolled") if roll["who"] == "Lodge"]
    assert stats(ours, "factions")["factions"][0][-2:] == (len(moves), sum(map(is_hit, moves)))


def test_the_sheets_are_those_of_each_sessions_end(ours):
    rows = projections.sql(ours.campaign, "FROM sheets", mc=ours.mc)
    expected = []
    for session in NIGHTS:
        for sheet in projections.sheets(ours.campaign, session=session, mc=ours.mc):
            same = "playbook circle state harm armor scars corruption marks forward ongoing hold"
            row = {key: sheet[key] for key in (*same.split(), "owes", "owed", "advanced")}
            row |= {"session": session, "who": sheet["name"], "who_id": sheet["id"]}
            row |= sheet["stats"] | sheet["ratings"]
            row |= {f"status_{c}": sheet["status"].get(c, 0) for c in sheet["ratings"]}
            for kind in ("advances", "corruption_advances"):
                row |= {kind: sheet[kind]["taken"], f"{kind}_pending": sheet[kind]["pending"]}
            expected.append(row | {"moves": [*sheet["starting_moves"], *sheet["moves"]]})
    assert rows == expected


def test_clocks_scenes_and_secrets(ours):
    clocks, changes = {}, []
    for event in ours.of("clock_started", "clock_ticked", "clock_ended"):
        key = event.get("id") or event["clock"]
        key = key if key in clocks or "id" in event else next(iter(clocks), None)
        if key:
            filled, size = clocks.get(key, (0, event.get("size")))
            clocks[key] = max(0, min(size, filled + event.get("by", 0))), size
            changes.append((event["entry"], clocks[key][0] - filled, *clocks[key]))
            if event["kind"] == "clock_ended":
                del clocks[key]
    assert sql(ours, "SELECT entry, amount, filled, size FROM clock_changes") == changes
    assert by_name(sql(ours, "SELECT id, filled, size FROM clocks WHERE NOT ended")) == clocks
    scenes = [(event["entry"], event["session"]) for event in ours.of("scene_started")]
    assert sql(ours, "SELECT entry, session FROM scenes") == scenes
    known = {row["entry"]: row["events"] for row in projections.log(ours.campaign)}
    secret = [(row["entry"],) for row in ours.log if row["events"] != known.get(row["entry"])]
    assert sql(ours, "SELECT entry FROM entries WHERE secret") == secret
    assert bool(secret) == ours.mc
