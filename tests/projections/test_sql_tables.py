"""What the tables hold, where the seeded campaigns do not reach."""

from pathlib import Path

import pytest

from projections.analytics.definitions import Narrowing, definitions
from tests.table import ROOT


def test_an_offer_is_open_taken_or_passed(cast):
    query = "SELECT entry, number, who, state, taken_entry FROM offers WHERE number < 3"
    cast.given("session start\nroll Ada escape 6,6\nroll Bo let-it-out 6,6\ntake 1 --entry 7")
    assert cast.sql(query) == [
        (7, 1, "Ada", "taken", 9),
        (7, 2, "Ada", "passed", None),
        (8, 1, "Bo", "open", None),
    ]
    assert cast.sql("SELECT text FROM offers WHERE entry = 8") == [("Bo marks 1 corruption",)]
    assert {row[3] for row in cast.given("undo").sql(query)} == {"open"}
    assert {row[3] for row in cast.given("session start").sql(query)} == {"passed"}


def test_corruption_has_its_reason_or_its_move(cast):
    cast.given("""
        corrupt Ada 6 broke her word
        corrupt Bo
        roll Bo let-it-out 4,4
        roll Ada escape 6,6
        take 3
    """)
    assert cast.sql("SELECT who, amount, reason, move FROM corruption") == [
        ("Ada", 6, "broke her word", None),
        ("Bo", 1, None, None),
        ("Bo", 1, "Let It Out", "Let It Out"),
        ("Ada", 1, "Escape a Situation", "Escape a Situation"),
    ]


def test_each_part_of_a_line_has_its_own_row(cast):
    cast.given("harm Ada 2 --then harm Bo 1 --then harm Ada 1\nheal Ada 1 --then heal Bo 3")
    assert cast.sql("SELECT who, marked FROM harm") == [("Ada", 2), ("Bo", 1), ("Ada", 3)]
    assert cast.sql("SELECT who, amount FROM healing") == [("Ada", 1), ("Bo", 1)]


def test_a_track_is_as_the_sheet_shows_it_after_secret_harm(cast):
    cast.given("harm Ada 2 --secret\nharm Rook 2 --secret\nharm Ada 1\nharm Rook 1")
    assert cast.sql("SELECT who, marked FROM harm") == [("Ada", 3), ("Rook", 1)]


def test_the_moves_on_each_sheet(cast):
    cast.given("session start\nlearn Ada Bloodhound\nsession start\nlearn Ada Reckless")
    cast.given("learn Ada Bloodhound --forget")
    query = "SELECT move, starting, learned_session FROM moves WHERE who = 'Ada' AND move > 'r'"
    assert sorted(cast.sql(query)) == [
        ("reckless", False, 2),
        ("regenerate", True, None),
        ("wolf-form", True, None),
    ]
    latest = cast.sql("SELECT session, moves[-1] FROM sheets WHERE who = 'Ada'")
    assert latest == [(1, "Bloodhound"), (2, "Reckless")]


def test_a_clock_with_its_threat_its_changes_and_its_steps(cast):
    cast.given('threat The flood --clock Tide --size 3 --steps "wet; deep"\nclock Tide +1')
    assert cast.sql("SELECT number, text, reached FROM clock_steps") == [
        (1, "wet", True),
        (2, "deep", False),
    ]
    cast.given("clock Tide +9\nclock Tide --size 2\nresolve flood")
    assert cast.sql("SELECT action, amount, filled, size FROM clock_changes") == [
        ("started", 0, 0, 3),
        ("ticked", 1, 1, 3),
        ("ticked", 2, 3, 3),
        ("resized", -1, 2, 2),
        ("ended", 0, 2, 2),
    ]
    assert cast.sql("SELECT name, filled, ended, thread FROM clocks") == [("Tide", 2, True, 6)]


def test_scenes_notes_and_stars(cast):
    Path("The bell.md").write_text("# The bell\n\nRook hides it.")
    cast.given(
        'scene The pier\nnote rain\nstar\nscene The tower\nimport notes "The bell.md" --public'
    )
    assert cast.sql("SELECT title, entries FROM scenes") == [("The pier", 3), ("The tower", 2)]
    assert cast.sql("SELECT kind, title FROM notes") == [("note", None), ("prep", "The bell")]
    assert cast.sql("SELECT entry FROM entries WHERE starred") == [(7,)]


@pytest.mark.sample(2)
@pytest.mark.parametrize(
    ("query", "has_bars"),
    [
        ("SELECT who, sum(total) FROM rolls GROUP BY who", True),
        ("SELECT session, avg(chance) FROM rolls GROUP BY session", True),
        ("SELECT die1, die2 FROM rolls", False),
        ("SELECT who, entry FROM rolls", False),
        ("SELECT who, outcome FROM rolls", False),
        ("SELECT who, die1, die2 FROM rolls", False),
        ("SELECT min(total), max(total) FROM rolls", False),
    ],
)
def test_a_label_and_a_number_get_bars(sample, query, has_bars):
    assert ("█" * 16 in sample.shell("sql", query).out) == has_bars
    assert "█" not in sample.shell("sql", query, "--csv").out


def test_every_shared_view_and_macro_is_explained_and_open_to_a_query(sample):
    folder, shared = ROOT / "projections/analytics/shared", definitions(Narrowing())
    written = sum(path.read_text("utf-8").count("CREATE ") for path in folder.iterdir())
    assert written == len(shared) - [one.name for one in shared].index("is_chosen")
    views = [one.name for one in shared if "TEMP MACRO" not in one.sql]
    counts = ", ".join(f"(SELECT count(*) FROM {name})" for name in views)
    assert all(*sample.sql(f"SELECT {counts}"))
