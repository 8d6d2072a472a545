"""A browser at the table, driven as a person would: by the words on its screen."""

import io
import time
from pathlib import Path

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

AXE = Path(__file__).parents[2] / "frontend/node_modules/axe-core/axe.min.js"

# The page ignores a tap on what has only just appeared. Run before it loads, this lets a test tap
# faster than a person could read.
NO_REACTION_TIME = """{
    const { getItem } = Storage.prototype;
    Storage.prototype.getItem = function (name) {
        return name.endsWith(".reaction_ms") ? "0" : getItem.call(this, name);
    };
}"""


class Phone:
    def __init__(self, page):
        self.page = page

    def visit(self, path):
        self.page.goto(path)
        return self

    @property
    def code(self):
        self.page.wait_for_url("**/r/*")
        return self.page.url.rpartition("/")[2]

    @property
    def front(self):
        """The open sheet if there is one, or else the page."""
        return self.page.locator("[role=dialog], .frame:not([aria-hidden])")

    def button(self, name):
        return self.front.get_by_role("button", name=name, exact=True)

    def tap(self, *names):
        for name in names:
            self.button(name).click()

    def follow(self, name):
        self.front.get_by_role("link", name=name, exact=True).click()

    def confirm(self, name):
        self.tap(name)
        self.page.get_by_role("dialog", name=name).get_by_role("button", name=name).click()

    def field(self, label):
        return self.front.get_by_label(label, exact=True)

    def unfold(self, title):
        self.front.locator("summary", has_text=title).click()

    def sees(self, text):
        expect(self.front).to_contain_text(text)

    def sees_headline(self, text):
        expect(self.page.locator("h1")).to_have_text(text)

    def is_told(self, text):
        expect(self.page.get_by_role("alert")).to_contain_text(text)

    def scores(self):
        """The prizes shown beside each name, read in one go, as a redraw can reorder the rows."""
        return self.page.locator(".scores > li").evaluate_all("""(rows) => Object.fromEntries(
            rows.map((row) => [
                row.querySelector("b").innerText,
                [...row.querySelectorAll("li")].map((chip) => chip.innerText),
            ]))""")

    def sees_scores(self, expected):
        deadline = time.monotonic() + 10
        while (shown := self.scores()) != expected and time.monotonic() < deadline:
            self.page.wait_for_timeout(50)
        assert shown == expected

    def count_tumbles(self):
        self.page.evaluate("""() => {
            window.tumbles = 0;
            onanimationstart = ({ animationName }) => tumbles += animationName === "tumble";
        }""")

    @property
    def dice_tumbled(self):
        return self.page.evaluate("tumbles")

    def scanned(self):
        """What a camera would read from the QR code in front, and the rest of the screen."""
        self.front.locator(".qr").last.scroll_into_view_if_needed()
        screen = Image.open(io.BytesIO(self.page.screenshot()))
        return [found.text for found in zxingcpp.read_barcodes(screen)]

    def accessibility_faults(self):
        self.page.evaluate(AXE.read_text(encoding="utf-8"))
        found = self.page.evaluate("axe.run()")["violations"]
        return [(fault["id"], node["html"]) for fault in found for node in fault["nodes"]]

    def overflows_sideways(self):
        return self.page.evaluate("""() =>
            [document.documentElement, ...document.querySelectorAll("[role=dialog]")]
                .some((box) => box.scrollWidth > box.clientWidth)""")

    def place_of(self, name):
        """The middle of a button, once it has been on show for long enough to aim at."""
        self.button(name).scroll_into_view_if_needed()
        self.page.wait_for_timeout(600)
        box = self.button(name).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def look_and_tap(self, *names):
        for name in names:
            self.page.mouse.click(*self.place_of(name))
