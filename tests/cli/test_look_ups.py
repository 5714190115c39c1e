"""What the screens ask the server for: who may ask, the limits, and the link for making a PC."""

import json
import re
from io import StringIO
from pathlib import Path

import pytest

from cli.web import limits
from projections.live import LOOK_UPS, command_forms
from projections.views.command_fields import fields_of, verbs_of_play
from tests.kit import ADA, BO
from tests.serving import served
from tests.table import Table

THE_MCS = ("backup", "joining", "link", "preview", "complete")
CY = {"name": "Cy", "playbook": "imp"}


@pytest.fixture
def server(cast):
    with served() as running:
        yield running


def opened(server, is_open=True):
    server.client.post(f"{server.links['mc']}/joining", json={"open": is_open})
    return next(iter(re.findall(r'href="(.*?)"', server.get("mc", "/joining").text)), None)


def test_the_mcs_routes_are_not_there_for_anyone_else(server):
    theirs = {"Ada": {"card", "search", "recaps", "setup"}, "table": {"card", "search", "recaps"}}
    for who, own in theirs.items():
        for name in (*LOOK_UPS, *THE_MCS):
            status = server.get(who, f"/{name}?of={ADA}&entry=2&mc=1").status_code
            assert status == (200 if name in own else 404), (who, name)
        assert server.client.post(f"{server.links[who]}/joining", json={"open": True}).is_error
    assert server.get("Ada", f"/setup?of={BO}").status_code == 403


def test_a_secret_card_answers_as_one_that_does_not_exist(cast, server):
    cast.given("npc Vesper --secret")
    secret, absent = (server.get("Ada", f"/card?of={who}") for who in (6, 99))
    assert (secret.status_code, secret.text) == (409, absent.text)
    assert "Vesper" in server.get("mc", "/card?of=6&mc=1").text


@pytest.mark.sample(2)
@pytest.mark.parametrize("value", ["", "x", "-1", "0", "99", "9" * 30, "%00", "[1]", '{"who":{}}'])
def test_a_bad_look_up_is_refused_with_a_way_out(server, value):
    fields = ("of", "entry", "session", "page", "words", "verb", "given", "before", "report")
    for name, field in ((name, field) for name in LOOK_UPS for field in fields):
        if name != "stats" or (field in ("session", "report") and value):
            usual = "" if field in ("verb", "of") else "verb=harm&of=2&"
            reply = server.get("mc", f"/{name}?{usual}{field}={value}")
            assert reply.is_success or reply.json()["hint"], (name, field)


def test_look_ups_and_backups_have_their_limits(server, monkeypatch):
    assert server.get("Ada", "/search?words=" + "a" * limits.MOST_QUERY).status_code == 414
    monkeypatch.setitem(limits.MOST_A_MINUTE, "look-ups", 3)
    assert [server.get("Bo", "/recaps").status_code for _ in range(4)] == [200, 200, 200, 429]
    assert server.get("table", "/recaps").is_success
    assert [server.get("mc", "/backup").status_code for _ in range(7)] == [200] * 6 + [429]


def test_a_backup_restores_the_whole_campaign_and_leaves_no_file(cast, server):
    cast.given("note psst --secret")
    backup = server.get("mc", "/backup").content
    assert len(list(Path().iterdir())) == 2
    Path("b.jsonl").write_bytes(backup)
    assert Table("other.db").given("restore b.jsonl").trail() == cast.trail()


def test_an_answer_that_a_page_has_seen_is_not_sent_again_and_a_secret_changes_none(cast, server):
    cast.given("session start\nnote rain")
    seen = server.get("Ada", "/recaps?session=1").headers["X-Seen"]
    cast.given("note psst --secret")
    assert server.get("Ada", f"/recaps?session=1&seen={seen}").status_code == 204
    cast.given("amend 7 --secret")
    assert "rain" not in server.get("Ada", f"/recaps?session=1&seen={seen}").text


def test_the_link_for_making_a_pc_does_nothing_else(cast, server):
    assert "href" not in server.get("mc", "/joining").text
    server.links["new"] = opened(server)
    assert "Ada" not in server.get("new").text.partition("<body")[2].partition("<script")[0]
    reads = ("sheets", "events", "live", "poll", "parts/sheets", "adds", "logged")
    for name in (*LOOK_UPS, *THE_MCS, *reads):
        assert server.get("new", f"/{name}?of={ADA}").status_code == 404, name
    assert server.log("new", "pc Cy imp", "k" * 16).status_code == 403
    assert server.tap("new", "note", None, "k" * 16, text="x").status_code == 403
    assert server.tap("new", "pc", None, "short", **CY).status_code == 400
    assert len(cast.trail()) == 5


def test_it_gives_the_new_pcs_link_once_and_stops_when_it_is_closed(cast, server):
    server.links["new"] = opened(server)
    first, again = (server.tap("new", "pc", None, "k" * 16, **CY).json() for _ in range(2))
    assert first == again
    assert server.tap("new", "pc", None, "m" * 16, **CY).status_code == 409
    assert opened(server, is_open=False) is None
    assert server.get("new").status_code == 404
    assert server.tap("new", "pc", None, "k" * 16, **CY).status_code == 404
    assert opened(server) != server.links["new"]
    server.links["Cy"] = first["link"]
    assert server.log("Cy", "harm Cy 1").is_success
    assert len(cast.trail()) == 7


def test_a_note_to_the_mc_reaches_its_writer_and_the_mc_alone(server):
    with server.stream("Bo", "/live") as pushes:
        next(pushes)
        server.tap("Ada", "note", text="I took the bell", to_mc=True)
        server.log("mc", "note rain")
        assert next(pushes)["parts"].keys() == {"latest", "tonight"}
    for who, query, sees in (("Ada", "", 1), ("mc", "?mc=1", 1), ("mc", "", 0), ("Bo", "", 0)):
        assert ("I took the bell" in server.get(who, query).text) == sees, who
    assert "wrote to you alone" in server.get("mc").text
    assert "the bell" not in server.get("Bo", "/search?words=bell").text + server.get("table").text


def test_only_its_own_link_can_ask_whether_a_save_was_logged(server):
    server.log("Ada", "note rain", "a")
    answers = [server.get(who, "/logged?id=a").json()["logged"] for who in ("Ada", "Bo", "mc")]
    assert answers == [True, False, False]


def test_a_page_from_before_an_erasure_logs_nothing(cast, server):
    before = re.findall('data-generation="(.*?)"', server.get("mc").text)[0]
    cast.given("note spiders\nerase 6 --yes")
    body = {"line": "strike 5", "generation": before}
    assert server.client.post(f"{server.links['mc']}/log?page=1", json=body).status_code == 409


def test_a_reply_to_a_question_that_has_lapsed_is_not_taken_for_a_line(cast, server):
    cast.given("roll Ada escape 4,4")
    body = {"line": "1", "id": "b", "after": "a"}
    assert server.client.post(f"{server.links['mc']}/log?page=1", json=body).status_code == 409
    body = {"line": "note a script's own key", "after": "a"}
    assert server.client.post(f"{server.links['mc']}/log", json=body).is_success


def test_every_verb_has_a_form_in_plain_words(server):
    for verb in verbs_of_play():
        form = server.get("mc", f"/form?verb={verb}").json()
        asked = {field["name"] for field in form["fields"]}
        assert verb == "take" or {f.name for f in fields_of(verb) if f.is_required} <= asked
        labels = [form["title"], *(field["label"] for field in form["fields"])]
        assert [one for one in labels if re.search(r"--|`|_|\b(?!NPC)[A-Z]{3}", one)] == [], verb


def test_a_verb_with_no_wording_still_gets_a_form(server, monkeypatch):
    wording = {"unasked": [], "labels": {}, "verbs": {}}
    monkeypatch.setattr(command_forms, "_wording", lambda: wording)
    [other] = server.get("mc", "/form").json()["menu"]
    assert {"title": "Harm", "fetch": "form?verb=harm"} in other["menu"]
    fields = server.get("mc", "/form?verb=harm").json()["fields"]
    assert [(field["label"], field["kind"]) for field in fields[:2]] == [
        ("Who", "person"),
        ("Amount", "number"),
    ]


def test_an_entry_with_a_secret_name_is_amended_only_with_secrets_on(cast, server):
    cast.given("npc Vesper --secret\nharm Ada 1 bitten by Vesper")
    assert "Turn Secrets on" in server.get("mc", "/amending?entry=7").json()["idle"]
    assert "bitten by Vesper" in json.dumps(server.get("mc", "/amending?entry=7&mc=1").json())


def test_what_is_due_stays_in_sight(cast, server):
    def waiting(who="Ada"):
        return server.get(who, "/parts/waiting").text.partition("Earlier offers")[0]

    cast.given("session start\nAda owes Rook\ncash Rook Ada the bell\nroll Ada escape 4,4")
    cast.given("\n".join(["note rain"] * 20))
    assert "Choose 1, from Escape a Situation" in waiting()
    cast.given("session end\ntime-passes")
    assert all(due in waiting() for due in ("standing", "territory", "1 city move"))
    assert all(due in waiting("mc") for due in ("Has not shifted", "territory", "1 city move"))
    cast.given("roll Ada territory 4,4\nsession start")
    assert ["the bell" in waiting(), "Time has passed" in waiting()] == [True, False]


def test_a_playbooks_roll_is_due_all_through_the_next_session(cast, server):
    def is_due():
        shown = {"territory" in server.get(who, "/parts/waiting").text for who in ("Ada", "mc")}
        return shown.pop() if len(shown) == 1 else "they disagree"

    steps = [
        ("session start --number 0", False),
        ("session start", True),
        ("roll Ada territory 4,4", False),
        ("undo", True),
        ("session end", False),
        ("\n".join(["time-passes", "session start", *["note rain"] * 70]), True),
        ("session end", True),
        ("session start", False),
    ]
    assert [(lines, cast.given(lines) and is_due()) for lines, _ in steps] == steps


def test_a_new_or_absent_pc_is_not_asked_to_shift_and_a_forfeit_names_its_costs(cast, server):
    cast.given("session start --absent Bo\nAda owes Rook\nRook owes Ada a key")
    cast.given("refuse Ada Rook 1,1\nsession end")
    assert (
        "Rook" in server.get("Ada", "/parts/waiting").text.partition("will still owe it.")[2][:60]
    )
    cast.given("pc Cy imp")
    assert server.get("mc", "/parts/waiting").text.count("Has not shifted") == 1


def test_open_hands_the_mcs_link_to_the_browser(cast, monkeypatch):
    opened_links = []
    monkeypatch.setattr("webbrowser.open", opened_links.append)
    monkeypatch.setattr("sys.stdin", StringIO())
    ran = cast.shell("play", "--open", "--port", "0")
    assert opened_links == re.findall(r"You, the MC +(\S+)", ran.out)
    assert "No browser could be opened" in ran.err


@pytest.mark.parametrize("query", ["mc=1", "mc=1&all=on"])
def test_the_timeline_marks_a_secret_with_or_without_the_corrections(cast, server, query):
    cast.given("note hush --secret")
    assert server.get("mc", f"/timeline?{query}").text.count("tag secret") == 1
