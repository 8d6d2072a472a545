"""A short game and a small banquet in Firefox and in WebKit. The other tests run in Chromium."""

import time
from functools import partial

import pytest

from tests.client import ok
from tests.frontend.banquet.remote_banquet import RemoteBanquet, tables_of
from tests.frontend.legibility import CHECK
from tests.frontend.other_engines import Firefox, WebKit, eventually
from tests.frontend.remote_room import NOTHING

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
        control = self._last(f"//*[self::button or self::a or self::label or self::summary]{named}")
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


def test_a_banquet_is_set_up_through_a_reload_and_gets_its_cards(browser, server):
    organiser = Player(browser)
    browser.visit(f"{server.url}/b/new")
    organiser.tap("Paste a list instead")
    organiser.fill("Cells from a sheet, or a list from a chat", "Mei, Jun")
    organiser.tap("Read the list")
    organiser.reads("1 table, 2 guests")

    browser.visit(f"{server.url}/b/new")
    organiser.reads("1 table, 2 guests")
    organiser.tap("Open the banquet")
    organiser.reads("Keep your spare link")
    organiser.tap("I have sent it to myself, or saved it elsewhere", "Go to the console")
    organiser.reads("Waiting to start")
    organiser.tap("Print the cards")
    organiser.reads("Scorer: Table 1")


def test_a_banquet_is_run_from_its_start_to_its_champion(browser, server, http):
    banquet = RemoteBanquet(http, tables_of(2, size=1))
    organiser = Player(browser)
    browser.visit(f"{server.url}{banquet.link}#spare=host&token={banquet.token}")
    organiser.tap("Start every table")
    organiser.reads("2 tables will start")
    organiser.tap("Start every table")
    organiser.reads("The tables are playing")
    banquet.throw("t1", "444412")
    banquet.throw("t2", "444465")

    organiser.tap("Stop play", "Stop now")
    organiser.reads("The tables have finished")
    organiser.tap("Open the final")
    organiser.reads("2 will play")
    organiser.tap("Open the final")
    organiser.reads("2 finalists are seated")

    browser.visit(f"{server.url}{banquet.link}?view=screen")
    organiser.reads("2 finalists, please come up")
    banquet.at("final", "POST", "/start")
    banquet.throw("final", "444445", NOTHING, NOTHING, NOTHING)
    winner = "//*[contains(@class, 'winner')][contains(., 'Guest 1-1')]"
    eventually(lambda: browser.find(winner), "the winner")
    organiser.reads("Champion of champions")
