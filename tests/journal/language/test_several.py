"""A line that says several things is one entry."""

from pathlib import Path

import pytest

import projections
from journal import Campaign, JournalError, NotAllowedError


def told(table, count=1):
    return [line for entry in table.json(f"log --last {count}") for line in entry["lines"]]


def test_one_undo_takes_it_all_back(cast):
    cast.when("Ada and Bo each take 1 harm from the fire").then("Ada", harm=1).then("Bo", harm=1)
    assert told(cast) == [f"{pc} suffers 1 harm (from the fire)" for pc in ("Ada", "Bo")]
    cast.given("undo").then("Ada", harm=0).then("Bo", harm=0)


def test_it_is_all_or_none(cast):
    cast.refuses("Ada takes 1 harm and Bo spends 2 hold", "no hold").then("Ada", harm=0)


def test_a_later_part_may_name_a_newcomer_and_has_its_own_reason(cast):
    cast.given("npc Vic night 1, owes Ada\ncorrupt Ada --why one --then mark Bo wild --why two")
    assert told(cast, 2) == [
        "Vic appears: Night, Status 1",
        "Vic owes Ada a Debt",
        "Ada marks 1 corruption (one)",
        "Bo marks Wild (two)",
    ]


def test_a_choice_in_one_part_is_asked_for_the_whole_line(cast):
    with Campaign.open("campaign.shadows") as campaign:
        asked = projections.converse(campaign, "Bo takes 1 harm and Ada takes 6 harm")
        projections.converse(campaign, "broken", after=asked)
    cast.then("Bo", harm=1).then("Ada", harm=0, scars=["broken"])


def test_help_finds_its_roll_and_other_dice_find_theirs(cast):
    entry = cast.when("Ada escapes 2,2; Bo keeps cool 3,3").receipt["entry"]
    before = cast.sheet("Bo")["last_roll"]["total"]
    cast.given("Ada helps Bo 6,6").then("Bo", last_roll__total=before + 1)
    assert [row["aid"] for row in cast.json('sql "FROM rolls ORDER BY entry, who"')] == [0, 1, 0]
    cast.refuses(f"amend {entry} --dice 5,5", "more than one part", status=2)
    cast.given("actually Bo rolled 4,4").then("Bo", last_roll__total=before + 3)
    assert told(cast, 2)[0].startswith("Ada tries to escape: 2+2")


def test_each_parts_offers_stay_open(cast):
    lines = [f"roll {pc} let-it-out 6,6" for pc in ("Ada", "Bo")]
    alone = [o["commands"] for line in lines for o in cast.json(f"{line} --dry-run")["offers"]]
    assert [o["commands"] for o in cast.json(" --then ".join(lines))["offers"]] == alone != []


def test_a_correction_reviews_each_part(cast):
    held = cast.when("hold Bo 1").receipt["entry"]
    both = cast.when("Ada takes 1 harm and Bo spends 1 hold").receipt["entry"]
    [finding] = cast.json(f"strike {held}")["review"]
    assert (finding["entry"], finding["message"][:16]) == (both, "Bo spends 1 hold")


def test_a_secret_part_stays_secret_with_its_reason(cast):
    cast.given("npc Vesper night --secret\ncorrupt Ada --then heal Vesper --why Zqtonic")
    shown = "".join(cast.shows(view) for view in ("log", "log --all", "recap", "replay"))
    assert ("Ada marks 1 corruption" in shown, "Zqtonic" in shown, "Vesper" in shown) == (
        True,
        False,
        False,
    )


def test_a_player_may_join_only_their_own_play(cast):
    with Campaign.open("campaign.shadows") as campaign:
        assert len(campaign.record("I escape 4,4 and take 1 harm", player="Ada").lines) == 2
        for line in ("Ada and Bo take 1 harm", "harm Ada 1 --then die Rook"):
            with pytest.raises(NotAllowedError):
                campaign.record(line, player="Ada")
        with pytest.raises(JournalError, match="cannot share"):
            campaign.record("harm Ada 1 --then session end")


def test_what_a_roll_marks_by_itself_is_not_marked_twice_in_silence(cast):
    cast.refuses("Ada lets it out 4,4 and marks corruption", "more than one way", status=2)


def test_a_look_up_in_words_may_stand_in_a_file_that_is_run_again(cast):
    Path("n.session").write_text("Ada owes Rook\nwho owes Rook?\nBo takes 1 harm\n")
    assert "Ada owes Rook" in cast.shows("run n.session")
    Path("n.session").write_text(Path("n.session").read_text() + "Bo takes 1 harm\n")
    cast.given("run n.session").then("Bo", harm=2)


@pytest.mark.parametrize("saying", ["dead of night", "dead end", "dead drop"])
@pytest.mark.parametrize("start", ["harm Rook 1 ap", "roll Ada cool 5,5", "intimacy Ada Rook"])
def test_a_saying_in_a_reason_is_no_second_thing(cast, start, saying):
    plain = cast.shows(f"{start}, a quiet street --dry-run")
    assert cast.shows(f"{start}, {saying} --dry-run") == plain.replace("a quiet street", saying)
