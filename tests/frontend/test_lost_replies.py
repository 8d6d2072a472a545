"""A command in doubt is settled from the stream or by its key, also after a reload."""

import pytest
from playwright.sync_api import expect

from tests.frontend.conftest import SITE
from tests.frontend.remote_room import NOTHING, ONE_RED

IN_DOUBT = "We’re finding out whether that went through"


def lose_replies(phone, pattern):
    """The service carries out each request, and the phone hears nothing."""

    def lose(route):
        route.fetch(url=route.request.url.replace(SITE, "127.0.0.1"))
        route.abort()

    phone.page.route(pattern, lose)
    phone.page.route("**/outcome", lambda route: route.abort())


def come_back(phone, pattern, address):
    """Close the page, and open it again on a network that works."""
    phone.visit("about:blank").page.unroute(pattern)
    phone.page.unroute("**/outcome")
    phone.visit(address)


def is_told_nothing(phone):
    expect(phone.page.get_by_role("alert")).to_have_count(0)


@pytest.mark.parametrize(
    ("dice_mode", "taps"), [("online", ["Roll for Mei"]), ("real", [*ONE_RED, "Record for Mei"])]
)
def test_a_throw_that_the_stream_shows_needs_no_reply(phone, new_room, dice_mode, taps):
    room = new_room(dice_mode=dice_mode)
    lose_replies(room.host_from(phone), "**/rolls")
    phone.page.unroute("**/outcome")

    phone.tap(*taps)

    phone.sees_headline("阿明’s turn")
    expect(phone.page.locator(".working")).to_have_count(0)
    phone.confirm("Skip turn")
    phone.sees("Round 2")
    is_told_nothing(phone)
    assert len(room.events("RollRecorded")) == 1


def test_with_the_stream_cut_a_roll_is_found_by_its_key(phone, new_room):
    room = new_room(dice_mode="online")
    room.host_from(phone).page.route("**/stream?*", lambda route: route.abort())
    phone.page.evaluate("dispatchEvent(new Event('offline'))")
    lose_replies(phone, "**/rolls")

    phone.tap("Roll for Mei")
    phone.is_told(IN_DOUBT)
    expect(phone.button("Roll for Mei")).to_be_disabled()
    phone.page.unroute("**/rolls")

    phone.sees_headline("阿明’s turn")
    is_told_nothing(phone)
    assert len(room.events("RollRecorded")) == 1


def test_a_seat_is_ours_after_a_reload(phone, new_room):
    room = new_room()
    lose_replies(phone, "**/claim")
    phone.visit(room.link).tap("I am Mei")
    phone.is_told(IN_DOUBT)

    come_back(phone, "**/claim", room.link)

    phone.sees_headline("Your turn")


def test_hosting_is_ours_after_a_reload(phone, new_room):
    room = new_room()
    lose_replies(phone, "**/host-token")
    phone.visit(f"{room.link}#host={room.api.host_token}").tap("Become the host")
    phone.is_told(IN_DOUBT)

    come_back(phone, "**/host-token", room.link)

    phone.confirm("Skip turn")
    phone.sees_headline("阿明’s turn")


def test_a_helpers_link_can_be_shown_after_a_reload(phone, new_room):
    room = new_room()
    lose_replies(room.host_from(phone), "**/helpers")
    phone.tap("Host", "Helpers", "Make their link")
    phone.is_told(IN_DOUBT)

    come_back(phone, "**/helpers", room.link)

    phone.tap("Host", "Helpers", "Link for Scorer 1")
    assert "#helper=h1&token=h1_" in phone.field("Link").input_value()
    assert len(room.events("HelperAdded")) == 1


def test_a_room_that_was_opened_is_listed_after_a_reload(phone):
    lose_replies(phone, "**/v1/rooms")
    phone.visit("/").field("Name of the party").fill("Tan family")
    phone.tap("Open the room")
    phone.is_told(IN_DOUBT)

    come_back(phone, "**/v1/rooms", "/")

    phone.page.get_by_role("link", name="Tan family").click()
    expect(phone.button("Host")).to_be_visible()


@pytest.mark.parametrize("arrived", [True, False])
def test_an_old_command_is_asked_about_but_never_carried_out(phone, new_room, arrived):
    room = new_room()
    phone.page.clock.install()
    if arrived:
        lose_replies(phone, "**/claim")
    else:
        phone.page.route("**/claim", lambda route: route.abort())
    phone.visit(room.link).tap("I am Mei")
    phone.is_told(IN_DOUBT)
    phone.page.clock.fast_forward("10:00")

    come_back(phone, "**/claim", room.link)

    if arrived:
        phone.sees_headline("Your turn")
    else:
        phone.is_told("never reached the table")
    assert len(room.events("SeatClaimed")) == arrived


def test_being_told_to_slow_down_does_not_settle_a_command_in_doubt(phone, new_room):
    room = new_room()
    lose_replies(phone, "**/claim")
    phone.visit(room.link).tap("I am Mei")
    phone.is_told(IN_DOUBT)
    refusal = {"code": "rate_limited", "status": 429, "detail": "Slow down."}

    with phone.page.expect_response("**/claim"):
        phone.page.route("**/claim", lambda route: route.fulfill(status=429, json=refusal))
    phone.page.unroute("**/claim")

    phone.sees_headline("Your turn")


def test_a_seat_that_was_freed_and_retaken_long_ago_is_no_longer_ours(phone, new_room):
    room = new_room()
    phone.visit(room.link).tap("I am Mei")
    phone.sees_headline("Your turn")
    phone.visit("about:blank")
    room.send("DELETE", "/players/p1/claim")
    room.api.claim("p1")
    room.throw(*[NOTHING] * 52)

    phone.visit(room.link).sees_headline("Mei’s turn")
