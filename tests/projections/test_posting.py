"""Posting, against a stand-in for Discord."""

import logging
import os
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

import projections
from journal import Campaign, NotAllowedError, RefusedError
from projections.discord import at_once, live, webhook
from tests.discord import TOKEN, Discord
from tests.serving import served
from tests.table import PROGRAM, Table, environment, program

ROLL = "Ada keeps cool: 4+3 +1 Spirit = 8, weak hit"


@pytest.fixture
def discord():
    discord = Discord()
    yield discord
    discord.down()
    assert discord.offences == []


@pytest.fixture
def night(cast):
    return cast.given("session start Rain --date 2026-03-14")


@contextmanager
def posting(address=None, location="campaign.shadows"):
    """Gives what the MC is told."""
    told = []
    with (
        Campaign.open(location) as campaign,
        projections.posting(campaign, address, notify=told.append),
    ):
        yield told


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def hits(count):
    return [f"Rook suffers 1 harm (blow {chr(97 + n)})" for n in range(count)]


def hit(table, texts):
    table.given("\n".join(f'harm Rook 1 "{text[21:-1]}"' for text in texts))


# Recaps


def test_a_recap_is_posted_as_chat_shows_it_and_posting_again_edits_it(city, discord):
    whole = city.json("recap --session 3 --chat")
    assert len(whole) > 2
    done = city.json(f"recap --session 3 --post {discord.address()}")
    assert (done["posted"], discord.channel()) == (len(whole), whole)
    first = list(discord.messages)
    story = city.json("recap --session 3 --story --chat")
    assert "deleted" in city.shows("recap --session 3 --story --post")
    assert (discord.channel(), list(discord.messages)) == (story, first[: len(story)])
    city.shows("recap --session 2 --story --post")
    assert discord.channel() == story + city.json("recap --session 2 --story --chat")


def test_no_secret_is_posted_whatever_mc_says(night, discord):
    night.given("npc Vesper --secret\nnote Vesper lurks\nnote hush --secret\nscene Vesper's lair")
    assert "never posted" in night.shows(f"recap --mc --post {discord.address()}")
    with posting():
        # The poster words the recap on its first look, which must come before a sheet changes.
        posted = [discord.channel()[0], *hits(1)]
        hit(night, hits(1))
        discord.until(posted)
        night.given("harm Ada 1 hush --secret\ndebt Ada owes Vesper\nharm Bo 1 Vesper bites")
        discord.until([*posted, "Bo suffers 1 harm ((secret) bites)"])
    assert not [text for text in discord.ever if "Vesper" in text or "hush" in text]


def test_a_posted_recap_follows_corrections_but_does_not_grow(night, discord):
    night.given("note the bell rang\nnote a real name")
    night.shows(f"recap --story --post {discord.address()}")
    night.given("note played since\namend 7 note the bell cracked")
    assert "Edited 1 message" in night.shows('erase --words "real name" --yes')
    [text] = discord.channel()
    assert text.endswith("the bell cracked\n\na \\[erased\\]")


def test_a_recap_that_someone_deleted_comes_back_only_when_asked_for(night, discord):
    night.given("note one").shows(f"recap --post {discord.address()}")
    discord.messages.clear()
    assert night.json("recap --post")["posted"] == 1
    discord.messages.clear()
    night.given("erase 7 --yes")
    assert discord.channel() == []


def test_a_threads_id_goes_with_every_request(night, discord):
    with posting(discord.address(query="?thread_id=77&wait=false")):
        night.given("harm Rook 1")
        discord.until(["Rook suffers 1 harm"], thread="77")
        night.given("amend 7 harm Rook 2")
        discord.until(["Rook suffers 2 harm"], thread="77")
        night.given("strike 7")
        discord.until([], thread="77")


def test_play_and_recaps_can_each_have_a_channel(night, discord):
    night.shows(f"recap --post {discord.address(2)}")
    with posting(discord.address(1)):
        night.given("roll Ada cool 4,3")
    night.shows("recap --post")
    assert (discord.channel(1), discord.channel(2)) == ([ROLL], night.json("recap --chat"))


# Play


def test_play_is_posted_in_order_without_its_bookkeeping(night, discord):
    night.given("harm Bo 1 before it was asked for")
    with posting(discord.address()) as told:
        night.given("""
            scene @everyone on the *pier*
            roll Ada streets Rook 4,5
            forward Ada +1
            note rain
            mark Bo wild
            debt Ada owes Rook a ward
            set Ada armor 1
            harm Bo 2 a knife
        """)
    assert told == []
    assert discord.channel() == [
        r"**Scene: \@everyone on the \*pier\***",
        "Ada hits the streets (Rook): 4+5 -1 Power = 8, weak hit",
        "Ada owes Rook a Debt (a ward)",
        "Bo suffers 2 harm (a knife)",
    ]


def test_a_post_follows_help_an_amendment_an_undo_a_secret_and_an_erasure(location, discord):
    table = Table(location).given("init\npc Ada wolf\npc Bo fae\nnpc Rook\nsession start")
    with posting(discord.address(), location):
        table.given("roll Ada cool 4,3\nharm Rook 1 John Smith")
        discord.until([ROLL, "Rook suffers 1 harm (John Smith)"])
        first = list(discord.messages)
        table.given("amend 7 harm Rook 2 John Smith")
        discord.until([ROLL, "Rook suffers 2 harm (John Smith)"])
        with Campaign.open(location) as campaign:
            campaign.erase(words="John Smith")
        discord.until([ROLL, erased := r"Rook suffers 2 harm (\[erased\])"])
        table.given("rename Rook Crow")
        discord.until([ROLL, erased := erased.replace("Rook", "Crow")])
        assert list(discord.messages) == first
        table.given("amend 7 --secret")
        discord.until([ROLL])
        table.given("undo")
        discord.until([ROLL, erased])
        table.given("assist Bo Ada 6,6")
        eventually(lambda: "+1 help" in discord.channel()[0] and len(discord.channel()) == 3)
        table.given("undo")
        discord.until([ROLL, erased])


@pytest.fixture(autouse=True)
def own_folder(monkeypatch, tmp_path):
    """A campaign on PostgreSQL keeps its address there."""
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))


def test_a_429_is_obeyed_and_is_no_news(night, discord):
    discord.limit = 3, 0.4
    with posting(discord.address()) as told:
        hit(night, hits(10))
        discord.until(hits(10))
    assert (told, ("POST", 429) in discord.requests) == ([], True)


def test_a_long_429_outlasts_the_program(night, discord):
    discord.limit = 1, 600
    night.shows(f"recap --post {discord.address()}")
    for _ in range(2):
        night.refuses("recap --post", "asks us to wait", "Nothing is lost", status=3)
    assert discord.requests == [("POST", 200), ("PATCH", 429)]


@pytest.mark.sample(1)
@pytest.mark.parametrize("outage", ["down", 503])
def test_what_waits_through_an_outage_goes_out_in_order_and_the_mc_is_told_once(
    night, discord, outage
):
    with posting(discord.address()) as told:
        hit(night, hits(1))
        discord.until(hits(1))
        discord.down() if outage == "down" else setattr(discord, "failing", outage)
        hit(night, hits(5)[1:])
        eventually(lambda: told)
        night.given("harm Ada 1 a slip\nundo\nharm Ada 1 hush\namend last --secret")
        time.sleep(1.2)  # so that it is tried again
        discord.up() if outage == "down" else setattr(discord, "failing", None)
        discord.until(hits(5))
    assert (len(told), discord.ever) == (1, hits(5))


def test_what_waits_at_the_end_goes_out_after_a_restart_as_it_then_stands(night, discord):
    with posting(discord.address()) as told:
        night.given("roll Ada cool 4,3")
        discord.until([ROLL])
        discord.down()
        hit(night, hits(3))
    assert len(told) == 1
    discord.up()
    night.given("strike 7\nstrike 9\nharm Bo 1\nsession end\nharm Ada 1 in the week")
    with posting():
        pass
    assert discord.channel() == [hits(3)[0], hits(3)[2], "Bo suffers 1 harm"]


def test_downtime_that_was_logged_without_post_is_not_posted_later(night, discord):
    with posting(discord.address()):
        night.given("session end")
    night.given("debt Ada owes Rook")
    with posting():
        night.given("harm Rook 1")
    assert discord.channel() == ["Rook suffers 1 harm"]


def test_a_server_that_is_killed_loses_and_doubles_nothing(night, discord):
    command = [*PROGRAM, "serve", "--json", "--port", "0", "--post", discord.address()]
    with subprocess.Popen(command, env=environment(), stdout=subprocess.PIPE) as process:
        try:
            assert TOKEN.encode() not in process.stdout.readline()
            hit(night, hits(2))
            discord.until(hits(2))
            eventually(lambda: Path("campaign.shadows.posts").read_text().count('"id"') == 2)
        finally:
            process.kill()
    hit(night, hits(4)[2:])
    ran = program("play", "--post", input="amend 7 harm Rook 3\nquit\n")
    assert (ran.status, ran.err) == (0, "")
    assert discord.channel() == ["Rook suffers 3 harm", *hits(4)[1:]]


def test_two_programs_that_post_at_once_post_each_entry_once(night, discord):
    with posting(discord.address()), posting(), served() as server:
        hit(night, hits(4))
        assert server.log("Ada", "roll cool 4,3").is_success
        night.shows("recap --story --post")
        hit(night, hits(8)[4:])
    assert [text for text in discord.channel() if text[0] != "#"] == [*hits(4), ROLL, *hits(8)[4:]]
    assert len(discord.ever) == 10


def test_logging_does_not_wait_for_a_post_that_hangs(night, discord, monkeypatch):
    monkeypatch.setattr(live, "LEAVING_SECONDS", 0.1)
    discord.delay, told = 600, []
    with (
        Campaign.open("campaign.shadows") as campaign,
        projections.posting(campaign, discord.address(), notify=told.append),
    ):
        campaign.record("harm Rook 1")
        eventually(lambda: discord.requests)
        assert campaign.record("harm Rook 2").entry == 8
        assert len(discord.requests) == 1
    assert "not gone out yet" in told[0]


def test_an_address_that_is_slow_is_not_sent_one_message_again_and_again(
    night, discord, monkeypatch
):
    monkeypatch.setattr(webhook, "ANSWER_SECONDS", 0.1)
    discord.delay = 2
    with posting(discord.address()) as told:
        night.given("harm Rook 1")
        eventually(lambda: len(discord.requests) > 1)
    assert (len(discord.channel()), len(told)) == (1, 1)
    assert "too slow" in told[0]
    assert "twice" in told[0]


def test_one_message_that_is_refused_holds_up_no_other(night, discord):
    with posting(discord.address()) as told:
        night.given("harm Rook 1 forbidden\nharm Rook 1\nharm Rook 2")
    assert discord.channel() == ["Rook suffers 1 harm", "Rook suffers 2 harm"]
    assert told == [
        "The address to post to refused a message (error 400). That one is passed over."
    ]


def test_the_mc_is_told_of_a_post_that_could_not_be_taken_back(night, discord):
    with posting(discord.address()) as told:
        night.given("harm Rook 1 hush\nharm Rook 1 Smithson")
        eventually(lambda: len(discord.channel()) == 2)
        discord.failing = 400
        night.given("amend 7 --secret")
    assert "delete it in Discord yourself" in told[0]
    discord.failing = 403
    assert "error 403" in night.shows("erase --words Smithson --yes")
    assert "1 message cannot be changed" in night.shows("erase --words Rain --yes")


def test_an_address_is_the_same_however_it_is_spelt(night, discord):
    for address in ("{}", "{}?wait=true", "{}/", "<{}>"):
        night.shows(f"recap --post {address.format(discord.address())}")
    assert len(discord.messages) == 1


def test_a_deleted_webhook_is_never_asked_again_and_a_new_one_gets_what_waits(night, discord):
    with posting(discord.address()) as told:
        hit(night, hits(1))
        discord.until(hits(1))
        discord.webhooks.remove("1")
        hit(night, hits(3)[1:])
    assert (discord.requests, len(told)) == ([("POST", 200), ("POST", 404)], 1)
    night.refuses("recap --post", "no longer works")
    with posting(discord.address(2)):
        pass
    assert (discord.channel(2), len(discord.requests)) == (hits(3)[1:], 4)


# The address


@pytest.mark.parametrize("wrong", ["/api/webhooks/9/x", "/api/webhooks/1/typo", "/channels/1/2"])
def test_a_wrong_address_is_named_as_such_and_does_not_cost_the_right_one(night, discord, wrong):
    night.shows(f"recap --post {discord.address()}")
    night.refuses(f"recap --post http://127.0.0.1:{discord.port}{wrong}", "The address to post to")
    assert night.json("recap --post")["edited"] == 1
    assert len(discord.messages) == 1


def test_a_recap_that_cannot_go_out_goes_with_the_next_post(night, discord):
    discord.down()
    night.refuses(f"recap --post {discord.address()}", "cannot be reached", status=3)
    discord.up()
    with posting():
        discord.until(night.json("recap --chat"))


def test_a_recap_waits_out_a_short_429(city, discord, monkeypatch):
    monkeypatch.setattr(at_once, "PATIENCE_SECONDS", 5)
    discord.limit = 1, 0.2
    assert city.json(f"recap --session 3 --post {discord.address()}")["notices"] == []
    assert discord.channel() == city.json("recap --session 3 --chat")


def test_the_address_is_in_no_journal_backup_log_or_error(night, discord, caplog):
    caplog.set_level(logging.DEBUG)
    address, said = discord.address(), []
    for line in (
        *("recap --post {}", "recap --post={} --json", "recap --pots {}", "recap {}", "{}"),
        *("recap --post {} --post {}", "recap --post {} --session 9", "recpa --post {}"),
        *("recap --post ftp{}", "note {}", "recap --post {}x", "play --post {} --json"),
        "recap --post {} more",
    ):
        said += night.attempt(line.format(address, address))[1:]
    said += program("play", input=f"{address}\n1\nrecap --post {address}\n")[1:]
    Path("setup.md").write_text(f"Our hook: {address}")
    said += night.attempt("import notes setup.md")[1:]
    night.shows("export jsonl --out backup.jsonl")
    said += [Path(name).read_text("latin-1") for name in ("campaign.shadows", "backup.jsonl")]
    assert [text for text in (*said, caplog.text) if TOKEN in text] == []
    assert os.name == "nt" or Path("campaign.shadows.posts").stat().st_mode & 0o077 == 0


def test_what_cannot_post_says_why(night, discord):
    night.refuses("recap --post", "No address", status=2)
    night.refuses("recap --post discord.com", "not a web address", status=2)
    night.refuses(f"play --what-if --post {discord.address()}", "never posted", status=2)
    Path("night.session").write_text(f"recap --post {discord.address()}")
    night.refuses("run night.session", "cannot stand in a session file", status=2)
    with Campaign.open("campaign.shadows") as campaign:
        for who in ("Ada", None):
            with pytest.raises(NotAllowedError):
                projections.converse(campaign, f"recap --post {discord.address()}", player=who)
        with pytest.raises(RefusedError, match="what-if"):
            projections.post_recap(campaign.what_if(), discord.address())
    Path("campaign.shadows.posts").write_text("{oops")
    night.refuses("recap --post", "damaged", "Delete it", status=3)
    assert discord.requests == []


def test_posts_stay_with_their_entries_when_a_sync_numbers_them_again(night, discord):
    laptop = Table(shutil.copy("campaign.shadows", "laptop.db")).given("note one\nnote two")
    with posting(discord.address()):
        night.given("harm Rook 1")
        discord.until(["Rook suffers 1 harm"])
        laptop.given("sync campaign.shadows")
        night.given("amend 9 harm Rook 2")
    assert discord.ever == ["Rook suffers 1 harm", "Rook suffers 2 harm"]
    assert len(discord.messages) == 1
