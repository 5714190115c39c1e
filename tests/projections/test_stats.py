"""Every figure here was worked out from the lines of play, and not from a query."""

import pytest

from projections.analytics import REPORTS


@pytest.fixture
def played(cast):
    return cast.given("""
        pc Cy --circle power --armor 1
        session start One --date 2026-03-07 --absent Cy
        scene The pier
        roll Ada violence 4,4
        roll Ada violence 1,2
        roll Ada mind --total 8
        roll Bo streets night 4,4
        harm Ada 3 --armor 1
        harm Ada 4 --scar broken
        debt Ada owes Rook a ward --count 2
        intimacy Ada Bo the ferry
        session start Two --date 2026-03-14
        scene The market
        heal Ada 5
        corrupt Ada 6
        refuse Ada Rook 6,6
        honor Ada Rook
        debt Sam owes Bo rent
        mark Ada night
        mark Ada mortalis
        mark Ada night
        scene The tower
        harm Cy 2
    """)  # entries 6 to 28


def figures(table, report):
    parts = table.json(f"stats {report}")
    return {name: [tuple(row.values()) for row in rows] for name, rows in parts.items()}


def test_overview(played):
    assert figures(played, "overview") == {
        "totals": [(2, 27, 5, 3, 6, 1, 3, 2)],
        "rolls": [("Ada", 4, 2, 1, 1, 75), ("Bo", 1, 0, 1, 0, 100)],
        "pcs": [("Ada", 2, 6, 2, 0, 2), ("Bo", 0, 0, 0, 1, 0), ("Cy", 1, 0, 0, 0, 0)],
    }
    assert figures(played, "overview --session 1 --who Bo")["totals"] == [(1, 2, 1, 0, 0, 1, 0, 0)]


def test_sessions(played):
    assert figures(played, "sessions")["sessions"] == [
        (1, "2026-03-07", "One", 1, 4, 3, 2, 0, 2),
        (2, "2026-03-14", "Two", 2, 1, 1, 1, 6, 1),
    ]


def test_rolls(played):
    assert figures(played, "rolls --session 1") == {
        "pcs": [("Ada", 3, 1, 1, 1, 67), ("Bo", 1, 0, 1, 0, 100)],
        "stats": [("blood", 2, 1, 0, 1, 50), ("mind", 1, 0, 1, 0, 100), ("night", 1, 0, 1, 0, 100)],
    }


def test_moves(played):
    assert figures(played, "moves --who Ada") == {
        "moves": [("violence", 2, 1, 0, 1, 50), ("refuse", 1, 1, 0, 0, 100)],
        "pcs": [("Ada", "violence", 2, 1, 0, 1, 50), ("Ada", "refuse", 1, 1, 0, 0, 100)],
    }


def test_luck_counts_only_known_faces(played):
    luck = figures(played, "luck")
    # Ada rolled twice at +2 (30 ways in 36) and once at -2 (10 ways). Bo rolled at -1 (15 ways).
    assert luck["pcs"] == [
        ("Bo", 1, 1, 0.42, 0.58, "too few to tell"),
        ("Ada", 3, 2, 1.94, 0.06, "too few to tell"),
    ]
    assert {row[0]: row[1:] for row in luck["dice"] if row[2]} == {
        3: (0.22, 1),
        8: (0.56, 2),
        12: (0.11, 1),
    }


@pytest.mark.parametrize(
    ("hits", "verdict"), [(17, "lucky"), (16, "as expected"), (8, "as expected"), (7, "unlucky")]
)
def test_luck_has_a_verdict_at_twenty_rolls(cast, hits, verdict):
    # At +0, 11.67 hits are expected, with a standard deviation of 2.2.
    cast.given("roll Ada mind 6,6\n" * hits + "roll Ada mind 1,1\n" * (20 - hits))
    assert figures(cast, "luck")["pcs"][0][-1] == verdict


def test_spotlight_allows_for_absence(played):
    # Session 1: Ada 7 and Bo 2. Session 2: Ada 7, Bo 1 and Cy 1.
    assert figures(played, "spotlight") == {
        "pcs": [("Ada", 2, 14, 7.0, 78), ("Bo", 2, 3, 1.5, 17), ("Cy", 1, 1, 1.0, 11)],
        "strangers": [("Ada", "Cy"), ("Bo", "Cy")],
    }
    assert figures(played.given("debt Cy owes Bo"), "spotlight")["strangers"] == [("Ada", "Cy")]


def test_harm(played):
    assert figures(played, "harm") == {
        "harm": [("Ada", 2, 7, 1, 4, 2, 2), ("Cy", 1, 2, 1, 0, 0, 1)],
        "scars": [("Ada", "broken", 1, 14, False)],
    }


def test_corruption(played):
    assert figures(played, "corruption")["pcs"][0] == ("Ada", 1, 1, 2, 3.0, 6)


def test_advancement(played):
    played.given("mark Ada wild\nmark Ada mortalis\nmark Bo night")
    assert figures(played, "advancement")["pcs"][:2] == [
        ("Ada", 7, 1, 0.5, ["power"], "power"),
        ("Bo", 1, 0, 0.0, ["mortalis", "power", "wild"], "mortalis"),
    ]


def test_debts(played):
    assert figures(played, "debts") == {
        "power": [("Bo", "Sam", 1), ("Rook", "Ada", 1)],
        "circles": [("night", "power", 2, 1), ("no Circle", "wild", 1, 1)],
        "answers": [("Ada", 1, 1, 1, 0)],
        "age": [(15, "Ada", "Rook", "a ward", 1), (23, "Sam", "Bo", "rent", 0)],
        "leverage": [("Bo", "Sam", 1), ("Rook", "Ada", 1)],
        "chains": [("Bo", "Sam", [], 1)],
    }


def test_a_chain_is_the_shortest_way_through_those_who_can_be_called_on(cast):
    cast.given("""
        npc Vic
        Bo owes Ada
        Rook owes Bo
        Sam owes Rook
        Vic owes Sam
        Ada owes Vic
    """)
    assert figures(cast, "debts --who Vic")["chains"] == [
        ("Ada", "Vic", ["Bo", "Rook", "Sam"], 4),
        ("Bo", "Vic", ["Rook", "Sam"], 3),
    ]
    assert figures(cast.given("Sam owes Bo"), "debts --who Vic")["chains"][0][2] == ["Bo", "Sam"]
    for line in ("die Sam", "retire Sam", "cash Ada Bo"):
        chains = figures(cast.given(line), "debts")["chains"]
        assert ("Ada", "Vic") not in [chain[:2] for chain in chains]
        cast.given("undo")


def test_intimacy(played):
    assert figures(played, "intimacy --who Bo")["moments"] == [
        (1, "2026-03-07", 16, "Ada", "Bo", "the ferry")
    ]


def test_a_correction_shows_in_the_next_query(played):
    played.given("strike 9\namend 10 roll Bo violence 6,6\nrename Bo Bodhi")
    assert figures(played, "moves --session 1")["pcs"][0] == ("Bodhi", "streets", 1, 0, 1, 0, 100)
    assert played.sql("SELECT who, total FROM rolls WHERE move = 'violence'") == [("Bodhi", 11)]


def test_a_report_is_a_table_with_bars_or_csv(played):
    assert "Ada      4       2     1     1       75  ████████████\n" in played.shows("stats rolls")
    assert (
        played.shows("stats harm --csv --part scars")
        == "who,scar,session,entry,healed\nAda,broken,1,14,false\n"
    )


@pytest.mark.parametrize("report", REPORTS)
def test_an_empty_campaign_has_nothing_yet(table, report):
    assert table.given("init").shows(f"stats {report}") == "Nothing yet.\n"


def test_a_session_with_no_rolls_has_nothing_yet(played):
    assert played.given("session start").shows("stats luck --session 3") == "Nothing yet.\n"


def test_a_sessions_stats_are_as_things_stood_then(cast):
    cast.given("session start\nRook owes Ada\nroll Bo cool 3,3\nsession start\npc Cy imp")
    cast.given("transfer Ada Rook to Bo\nforgive Bo Rook")
    [held] = cast.json("stats overview --session 1")["pcs"]
    assert (held["who"], held["debts_held"]) == ("Ada", 1)
    assert cast.json("stats debts --session 1")["power"][0]["creditor"] == "Ada"
    assert "Cy" not in cast.shows("stats spotlight --session 1")
