"""A line that is not taken offers lines that would be."""

import json
import random
from pathlib import Path

import pytest

import projections
from journal import Campaign, JournalError
from journal.language.english.phrasebook import phrasebook
from tests.table import all_verbs

TABLES = Path(__file__).parent / "tables"
ODD = ["--", "--then", ";", '"', "@2", "@99", "--mc", "--why", "—ap", "?", "4,3", "7,9", "2d6+1"]
ODD += ["(", "'s", "ハル", "\x1b", "+1", "-1", "0", "100", "3/6", "->", "last", '"a b"', "٣", "²"]


def refusal(campaign, line, **how):
    with pytest.raises(JournalError) as raised:
        campaign.record(line, **how)
    return raised.value


def lines_of(error):
    return [one["line"] for one in error.suggestions]


@pytest.fixture
def campaign(cast):
    with Campaign.open("campaign.shadows") as campaign:
        yield campaign


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("Adda escapes 4,4", "roll Ada escape --dice 4,4"),
        ("Ada persuades Rok 8", "roll Ada persuade --total 8 --on Rook"),
        ("Ada takes a scar", "scar Ada shattered"),
        ("Ada hits the streets 8", "roll Ada streets --with mortalis --total 8"),
        ("Ada might take 2 harm", "harm Ada 2"),
        ("Ada takes 9 harm", "harm Ada 9 --scar shattered"),
        ("Ada owes Vic", 'npc "Vic" --then debt Ada owes Vic'),
        ("cool 4,3", "roll Ada cool --dice 4,3"),
    ],
)
def test_the_likeliest_comes_first_and_a_note_last(campaign, typed, first):
    error = refusal(campaign, typed)
    assert (lines_of(error)[0], lines_of(error)[-1]) == (first, f'note -- "{typed}"')
    assert error.suggestions[0]["text"].startswith(campaign.record(first).lines[0])


def test_they_are_in_the_json_and_the_shell_lists_them(cast):
    assert json.loads(cast.attempt("Adda escapes 8 --json").err)["suggestions"][0] == {
        "text": "Ada tries to escape: 8, weak hit",
        "line": "roll Ada escape --total 8",
    }
    cast.refuses("Adda escapes 8", "Did you mean: roll Ada escape --total 8", status=2)
    Path("n.session").write_text("Adda escapes 8")
    cast.refuses("run n.session", "n.session:1", "Did you mean: roll Ada escape", status=2)


def test_none_gives_a_secret_away_or_loses_one(campaign):
    campaign.record("npc Vesper night --secret")
    for typed in ("Vespr takes 2 harm", "ves might take 2 harm", "Vesper owes"):
        assert "Vesper" not in json.dumps(refusal(campaign, typed).suggestions)
    assert "harm Vesper 2 --mc" in lines_of(refusal(campaign, "Vesper might take 2 harm --mc"))
    assert all("--secret" in line for line in lines_of(refusal(campaign, "Ada owes --secret")))


def test_a_player_is_offered_only_their_own_play_and_learns_no_secret_name(campaign):
    campaign.record("npc Vesper night --secret")
    assert "harm Bo 1" in lines_of(refusal(campaign, "Bo might take 1 harm"))
    assert "harm Bo 1" not in lines_of(refusal(campaign, "Bo might take 1 harm", player="Ada"))
    secret, unknown = (
        refusal(campaign, f"{name} laughs", player="Ada") for name in ("Vesper", "Casper")
    )
    assert json.dumps(secret.suggestions).replace("Ves", "Cas") == json.dumps(unknown.suggestions)


def test_a_new_clocks_number_is_asked_about_only_at_the_table(campaign):
    asked = projections.converse(campaign, "clock Ritual 4")
    assert list(asked.answers.values())[:2] == [
        "Clock Ritual starts, with 6 segments; Clock Ritual +4",
        "Clock Ritual starts, with 4 segments",
    ]
    assert campaign.record("clock Ritual 4").lines[-1] == "Clock Ritual +4"
    assert projections.converse(campaign, "clock Ritual 1").receipt.lines == ["Clock Ritual +1"]


def test_no_way_out_is_wider_than_the_screen(cast):
    for verb in all_verbs().values():
        assert all(len(line) <= 78 for line in verb.how("A hint.").split("\n"))
    assert max(map(len, cast.attempt("roll Ada cool --dcie 4,3").err.split("\n"))) <= 80


@pytest.mark.sample(1)
@pytest.mark.parametrize("seed", range(4))
def test_scrambled_lines_raise_nothing_else_and_every_suggestion_works(tmp_path, seed):
    dice, words = random.Random(seed), sorted(phrasebook().vocabulary)
    typed = [
        row.split("\t")[0].split()
        for row in (TABLES / "hunter.tsv").read_text("utf-8").splitlines()
    ]
    offered = 0
    with Campaign.blank(tmp_path / "c.db") as campaign:
        campaign.run(TABLES / "hunter.session")
        for _ in range(60):
            line = [*dice.choice(typed), *dice.choice(typed)[: dice.randrange(4)]]
            for _ in range(dice.randrange(3)):
                at = dice.randrange(len(line))
                line[at : at + dice.randrange(2)] = [dice.choice(dice.choice([ODD, words, line]))]
            player = "Oskar" if dice.random() < 0.15 else None
            try:
                campaign.record(" ".join(line), dry_run=True, player=player)
            except JournalError as error:
                for one in lines_of(error):
                    offered += bool(campaign.record(one, dry_run=True, player=player).lines)
    assert offered > 30


@pytest.mark.parametrize(
    "line",
    [
        "roll Ada " + "a " * 990,
        "roll Ada " + "the " * 484,
        "Ada and " * 900,
        "4 " * 900,
        "amend 3 -- x",
    ],
    ids=range(5),
)
def test_a_long_or_empty_handed_line_is_refused(campaign, line):
    assert refusal(campaign, line).hint


@pytest.mark.parametrize("start", ["debt Ada owes Rook", "Ada owes Rook"])
@pytest.mark.parametrize("label", ["favor3x", "K9", "room12", "=SUM(A1)", "{{7*7}}", "<b>2</b>"])
def test_a_number_inside_a_word_counts_nothing(campaign, start, label):
    campaign.record(f"{start} {label}")
    assert [debt["reason"] for debt in projections.debts(campaign)] == [label]


def test_a_player_who_names_a_stranger_is_not_put_in_their_place(campaign):
    assert "No one is called" in refusal(campaign, "debt Ada owes Vic", player="Bo").message


def test_no_suggestion_repeats_a_password(campaign):
    assert refusal(campaign, "postgresql://mc:hunter2@localhost/game").suggestions == []


def test_the_only_note_that_is_suggested_is_the_whole_line(campaign):
    lines = lines_of(refusal(campaign, "rain // more // and more"))
    assert [line for line in lines if line.startswith("note")] == [
        'note -- "rain // more // and more"'
    ]


def test_a_number_that_is_set_stands_bare_in_a_suggestion(campaign):
    assert "set Ada status.wild 2" in lines_of(refusal(campaign, "set Adda status.wild 2"))
    assert refusal(campaign, "alias status.wild 99").message == "No one is called 'status.wild'."


def test_a_refused_strike_with_a_reason_is_not_taken_for_an_attack(cast):
    error = json.loads(cast.given("Ada owes Rook").attempt("strike 4-5 --why oops --json").err)
    assert error["suggestions"] == []
