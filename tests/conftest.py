import os
import shutil
import signal
from contextlib import ExitStack
from pathlib import Path
from uuid import uuid4

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.kit", "tests.phone", "tests.table")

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
def cast(table):
    """Two PCs and two NPCs, so that the next entry is 6."""
    return table.given(CAST)


@pytest.fixture
def sample(table):
    """The first release's sample campaign, whose figures never change."""
    assert (
        table.shell("run", *sorted((ROOT / "tests/release/sessions").glob("*.session"))).status == 0
    )
    return table


@pytest.fixture
def city(table):
    """Today's sample campaign."""
    assert table.shell("run", ROOT / "sessions" / "*.session").status == 0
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
