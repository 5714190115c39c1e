"""The server, while `erase` or `sync` changes its journal."""

import json
import shutil
from pathlib import Path

import pytest

from tests.serving import served
from tests.table import CAST, Table


def test_pages_streams_and_retries_drop_what_is_erased(cast):
    with served() as server, server.stream("Ada", "/live") as live:
        assert "spiders" in server.log("Ada", "harm Ada 1 spiders", "tap").text
        shown = next(news for news in live if "spiders" in json.dumps(news))
        cast.given("erase 6 --yes")
        assert "spiders" not in json.dumps(
            next(n for n in live if n["generation"] != shown["generation"])
        )
        replies = [server.log("Ada", "harm Ada 1 spiders", "tap")]
        replies += [
            server.get(who, route) for who in server.links for route in ("", "/poll", "/sheets")
        ]
        assert not any("spiders" in reply.text or reply.status_code != 200 for reply in replies)
        with server.stream("mc", headers={"Last-Event-ID": "5"}) as events:
            assert next(events)["lines"] == ["Ada suffers 1 harm ([erased])"]
    cast.then("Ada", harm=1)


@pytest.mark.parametrize("who", ["Ada", "mc"])
@pytest.mark.parametrize("line", ["erase 6 --yes", "erase 1", "erase --words spiders", "sync b.db"])
def test_no_page_can_erase_or_sync(cast, who, line):
    cast.given("harm Ada 2 spiders")
    with served() as server:
        assert server.log(who, line, route="/log?page=1").status_code == 403
    assert len(cast.trail()) == 6


def laptop_whose_pc_will_lose_their_number(location):
    desk, laptop = Table("desk.db").given(CAST).given("export jsonl --out b"), Table(location)
    laptop.given("restore b\npc Cy imp")
    return desk.given("pc Dee vamp"), laptop


def test_a_link_stays_its_pcs_though_a_sync_gives_their_number_to_another(location, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(Path("state").absolute()))
    desk, laptop = laptop_whose_pc_will_lose_their_number(location)
    with served(location) as server:
        key = server.links["Cy"].rpartition("/")[2]
        desk.given(f'sync "{location}"')
        assert server.log("Cy", "harm Dee 1").status_code == 403
        assert server.log("Cy", "harm Cy 1").status_code == 200
    with served(location) as server:
        assert server.links["Cy"].endswith(key)
        assert not server.links["Dee"].endswith(key)
    laptop.then("Cy", id="7", harm=1)


@pytest.mark.parametrize("has_a_sync", [False, True])
def test_a_link_that_the_last_release_kept_by_number_stays_its_pcs(has_a_sync):
    desk, _ = laptop_whose_pc_will_lose_their_number("laptop.db")
    with served(shutil.copy("laptop.db", "any.db")):
        kept = json.loads(Path("any.db.links").read_text())
    Path("laptop.db.links").write_text(json.dumps(kept | {"keys": {"6": "k" * 25}}))
    desk.given("sync laptop.db" if has_a_sync else "")
    with served("laptop.db") as server:
        assert server.links["Cy"].endswith("k" * 25)
