"""Every view in `tour` is read in each language. To check a new view, add it there."""

import re

import pytest
from playwright.sync_api import expect

from tests.frontend.legibility import enlarge_text, faults_in_each_language, unreadable
from tests.frontend.test_every_view import TOUR_TIMEOUT, tour

SMALL_PHONE = {"width": 360, "height": 640}
PRIZES = {"one_red": {"label": "A bag of rice"}, "top": {"label": "五仁大月饼礼盒", "count": 2}}
# A timer's length in seconds, and how its clock reads. The lengths are far above 0, 60 and 3600,
# where the format changes, so that a clock keeps its width while it is checked.
CLOCKS = {59: r"\d\d s", 3000: r"\d\d:\d\d(?!:)", 86_400: r"\d\d:\d\d:\d\d"}


@TOUR_TIMEOUT
@pytest.mark.parametrize("percent", [100, 200])
def test_every_view_reads_on_a_small_phone_in_each_language(new_phone, new_room, percent):
    phone = enlarge_text(new_phone(viewport=SMALL_PHONE), percent)
    players = ["Tita Maria Luisa", "欧阳阿明"]
    room = new_room(start=False, title="Mid-Autumn at Grandma’s", players=players, prizes=PRIZES)

    faults = {view: faults_in_each_language(phone, view) for view in tour(phone, room, odd=False)}

    assert {view: found for view, found in faults.items() if found} == {}


@pytest.mark.parametrize("percent", [100, 150, 200])
def test_the_countdown_reads_on_a_small_phone_at_any_length(new_phone, new_room, percent):
    room = new_room()
    phone = enlarge_text(new_phone(viewport=SMALL_PHONE), percent).visit(room.link)

    faults = {}
    for seconds, clock in CLOCKS.items():
        room.send("PATCH", "", turn_timer={"seconds": seconds, "then": "roll"})
        expect(phone.page.get_by_role("timer")).to_contain_text(re.compile(f"^{clock}"))
        faults[seconds] = faults_in_each_language(phone, f"{seconds} s")

    assert {seconds: found for seconds, found in faults.items() if found} == {}


def test_the_whole_of_a_room_code_shows_in_its_field(new_phone):
    phone = enlarge_text(new_phone(viewport=SMALL_PHONE), 200).visit("/")
    phone.field("Room code").fill("WM3QM-9XBWD")

    assert faults_in_each_language(phone, "code") == {}


@pytest.mark.parametrize(
    ("style", "fault"),
    [
        ("width: 3em; overflow: hidden; white-space: nowrap", "cut off"),
        ("height: 1em; overflow: hidden", "cut off"),
        ("width: 30em; max-width: none", "scrolls sideways"),
        ("width: 1.5em", "is broken"),
        ("margin-top: -2.5em", "over"),
        ("display: flex; gap: 1em", "a flex gap"),
    ],
)
def test_the_check_notices_text_that_cannot_be_read(new_phone, style, fault):
    phone = new_phone(viewport=SMALL_PHONE).visit("/")
    phone.page.locator(".welcome p").evaluate("(line, style) => line.style.cssText = style", style)

    assert any(fault in found for found in unreadable(phone))
