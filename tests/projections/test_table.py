"""What the MC looks up during a night."""

import pytest


@pytest.mark.parametrize(
    ("roll", "ways"),
    [
        ("mind", (15, 15, 6)),
        ("violence", (6, 15, 15)),
        ("blood --mod 5", (1, 9, 26)),
        ("face power", (21, 12, 3)),
    ],
)
def test_odds_count_the_36_throws(cast, roll, ways):
    assert tuple(cast.json(f"odds Ada {roll}")["ways"].values()) == (*ways, 0)


def test_odds_use_the_modifiers_in_force_without_spending_them(cast):
    cast.given("forward Ada +1\nset Ada advanced cool")
    assert cast.json("odds Ada cool")["ways"] == {
        "miss": 6,
        "weak": 15,
        "strong": 15,
        "advanced": 6,
    }
    cast.then("Ada", forward=1)


def test_the_brief_opens_the_night(cast):
    cast.given("""
        session start Rain --date 2026-03-14
        scene The pier
        note A bell rings
        harm Ada 2 shot
        forward Bo +1
        set Bo advances.pending 1
        set Ada marks night,power,wild
        debt Ada owes Rook a ward
        debt Bo owes Rook a lie
        cash Rook Bo
        clock Flood +2 --size 4
    """)
    assert cast.shows("brief").split("\n") == [
        "Harbor Lights",
        "Called      Bo owes Rook: a lie",
        "Can call in Rook, on Ada (a ward)",
        "",
        "Left off    Session 1, Rain (2026-03-14, still open)",
        "Scene       The pier",
        "Last notes  A bell rings",
        "Clocks      Flood [x][x][ ][ ] 2 of 4",
        "Wounds      Ada: 2 harm (shot)",
        "In force    Bo: +1 forward",
        "Waiting     Bo: 1 advance",
        "One mark    Ada advances by marking Mortalis",
        "",
    ]


def test_the_ledger_shows_one_characters_part_and_the_spent_on_request(cast):
    cast.given("debt Ada owes Rook a ward\ndebt Sam owes Bo\nforgive Rook")
    assert cast.shows("debts Ada") == "No Debts.\n"
    assert cast.shows("debts Ada --all") == "#6 Ada owes Rook: a ward [forgiven]\n"


@pytest.mark.parametrize(
    ("bos_part", "left_out"),
    [("roll Ada mind 4,3 --then roll Bo mind 4,3", []), ("set Bo armor 1", ["Ada", "Bo"])],
)
def test_the_brief_counts_who_played_as_the_spotlight_does(cast, bos_part, left_out):
    cast.given("pc Cy oracle\nsession start" + f"\n{bos_part}\nroll Cy mind 4,3" * 6)
    assert [row["who"] for row in cast.json("brief")["left_out"]] == left_out


def test_details_that_share_a_line_are_no_sighting(cast):
    cast.given("detail Rook drive power --then detail Rook home the tower")
    assert cast.json("about Rook")["last_seen"]["entry"] == 4
