"""A short run of each page in WebKit, which is the engine of every iPhone."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.serving import served

pytestmark = pytest.mark.sample(0)


class Page:
    def __init__(self, driver):
        self.driver = driver

    def until(self, condition):
        from selenium.common import WebDriverException
        from selenium.webdriver.support.wait import WebDriverWait

        wait = WebDriverWait(self.driver, 20, 0.1, ignored_exceptions=[WebDriverException])
        return wait.until(lambda _: condition())

    def opens(self, link, width=420, height=800):
        self.driver.set_window_size(width, height)
        self.driver.get(link)
        return self

    def find(self, path):
        if self.driver.execute_script("return document.getAnimations().length"):
            return None
        within = "//dialog" if self.driver.find_elements("css selector", "dialog[open]") else ""
        some = self.driver.find_elements("xpath", within + path)
        return next((one for one in some if one.is_displayed() and one.is_enabled()), None)

    def tap(self, *labels):
        for label in labels:
            named = f"normalize-space(.)='{label}' or @aria-label='{label}' or span='{label}'"
            path = f"//*[self::button or self::a or self::label][{named}]"
            self.until(lambda: (one := self.find(path)) and not one.click())  # noqa: B023
        return self

    def writes(self, text):
        self.until(
            lambda: self.find("//input[not(@type) or @type='text' or @type='search']")
        ).send_keys(text)
        return self

    def sees(self, text):
        self.until(lambda: text in self.driver.execute_script("return document.body.innerText"))
        return self


@pytest.fixture(scope="module")
def webkit(tmp_path_factory):
    browsers = [str(path) for path in Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")]
    program = shutil.which("WebKitWebDriver")
    if not (browsers and program and shutil.which("Xvfb")):
        assert not os.environ.get("SHADOWS_TEST_WEBKIT"), "WebKit is wanted, and is not installed"
        pytest.skip("no WebKit: install webkit2gtk-driver and xvfb")
    from selenium import webdriver
    from selenium.webdriver.webkitgtk.service import Service

    screen = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(screen, stdout=subprocess.PIPE, text=True) as display:
        try:
            options = webdriver.WebKitGTKOptions()
            options.binary_location = browsers[0]
            options.add_argument("--automation")
            environment = {k: v for k, v in os.environ.items() if "proxy" not in k.lower()} | {
                "DISPLAY": f":{display.stdout.readline().strip()}",
                "HOME": str(tmp_path_factory.mktemp("home")),
            }
            with webdriver.WebKitGTK(options, Service(program, env=environment)) as driver:
                yield Page(driver)
        finally:
            display.terminate()


def test_a_player_joins_plays_and_catches_up(cast, webkit):
    with served() as server:
        server.client.post(f"{server.links['mc']}/joining", json={"open": True})
        [link] = re.findall(r'href="(.*?)"', server.get("mc", "/joining").text)
        webkit.opens(link).tap("Make your PC").writes("Cy").tap("Imp", "Make them")
        webkit.tap("Answer: Boosts", "Mind", "Wild", "Log it", "Done")
        webkit.tap("Take harm", "2", "Log it").sees("suffers 2 harm").driver.back()
        cast.given("note Rook has the bell")
        webkit.sees("Rook has the bell").tap("City", "Rook").sees("First seen")
    cast.then("Cy", harm=2)


def test_the_mc_logs_and_corrects(cast, webkit):
    cast.given("npc Vesper --secret")
    with served() as server:
        webkit.opens(server.links["mc"], 1300, 900).writes("harm Ada 2").tap("Log").sees(
            "#7 Ada suffers"
        )
        webkit.tap("Entry #7", "Strike", "Review", "Strike it").sees("Struck #7")
        webkit.tap("Secrets", "Prep").sees("Vesper")
    cast.then("Ada", harm=0)


def test_the_television_fits_and_follows(cast, webkit):
    with served() as server:
        webkit.opens(server.links["table"], 1280, 760).sees("Corruption")
        cast.given("roll Ada violence 4,3")
        webkit.sees("Weak hit")
        bottom = (
            "return document.querySelector('.room').getBoundingClientRect().bottom - innerHeight"
        )
        assert -40 < webkit.driver.execute_script(bottom) <= 0


def test_the_report_steps_and_searches(cast, webkit):
    cast.given("session start\nnote Rook has the bell\nsession start Rain\nreport")
    webkit.opens(Path("report.html").absolute().as_uri(), 1000).tap("Earlier session")
    webkit.sees("After Session 1").writes("bell").sees("In the story")
