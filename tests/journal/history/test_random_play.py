"""Random play and corrections, against a model that is only a list and two stacks."""

import sqlite3
from contextlib import closing
from itertools import count

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from journal import Campaign, RefusedError, UsageError
from journal.domain.folding import fold
from journal.domain.rulebook import Rulebook
from journal.domain.state import State
from journal.history.markers import sections
from journal.viewing import sheet_of
from projections import sheets
from tests.effort import effort
from tests.random_play import plays
from tests.table import CAST, Table, lines_of

_files = count()
# Counted back from the end of the story.
places = st.integers(0, 4) | st.integers(0, 40)


class Play(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.path = f"{next(_files)}.shadows"
        self.campaign = Campaign.create(self.path)
        self.story = [(1, self.last_entry().events)]
        self.done, self.undone = [], []  # earlier and later stories, each with its sheets
        self.seen, self.rows = {}, []
        for line in lines_of(CAST)[1:]:
            self.play(line)

    def teardown(self):
        try:
            for number in list(self.seen)[::5]:
                assert (
                    sheets(self.campaign, at=number, as_logged=True, mc=True) == self.seen[number]
                )
            for view in ("log --all", "replay", "brief", "recap", "debts --all", "why Ada owes"):
                assert Table(self.path).attempt(view).status in (0, 1)
        finally:
            self.campaign.close()

    def last_entry(self):
        return self.campaign._journal.story.history.latest(1)[0]

    def sheets(self):
        return sheets(self.campaign, mc=True)

    def slot(self, place):
        return self.story[-1 - place % len(self.story)][0]

    def attempt(self, line, change):
        """`change` gives the model's next story, from the entry's number and its own events."""
        before = self.story, self.sheets()
        try:
            number = self.campaign.record(line).entry
        except (RefusedError, UsageError):
            assert self.sheets() == before[1]
            return
        parts = sections(self.last_entry().events)
        revised = {m.entry: events for m, events in parts if m and m.kind == "roll_revised"}
        self.story = [(slot, revised.get(slot, e)) for slot, e in change(number, parts[0][1])]
        self.done.append(before)
        self.undone.clear()
        self.seen[number] = self.sheets()

    @rule(lines=st.lists(plays(), min_size=1, max_size=4))
    def play_on(self, lines):
        for line in lines:
            self.play(line)

    def play(self, line):
        self.attempt(line, lambda number, events: [*self.story, (number, events)])

    @rule(place=places, length=st.integers(0, 2))
    def strike(self, place, length):
        slots = [slot for slot, _ in self.story]
        gone = slots[slots.index(self.slot(place)) :][: length + 1]
        self.attempt(
            f"strike {gone[0]}-{gone[-1]}", lambda *_: [b for b in self.story if b[0] not in gone]
        )

    @rule(place=places, line=st.just("") | plays())
    def amend(self, place, line):
        slot = self.slot(place)
        self.attempt(
            f"amend {slot} {line}",
            lambda _, events: [(n, events if n == slot else old) for n, old in self.story],
        )

    @rule(place=places, line=plays())
    def insert(self, place, line):
        at = len(self.story) - 1 - place % len(self.story)
        self.attempt(
            f"insert {self.slot(place)} {line}",
            lambda number, events: [*self.story[:at], (number, events), *self.story[at:]],
        )

    @rule(back=st.booleans(), times=st.integers(1, 3))
    def undo_or_redo(self, back, times):
        source, other = (self.done, self.undone) if back else (self.undone, self.done)
        step = self.campaign.undo if back else self.campaign.redo
        if len(source) < times:
            with pytest.raises(RefusedError):
                step(times)
            return
        now = self.story, self.sheets()
        for _ in range(times):
            other.append(now)
            now = source.pop()
        self.seen[step(times).entry] = now[1]
        self.story = now[0]
        assert self.sheets() == now[1]

    @rule()
    def reopen(self):
        self.campaign.close()
        self.campaign = Campaign.open(self.path)

    @invariant()
    def the_sheets_are_the_models_with_a_checkpoint_and_without(self):
        state = State()
        for slot, events in self.story:
            fold(state, slot, events)
        expected = [sheet_of(state, pc, Rulebook()) for pc in state.pcs()]
        if any(event.kind == "kept_secret" for _, events in self.story for event in events):
            # An amendment has made a line of play secret. What that marks is no part of the model.
            expected = [
                e | {"untold": s["untold"]} for e, s in zip(expected, self.sheets(), strict=True)
            ]
        assert self.sheets() == expected
        with Campaign.open(self.path) as fresh:
            assert sheets(fresh, mc=True) == expected
            public = sheets(fresh)
            assert [beat[:2] for beat in fresh._journal.story.history.live()] == self.story
            assert (sheets(fresh, mc=True), sheets(fresh)) == (expected, public)

    @invariant()
    def numbers_are_in_range(self):
        for sheet in self.sheets():
            assert all(-3 <= n <= 4 for n in (*sheet["stats"].values(), *sheet["ratings"].values()))
            assert all(0 <= n <= 3 for n in sheet["status"].values())
            assert 0 <= sheet["harm"] <= 5
            assert 0 <= sheet["corruption"] <= 5
            counts = (*sheet["advances"].values(), *sheet["corruption_advances"].values())
            assert min(sheet["hold"], *counts) >= 0
            assert -3 <= ((sheet["last_roll"] or {}).get("modifier") or 0) <= 4

    @invariant()
    def stored_events_never_change(self):
        with closing(sqlite3.connect(self.path)) as database:
            rows = database.execute("SELECT * FROM events ORDER BY originator_version").fetchall()
        assert rows[: len(self.rows)] == self.rows
        self.rows = rows


def test_random_play_and_corrections(monkeypatch):
    # So short a game would otherwise never meet a checkpoint or a saved state.
    monkeypatch.setattr("journal.storage.checkpoint.LAG", 3)
    monkeypatch.setattr("journal.storage.repository.REFRESH_AFTER", 3)
    monkeypatch.setattr("journal.history.replay._SAVE_EVERY", 2)
    run_state_machine_as_test(
        Play, settings=settings(max_examples=effort(4, 40), stateful_step_count=40)
    )
