import pytest

from journal import Campaign, RefusedError, StorageError, UsageError
from projections import sheet, sheets


def test_a_program_plays_corrects_and_reads(location):
    with Campaign.create(location, "Low Tide", edition=1) as campaign:
        campaign.record("pc Ada --circle night")
        receipt = campaign.record("harm Ada 2 shot")
        assert (receipt.entry, receipt.lines) == (3, ["Ada suffers 2 harm (shot)"])
        assert campaign.record("amend 3 harm Ada 1").review == []
        campaign.record("harm Ada 1", dry_run=True)
        assert (campaign.undo().entry, campaign.redo().entry) == (5, 6)
    with Campaign.open(location) as campaign:
        assert [(s["harm"], s["status"]) for s in sheets(campaign)] == [(1, None)]
        assert sheet(campaign, "ada", at=3, as_logged=True)["harm"] == 2


def test_each_kind_of_failure_has_its_class(cast):
    with pytest.raises(StorageError, match="missing"):
        Campaign.open("no.shadows")
    with pytest.raises(RefusedError, match="already exists"):
        Campaign.create("campaign.shadows")
    with Campaign.open("campaign.shadows") as campaign:
        with pytest.raises(RefusedError, match="No one"):
            campaign.record("harm Zed 1")
        for line in ("harm Ada", "export jsonl --out x", "sheet Ada"):
            with pytest.raises(UsageError):
                campaign.record(line)


def test_a_bot_signs_for_each_player_and_undo_respects_that(cast):
    with Campaign.open("campaign.shadows", author="bot") as campaign:
        campaign.record("harm Ada 1", author="kit")
        with pytest.raises(RefusedError, match="logged by kit"):
            campaign.undo(author="jo")
        campaign.undo(anyones=True)
    assert [entry["author"] for entry in cast.trail()[-2:]] == ["kit", "bot"]


def test_an_open_campaign_sees_other_writers(cast):
    with Campaign.open("campaign.shadows") as campaign:
        assert sheet(campaign, "Ada")["harm"] == 0
        cast.given("harm Ada 2")
        assert sheet(campaign, "Ada")["harm"] == 2
