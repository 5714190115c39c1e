from journal.rules.sheet.harm import Harm


def test_a_death_that_need_not_have_happened_is_kept_and_reported(cast):
    cast.given("harm Ada 2\nharm Ada 2\nharm Ada 2 --die").when("strike 6")
    assert list(cast.reviewed()) == [8]
    assert "Ada dies" in cast.reviewed()[8]
    assert cast.reviewed()[8].endswith("amend 8")
    cast.then("Ada", state="dead").when("amend 8").then("Ada", state="active", harm=4)


def test_an_outcome_is_reported_but_a_mere_total_is_not(cast):
    cast.given("ongoing Ada +1\nroll Ada mind 4,4\nroll Ada mind 3,3").when("strike 6")
    assert list(cast.reviewed()) == [8]


def test_an_advance_that_would_now_be_earned_is_reported(cast):
    cast.given("mark Ada night\nmark Ada power\nmark Ada wild").when("insert 6 mark Ada mortalis")
    assert "earns an advance" in cast.reviewed()[8]
    cast.then("Ada", advances__pending=0).when("amend 8").then("Ada", advances__pending=1)


def test_a_command_that_would_now_be_refused_is_reported_with_a_way_to_take_it_back(cast):
    cast.given("hold Ada 1\nspend Ada").when("strike 6")
    assert "would now be refused" in cast.reviewed()[7]
    assert cast.reviewed()[7].endswith("strike 7")


def test_it_is_silent_when_nothing_differs(cast):
    cast.given("harm Ada 1\nroll Ada cool 3,3\nharm Ada 1")
    assert "Kept as played" not in cast.shows("strike 6")


def test_a_difference_is_reported_once(cast):
    cast.given("harm Bo 1\nforward Ada +1\nroll Ada mind 3,3\nstrike 7").when("strike 6")
    assert cast.reviewed() == {}


def test_it_reaches_far_past_the_correction(cast):
    cast.given("ongoing Ada +1\n" + "note rain\n" * 70 + "roll Ada mind 3,3").when("strike 6")
    assert list(cast.reviewed()) == [77]


def test_a_command_that_cannot_be_read_is_named_and_the_journal_still_opens(cast, monkeypatch):
    cast.given("harm Ada 1")
    with monkeypatch.context() as later:
        later.setattr(Harm, "upcasters", (dict,))  # so that it is stored as version 2
        cast.given("harm Ada 2")
    cast.when("strike 6").then("Ada", harm=2)
    assert "cannot be read" in cast.reviewed()[7]
    cast.refuses("amend 7", "Type it out")


def test_a_spend_from_a_pool_that_is_gone_is_reported(cast):
    cast.given("hold Ada 3 --for Turf\nspend Ada 2").when("amend 6 hold Ada 3 --for Territory")
    assert list(cast.reviewed()) == [7]
    cast.when("amend 7").then("Ada", hold=1)


def test_a_clock_whose_start_is_struck_is_reported_and_one_amendment_mends_it(cast):
    cast.given("clock Flood +1\nclock Flood +2\nclock Flood +1").when("strike 6")
    assert 7 in cast.reviewed()
    assert cast.when("amend 7").json("brief")["clocks"][0]["filled"] == 3
