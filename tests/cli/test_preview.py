"""What the prompt shows under a line as it is typed."""

import random

import pytest

from cli.app import PROGRAM
from journal import Campaign
from journal.frontend.lines import preview
from tests.effort import effort
from tests.random_play import play_with


@pytest.fixture
def campaign(cast):
    cast.given("npc Vesper wild --secret\nnote zpact --secret")
    with Campaign.open("campaign.shadows") as opened:
        yield opened


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("ada violence 9", "Ada turns to violence: 9, weak hit"),
        ("ada violence", "Ada turns to violence: Enter throws the dice"),
        ("harm ada", "harm needs N."),
        ("npc Old Tom night 2", "Old Tom appears: Night, Status 2"),
        ("harm ves 1", "Logs in secret"),
        ("npc Zed --secret", "Logs in secret"),
        ("undo", "Undid #7: (secret)"),
        ("sheet ada", ""),
    ],
)
def test_it_shows_what_enter_would_log_or_what_is_missing(campaign, typed, shown):
    assert preview(campaign, typed, PROGRAM, mc=False).text == shown


def test_it_changes_nothing_and_agrees_with_what_is_then_logged(campaign):
    agreed = 0
    for line in play_with(random.Random(1), effort(30, 200)):
        before = campaign.head, campaign._journal.story.state.copy()
        *_, seen = (preview(campaign, line[: n + 1], PROGRAM, mc=True) for n in range(len(line)))
        assert (campaign.head, campaign._journal.story.state) == before
        if seen.would_log:
            agreed += seen.text == "; ".join(campaign.record(f"{line} --mc").lines)
    assert agreed > effort(9, 60)
