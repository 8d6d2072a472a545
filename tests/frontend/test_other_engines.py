"""One short evening in Firefox and in WebKit. The other tests run in Chromium."""

import time
from functools import partial

import pytest

from tests.client import ok
from tests.frontend.legibility import CHECK
from tests.frontend.other_engines import Firefox, WebKit, eventually

# The page drops a tap on what has only just appeared or moved, before the document hears of it.
READING_TIME = 0.6
NOTE_TAPS = """window.tapped = false;
document.addEventListener("click", () => (window.tapped = true), { capture: true, once: true });"""


class Player:
    def __init__(self, browser):
        self.browser = browser

    def _last(self, xpath):
        """The last, because a sheet comes after what it covers."""
        return eventually(lambda: self.browser.find(f"({xpath})[last()]"), xpath)

    def tap(self, *names):
        """As a person would, it taps again if a tap was dropped."""
        for name in names:
            eventually(partial(self._tap_once, name), f"a tap on {name}")

    def _tap_once(self, name):
        named = f"[.='{name}' or @aria-label='{name}'][not(@aria-disabled)]"
        control = self._last(f"//*[self::button or self::a or self::label]{named}")
        time.sleep(READING_TIME)
        self.browser.run(NOTE_TAPS)
        self.browser.click(control)
        return self.browser.run("return window.tapped")

    def fill(self, label, text):
        self.browser.type(self._last(f"//label[span='{label}']/*[last()]"), text)

    def reads(self, text):
        eventually(lambda: text in self.browser.run("return document.body.innerText"), text)
        assert self.browser.run(f"const check = {CHECK} return check();") == [], text


@pytest.fixture(params=[Firefox, WebKit])
def browser(request, tmp_path):
    with request.param() as browser:
        browser.start(tmp_path)
        yield browser


def test_a_game_is_opened_played_and_shown(browser, server, http):
    mei = Player(browser)
    browser.visit(server.url)
    mei.fill("Who is playing?", "Mei, Jun")
    eventually(lambda: browser.find("//ol/li[.='Jun']"), "the names to be read")
    mei.tap("Both: a bowl here, cousins far away", "Open the room", "I am Mei")
    mei.reads("My seat")
    link = browser.run("return location.href")
    room = f"/v1/rooms/{link.rpartition('/')[2]}"

    mei.tap("Start the game", "Roll the dice")
    mei.reads("Jun’s turn")
    mei.tap("Undo throw")
    mei.reads("Take back")
    mei.tap("Undo throw")
    mei.reads("Your turn")
    mei.tap("Use real dice", *"444412", "Record for Mei")
    mei.reads("To beat: Four Reds")

    browser.visit(link)
    mei.reads("Jun’s turn")
    ok(http.post(f"{room}/rolls", json={"dice": "123456"}))
    mei.reads("Your turn")

    mei.tap("Host", "End the game")
    mei.reads("You can resume")
    mei.tap("End the game")
    mei.reads("Mei is the champion!")
    holdings = [player["holds"] for player in ok(http.get(room))["players"]]
    assert [[prize for prize in held if held[prize]] for held in holdings] == [
        ["top"],
        ["straight"],
    ]

    mei.tap("Rules")
    mei.reads("Tradition: Xiamen Bobing")
    mei.tap("Back to the table", "TV")
    mei.reads("Best hands")
