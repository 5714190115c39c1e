"""The table's link on a television."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.crowded import PCS, crowded
from tests.serving import served, served_apart

pytestmark = pytest.mark.sample(1)

SMALLEST_TEXT = """() => Math.min(...[...document.body.querySelectorAll("*")]
  .filter((each) => each.checkVisibility() && each.offsetWidth > 1)
  .filter((each) => [...each.childNodes].some((node) => node.nodeType === 3 && node.data.trim()))
  .map((each) => parseFloat(getComputedStyle(each).fontSize)))"""
OUTSIDE = """() => [...document.querySelectorAll(".room li:not([hidden])")].filter((row) => {
  const own = row.getBoundingClientRect(), card = row.closest(".card").getBoundingClientRect();
  return own.bottom > Math.min(card.bottom, innerHeight) || row.scrollWidth > row.clientWidth + 1
    || own.height + 1 < row.firstElementChild.offsetHeight;
}).map((row) => row.textContent)"""


@pytest.mark.parametrize(
    ("width", "height", "scheme"), [(1920, 1080, "dark"), (1280, 720, "light")]
)
def test_seven_pcs_fit_and_can_be_read_from_across_a_room(table, phone, width, height, scheme):
    crowded(table)
    with served() as server:
        room = phone(server.links["table"], width, height, color_scheme=scheme)
        for text in (*PCS, "flooded nave", "The tide", "bring me the bell", "helped from 7"):
            room.sees_in_sight(text)
        assert "Doom" not in room.page.content()
        table.given("\n".join(f"clock Trouble{n}\nnote {'word ' * 90}" for n in range(9)))
        room.sees("Clocks and 7 more")
        assert room.page.evaluate("document.documentElement.scrollHeight") <= height
        assert room.page.evaluate(OUTSIDE) == []
        assert room.page.evaluate(SMALLEST_TEXT) >= height / 40
        assert Axe().run(room.page).generate_snapshot() == ""


def test_it_follows_two_players_a_correction_and_a_lost_connection(cast, phone):
    with served_apart() as server:
        room = phone(server.links["table"], 1280, 720)
        server.log("Ada", "roll Ada violence 2,2")
        room.sees("Miss")
        server.log("Bo", "assist Bo Ada 6,6")
        room.sees("Weak hit, helped from 6")
        cast.given("strike 7")
        room.sees("Miss").sees_no("helped")
    room.sees("Not connected")
    cast.given("scene The pier")
    with served_apart(server.url.rpartition(":")[2]):
        room.sees_in_sight("The pier").sees_no("Not connected")


@pytest.mark.parametrize(("width", "first"), [(360, "Sheets"), (1366, "Room")])
def test_a_phone_and_a_laptop_keep_the_tabs(cast, phone, width, first):
    with served() as server:
        table = phone(server.links["table"], width)
        table.goes_to("City").tap("Rook").reads("Status 2").page.go_back()
        expect(table.dialog).to_be_hidden()
        table.page.go_back()
        expect(table.page.locator('nav [aria-current="page"]')).to_have_text(first)
