"""What differs on Windows and macOS, and in each shell."""

import errno
import os
import pickle
import shutil
import subprocess
import sys
from pathlib import Path, PureWindowsPath

import pytest

from cli.main import is_closed_pipe
from journal import Campaign, JournalError, StorageError
from journal.storage.sqlite_recorder import datastore, uri_of
from tests.table import PROGRAM, environment

ANSI = {"PYTHONIOENCODING": "cp1252", "PYTHONUTF8": "0"}


def piped(*arguments, given=b""):
    command = [*PROGRAM, *arguments]
    return subprocess.run(command, input=given, env=environment(**ANSI), capture_output=True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_piped_lines_are_not_read_in_the_code_page(cast, encoding):
    ran = piped("play", given="note Zoë’s café\r\n".encode(encoding))
    assert cast.json("brief")["notes"] == ["Zoë’s café"]
    assert (b"cp1252" in ran.stderr) == (encoding == "cp1252")


@pytest.mark.parametrize(
    "verb", [["recap"], ["sql", "FROM characters", "--csv"], ["cast", "--json"]]
)
def test_redirected_output_is_utf_8(cast, verb):
    cast.given("npc Łucja")
    assert "Łucja".encode() in piped(*verb).stdout


def test_a_journal_on_a_share_has_no_host_in_its_address():
    assert uri_of(PureWindowsPath(r"\\nas\games\a b.shadows")) == "file:////nas/games/a%20b.shadows"
    assert uri_of(PureWindowsPath(r"C:\games\a.shadows")) == "file:///C:/games/a.shadows"


def test_a_write_asks_the_drive_to_flush(cast):
    store = datastore(Path("campaign.shadows").absolute(), "rw")
    with store.transaction(commit=False) as cursor:
        cursor.execute("PRAGMA fullfsync")
        assert cursor.fetchone()[0] == 1
    store.close()


def test_a_home_and_a_pattern_are_expanded_where_no_shell_does_it(cast, tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    cast.given("export jsonl --out ~/b.jsonl\nreport --out ~/r.html\nexport csv --out ~/t")
    Path("home/2.session").write_text("note two")
    Path("home/1.session").write_text("note one")
    Path("home/c.csv").write_text("name\nVic")
    cast.given("run ~/*.session\nimport cast ~/c.csv").then("Vic", harm=0)
    assert cast.json("brief")["notes"] == ["one", "two"]
    assert not Path("~").exists()


def test_one_file_under_two_spellings_is_run_once(cast):
    Path("Night.session").write_text("harm Ada 1")
    if not Path("night.session").exists():
        os.link("Night.session", "night.session")
    cast.given("run Night.session\nrun night.session").then("Ada", harm=1)


def test_a_closed_pipe_is_einval_on_windows_alone():
    invalid = OSError(errno.EINVAL, "")
    assert [is_closed_pipe(invalid, system) for system in ("win32", "linux")] == [True, False]


def test_importing_leaves_the_hosts_settings_alone():
    code = "import os, journal; print(os.environ['TZINFO_TOPIC'])"
    for topic in ("datetime:UTC", "no:such"):
        shown = subprocess.check_output(
            [sys.executable, "-c", code], env=environment(TZINFO_TOPIC=topic)
        )
        assert shown.decode().strip() == topic


@pytest.mark.parametrize("line", ["harm Zed 1", "harm Ada 9", "harm", "roll --help"])
def test_an_error_survives_pickling(cast, line):
    with Campaign.open("campaign.shadows") as campaign, pytest.raises(JournalError) as raised:
        campaign.record(line)
    copy = pickle.loads(pickle.dumps(raised.value))
    assert (type(copy), str(copy), copy.hint) == (raised.type, str(raised.value), raised.value.hint)


def test_a_closed_campaign_says_so(location):
    campaign = Campaign.create(location)
    campaign.close()
    with pytest.raises(StorageError, match="closed"):
        campaign.record("note rain")


@pytest.mark.sample(1)
@pytest.mark.parametrize("shell", ["bash", "zsh"])
def test_a_real_shell_completes_awkward_names(cast, shell, tmp_path):
    if not shutil.which(shell) or sys.platform == "win32":
        pytest.skip(f"no {shell}")
    import pexpect

    names = {'"Old T': "Old Tom", "'Old T": "Old Tom", "Old\\ T": "Old Tom", "O\\'B": "O'Brien"}
    names |= {"\"O'B": "O'Brien", "Ca": "Ca$h `ls`!", '"Ca': "Ca$h `ls`!"}
    for name in set(names.values()):
        cast.shell("npc", name)
    Path("shadows").write_text(f'#!/bin/sh\nexec {sys.executable} -m cli "$@"\n')
    Path("shadows").chmod(0o755)
    env = environment(PATH=f"{tmp_path}:{os.environ['PATH']}", HOME=str(tmp_path), TERM="dumb")
    child = pexpect.spawn(shell, ["--norc" if shell == "bash" else "-f"], env=env, encoding="utf-8")
    child.sendline("autoload -U compinit; compinit -u" if shell == "zsh" else "")
    child.sendline(f'eval "$(_SHADOWS_COMPLETE=source_{shell} shadows)"; show() {{ echo "=$3="; }}')
    for typed, name in names.items():
        child.sendline(f"shadows sheet {typed}\t\x01show ")
        child.expect(r"=([OC].*?)=\r")
        assert child.match[1] == name, typed
    child.close()
