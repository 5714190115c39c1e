"""`--help`, `help`, `shadows` alone, and the one verb that is taught where several overlap."""

import re
import shutil
from pathlib import Path

import pytest

from cli.app import PROGRAM
from cli.options import run
from projections.conversation.help import topics, untaught
from tests.table import CAST, ROOT, Table, all_verbs, program


def test_help_fits_on_one_screen_and_teaches_a_dozen_verbs(table):
    text = program("--help").out
    assert len(text.splitlines()) <= 22
    assert max(map(len, text.splitlines())) < 80
    assert len(re.findall(r"(?m)^  \w.*\w  +[A-Z]", text)) == 12
    assert text == table.shows("help")


def test_the_first_night_can_be_typed_as_it_stands(table):
    lines = re.findall(r"(?m)^  (\w.*?)  +[A-Z]", table.shows("help"))
    table.given(f"{lines[0]}\npc Ada wolf")
    for line in lines[2:]:
        table.shows(line)
    table.then("Ada", harm=2)


def test_every_verb_is_in_one_topic_unless_another_does_its_job(table):
    listed = [
        verb
        for topic in topics(PROGRAM)
        for verb in re.findall(r"(?m)^  ([a-z-]+)  +[A-Z]", table.shows(f"help {topic}"))
        if verb[0] != "-"
    ]
    assert sorted([*listed, *untaught()]) == sorted(all_verbs())
    everything = table.shows("help all")
    assert all(verb.example in everything for name, verb in all_verbs().items() if name in listed)
    assert max(map(len, everything.splitlines())) < 80


def test_a_word_that_is_a_topic_and_a_verb_gives_both(table):
    text = table.shows("help Debts")
    assert ("  forgive " in text, "Usage: debts" in text) == (True, True)


def test_an_unknown_topic_names_the_nearest(cast):
    cast.refuses("help mistake", "not a verb or a topic", "mistakes", status=2)


@pytest.mark.parametrize("name", sorted(untaught()))
def test_the_manual_teaches_one_of_two_verbs_that_overlap(table, name):
    assert untaught()[name] in table.shows(f"help {name}")
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    for page in (page for page in pages if page.name != "reference.md"):
        assert not re.search(rf"(?m)(\$ shadows |`){name}[ `]", page.read_text("utf-8")), page


@pytest.mark.parametrize(
    ("taught", "other"),
    [
        ("set Ada armor --by +1 a vest", "adjust Ada armor +1 a vest"),
        ("set Ada blood --by -1", "adjust Ada blood -1"),
        ("set Rook status.power --by=1 --secret", "adjust Rook status.power +1 --secret"),
        ("amend 6 set Ada armor --by 2 --why a_slip", "amend 6 adjust Ada armor 2 --why a_slip"),
        ("thread The Lodge is buying --rumor", "rumor The Lodge is buying"),
        ("thread --threat It nests", "threat It nests"),
        ("thread It nests —threat", "threat It nests"),
        ("thread It nests --clock 4 --steps a; b", "threat It nests --clock 4 --steps a; b"),
        ("thread It nests --threat --clock flood", "threat It nests --clock flood"),
        ("insert 6 thread --threat It nests", "insert 6 threat It nests"),
        ("clock flood +1", "tick flood"),
    ],
)
def test_the_verb_that_is_taught_does_what_the_other_does(taught, other):
    logged = []
    for name, line in (("one.shadows", taught), ("other.shadows", other)):
        logged.append(Table(name).given(f"{CAST}\nclock The flood +1").json(f"{line} --mc"))
    assert logged[0] == logged[1]


def test_a_dash_inside_a_threads_text_is_no_option(cast):
    assert "Thread: It is a —rumor of war" in cast.shows("thread It is a —rumor of war")


def test_a_secret_step_that_starts_a_clock_beside_a_like_one_says_so(cast):
    cast.given("clock The flood +1")
    cast.when("clock flood +1 --secret").reminded("started a clock of its own").given("undo")
    assert cast.when("clock The flood +1 --secret").receipt["notices"] == []


def test_an_error_gives_an_example_and_no_usage(cast):
    for name, verb in all_verbs().items():
        error = cast.attempt(f"{name} --no-such-option").err
        assert f"{name} has no option" in error
        assert f"Example: {verb.example}" in error
        assert "[--" not in error


@pytest.fixture
def alone(capsys):
    """What `shadows` says with no verb, and the lines that it suggests."""

    def say(*options):
        assert run(options) == 0
        text = capsys.readouterr().out
        return text, re.findall(r"(?m)^  (?:shadows )?(\S.*)", text)

    return say


def test_alone_it_leads_from_an_empty_folder_to_the_second_night(table, alone):
    assert alone()[1][0] == "init Harbor Lights"
    assert list(Path().iterdir()) == []
    table.given("init Harbor Lights")
    assert "has no PCs yet" in alone()[0]
    table.given("pc Ada wolf")
    assert "has PCs to finish setting up" in alone()[0]
    table.given("session start --date 2026-03-14\nset Ada advances.pending 1")
    text, lines = alone()
    assert "session 1 is open, since 2026-03-14" in text
    assert {"play", "advances Ada", "session end"} <= set(lines)
    table.given("session end")
    text, lines = alone()
    assert "session 1, of 2026-03-14, is over" in text
    for line in lines[:-2]:
        table.shows(line)
    assert Path("backup.jsonl").exists()


def test_alone_it_finds_a_backup_or_a_campaign_in_a_folder_below(alone):
    Path("my game").mkdir()
    Table("my game/campaign.shadows").given(f"{CAST}\nexport jsonl --out saved.jsonl")
    assert alone()[1][:2] == ['cd "my game"', "restore saved.jsonl"]
    assert "the same -j" in alone("-j", "my game/campaign.shadows")[0]


def test_alone_it_gives_the_way_out_of_a_journal_that_cannot_be_opened(cast, alone):
    shutil.copy("campaign.shadows", "campaign (conflicted copy).shadows")
    assert "To join them: shadows -j campaign.shadows sync" in alone()[0]


def test_alone_it_tells_no_secret(cast, alone):
    cast.given("session start")
    before = alone("--mc")
    cast.given("npc Vesper --secret\nthread Vesper wakes --clock 4")
    assert alone("--mc") == before
