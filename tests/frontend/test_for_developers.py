"""What a frontend developer starts from: /docs, and the manual's client for a browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.client import open_room
from tests.gateway import gateway_to
from tests.manual import code_blocks
from tests.servers import eventually

LISTEN = """([roomPath, cursor]) => {
    window.heard = [];
    follow(roomPath, {
        entry: (entry) => heard.push(entry.seq),
        state: (room) => (window.version = room.version),
        reset: () => heard.push("reset"),
        gone: () => heard.push("gone"),
    }, cursor);
}"""


def test_the_docs_open_a_room_with_no_outside_host(new_phone):
    page = new_phone(viewport={"width": 1200, "height": 900}).page
    hosts = set()
    page.on("request", lambda request: hosts.update(re.findall(r"^https?://([\w.]+)", request.url)))
    page.goto("/docs")
    page.get_by_text("Open a room", exact=True).last.click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()

    expect(page.locator(".live-responses-table")).to_contain_text('"token": "host_')
    assert hosts == {"bobing.test"}


@pytest.fixture
def room(http):
    return open_room(http)


@pytest.fixture
def gateway(server):
    with gateway_to(server) as gateway:
        yield gateway


@pytest.fixture
def follow(new_phone, gateway, room):
    """Runs the client from the docs, in a page whose clock the test can wind on."""

    def start(cursor=0):
        (source,) = code_blocks("docs/streaming.md", "js")
        page = new_phone(gateway.url).page
        page.clock.install()
        page.goto("/healthz")
        page.evaluate(f"() => {{ window.follow = {source} }}")
        page.evaluate(LISTEN, [room.path, cursor])
        eventually(lambda: page.evaluate("window.version") == 5)
        return page

    return start


def assert_hears_everything_once(page, room):
    version = room.roll()["room"]["version"]
    eventually(lambda: page.evaluate("window.version") == version)
    assert page.evaluate("heard") == list(range(1, version + 1))


def test_the_browser_client_outlasts_a_silent_line(follow, gateway, room):
    page = follow()
    gateway.stall()
    room.roll()
    page.clock.fast_forward(15_000)
    assert page.evaluate("version") == 5

    page.clock.fast_forward(25_000)
    assert_hears_everything_once(page, room)


def test_the_browser_client_catches_up_as_soon_as_the_phone_wakes(follow, gateway, room):
    page = follow()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 5"))
    gateway.stall()
    room.roll()

    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert_hears_everything_once(page, room)


def test_the_browser_client_outlasts_a_502(follow, gateway, room):
    page = follow()
    gateway.failing = True
    gateway.cut()
    room.roll()
    eventually(lambda: gateway.streams_refused >= 2)

    gateway.failing = False
    assert_hears_everything_once(page, room)


def test_the_browser_client_starts_over_on_a_reset(follow):
    assert follow(cursor=99).evaluate("heard") == ["reset", 1, 2, 3, 4, 5]


@pytest.mark.parametrize("asleep", [False, True])
def test_the_browser_client_stops_once_the_room_has_gone(follow, gateway, room, asleep):
    page = follow()
    if asleep:
        gateway.stall()
    room.send("DELETE", token=room.host_token)
    if asleep:
        page.clock.fast_forward(40_000)
    eventually(lambda: "gone" in page.evaluate("heard"))

    page.evaluate("() => { window.EventSource = function () { heard.push('again') } }")
    page.clock.fast_forward(100_000)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert page.evaluate("heard") == [1, 2, 3, 4, 5, "gone"]
