"""The night and the records, on evenings small enough to work out on paper."""

import pytest

import projections
from journal import Campaign, StorageError
from projections import converse
from tests.table import lines_of

HIT, MISS = "roll Ada mind 6,6\n", "roll Ada mind 1,1\n"  # at +0, which hits 21 times in 36


def words(text):
    return " ".join(text.split())


def turns(table, options=""):
    points = table.json(f"stats night {options}")["turning_points"]
    return [(turn["kind"], turn["who"], turn["other"], turn["value"]) for turn in points]


def records(table, options=""):
    rows = table.json(f"stats records {options}")["records"]
    return {row["record"]: (row["who"], row["value"], row["entry"]) for row in rows}


def test_luck_takes_each_rolls_own_chance(cast):
    cast.given("""
        session start
        roll Ada blood 1,2
        roll Ada heart 6,6
        roll Bo mind 1,1
        roll Bo mind --total 9
    """)
    # They hit 30, 15 and 21 times in 36. None hits in 6*21*15 of 36**3 ways, and just one in
    # 30*21*15 + 6*15*15 + 6*21*21.
    [luck] = cast.json("stats night")["luck"]
    assert list(luck.values())[:7] == [3, 1, 1.83, 32.87, 95.95, "too few to tell", 1]
    assert "This leaves out 1 roll with no dice logged." in words(cast.shows("stats night"))


@pytest.mark.sample(2)
@pytest.mark.parametrize(
    ("hits", "misses", "verdict", "said"),
    [
        (0, 4, "too few to tell", "on about 1 night in 33. But that is too few rolls"),
        (0, 5, "unlucky", "badly or worse on about 1 night in 79. The dice really were bad."),
        (5, 0, "too few to tell", "well or better on about 1 night in 15. But that is too few"),
        (6, 0, "lucky", "on about 1 night in 25. The dice really were good."),
        (3, 3, "as expected", "badly or worse on 49 nights in 100. That is ordinary luck."),
        (1, 4, "as expected", "on about 1 night in 10. That is poor luck, though nothing rare."),
        (0, 20, "unlucky", "on fewer than 1 night in a million"),
    ],
)
def test_the_verdict_is_as_sure_as_the_rolls_allow(cast, hits, misses, verdict, said):
    cast.given("session start\n" + HIT * hits + MISS * misses)
    [luck] = cast.json("stats night")["luck"]
    assert (luck["verdict"], luck["as_bad_pct"] > 0) == (verdict, True)
    assert said in words(cast.shows("stats night"))


def test_a_roll_that_could_not_miss_or_hit_is_no_luck(table):
    table.given("init Old --edition 1\npc Ada --circle night\nsession start")
    table.given("roll Ada mind --mod +9 1,1\nroll Ada mind --mod -9 6,6")
    [luck] = table.json("stats night")["luck"]
    assert list(luck.values())[:5] == [2, 1, 1, 100, 100]


def test_thousands_of_rolls_in_one_night_are_judged(cast):
    with Campaign.open("campaign.shadows") as campaign:
        campaign.record_all(["session start", *lines_of((HIT * 7 + MISS * 5) * 200)])
        [luck] = projections.stats(campaign, "night")["luck"]
    assert list(luck.values())[:4] == [2400, 1400, 1400, pytest.approx(50.8, abs=0.1)]


def test_called_totals_are_not_judged(cast):
    cast.given("session start\nroll Ada mind --total 3")
    assert "so luck cannot be judged" in cast.shows("stats night")


def test_luck_says_why_it_has_nothing_to_judge(cast):
    cast.given("roll Ada mind --total 3")
    assert "with both its dice" in cast.shows("stats luck --part pcs")
    assert cast.json("stats luck")["unjudged"] == [{"who": "Ada", "rolls": 1}]


def test_a_trend_has_a_place_for_each_session_up_to_the_one_asked_for(cast):
    cast.given("session start\nharm Ada 1\nsession start\npc Cy imp\nharm Cy 2\nsession start")
    trends = cast.json("stats trends --session 2")
    assert [row["trend"] for row in trends["pcs"]] == [[1, 1], [None, 2]]
    assert [row["trend"] for row in trends["trends"]] == [[1, 2]]


def test_play_with_no_session_is_not_taken_for_no_play(cast):
    assert "No session has begun" in cast.given(HIT).shows("stats night")


def test_help_and_hindrance_that_turned_a_roll(cast):
    cast.given("""
        session start
        roll Ada mind 3,3
        assist Bo Ada 6,6
        roll Bo mind 4,4
        hinder Ada Bo 6,6
        roll Ada mind 5,4
        assist Bo Ada 6,6
    """)
    assert turns(cast) == [
        ("saved by help", "Ada", "Bo", 7),
        ("spoiled by hindrance", "Bo", "Ada", 6),
    ]
    assert "Saved by help: Bo turned Ada's 6 into 7 (mind), #7" in cast.shows("stats night")
    assert turns(cast.given("strike 8")) == [("spoiled by hindrance", "Bo", "Ada", 6)]


def test_the_closest_call_is_of_someone_who_lived(cast):
    cast.given("session start\nroll Ada blood 4,1\nroll Ada heart 4,4\nharm Bo 2\nharm Rook 9")
    assert cast.json("stats night")["turning_points"][0]["entry"] == 8  # the less likely 7
    assert turns(cast.given("harm Bo 1 --by Rook")) == [("closest call", "Bo", "Rook", 2)]
    assert turns(cast.given("harm Ada 4")) == [("closest call", "Ada", None, 1)]
    assert turns(cast.given("harm Ada 2 --die")) == [
        ("death", "Ada", None, None),
        ("closest call", "Bo", "Rook", 2),
    ]


def test_a_record_must_be_beaten_and_follows_corrections(cast):
    cast.given("session start\nharm Rook 3")
    assert turns(cast) == []
    cast.given("session start\nharm Sam 3")
    assert (turns(cast), records(cast)["hardest hit"]) == ([], ("Rook", 3, 7))
    cast.given("amend 9 harm Sam 4 --by Ada")
    assert "New record: hardest hit (Sam, 4 harm; it was 3), #9" in cast.shows("stats night")
    assert turns(cast.given("insert 7 harm Rook 5")) == []


def test_a_streak_runs_in_the_order_of_the_story(cast):
    cast.given("session start\n" + HIT * 2 + "roll Bo mind 1,1\nsession start\n" + HIT * 3)
    assert records(cast)["longest streak of hits"] == ("Ada", 5, 13)
    assert records(cast, "--session 2")["longest streak of hits"] == ("Ada", 3, 13)
    cast.given(f"insert 13 {MISS}")
    assert records(cast)["longest streak of hits"] == ("Ada", 4, 12)
    assert "longest streak of hits" not in records(cast, "--who Bo")


def test_an_absence_is_news_once_and_ends_with_a_death(cast):
    cast.given("session start\nharm Rook 1\nharm Sam 1\nsession start\nharm Sam 1")
    cast.given("session start\nharm Rook 1\nsession start\nharm Rook 1")
    assert turns(cast) == [("record", "Sam", None, 2)]
    assert turns(cast.given("session start\nharm Rook 1")) == []
    cast.given("session end\ndie Sam\nsession start\nharm Rook 1")
    assert records(cast)["longest absence of an NPC"] == ("Sam", 3, 10)


def test_what_befell_a_pc_as_an_npc_is_an_npcs(cast):
    cast.given("session start\nharm Rook 1\nharm Sam 4\ndie Sam\nharm Ada 1\nsession start")
    cast.given("pc Sam spectre --was Sam\nsession start\npc Rook imp --was Rook\nsession start")
    assert cast.sql("SELECT kind FROM night_turns") == []
    assert records(cast)["most harm in a night"] == ("Ada", 1, 10)
    assert records(cast)["longest absence of an NPC"] == ("Rook", 1, 7)


def test_a_debt_from_someone_secret_is_as_old_as_its_handing_on(cast):
    cast.given("npc Zed --secret\ndebt Ada owes Zed\nsession start\ntransfer Zed Ada to Bo --mc")
    cast.given("session start\nsession start")
    assert records(cast)["oldest Debt"][:2] == ("Ada", 2)
    assert records(cast, "--mc")["oldest Debt"] == ("Ada", 3, 7)


def test_the_fullest_night_fits_one_screen(cast):
    cast.given(("session start\n" + HIT + MISS + HIT + HIT + MISS + "harm Ada 1\nheal Ada\n") * 3)
    cast.given("session start\ncorrupt Ada\nsession start\ncorrupt Ada 5\nintimacy Ada Rook")
    cast.given("roll Ada mind 3,3\nassist Bo Ada 6,6\n" * 4 + "roll Ada mind --total 15\n")
    cast.given("debt Ada owes Bo\nharm Ada 4\ndie Bo")
    lines = cast.shows("stats night").splitlines()
    assert len(lines) <= 24
    assert max(map(len, lines)) <= 80
    labels = {line.partition(":")[0] for line in lines}
    assert labels >= {"Death", "Saved by help", "Closest call", "New record"}
    assert lines[-1].endswith("more, add: --part turning_points")


def test_a_sessions_end_tells_the_night_briefly(cast):
    cast.given("session start\n" + MISS * 6 + "harm Bo 4")
    assert "hits" not in cast.shows("session end --dry-run")
    told = words(cast.shows("session end"))
    assert "0 hits in 6 rolls. Fair dice would give 3.5, and" in told
    assert "Closest call: Bo had 1 box left after a hit, #13 For the whole night: stats" in told
    cast.given("undo")
    assert list(cast.json("session end")) == ["entry", "events", "notices", "offers"]
    assert "hits" not in cast.given("undo").shows("session start")
    assert "night" not in cast.shows("session end")  # nothing happened in this one


def test_the_night_that_ended_is_told_though_another_has_begun(cast, monkeypatch):
    cast.given("session start\n" + MISS * 2)
    with Campaign.open("campaign.shadows") as campaign:
        record_all = campaign.record_all

        def and_then_another(*lines, **how):
            receipts = record_all(*lines, **how)
            cast.given("session start\n" + HIT)
            return receipts

        monkeypatch.setattr(campaign, "record_all", and_then_another)
        assert "0 hits in 2 rolls" in converse(campaign, "session end").text


def test_an_end_is_logged_though_its_figures_fail(cast, monkeypatch):
    def fail(*_, **__):
        raise StorageError("Entry 3 is damaged.", "See: verify")

    monkeypatch.setattr(projections, "stats", fail, raising=False)
    told = cast.given("session start").shows("session end")
    assert "#7 Session ends" in told
    assert "The night has no figures. Entry 3 is damaged." in told


def test_secret_play_moves_no_figure(cast):
    play = "session start\n{}\nroll Ada mind 3,3\nharm Rook 1\ndebt Rook owes Ada\n{}\n"
    cast.given(play.format("note a --secret", "note b --secret") * 2)
    reports = [f"stats {name}" for name in ("night", "records", "debts", "trends", "luck")]
    before = list(map(cast.shows, reports))
    cast.given("""
        amend 7 roll Ada mind 6,6 --secret
        amend 11 debt Sam owes Rook --secret
        amend 13 harm Sam 9 --secret
        amend 17 die Rook --secret
    """)
    assert list(map(cast.shows, reports)) == before
    assert all(cast.shows(f"{one} --mc") != was for one, was in zip(reports, before, strict=True))


@pytest.mark.sample(5)
@pytest.mark.parametrize(
    ("question", "verb"),
    [
        ("who is luckiest?", "luck --part pcs"),
        ("Who's the unluckiest player", "luck --part pcs"),
        ("who was luckiest in session 2?", "luck --part pcs --session 2"),
        ("who had the worst dice tonight?", "luck --part pcs --session 3"),
        ("is Wren unlucky?", "luck --who Wren"),
        ("was tonight really that bad?", "night"),
        ("how were the dice tonight?", "night"),
        ("was that a record?", "night"),
        ("how did session 1 go?", "night --session 1"),
        ("what is the oldest debt?", "records"),
        ("who has the longest miss streak?", "records"),
        ("who took the most harm?", "harm"),
        ("who gets the least spotlight?", "spotlight"),
        ("which move does Wren use most?", "moves --who Wren"),
        ("who can Wren call on?", "debts --part leverage --who Wren"),
        ("what is Idris's hit rate?", "rolls --part pcs --who Idris"),
        ("what is Wren's best roll?", "records --who Wren"),
        ("what was the hardest hit in session 2?", "records --session 2"),
        ("stats night Wren", "night --who Wren"),
        ("how can we reach Teodor?", "debts --part chains --who Teodor"),
    ],
)
def test_a_question_in_words(sample, question, verb):
    with Campaign.open("campaign.shadows") as campaign:
        reply = converse(campaign, question)
    assert (reply.kind, reply.text) == ("view", sample.shows(f"stats {verb}"))


def test_stats_of_someone_is_still_their_sheet(cast):
    assert cast.shows("stats Ada") == cast.shows("stats for Ada") == cast.shows("sheet Ada")
    cast.given("npc Zed --secret").refuses("stats Zed", "is not a report", status=2)


def test_a_question_that_is_not_understood_is_not_taken_for_one_about_a_clock(cast):
    cast.given('clock "Rook\'s patience" +1')
    assert cast.shell("what is Ada's favourite dish?").status == 2
    assert "help stats" in cast.shell("which circle do we meet most?").err
