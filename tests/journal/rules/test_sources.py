"""Who dealt a harm."""

import pytest


def sources(table):
    return table.sql("SELECT who, source FROM harm ORDER BY entry")


@pytest.mark.parametrize(
    ("line", "source"),
    [
        ("harm Ada 2 a knife --by Rook", "Rook"),
        ("Rook shoots Ada for 2", "Rook"),
        ("Ada takes 2 harm from Rook", "Rook"),
        ("Bo deals 2 harm to Ada", "Bo"),
        ("harm Ada 2 fell off Rook's roof", None),
        ("harm Ada 2", None),
    ],
)
def test_harm_has_the_source_that_is_plainly_named(cast, line, source):
    assert sources(cast.given(line)) == [("Ada", source)]


def test_about_and_the_recap_show_it(cast):
    cast.given("session start\nharm Ada 2 a knife --by Rook")
    assert "Ada suffers 2 harm from Rook" in cast.shows("about Rook")
    assert "from Rook" in cast.shows("recap")


def test_a_move_that_harms_the_other_party_has_its_pc_as_the_source(cast):
    cast.given("learn Bo Wither\nuse Bo wither Rook\ntake 1")
    assert sources(cast) == [("Rook", "Bo"), ("Bo", None)]


def test_it_follows_a_rename_a_merge_and_an_amendment(cast):
    cast.given("npc Vic\nharm Ada 1 --by Vic\nharm Bo 1 --by Rook\nmerge Vic into Sam")
    cast.given("rename Sam Samuel\namend 8 harm Bo 1 --by Ada")
    assert sources(cast) == [("Ada", "Samuel"), ("Bo", "Ada")]


def test_a_secret_source_is_not_given_away_and_the_harm_still_counts(cast):
    cast.given("npc Zmole --secret\nharm Ada 2 --by Zmole")
    assert "Zmole" not in cast.shows("log") + cast.shows("sheet Ada") + cast.shows("why Ada harm")
    assert cast.sheet("Ada")["harm"] == 2
    assert "from Zmole" in cast.given("reveal Zmole").shows("log")


def test_one_who_is_secret_is_only_masked_in_a_sentence(cast):
    cast.given("npc Zmole --secret\nZmole shoots Ada for 2")
    assert "Ada suffers 2 harm ((secret) shoots" in cast.shows("log")


def test_an_unknown_source_logs_nothing(cast):
    cast.refuses("harm Ada 2 --by Rokk", "Rook")
