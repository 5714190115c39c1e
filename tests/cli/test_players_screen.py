"""A player's page: making a PC, catching up, and the taps that go wrong."""

import re

import pytest
from playwright.sync_api import expect

from journal.domain.rulebook import Rulebook
from tests.serving import served

pytestmark = pytest.mark.sample(1)


@pytest.fixture
def server(cast):
    with served() as running:
        yield running


def test_two_players_make_their_pcs_at_once_and_the_mc_closes_the_link(cast, server, phone):
    mc = phone(server.links["mc"], 1366).goes_to("Links").press("Open the link for making PCs")
    link = mc.page.locator(".joining a").inner_text()
    one, other, late = (phone(link).is_sound().tap("Make your PC") for _ in range(3))
    for player in (one, other, late):
        player.fills("character's name", "Cy").tap("Veteran")
    one.is_sound().tap("Make them").sees("Setting up")
    one.page.goto(link)
    one.tap("Go to your own page").sees("Cy the Veteran")
    other.tap("Make them").reads("already someone called Cy")
    other.fills("character's name", "Dee").tap("Imp", "Make them").sees("Dee the Imp")
    mc.press("Close the link for making PCs").sees("Open the link")
    late.fills("character's name", "Eve").tap("Make them").sees("no longer works")

    one.is_sound().press("Answer: Moves").tap("Invested", "True Artist").is_sound().logs("Invested")
    one.press("Answer: Debt 1").picks("Dee").tap("2").logs("offered to Dee")
    other.tap("Dee owes Cy 2 Debts (lessons)").logs("owes Cy")
    one.press("Answer: Workshop").fills("Its name", "The Shed").is_sound().press("Log it")
    one.tap("Undo this").logs("The Shed").press("Answer: Workshop").tap("Skip this step")
    one.logs("skips")
    cast.then("Cy", moves=["True Artist", "Invested"], owed=2, links=[])


ANSWER_ALL = """async () => {
  for (let count = 0; count < 30; count++) {
    const page = make("div", { innerHTML: await (await attempt(`setup?of=${me}`)).text() });
    const step = page.querySelector("[data-form]");
    if (!step) return "";
    const parts = JSON.parse(step.dataset.form).parts.map(fieldsOf);
    const form = make("form", {}, ...parts.flatMap((part) => part.elements));
    all("label:last-child input[name]", form).forEach((chip) => (chip.checked = true));
    all("select", form).forEach((who) => who[0].text === "Choose…" && (who.selectedIndex = 1));
    all("input[type=text]", form).forEach((box, at) => (box.value = `Answer ${me}${count}${at}`));
    const command = asOne(parts.flatMap((part) => part.commands()));
    const reply = await send("log?page=1", { command });
    if (!reply.ok) return `${step.ariaLabel}: ${reply.error}`;
  }
  return "The steps never end.";
}"""


def test_every_step_of_every_playbook_can_be_answered_in_its_form(table, phone):
    books = list(Rulebook().playbooks())
    table.given(
        "\n".join(
            ["init", "hub Downtown", *(f"pc {book.title()} --playbook {book}" for book in books)]
        )
    )
    with served() as server:
        for book in books:
            assert phone(server.links[book.title()]).page.evaluate(ANSWER_ALL) == "", book
    assert [pc["ready"] for pc in table.json("setup")["pcs"]] == [True] * 12


def test_a_player_keeps_details_and_clocks_and_writes_to_the_mc(cast, server, phone):
    ada, mc = phone(server.links["Ada"]), phone(server.links["mc"], 1366)
    ada.tap("Add a detail").fills("What kind", "look").fills("What is it", "tall").logs("tall")
    ada.tap("Change a detail", "look: tall").fills("What is it", "grey").logs("grey")
    ada.tap("Start a clock", "4").writes("Revenge").logs("Revenge")
    ada.tap("Move a clock", "+2").logs("Revenge")
    ada.tap("Write to the MC alone").writes("I took the bell").logs("It is with the MC")
    ada.goes_to("Story").sees("I took the bell")
    mc.sees("Ada wrote to you alone").sees_no("the bell").tap("Secrets").sees("I took the bell")
    ada.goes_to("Play").tap("Undo").reads("I took the bell").logs("I took the bell")
    mc.sees_no("the bell")
    cast.then("Ada", details={"look": "grey"}, clocks={"Revenge": {"filled": 2, "size": 4}})


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_player_who_missed_a_week_catches_up(cast, server, phone, scheme):
    cast.given("""
        session start Ashes
        npc Bjørn night 2 --role "keeper of the ossuary"
        note Bjørn wants the jar back
        Bo owes Bjørn safe passage
        note the jar is a trap --secret
        session start
    """)
    ada = phone(server.links["Ada"], color_scheme=scheme).goes_to("City")
    ada.page.fill("#search", "bjorn")
    ada.sees("1 in the city").sees("wants the jar back").is_sound()
    ada.tap("Bjørn").reads("keeper of the ossuary").reads("safe passage").reads("the jar back")
    ada.is_sound().press("Close").page.fill("#search", "jars")
    ada.sees("None in the city").sees_no("safe passage)").tap("Session 1").reads("Session 1: Ashes")
    assert "trap" not in ada.is_sound().page.content()


def test_a_second_tap_does_not_land_on_an_answer_and_death_asks_again(cast, server, phone):
    ada = phone(server.links["Ada"]).tap("Take harm", "6")
    ada.page.wait_for_function("() => !document.getAnimations().length")
    box = ada.dialog.locator("form .go").bounding_box()
    for _ in range(2):
        ada.page.mouse.click(box["x"] + 150, box["y"] + 10)
        ada.reads("would kill").page.wait_for_timeout(200)
    ada.tap("Die").reads("Are you sure?").tap("No, choose again").reads("Take a scar")
    assert len(cast.trail()) == 5


@pytest.mark.parametrize("reaches_the_server", [True, False])
def test_a_save_that_fails_after_its_form_is_closed_is_remarked_and_logs_once(
    cast, server, phone, reaches_the_server
):
    ada, held = phone(server.links["Ada"]), []
    ada.page.route("**/logged?*", lambda route: route.abort())
    ada.page.route("**/log?*", lambda route: held.append(route), times=1)
    ada.tap("Take harm", "Log it").press("Close").sees("Take harm is being saved")
    if reaches_the_server:
        held[0].fetch()
    held[0].abort()
    ada.sees("Take harm got no answer").page.reload()
    ada.sees("Take harm got no answer").is_sound().press("Take harm").logs("1 harm")
    ada.sees_no("got no answer")
    cast.then("Ada", harm=1)


@pytest.mark.parametrize(("reaches", "said"), [(True, "logged after all"), (False, "not logged")])
def test_the_page_finds_out_what_became_of_a_save(cast, server, phone, reaches, said):
    ada = phone(server.links["Ada"])
    ada.page.route("**/log?*", lambda route: (reaches and route.fetch(), route.abort()), times=1)
    ada.tap("Take harm", "Log it").reads("may not be logged").press("Close")
    cast.given("note rain")
    ada.sees(f"Take harm was {said}")
    if not reaches:
        ada.press("Try again").done("1 harm")
    cast.then("Ada", harm=1)


def test_dice_may_be_tapped_before_the_circle(cast, server, phone):
    ada = phone(server.links["Ada"]).tap("Hit the Streets").throws(5, 3).reads("First answer")
    ada.tap("Night", "Log 5 and 3").done("5+3")


def test_back_closes_a_form_and_a_half_written_note_is_kept(server, phone):
    ada = phone(server.links["Ada"]).tap("Write a note").writes("half a tho")
    ada.page.go_back()
    expect(ada.dialog).to_be_hidden()
    ada.tap("Write a note").logs("half a tho").tap("Write a note")
    expect(ada.dialog.get_by_role("textbox")).to_have_value("")


def test_the_story_fills_in_once_the_connection_is_back(cast, server, phone):
    cast.given("session start Rain")
    ada = phone(server.links["Ada"])
    ada.page.context.set_offline(True)
    ada.goes_to("Story").sees("This will fill in").page.context.set_offline(False)
    ada.sees("Session 1: Rain")


def test_a_correction_that_arrives_while_a_form_is_open_refuses_its_tap(cast, server, phone):
    cast.given("Ada owes Rook\ncash Rook Ada the bell")
    ada = phone(server.links["Ada"]).tap("Honor it")
    cast.given("undo")
    ada.press("Honor it")
    expect(ada.dialog.locator(".message")).not_to_be_empty()
    cast.then("Ada", owes=1)


@pytest.mark.parametrize(
    ("armor", "taps"), [(0, ["3"]), (1, ["4"]), (1, ["3", "It pierces armor"])]
)
def test_a_spectre_whose_track_is_exactly_filled_is_asked(cast, phone, armor, taps):
    cast.given(f"pc Cy spectre\nharm Cy 2\nset Cy armor {armor}")
    with served() as server:
        cy = phone(server.links["Cy"]).tap("Take harm")
        expect(cy.dialog.get_by_text("Scatter, to")).to_be_hidden()
        cy.tap(*taps, "Log it").reads("First answer").tap("Scatter, to re-form later").logs(
            "Cy scatters"
        )


def test_the_veterans_mark_is_a_choice_of_circles(cast, phone):
    cast.given("pc Cy veteran")
    with served() as server:
        cy = phone(server.links["Cy"]).tap("Work Finished", "Use it").is_told("Work Finished")
        cy.tap(re.compile("Cy marks"), "Wild").logs("Cy marks Wild")


def test_a_receipt_has_the_offer_that_arrived_while_a_finger_was_down(cast, phone):
    cast.given("pc Cy veteran")
    with served() as server:
        cy, tablet = phone(server.links["Cy"]), phone(server.links["Cy"])
        on_their_way = []
        cy.page.route("**/log?*", lambda route: on_their_way.append(route), times=1)
        with cy.page.expect_request("**/log?*"):
            cy.tap("Work Finished", "Use it")
        cy.page.dispatch_event("body", "pointerdown")
        reply = on_their_way[0].fetch()
        tablet.sees("Cy marks")
        on_their_way[0].fulfill(response=reply)
        cy.is_told("Work Finished").page.dispatch_event("body", "pointerup")
        cy.reads("Cy marks")


def test_a_receipt_gone_back_to_has_lost_the_offer_that_was_taken_meanwhile(cast, phone):
    cast.given("pc Cy veteran")
    with served() as server:
        cy, tablet = phone(server.links["Cy"]), phone(server.links["Cy"])
        cy.tap("Work Finished", "Use it").is_told("Work Finished").tap(re.compile("Cy marks"))
        tablet.tap(re.compile("Cy marks"), "Wild").logs("Cy marks Wild")
        cy.sees("1 of 4").press("Back").is_told("Work Finished")
        expect(cy.dialog).not_to_contain_text("Cy marks")


def test_a_tap_hard_on_the_heels_of_another_still_holds_the_page_still(cast, server, phone):
    ada, tablet = phone(server.links["Ada"]), phone(server.links["Ada"])
    ada.page.evaluate("['pointerup', 'pointerdown'].map((to) => dispatchEvent(new Event(to)))")
    cast.given("mark Ada wild")
    tablet.sees("1 of 4")
    ada.page.wait_for_timeout(300)
    ada.sees("0 of 4").page.dispatch_event("body", "pointerup")
    ada.sees("1 of 4")


def test_an_open_form_lists_whoever_joins_and_keeps_its_choice(cast, server, phone):
    ada = phone(server.links["Ada"]).tap("Figure Someone Out").picks("Rook")
    cast.given("npc Vera night\nnpc Walt wild")
    ada.reads("Walt")
    expect(ada.dialog.locator("option:checked")).to_have_text("Rook")
    ada.picks("Walt")
    cast.given("undo\nundo\nnpc Yves power")
    ada.reads("Yves")
    expect(ada.dialog.locator("select")).not_to_contain_text("Vera")
    expect(ada.dialog.locator("option:checked")).to_have_text("Walt")
    ada.picks("Yves").throws(5, 3).done("Yves")


def test_a_change_after_a_lost_answer_is_not_passed_off_as_logged(cast, server, phone):
    ada = phone(server.links["Ada"])
    ada.page.route("**/log?*", lambda route: (route.fetch(), route.abort()), times=1)
    ada.tap("Write a note").writes("one").tap("Log it").reads("may not be logged")
    ada.writes("one, two").tap("Log it").reads("without this change").logs("one, two")
    assert len(cast.trail()) == 7


def test_a_save_from_before_the_journal_was_rewritten_is_not_tried_again(cast, server, phone):
    ada = phone(server.links["Ada"])
    ada.page.route("**/log?*", lambda route: route.abort(), times=1)
    ada.tap("Take harm", "Log it").reads("may not be logged").press("Close").sees("Try again")
    cast.given("note spiders\nerase 6 --yes")
    ada.sees("[erased]").sees("Take harm was not logged")
    expect(ada.page.locator("#saves button")).to_have_text(["Let it go"])
