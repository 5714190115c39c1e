from pathlib import Path

import pytest

from tests.table import Table

CLEAN = """\
# The first night
init Café Noir
pc Zoë --playbook wolf --boost blood --boost night
npc "Old Tom" --circle power
session start --date 2026-03-14
forward Zoë -1
roll Zoë streets --on "Old Tom" 4,3
note Tom's “price” – a 6" blade, #2
expect Zoë last_roll.total 5
"""
*_COMMANDS, _NOTE, _CHECK = CLEAN.splitlines(keepends=True)


def retyped(*pairs):
    """The file with its commands typed otherwise, and its free text left alone."""
    text = "".join(_COMMANDS[2:])
    for old, new in pairs:
        text = text.replace(old, new)
    return "".join([*_COMMANDS[:2], text, _NOTE, _CHECK]).encode()


FORMS = {
    **{
        code: CLEAN.encode(code)
        for code in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
    },
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "cr": CLEAN.replace("\n", "\r").encode(),
    "no last line end": CLEAN.rstrip().encode(),
    "blank lines and margins": CLEAN.replace("\n", " \n\t\n  ").encode(),
    "tabs": retyped((" ", "\t")),
    "non-breaking spaces": retyped((" ", "\xa0")),
    "capitals": retyped(
        ("roll", "Roll"), ("streets", "STREETS"), ("--boost night", "--Boost Night")
    ),
    "curly quotes": retyped(('"Old Tom"', "“Old Tom”")),
    "dashes": retyped(("--", "—"), ("-1", "−1")),
    "en dashes": retyped(("--", "–"), ("-1", "–1")),
    "no quotes": retyped(('streets --on "Old Tom"', "hit the streets --on Old Tom")),
    "pasted": retyped(("roll", "shadows roll"), ("forward", "$ shadows forward")),
    "dice with a plus": retyped(("4,3", "4+3")),
    "dice in brackets": retyped(("4,3", '"(4, 3)"')),
    "a date in words": retyped(("2026-03-14", '"14 March 2026"')),
    "decomposed accents": retyped(("ë", "e\u0308")),
}


def events(table):
    return [entry["events"] for entry in table.json("log")]


@pytest.mark.parametrize("form", FORMS)
def test_a_file_gives_the_same_result_however_it_was_typed_and_saved(table, form):
    clean = Table("clean.db")
    Path("night.session").write_text(CLEAN, "utf-8")
    clean.given("run night.session")
    Path("night.session").write_bytes(FORMS[form])
    assert events(table.given("run night.session")) == events(clean)
    assert events(table)[-1][0]["text"] == "Tom's “price” – a 6\" blade, #2"


def write(*lines):
    Path("n.session").write_text("\n".join(lines))


def test_every_line_that_cannot_be_parsed_is_reported_at_once(cast):
    write("harm Ada 1", "rol Ada", "", "roll Ada cool 7,1", "session start --date 03/04/2026")
    cast.refuses("run n.session", "n.session:2", "n.session:4", "n.session:5: The date", status=2)


def test_a_run_is_all_or_nothing_across_its_files(cast):
    Path("first.session").write_text("note rain")
    write("harm Ada 1", "expect Ada harm 2")
    cast.refuses("run first.session n.session", "n.session:2", "to be 2, but it is 1")


def test_a_failed_run_makes_no_journal(table):
    write("init", "harm Ada 1")
    assert table.attempt("run n.session").status == 1
    assert [path.name for path in Path().iterdir()] == ["n.session"]


def test_a_run_ends_with_its_range_ready_for_strike(cast):
    write("harm Ada 1", "roll Ada cool 1,1", "assist Bo Ada 6,6")
    assert cast.shows("run n.session").endswith("To take them back: strike 6-8\n")
    cast.when("strike 6-8").then("Ada", harm=0, last_roll=None)


def test_the_same_file_appends_nothing_even_after_an_undo_or_from_another_folder(
    table, monkeypatch
):
    write("init", "pc Ada --circle wild", "harm Ada 1", "expect Ada harm 1")
    table.given("run n.session\nundo")
    Path("sub").mkdir()
    monkeypatch.chdir("sub")
    assert table.json("run ../n.session") == []
    table.then("Ada", harm=0)


def test_a_file_that_has_grown_appends_only_its_new_lines_even_if_they_repeat(cast):
    for times in (1, 2, 4):
        write("# a comment may change", *["harm Ada 1"] * times, f"# {times}")
        cast.given("run n.session").then("Ada", harm=times)


def test_a_changed_line_is_refused_and_both_ways_on_work(cast):
    write("harm Ada 1", "note rain")
    cast.given("run n.session")
    write("harm Ada 2", "note rain", "corrupt Ada")
    cast.refuses("run n.session", "n.session:1", "amend 6", "--from 3", "--again")
    cast.given("amend 6 harm Ada 2\nrun n.session --from 3\nrun n.session")
    cast.then("Ada", harm=2, corruption=1)
    cast.given("run n.session --again\nrun n.session").then("Ada", harm=4, corruption=2)


def test_a_changed_file_with_no_new_line_can_be_accepted(cast):
    write("harm Ada 1")
    cast.given("run n.session")
    write("harm Ada 2")
    cast.given("amend 6 harm Ada 2\nrun n.session --from 2")
    assert cast.json("run n.session") == []
    cast.when("undo").then("Ada", harm=1)


def test_a_long_file_is_logged_without_a_receipt_for_each_line(cast):
    write(*["harm Sam 1"] * 400, "expect Sam harm 400")
    assert (
        cast.shows("run n.session")
        == "1 check passed.\nLogged 400 entries: 6-405. To take them back: strike 6-405\n"
    )
    assert len(cast.given("set Sam harm 0").json("run n.session --again")) == 400


@pytest.mark.parametrize(
    ("unit", "times", "limit"), [("\n", 50_001, "50,000 lines"), ("x", 10_000_001, "10 MB")]
)
def test_a_file_past_the_limits_is_refused(cast, unit, times, limit):
    write(unit * times)
    cast.refuses("run n.session", limit, status=2)
    Path("n.session").unlink()


def test_a_name_from_an_earlier_line_or_the_journal_needs_no_quotes(cast):
    write('npc "Old Tom"', "debt old tom owes queen mab a kiss")
    cast.given('npc "Queen Mab"\nrun n.session')
    assert cast.shows("debts") == "#8 Old Tom owes Queen Mab: a kiss\n"


def test_a_deleted_or_added_line_is_matched_to_the_right_entry(cast):
    write("note 1", "note 2", "note 3")
    cast.given("run n.session")
    write("note 1", "note 1b", "note 2", "note 3", "note 4")
    cast.refuses("run n.session", "n.session:2", "insert 7 COMMAND", "--from 5")
    write("note 1", "note 3")
    cast.refuses("run n.session", "strike 7", "--from 3").given("strike 7\nrun n.session --from 3")
    write("note 1", "note three")
    cast.refuses("run n.session", "amend 8")


def test_a_file_mended_after_its_run_was_struck_goes_on_from_the_mended_line(cast):
    write("harm Ada 1")
    cast.given("run n.session\nstrike 6")
    write("harm Ada 2")
    cast.refuses("run n.session", "taken back", "--from 1")
    cast.given("run n.session --from 1").then("Ada", harm=2)


def test_no_range_is_offered_that_would_leave_part_of_the_run(cast):
    write("note rain", "insert 5 harm Bo 2")
    assert cast.shows("run n.session").endswith("Logged 2 entries: 6-7\n")
