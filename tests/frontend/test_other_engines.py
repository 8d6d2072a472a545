"""One short evening in Firefox and in WebKit. The other tests run in Chromium."""

import time

import pytest

from tests.client import ok
from tests.frontend.legibility import CHECK
from tests.frontend.other_engines import Firefox, WebKit, eventually

# The page drops a tap on what has only just appeared.
READING_TIME = 0.7


class Player:
    def __init__(self, browser):
        self.browser = browser

    def _last(self, xpath):
        """The last, because a sheet comes after what it covers."""
        return eventually(lambda: self.browser.find(f"({xpath})[last()]"), xpath)

    def tap(self, *names):
        for name in names:
            control = (
                f"//*[self::button or self::a or self::label][.='{name}' or @aria-label='{name}']"
            )
            self._last(control)
            time.sleep(READING_TIME)
            self.browser.click(self._last(control))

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
    mei.tap("Both: a bowl here, cousins far away", "Open the room", "I am Mei")
    mei.reads("My seat")
    link = browser.run("return location.href")
    room = f"/v1/rooms/{link.rpartition('/')[2]}"

    mei.tap("Start the game", "Roll the dice")
    mei.reads("Jun’s turn")
    mei.tap("Undo throw", "Undo throw")
    mei.reads("Your turn")
    mei.tap("Use real dice", *"444412", "Record for Mei")
    mei.reads("To beat: Four Reds")

    browser.visit(link)
    mei.reads("Jun’s turn")
    ok(http.post(f"{room}/rolls", json={"dice": "123456"}))
    mei.reads("Your turn")

    mei.tap("Host", "End the game", "End the game")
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
