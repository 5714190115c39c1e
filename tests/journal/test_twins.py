"""Seeded properties of secrecy and of the cache, over every verb."""

import random
import re
import shutil
import sqlite3
from contextlib import closing

import pytest

import projections
from journal import Campaign
from journal.catalog import CATALOG
from journal.history.decider import Correction
from tests.effort import effort
from tests.twins import PCS, PLAY, SECRET_VERBS, answer, everything, lines_for, town, views

FILLER = "note nothing --secret"
OWN_TRACKS = {"sheets", "brief", "cast", "downtime"}  # the views that show a PC's


def test_every_verb_of_play_can_be_secret_and_has_a_line_here():
    play = {verb for verb, kind in CATALOG.commands.items() if not issubclass(kind, Correction)}
    assert play - SECRET_VERBS == {"init", "reveal", "several", "import", "import-notes"}
    assert {line.split()[0] for line in PLAY} == SECRET_VERBS


@pytest.mark.sample(3)
@pytest.mark.parametrize("line", PLAY)
def test_a_secret_line_shows_as_nothing_until_it_is_revealed(line):
    with town() as campaign, town() as twin:
        receipt = campaign.record(f"{line} --secret")
        twin.record(FILLER)
        assert receipt.lines[0] == "Logged in secret"
        ours, theirs = everything(campaign), everything(twin)
        assert not re.findall(
            r"\b[zZ][a-z]{2,}\b", str(receipt.as_json()) + str(ours | {"report": 0})
        )
        if receipt.events:  # a PC's own tracks, the documented exception
            assert {event["who"] for event in receipt.events} <= PCS.keys()
            ours, theirs = (
                {name: found[name] for name in ("log", "stream", *views(twin).keys() - OWN_TRACKS)}
                for found in (ours, theirs)
            )
        assert ours == theirs

        campaign.record(f"reveal {receipt.entry}")
        assert views(campaign) == views(campaign, mc=True)
        with campaign._latest() as repository:
            assert repository.story.told is repository.story


@pytest.mark.sample(1)
@pytest.mark.parametrize("seed", range(6))
def test_campaigns_that_differ_only_in_secrets_look_and_answer_alike(seed):
    dice, secrets, taps = random.Random(seed), 0, 0
    with town() as campaign, town() as twin:
        for step, line in enumerate(lines_for(dice, effort(40, 130))):
            named = [name for name in PCS if name in line] or list(PCS)
            if dice.random() < 0.4:
                trial = answer(campaign, f"{line} --secret", step, dry_run=True)
                if trial.get("events") == []:  # or it moves a PC's own tracks
                    answer(campaign, f"{line} --secret", step)
                    twin.record(FILLER)
                    secrets += 1
            elif dice.random() < 0.6:
                for typed in (line, dice.choice(["take 1", "take", "undo", "note rain"])):
                    ours = answer(campaign, typed, step, player=named[0])
                    assert ours == answer(twin, typed, step, player=named[0]), typed
                    taps += "entry" in ours
            else:  # the MC's line is decided on the whole story, and so may come out otherwise
                ours, theirs = (answer(c, line, step, dry_run=True) for c in (campaign, twin))
                if all(ours.get(key) == theirs.get(key) for key in ("events", "offers", "lines")):
                    answer(campaign, line, step)
                    answer(twin, line, step)
            assert views(campaign) == views(twin), line
        assert everything(campaign) == everything(twin)
    assert min(secrets, taps) > effort(0, 5)


CORRECTIONS = ["undo", "undo 3", "redo", "strike {n}", "amend {n} --secret", "amend {n}"]
CORRECTIONS += ["reveal {n}", "reveal {n}", "insert {n} npc Zed --secret", "note Zed and Vic meet"]


@pytest.mark.sample(1)
@pytest.mark.parametrize("seed", range(5))
def test_every_view_is_the_same_with_and_without_checkpoints(seed, monkeypatch):
    for name, value in (("checkpoint.LAG", 3), ("repository.REFRESH_AFTER", 4)):
        monkeypatch.setattr(f"journal.storage.{name}", value)
    for module in ("checkpoint", "repository"):
        monkeypatch.setattr(f"journal.storage.{module}.FAR_LAG", 16)
    dice, resumed = random.Random(seed), 0
    with town() as running:
        for step, line in enumerate(lines_for(dice, effort(44, 140))):
            if dice.random() < 0.3:
                line = dice.choice(CORRECTIONS).format(n=dice.randint(6, running.head))
            elif dice.random() < 0.4:
                line += " --secret"
            with Campaign.open(running.location) as brief:
                answer(running if step % 2 else brief, line, step)
            if step % 5:
                continue
            shutil.copy(running.location, "bare.db")
            with closing(sqlite3.connect("bare.db")) as database, database:
                database.execute("DELETE FROM checkpoints")
            look, mc = everything if step % 45 == 0 else views, dice.random() < 0.3
            with Campaign.open(running.location) as cached, Campaign.open("bare.db") as bare:
                sheets = projections.sheets(cached)
                resumed += not cached._journal.story.history.is_whole
                assert sheets == projections.sheets(bare)
                assert look(cached, mc=mc) == look(bare, mc=mc) == look(running, mc=mc), line
        running.verify()
    assert resumed > effort(2, 10)
