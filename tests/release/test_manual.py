"""Each page's examples run in order in an empty folder. Three dots stand for the rest."""

import re
import shlex
from pathlib import Path

import pytest

from tests.table import ROOT, Table, program
from tools.reference import reference

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# A block's language, the file that it is to be saved as, and its text.
BLOCK = re.compile(r"^```(\w*) ?(\S*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)


def text_of(page):
    return page.read_text("utf-8")


@pytest.mark.parametrize(
    "page", [p for p in PAGES if "```console" in text_of(p)], ids=lambda page: page.name
)
def test_the_examples_give_what_the_page_shows(page, capsys, monkeypatch):
    for language, file, text in BLOCK.findall(text_of(page)):
        if file:
            Path(file).parent.mkdir(exist_ok=True)
            Path(file).write_text(text, "utf-8")
        elif language == "python":
            exec(text, {})
        elif language == "output":
            assert capsys.readouterr().out == text
        for line, shown in COMMAND.findall(text) if language == "console" else ():
            program, *words = shlex.split(line)
            if program == "cd":
                monkeypatch.chdir(*words)
                continue
            ran = Table(words[1]).shell(*words[2:]) if words[0] == "-j" else Table().shell(*words)
            start, *dots = re.split(r"(?m)^\.\.\.\n", shown)
            assert (ran.status, ran.out[: len(start) if dots else None]) == (0, start), line


def test_the_readmes_first_night_gives_what_it_shows():
    [night] = (text for kind, _, text in BLOCK.findall(text_of(PAGES[0])) if kind == "play")
    Table().given("init Harbor Lights")
    typed = re.findall(r"(?m)^> (.*\n)", night)
    assert program("play", input="".join(typed)).out == re.sub(r"(?m)^> .*\n", "", night)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            assert f"# {anchor.replace('-', ' ')}\n" in text_of(target).lower()


def test_the_reference_is_up_to_date():
    assert text_of(ROOT / "docs" / "reference.md") == reference(), "Run: make reference"
