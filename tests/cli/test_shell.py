import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.table import CAST, PROGRAM, Table, all_verbs, environment, program

VERBS = all_verbs()


def test_the_exit_status_tells_done_refused_misused_and_unreadable_apart():
    lines = [
        "sheet",
        "init",
        "pc Ada --circle wild",
        "forward Ada -1",
        "spend Ada",
        "roll",
        "--jsn log",
    ]
    assert [program(*line.split()).status for line in lines] == [3, 0, 0, 0, 1, 2, 2]


def test_an_error_is_json_on_standard_error(cast):
    for line in ("harm Zed 1", "harm Ada", "nonsense"):
        ran = cast.attempt(f"{line} --json")
        assert (ran.out, list(json.loads(ran.err))) == ("", ["error", "hint", "suggestions"])


def test_the_journal_is_the_option_else_the_variable_else_the_nearest(monkeypatch):
    for name in ("option.db", "variable.db", "nearest.shadows"):
        Table(name).given(f"init {name}")
    Path("deep/down").mkdir(parents=True)
    monkeypatch.chdir("deep/down")
    assert Table().json("brief")["title"] == "nearest.shadows"
    monkeypatch.setenv("SHADOWS_JOURNAL", "../../variable.db")
    assert Table().json("brief")["title"] == "variable.db"
    assert program("-j", "../../option.db", "brief").out.startswith("option.db")


def test_two_journals_in_a_folder_are_refused_by_name(cast):
    shutil.copy("campaign.shadows", "copy.shadows")
    assert "campaign.shadows and copy.shadows" in cast.attempt("note rain").err


def test_a_dry_init_or_a_refused_one_makes_no_file(table):
    assert table.attempt("init --dry-run").status == 0
    assert table.attempt("init --edition 3").status == 2
    assert list(Path().iterdir()) == []


@pytest.mark.sample(20)
@pytest.mark.parametrize("name", sorted(VERBS.keys() - {"init", "play", "restore", "serve"}))
def test_each_verbs_example_works_and_prints_one_json_value(cast, name):
    assert f"Example: {VERBS[name].example}" in cast.shows(f"{name} --help")
    cast.given("""
        note the pact --secret
        npc Rooke
        session start
        die Sam
        hold Bo 2
        set Bo advances.pending 1
        debt Ada owes Rook
        debt Bo owes Rook
        refuse Bo 1,1
        roll Bo cool 3,3
        faction Lodge
        place Docks
        clock The flood
        thread They want the riverbank
        link Ada Rook kin
        note the river keeps what it is paid
        note rain
        undo
    """)
    Path("tonight.session").write_text("note rain")
    Path("cast.csv").write_text("name\nVic")
    if name == "sync":
        Path("usb").mkdir()
        Table(shutil.copy("campaign.shadows", "usb")).given("note dawn")
    before = cast.trail()
    if VERBS[name].appends:
        assert cast.json(f"{VERBS[name].example} --dry-run")
        assert cast.trail() == before
    assert cast.json(VERBS[name].example + (" --yes" if name == "erase" else ""))
    assert len(cast.trail()) == len(before) + VERBS[name].appends


def test_control_characters_never_reach_the_terminal(cast):
    text = "\x1b[2J\x07\r\x9b\u202e[/b]"
    for arguments in (
        ["rename", "Ada", text],
        ["harm", "@2", "1", text],
        ["debt", "@2", "owes", "Bo", text],
        ["scene", text],
    ):
        assert cast.shell(*arguments).status == 0
    views = ["log", "log --json", "sheet", "cast", "debts", "brief", "recap", "replay", "undo"]
    views += ["stats debts", "stats debts --csv", "sql FROM entries", "why @2 harm", "spend @2"]
    for view in views:
        ran = cast.attempt(view)
        assert "[/b" in ran.out + ran.err
        assert not re.search("[\x1b\x07\r\x9b\u202e]", ran.out + ran.err)


def test_a_sheet_looks_like_one_and_fits_80_columns(cast):
    cast.given(f"""
        harm Ada 2 shot
        scar Ada broken
        corrupt Ada 2
        intimacy Ada Bo
        forward Ada +1 --for figure
        debt Ada owes Rook {"a very long story " * 5}
        debt Sam owes Ada rent --count 2
    """)
    assert (
        cast.shows("sheet Ada")
        == """\
Ada, the Wolf (Night)
------------------------------------------------------------
Stats       Blood +2   Heart -1   Mind +0    Spirit +0

Circle      Mortalis   Night      Power      Wild
Rating      +0         +2         -1         +1
Status       0          1          0          0
Marked      [ ]        [ ]        [ ]        [x]

Harm        Faint    [x]    shot
            Serious  [x][ ] shot
            Critical [ ][ ]
            Serious harm needs care, or it worsens.
Scars       Broken (-1 Spirit)
Corruption  [x][x][ ][ ][ ]
Trigger     You kill a menace to your turf, rather than drive it out.
Advances    none
Starts with Comes with the Territory, Wolf Form, Regenerate
In force    +1 forward for figure
Bonds       Bo
Owes        Rook: a very long story a very long story a very long story a very
            long story a very long story
Owed by     Sam: rent x2
"""
    )


def test_a_terminal_that_is_not_utf_8_still_gets_an_answer(cast):
    cast.given("npc 龍\nroll Ada cool 6,6")
    for view in ("cast", "stats"):
        assert program(view, env={"PYTHONIOENCODING": "ascii"}).status == 0


def test_a_closed_pipe_is_quiet(cast):
    cast.given(f"note {'rain ' * 3000}\n" * 10)
    with subprocess.Popen(
        [*PROGRAM, "log"], env=environment(), stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_logging_loads_nothing_heavy(cast):
    loaded = program("roll", "Ada", "cool", env={"PYTHONPROFILEIMPORTTIME": "1"}).err
    assert "pydantic" in loaded
    assert cast.sheet("Ada")["last_roll"]
    assert not re.findall(
        r"\| +(chardet|duckdb|prompt_toolkit|rich|jinja2|numpy|psycopg)$", loaded, re.MULTILINE
    )


@pytest.mark.sample(1)
@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("ro", ["roll"]),
        ("harm r", ["Rook", "'Rusty Jo'"]),
        ("roll Ada vi", ["violence"]),
        ("harm Ada 1 --scar b", ["broken"]),
    ],
)
def test_the_shell_completes_verbs_terms_and_public_names(cast, typed, offered):
    cast.given('npc "Rusty Jo"\nnpc Raven --secret')
    asking = {
        "_SHADOWS_COMPLETE": "complete_bash",
        "COMP_WORDS": f"shadows {typed}",
        "COMP_CWORD": str(len(typed.split())),
    }
    assert program(env=asking).out.split("\n")[:-1] == offered


def test_the_demo_runs_twice_and_leaves_a_campaign_alone(monkeypatch):
    Table().given(CAST)
    before = Path("campaign.shadows").read_bytes()
    monkeypatch.setenv("SHADOWS_JOURNAL", "campaign.shadows")
    for _ in range(2):
        shown = Table().shows("demo")
        assert all(
            part in shown
            for part in (str(Path("shadows-demo/demo.shadows")), "Undid", "Rolls", "try next")
        )
    assert Path("campaign.shadows").read_bytes() == before


def test_a_demo_that_someone_played_in_is_kept(table):
    played = Table(table.json("demo")["journal"]).given("note mine")
    assert table.json("demo")["journal"] != played.location
    assert "mine" in played.shows("log --last 1")


def test_a_verb_that_handles_files_cannot_stand_in_a_session_file(cast):
    actions = [verb.example for verb in VERBS.values() if verb.is_action]
    Path("x.session").write_text("\n".join(actions))
    cast.refuses("run x.session", f"{len(actions)} lines cannot be read", status=2)
