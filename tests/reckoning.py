"""Every figure worked out again in plain Python, from the log and the sheets, with no SQL."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import groupby, product
from math import floor, log10
from statistics import median

import projections

FIGURES = ("rolls", "hits", "harm", "corruption", "intimacy", "debts", "advances")
BOOKKEEPING = ("pc_joined", "npc_joined", "session_started", "character_renamed", "clock_started")


def rounded(number, places=0):
    """Half goes up, as on paper."""
    whole = floor(Fraction(number) * 10**places + Fraction(1, 2))
    return whole / 10**places if places else whole


def chance(roll):
    throws = product(range(1, 7), repeat=2)
    return Fraction(sum(one + other + roll["modifier"] >= 7 for one, other in throws), 36)


def is_hit(roll):
    return roll["outcome"] != "miss"


def tails(rolls):
    """The chances of so few hits and of so many, taking the rolls one by one, in fractions."""
    spread = [Fraction(1)]
    for hit in map(chance, rolls):
        spread = [a * (1 - hit) + b * hit for a, b in zip([*spread, 0], [0, *spread], strict=True)]
    hits = sum(map(is_hit, rolls))
    return sum(spread[: hits + 1]), sum(spread[hits:])


def percent(odds):
    return rounded(100 * odds, max(2, -1 - floor(log10(odds))))


def grouped(rows, key):
    found = defaultdict(list)
    for row in rows:
        found[key(row)].append(row)
    return found


class Reckoning:
    """Of a campaign up to the end of a session, or up to now."""

    def __init__(self, campaign, *, mc=False, session=None):
        self.campaign, self.mc = campaign, mc
        log = projections.log(campaign, mc=mc)
        if session is not None:
            log = log[: 1 + max(n for n, row in enumerate(log) if row["session"] == session)]
        self.log, self.events, begun = log, [], 0
        for position, row in enumerate(log):
            begun += row["events"][0]["kind"] == "session_started" and row["session"] > 0
            where = {"entry": row["entry"], "session": row["session"], "begun": begun}
            for place, event in enumerate(row["events"]):
                self.events.append(event | where | {"position": position, "is_first": not place})
        self.begun = begun
        self.sessions = [event["session"] for event in self.of("session_started")]
        self.cast = {one["name"]: one for one in projections.cast(campaign, mc=mc)}
        self.pcs = [name for name, one in self.cast.items() if one["kind"] == "pc"]
        self.rolls = [roll for roll in self.of("rolled") if roll["who"] in self.pcs]
        self.throws = [roll for roll in self.rolls if roll["dice"]]

    def of(self, *kinds):
        return [event for event in self.events if event["kind"] in kinds]

    def state(self, who, position=None):
        states = {"died": "dead", "retired": "retired", "revived": "active"}
        fates = self.of(*(f"character_{word}" for word in states))
        theirs = [e for e in fates if e["who"] == who]
        theirs = [e for e in theirs if position is None or e["position"] <= position]
        return states[theirs[-1]["kind"].removeprefix("character_")] if theirs else "active"

    def debts(self):
        """Each as it now stands, the oldest first."""
        ledger = {}
        leaves = {"cashed": "called", "honored": "spent", "forgiven": "spent", "erased": "spent"}
        for event in self.events:
            action = event["kind"].removeprefix("debt_")
            debt = ledger.get(event.get("debt")) if event["kind"].startswith("debt_") else None
            if event["kind"] == "debt_incurred":
                ledger[event["id"]] = event | {"state": "open"}
            elif debt and debt["state"] != "spent":
                if action == "transferred":
                    debt.update(state="open", creditor=event["to"])
                elif action == "refused":
                    debt["state"] = "called" if event["outcome"] == "miss" else "open"
                else:
                    debt["state"] = (leaves | {"forfeited": "open"})[action]
        return list(ledger.values())

    def unspent(self):
        return [debt for debt in self.debts() if debt["state"] != "spent"]

    def amounts(self):
        """Each as its figure, its event, its amount and its parties."""
        for roll in self.rolls:
            yield "rolls", roll, 1, [roll["who"]]
            yield "hits", roll, int(is_hit(roll)), [roll["who"]]
        yield from (("harm", e, e["taken"], [e["who"]]) for e in self.of("harm_suffered"))
        for gain in self.of("corruption_gained"):
            yield "corruption", gain, gain["amount"], [gain["who"]]
        for shared in self.of("intimacy_shared"):
            yield "intimacy", shared, 1, [shared["who"], shared["partner"]]
        yield from (("debts", d, 1, [d["debtor"], d["creditor"]]) for d in self.debts())
        for earned in self.of("advance_earned", "corruption_advance_earned"):
            yield "advances", earned, 1, [earned["who"]]

    def totals(self, session=None, who=None):
        found = Counter()
        for figure, event, amount, parties in self.amounts():
            if session in (None, event["session"]) and who in (None, *parties):
                found[figure] += amount
        return {figure: found[figure] for figure in FIGURES}

    def appearances(self):
        return [
            event | {"who": who}
            for event in self.events
            if event["is_first"] and event["kind"] not in BOOKKEEPING
            for who in {event.get(key[:-3]) for key in event if key.endswith("_id")}
            if who in self.cast
        ]

    def attended(self, who):
        """The sessions, without session zero."""
        return [
            start["session"]
            for start in self.of("session_started")
            if start["session"] and who not in start["absent"]
            if any(
                self.state(who, event["position"]) == "active"
                for event in self.events
                if event["session"] == start["session"]
                and event["kind"] in ("session_started", "character_revived")
            )
        ]

    def harm_after(self, entry, who):
        return projections.sheet(self.campaign, who, at=entry, mc=self.mc)["harm"]

    # The night

    def dice(self, session, who=None):
        own = [r for r in self.throws if r["session"] == session and who in (None, r["who"])]
        if not own:
            return None
        (bad, good), hits = map(percent, tails(own)), sum(map(is_hit, own))
        if len(own) >= 5 and min(bad, good) <= 5:
            verdict = "unlucky" if bad <= 5 else "lucky"
        else:
            verdict = "as expected" if len(own) >= 5 and 0 < hits < len(own) else "too few to tell"
        return {
            "rolls": len(own),
            "hits": hits,
            "expected": rounded(sum(map(chance, own)), 2),
            "as_bad_pct": bad,
            "as_good_pct": good,
            "verdict": verdict,
        }

    def luck(self, session, who=None):
        tonight = self.dice(session, who)
        earlier = [dice for n in self.sessions if 0 < n < session and (dice := self.dice(n, who))]
        own = [r for r in self.rolls if r["session"] == session and who in (None, r["who"])]
        return tonight and tonight | {
            "unjudged": sum(not roll["dice"] for roll in own),
            "earlier_nights": len(earlier),
            "worse_nights": sum(d["as_bad_pct"] < tonight["as_bad_pct"] for d in earlier),
            "better_nights": sum(d["as_good_pct"] < tonight["as_good_pct"] for d in earlier),
        }

    def compared(self, session, who=None):
        nights = [self.totals(n, who) for n in self.sessions if 0 < n < session]
        for figure, tonight in self.totals(session, who).items():
            earlier, verdict = [night[figure] for night in nights], None
            if len(earlier) >= 3 and not min(earlier) <= tonight <= max(earlier):
                verdict = "the most yet" if tonight > max(earlier) else "the least yet"
            usual = median(earlier) if earlier else None
            yield figure, tonight, usual, len(earlier), verdict, [*earlier, tonight]

    def turning_points(self, session):
        """Each as its kind, who, entry, value and previous value."""
        tonight = [event for event in self.events if event["session"] == session]
        deaths = [e for e in tonight if e["kind"] == "character_died" and e["who"] in self.pcs]
        yield from (("death", e["who"], e["entry"], None, None) for e in deaths)
        rolls = [roll for roll in self.rolls if roll["session"] == session and roll["total"]]
        for roll in rolls:
            if (roll["unaided_total"] >= 7) != is_hit(roll):
                kind = "saved by help" if is_hit(roll) else "spoiled by hindrance"
                yield kind, roll["who"], roll["entry"], roll["total"], roll["unaided_total"]
        calls = []
        for hit in (event for event in tonight if event["kind"] == "harm_suffered"):
            through, dead = hit["dealt"] - hit["absorbed"], [e["who"] for e in deaths]
            if hit["who"] in self.pcs and through and hit["who"] not in dead:
                left = 5 - self.harm_after(hit["entry"], hit["who"])
                if hit["scar"]:
                    calls.append((left - through, hit, through))
                elif left <= 2:
                    calls.append((left, hit, left))
        sevens = [roll for roll in rolls if roll["total"] == 7 and roll["aid"] <= 0]
        calls = calls or [(chance(roll) if roll["dice"] else 1, roll, 7) for roll in sevens]
        if calls:
            _, event, value = min(calls, key=lambda call: call[0])
            yield "closest call", event["who"], event["entry"], value, None
        start = tonight[0]["position"]
        before, after = self.records(until=start - 1), self.records(until=tonight[-1]["position"])
        for record, (who, value, entry) in after.items():
            if record in before and before[record][1] != value and before[record][2] != entry:
                yield "record", who, entry, value, before[record][1]

    # Records

    def _feats(self, session):
        """Each as its record, who, value and entry, and the event at which it was reached."""
        rolls = [roll for roll in self.rolls if session in (None, roll["session"])]
        for who, theirs in grouped(rolls, lambda roll: roll["who"]).items():
            for hit, streak in groupby(theirs, is_hit):
                name = f"longest streak of {'hits' if hit else 'misses'}"
                yield from ((name, who, n, r["entry"], r) for n, r in enumerate(streak, 1) if n > 1)
        for roll, name in product(rolls, ("highest roll", "lowest roll")):
            if roll["total"] is not None:
                yield name, roll["who"], roll["total"], roll["entry"], roll
        for night in filter(None, self.sessions):
            dice = self.dice(night)
            if dice and dice["verdict"] != "too few to tell":
                last = [roll for roll in self.throws if roll["session"] == night][-1]
                for name, odds in (("coldest", "as_bad_pct"), ("hottest", "as_good_pct")):
                    if dice[odds] < 50:
                        yield f"{name} night", "the table", dice[odds], last["entry"], last
        for hit in self.of("harm_suffered"):
            yield "hardest hit", hit["who"], hit["dealt"], hit["entry"], hit
        costs = [one for one in self.amounts() if one[0] in ("harm", "corruption") and one[2]]
        by_night = grouped(costs, lambda one: (one[0], one[3][0], one[1]["session"]))
        for (figure, who, night), some in by_night.items():
            if night and who in self.pcs:
                last, total = some[-1][1], sum(one[2] for one in some)
                yield f"most {figure} in a night", who, total, last["entry"], last
        since = Counter()
        for earned in self.of("advance_earned"):
            took, since[earned["who"]] = earned["begun"] - since[earned["who"]], earned["begun"]
            if earned["begun"]:
                yield "fastest advance", earned["who"], took, earned["entry"], earned
        yield from self._absences()

    def _absences(self):
        fates = self.of("character_died", "character_retired", "character_revived")
        sightings = grouped([*self.appearances(), *fates], lambda event: event["who"])
        for start in self.of("session_started"):
            for who, seen in sightings.items():
                before = [event for event in seen if event["position"] < start["position"]]
                is_here = any(event["session"] == start["session"] for event in seen)
                if who in self.pcs or is_here or not (before and start["session"]):
                    continue
                last = max(before, key=lambda event: event["position"])
                if self.state(who, start["position"]) == "active":
                    missed = start["begun"] - last["begun"]
                    yield "longest absence of an NPC", who, missed, last["entry"], start

    def records(self, session=None, until=None):
        """Each with its holder, value and entry. These are the ones that have a history."""
        less = ("lowest roll", "coldest night", "hottest night", "fastest advance")
        ids = {name: one["id"] for name, one in self.cast.items()}
        feats = [
            feat
            for feat in self._feats(session)
            if session in (None, feat[4]["session"])
            if until is None or feat[4]["position"] <= until
        ]
        return {
            record: min(
                sorted(some, key=lambda feat: (feat[4]["position"], feat[3], ids.get(feat[1]))),
                key=lambda feat: feat[2] if record in less else -feat[2],
            )[1:4]
            for record, some in grouped(feats, lambda feat: feat[0]).items()
        }

    def debt_records(self):
        if not (unspent := self.unspent()):
            return {}
        oldest = unspent[0]
        found = {"oldest Debt": (oldest["debtor"], self.begun - oldest["begun"], oldest["entry"])}
        for record, side in (("most Debts owed", "debtor"), ("most Debts held", "creditor")):
            sides = grouped(unspent, lambda debt, side=side: debt[side]).values()
            most = min(sides, key=lambda some: (-len(some), some[-1]["position"]))
            found[record] = (most[0][side], len(most), most[-1]["entry"])
        return found

    # Leverage

    def leverage(self):
        return Counter(
            (debt["creditor"], debt["debtor"])
            for debt in self.unspent()
            if debt["state"] == "open"
            and self.state(debt["creditor"]) == self.state(debt["debtor"]) == "active"
        )

    def chains(self):
        calls = self.leverage()
        for pc in self.pcs:
            paths, known = [[pc]], {pc}
            while paths:
                longer = [[*p, debtor] for p in paths for (who, debtor) in calls if who == p[-1]]
                ends = grouped((p for p in longer if p[-1] not in known), lambda path: path[-1])
                paths = list(map(min, ends.values()))
                known |= ends.keys()
                yield from ((pc, p[-1], p[1:-1], len(p) - 1) for p in paths)
