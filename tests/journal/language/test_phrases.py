"""Lines as people type them. Each row of phrases.tsv says what one means: the same in the plain
spelling, or what then holds, or that it is refused. The rows are model-written."""

import shutil
from pathlib import Path

import pytest

import projections
from journal import Campaign, JournalError
from journal.language.reader.parser import TwoReadingsError
from tests.table import Table

HERE = Path(__file__).parent
ROWS = [row.split("\t") for row in (HERE / "phrases.tsv").read_text("utf-8").splitlines()[1:]]


@pytest.fixture(scope="module")
def prepared(tmp_path_factory):
    path = tmp_path_factory.mktemp("phrases") / "cast.db"
    with Campaign.blank(path) as campaign:
        campaign.run(HERE / "cast.session")
    return path


@pytest.fixture
def night(prepared):
    return Table(shutil.copy(prepared, "campaign.shadows"))


def outcome(campaign, lines):
    """The events, but for ids that count entries and for a reason."""
    receipts = campaign.record_all(lines, dry_run=True)
    events = [event for receipt in receipts for event in receipt.events]
    return [{**event, "id": None} for event in events if event["kind"] != "reason_given"]


@pytest.mark.parametrize(("typed", "means"), ROWS, ids=range(2, len(ROWS) + 2))
def test_a_line_does_what_it_means(night, typed, means):
    with Campaign.open(night.location) as campaign:
        if means == "refused":
            with pytest.raises(JournalError):
                campaign.record(typed)
        elif means.startswith("expect"):
            Path("n.session").write_text("\n".join([typed, *means.split(" ; ")]), "utf-8")
            assert campaign.run("n.session").checks
        else:
            wanted = outcome(
                campaign,
                [f"{line} --mc" for line in means.split(" ; ")] if " -- " not in means else [means],
            )
            assert outcome(campaign, [typed if " -- " in means else f"{typed} --mc"]) == wanted, (
                typed
            )
            assert night.attempt(typed).status == 0


@pytest.mark.parametrize("line", ["debt pim owes guard 2", "npc Father Night", "heal guard 2 rest"])
def test_two_readings_are_shown_as_lines_that_work(night, line):
    with Campaign.open(night.location) as campaign:
        with pytest.raises(TwoReadingsError) as raised:
            campaign.record(line)
        one, other = (outcome(campaign, [reading]) for reading in raised.value.lines)
    assert one != other


def test_a_reason_is_shown_by_log_and_why(night):
    night.given("corrupt lilith 2 drank a soul")
    for view in ("log --last 1", "why lilith corruption"):
        assert "marks 2 corruption (drank a soul)" in night.shows(view)


@pytest.mark.parametrize(
    ("line", "notice"),
    [
        ("roll pim figure 4+3+1=8", "adds +1, where the sheet gives +2"),
        ("debt viktor owes pim 2 blood bags", "x2"),
        (
            "set lilith blood +1",
            "It was 2. To change it by that much instead: undo, then: set Lilith blood --by +1",
        ),
        ('harm lilith 2 "shot with an ap round"', "straight after"),
    ],
)
def test_a_line_that_may_have_meant_more_gets_a_notice(night, line, notice):
    night.when(line).reminded(notice)


def test_an_adjustment_stays_right_after_a_correction(night):
    first = night.when("set pim armor 1").receipt["entry"]
    night.given(f"adjust pim armor +1\namend {first} set pim armor 2").then("Pim", armor=3)


def test_an_error_is_about_what_is_wrong(night):
    night.refuses(
        "roll violence 4,3", "needs WHO", "Viktor, Lilith, Marcus Bell, June and Pim", status=2
    )
    Path("n.session").write_text("It was a dark night.\n" * 40)
    night.refuses("run n.session", "40 lines", "`note`", status=2)
    assert night.attempt("run n.session").err.count("n.session:") == 5


def test_accents_tell_names_apart_and_may_be_left_out(night):
    night.given("npc Bảo\nnpc Bão\nharm bão 1\nnpc ข้าว\nnpc ขาว").then("Bảo", harm=0).then(
        "Bão", harm=1
    )
    night.refuses("harm Bao 1", "Bảo or Bão").refuses("npc Bao", "already")


def test_columns_line_up_for_wide_letters_and_joined_emoji(night):
    night.shell("npc", "👩‍👩‍👧 Trio")
    rows = {row.split()[0]: row for row in night.shows("cast").splitlines()}
    assert (
        rows["ハル"].index("NPC") + 2
        == rows["Danny"].index("NPC")
        == rows["👩‍👩‍👧"].index("NPC") - 3
    )


def test_a_reason_inside_a_correction_is_the_corrections(night):
    night.when("amend last june misleads 4,4 --why typo").logged("entry_amended", "rolled")
    with Campaign.open(night.location) as campaign:
        assert projections.sheet(campaign, "June")["last_roll"]["dice"] == [4, 4]
