"""The server behind tunnels, on odd networks, and under requests that could hold up the table."""

import random
import shutil
import socket
from contextlib import ExitStack
from io import StringIO
from pathlib import Path
from types import SimpleNamespace

import pytest

from cli.screen import Screen
from cli.web import idle, network
from cli.web.server import serving
from journal.language.english import patterns
from tests.serving import Served, served


@pytest.fixture
def server(cast):
    with served() as running:
        yield running


def port_of(server):
    return int(server.url.rpartition(":")[2])


def test_idle_connections_make_room_for_the_table(server):
    with ExitStack() as sockets, server.stream("Bo") as events:
        for _ in range(515):
            sockets.enter_context(socket.create_connection(("127.0.0.1", port_of(server))))
        assert server.log("Ada", "note rain").is_success
        assert next(events)["entry"] == 6


@pytest.mark.parametrize("sent", [b"", b"GET /half HTTP/1.1\r\n"])
def test_a_connection_that_asks_for_nothing_is_closed(cast, monkeypatch, sent):
    monkeypatch.setattr(idle, "IDLE_SECONDS", 0.1)
    with served() as server, server.stream("Bo") as events:
        with socket.create_connection(("127.0.0.1", port_of(server)), timeout=20) as quiet:
            quiet.sendall(sent)
            assert quiet.recv(1) == b""
        cast.given("note rain")
        assert next(events)["entry"] == 6


@pytest.mark.sample(2)
@pytest.mark.parametrize("start", ["roll Ada", "Ada", "harm Ada 1", "amend 3", "Ada owes Bo"])
@pytest.mark.parametrize("word", ["a", "the", "Ada", "and", "1", "Bo,", "--then"])
def test_the_work_on_a_line_grows_no_faster_than_the_line(cast, monkeypatch, start, word):
    steps, then = [], patterns.Match.then
    monkeypatch.setattr(patterns.Match, "then", lambda *a, **k: steps.append(1) or then(*a, **k))

    def work(words):
        steps.clear()
        assert cast.attempt(f"{start} {' '.join([word] * words)} --dry-run").status in (0, 1, 2)
        return len(steps)

    assert work(990) <= 12 * max(work(99), 1000)


def test_a_dash_in_an_amendment_is_an_error_like_any_other(cast):
    cast.refuses("amend 3 -- x", "not a verb", status=2)


def test_one_entry_has_a_limit(cast):
    line = f"debt Ada owes Rook --count 99 --and Bo --and Sam -- {'x' * 19_500}"
    cast.refuses(line, "at most 100,000 characters", status=2)
    cast.given(f"debt Ada owes Rook --count 5 -- {'x' * 19_500}\n" * 2).given(
        "forgive Rook Ada all"
    )


def test_a_dry_run_says_so_and_is_not_taken_for_a_later_line(server):
    assert server.log("mc", "harm Ada 1 --dry-run", "a").json()["dry_run"]
    real = server.log("mc", "harm Bo 2", "a").json()
    assert (real["events"][0]["who"], "dry_run" in real) == ("Bo", False)
    shown = server.log("mc", "note x --dry-run", route="/log?page=1").json()
    assert shown["lines"][0] == "A dry run: nothing was logged."


def test_only_the_mc_is_told_that_the_file_was_replaced(cast):
    shutil.copy("campaign.shadows", "older")
    with served() as server:
        server.log("mc", "note rain")
        shutil.copyfile("older", "campaign.shadows")
        assert "replaced" not in server.log("Ada", "note sun").text
        assert server.terminal.getvalue().count("was replaced") == 1
        assert "was replaced" in server.log("mc", "note fog").text


def test_damage_to_an_old_entry_stops_a_running_server(cast, server):
    server.log("mc", "note rain")
    path = Path("campaign.shadows")
    path.write_bytes(path.read_bytes().replace(b'"name":"Sam"', b'"name":"Pam"'))
    for _ in range(2):
        reply = server.log("mc", "note sun")
        assert (reply.status_code, "Entry 5 is damaged" in reply.text) == (503, True)


def test_polling_gives_only_what_has_changed(cast, server):
    def poll(seen=""):
        return server.get("Ada", "/poll", params={"seen": seen}).json()

    first = poll()
    cast.given("npc Vesper --secret")
    assert (poll(first["seen"]), "me" in first["parts"]) == (first | {"parts": {}}, True)
    cast.given("note rain")
    assert poll(first["seen"])["parts"].keys() == {"latest", "tonight"}
    assert poll("0000-99")["parts"].keys() == first["parts"].keys()


@pytest.mark.parametrize("path", ["", "/games/harbor"])
def test_a_proxy_may_keep_its_path_or_take_it_off(cast, path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with served(port=port, url="https://city.example/games/harbor") as server:
        key = server.links["Ada"].rpartition("/")[2]
        assert server.client.get(f"http://127.0.0.1:{port}{path}/{key}/sheets").is_success


def adapters(monkeypatch, found):
    addresses = {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in found.items()}
    monkeypatch.setattr(network.psutil, "net_if_addrs", lambda: addresses)
    stats = {name: SimpleNamespace(isup=True) for name in found}
    monkeypatch.setattr(network.psutil, "net_if_stats", lambda: stats)


@pytest.mark.parametrize(
    "others",
    [
        {"vboxnet0": "192.168.56.1"},
        {"Ethernet 2": "192.168.56.1"},
        {"tun0": "192.168.9.6", "docker0": "172.17.0.1"},
        {"vEthernet (WSL)": "192.168.80.1", "Tailscale": "100.101.2.3"},
    ],
)
@pytest.mark.parametrize("wifi", ["wlan0", "Wi-Fi", "en0", "eth0"])
def test_the_links_use_the_likeliest_network(monkeypatch, others, wifi):
    adapters(monkeypatch, {"lo": "127.0.0.1", **others, wifi: "10.0.0.23"})
    assert list(network.in_the_room())[0] == "10.0.0.23"  # noqa: RUF015
    assert network.in_the_room().keys() == {"10.0.0.23", *others.values()}


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="this machine has no IPv6")
def test_every_address_takes_the_ipv4_links_and_the_others_are_listed(cast, monkeypatch):
    adapters(monkeypatch, {"vboxnet0": "192.168.56.1", "wlan0": "10.0.0.23"})
    screen = Screen(StringIO(), StringIO())
    with serving("campaign.shadows", screen, "::", 0, None, new_links=False) as addresses:
        server = Served(addresses)
        with server.client:
            here = server.links["Ada"].replace("10.0.0.23", "127.0.0.1")
            assert (here != server.links["Ada"], server.client.get(here).is_success) == (True, True)
    assert "192.168.56.1 (vboxnet0)" in " ".join(screen.err.getvalue().split())


def test_new_keys_are_letters_and_digits_and_old_ones_still_work(cast):
    with served() as server:
        keys = [link.rpartition("/")[2] for link in server.links.values()]
    assert all(key.isalnum() for key in keys)
    path, old = Path("campaign.shadows.links"), f"{random.Random(0).randbytes(11).hex()}-_"
    path.write_text(path.read_text().replace(keys[0], old))
    with served() as server:
        assert (server.links["mc"].endswith(old), server.get("mc").is_success) == (True, True)


def test_the_mcs_page_holds_no_link_until_one_is_asked_for(server):
    keys = [link.rpartition("/")[2] for link in server.links.values()]
    with server.stream("mc", "/live") as pushes:
        sent = server.get("mc").text + str(next(pushes)) + server.get("mc", "/poll").text
    assert not any(key in sent for key in keys)
    assert server.links["Bo"] in server.get("mc", "/link?of=3").text
    asks = [("mc", "mc"), ("mc", "4"), ("Ada", "2"), ("table", "table")]
    assert {server.get(who, f"/link?of={of}").status_code for who, of in asks} == {404}
