import pytest
from playwright.sync_api import expect

from tests.frontend.remote_room import RemoteRoom
from tests.postgres import query
from tests.servers import eventually

OFFLINE = "Offline. We’ll catch up"


@pytest.fixture
def room(new_room):
    return new_room()


@pytest.fixture
def watcher(new_phone, room):
    phone = new_phone(reduced_motion="no-preference")
    phone.page.clock.install()
    phone.visit(room.link).sees_headline("Mei’s turn")
    phone.count_tumbles()
    return phone


def miss_three_throws(room):
    room.throw("412235", "444412", "123456")


def assert_caught_up_calmly(phone, room):
    phone.sees_headline("阿明’s turn")
    expect(phone.front).not_to_contain_text(OFFLINE)
    phone.sees_scores({"Mei": ["Straight ×1", "One Red ×1"], "阿明": []})
    assert phone.page.locator(".throws li").count() == 3
    assert phone.dice_tumbled == 0

    room.throw("441256")
    phone.sees("Two Redstwo fours")
    assert phone.dice_tumbled == 6


def test_a_browser_that_goes_offline_says_so_and_catches_up(watcher, room):
    watcher.page.context.set_offline(True)
    watcher.sees(OFFLINE)
    miss_three_throws(room)
    watcher.page.context.set_offline(False)

    assert_caught_up_calmly(watcher, room)


def test_a_phone_catches_up_when_it_comes_out_of_a_pocket(watcher, room):
    set_hidden = """hidden => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    watcher.page.evaluate(set_hidden, True)
    miss_three_throws(room)
    watcher.page.evaluate(set_hidden, False)

    assert_caught_up_calmly(watcher, room)


def test_a_silent_line_is_dropped_and_an_error_from_a_proxy_is_outlasted(watcher, room):
    page = watcher.page
    page.route("**/stream?*", lambda route: route.fulfill(status=502, body="<h1>Bad Gateway</h1>"))
    with page.expect_response("**/stream?*"):
        page.clock.fast_forward(40_000)
    watcher.sees(OFFLINE)
    miss_three_throws(room)
    page.unroute("**/stream?*")

    assert_caught_up_calmly(watcher, room)


def test_the_page_outlives_a_crash_of_the_server(new_phone, start_server):
    server = start_server()
    room = RemoteRoom(server.http)
    phone = new_phone(server.url)
    phone.visit(room.link).tap("I am Mei")
    phone.sees_headline("Your turn")

    server.kill()
    phone.sees(OFFLINE)
    server.start()
    room.throw("123456", "122335")

    phone.sees("Straight ×1")
    phone.tap("Roll the dice")
    phone.sees_headline("阿明’s turn")


def test_the_page_goes_back_with_a_database_restored_under_it(new_phone, start_server, database):
    server = start_server()
    room = RemoteRoom(server.http)
    room.throw("412235")
    for table in ("rooms", "entries"):
        query(database, f"CREATE TABLE kept_{table} AS TABLE {table}")
    room.throw("444412", "123456")
    phone = new_phone(server.url).visit(room.link)
    phone.sees("Straight ×1")

    restore = """DO $$ BEGIN
        DELETE FROM rooms;
        INSERT INTO rooms TABLE kept_rooms;
        INSERT INTO entries TABLE kept_entries;
    END $$"""
    query(database, restore)

    expect(phone.page.locator(".throws li")).to_have_count(1)
    phone.sees_scores({"Mei": ["One Red ×1"], "阿明": []})
    room.throw("441256")
    phone.sees("Two Reds ×1")


def test_a_seat_whose_reply_was_lost_is_still_ours_and_is_taken_once(phone, room, server):
    def lose_the_reply(route):
        route.fetch(url=f"{server.url}{room.api.path}/players")
        route.abort()

    phone.page.route("**/players", lose_the_reply, times=1)
    phone.visit(room.link).field("Or add your name").fill("Lola")
    phone.tap("Sit down")

    expect(phone.button("My seat")).to_be_visible()
    assert [player["name"] for player in room.api.state()["players"]] == ["Mei", "阿明", "Lola"]


def test_a_room_that_has_expired_says_so(new_phone, start_server):
    server = start_server(room_ttl=6, expiry_interval=1)
    phone = new_phone(server.url).visit("/")
    room = RemoteRoom(server.http)
    phone.visit(room.link)
    # Play keeps the room alive for as long as the page takes to arrive.
    eventually(lambda: room.throw("122335") or phone.button("Invite").is_visible())

    phone.sees_headline("This room has expired")

    phone.page.reload()
    phone.sees("the room was deleted or has expired")


def test_a_room_is_never_read_from_the_cache_of_the_browser(phone, room):
    """An upgrade adds fields to a room without changing its ETag."""
    phone.visit(room.link).sees_headline("Mei’s turn")

    with phone.page.expect_response(f"**{room.api.path}") as second_read:
        phone.page.reload()

    assert "if-none-match" not in second_read.value.request.all_headers()
