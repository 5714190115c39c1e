"""The server, as a script meets it."""

import os
import socket
import stat
from contextlib import ExitStack
from itertools import islice
from pathlib import Path

import pytest

from cli.web import limits
from tests.effort import effort
from tests.journal.test_players import OPEN
from tests.serving import served
from tests.table import CAST, Table, all_verbs


@pytest.fixture
def server(cast):
    with served() as running:
        yield running


def test_a_line_from_any_writer_reaches_the_sheets_and_the_events(location, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(Path("state").absolute()))
    table = Table(location).given(CAST)
    with served(location) as server, server.stream("table") as events:
        expected = table.json("harm Ada 2 shot --dry-run")
        assert server.log("Ada", "harm Ada 2 shot").json() == expected
        table.given("note psst --secret\nharm Bo 1")
        assert [(e["entry"], e["author"]) for e in islice(events, 2)] == [(6, "Ada"), (8, "mc")]
        assert server.get("Bo", "/sheets").json() == table.json("sheet")
        with server.stream("mc", "/events?mc=1", headers={"Last-Event-ID": "6"}) as missed:
            assert [e["entry"] for e in islice(missed, 2)] == [7, 8]


def test_every_verb_under_every_kind_of_link(cast, server):
    for name, verb in all_verbs().items():
        line, is_play = verb.example, verb.command is not None
        before = cast.trail()
        assert server.log("table", line).status_code == 403
        if name not in OPEN.split():
            assert server.log("Ada", line).status_code == 403, line
        assert cast.trail() == before
        if name in OPEN.split():
            statuses = {server.log(who, line).status_code for who in ("Ada", "Bo")}
            is_anyones = name in ("note", "undo", "take", "star")
            assert statuses <= {200, 403, 409}, line
            assert is_anyones or 403 in statuses, line
        assert server.log("mc", line).status_code in ((200, 409) if is_play else (403,)), line
    assert {path.name for path in Path().iterdir()} == {
        "campaign.shadows",
        "campaign.shadows.links",
    }


@pytest.mark.sample(4)
@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b'{"line": "harm Ada"}', 400),
        (b'{"line": "harm Ada 1 --help"}', 400),
        (b'{"line": "note \\ud800", "id": "\\ud800"}', 400),
        (b'{"line": 3}', 400),
        (b'{"line": "note x", "id": []}', 400),
        (b"[" * 50_000, 400),
        (b"\xff", 400),
        (b'{"line": "harm Bo 1"}', 403),
        (b'{"line": "harm Ada 9"}', 409),
        (b" " * 70_000, 413),
    ],
    ids=range(10),
)
def test_bad_input_gets_its_status_and_logs_nothing(cast, server, body, status):
    reply = server.client.post(f"{server.links['Ada']}/log", content=body)
    assert (reply.status_code, reply.json().keys() - {"suggestions"}) == (status, {"error", "hint"})
    assert len(cast.trail()) == 5


def test_an_id_logs_once_under_its_link_even_after_a_restart(cast):
    with served() as server:
        first = server.log("Ada", "roll Ada cool", "a").json()
        assert server.log("Ada", "roll Ada cool", "a").json() == first
        assert server.log("Bo", "roll Bo cool", "a").json()["entry"] == 7
    with served() as server:
        again = server.log("Ada", "roll Ada cool", "a").json()
    assert (again["entry"], again["events"], len(cast.trail())) == (6, first["events"], 7)


def test_links_last_until_they_are_withdrawn_and_stay_out_of_the_journal(cast, server):
    def keys(one):
        return {link.rpartition("/")[2] for link in one.links.values()}

    server.log("Ada", "note rain", "a")
    cast.given("export jsonl --out b.jsonl\nreport --mc\npc Cy imp")
    files = b"".join(Path(f).read_bytes() for f in ("campaign.shadows", "b.jsonl", "report.html"))
    assert not any(key.encode() in files for key in keys(server))
    assert os.name == "nt" or stat.S_IMODE(Path("campaign.shadows.links").stat().st_mode) == 0o600
    assert "The QR code for Cy" in server.get("mc", "/link?of=7").text
    assert not any(key in server.get(who).text for key in keys(server) for who in ("Ada", "table"))
    with served() as again:
        assert keys(again) > keys(server)
    with server.stream("Ada") as events, served(new_links=True) as renewed:
        assert keys(renewed).isdisjoint(keys(server))
        assert server.get("Ada").status_code == server.log("mc", "note x").status_code == 404
        cast.given("note more")
        assert list(events) == []


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Origin": "https://other.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "no-cors"},
    ],
)
def test_another_site_can_neither_read_nor_log(server, headers):
    assert server.get("mc", "/sheets", headers=headers).status_code == 403
    assert server.log("mc", "note x", headers=headers).status_code == 403
    reply = server.get("mc", headers={"Origin": server.url})
    assert (reply.status_code, reply.headers["Referrer-Policy"]) == (200, "no-referrer")
    assert "unsafe" not in reply.headers["Content-Security-Policy"]


def test_a_proxys_address_is_in_the_links_and_is_let_in(cast):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with served(port=port, url="https://city.example") as server:
        local = server.links["Ada"].replace("https://city.example", f"http://127.0.0.1:{port}")
        headers = {"Host": "city.example", "Origin": "https://city.example"}
        assert server.client.post(
            f"{local}/log", json={"line": "note x"}, headers=headers
        ).is_success


def test_the_limits_hold_for_one_link_and_not_the_rest(server, monkeypatch):
    monkeypatch.setitem(limits.MOST_A_MINUTE, "lines", effort(20, limits.MOST_A_MINUTE["lines"]))
    statuses = [
        server.log("Ada", "harm").status_code for _ in range(limits.MOST_A_MINUTE["lines"] + 1)
    ]
    assert (set(statuses[:-1]), statuses[-1]) == ({400}, 429)
    with ExitStack() as stalled:
        for _ in range(limits.MOST_STREAMS):
            stalled.enter_context(server.stream("Ada", "/live"))
        assert server.get("Ada", "/events").status_code == 429
        with server.stream("Bo") as events:
            assert server.log("Bo", "note rain").is_success
            assert next(events)["entry"] == 6


def test_a_taken_port_and_a_damaged_journal_are_explained(cast, server):
    cast.refuses(f"serve --port {server.url.rpartition(':')[2]}", "already in use", "--port")
    path = Path("campaign.shadows")
    whole = path.read_bytes()
    path.write_bytes(whole[: len(whole) // 2])
    reply = server.log("Ada", "note x")
    assert (reply.status_code, "Nothing was logged" in reply.text) == (503, True)
    assert "truncated" in server.log("mc", "note x").text
    assert "truncated" in server.terminal.getvalue()
    assert cast.attempt("serve --port 0").status == 3
    path.write_bytes(whole)
    assert server.log("Ada", "note x").is_success


def test_a_secret_makes_no_stir_on_a_players_page(cast, server):
    with server.stream("Ada", "/live") as pushes:
        next(pushes)
        for line in ("npc Vesper --secret", "clock Doom 4 --secret", "note rain"):
            server.log("mc", line)
        assert next(pushes)["parts"].keys() == {"latest", "tonight"}


def test_a_large_part_is_fetched_on_demand_and_holds_no_later_secret(cast):
    cast.given("\n".join(f'npc "Guard {n}"' for n in range(70)))
    with served() as server:
        assert 'data-part="city" data-stale' in server.get("table").text
        server.log("mc", "npc Vesper --secret")
        city = server.get("table", "/parts/city").text
        assert ("Guard 69" in city, "Vesper" in city) == (True, False)
