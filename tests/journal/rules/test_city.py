from pathlib import Path

import pytest


def test_the_worked_example_holds(table):
    assert "16 checks passed" in table.shell("run", Path(__file__).with_name("city.session")).out


@pytest.fixture
def town(cast):
    return cast.given("""
        faction Iron Lodge power size 3 strength 2
        faction Red Court night
        place The Foundry power
        npc Mother Agnes night 3 --drive "keep the peace" --faction Court
        session start
        rumor The Lodge wants the river
        threat Agnes has eyes on the river
    """)


@pytest.mark.parametrize(
    ("line", "words", "status"),
    [
        ("place Rook", "already someone called Rook", 1),
        ("faction Big --size 5", "from 1 to 4", 2),
        ("faction big ones size 5", "from 1 to 4", 2),
        ("adjust Lodge size +2", "from 1 to 4", 1),
        ("roll Lodge persuade 4,4", "not a faction's move", 1),
        ("roll Lodge attack 4,4", "against another faction", 1),
        ("roll Ada seize 4,4", "a faction's move", 1),
        ("roll Foundry cool 4,4", "is a place", 1),
        ("harm Lodge 1", "is a faction", 1),
        ("Ada owes Foundry", "is a place", 1),
        ("asset Lodge barge --lose", "no asset 'barge'", 1),
        ("resolve river", "#11 and #12", 1),
        ("set Rook drives x", "`detail`", 2),
        ("merge Foundry into Rook", "two of a kind", 1),
    ],
)
def test_bad_input_names_the_cause_and_logs_nothing(town, line, words, status):
    town.refuses(line, words, status=status)


def test_released_outputs_gain_no_places_or_factions(town):
    town.given("Lodge attack Court 4,4\nset Rook faction night").then("Rook", circle="night")
    assert len(town.json("cast")) == 5
    assert town.sql("SELECT (SELECT count(*) FROM characters), (SELECT count(*) FROM rolls)") == [
        (5, 0)
    ]
    assert town.json("stats factions")["factions"][0]["hits"] == 1


def test_about_finds_a_name_in_text_as_a_secret_one_is_found(town):
    town.given(
        "note Mother knows best\nscene Agnes's kitchen\nAda owes Agnes soup\nlink Ada Agnes ward"
    )
    known = town.json("about agnes")
    assert [entry["entry"] for entry in known["entries"]] == [15, 14, 12, 9]
    assert [(link["other"], link["text"]) for link in known["links"]] == [
        ("Red Court", "member"),
        ("Ada", "ward"),
    ]
    assert (known["threads"][0]["entry"], known["debts"][0]["reason"]) == (12, "soup")
    assert [
        one["name"] for one in town.json("cast --faction Court") + town.json("cast --search peace")
    ] == ["Mother Agnes"] * 2


def test_a_secret_detail_stands_beside_the_public_one(town):
    town.given("detail Agnes drive burn it all --secret")
    assert town.sheet("Agnes")["details"] == {"drive": "keep the peace"}
    town.then("Agnes", details={"drive": "burn it all"}).given("detail Agnes drive")
    assert town.sheet("Agnes")["details"] == {}
    assert town.given("reveal 13").sheet("Agnes")["details"] == {"drive": "burn it all"}


def test_a_thread_that_names_someone_secret_is_hidden_whole(town):
    town.given("npc Vesper --secret\nrumor Vesper poisoned the well")
    assert "poisoned" not in town.shows("threads") + town.shows("brief")
    assert [thread["secret"] for thread in town.json("threads --mc")] == [False, False, True]


def test_subjects_are_renamed_merged_and_seen_in_the_past_like_anyone(town):
    town.given(
        "place Foundery --role a-typo\nlink Ada Foundery territory\ndetail Foundry role forge"
    )
    town.given("merge Foundery into Foundry\nrename Foundry The Works").then(
        "Works", details={"role": "forge"}
    )
    assert town.sheet("Ada", "--at 14")["links"][0]["other"] == "The Works"
    assert town.sheet("Works", "--at 12")["details"] == {}


def test_full_resources_offer_an_asset(town):
    town.given("adjust Lodge resources +3\ntake 1 a barge")
    town.then("Lodge", strength=3, resources=0, assets__secure=["a barge"])


def test_downtime_counts_from_when_time_last_passed(town):
    town.given("Court search 3,3\nharm Bo 1\ntime-passes\nLodge develop 3,3\nAda word 3,3")
    due = town.json("downtime")
    assert [(one["name"], one["moved"]) for one in due["factions"]] == [
        ("Iron Lodge", True),
        ("Red Court", False),
    ]
    assert due["city_moves"][0] == {"who": "Ada", "made": ["Put Out the Word"], "allowed": 1}
    assert ([move["done"] for move in due["due"]], due["healing"]) == (
        [False],
        [{"who": "Bo", "harm": 1}],
    )


def test_a_spreadsheets_other_columns_become_details(town):
    Path("c.csv").write_text("name,Looks,Faction\nVic,tall,The Eels\nRook,grey,")
    town.given("import cast c.csv --details --secret").then("Vic", details={"looks": "tall"})
    assert [link["other"] for link in town.sheet("Vic", "--mc")["links"]] == ["The Eels"]
    assert town.then("Rook", details={"looks": "grey"}).sheet("Rook")["details"] == {}


def test_about_fits_a_screen_and_brief_two_in_a_long_campaign(town):
    lines = []
    for n in range(30):
        lines += [
            "session start",
            f"npc N{n}x",
            f"N{n}x owes Ada",
            f"Agnes owes N{n}x {'long ' * 30}",
        ]
        lines += [
            f"link N{n}x Agnes tie{n}",
            f"rumor Agnes did thing {n}",
            f"clock C{n}x",
            f"note Agnes {'on ' * 90}",
        ]
    Path("n.session").write_text("\n".join(lines))
    town.given("run n.session")
    for view, most in (("brief", 48), ("about Agnes", 24), ("about Ada", 24)):
        shown = town.shows(view).splitlines()
        assert (len(shown) <= most, max(map(len, shown)) <= 80) == (True, True)
    assert [npc["who"] for npc in town.json("brief")["quiet"]] == ["N0x", "N1x", "N2x"]


def test_an_asset_that_is_handed_on_stands_beside_its_like(cast):
    cast.given("asset Ada a barge\nasset Bo a barge\nasset Bo barge --to Ada")
    assert cast.sheet("Ada")["assets"]["secure"] == ["a barge", "a barge"]


def test_a_clock_is_tied_to_a_threat_that_starts_with_its_name(cast):
    cast.given("thread Flood is coming --threat\nclock Flood")
    assert "Clock Flood counts down to: Flood is coming" in cast.shows("clock Flood --threat 6")
    assert "counts down" not in cast.shows("thread Fire is coming --clock 4")


def test_a_clocks_name_is_found_without_its_punctuation(cast):
    cast.given('clock "St. Jude falls"\nclock "St Jude falls" +1\ntick "st jude"')
    assert [(one["name"], one["filled"]) for one in cast.json("clocks")] == [("St. Jude falls", 2)]


@pytest.mark.parametrize("field", ["Quest 2", "drive revenge"])
def test_set_keeps_its_reason_on_a_track_and_on_a_detail(cast, field):
    assert "(a vow)" in cast.given("clock Quest --for Ada").shows(f'set Ada {field} --why "a vow"')


def test_downtime_counts_each_roll_of_a_line(cast):
    cast.given("faction Crows night\nfaction Rats wild\ntime-passes")
    cast.given("roll Crows develop 4,4 --then roll Rats develop 5,5")
    assert [one["moved"] for one in cast.json("downtime")["factions"]] == [True, True]
