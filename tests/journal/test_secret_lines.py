"""Any line can be secret. What players see follows from the entries that they were told of."""

from pathlib import Path

import pytest

from journal import Campaign, NotAllowedError, RefusedError


@pytest.fixture
def city(cast):
    """The next entry is 10."""
    return cast.given(
        "faction Lodge power\nfaction Court night\nasset Lodge the mint\nsession start"
    )


def as_player(who, line):
    with Campaign.open("campaign.shadows") as campaign:
        return campaign.record(line, player=who)


def assets(table, options=""):
    return {one["name"]: one["assets"] for one in table.json(f"factions {options}")}


@pytest.mark.parametrize("change", ["--to Court", "--lose", "--vulnerable"])
@pytest.mark.parametrize("hiding", ["{} --secret", "{}\namend 10 --secret"])
def test_a_secret_change_to_a_public_thing_waits_for_reveal(city, change, hiding):
    before = assets(city)
    city.given(hiding.format(f"asset Lodge mint {change}"))
    assert assets(city) == before != assets(city, "--mc")
    assert "mint" not in city.shows("log --all --last 2").partition("#9")[2]
    assert assets(city.given("reveal 10")) == assets(city, "--mc") != before


def test_a_factions_turn_is_secret_with_all_that_is_taken_from_it(city):
    city.given("asset Court a barge\nclock The flood").given("Lodge attacks Court 4,3 --secret")
    city.given("take 1 barge\ntick flood --secret")
    assert (city.json("offers"), city.json("brief")["clocks"][0]["filled"]) == ([], 0)
    assert assets(city)["Court"]["secure"] == ["a barge"]
    city.refuses("take 9", "no offer 9")
    assert {offer["secret"] for offer in city.json("offers --mc")} == {True}
    assert "attack" not in city.shows("recap").lower()
    city.when("reveal 12").reminded("#13 Court loses an asset")
    assert assets(city)["Court"]["secure"] == []


def test_clearing_a_secret_detail_leaves_the_public_one(cast):
    cast.given("detail Rook home the mill").refuses("detail Rook home --secret", "no secret home")
    cast.then("Rook", details={"home": "the mill"})


def test_a_secret_factions_asset_stays_hidden_with_a_known_one(city):
    city.given("faction Cabal wild --secret\nasset Cabal a relic\nasset Cabal relic --to Lodge")
    city.given("asset Lodge a relic --vulnerable\nreport")
    assert "relic" not in Path("report.html").read_text("utf-8") + city.shows("log")
    assert assets(city.given("reveal Cabal"))["Lodge"]["vulnerable"] == ["a relic"]


def test_offers_are_as_secret_as_their_entry(city):
    city.given("Ada owes Rook hush --secret").when("refuse Ada Rook 5,5 --mc")
    assert (len(city.receipt["offers"]), city.json("offers")) == (2, [])
    with pytest.raises(RefusedError, match="no offers"):
        as_player("Ada", "take 1 --entry 11")
    assert city.given("take 1").json("debts") == []
    city.refuses("honor Ada Rook", "no Debt")
    assert len(city.given("reveal 10").json("debts")) == 2


def test_a_player_cannot_drop_gear_that_they_do_not_know_of(cast):
    cast.given("gear Ada tracking charm --secret")
    with pytest.raises(RefusedError, match="no gear"):
        as_player("Ada", "gear Ada tracking charm --drop")
    cast.then("Ada", gear=["tracking charm"])


def test_a_roll_on_someone_secret_is_as_if_it_had_not_been_made(cast):
    cast.given("npc Vesper --secret\nroll Bo figure --on Vesper 4,4")
    assert cast.sheet("Bo")["last_roll"] is None
    with pytest.raises(RefusedError, match="not rolled"):
        as_player("Ada", "hinder Ada Bo 6,6")
    cast.given("hinder Ada Bo 6,6").then("Bo", last_roll__total=6)
    assert "way" not in cast.shows("log")


def test_a_player_helps_the_roll_that_they_know_of(cast):
    cast.given("roll Bo cool 3,2\nroll Bo mind 4,4 --secret")
    as_player("Ada", "assist Ada Bo 6,6")
    assert cast.then("Bo", last_roll__total=8).sheet("Bo")["last_roll"]["total"] == 7


@pytest.mark.parametrize("player", ["Lin", None])
def test_a_secret_clock_does_not_catch_a_playbooks_track(cast, player):
    cast.given("pc Lin spectre\nclock trauma +3 --for Lin --secret")
    as_player(player, "use Lin anchor threatened")
    assert [clock["filled"] for clock in cast.json("brief --mc")["clocks"]] == [3, 1]
    cast.given("clock trauma +1 --for Lin\nclock trauma +2 --for Lin --secret")
    assert [clock["filled"] for clock in cast.json("brief --mc")["clocks"]] == [5, 2]


@pytest.mark.parametrize("line", ["note a pact", "Ada owes Rook a pact", "harm Rook 1 a pact"])
def test_undoing_the_amendment_that_hid_an_entry_makes_it_public_again(cast, line):
    cast.given(f"{line}\namend 6 {line} with Zed --secret")
    assert "pact" not in cast.shows("log --all")
    cast.given("undo")
    assert ("pact" in cast.shows("log"), "Zed" in cast.shows("log --all")) == (True, False)
    assert "pact" not in cast.given("redo").shows("log --all")
    assert "Zed" in cast.given("reveal 6").shows("log")


def test_what_was_revealed_is_not_hidden_again_in_silence(cast):
    cast.given("harm Rook 1 --secret\nreveal 6").refuses("amend 6 --secret", "strike the entry")


@pytest.mark.parametrize("line", ["init X --secret", "reveal 4 --secret", "undo --secret"])
def test_what_is_no_play_has_no_secret_option(cast, line):
    cast.refuses(line, "no option '--secret'", status=2)


def test_an_amendment_keeps_any_line_secret(cast):
    cast.given("harm Rook 1 --secret\namend 6 harm Sam 2").then("Sam", harm=2)
    assert cast.sheet("Sam")["harm"] == 0


def test_all_of_a_line_is_secret_if_a_part_is(cast):
    cast.given("harm Rook 1 --then die Sam --secret")
    assert (cast.sheet("Rook")["harm"], cast.sheet("Sam")["state"]) == (0, "active")


def test_a_pcs_own_tracks_show_without_the_secret_lines_words(cast):
    cast.given("""
        harm Ada 2 poison --secret
        forward Ada +1 --why an-omen --secret
        hold Ada 2 --secret
        hold Ada 3 --for visions --secret
        spend Ada 1 --for visions --secret
        set Ada advances.pending 2 --secret
        advance Ada stat mind --secret
        advance Ada move Reckless --secret
        set Ada player Mole --secret
    """)
    sheet = cast.sheet("Ada")
    assert (sheet["harm"], sheet["forward"], sheet["hold"], sheet["stats"]["mind"]) == (2, 1, 2, 1)
    assert (sheet["advances"], sheet["moves"]) == ({"taken": 2, "pending": 0}, [])
    assert not any(word in str(sheet) for word in ("poison", "omen", "visions", "Mole"))


def test_a_track_that_starts_in_an_entry_about_someone_secret_is_no_secret(cast):
    cast.given("pc Lin spectre\nnpc Vesper --secret\nuse Lin anchor threatened --on Vesper")
    assert cast.given("adjust Lin trauma +1").sheet("Lin")["clocks"]["trauma"]["filled"] == 2


def test_a_name_given_in_secret_is_a_secret_name(cast):
    cast.given("rename Rook Nightjar --secret\nharm Rook 1\nscene Nightjar's den")
    assert (cast.sheet("Rook")["harm"], cast.json("brief")["scene"]) == (1, "(secret)'s den")
    assert "Nightjar" not in cast.shows("log") + cast.shows("cast")


def test_a_debt_handed_to_someone_secret_stays_where_the_players_knew_it(cast):
    cast.given("Ada owes Rook\nnpc Vesper --secret\ntransfer Rook Ada to Vesper")
    assert [debt["creditor"] for debt in cast.json("debts")] == ["Rook"]


def test_a_secret_duplicate_comes_out_with_the_one_who_is_kept(cast):
    cast.given("npc Vesper --secret\nnpc Vespa --secret --role spy\nmerge Vespa into Vesper")
    assert "spy" not in cast.shows("log --all")
    assert "spy" in cast.given("reveal Vesper").shows("about Vesper")


def test_an_answer_on_a_shared_screen_tells_nothing_of_a_secret_change(city):
    city.given("die Sam --secret\nset Lodge size 3 --secret\nclock Doom\ntick Doom +3 --secret")
    city.refuses("harm Sam 1", "Something secret").refuses("harm Sam 1 --mc", "Sam is dead")
    city.refuses("die Rook --then revive Sam --then revive Sam", "neither dead")
    city.when("set Lodge size 2").reminded("It was 1.").when("tick Doom").reminded("1 of 6")


def test_all_that_the_players_cannot_see_is_marked_for_the_mc(city):
    city.given("""
        npc Vesper --secret
        Ada owes Vesper
        Bo owes Rook for Vesper
        Bo owes Sam
        clock Doom --secret
        note a pact --secret
        note rain
        scene Vesper's den
        harm Ada 1 by Vesper
        asset Lodge mint --vulnerable --secret
        set Lodge size 3 --secret
    """)

    def marked(line):
        return [row.strip() for row in city.shows(f"{line} --mc").splitlines() if "[secret]" in row]

    assert [row[:3] for row in marked("debts")] == ["#11", "#12"]
    assert len(marked("brief")) == 7
    assert [row.split()[0] for row in marked("about Lodge")] == [
        "Assets",
        "Untold",
        "Lately",
        "#19",
    ]
    assert "## Vesper's den (secret)" in city.shows("recap --mc")
    assert "reveal 10" in city.shows("log --mc --kind scene")
    city.given("report --mc")
    assert "<dt>Untold</dt><dd>size" in Path("report.html").read_text("utf-8")
    assert "3 [secret]" in marked("factions")[0]
    city.when("harm Vesper 1 --mc").reminded("secret until: reveal 10")
    city.when("scene Vesper again --mc").reminded("That name is hidden")
    assert not any("[secret]" in city.shows(line) for line in ("brief", "debts", "about Lodge"))


@pytest.mark.parametrize("option", ["", "--dry-run"])
def test_reveal_lists_what_it_brings_out(cast, option):
    cast.given("note Vesper waits\nnpc Vesper --secret --role spy\nAda owes Vesper a kiss")
    cast.given("note other --secret").when(f"reveal Vesper {option}")
    assert cast.receipt["notices"][:3] == [
        "Now shown: #6 Note: Vesper waits",
        "Now shown: #7 Vesper appears: an ordinary mortal; Vesper's role: spy",
        "Now shown: #8 Ada owes Vesper a Debt (a kiss)",
    ]
    assert "other" not in str(cast.receipt)


def test_the_mcs_report_never_replaces_the_players(cast):
    theirs = cast.given("note a pact --secret\nreport") and Path("report.html").read_bytes()
    assert "Wrote report-mc.html" in cast.shows("report --mc")
    assert "with secrets)</title>" in Path("report-mc.html").read_text("utf-8")
    cast.given("report --out ours.html").refuses("report --mc --out ours.html", "players' copy")
    assert Path("report.html").read_bytes() == theirs
    assert cast.json("report --mc") == {"files": ["report-mc.html"]}


def test_a_checkpoint_does_not_hide_a_note_on_a_name_that_was_taken_back(cast):
    cast.given("npc Vesper --secret\nundo\nnote Vesper is here\n" + "harm Rook 1\n" * 60)
    assert cast.json("brief")["notes"] == ["Vesper is here"]


def test_a_reveal_renews_a_checkpoint_that_was_made_without_it(cast):
    cast.given("harm Rook 1 --secret\n" + "note rain\n" * 60 + "reveal 6\nnote x --secret")
    with Campaign.open("campaign.shadows") as campaign, campaign._latest() as repository:
        assert repository.story.told.state.characters["4"].harm == 1
        assert not repository.story.history.is_whole


def test_a_thread_that_is_resolved_in_secret_is_open_everywhere(cast):
    cast.given("npc Vesper --secret\nsession start\nthread who rang\nresolve rang Vesper did")
    assert [thread["open"] for thread in cast.json("threads --all")] == [True]
    assert "Left hanging" in cast.shows("recap")


def test_a_player_cannot_log_in_secret(cast):
    with pytest.raises(NotAllowedError):
        as_player("Ada", "harm Ada 1 --secret")


@pytest.mark.parametrize(
    ("secret", "line", "word"),
    [
        ("hold Ada 2 --for Bishop", "spend Ada", "Bishop"),
        ("alias Rook Butcher", "harm Butcher 1", "harm"),
        ("transfer Rook Ada to Sam", "cash Sam Ada the bell", "bell"),
        ("asset Lodge mint --to Court", "asset Court mint --vulnerable", "vulnerable"),
        ("clock Flood --end", "clock Flood", "starts"),
        ("die Sam", "corrupt Bo --then revive Sam", "is back"),
    ],
)
def test_a_line_that_makes_sense_only_by_a_secret_is_secret_too(city, secret, line, word):
    city.given(f"Ada owes Rook\nclock Flood\n{secret} --secret")
    city.when(line).reminded("all the same: reveal 13")
    assert city.json("log")[-1]["entry"] == 11
    assert word in city.given("reveal 13").shows("log --last 2")


@pytest.mark.parametrize(
    "merge", ["merge Stranger into Rook --secret", "merge Stranger into Vesper"]
)
def test_someone_merged_in_secret_goes_on_under_the_name_that_is_known(cast, merge):
    cast.given(f"npc Stranger night\nnpc Vesper --secret\n{merge}\nAda owes Stranger x2")
    assert "Stranger cashes" in cast.shows("cash Stranger Ada")
    assert [debt["creditor"] for debt in cast.json("debts")] == ["Stranger"] * 2
    assert [debt["creditor"] for debt in cast.json("debts --mc")] == [merge.split()[3]] * 2


def test_someone_secret_can_turn_out_in_secret_to_be_someone_known(cast):
    cast.given("npc Vesper --secret --role spy\nAda owes Vesper")
    cast.refuses("merge Vesper into Rook", "--secret").given("merge Vesper into Rook --secret")
    assert (cast.json("debts"), cast.sheet("Rook")["details"]) == ([], {})
    cast.given("reveal Vesper")
    assert (cast.sheet("Rook")["owed"], cast.sheet("Vesper")["details"]) == (1, {"role": "spy"})


@pytest.mark.parametrize("verb", ["rename", "alias"])
def test_a_secret_name_is_revealed_by_itself(cast, verb):
    cast.given(f"{verb} Rook Nightjar --secret\nnote x --secret\nreveal night")
    assert (cast.sheet("Nightjar")["id"], cast.json("brief")["notes"]) == ("4", [])


def test_what_waits_on_a_struck_secret_is_marked_and_can_come_out(city):
    city.given("set Court size 2\nLodge attacks Court 6,6 --secret\ntake 2\nstrike 11")
    assert (city.json("log --mc")[-1]["reveal"], city.sheet("Court")["size"]) == ([11], 2)
    assert city.given("reveal 11").sheet("Court")["size"] == 1
    city.refuses("reveal 11", "no such secret")


def test_what_has_ended_in_secret_is_marked_for_the_mc(cast):
    cast.given("gear Ada a knife\nrumor the bell\nAda owes Rook\ngear Ada knife --drop --secret")
    cast.given("resolve bell it was Sam --secret\nforgive Rook Ada --secret")
    assert "a change of facts and debts [secret]" in cast.shows("sheet Ada --mc")
    assert "[resolved: it was Sam] [secret]" in cast.shows("threads --mc")
    cast.refuses("resolve bell who knows", "Something secret")


def test_a_secret_session_warns_of_the_numbers(cast):
    cast.when("session start --secret").reminded("numbers go without it")


def test_an_offer_that_is_taken_with_a_secret_name_stays_open_to_the_players(cast):
    offers = cast.given("npc Vesper --secret\nroll Ada escape 6,6").json("offers")
    assert (cast.given("take 2 Vesper").json("offers"), cast.json("log")[-1]["entry"]) == (
        offers,
        7,
    )


def test_a_player_cannot_take_an_offer_whose_words_name_someone_secret(cast):
    Path("house-rules.toml").write_text(
        '[moves.hex]\nname = "Hex"\nuse.choose = [{ heal = 1 }, { hold = 1, given = "for Vesper" }]'
    )
    cast.given("use Ada hex\nnpc Vesper --secret")
    with pytest.raises(NotAllowedError):
        as_player("Ada", "take 2 --entry 6")


def test_what_was_hidden_later_is_hidden_as_it_was_logged_too(cast):
    cast.given("harm Rook 2\nnote rain\namend 6 --secret")
    assert cast.sheet("Rook", "--at 7 --as-logged")["harm"] == 0
