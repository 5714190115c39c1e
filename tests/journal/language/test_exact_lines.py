"""Every stored command can be written as an exact line, which reads back as the same command."""

import json
import random
from contextlib import suppress
from pathlib import Path

import pytest

import projections
from journal import Campaign, JournalError
from journal.catalog import CATALOG
from journal.domain.follow_up import Proposal
from journal.history.decider import Correction, Decider
from journal.language.commands import as_said
from journal.language.grammar import GRAMMAR
from journal.language.spelling import Speller
from journal.text.matching import in_quotes
from tests.effort import effort
from tests.random_play import play_with
from tests.table import CAST, ROOT, lines_of

# Each of these means something else to the forgiving reader, or to its quoting.
AWKWARD = [
    *("2 harm ap", "x3", "to Bo", "Ada", "@2", "4,3", "+1", "night", "until the scene ends"),
    *("--secret", "-- a dash", "— mc", 'a 6" blade', '"so" she said', "“curly”", "it's", "a\\b"),
    *("WHO", "TEXT", "last", "none", " two  spaces ", "ハル 👩‍👩‍👧", '@"json"', "{0}", "#12"),
]
WITH_A_TEXT = """
    note -- TEXT | scene -- TEXT | rumor -- TEXT | threat -- TEXT | thread -- TEXT | npc TEXT
    place TEXT --role TEXT | faction TEXT --drive TEXT | alias Rook TEXT | rename Sam TEXT
    pc TEXT oracle --player TEXT | harm Ada 1 -- TEXT | heal Ada --why TEXT | gear Ada -- TEXT
    debt Ada owes Rook -- TEXT | cash Rook Ada -- TEXT | honor Ada Rook --about TEXT
    hold Bo 2 --for TEXT | spend Bo --for TEXT | forward Bo +1 --when TEXT --why TEXT
    roll Bo cool 4,3 --use TEXT | roll Ada mind 3,3 --move TEXT | link Ada Rook -- TEXT
    detail Rook TEXT -- TEXT | asset Ada -- TEXT | clock TEXT +1 | tick TEXT | set Ada drive -- TEXT
    intimacy Ada Bo -- TEXT | session start -- TEXT | strike last --why TEXT
    amend last --why TEXT note -- TEXT | insert last corrupt Bo --why TEXT | undo | redo
"""


def exact_line(proposal):
    """A line that gives this very command again, whatever anyone is called."""
    switches = ["--mc"] if proposal.data.get("mc") else []
    return Speller("@{}".format, is_exact=True).line(as_said(proposal), switches)


def stored(campaign):
    entry = campaign._journal.story.history.latest(1)[0]
    return entry.header.command, entry.events


class Twins:
    """Whatever is typed into one campaign goes into the other as its exact line."""

    def __init__(self):
        self.typed, self.exact = Campaign.blank("typed.db"), Campaign.blank("exact.db")
        self.verbs, self.decided = set(), None

    def log(self, lines):
        for line in lines:
            with suppress(JournalError):
                self.typed.record(line)
            if self.typed.head > self.exact.head:
                command = self._latest()
                exact = exact_line(command)
                self.exact.record(exact)
                assert stored(self.exact) == stored(self.typed), f"{line} became {exact}"
                self.verbs.add(command.verb)

    def _latest(self):
        """A correction's entry stores only the command inside it, if it has one."""
        command = (kept := stored(self.typed)[0]) and Proposal(**kept)
        if not isinstance(self.decided, Correction):
            return command
        has_one = vars(self.decided).get("command")
        return (self.decided.but(command=command) if has_one else self.decided).proposed()


@pytest.fixture
def twins(monkeypatch):
    def decide(decider, command, decide=Decider.decide):
        twins.decided = command
        return decide(decider, command)

    twins = Twins()
    monkeypatch.setattr(Decider, "decide", decide)
    with twins.typed, twins.exact:
        yield twins


def sample_lines():
    texts = (path.read_text("utf-8") for path in sorted((ROOT / "sessions").glob("*.session")))
    return [line for text in texts for line in lines_of(text) if not line.startswith("#")]


def awkward_lines(dice, count):
    forms = [form.strip() for row in lines_of(WITH_A_TEXT) for form in row.split("|")]
    for form in dice.choices(forms, k=count):
        yield form.replace("TEXT", in_quotes(dice.choice(AWKWARD)))


@pytest.mark.sample(0)
def test_every_kind_of_command_reads_back_the_same(twins):
    twins.log([*sample_lines(), *lines_of(CAST)[1:]])
    twins.log(verb.example for verb in GRAMMAR.verbs().values())
    twins.log(["Ada and Bo take 1 harm, a fall", "Ada escapes 4,4 and Bo owes Ada for it"])
    twins.log([*play_with(dice := random.Random(0), 300), *awkward_lines(dice, 300)])
    assert CATALOG.commands.keys() - twins.verbs == {"import", "import-notes"}  # which no line says


@pytest.mark.sample(1)
@pytest.mark.parametrize("seed", [0, 4])
def test_random_play_with_awkward_words_reads_back_the_same(twins, seed):
    dice = random.Random(seed)
    lines = [*play_with(dice, 150), *awkward_lines(dice, 150)]
    twins.log([*lines_of(CAST), *dice.sample(lines, len(lines))])
    assert twins.exact.head > 100


def test_an_import_is_one_exact_line_for_each_of_its_commands(twins):
    Path("cast.csv").write_text(
        "name,kind,playbook,circle,harm,state,mood\n"
        'Cy,pc,imp,,2,,grim\n"Vic ""2"" x3",npc,,night,,dead,--secret\n'
    )
    twins.log(lines_of(CAST))
    twins.typed.import_cast("cast.csv", details=True)
    rows = [Proposal(**row) for row in stored(twins.typed)[0]["data"]["commands"]]
    assert {row.verb for row in rows} >= {"pc", "npc", "set", "die", "detail"}
    # One entry's newcomers are 6.1 and 6.2. Logged apart, each has its own entry's number.
    for row in rows:
        if "who" in row.data:
            name = projections.sheet(twins.typed, f"@{row.data['who']}")["name"]
            row = row.with_fields(who=projections.sheet(twins.exact, name)["id"])
        twins.exact.record(exact_line(row))
        assert stored(twins.exact)[0] == {"topic": row.topic, "data": row.data}


def test_a_released_entry_amended_to_its_exact_line_is_as_if_decided_again():
    backup = ROOT / "tests/release/golden/2.jsonl"
    rows = (
        row["data"]
        for line in backup.read_text("utf-8").split("\n")[1:-1]
        for row in json.loads(line)
    )
    commands = {row["number"]: Proposal(**row["command"]) for row in rows if row.get("command")}

    def amended(line):
        try:
            return campaign.record(line, dry_run=True).events
        except JournalError as error:
            return error.message

    with Campaign.restore(backup, "golden.db") as campaign:
        as_played = {e["entry"] for e in projections.log(campaign, mc=True) if not e["amended_by"]}
        for entry in sorted(as_played & commands.keys())[1 :: effort(8, 1)]:
            if commands[entry].verb in GRAMMAR.verbs().keys() - {"insert"}:
                line = f"amend {entry} --mc {exact_line(commands[entry])}"
                assert amended(line) == amended(f"amend {entry} --mc"), line
