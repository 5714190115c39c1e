"""`setup`: what each playbook still lacks, and asking for it in turn."""

from collections import Counter
from pathlib import Path

import pytest

import projections
from journal import Campaign, NotAllowedError
from journal.domain.rulebook import Rulebook
from projections import converse
from tests.asking import Asking
from tests.table import ROOT

# From the playbooks, and not from our data files: how many moves and powers are picked, which
# features are subjects, and who owes whom. Una, Due and Tre answer the three Debts in turn.
SHEETS = {
    "aware": (3, {"relationship": "npc npc npc"}, "Una>Kit Kit>Due Kit>Tre"),
    "fae": (
        5,
        {"court": "faction", "monarch": "npc", "rival": "npc"},
        "Una>Kit Due>Kit Kit>Tre Kit>monarch Kit>monarch Kit>rival",
    ),
    "hunter": (3, {"society": "faction", "safe house": "place"}, "Kit>Una Kit>Due Tre>Kit"),
    "imp": (
        2,
        {"establishment": "place", "investor": "npc"},
        "Una>Kit Una>Kit Due>Kit Kit>Tre Kit>Tre Tre>Kit Tre>Kit" + " investor>Kit" * 3,
    ),
    "oracle": (2, {"benefactor": "npc"}, "Kit>Una Kit>Una Kit>Due Tre>Kit"),
    "spectre": (
        2,
        {"anchor": "npc place npc place"},
        "Una>Kit Kit>Due Kit>Due Tre>Kit Tre>Kit",
    ),
    "sworn": (2, {"masters": "faction"}, "Kit>Una Due>Kit Kit>Tre"),
    "tainted": (2, {"patron": "npc"}, "Una>Kit Kit>Due Kit>Tre" + " Kit>patron" * 3),
    "vamp": (2, {"harbor": "place", "web": "npc npc"}, "Kit>Una Kit>Una Due>Kit Tre>Kit"),
    "veteran": (2, {"workshop": "place"}, "Una>Kit Due>Kit Kit>Tre"),
    "wizard": (
        3,
        {"ward": "npc", "entruster": "npc", "sanctum": "place"},
        "Una>Kit Kit>Due Kit>Due Tre>Kit",
    ),
    "wolf": (1, {"territory": "place"}, "Kit>Una Kit>Due Tre>Kit"),
}
PARTIES = {"debt1": "Una", "debt2": "Due", "debt3": "Tre"}
NAMES = ["Ash", "Birch", "Cedar", "Elm", "Fir", "Gorse", "Hazel", "Ivy", "Juniper", "Larch"]


@pytest.fixture
def campaign(table):
    with Campaign.create("campaign.shadows", "Harbor Lights") as created:
        yield created


@pytest.fixture
def mc(campaign):
    return Asking(campaign)


def steps(table, who):
    return {row["step"]: row for row in table.json(f"setup {who}")["pcs"][0]["steps"]}


def open_steps(table, who):
    return [key for key, row in steps(table, who).items() if not row["done"]]


def an_answer(row, names):
    """What a player would say, from the form that the step shows. They take the first case."""
    blank, *cases = row["answer"].removesuffix(", ...").split()
    if row["takes"] == "boosts":
        return "mind, night"
    if row["options"]:
        preferred = sorted(row["options"], key=lambda name: name != "Safe House")
        return ", ".join(preferred[: row["left"]])
    if blank == "WHO":
        return " ".join([PARTIES[row["step"]], *(case.split("|")[0] for case in cases)])
    if row["step"] == "investor":
        return f"{next(names)}, power"
    sorts = [" (person)", " (place)"] * 2 if cases else [""] * row["left"]
    return ", ".join(next(names) + sort for sort in sorts)


def test_the_sheets_here_are_of_every_playbook():
    assert set(SHEETS) == {key for key, book in Rulebook().playbooks().items() if book.setup}
    assert len(SHEETS) == 12


@pytest.mark.sample(4)
@pytest.mark.parametrize("way", ["asked", "listed"])
@pytest.mark.parametrize("playbook", SHEETS)
def test_each_playbook_goes_through_setup_to_a_complete_sheet(table, mc, playbook, way):
    table.given(f"npc Una\nnpc Due\nnpc Tre\npc Kit {playbook}")
    before, names = table.sheet("Kit"), iter(NAMES)
    mc.types("setup Kit")
    while row := next((row for row in steps(table, "Kit").values() if not row["done"]), None):
        head = mc.campaign.head
        if way == "asked":
            mc.asks(f"Kit's {row['step']}?").types(an_answer(row, names))
        else:
            table.when(row["command"].replace(row["answer"], an_answer(row, names)))
            assert "playbook gives" not in " ".join(table.receipt["notices"])
        assert mc.campaign.head == head + 1, mc.reply.text
    assert f"Kit, the {playbook.title()}: ready" in table.shows("setup Kit")
    if way == "asked":
        assert mc.sees("Kit is ready to play").reply.question == ""

    picks, features, debts = SHEETS[playbook]
    sheet = table.sheet("Kit")
    assert len(sheet["moves"]) == picks
    assert sheet["stats"]["mind"] == before["stats"]["mind"] + 1
    assert sheet["ratings"]["night"] == before["ratings"]["night"] + 1
    assert sheet["corruption_trigger"] in " ".join(table.shows("sheet Kit").split())
    kinds, called = {}, {}
    for link in sheet["links"]:
        kinds.setdefault(link["text"], []).append(table.sheet(link["other"])["kind"])
        called[link["other"]] = link["other"] if link["other"] in PARTIES.values() else link["text"]
    assert {feature: " ".join(some) for feature, some in kinds.items()} == features
    owing = [
        ">".join(called.get(debt[side], debt[side]) for side in ("debtor", "creditor"))
        for debt in table.json("debts")
    ]
    assert Counter(owing) == Counter(debts.split())
    assert all(debt["reason"] for debt in sheet["debts"])


@pytest.mark.parametrize(
    ("playbook", "answer", "owes", "owed"),
    [
        ("fae", "debt3 Rook botched", 0, 1),
        ("fae", "debt3 Rook owes Kit", 0, 1),
        ("oracle", "debt3 Rook unforgiven, she lied", 0, 2),
        ("veteran", "debt1 Rook 2", 0, 2),
        ("veteran", "debt1 Rook x3", 0, 3),
        ("veteran", "debt1 Rook 2 she never listens", 0, 2),
        ("wolf", "debt1 Kit owes Rook for the rent", 1, 0),
        ("wolf", "debt3 Old Tom, night 2", 0, 1),
    ],
)
def test_an_answer_can_decide_the_debts(cast, playbook, answer, owes, owed):
    cast.given(f"pc Kit {playbook}\npick Kit {answer}").then("Kit", owes=owes, owed=owed)


@pytest.mark.parametrize(
    ("playbook", "step", "numbers"),
    [
        ("hunter", "society", {"circle": "mortalis", "size": 2, "strength": 2}),
        ("sworn", "masters", {"circle": "power", "size": 3, "strength": 3}),
        ("fae", "court", {"circle": "wild", "size": None, "strength": None}),
        ("wizard", "entruster", {"circle": "power", "status__power": 3}),
    ],
)
def test_a_feature_starts_with_its_playbooks_numbers(cast, playbook, step, numbers):
    cast.given(f"pc Kit {playbook}\npick Kit {step} Vesper").then("Vesper", **numbers)


def test_a_feature_can_be_someone_who_is_in_the_city(cast):
    cast.when("pick Bo monarch Rook").logged("fact_noted", *["debt_incurred"] * 2, "step_picked")
    assert [one["name"] for one in cast.json("cast")] == ["Ada", "Bo", "Rook", "Sam"]


def test_an_offer_names_the_feature(cast):
    cast.given("pick Bo monarch Queen Mab\nuse Bo faerie magic\ntake 3")
    assert [(d["creditor"], d["reason"]) for d in cast.json("debts")][-1] == (
        "Queen Mab",
        "Faerie Magic",
    )


@pytest.mark.parametrize(
    ("lines", "notice"),
    [
        ("pick Ada moves Bloodhound, Reckless", "That makes 2 for Ada's moves"),
        ("pick Ada moves Bloodhound\nlearn Ada Reckless", "That makes 2 for Ada's moves"),
        ("pc Cy wolf --moves Bloodhound,Reckless", "That makes 2 for Cy's moves"),
        ("pick Ada gear a knife, a chain, a bat", "That makes 3 for Ada's gear"),
        ("pick Ada qualities fast, big, quiet, keen", "That makes 4 for Ada's qualities"),
        ("pick Ada territory Pier\npick Ada territory Yard", "That makes 2 for Ada's territory"),
        ("pick Ada debt1 Bo\npick Ada debt1 Rook", "That makes 2 for Ada's debt1"),
        ("pick Ada boosts mind", "Ada already had that boost"),
    ],
)
def test_a_pick_beyond_the_count_is_logged_with_a_notice(cast, lines, notice):
    *before, last = lines.split("\n")
    cast.given("\n".join(before)).when(last).reminded(notice)
    assert cast.receipt["entry"] == 6 + len(before)


def test_the_notice_names_an_earlier_answer_only_if_there_is_one(cast):
    assert "amend" not in cast.shows("pick Ada moves Bloodhound, Reckless")
    assert "amend 6 ANSWER" in cast.shows("pick Ada moves Alpha Dog")


def test_a_move_from_an_advance_is_no_starting_pick(cast):
    cast.given("set Ada advances.pending 1\nadvance Ada move Reckless")
    assert "moves" in open_steps(cast, "Ada")
    assert not cast.when("pick Ada moves Bloodhound").receipt["notices"]


@pytest.mark.parametrize(
    ("line", "words", "status"),
    [
        ("pick Ada teritory The Docks", ["no step called", "territory"], 1),
        ("pick Ada moves Bloodbound Hunt", ["Bloodhound is close"], 1),
        ("pick Ada moves Bloodhound, Flying", ["not one of Ada's moves"], 1),
        ("pick Bo moves Faerie Magic", ["Bo starts with Faerie Magic"], 1),
        ("pick Ada territory Rook", ["Rook is an NPC", "takes a place"], 1),
        ("pick Ada debt1 Ada", ["their own answer"], 1),
        ("pick Ada debt1 Rokk", ["Rook"], 1),
        ("pick Ada debt1 Rook owes Ada", ["not the Debt", "You owe them"], 1),
        ("pick Bo debt3 Rook", ["--case done or botched"], 1),
        ("pick Cy investor Finch", ["Of which Circle is Finch?"], 1),
        ("pick Rook moves Bloodhound", ["Rook"], 1),
        ("pick Ada debt1 WHO", ["in place of WHO"], 2),
        ("pick Ada debt1 Bo --case botched", ["has no cases"], 2),
        ("pick Ada territory 2", ["needs words", "Name your territory"], 2),
        ("pick Ada qualities 1, 3 and 4", ["needs words"], 2),
        ("pick Bo monarch yes", ["needs words"], 2),
        ("pick Ada territory", ["needs an answer", "Name your territory"], 2),
    ],
)
def test_a_bad_answer_logs_nothing(cast, line, words, status):
    cast.given("pc Cy imp").refuses(line, *words, status=status)


def test_what_was_typed_by_hand_counts(cast):
    cast.given("""
        learn Ada Bloodhound
        place The Docks
        link Ada Docks territory
        detail Ada qualities fast, big and quiet
        gear Ada a knife
        debt Rook owes Ada shelter
        debt Ada owes Sam a good word
    """)
    assert open_steps(cast, "Ada") == ["weaknesses", "gear", "debt2"]
    assert steps(cast, "Ada")["gear"]["left"] == 1


def test_a_debt_between_two_pcs_answers_one_question_and_none_after_play_starts(cast):
    cast.given("debt Ada owes Bo a word\nroll Ada cool 4,4\ndebt Ada owes Rook a job")
    assert [key for key in open_steps(cast, "Ada") if "debt" in key] == ["debt2", "debt3"]
    assert [key for key in open_steps(cast, "Bo") if "debt" in key] == ["debt1", "debt2", "debt3"]


def test_a_struck_answer_is_asked_again_and_an_amended_one_is_replaced(cast):
    cast.given("pick Ada territory The Docks\npick Ada debt1 Bo\npick Ada gear skip")
    cast.given("amend 6 pick Ada territory The Quay\nstrike 7")
    found = steps(cast, "Ada")
    assert (found["territory"]["have"], found["debt1"]["done"]) == (["The Quay"], False)
    assert found["gear"]["skipped"]
    assert [place["name"] for place in cast.json("places")] == ["The Quay"]


def test_a_secret_answer_shows_only_to_the_mc(cast):
    cast.given("pick Bo monarch Zqueen --secret")
    assert "Zqueen" not in cast.shows("setup") + cast.shows("sheet Bo") + cast.shows("debts")
    assert "monarch" in open_steps(cast, "Bo")
    assert "[x] monarch       Zqueen" in cast.shows("setup Bo --mc")


def test_a_hub_adds_a_resident_and_a_tie(cast):
    assert "resident" not in steps(cast, "Ada")
    cast.given("hub Downtown\npick Ada resident Rook\npick Ada tie Bo, old flatmates")
    assert [(d["debtor"], d["creditor"]) for d in cast.json("debts")] == [("Rook", "Ada")]
    assert open_steps(cast, "Bo")[-2:] == ["resident", "tie"]
    cast.refuses("pick Bo tie Rook", "takes a PC")


def test_the_first_edition_is_asked_for_its_numbers(table):
    table.given("init Old --edition 1\npc Kit wolf")
    assert open_steps(table, "Kit") == ["stats", "ratings"]
    table.given("pick Kit stats 1,-1,0,2\npick Kit ratings 0,1,-1,1")
    table.then("Kit", stats__spirit=2, ratings__power=-1)
    assert "hub" not in table.shows("setup")


def test_house_rules_have_steps_and_hubs_of_their_own(cast):
    Path("house-rules.toml").write_text("""
        [playbooks.dragon]
        home = "wild"
        corruption = "You give gold away."
        setup.herald = { takes = "person", circle = "night", status = 1, owed = 2, ask = "Who?" }
        [hubs.docks]
        name = "Docklands"
        [moves.smuggle]
        name = "Smuggle"
        hub = "docks"
        rolls = "mind"
    """)
    cast.given("pc Ash dragon\npick Ash herald Finch\nhub Docklands\nroll Ada smuggle 4,4")
    cast.then("Ash", owed=2, corruption_trigger="You give gold away.")
    cast.then("Finch", status__night=1)


def test_the_questions_take_an_empty_journal_to_its_first_pc(table, mc):
    mc.types("setup").asks("Is tonight session zero?").types("y").asks("Keep the usual?")
    mc.types("y").asks("Next PC?").types("Ada wolf, played by Sam").asks("Next PC?")
    mc.types("").asks("Which hub?").types("downtown").asks("Ada's boosts?")
    mc.types("blood and night").asks("Ada's moves?").types("stop")
    assert mc.reply.question == ""
    table.then("Ada", player="Sam", stats__blood=2, ratings__night=2)
    assert table.json("log")[-1]["session"] == 0
    mc.types("setup").asks("Ada's moves?")


def test_a_table_that_has_played_before_gives_its_number(table, mc):
    mc.types("setup", "21").sees("Session 21 starts")


def test_a_step_is_left_skipped_or_taken_back(table, mc):
    table.given("pc Ada wolf +blood +night")
    mc.types("setup Ada", "").asks("Ada's territory?").types("The Docks").asks("Ada's qualities?")
    mc.types("undo").asks("Ada's territory?").types("The Quay", "skip").asks("Ada's weaknesses?")
    mc.types("stop", "setup Ada").asks("Ada's moves?").types("").asks("Ada's weaknesses?")
    assert [place["name"] for place in table.json("places")] == ["The Quay"]


def test_a_command_or_a_slip_leaves_the_question_open(table, mc):
    table.given("pc Ada wolf +blood +night")
    mc.types("setup Ada", "npc Rook power 2").sees("Rook appears").asks("Ada's moves?")
    mc.types("sheet Ada").sees("Blood").asks("Ada's moves?")
    mc.types("Flying").sees("not one of Ada's moves").asks("Ada's moves?")
    mc.types("Bloodhound", "Mark Street").sees("A place: Mark Street")


def test_an_answer_that_raises_a_question_comes_back_to_the_steps(table, mc):
    table.given("pc Bo fae\nnpc Rook")
    mc.types("setup Bo", *[""] * 7).asks("Bo's debt1?").types("Finch").asks("Add Finch as an NPC?")
    mc.types("night").asks("Bo's debt2?").types("Stranger", "n").asks("Bo's debt2?")
    mc.types("Rook", "Rook", "botched").sees("No more questions")
    table.then("Bo", owed=3, owes=0).then("Finch", circle="night")


def test_two_people_set_up_at_once_and_no_step_is_asked_twice(table, campaign):
    table.given("pc Ada wolf +blood +night\npc Bo fae +heart +power")
    one, other = Asking(campaign).types("setup Ada"), Asking(campaign).types("setup Ada")
    other.types("Bloodhound", "The Docks").asks("Ada's qualities?")
    table.given("rename Ada Eve")
    one.types("").asks("Eve's qualities?")
    other.types("fast, big, quiet").asks("Eve's weaknesses?")
    table.then("Eve", details={"qualities": "fast, big, quiet"})


def test_a_player_can_look_at_their_steps_and_answer_only_their_own(table, campaign):
    table.given("pc Ada wolf\npc Bo fae")
    listed = converse(campaign, "setup Ada", player="Ada")
    assert (listed.data, listed.question) == (projections.setup(campaign, "Ada"), "")
    with pytest.raises(NotAllowedError):
        converse(campaign, "pick Ada territory The Docks", player="Bo")


def test_the_sample_campaign_opens_with_a_whole_session_zero(table):
    assert table.shell("run", ROOT / "sessions" / "0-cast.session").status == 0
    assert [pc["ready"] for pc in table.json("setup")["pcs"]] == [True] * 4
    assert table.sql("SELECT session FROM sessions") == [(0,)]


@pytest.mark.parametrize("line", ["Ada picks Bloodhound", "learn Ada Bloodhound"])
def test_a_move_that_was_picked_in_words_can_be_changed_in_words(cast, line):
    cast.given(f"{line}\nnote rain\nAda takes Reckless instead of Bloodhound")
    cast.then("Ada", moves=["Reckless"])
