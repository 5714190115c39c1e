"""Changes to the code itself, each made to a copy of it that runs in a process of its own."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.effort import effort
from tests.table import CAST, ROOT, environment

RECIPE = dict(
    re.findall(
        r"^```python (\w+)\n(.*?)^```$",
        (ROOT / "docs/extending.md").read_text("utf-8"),
        re.M | re.S,
    )
)
OPENS_FROM_A_CHECKPOINT = """
from journal import Campaign
print(str(not Campaign.open("campaign.shadows")._journal.story.history.is_whole).lower())
"""
PLAY = """
import json, sys
from journal import Campaign
from journal.viewing import viewing
from tests.table import Table

def gangs(mc):
    with Campaign.open("campaign.shadows") as campaign, viewing(campaign, mc=mc) as view:
        return [[gang.name, gang.leader] for gang in view.state.gangs.values()]

seen = []
for line in json.loads(sys.argv[1]):
    seen.append([Table().shows(line), gangs(False), gangs(True)])
print(json.dumps(seen))
"""


@pytest.fixture
def code(tmp_path):
    copy = tmp_path / "project"
    for package in ("journal", "projections", "cli", "sessions", "tests"):
        shutil.copytree(ROOT / package, copy / package)
    return copy


def python(code, *arguments):
    return subprocess.run(
        [sys.executable, *arguments],
        env=environment(PYTHONPATH=str(code)),
        capture_output=True,
        encoding="utf-8",
    )


def output(code, script, *arguments):
    done = python(code, "-c", script, *arguments)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def replace(path, old, new):
    text = path.read_text("utf-8")
    assert text.count(old) == 1
    path.write_text(text.replace(old, new), "utf-8")


@pytest.fixture
def gangs(code):
    state = code / "journal/domain/state.py"
    replace(state, "@dataclass\nclass State", f"{RECIPE['record']}\n\n@dataclass\nclass State")
    replace(state, "\n    def character(", f"{RECIPE['field']}\n    def character(")
    (code / "journal/rules/gangs.py").write_text(RECIPE["topic"])
    with (code / "journal/language/verbs/city.py").open("a") as verbs:
        verbs.write(RECIPE["verb"])
    catalog = code / "journal/catalog.py"
    replace(catalog, "\nCATALOG = ", "from journal.rules import gangs\nCATALOG = ")
    replace(catalog, "CATALOG = Catalog(", "CATALOG = Catalog(gangs,")
    known = code / "journal/reading/known.py"
    replace(known, "\n\ndef standing_facts(", f"{RECIPE['card']}\n\ndef standing_facts(")
    with (code / "projections/analytics/city_tables.py").open("a") as tables:
        tables.write(RECIPE["table"])
    (code / "tests/test_gangs.py").write_text(RECIPE["test"])
    return code


def test_the_recipe_gives_undo_amend_secrecy_help_and_a_checkpoint(gangs, cast):
    rats, eels, owls = ["Rats", "4"], ["zEels", "2"], ["zOwls", "13"]
    moths, masked = ["Vic's Moths", "3"], ["(secret)'s Moths", "3"]
    Path("long.session").write_text("note rain\n" * 60)
    steps = [
        ("gang rook Rats", [rats], [rats]),
        ("undo", [], []),
        ("redo", [rats], [rats]),
        ("amend 6 gang sam Cats", [["Cats", "5"]], [["Cats", "5"]]),
        ("undo", [rats], [rats]),
        ("gang ada zEel --secret", [rats], [rats, ["zEel", "2"]]),
        ("amend 11 gang ada zEels", [rats], [rats, eels]),
        ("npc Vic --secret", [rats], [rats, eels]),
        ("gang vic zOwls", [rats], [rats, eels, owls]),
        ("gang bo Vic's Moths", [rats, masked], [rats, eels, owls, moths]),
    ]
    looks = ["run long.session", "log --all", "replay", "recap", 'sql "FROM events"', "help gang"]
    steps += [(line, *steps[-1][1:]) for line in looks]
    seen = output(gangs, PLAY, json.dumps([line for line, *_ in steps]))
    assert [states for _, *states in seen] == [states for _, *states in steps]
    shown = "".join(text for text, *_ in seen)
    assert "Usage: gang LEADER NAME [--secret]" in shown
    assert "Rook now leads Rats" in shown
    assert not re.findall("zEel|zOwls|Vic", shown)
    assert output(gangs, OPENS_FROM_A_CHECKPOINT)
    assert output(gangs, PLAY, '["reveal 11"]')[0][1] == [rats, eels, masked]


def test_a_gang_follows_a_merge_to_its_leaders_card_and_into_sql(gangs, cast):
    def shows(*lines):
        return [text for text, *_ in output(gangs, PLAY, json.dumps(lines))]

    shows("gang sam Rats", "gang sam zEels --secret", "merge Sam into Rook")
    looks = ["about Rook", "sheet Rook --at 7", 'sql "SELECT name, leader FROM gangs" --json']
    card, past, rows, _ = shows(*looks, "report")
    report = Path("report.html").read_text("utf-8")
    assert "Leads       Rats\n" in card
    assert "Leads       Rats\n" in past
    assert json.loads(rows) == [{"name": "Rats", "leader": "Rook"}]
    assert "<dt>Leads</dt><dd>Rats</dd>" in report
    assert "zEels" not in card + past + report
    card, _, rows = shows(*(f"{look} --mc" for look in looks))
    assert "zEels [secret]\nSeen" in card
    assert [row["name"] for row in json.loads(rows)] == ["Rats", "zEels"]


def test_a_gang_is_mapped_by_a_sync_and_can_be_erased(gangs, cast):
    script = """
import json, shutil
from journal import Campaign

laptop = Campaign.open(shutil.copy("campaign.shadows", "laptop.db"))
laptop.record_all(["npc Mia", "gang Mia Rats", "gang Mia zEels", "gang Rook zOwls"])
campaign = Campaign.open("campaign.shadows")
campaign.record("npc Vic")
campaign.sync("laptop.db")
campaign.erase(9)
campaign.erase(words="zowls")
print(json.dumps(list(campaign._journal.story.state.gangs.values())))
"""
    assert output(gangs, script) == [
        ["g8", "Rats", "7"],
        ["g9", "[erased]", "7"],
        ["g10", "[erased]", "4"],
    ]
    assert not re.search(b"zEels|zOwls", Path("campaign.shadows").read_bytes())


def test_a_gang_appears_on_a_page_that_is_already_open(gangs, cast):
    script = """
import json
from journal import Campaign
from projections.live import Viewer, parts

campaign, memory, seen = Campaign.open("campaign.shadows"), {}, []
for line in ("note rain", "gang rook Rats", "gang ada Cats", "gang rook zEels --secret"):
    campaign.record(line)
    page = parts(campaign, [Viewer("table")], memory)[Viewer("table")]
    shown = page["city"] + page["sheets"]
    seen.append([name for name in ("Rats", "Cats", "zEels") if name in shown])
print(json.dumps(seen))
"""
    assert output(gangs, script) == [[], ["Rats"], ["Rats", "Cats"], ["Rats", "Cats"]]


def test_the_recipe_passes_the_checks_and_each_step_left_out_is_named(gangs):
    def check():
        tests = [gangs / "tests/journal/test_catalog.py", gangs / "tests/test_gangs.py"]
        return python(gangs, "-m", "pytest", "-q", "--import-mode=importlib", *tests)

    assert check().returncode == 0
    replace(gangs / "journal/domain/state.py", "    leader: Person", "    leader: str")
    replace(gangs / "journal/rules/gangs.py", "    name: Words", "    name: str")
    verbs = gangs / "journal/language/verbs/city.py"
    replace(verbs, '"LEADER", values.name, names=Known.PERSON', '"LEADER", values.name')
    said = check().stdout
    for advice in (
        "Gang.leader",
        "GangFormed.name",
        "FormGang's {'leader'} with names=Known.PERSON",
    ):
        assert advice in said
    replace(verbs, "GANG = Verb(", "Verb(")
    assert "Declare a Verb for ['FormGang']" in check().stdout
    replace(gangs / "journal/catalog.py", "Catalog(gangs,", "Catalog(")
    assert "Add journal.rules.gangs to journal/catalog.py" in check().stdout


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it forks once for each file")
def test_a_change_to_any_file_that_the_fold_loads_drops_the_checkpoint(code, table):
    table.given(CAST + "note rain\n" * 60)
    loaded = """
import json, sys
import journal.history.story
print(json.dumps([m.__file__ for name, m in sys.modules.items() if name.startswith("journal")]))
"""
    # The fingerprint is taken on first use, so each child of one process takes its own.
    each_changed = """
import json, os, sys
from pathlib import Path
from journal import Campaign

def from_a_checkpoint():
    if not (child := os.fork()):
        os._exit(Campaign.open("campaign.shadows")._journal.story.history.is_whole)
    return {0: True, 256: False}[os.waitpid(child, 0)[1]]

kept = {"unchanged": from_a_checkpoint()}
for path in map(Path, sys.argv[1:]):
    source = path.read_bytes()
    path.write_bytes(source + b"# changed")
    kept[str(path)] = from_a_checkpoint()
    path.write_bytes(source)
print(json.dumps(kept))
"""
    files = output(code, loaded)
    assert {
        str(code / "journal" / f)
        for f in ("domain/state.py", "rules/sheet/harm.py", "text/matching.py")
    } < set(files)
    files = files[:: effort(12, 1)]
    assert output(code, each_changed, *files) == {"unchanged": True} | dict.fromkeys(files, False)
