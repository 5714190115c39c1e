"""`converse`: one call for any front end."""

import pytest

import projections
from journal import Campaign, NotAllowedError, RefusedError, UsageError
from projections import converse
from tests.table import all_verbs, views


@pytest.fixture
def campaign(cast):
    with Campaign.open("campaign.shadows") as opened:
        yield opened


def talk(campaign, *lines, **who):
    reply = None
    for line in lines:
        reply = converse(campaign, line, after=reply, **who)
    return reply


def test_a_line_of_play_gives_the_receipt_that_the_terminal_shows(campaign, cast):
    expected = cast.json("harm Ada 2 shot --dry-run"), cast.shows("harm Ada 2 shot --dry-run")
    reply = converse(campaign, "ada takes 2 harm shot", author="bot")
    assert (reply.kind, reply.receipt.entry, reply.question) == ("receipt", 6, "")
    assert (reply.data, f"{reply.text}A dry run: nothing was logged.\n") == expected
    assert cast.trail()[-1]["author"] == "bot"


ONLY_AT_THE_SHELL = "\nTo be asked these in turn: shadows play, and then: setup\n"


@pytest.mark.parametrize("name", sorted(views() - {"help"}))
def test_every_view_is_what_the_terminal_shows(sample, name):
    line = all_verbs()[name].example.replace("Ada", "Wren").replace("Rook", "Wren")
    line += " --list" * (name == "setup")  # which would otherwise ask
    with Campaign.open("campaign.shadows") as campaign:
        reply = converse(campaign, line)
    shown = sample.shows(line).removesuffix(ONLY_AT_THE_SHELL)
    assert (reply.kind, reply.text, reply.data) == ("view", shown, sample.json(line))


def test_help_lists_only_what_can_be_used_from_afar(campaign):
    text = converse(campaign, "help").text
    assert ("roll" in text, "export" in text, "quit" in text) == (True, False, False)
    assert converse(campaign, "harm --help").text == converse(campaign, "help harm").text


@pytest.mark.parametrize("line", ["log --follow", "replay --step"])
def test_what_holds_a_terminal_is_refused(campaign, line):
    with pytest.raises(NotAllowedError):
        converse(campaign, line)


def test_nothing_that_handles_files_is_a_verb(campaign):
    for verb in (verb for verb in all_verbs().values() if verb.is_action):
        with pytest.raises(UsageError):
            converse(campaign, verb.example)


@pytest.mark.parametrize("player", [None, "Ada"])
def test_a_lethal_hit_waits_for_its_answer(campaign, cast, player):
    asked = converse(campaign, "harm Ada 9 a truck", player=player)
    assert (asked.kind, asked.receipt, campaign.head) == ("question", None, 5)
    assert asked.answers["broken"] == "Take a scar: Broken (-1 Spirit)"
    again = converse(campaign, "what", after=asked, player=player)
    assert (again.kind, again.question) == ("question", asked.question)
    assert converse(campaign, "bro", after=again, player=player).kind == "receipt"
    cast.then("Ada", scars=["broken"], harm=0)


def test_a_change_of_mind_logs_nothing_of_the_first_line(campaign, cast):
    assert talk(campaign, "harm Ada 9", "no").text == "Not logged: harm Ada 9\n"
    assert talk(campaign, "harm Ada 9", "harm Ada 1").text.startswith("Not logged: harm Ada 9\n#6")
    cast.then("Ada", harm=1, state="active")


def test_two_people_are_asked_at_once_and_each_answers_their_own(campaign, cast):
    ada, bo = (converse(campaign, f"harm {who} 9", player=who) for who in ("Ada", "Bo"))
    with pytest.raises(NotAllowedError):
        converse(campaign, "die", after=ada, player="Bo")
    converse(campaign, "crushed", after=bo, player="Bo")
    converse(campaign, "die", after=ada, player="Ada")
    cast.then("Ada", state="dead").then("Bo", scars=["crushed"])


def test_an_answer_keeps_to_its_person_through_a_rename(campaign, cast):
    asked = converse(campaign, "harm Ada 9")
    cast.given("rename Ada Eve\nrename Bo Ada")
    converse(campaign, "broken", after=asked)
    cast.then("Eve", scars=["broken"]).then("Ada", scars=[])


def test_a_newcomer_is_offered_to_the_mc_alone_and_is_logged_once(campaign, cast):
    with pytest.raises(RefusedError, match="No one is called"):
        converse(campaign, "debt Ada owes Vic", player="Ada")
    asked = converse(campaign, "debt Ada owes Vic")
    for _ in range(2):
        assert converse(campaign, "night", after=asked, request="a").receipt.entry == 7
    cast.then("Vic", circle="night", owed=1)


def test_two_readings_are_a_question(campaign, cast):
    asked = converse(campaign, "npc Father Night")
    assert (asked.kind, list(asked.answers)) == ("question", ["1", "2", "3"])  # 3 is a note
    assert converse(campaign, "2", after=asked).receipt.entry == 6


def test_a_question_after_a_receipt_can_wait_and_takes_its_offer(campaign, cast):
    cast.given("Ada owes Rook")
    asked = converse(campaign, "refuse Ada Rook 1,1", player="Ada")
    assert (asked.kind, list(asked.answers)) == ("receipt", ["honor", "forfeit"])
    converse(campaign, "honor", after=asked, player="Ada")
    assert (projections.offers(campaign), projections.debts(campaign)) == ([], [])
    with pytest.raises(RefusedError):
        converse(campaign, "honor", after=asked, player="Ada")


def test_a_player_is_shown_no_secret(campaign, cast):
    cast.given("npc Vesper --secret\nnote zpact --secret")
    assert "Vesper" in converse(campaign, "cast", mc=True).text
    assert "Vesper" not in converse(campaign, "cast", player="Ada").text
    for line in ("cast --mc", "expect Vesper harm 0", 'sql "FROM events"', "set Ada harm 0"):
        with pytest.raises(NotAllowedError):
            converse(campaign, line, player="Ada")
    with pytest.raises(NotAllowedError):
        converse(campaign, "cast", player="Ada", mc=True)
    for line in (
        "about NAME",
        "sheet NAME",
        "odds Ada figure NAME",
        "log --who NAME",
        "why NAME harm",
    ):
        said = []
        for name in ("Vesper", "Zephyr"):
            with pytest.raises((RefusedError, UsageError)) as error:
                converse(campaign, line.replace("NAME", name), player="Ada")
            said.append(f"{error.value.message} {error.value.hint}".replace(name, "NAME"))
        assert said[0] == said[1]


@pytest.mark.parametrize("answer", ["Crushed.", "Take a scar: Crushed (-1 Heart)"])
def test_an_answer_may_be_a_sentence_or_its_label(campaign, cast, answer):
    talk(campaign, "harm Ada 9", answer)
    cast.then("Ada", scars=["crushed"])


def test_a_number_takes_an_offer_unless_a_line_is_waiting(campaign, cast):
    again = talk(campaign, "ada lets it out 6,5", "harm Ada 9", "1")
    assert (again.kind, again.text) == ("question", f"{again.question}\n")
    assert converse(campaign, "1").receipt.lines == ["Ada marks 1 corruption"]


def test_a_yes_takes_back_only_the_entry_that_was_asked_about(campaign, cast):
    converse(campaign, "note hi", author="Tom")
    asked = converse(campaign, "undo", author="Ann")
    converse(campaign, "harm Bo 2", player="Bo")
    with pytest.raises(RefusedError, match="#6 is no longer the latest"):
        converse(campaign, "y", after=asked, author="Ann")
    cast.then("Bo", harm=2)
