from typing import ClassVar

import pytest

from journal.catalog import EVENTS
from journal.domain.versions import Upcaster
from journal.rules.sheet.harm import Heal, Healed
from journal.storage.codec import _reader


@pytest.fixture(autouse=True)
def registry():
    known = dict(EVENTS)
    _reader.cache_clear()
    yield
    EVENTS.clear()
    EVENTS.update(known)
    _reader.cache_clear()


def test_an_old_event_is_upcast_as_it_is_read_and_stays_as_stored(cast):
    cast.given("harm Ada 3\nheal Ada 2\nexport jsonl --out b.jsonl")

    class HealedByCare(Healed):
        kind = "healed"
        upcasters: ClassVar[tuple[Upcaster, ...]] = (
            lambda old: old | {"care": "unknown"},
            lambda old: old | {"care": [old["care"]]},
        )
        care: tuple[str, ...]

    EVENTS["healed"] = HealedByCare
    _reader.cache_clear()
    assert cast.json("log")[-1]["events"][0]["care"] == ["unknown"]
    cast.then("Ada", harm=1).given("export jsonl --out b.jsonl")


def test_an_old_command_is_upcast_when_it_is_decided_again(cast, monkeypatch):
    cast.given("harm Ada 3\nheal Ada 1")
    monkeypatch.setattr(Heal, "upcasters", (lambda old: old | {"amount": 2 * old["amount"]},))
    cast.when("amend 7").then("Ada", harm=1)


def test_an_event_from_a_later_version_is_refused_as_such(cast, monkeypatch):
    with monkeypatch.context() as later:
        later.setattr(Healed, "upcasters", (dict,))
        cast.given("heal Ada 1")
    ran = cast.attempt("sheet")
    assert ran.status == 3
    assert "Entry 6 was written by a newer version" in ran.err
