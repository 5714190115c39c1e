"""A live page in a browser, used as a person would: by what it shows."""

import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser import MISPLACED


class Phone:
    def __init__(self, page):
        self.page, self.dialog = page, page.locator("dialog")

    def tap(self, *labels):
        for label in labels:
            within = self.dialog if self.dialog.is_visible() else self.page
            within.get_by_text(label, exact=isinstance(label, str)).locator(
                "visible=true"
            ).first.click()
        return self

    def picks(self, name):
        self.dialog.locator("select").select_option(label=name)
        return self

    def writes(self, text):
        self.dialog.get_by_role("textbox").fill(text)
        return self

    def throws(self, one, other):
        for die, face in (("First die", one), ("Second die", other)):
            self.dialog.get_by_role("group", name=die).get_by_text(str(face)).click()
        return self

    def is_told(self, text):
        expect(self.dialog.locator("#asked")).to_have_text(re.compile("Logged|Taken back"))
        expect(self.dialog).to_contain_text(text)
        return self

    def done(self, text):
        """The MC's receipt is beside the page, unless it asks something of them."""
        expect(self.page.locator("#toast .card, dialog .go:text-is('Done')")).to_be_visible()
        if self.dialog.is_visible():
            return self.is_told(text).tap("Done")
        expect(self.page.locator("#toast")).to_contain_text(text)
        return self.press("Put the receipt away")

    def logs(self, text):
        self.dialog.locator("form .go").click()
        return self.done(text)

    def sees(self, text):
        expect(self.page.locator("main")).to_contain_text(text, use_inner_text=True, timeout=10_000)
        return self

    def sees_in_sight(self, text):
        expect(self.page.get_by_text(text).locator("visible=true").first).to_be_in_viewport(
            ratio=0.9
        )
        return self

    def sees_no(self, text):
        expect(self.page.locator("body")).not_to_contain_text(text, timeout=10_000)
        return self

    def has_entry(self, number):
        """A form is made from the page as it stands, and a receipt can come before its news."""
        row = self.page.locator(f'[data-part="tonight"] [data-entry="{number}"]').first
        expect(row).to_be_attached(timeout=10_000)
        return self

    def reads(self, text):
        """In the dialog."""
        expect(self.dialog).to_contain_text(text, use_inner_text=True, timeout=10_000)
        return self

    def press(self, name):
        """A button, by its name."""
        within = self.dialog if self.dialog.is_visible() else self.page
        within.get_by_role("button", name=name, exact=True).first.click()
        return self

    def goes_to(self, tab):
        self.page.get_by_role("navigation").get_by_text(tab).click()
        return self

    def fills(self, label, text):
        self.dialog.get_by_label(label).first.fill(str(text))
        return self

    def chooses(self, label, name):
        self.dialog.get_by_label(label).first.select_option(label=name)
        return self

    def types(self, line):
        """In the MC's box."""
        self.page.fill("#line", line)
        self.page.press("#line", "Enter")
        return self

    def opens(self, entry):
        return self.press(f"Entry #{entry}").reads("Logged by")

    def confirms(self, told):
        """After a review, which must say this too."""
        self.reads("This is what it would do").reads(told)
        self.dialog.locator(".message .go").click()
        return self.done(told)

    def is_sound(self):
        """axe finds nothing, and no text is cut off or off the page."""
        self.sees_no_loading().page.wait_for_function("() => !document.getAnimations().length")
        assert Axe().run(self.page).generate_snapshot() == ""
        assert [bad for bad in self.page.evaluate(MISPLACED) if "overlaps" not in bad] == []
        return self

    def sees_no_loading(self):
        expect(self.page.get_by_text("Loading…").locator("visible=true")).to_have_count(
            0, timeout=20_000
        )
        return self
