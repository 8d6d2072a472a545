from tests.client import ok

KEY = "a-key-for-the-tan-family"


def test_the_page_asks_once_for_the_key_and_a_helper_needs_none(new_phone, start_server):
    server = start_server(opening_keys=KEY)
    host = new_phone(server.url).visit("/")
    host.field("Who is playing?").fill("1. Mei\n2. Lola")
    host.sees("you will be asked for it")
    host.tap("Open the room", "Close", "Open the room")
    host.field("Key").fill("密钥")
    host.tap("Use this key")
    host.is_told("That key doesn’t work")
    assert host.accessibility_faults() == []
    host.field("Key").fill(f" {KEY}\u3000")
    host.tap("Use this key")
    room = ok(server.http.get(f"/v1/rooms/{host.code}"))
    assert [player["name"] for player in room["players"]] == ["Mei", "Lola"]

    host.visit("/").tap("Open the room")
    assert host.code != room["code"]

    opened = ok(server.http.post("/v1/rooms", headers={"X-Opening-Key": KEY}))
    cohost = new_phone(server.url).visit(f"/r/{opened['room']['code']}#host={opened['token']}")
    cohost.tap("Become the host", "Host", "Seats")
    cohost.field("Add players").fill("阿明、Jun\n")
    cohost.tap("Add")
    cohost.front.locator(".seat", has_text="Jun").wait_for()
    players = ok(server.http.get(f"/v1/rooms/{opened['room']['code']}"))["players"]
    assert [player["name"] for player in players] == ["阿明", "Jun"]
