"""The laws of `sync`, over three copies with random play, corrections, secrets and erasures."""

import json
import os
import random
import re
import shutil
from collections import Counter
from contextlib import ExitStack, suppress
from itertools import count, permutations
from pathlib import Path

import pytest

import projections
from journal import Campaign, RefusedError, UsageError
from journal.domain.folding import parts
from journal.history.markers import EntryAmended, EntryRedone, EntryStruck, EntryUndone
from journal.rules.rolls.aid import RollAided
from journal.rules.rolls.events import roll_in
from tests.random_play import play_with
from tests.twins import PLAY, everything, lines_for, town, views

# The last three need a correction to come by way of the third copy. Set the variable to try more.
SEEDS = sorted({*range(int(os.environ.get("SHADOWS_TEST_SEEDS", "4"))), 39, 46, 83})
WORDED = (
    "note {} was heard",
    "debt Ada owes Rook {}",
    "debt Sam owes Bo a {} loan x2",
    "gear Bo {}",
    "hold Bo 2 --for {}",
    "clock {} +1",
    "rumor {}",
    "roll Ada let-it-out 4,3 --why {}",
)
REPEATING = ("honor Ada Rook", "cash Bo Sam", "spend Bo", "assist Bo Ada 6,6", "hinder Cy Ada 6,6")


def history(campaign):
    with campaign._latest() as repository:
        repository.story.history.entry(1)
        return repository.story.history


def uuids(campaign):
    return [entry.uuid for entry in history(campaign).since(0)]


def stored(campaign):
    return Path(campaign.location).read_bytes().lower()


class Copies:
    def __init__(self, seed, stack):
        self.dice, self.numbers = random.Random(seed), count()
        random.seed(seed)
        first = stack.enter_context(town())
        others = [shutil.copy(first.location, f"{name}.db") for name in "bc"]
        self.all = [first, *(stack.enter_context(Campaign.open(path)) for path in others)]
        self.logged = set(uuids(first))
        self.words = {}  # each was typed once, in the entry with this uuid
        self.erased = {}  # by the uuid of the erasure
        self.secret = set()

    def word(self):
        return "zqx" + "".join("abcdefghij"[int(digit)] for digit in f"{next(self.numbers):03}")

    def attempt(self, campaign, line, **how):
        with suppress(RefusedError, UsageError):
            entry = history(campaign).entry(campaign.record(line, **how).entry)
            self.logged.add(entry.uuid)
            return entry
        return None

    def recent(self, campaign):
        """Mostly one that the other copies may be correcting too."""
        return self.dice.choice(history(campaign).slots()[-self.dice.choice((3, 8, 20)) :])

    def play(self, campaign):
        for line in lines_for(self.dice, 4):
            if not line.startswith(("merge", "reveal")):  # which may mean to tell a secret
                self.attempt(campaign, line)
        self.attempt(campaign, self.dice.choice(REPEATING))

    def offers(self, campaign):
        self.attempt(campaign, f"roll {self.dice.choice(('Ada', 'Bo'))} escape 4,3")
        for offer in projections.offers(campaign)[-self.dice.randint(1, 9) :][:1]:
            self.attempt(campaign, f"take {offer['number']} --entry {offer['entry']}")

    def tap(self, campaign):
        self.attempt(campaign, self.dice.choice(("roll Bo cool", "harm Bo 1", "undo")), player="Bo")

    def write(self, campaign):
        word = self.word()
        if entry := self.attempt(campaign, self.dice.choice(WORDED).format(word)):
            self.words[word] = entry.uuid

    def hide(self, campaign):
        word = self.word().replace("zqx", "zqs")
        line = self.dice.choice(("note {}", "npc {}", "debt Ada owes Sam {}", "gear Rook {}"))
        # In public at first, and then hidden: the other copies may meanwhile amend it.
        if entry := self.attempt(campaign, line.format(word)):
            self.sync(campaign)
            if self.attempt(campaign, f"amend {self.number(campaign, entry.uuid)} --secret"):
                self.secret.add((word, uuids(campaign)[-1]))
            other = self.dice.choice([one for one in self.all if entry.uuid in uuids(one)])
            self.attempt(other, f"amend {self.number(other, entry.uuid)} {line.format(word)}s")

    def number(self, campaign, uuid):
        return uuids(campaign).index(uuid) + 1

    def correct(self, campaign):
        entry, line = self.recent(campaign), play_with(self.dice, 1)[0]
        ways = (
            *(f"strike {entry}", f"amend {entry} {line}", f"amend {entry} --dice 5,5"),
            *(f"insert {entry} {line}", f"insert {entry} --after {line}"),
            *("undo", "undo 2", "undo; redo", "undo 3; redo"),
        )
        for step in self.dice.choice(ways).split("; ") if "reveal" not in line else ():
            self.attempt(campaign, f"{step} --yes" if step.startswith("undo") else step)

    def erase(self, campaign):
        known = [word for word, uuid in self.words.items() if uuid in uuids(campaign)]
        for word in [w for w in known if w.encode() in stored(campaign)][-3:][:1]:
            entry = self.number(campaign, self.words[word])
            done = campaign.erase(entry) if self.dice.random() < 0.5 else campaign.erase(words=word)
            self.erased[uuids(campaign)[done["entry"] - 1]] = word
            self.logged.add(uuids(campaign)[-1])

    def sync(self, campaign, other=None):
        other = other or self.dice.choice([one for one in self.all if one is not campaign])
        shared = self.dice.random() < 0.25
        keeper = uuids(other if shared else campaign)
        both, done = {*uuids(campaign), *uuids(other)}, campaign.sync(other.location, shared=shared)
        now = uuids(campaign)
        assert now[: len(keeper)] == keeper
        assert sorted(now[: len(both)]) == sorted(both)
        assert done["mended"] == list(range(len(both) + 1, len(now) + 1))
        assert uuids(other) == now
        assert views(campaign, mc=True) == views(other, mc=True)
        self.logged.update(now)
        files = stored(campaign), stored(other)
        again = campaign.sync(other.location)
        assert not any(again[key] for key in ("received", "sent", "mended", "renumbered", "twins"))
        assert (stored(campaign), stored(other)) == files
        self.check(campaign)
        self.check(other)

    def check(self, campaign):
        has, past = set(uuids(campaign)), history(campaign)
        for erasure, word in self.erased.items():
            assert erasure not in has or word.encode() not in stored(campaign)
        shown = json.dumps([views(campaign), projections.log(campaign)])
        undone = self.undone(past)
        ever_undone = {e.entry for x in past.since(0) for e in x.events if type(e) is EntryUndone}
        for word, hiding in self.secret:
            if hiding in has and self.number(campaign, hiding) not in ever_undone:
                assert word not in shown
        self.check_corrections(past, undone)

    def undone(self, past):
        """By the last word on each, in the order stored."""
        steps = (e for entry in past.since(0) for e in entry.events)
        last = {e.entry: type(e) for e in steps if type(e) in (EntryUndone, EntryRedone)}
        return {number for number, step in last.items() if step is EntryUndone}

    def check_corrections(self, past, undone):
        standing = {version.slot: version for version in past.live()}
        assert undone.isdisjoint({*standing, *(one.decided_by for one in standing.values())})
        amended = {}
        for entry in (one for one in past.since(0) if one.number not in undone):
            for event in entry.events:
                assert type(event) is not EntryStruck or event.entry not in standing
                if type(event) is EntryAmended:
                    amended.setdefault(event.entry, []).append(entry.number)
        for slot in amended.keys() & standing.keys():
            assert standing[slot].decided_by in amended[slot]
        aid = Counter()
        for event in (event for version in standing.values() for event in version.events):
            if type(event) is RollAided and event.roll in standing:
                roll = roll_in(standing[event.roll].events)
                aid[event.roll] += event.amount if roll and roll.who != event.who else 0
        # The MC is free to undo the very entry with which a sync made two changes count.
        mends = (past.entry(n) for n in undone if past.entry(n).header.line == "sync")
        unmended = {vars(event).get("entry") for entry in mends for event in entry.events}
        for slot, version in standing.items():
            if (
                slot not in unmended
                and len(parts(version.events)) == 1
                and (roll := roll_in(version.events))
            ):
                assert roll.aid == aid[slot]
                decided = (roll_in(events) for events in past.versions_ever(slot))
                assert roll.dice in [one.dice for one in decided if one]


@pytest.mark.sample(1)
@pytest.mark.parametrize("seed", SEEDS)
def test_three_copies_keep_the_laws(seed, monkeypatch):
    # So short a game would otherwise seldom meet a checkpoint.
    monkeypatch.setattr("journal.storage.checkpoint.LAG", 3)
    monkeypatch.setattr("journal.storage.repository.REFRESH_AFTER", 3)
    with ExitStack() as stack:
        copies = Copies(seed, stack)
        acts = [copies.play, copies.offers, copies.tap, copies.hide, copies.erase, copies.sync]
        acts += [copies.write] * 2 + [copies.correct] * 4
        for _ in range(90):
            copies.dice.choice(acts)(copies.dice.choice(copies.all))
        for one, other in list(permutations(copies.all, 2))[:3]:
            copies.sync(one, other)
        first, *others = copies.all
        for other in others:
            first.sync(other.location)
        assert set(uuids(first)) >= copies.logged
        seen = everything(first, mc=True), everything(first)
        for other in others:
            with Campaign.open(other.location) as fresh:  # from its checkpoint
                assert (everything(fresh, mc=True), everything(fresh)) == seen
                assert fresh.verify()["entries"] == len(set(uuids(first)))


@pytest.mark.sample(1)
@pytest.mark.parametrize("seed", range(3))
def test_an_entry_that_is_given_another_number_is_as_if_it_had_been_logged_under_it(seed):
    """Any number or id that is not mapped shows here, whatever event or command it is in."""

    def as_stored(campaign, since):
        entries = history(campaign).since(since)
        found = [(e.header.command, [x.model_dump(mode="json") for x in e.events]) for e in entries]
        return re.sub(r', "is_out_of_turn": true', "", json.dumps(found))

    def play(campaign):
        dice, start = random.Random(seed), campaign.head
        random.seed(seed)
        lines = [*PLAY[seed::3], *lines_for(dice, 80), "npc Mia", "pc Jo imp", "debt Jo owes Mia"]
        lines += ["cash Mia Jo", "refuse Jo Mia 1,1", "take 1", "forward Jo +1", "roll Jo cool 3,3"]
        lines += [
            "assist Ada Jo 6,6",
            "note hush --secret",
            "reveal last",
            "rumor ebb",
            "resolve ebb",
        ]
        for line in lines:
            at = dice.randint(start + 1, max(start + 1, campaign.head))
            fix = dice.choice(
                [f"strike {at}", f"amend {at}", f"insert {at} --after {line}", "undo"]
            )
            for typed in [line, fix] if dice.random() < 0.15 and campaign.head > start else [line]:
                with suppress(RefusedError, UsageError):
                    campaign.record(typed)
        campaign.record("pc Kit fae")
        campaign.record("roll Kit let-it-out 5,4", player="Kit")

    with town() as here, Campaign.open(shutil.copy(here.location, "there.db")) as there:
        here.record_all(["note rain"] * 7)
        with Campaign.open(shutil.copy(here.location, "direct.db")) as direct:
            start = here.head
            play(there)
            play(direct)
            here.sync("there.db")
            assert as_stored(here, start) == as_stored(direct, start)
