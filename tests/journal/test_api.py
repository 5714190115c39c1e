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


def test_one_lines_dry_run_makes_one_of_all_that_are_recorded_with_it(cast):
    with Campaign.open("campaign.shadows") as campaign:
        receipts = campaign.record_all(["note a", "note b --dry-run", "note c"])
        assert ([receipt.is_dry_run for receipt in receipts], campaign.head) == ([True] * 3, 5)


@pytest.mark.parametrize(
    ("line", "is_shown"),
    [("npc Vex --secret --mc", True), ("note --secret -- Vex --mc", False)],
)
def test_a_repeated_request_shows_a_secret_only_if_its_line_asks(cast, line, is_shown):
    with Campaign.open("campaign.shadows") as campaign:
        first, again = (campaign.record(line, request="a") for _ in range(2))
    assert ["Vex" in receipt.lines[0] for receipt in (first, again)] == [is_shown] * 2


def test_a_hint_reads_back_whatever_is_in_a_name(cast):
    with Campaign.open("campaign.shadows") as campaign:
        campaign.record_all([r'npc @"Tom \"Big\" Jones" --circle night', "Ada owes Tom a lift"])
        hint = campaign.record("cash Tom Ada").notices[0]
        honor = hint.partition(": ")[2].partition(", or ")[0]
        assert campaign.record(honor).events[0]["kind"] == "debt_honored"


def test_a_player_boosts_one_stat_and_one_circle(cast):
    with Campaign.open("campaign.shadows") as campaign:
        campaign.record("pc Cy oracle")
        campaign.record("pick Cy boosts mind", player="Cy")
        with pytest.raises(RefusedError, match="one stat and one Circle"):
            campaign.record("pick Cy boosts heart", player="Cy")
        campaign.record("pick Cy boosts power", player="Cy")
