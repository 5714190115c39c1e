import compileall
import gc
import os
import shutil
import signal
import sqlite3
from contextlib import ExitStack, suppress
from pathlib import Path
from uuid import uuid4

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.kit", "tests.phone", "tests.table")

from journal.storage import sqlite_recorder  # noqa: E402
from tests.effort import IS_THOROUGH, left_out  # noqa: E402
from tests.table import CAST, ROOT, Table  # noqa: E402

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# A shell starts a background job deaf to Ctrl-C, and the programs that we start would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

# These need a Unix terminal, signals or a browser.
collect_ignore_glob = [
    f"*/test_{name}.py"
    for name in (
        "terminal",
        "shared",
        "writers",
        "rewriting",
        "report",
        "page",
        "*_screen",
        "webkit",
    )
    if os.name == "nt"
]

POSTGRES = os.environ.get("SHADOWS_TEST_POSTGRES")


def pytest_configure(config):
    config.addinivalue_line("markers", "sample(n): the quick run takes only n of these cases")
    if not hasattr(config, "workerinput"):
        # Even where Python is told to write no .pyc, or each program that we start would compile.
        for package in ("journal", "projections", "cli"):
            compileall.compile_dir(ROOT / package, quiet=2)


def pytest_collection_modifyitems(config, items):
    """Tests that are asked for by name or with -k all run."""
    is_chosen = config.option.keyword or any("::" in argument for argument in config.args)
    if not (IS_THOROUGH or is_chosen):
        unwanted = set(left_out(items))
        config.hook.pytest_deselected(items=list(unwanted))
        items[:] = [item for item in items if item not in unwanted]


def pytest_collection_finish():
    """What is loaded by now lasts, so no collection of garbage need go through it."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session", autouse=True)
def no_waiting_for_the_disk():
    """In the quick run, and only in this process."""
    connect = sqlite_recorder._Pool._create_connection

    def connect_unsynced(pool):
        connection = connect(pool)
        with suppress(sqlite3.DatabaseError):  # some tests damage the file
            connection.cursor().execute("PRAGMA synchronous = OFF")
        return connection

    with pytest.MonkeyPatch.context() as patch:
        if not IS_THOROUGH:
            patch.setattr(sqlite_recorder._Pool, "_create_connection", connect_unsynced)
        yield


@pytest.fixture(scope="session")
def played_once(tmp_path_factory):
    """Plays something the first time that it is asked to, and after that copies the journal."""
    journals = {}

    def play(name, playing):
        if name in journals:
            shutil.copy(journals[name], "campaign.shadows")
        else:
            playing()
            journals[name] = shutil.copy("campaign.shadows", tmp_path_factory.mktemp(name))

    return play


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("SHADOWS_JOURNAL", raising=False)
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("SHADOWS_AUTHOR", "mc")


@pytest.fixture
def table():
    """No journal yet."""
    return Table()


@pytest.fixture
def cast(table, played_once):
    """Two PCs and two NPCs, so that the next entry is 6."""
    played_once("cast", lambda: table.given(CAST))
    return table


def _run(table, folder):
    assert table.shell("run", ROOT / folder / "*.session").status == 0


@pytest.fixture
def sample(table, played_once):
    """The first release's sample campaign, whose figures never change."""
    played_once("sample", lambda: _run(table, "tests/release/sessions"))
    return table


@pytest.fixture
def city(table, played_once):
    """Today's sample campaign."""
    played_once("city", lambda: _run(table, "sessions"))
    return table


@pytest.fixture
def postgres():
    """The address of a campaign that does not exist yet."""
    if not POSTGRES:
        pytest.skip("no PostgreSQL server: set SHADOWS_TEST_POSTGRES to a database's address")
    return f"{POSTGRES}?campaign={uuid4().hex}"


@pytest.fixture(params=["sqlite", "postgres"])
def location(request):
    if request.param == "sqlite":
        return str(Path("campaign.shadows").absolute())
    return request.getfixturevalue("postgres")


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("no Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def phone(browser):
    """Opens a link, and fails on any error in a script, any breach of its policy, or a dialog."""
    from tests.phone import Phone

    contexts, noise = [], []

    def open_link(link, width=360, height=740, **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": height}, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(10_000)
        page.on("pageerror", lambda error: noise.append(error))
        page.on("dialog", lambda dialog: noise.append(dialog))
        page.on("console", lambda m: "Failed to load" in m.text or noise.append(m.text))
        server = link.rpartition("/")[0]
        page.on(
            "request",
            lambda r: r.url.removeprefix("blob:").startswith(server) or noise.append(r.url),
        )
        page.goto(link)
        return Phone(page)

    yield open_link
    for context in contexts:
        context.close()
    assert noise == []


@pytest.fixture
def terminal():
    from tests.terminal import Terminal

    with ExitStack() as children:

        def start(*arguments, **variables):
            started = Terminal(*arguments, **variables)
            children.callback(started.child.close, force=True)
            return started

        yield start
