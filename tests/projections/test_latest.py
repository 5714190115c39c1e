"""A view of the latest entries reads only those, and says just what reading them all would."""

import pytest

import projections
from journal import Campaign
from tools.long_campaign import long_campaign

VIEWS = {
    "log": lambda c: projections.log(c, last=5),
    "audit": lambda c: projections.log(c, all=True, last=9),
    "rolls": lambda c: projections.log(c, kind="roll", who="Bo", last=6, mc=True),
    "recap": projections.recap,
}


def fresh(view):
    """What it gives in a program that has just started, and whether that read every entry."""
    with Campaign.open("c.db") as campaign:
        return view(campaign), campaign._journal.story.history.is_whole


@pytest.mark.sample(1)
@pytest.mark.parametrize("seed", range(2))
def test_the_latest_entries_read_the_same_from_a_checkpoint(seed):
    lines, whole_reads = long_campaign(1000, seed), []
    with Campaign.blank("c.db") as campaign:
        campaign.record_all(lines[:700])
        for start in range(700, 1000, 30):
            with Campaign.open("c.db") as writer:
                writer.record_all(lines[start : start + 30])
            story = projections.log(campaign, mc=True, kind="roll", who="Bo")
            chapter = projections.recap(campaign)
            expected = {
                "log": projections.log(campaign)[-5:],
                "audit": projections.log(campaign, all=True)[-9:],
                "rolls": story[-6:],
                "recap": chapter,
            }
            for name, view in VIEWS.items():
                found, is_whole = fresh(view)
                assert found == expected[name], (name, start)
                whole_reads.append(is_whole)
        assert campaign.verify()["ok"]
    assert sum(whole_reads) < len(whole_reads) / 4


def test_an_amendment_far_back_shows_in_the_latest_entries():
    with Campaign.create("c.db") as campaign:
        campaign.record_all(["pc Ada wolf", "npc Rook", "Ada owes Rook a typo", *["note x"] * 800])
        campaign.record_all(["forgive Rook Ada", "amend 4 Ada owes Rook a ward"])
    assert fresh(VIEWS["log"])[0][-1]["lines"] == ["Rook forgives Ada's Debt (a ward)"]
