import shutil
from itertools import combinations
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("no Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser):
    """Opens a table's report, and fails on any console message, dialog or further request."""
    page, noise, address = browser.new_page(), [], Path("report.html").absolute().as_uri()
    for event in ("console", "pageerror", "dialog"):
        page.on(event, lambda what: noise.append(what))
    page.on("request", lambda request: request.url == address or noise.append(request))

    def open_report(table):
        table.given("report")
        page.goto(address)
        return page

    yield open_report
    page.close()
    assert noise == []


def test_the_control_moves_the_sheets_and_the_web_through_the_sessions(sample, visit):
    page = visit(sample)
    for session in (3, 2, 1):
        assert f"Session {session}" in page.inner_text("output")
        sheets = sample.json(f"sheet --session {session}")
        harm = [box.get_attribute("aria-label") for box in page.locator(".harm:visible").all()]
        assert harm == [f"{sheet['harm']} of 5" for sheet in sheets]
        owes_gannet = page.locator(".ledger li:visible", has_text="the fish market").count()
        arrow = page.locator(".arrow:not([data-away])", has_text="the fish market").count()
        assert owes_gannet == arrow == (session == 1)
        if session > 1:
            page.click("#earlier")
    page.focus("#frame")
    page.keyboard.press("End")
    assert "Session 3" in page.inner_text("output")
    assert page.locator("figure svg").count() == 4


def test_picking_someone_narrows_the_ledger(sample, visit):
    page = visit(sample)
    page.locator(".node:visible", has_text="Sorrel").locator("circle").click()
    assert page.locator(".ledger li:visible").all_inner_texts() == [
        "Sorrel owes Wren\nhid her from the winter court"
    ]


def test_users_text_stays_text(table, visit):
    text = "</title></svg><img src=x onerror=alert(1)>'&amp;{{7*7}}"
    table.given(f'''
        init {text}
        pc "{text}" --circle wild --player "{text}"
        npc Vic
        session start {text}
        debt Vic owes @2 {text}
        roll @2 blood --move "{text}" 4,3
        harm @2 1 {text}
    ''')
    page = visit(table)
    assert (page.title(), page.inner_text("h1"), page.locator("img").count()) == (text, text, 0)


def test_an_empty_campaign_has_nothing_yet(table, visit):
    assert "Nothing yet." in visit(table.given("init")).inner_text("#sheets")


def test_forty_npcs_stay_apart_and_the_page_fits_a_phone(cast, visit):
    for n in range(40):
        circle = ("mortalis", "night", "power", "wild")[n % 4]
        cast.given(f'npc "Citizen Number {n}" --circle {circle}\ndebt @{6 + 2 * n} owes Ada')
    page = visit(cast)
    page.set_viewport_size({"width": 375, "height": 700})
    boxes = [dot.bounding_box() for dot in page.locator(".node circle").all()]
    gaps = [abs(complex(a["x"] - b["x"], a["y"] - b["y"])) for a, b in combinations(boxes, 2)]
    assert len(boxes) == 42
    assert min(gaps) > 14  # pixels: room for a line of text
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
