import pytest


@pytest.fixture
def first(table):
    return table.given("""
        init Old Town --edition 1
        pc Ada --playbook wolf --stats 3,-1,0,1 --ratings 0,2,-1,1
        npc Sam
        npc Rook --circle power
    """)


def test_there_is_no_status_and_no_city_move(first):
    first.then("Ada", status=None).then("Rook", status=None)
    first.refuses("roll Ada word", "edition 1").refuses("roll Ada status.night", "no Status")
    first.refuses("npc Vic --circle wild --status 1", "no Status")


def test_the_user_gives_the_starting_numbers_and_two_playbooks_are_absent(first):
    first.refuses("pc Bo --playbook imp", "edition 1")
    first.when("pc Bo --playbook fae").reminded("pick Bo stats B,H,M,S").then("Bo", stats__heart=0)


def test_the_modifier_has_no_cap(first):
    first.given("forward Ada +2").when("roll Ada violence 1,1").then("Ada", last_roll__total=7)


def test_ordinary_mortals_belong_to_mortality(first):
    first.when("intimacy Ada Sam").then("Ada", marks=["mortalis"])


def test_a_refusal_rolls_heart_and_a_forfeit_erases_everything_owed(first):
    first.given("debt Ada owes Rook\ndebt Sam owes Ada")
    first.when("refuse Ada Rook 3,4").then("Ada", last_roll__total=6)
    first.when("forfeit Ada Rook").logged("debt_forfeited", "debt_erased")
    first.then("Ada", owed=0, owes=1)


def test_a_weak_refusal_may_cost_a_rating(first):
    first.given("debt Ada owes Rook").when("refuse Ada 4,4").reminded("set Ada power -2")


def test_a_shift_marks_nothing(first):
    first.when("shift Ada --up wild --down power").then("Ada", ratings__wild=2, marks=[])


def test_the_fifth_corruption_advance_is_retirement(first):
    first.given("set Ada corruption_advances.taken 4").when("corrupt Ada 5").reminded("retires")


def test_the_screen_uses_the_first_editions_words(first):
    shown = first.shows("roll Ada violence 1,1") + first.shows("sheet Ada")
    for word in ("Unleash an Attack", "Faction", "Mortality", "Grievous"):
        assert word in shown


def test_its_words_are_understood_in_the_second_edition_too(cast):
    cast.given('mark Ada Mortality\nscar Ada disfigured\nroll Ada "Unleash an Attack" 1,1')
    cast.then("Ada", marks=["mortalis"], scars=["crushed"], last_roll__total=4)


def test_changes_are_told_in_its_words_too(first):
    first.given("set Ada mortality 2\nset Ada faction mortality\nmark Ada mortality")
    for view in ("log", "diff 2", "why Ada marks", "recap", "replay", "undo"):
        assert "mortalis" not in first.shows(view).lower()


def test_a_faction_is_a_group_with_no_numbers(table):
    table.given("init Old --edition 1\npc Ada wolf\nnpc Rook night\nfaction The Pack night")
    table.given("link Rook Pack leader\ndebt Ada owes Pack a den\nasset Pack the yard")
    table.then("Pack", kind="faction", size=None, strength=None, owed=1)
    assert "Size" not in table.shows("factions") + table.shows("sheet Pack")
    table.refuses("faction The Coven power size 2", "first edition")
    table.refuses("set Pack size 2", "is a group")
