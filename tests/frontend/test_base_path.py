"""The page and /docs under BOBING_BASE_PATH, behind both kinds of proxy."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.client import connect
from tests.frontend.conftest import SITE
from tests.frontend.remote_room import RemoteRoom
from tests.gateway import gateway_to
from tests.postgres import fresh_database
from tests.servers import Server

BASE = "/games/bobing"


@pytest.fixture(scope="module")
def prefixed(postgres):
    with fresh_database(postgres) as url, closing(Server(url, base_path=BASE)) as server:
        yield server.start()


@pytest.fixture
def room(prefixed):
    with connect(prefixed) as direct:
        yield RemoteRoom(direct, title="Tan family")


@pytest.fixture(params=["passed on", "stripped"])
def site(request, prefixed):
    """The site's origin. A request outside the base path fails the test."""
    with gateway_to(prefixed, BASE, strip=request.param == "stripped") as gateway:
        yield gateway.url.replace("127.0.0.1", SITE)
    assert gateway.outside_base_path == []


def test_a_game_is_opened_shared_played_and_downloaded(new_phone, site):
    host, guest = new_phone(site), new_phone(site)
    host.visit(BASE).field("Who is playing?").fill("Mei\nMing")
    host.tap("Open the room")
    link = f"{site}{BASE}/r/{host.code}"

    expect(host.field("Link")).to_have_value(link)
    host.sees(f"open {site.removeprefix('http://')}{BASE} and type")
    assert host.scanned() == [link]
    guest.visit(link).tap("I am Mei")
    host.tap("Start the game")
    guest.sees_headline("Your turn")
    guest.tap("Roll the dice")
    host.sees_headline("Ming’s turn")

    host.tap("Host")
    host.confirm("End the game")
    host.button("Play again").wait_for()
    host.unfold("For checking")
    with host.page.expect_download() as download:
        host.page.locator("a[download][href*='scores.csv']").click()
    assert "Ming" in download.value.path().read_text("utf-8")


def test_links_and_history_stay_under_the_base_path(new_phone, site, room):
    phone, link = new_phone(site), f"{site}{BASE}{room.link}"
    phone.visit(f"{BASE}/").field("Room code").fill(link)
    phone.tap("Join", "I am Mei")
    phone.sees_headline("Your turn")
    assert phone.page.url == link

    phone.page.get_by_role("link", name="Rules").click()
    expect(phone.page).to_have_url(f"{link}?view=rules")
    phone.page.reload()
    back = phone.page.get_by_role("link", name="Back to the table", exact=True)
    expect(back).to_have_attribute("href", BASE + room.link)
    phone.page.go_back()
    phone.sees_headline("Your turn")

    phone.page.locator("a.brand").click()
    expect(phone.page).to_have_url(f"{site}{BASE}/")
    phone.page.get_by_role("link", name="Tan family").click()
    expect(phone.page).to_have_url(link)


def test_hosting_passes_by_a_link_under_the_base_path(new_phone, site, room):
    old, new = new_phone(site), new_phone(site)
    room.link = BASE + room.link
    room.host_from(old).tap("Host", "Pass hosting to another device")

    new.visit(old.field("Host’s link").input_value()).tap("Become the host")

    expect(new.button("Host")).to_be_visible()
    assert new.page.url == site + room.link


@pytest.mark.parametrize("path", ["/docs", "/docs/"])
def test_the_docs_open_a_room_and_link_to_its_problems(new_phone, site, path):
    page = new_phone(site, viewport={"width": 1200, "height": 900}).visit(BASE + path).page
    page.get_by_text("Open a room", exact=True).last.click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()

    expect(page.locator(".live-responses-table")).to_contain_text(f"location: {BASE}/v1/rooms/")
    problem = page.get_by_role("link", name="name_taken")
    expect(problem).to_have_attribute("href", f"{BASE}/problems/name_taken")


def test_a_room_opens_without_the_proxy_or_the_base_path(new_phone, prefixed, room):
    phone = new_phone(prefixed.url).visit(room.link)
    phone.tap("I am Mei")

    phone.sees_headline("Your turn")


def test_tokens_are_stored_apart_for_each_base_path(new_phone, new_room, prefixed, room):
    at_root = new_room().host_from(new_phone())
    under_path = room.host_from(new_phone(prefixed.url))

    assert at_root.page.evaluate("Object.keys(localStorage).sort()") == [
        "bobing.outbox",
        "bobing.rooms",
        "bobing.witnessed",
    ]
    assert under_path.page.evaluate("Object.keys(localStorage).sort()") == [
        f"bobing{BASE}.outbox",
        f"bobing{BASE}.rooms",
        f"bobing{BASE}.witnessed",
    ]
