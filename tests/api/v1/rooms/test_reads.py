from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.client import ok, open_room, refusal
from tests.servers import eventually


def test_a_code_is_read_as_people_type_it(http):
    room = open_room(http)
    typed = f"{room.code[:5].lower()} - {room.code[5:]}".replace("0", "o").replace("1", "l")
    full_width = "".join(chr(ord(char) + 0xFEE0) for char in room.code)

    for code in (typed, full_width):
        assert ok(http.get(f"/v1/rooms/{code}"))["code"] == room.code


def test_a_rooms_id_opens_nothing(http):
    for code in (open_room(http).id, "%00", "0000000000"):
        assert refusal(http.get(f"/v1/rooms/{code}")) == "room_not_found"


def test_an_unchanged_room_is_a_304(http):
    room = open_room(http)
    etag = room.get().headers["etag"]

    def status(unless):
        return http.get(room.path, headers={"If-None-Match": unless}).status_code

    assert etag == f'"{room.state()["hash"]}"'
    assert [status(etag), status(f'"other", W/{etag}'), status('"other"')] == [304, 304, 200]
    room.roll()
    assert status(etag) == 200


def test_the_log_is_paged_by_cursor(http):
    room = open_room(http)

    pages = [ok(room.get("/events", after=after, limit=3)) for after in (0, 3, 5)]

    assert [[entry["seq"] for entry in page["entries"]] for page in pages] == [
        [1, 2, 3],
        [4, 5],
        [],
    ]
    assert [(page["next"], page["version"]) for page in pages] == [(3, 5), (5, 5), (5, 5)]


@pytest.mark.parametrize(
    ("query", "code"),
    [
        ("?at=6", "cursor_ahead"),
        ("/events?after=6", "cursor_ahead"),
        ("/events?after=999999999999&wait=30", "cursor_ahead"),
        ("?at=0", "malformed_request"),
        ("?at=1&at=2", "malformed_request"),
        ("/events?after=-1", "malformed_request"),
        ("/events?after=%ff", "malformed_request"),
        ("/events?after=%1c6%20", "cursor_ahead"),
        ("/events?limit=1001", "malformed_request"),
        ("/events?wait=31", "malformed_request"),
        ("/stream?after=soon", "malformed_request"),
        ("/stream?state=perhaps", "malformed_request"),
        ("/judge", "malformed_request"),
        ("/judge?dice=441257", "malformed_request"),
    ],
)
def test_a_bad_query_is_refused(http, query, code):
    assert refusal(http.get(open_room(http).path + query)) == code


def test_a_long_poll_is_held_until_there_is_news(server, http):
    room = open_room(http)
    eventually(lambda: server.metric("bobing_open_streams") == 0)
    with ThreadPoolExecutor() as threads:
        poll = threads.submit(room.get, "/events", after=5, wait=25)
        eventually(lambda: server.metric("bobing_open_streams") == 1)

        reply = room.roll()

        assert ok(poll.result())["entries"] == reply["entries"]


def test_a_long_poll_with_no_news_comes_back_empty(http):
    page = ok(open_room(http).get("/events", after=5, wait=1))

    assert page == {"entries": [], "next": 5, "version": 5}


def test_judging_goes_by_the_rooms_rules_and_records_nothing(http):
    xiamen, manila = open_room(http), open_room(http, ruleset="pua_tiong_chiu")

    assert ok(xiamen.get("/judge", dice="2 2 2 2 4 4")) == {
        "dice": [2, 2, 2, 2, 4, 4],
        "hand": "four_of_a_kind_two_reds",
        "prizes": ["four_of_a_kind", "two_reds"],
        "rank": None,
    }
    assert ok(manila.get("/judge", dice="⚁⚁⚁⚁⚃⚃"))["prizes"] == ["four_of_a_kind"]
    assert xiamen.state()["version"] == 5


def test_a_rulebook_follows_the_house_rules(http):
    xiamen, manila = ok(http.get("/v1/rulesets"))["rulesets"]
    house = ok(open_room(http, rules={"two_triples": True}).get("/rulebook"))

    assert (xiamen["id"], manila["id"]) == ("xiamen", "pua_tiong_chiu")
    assert ok(open_room(http).get("/rulebook")) == xiamen["rulebook"]
    assert {hand["id"]: hand["ways"] for hand in house["hands"]}["two_triples"] == 300
    top = house["prizes"][-1]
    assert top["id"] == "top"
    assert top["names"].items() >= {"en": "Top Prize", "zh-Hans": "状元", "zh-Hant": "狀元"}.items()
