"""The live page in a real browser, at the size of a phone."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser import MISPLACED
from tests.serving import served, served_apart

pytestmark = pytest.mark.sample(2)


def test_a_night_with_three_phones_and_the_mc_at_the_prompt(cast, phone, terminal):
    cast.given("pc Cy oracle\nnpc Vesper --secret")
    prompt = terminal("play", "--serve", "--port", "0").asks(">")
    links = dict(re.findall(r"(\w+) +(http\S+)", "\n".join(prompt.screen.display)))
    ada, bo, cy = (phone(links[name]) for name in ("Ada", "Bo", "Cy"))

    def mc(line):
        prompt.enters(line, f"#{len(cast.trail()) + 1} ")

    def caught_up(player):
        return player.has_entry(len(cast.trail()))

    mc("session start Rain")
    caught_up(ada).tap("Turn to Violence")
    expect(ada.dialog).to_contain_text("+2for Blood")
    ada.throws(4, 3).done("9Weak hit")
    bo.sees("Ada turns to violence").tap("Lend a Hand", "Ada: 9, a weak hit").throws(5, 5).done(
        "takes +1"
    )
    caught_up(cy).tap("Get in the Way", re.compile("Bo: ")).throws(1, 1).done("Miss")
    cy.tap("Hit the Streets").picks("Rook").throws(6, 2).done("Cy marks Power")
    bo.tap("Keep Your Cool", "Or roll for me").done("Bo keeps")
    ada.tap("Let It Out").throws(6, 6).is_told("Strong hit")
    ada.tap(re.compile("marks 1 corruption")).logs("Ada marks 1 corruption")
    ada.tap("Wolf Form").logs("uses Wolf Form")
    ada.tap("Take harm", "4", "It pierces armor").writes('a "silver" --die').logs("4 harm")
    ada.tap("Take harm", "3", "Log it", "Take a scar: Broken (-1 Spirit)").done("Broken")
    caught_up(ada).tap("Heal", "2 harm").logs("heals 2")
    bo.tap("Mark corruption", "2", "Log it").is_told("2 corruption")
    cy.tap("Write a note").writes("Vesper <b>knows</b>").logs("Vesper <b>knows</b>")
    bo.tap("Undo this").logs("Bo marks 2 corruption")
    bo.tap("Take hold", "2").writes("questions").logs("2 hold")
    bo.tap("Spend hold").logs("spends 1 hold")
    bo.tap("Take forward", "+2").logs("+2 forward")
    bo.tap("Take ongoing", "-1", "The scene ends").logs("-1 ongoing")
    caught_up(bo).tap("End one of these", "+2 forward").logs("drops the forward")
    bo.tap("Take a scar", "Fractured (-1 Mind)").logs("Fractured")
    cy.tap("Gain gear").writes("a deck").logs("has a deck")
    cy.tap("Lose gear").logs("no longer has a deck")
    bo.tap("Debts")
    for reason in ('the "lift"', "a loan", "a lie"):
        bo.tap("Admit a Debt").picks("Cy").writes(reason).logs(reason)
    caught_up(cy).tap("Debts", "Cash in a Debt", 'Bo: the "lift"').writes("drive").logs("drive")
    bo.tap("Play").sees('They ask: "drive"').tap("Honor it").logs("honors")
    caught_up(cy).tap("Forgive a Debt", "Bo: a loan").logs("forgives")
    caught_up(cy).tap("Hand a Debt on").picks("Rook").logs("passes to Rook")
    mc("cash Rook Bo")
    bo.tap("Refuse it").throws(1, 1).is_told("Miss").tap("Do not pay").logs("forfeits")
    expect(bo.page.locator("main .wait")).to_have_count(0)
    cy.tap("Play", "Share a moment").picks("Ada").logs("share a moment")
    caught_up(cy).tap("Mark a Circle", "Mortalis").logs("earns an advance")
    cy.tap("Choose an advance", "Something else").writes("a shop").logs("a shop")
    mc("session end")
    ada.sees("The session is over").tap("Shift your ratings")
    for group, circle in (("Closer to", "Power"), ("Further from", "Wild"), ("And mark", "Wild")):
        ada.dialog.get_by_role("group", name=group).get_by_text(circle).click()
    ada.logs("shifts")
    prompt.sees("Ada shifts")
    mc("harm Cy 4")
    cy.tap("Take harm", "6", "Log it", "Die", "Yes: Die").done("Cy dies")

    cast.then("Ada", harm=2, scars=["broken"], corruption=1, ratings__power=0, ratings__wild=0)
    cast.then("Bo", corruption=0, hold=1, forward=0, scars=["fractured"], owes=1)
    cast.then("Cy", state="dead", advances__taken=1, gear=[], owed=0)
    assert cast.json("log --kind roll")[0]["events"][0]["total"] == 10
    assert {entry["author"] for entry in cast.trail()} == {"mc", "Ada", "Bo", "Cy"}
    assert cast.json("verify")["ok"]


def test_every_advance_on_a_list_can_be_tapped(cast, phone):
    cast.given("set Ada advances.pending 3\nset Ada corruption_advances.pending 1")
    with served() as server:
        ada = phone(server.links["Ada"])
        ada.tap("Choose an advance", "A move of your playbook", "Bloodhound").logs("Bloodhound")
        ada.tap("Choose an advance", "Status 1 in another Circle", "Wild").logs("Wild Status")
        ada.tap("Choose a corruption advance", "+1 to a stat, up to +3", "Mind").logs("Mind rises")
        ada.tap("Bloodhound").throws(1, 1).done("Miss")


@pytest.mark.parametrize("reaches_the_server", [True, False])
def test_a_save_that_is_cut_off_is_not_shown_as_logged_and_logs_once(
    cast, phone, reaches_the_server
):
    def cut(route):
        if reaches_the_server:
            route.fetch()
        route.abort()

    with served() as server:
        ada = phone(server.links["Ada"])
        ada.page.route("**/log?*", cut, times=1)
        ada.tap("Take harm", "Log it")
        expect(ada.dialog).to_contain_text("may not be logged")
        ada.tap("Try again").done("1 harm")
    cast.then("Ada", harm=1)


@pytest.mark.parametrize("gap", [0, 150])
def test_a_double_tap_logs_once(cast, phone, gap):
    with served() as server:
        ada = phone(server.links["Ada"]).tap("Take harm")
        ada.dialog.locator(".go").dblclick(delay=gap / 2)
        ada.is_told("1 harm")
    cast.then("Ada", harm=1)


def test_a_page_says_when_the_server_is_gone_and_comes_back_with_its_form(cast, phone):
    with served_apart() as server:
        ada = phone(server.links["Ada"]).tap("Write a note").writes("half a tho")
        cast.given("harm Bo 1")
        ada.sees("Bo suffers 1 harm")
    ada.sees("Not connected").tap("Log it")
    expect(ada.dialog).to_contain_text("may not be logged")
    cast.given("harm Bo 2")
    with served_apart(server.url.rpartition(":")[2]):
        ada.sees("Bo suffers 2 harm").tap("Try again").done("half a tho")
        expect(ada.page.locator("#trouble")).to_be_hidden()
    assert len(cast.trail()) == 8


def test_the_mcs_box_completes_and_logs_and_the_secrets_wait_for_the_switch(cast, phone):
    cast.given("npc Vesper --secret")
    with served() as server:
        mc = phone(server.links["mc"])
        mc.page.get_by_label("A line of play").fill("harm Ad")
        mc.page.locator("#hints").get_by_text("Ada").click()
        mc.page.keyboard.type("7\n")
        mc.tap("Die", "Yes: Die").sees("Ada dies").tap("City").sees("Rook")
        assert "Vesper" not in mc.page.content()
        mc.tap("Secrets").sees("Vesper secret")


def test_an_entry_spoils_no_search_and_users_text_stays_text(cast, phone):
    text = "<img src=x onerror=alert(1)>'&amp;{{7*7}}"
    with served() as server:
        bo = phone(server.links["Bo"]).tap("City")
        bo.page.keyboard.press("Tab")
        bo.page.fill("#search", "img")
        cast.given(f'rename Ada "{text}"\nnpc "{text}2"\ndebt Bo owes @2 {text}\ncash @2 Bo')
        bo.sees(f"{text}2").page.keyboard.type(" src")
        expect(bo.page.locator(".search")).to_have_text("2 in the city")
        assert bo.page.input_value("#search") == "img src"
        bo.tap("Play", "Honor it").logs(text)
        assert bo.page.locator("img").count() == 0


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_screen_is_accessible_and_fits(city, phone, scheme):
    def check(page):
        page.wait_for_function("() => !document.getAnimations().length")
        assert Axe().run(page).generate_snapshot() == ""

    city.given("session start\ncash Marisol Wren")
    with served() as server:
        wren = phone(server.links["Wren"], color_scheme=scheme)
        for tab in ("Sheets", "Debts", "City", "Story", "Play"):
            wren.page.get_by_role("link", name=tab).click()
            if tab == "Story":
                wren.tap(re.compile("Spring Tide")).sees("Idris died")
            check(wren.page)
            assert [bad for bad in wren.page.evaluate(MISPLACED) if "overlaps" not in bad] == []
        check(wren.tap("Hit the Streets", "Night").page)
        check(wren.throws(4, 4).is_told("Weak hit").page)
        check(phone(server.links["mc"] + "?mc=1", color_scheme=scheme).tap("Wren").page)
        check(phone(server.links["table"], 1920, color_scheme=scheme).page)


def test_one_tap_picks_a_suggestion_in_the_mcs_box(cast, phone):
    with served() as server:
        mc = phone(server.links["mc"])
        mc.page.get_by_label("A line of play").fill("Adda escapes 8")
        mc.page.keyboard.press("Enter")
        mc.tap("Ada tries to escape: 8, weak hit").sees("#6 Ada tries to escape")
        expect(mc.page.get_by_label("A line of play")).to_have_value("")


def test_the_page_works_through_a_tunnel_that_holds_streams_back(cast, phone):
    with served() as server:
        ada = phone(server.links["Ada"])
        ada.page.route("**/live?*", lambda route: None)  # it is never answered
        ada.page.reload()
        cast.given("roll Ada escape 6,6")
        ada.sees("Ada takes 1 harm").tap("Ada takes 1 harm").logs("suffers 1 harm")
        cast.given("note rain")
        ada.sees("rain")
        expect(ada.page.locator("#trouble")).to_be_hidden()


def test_a_tunnels_own_404_does_not_end_the_retries(cast, phone):
    with served() as server:
        ada = phone(server.links["Ada"])
        ada.page.route("**/*", lambda route: route.fulfill(status=404, body="No tunnel"))
        ada.page.evaluate("connect()")
        ada.sees("Trying again")
        cast.given("note rain")
        ada.page.wait_for_event("requestfinished", lambda request: "heading" in request.url)
        ada.page.unroute("**/*")
        ada.sees("rain")


def test_the_mc_opens_a_link_to_see_it(cast, phone):
    with served() as server:
        mc = phone(server.links["mc"])
        mc.goes_to("Links").page.locator("summary", has_text="Bo").click()
        mc.sees(server.links["Bo"]).sees("opens only on this computer")
        cast.given("pc Cy imp")
        mc.sees("Cy").sees(server.links["Bo"])


def test_an_open_page_drops_what_is_erased_even_from_its_last_receipt(cast, phone):
    with served() as server:
        page = phone(server.links["mc"]).page
        page.locator("#line").fill("harm Ada 1 spiders")
        page.keyboard.press("Enter")
        expect(page.locator("#reply")).to_contain_text("spiders")
        cast.given("erase 6 --yes")
        expect(page.locator("body")).to_contain_text("[erased]")
        expect(page.locator("body")).not_to_contain_text("spiders")


def test_a_player_writes_a_note_in_paragraphs_and_stars_the_moment_they_saw(cast, phone):
    with served() as server:
        ada = phone(server.links["Ada"], width=320)
        ada.tap("Write a note").writes("The bell rang.\n\nTwice.").logs("The bell rang.")
        ada.has_entry(6).tap("Star")
        assert ada.page.evaluate(MISPLACED.replace("document.body", "dialog")) == []
        cast.given("harm Bo 1")
        ada.logs("Starred #6")
        tops = {button.bounding_box()["y"] for button in ada.page.locator(".quick button").all()}
        assert len(tops) == 1
    assert [beat["text"] for beat in cast.json("recap")["starred"]] == ["The bell rang.\n\nTwice."]
