from pathlib import Path

import pytest

from journal import Campaign, RefusedError
from projections import sheet
from tests.table import CAST, Table, program


def what_if(*lines, location="campaign.shadows"):
    ran = program("-j", location, "play", "--what-if", input="\n".join(lines) + "\n")
    assert ran.status == 0
    return ran


@pytest.mark.sample(1)
@pytest.mark.parametrize("leaving", [("quit", "discard"), ("quit", "what?", "d"), ("quit",), ()])
def test_what_is_discarded_leaves_no_trace(cast, leaving):
    before = Path("campaign.shadows").read_bytes()
    out = what_if("harm Ada 2", "strike 5", "sheet Ada", *leaving).out
    assert out.count("What if") == 4
    differences = out.partition("What differs:")[2]
    assert all(text in differences for text in ("#7 Struck #5", "Ada: harm 0 -> 2", "Discarded"))
    assert [path.read_bytes() for path in Path().iterdir()] == [before]


def test_what_is_kept_joins_the_journal(location):
    table = Table(location).given(CAST)
    out = what_if("harm Ada 2", "amend 6 harm Ada 3", "quit", "keep", location=location).out
    assert "Kept 2 entries" in out
    table.then("Ada", harm=3).given("undo").then("Ada", harm=2)


def test_with_nothing_logged_there_is_nothing_to_ask(cast):
    assert "Nothing differs" in what_if("sheet", "quit").out


def test_nothing_outside_it_is_written_from_inside(cast):
    lines = ("export jsonl --out b", "report", "sync other.db", "erase 5 --yes")
    assert what_if(*lines).err.count("does not run in a what-if") == 4
    assert [path.name for path in Path().iterdir()] == ["campaign.shadows"]
    cast.refuses("play --what-if --serve", "page", status=2)


def test_a_keep_that_fails_is_asked_again(cast):
    Path("campaign.shadows").chmod(0o444)
    ran = what_if("harm Ada 2", "quit", "keep", "discard")
    assert "only" in ran.err
    assert ran.out.count("Keep it, or discard it?") == 2


def test_the_differences_keep_secrets(cast):
    assert "Vex" not in what_if("npc Vex --secret", "harm Vex 1", "quit", "k").out
    cast.then("Vex", harm=1)


def test_from_python_it_is_kept_by_a_sync_beside_what_others_logged(cast):
    with Campaign.open("campaign.shadows") as campaign, campaign.what_if() as scratch:
        scratch.record_all(["npc Mia", "harm Mia 2", *["note rain"] * 60])
        cast.given("npc Vic")
        with pytest.raises(RefusedError):
            scratch.backup("b.jsonl")
        with pytest.raises(RefusedError):
            scratch.sync("campaign.shadows")
        assert (sheet(scratch, "Mia")["harm"], campaign.head) == (2, 6)
        campaign.sync(scratch)
    cast.then("Mia", harm=2).then("Vic", harm=0)
