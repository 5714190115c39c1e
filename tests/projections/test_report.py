import re
from io import BytesIO
from itertools import combinations, product
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from pypdf import PdfReader

from tests.browser import MISPLACED
from tests.crowded import NPCS, PCS, crowded

pytestmark = pytest.mark.sample(2)

CIRCLES = ("mortalis", "night", "power", "wild")


@pytest.fixture
def crowd(table):
    """Eight PCs, one of them late, and forty NPCs with long names and sixty Debts."""
    firsts = ("Bartholomew", "Evangeline", "Maximilian", "Seraphina", "Oluwadamilare")
    lasts = [f"{a}-{b}" for a, b in product(("Featherstone", "Okonkwo"), CIRCLES)]
    npcs = [f"Doctor {first} {last}" for first, last in product(firsts, lasts)]
    pcs = [f"Anastasia Konstantinopoulou the {n}th" for n in range(4, 12)]
    lines = ["init A Crowded City", *(f'pc "{pc}" --circle night' for pc in pcs[:-1])]
    lines += [f'npc "{npc}" --circle {CIRCLES[n % 4]}' for n, npc in enumerate(npcs)]
    lines += ["session start First", "note the opening night", "session start Second"]
    lines += [f'pc "{pcs[-1]}" --circle wild', *(f'roll "{pc}" blood 4,3' for pc in pcs)]
    for n in range(60):
        ends = [npcs[n % 40], npcs[n // 2] if n > 55 else pcs[n % 7]][:: 1 if n % 2 else -1]
        lines.append('debt "{}" owes "{}" favor{}x'.format(*ends, n))
    lines += [f'set "{pcs[0]}" harm 3', f'set "{pcs[0]}" corruption 2', "session end"]
    Path("crowd.session").write_text("\n".join(lines))
    return table.given("run crowd.session")


@pytest.fixture
def visit(browser):
    """Opens a table's report, and fails on any console message, dialog or further request."""
    page, noise, address = browser.new_page(), [], Path("report.html").absolute().as_uri()
    for event in ("console", "pageerror", "dialog"):
        page.on(event, lambda what: noise.append(what))
    page.on("request", lambda request: request.url == address or noise.append(request))

    def open_report(table, options=""):
        Path("report.html").unlink(missing_ok=True)  # or the MC's copy would take another name
        table.given(f"report {options}")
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
    assert page.locator("figure:has(svg)").count() == 4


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


def texts(within, selector):
    return [
        " ".join(text.split()) for text in within.locator(f"{selector}:visible").all_inner_texts()
    ]


def test_every_stop_of_the_control_has_the_sheets_of_that_session(city, visit):
    page = visit(city.given("heal Idris 1\ndebt Wren owes Quill in the downtime"))
    for session in (None, 4, 3, 2, 1, 0):
        sheets = city.json("sheet" if session is None else f"sheet --session {session}")
        cards = page.locator(".sheet:visible").all()
        assert len(cards) == len(sheets)
        for card, sheet in zip(cards, sheets, strict=True):
            facts = dict(zip(texts(card, "dt"), texts(card, "dd"), strict=True))
            numbers = [*sheet["stats"].values(), *sheet["ratings"].values()]
            assert texts(card, ".four b") == [f"{n:+}" for n in numbers]
            assert facts["Harm"] == f"Faint Serious Critical {sheet['harm']} of 5"
            assert card.locator(".harm .on:visible").count() == sheet["harm"]
            assert facts["Corruption"] == f"{sheet['corruption']} of 5"
            assert [t.lower() for t in texts(card, ".mark:has(.on)")] == sheet["marks"]
            for label, key in (
                ("Advances", "advances"),
                ("Corruption advances", "corruption_advances"),
            ):
                assert facts.get(label, "0 taken").startswith(f"{sheet[key]['taken']} taken")
            rows = zip(texts(card, ".dues span"), texts(card, ".dues li:has(span)"), strict=True)
            reasons = [
                why
                for why, row in rows
                for _ in range(int(next(iter(re.findall(r"×(\d)", row)), 1)))
            ]
            assert sorted(reasons) == sorted(d["reason"] for d in sheet["debts"])
        for track in ("harm", "corruption"):
            assert texts(page, f".{track}-chart li span") == [f"{s[track]} of 5" for s in sheets]
        if session != 0:
            page.click("#earlier")
    assert page.locator(".harm-chart path:not([data-away])").count() == 4
    page.reload()
    assert page.inner_text("output").strip() == "After Session 0: Session zero"


def test_the_charts_end_at_the_figures_of_stats(city, visit):
    page = visit(city)
    luck, spotlight = (city.json(f"stats {name}")["pcs"] for name in ("luck", "spotlight"))
    assert sorted(texts(page, ".spotlight-chart li")) == sorted(
        f"{row['who']} {row['share_pct']}%" for row in spotlight
    )
    now = texts(page, ".luck-chart li")
    assert sorted(text.split(",")[0] for text in now) == sorted(
        f"{row['who']} {row['hits']} of {row['rolls']}" for row in luck
    )
    page.click("#earlier")
    assert texts(page, ".luck-chart li") != now


def test_each_stop_has_the_night_that_stats_tells(city, visit):
    page = visit(city)
    for session in (4, 3, 2, 1):
        page.goto(f"{page.url.partition('#')[0]}#session-{session}")
        night = city.json(f"stats night --session {session}")
        [luck] = night["luck"]
        assert texts(page, ".evening .big") == [f"{luck['hits']} of {luck['rolls']}"]
        links = page.locator(".turns a:visible").all()
        assert [int(link.get_attribute("data-entries")) for link in links] == [
            turn["entry"] for turn in night["turning_points"]
        ]


def test_a_figure_leads_to_the_entries_behind_it(city, visit):
    page = visit(city)
    records = city.json("stats records")["records"]
    assert page.locator("#records a").count() == len(records)
    for record, link in zip(records, page.locator("#records a").all(), strict=True):
        entries = link.get_attribute("data-entries").split()
        assert str(record["entry"]) in entries
        assert record["unit"] != "rolls" or len(entries) == record["value"]
    page.click("#records a")
    streak = texts(page, "#behind li")
    assert len(streak) == records[0]["value"]
    assert all(line.startswith(records[0]["who"]) and " hit on " in line for line in streak)
    assert Axe().run(page).violations_count == 0
    address = page.url
    page.click("#behind li a")
    assert not page.locator("#behind").is_visible()
    assert page.locator("#recaps li:focus").is_visible()
    assert streak[0].startswith(page.inner_text("#recaps li:focus"))
    assert page.url == address


def test_the_city_can_be_searched_and_the_mcs_copy_marks_its_secrets(cast, visit):
    cast.given("""
        detail Rook drive to own the café
        npc Vesper --secret
        clock Doom 6 --secret
        note the twist --secret
        debt Ada owes Rook a hidden price --secret
        thread Who rang the bell
        session start
    """)
    page = visit(cast)
    assert not any(word in page.content() for word in ("Vesper", "Doom", "twist", "hidden price"))
    page.fill("#search", "CAFE own")
    assert texts(page, "#city h4") == ["Rook"]
    page.keyboard.press("Escape")
    assert texts(page, "#city h3") == ["Open threads", "The cast"]
    page = visit(cast, "--mc")
    marked = " ".join(texts(page, "#city li:has(.secret)") + texts(page, ".ledger li:has(.secret)"))
    assert all(word in marked for word in ("Vesper", "Doom", "twist", "hidden price"))
    assert "bell" not in marked


@pytest.mark.parametrize("width", [360, 1280])
def test_no_label_of_a_large_campaign_overlaps_or_is_cut_off(crowd, visit, width):
    page = visit(crowd)
    page.set_viewport_size({"width": width, "height": 740})
    assert page.locator(".node:visible").count() == 48
    assert page.evaluate(MISPLACED) == []
    for node in (page.locator(".node").first, page.locator(".node").last):
        node.click()
        assert 0 <= page.locator(".picked").bounding_box()["y"] < 700
        assert page.locator(".ledger li:visible").count() < 3
        page.keyboard.press("Escape")
        assert page.locator(".ledger li:visible").count() == 60


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_it_prints_whole(crowd, visit, paper):
    page = visit(crowd)
    page.locator(".node").first.click()
    text = " ".join(p.extract_text() for p in PdfReader(BytesIO(page.pdf(format=paper))).pages)
    ledger = text.partition("The web of Debts")[2].partition("The city")[0]
    assert all(f"favor{n}x" in ledger for n in range(60))
    assert all(words in text for words in ("the opening night", "3 of 5", "2 of 5"))
    assert not any(control in text for control in ("‹", "Search the city", "Show everyone"))


def test_stepping_keeps_the_readers_place_and_the_focus(city, visit):
    page = visit(city)
    page.select_option("#jump", "#web")
    top = page.locator("#web").bounding_box()["y"]
    page.focus("#earlier")
    for _ in range(6):
        page.keyboard.press("Enter")
        assert page.locator("#web").bounding_box()["y"] == pytest.approx(top, abs=2)
    assert "Session 0" in page.inner_text("output")
    assert page.evaluate("document.activeElement.id") == "earlier"


def test_focus_never_rests_under_the_bar(city, visit):
    page = visit(city)
    page.set_viewport_size({"width": 360, "height": 640})
    page.locator("#city a:visible").last.focus()
    for _ in range(40):
        page.keyboard.press("Shift+Tab")
        bar = page.locator("#control").bounding_box()
        assert page.locator(":focus").bounding_box()["y"] >= bar["y"] + bar["height"]


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("bjorn", "Bjørn"),
        ("d'arcy", "D’Arcy"),
        ("O’NEIL", "Pat O'Neil"),
        ("magister", "Rook"),
        ("howler", "Ada"),
        ("strasse", "Weißstraße"),
        ("rooke", "Rook"),
        ("wolf", "Ada"),
    ],
)
def test_the_search_finds_names_as_people_type_them(cast, visit, typed, found):
    cast.given("""
        pc Bjørn veteran
        npc D’Arcy
        npc "Pat O'Neil"
        place Weißstraße
        alias Rook Magister
        alias Ada Howler
        npc Rooke
        merge Rooke into Rook
    """)
    page = visit(cast)
    page.fill("#search", typed)
    assert texts(page, ".city h4") == [found]


def test_the_search_reaches_the_recaps_and_a_name_opens_its_card(cast, visit):
    cast.given("session start\nnote The bell is under the pier\nAda owes Rook a ward\nsession end")
    page = visit(cast)
    page.fill("#search", "pier bell")
    assert texts(page, "#told li") == ["The bell is under the pier #7"]
    page.locator(".ledger a", has_text="Rook").click()
    assert texts(page, "#behind") == ["Rook Close Power, Status 2 Ada owes Rook a ward"]
    assert Axe().run(page).generate_snapshot() == ""
    page.locator("#behind a", has_text="Ada").click()
    assert "The Wolf" in page.inner_text("#behind")
    assert Axe().run(page).generate_snapshot() == ""


def test_debts_details_and_factions_read_as_they_should(cast, visit):
    cast.given("""
        debt Sam owes Ada --count 3 rent
        die Sam
        detail Ada "NYPD badge" 4471
        faction Iron Lodge power size 3
        set Iron Lodge recruitment 2
    """)
    page = visit(cast)
    assert texts(page, ".ledger li") == ["Sam dead owes Ada ×3 rent"]
    assert texts(page, ".dues li:has(b)") == ["Sam dead ×3 rent"]
    assert "NYPD badge" in texts(page, ".sheet dt")
    cast.then("Ada", details={"nypd badge": "4471"})
    assert "Recruitment 2 of 3 Resources 0 of 3" in texts(page, ".subject")[-1]
    page.locator(".node", has_text="Sam").click()
    assert "Sam: 3 Debts" in page.inner_text(".picked")


def test_a_long_campaign_is_short_on_a_phone_and_every_pc_is_in_reach(table, visit):
    page = visit(crowded(table))
    page.set_viewport_size({"width": 360, "height": 740})
    page.reload()
    assert page.evaluate("document.documentElement.scrollHeight") < 10_000
    for name in reversed(PCS):
        page.select_option("#jump", label=name)
        assert 0 < page.locator(".sheet h3:visible", has_text=name).bounding_box()["y"] < 200
    page.fill("#search", NPCS[-1])
    assert texts(page, ".city h4") == [NPCS[-1]]


def test_a_printed_web_is_on_one_page_and_each_debt_has_its_name(table, visit):
    pages = [p.extract_text() for p in PdfReader(BytesIO(visit(crowded(table)).pdf())).pages]
    [web] = (" ".join(text.split()) for text in pages if "Between others" in text)
    assert [name for name in (*PCS, *NPCS[:60]) if name[:18] not in web] == []
    assert "Wren is owed by" in " ".join(" ".join(pages).partition("The web of Debts")[0].split())
