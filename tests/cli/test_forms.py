"""What the page posts: commands with ids, and answers to questions."""

import json
import random
import re
from pathlib import Path

import pytest

from cli.web import limits
from journal.catalog import CATALOG
from tests.kit import ADA, BO, ROOK
from tests.serving import served


@pytest.fixture
def server(cast):
    with served() as running:
        yield running


def forms(server, who):
    found = re.findall("data-form='([^']*)'", server.get(who).text)
    return {form["title"]: form for form in map(json.loads, found)}


def option(form, text):
    return dict(form["fields"][0]["options"])[text]


def test_a_tap_settles_the_very_debt_that_was_on_the_screen(cast, server):
    cast.given(
        "debt Ada owes Rook a loan of the van\ndebt Ada owes Rook a loan\ndebt Ada owes Rook"
    )
    honor = forms(server, "Ada")["Honor a Debt"]
    for shown in ("Rook", "Rook: a loan"):
        assert server.tap("Ada", "honor", **option(honor, shown)).is_success
    assert [debt["reason"] for debt in cast.json("debts")] == ["a loan of the van"]
    stale = server.tap("Ada", "honor", **option(honor, "Rook: a loan"))
    assert (stale.status_code, len(cast.json("debts"))) == (409, 1)


def test_help_for_a_roll_that_is_no_longer_the_latest_is_refused(cast, server):
    cast.given("roll Bo cool 3,3")
    [[_, roll]] = forms(server, "Ada")["Lend a Hand"]["fields"][0]["options"]
    cast.given("roll Bo mind 2,2")
    assert server.tap("Ada", "assist", who=ADA, dice=[6, 6], **roll).status_code == 409


def test_ending_a_bonus_leaves_its_like_alone(cast, server):
    cast.given("forward Ada +1\nforward Ada +2")
    ending = option(forms(server, "Ada")["End one of these"], "+2 forward")
    assert server.tap("Ada", "drop", who=ADA, **ending).is_success
    cast.then("Ada", forward=1)


def test_a_reminder_reaches_a_player_without_what_to_type(cast):
    cast.given("pc Pim imp")
    with served() as server:
        reply = server.tap("Pim", "roll", who="6", what="business-as-usual", dice=[1, 1]).json()
        assert reply["reminders"] == ["Start a scheme with 3 complications."]
        reply = server.tap("Pim", "roll", who="6", what="business-as-usual", dice=[4, 4]).json()
        assert reply["reminders"] == ["Start a scheme with 2 complications, or advance one."]


def test_a_command_carries_nothing_that_a_line_could_not_say(cast, server):
    cast.given("debt Ada owes Rook --secret")
    gift = {"name": "Gift", "rolls": "blood", "hit": [{"heal": 5}], "corruption_on": ["weak"]}
    honest = cast.json("roll Ada cool 4,3 --dry-run")
    reply = server.tap("Ada", "roll", who=ADA, what="cool", dice=[4, 3], move=gift).json()
    assert (reply["events"], reply["offers"]) == (honest["events"], honest["offers"])
    assert server.tap("Ada", "honor", debtor=ADA, creditor=ROOK, mc=True).status_code == 409
    assert server.tap("Ada", "harm", who=BO, amount=1).status_code == 403
    assert server.tap("Ada", "note", text="x", secret=True).status_code == 403
    assert server.tap("Ada", "die", who=ADA).status_code == 403
    assert server.tap("table", "note", text="x").status_code == 403
    assert server.tap("Ada", "roll", who=ADA, what="cool", dice=[7, 7]).status_code == 400
    assert len(cast.trail()) == 7


@pytest.mark.sample(1)
@pytest.mark.parametrize("who", ["Ada", "mc"])
def test_any_command_is_logged_or_refused_with_a_way_out(cast, monkeypatch, who):
    monkeypatch.setitem(limits.MOST_A_MINUTE, "lines", 10_000)
    dice, logged = random.Random(who), 0
    values = [ADA, ADA, BO, ROOK, "99", "", " ", "x", "cool", "night", "stat", "hold", "start"]
    values += [0, 1, 2, 6, -1, 10**30, 1.5, True, None, [], [1, 2], [ADA], {}, "\ud800", "x" * 101]
    values += [{"topic": "note.v1", "data": {"text": "x"}}, {"topic": "undo.v1", "data": {}}]
    with served() as server:
        for verb in sorted(CATALOG.commands) * 15:
            model = CATALOG.commands[verb].model_fields
            data = {f: dice.choice(values) for f in model if dice.random() < 0.15}
            for field in (field for field in model if model[field].is_required()):
                data.setdefault(field, dice.choice([ADA, ADA, ADA, ROOK, 1, 6, "night", "x"]))
            body = json.dumps({"command": {"topic": f"{verb}.v1", "data": data}})
            reply = server.client.post(f"{server.links[who]}/log", content=body)
            logged += reply.is_success
            assert reply.is_success or reply.status_code in (400, 403, 409), body
            assert reply.is_success or reply.json()["hint"], body
        assert server.get(who).is_success
    assert cast.json("verify")["entries"] == 5 + logged > 20
    cast.given("log --all\nreplay\nsheet\nstats\nrecap")


def test_an_answer_that_is_sent_twice_logs_once(cast, server):
    def harm(answer=None):
        return server.tap("Ada", "harm", answer, "a", who=ADA, amount=9)

    assert ["Die", "die"] in harm().json()["choices"]
    assert harm("sulk").status_code == 409
    assert harm("broken").json() == harm("broken").json()
    assert len(cast.trail()) == 6


def test_the_mcs_box_shows_views_and_asks_but_a_script_is_refused_as_before(cast, server):
    def box(line, **more):
        return server.client.post(f"{server.links['mc']}/log?page=1", json={"line": line, **more})

    assert box("sheet Ada").json() == {"view": cast.shows("sheet Ada")}
    assert box("export jsonl --out b").status_code == box("log --follow").status_code == 403
    assert server.log("mc", "sheet Ada").status_code == 403
    assert server.log("mc", "debt Ada owes Vic").json().keys() == {"error", "hint", "suggestions"}
    assert ["Night", "night"] in box("debt Ada owes Vic", id="a").json()["choices"]
    assert box("debt Ada owes Vic", id="a", answer="night").is_success
    cast.then("Vic", circle="night", owed=1)
    assert not Path("b").exists()


@pytest.mark.parametrize("data", [{"lines": 5}, {"entry": 1, "lines": [3]}])
def test_an_old_form_of_command_with_bad_fields_is_refused(server, data):
    assert server.tap("Ada", "take", **data).status_code == 400


def test_a_line_wins_over_other_keys_as_it_did_before_commands(cast, server):
    body = {"line": "note rain", "command": "note"}
    assert server.client.post(f"{server.links['mc']}/log", json=body).is_success


def test_undo_takes_back_only_the_entry_that_was_on_the_screen(cast, server):
    server.tap("Ada", "harm", who=ADA, amount=1)
    undo = forms(server, "Ada")["Undo"]["command"]["data"]
    server.tap("Ada", "harm", who=ADA, amount=2)
    assert server.tap("Ada", "undo", **undo).status_code == 409
    cast.then("Ada", harm=3)


def waiting(server, who):
    return server.get(who, "/parts/waiting").text


def test_undo_is_refused_once_the_mc_has_struck_its_entry(cast, server):
    server.tap("Bo", "corrupt", who=BO)
    entry = server.tap("Bo", "harm", who=BO, amount=1).json()["entry"]
    cast.given(f"strike {entry}")
    assert server.tap("Bo", "undo", entry=entry).status_code == 409
    assert server.tap("Bo", "undo", entry=6).json()["lines"] == ["Bo marks 1 corruption"]
    assert forms(server, "Bo")["Undo"]["idle"] == "You have logged nothing this session."


def test_one_of_two_bonuses_from_one_entry_ends_alone(cast, server):
    cast.given("hold Ada 1 --then hold Ada 2 --for spells --then ongoing Ada +1")
    ending = option(forms(server, "Ada")["End one of these"], "1 hold")
    assert server.tap("Ada", "drop", who=ADA, **ending).is_success
    cast.then("Ada", hold=2, ongoing=1)
    cast.given("forward Ada +1 --for blood --then forward Ada +2 --for mind\nroll Ada blood 3,3")
    cast.then("Ada", forward=2)


def test_only_tonights_rolls_are_listed_for_help(cast, server):
    cast.given("session start\nroll Bo cool 3,3\nsession start")
    assert "idle" in forms(server, "Ada")["Get in the Way"]
    cast.when("hinder Ada Bo 1,1").reminded("from before this session")


def test_honoring_is_refused_once_the_cash_in_is_undone(cast, server):
    cast.given("Ada owes Rook\ncash Rook Ada")
    honor = forms(server, "Ada")["Honor it"]["command"]["data"]
    cast.given("undo")
    assert server.tap("Ada", "honor", **honor).status_code == 409
    assert server.tap("Ada", "honor", **honor | {"as_of": 6}).is_success


def test_an_offer_is_refused_once_another_stands_under_its_number(cast, server):
    cast.given("Ada owes Sam\nrefuse Ada Sam 3,3")
    [honor] = (offer for offer in cast.json("offers") if offer["text"] == "Ada honors the Debt")
    cast.given("assist Bo Ada 6,6")
    stale = server.tap("mc", "take", entry=7, numbers=[honor["number"]], offer=honor["id"])
    assert (stale.status_code, stale.json()["error"]) == (409, "That offer has changed.")
    owing = forms(server, "mc")["Ada owes Sam another Debt"]
    assert server.tap("mc", "take", **owing["command"]["data"]).is_success


def test_a_shift_is_asked_for_once_until_it_is_done(cast, server):
    cast.given("session start\nshift Ada --up wild --down power\nsession end\ntime-passes")
    assert ["standing" in waiting(server, who) for who in ("Ada", "Bo")] == [False, True]
    cast.when("shift Bo --up wild --down power")
    assert (cast.receipt["notices"], "standing" in waiting(server, "Bo")) == ([], False)
    cast.when("shift Ada --up power --down wild").reminded("already shifted")


def test_the_first_editions_shift_form_can_be_finished(table):
    table.given("init --edition 1\npc Ada wolf\nsession start\nsession end")
    with served() as server:
        up, down = forms(server, "Ada")["Shift your ratings"]["fields"]
        chosen = up["options"][0][1] | down["options"][1][1]
        assert server.tap("Ada", "shift", who=ADA, **chosen).is_success


def test_status_in_another_circle_is_not_the_home_one(cast, server):
    cast.given("set Ada advances.pending 1\nset Ada status 0")
    menu = {form["title"]: form for form in forms(server, "Ada")["Choose an advance"]["menu"]}
    circles = dict(menu["Status 1 in another Circle"]["fields"][0]["options"])
    assert list(circles) == ["Mortalis", "Power", "Wild"]
    cast.when("advance Ada status night").reminded("not a box")
