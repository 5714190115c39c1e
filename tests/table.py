"""A table at which tests play: the real program, run in this process or in one of its own."""

import json
import os
import subprocess
import sys
from functools import reduce
from io import StringIO
from pathlib import Path
from typing import NamedTuple

from cli.app import App
from cli.screen import Screen
from cli.shell import execute
from journal.language.words import split

ROOT = Path(__file__).parent.parent
PROGRAM = [sys.executable, "-m", "cli"]

# Entries 1 to 5. Ada: Blood +2, Heart -1, Mind 0, Spirit +1; Mortalis 0, Night +2, Power -1,
# Wild +1. Bo: Blood -1, Heart +2, Mind 0, Spirit +1; Mortalis 0, Night -1, Power +2, Wild +1.
CAST = """
    init Harbor Lights
    pc Ada --playbook wolf --boost blood --boost night
    pc Bo --playbook fae --boost heart --boost power
    npc Rook --circle power --status 2
    npc Sam
"""


class Ran(NamedTuple):
    status: int
    out: str
    err: str


def all_verbs():
    return App.verbs.verbs()


def views():
    """The names of the verbs that only show something."""
    return {name for name, verb in all_verbs().items() if not (verb.command or verb.is_action)}


def lines_of(text):
    return [line.strip() for line in text.strip().split("\n") if line.strip()]


def environment(**more):
    return os.environ | {"PYTHONPATH": str(ROOT)} | more


def program(*arguments, env=None, **options):
    """Runs the program in a process of its own."""
    done = subprocess.run(
        [*PROGRAM, *arguments],
        env=environment(**(env or {})),
        capture_output=True,
        encoding="utf-8",
        timeout=120,
        **options,
    )
    assert "Traceback" not in done.stderr
    return Ran(done.returncode, done.stdout, done.stderr)


class Table:
    def __init__(self, location=None):
        self.location = location and str(location)
        self.receipt = None

    def shell(self, *arguments):
        out, err = StringIO(), StringIO()
        status = execute(list(map(str, arguments)), App(Screen(out, err), self.location))
        return Ran(status, out.getvalue(), err.getvalue())

    def attempt(self, line):
        return self.shell(*(word.text for word in split(line)))

    def shows(self, line):
        ran = self.attempt(line)
        assert ran.status == 0, f"{line}\n{ran.err}"
        return ran.out

    def json(self, line):
        return json.loads(self.shows(f"{line} --json"))

    def sheet(self, who, options=""):
        return self.json(f'sheet "{who}" {options}')

    def sql(self, query):
        ran = self.shell("sql", query, "--json")
        assert ran.status == 0, ran.err
        return [tuple(row.values()) for row in json.loads(ran.out)]

    def trail(self):
        return self.json("log --all --mc")

    def given(self, text):
        for line in lines_of(text):
            self.shows(line)
        return self

    def when(self, line):
        self.receipt = self.json(line)
        return self

    def then(self, who, **fields):
        """Checks a sheet. Two underscores stand for a dot."""
        sheet = self.sheet(who, "--mc")
        found = {path: reduce(dict.get, path.split("__"), sheet) for path in fields}
        assert found == fields
        return self

    def logged(self, *kinds):
        assert tuple(event["kind"] for event in self.receipt["events"]) == kinds
        return self

    def reminded(self, text):
        assert text in "\n".join(self.receipt["notices"])
        return self

    def offered(self, command):
        assert command in [line for offer in self.receipt["offers"] for line in offer["commands"]]
        return self

    def reviewed(self):
        return {finding["entry"]: finding["message"] for finding in self.receipt["review"]}

    def refuses(self, line, *words, status=1):
        """Checks that the error has these words and a way out, and that nothing was appended."""
        before = self.trail()
        ran = self.attempt(line)
        assert (ran.status, ran.out) == (status, ""), ran
        assert len(ran.err.strip().split("\n")) >= 2
        for word in words:
            assert word in ran.err
        assert self.trail() == before
        return self
