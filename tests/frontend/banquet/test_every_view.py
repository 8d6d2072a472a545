"""Every view in `tour` is checked by axe, and read in each language. Add a new view there."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.frontend.banquet.paper import choose_spreadsheet, personal_links
from tests.frontend.banquet.remote_banquet import LONG_COUNTDOWN
from tests.frontend.banquet.test_checking_the_list import ANSWERS
from tests.frontend.legibility import enlarge_text, faults_in_each_language
from tests.frontend.remote_room import NOTHING, ONE_RED, TOP_HAND
from tests.frontend.test_every_view import MARKUP
from tests.frontend.test_legibility import SMALL_PHONE

TABLES = [
    {"title": "Head table", "players": [{"name": "Maria Luisa", "group": "Finance"}, "Jun"]},
    {"players": [{"name": "欧阳阿明", "group": "研发部"}, "Bo"]},
    {"players": ["Ana"]},
]


def sheet(phone, *taps):
    phone.tap(*taps)
    phone.page.get_by_role("dialog").wait_for()
    yield taps[-1]
    phone.tap("Close")


def tour(phone, banquet):
    """Shows the organiser each view in turn, yielding its name."""
    choose_spreadsheet(phone.visit("/b/new"), ANSWERS)
    phone.sees("whether they are coming")
    yield "questions about the list"
    choose_spreadsheet(phone, button="Choose another file")
    phone.sees("2 tables, 5 guests")
    phone.field("Stop play at").fill("23:59")
    yield "set-up"
    yield from sheet(phone, "Change Table 2")
    phone.field("Stop play at").fill("")
    phone.field("Roll on the screen").check()
    phone.sees("Guests are remote")
    yield "set-up with online dice"
    phone.tap("Open the banquet")
    phone.sees_headline("Keep your spare link")
    yield "keeping the spare link"
    phone.visit(banquet.link).unfold("Are you the organiser?")
    yield "the way back in"
    banquet.stop_in(LONG_COUNTDOWN)
    banquet.send("POST", "/helpers", role="cohost", label="Tito Ben")
    banquet.organise_from(phone)
    yield "lobby"
    for name in (
        "Day and time to stop",
        "Cohosts",
        "Spare organiser’s link",
        "Link for guests",
        "Add a table",
    ):
        yield from sheet(phone, name)
    phone.follow("Print the cards")
    phone.sees("Keep this card to yourself")
    yield "cards"
    banquet.send("POST", "/start")
    banquet.throw("t1", TOP_HAND, ONE_RED)
    banquet.throw("t2", "444413")
    banquet.at("t3", "POST", "/end")
    phone.follow("Console")
    phone.sees("1 table to look at")
    yield "playing"
    phone.follow("Who is here")
    phone.tap("Remove Bo")
    phone.button("Bring back Bo").wait_for()
    yield "who is here"
    phone.tap("Bring back Bo")
    yield from sheet(phone, "Move Jun")
    yield from sheet(phone, "Add a guest")
    phone.follow("Console")
    phone.follow("Prize desk")
    phone.sees("1 guest still to collect")
    yield "prize desk"
    phone.follow("Console")
    choose_spreadsheet(phone, button="Choose a changed list")
    phone.sees("5 gone, 5 new")
    yield "changed list"
    phone.tap("Close")
    yield from sheet(phone, "Stop play")
    phone.page.locator(".table-list .playing").first.click()
    phone.button("Move Jun").wait_for()
    yield "table"
    phone.visit(f"{banquet.link}?view=find").field("Name or number, or part of one").fill("Jun")
    phone.tap("Find")
    phone.sees("Go to this table")
    yield "find"
    phone.follow("Hall screen")
    phone.sees("2 playing")
    yield "hall"
    banquet.send("POST", "/end", when="now")
    phone.follow("Console")
    phone.tap("Open the final")
    phone.unfold("Who plays")
    yield "finalists"
    phone.tap("Open the final")
    phone.sees("2 finalists are seated")
    yield "final"
    phone.visit(f"{banquet.link}?view=screen").sees("please come up")
    yield "finalists on the screen"
    banquet.at("final", "POST", "/start")
    banquet.throw("final", TOP_HAND)
    phone.sees("Leads for the top prize")
    yield "the final on the screen"
    banquet.throw("final", NOTHING, NOTHING, NOTHING)
    phone.sees_headline("Champion of champions")
    yield "winner"
    phone.visit(personal_links(banquet)["t1-p1"]).sees("Show this screen at the prize desk")
    yield "my evening"


def test_axe_finds_no_fault_in_any_view(phone, new_banquet):
    faults = {view: phone.accessibility_faults() for view in tour(phone, new_banquet(TABLES))}

    assert {view: found for view, found in faults.items() if found} == {}


def test_every_view_reads_at_double_size_on_a_small_phone_in_each_language(new_phone, new_banquet):
    phone = enlarge_text(new_phone(viewport=SMALL_PHONE), 200)

    faults = {x: faults_in_each_language(phone, x) for x in tour(phone, new_banquet(TABLES))}

    assert {view: found for view, found in faults.items() if found} == {}


@pytest.mark.parametrize("query", ["", "?view=screen"], ids=["console", "hall"])
def test_the_time_to_stop_reads_on_a_small_phone_at_its_longest(new_phone, new_banquet, query):
    banquet = new_banquet(TABLES)
    banquet.send("POST", "/start")
    banquet.stop_in(LONG_COUNTDOWN)
    phone = enlarge_text(new_phone(viewport=SMALL_PHONE), 200)
    # A time on another day than the device's is shown with its date.
    phone.page.clock.install(time=datetime.now(UTC) - timedelta(days=2))

    banquet.organise_from(phone).visit(banquet.link + query)

    date_time_and_hours_left = re.compile(r"[A-Z][a-z]{2} \d+ \d\d:\d\d.* 4:5\d:\d\d")
    expect(phone.page.get_by_role("timer")).to_contain_text(date_time_and_hours_left)
    assert faults_in_each_language(phone, "time to stop") == {}


def test_what_people_type_stays_text_and_fits_a_small_phone(new_phone, new_banquet):
    phone = new_phone(viewport={"width": 320, "height": 568})
    odd = {"title": MARKUP + "W" * 80, "players": [{"name": MARKUP, "group": "W" * 40}, "Jun"]}

    for view in tour(phone, new_banquet([odd, *TABLES[1:]], title=MARKUP)):
        assert phone.page.locator("img[onerror]").count() == 0, view
        assert not phone.overflows_sideways(), view
