"""The story from its end, on the stream, and of a banquet."""

import pytest

from tests.banquet_client import NOTHING, TOP_HAND, open_banquet
from tests.client import ok, open_room, refusal


def story(log, **query):
    return ok(log.get("/story", **query))


def lines_through(frames, version):
    """Read a stream's story up to a seq. None of it may come before its entries."""
    lines, sent = [], 0
    for frame in frames:
        sent = sent if frame.id is None else frame.id
        if frame.event == "story":
            assert frame.data["next"] <= sent
            lines += frame.data["lines"]
            if frame.data["next"] >= version:
                return lines
    raise AssertionError("the stream closed")


@pytest.fixture(scope="module")
def room(http):
    room = open_room(http, dice_mode="real")
    for dice in ["412235", TOP_HAND, NOTHING, "444465", "123456"] * 4:
        room.roll(dice)
    room.as_host("POST", "/end")
    room.as_host("POST", "/rematch")
    room.as_host("POST", "/start")
    return room


@pytest.mark.parametrize("limit", [1, 2, 7, 1000])
@pytest.mark.parametrize("only", [{}, {"game": 1}, {"game": 2}], ids=str)
def test_pages_from_the_end_make_up_the_same_story(room, limit, only):
    lines, before = [], "now"
    while before is not None:
        page = story(room, before=before, limit=limit, **only)
        assert len(page["lines"]) <= limit or len({x["seq"] for x in page["lines"]}) == 1
        lines, before = page["lines"] + lines, page["previous"]

    assert lines == story(room, **only)["lines"]


def test_the_last_page_leads_on_to_what_happens_next(room):
    page = story(room, before="now", limit=2)

    assert page["lines"] == story(room)["lines"][-2:]
    assert page["next"] == page["version"] == room.state()["version"]
    assert refusal(room.get("/story", before="now", after=1)) == "malformed_request"


def test_a_line_has_its_time_its_player_and_the_number_of_its_throw(http):
    room = open_room(http, dice_mode="real")
    first = room.roll(NOTHING)["entries"][0]
    room.as_host("POST", "/skips")
    room.as_host("POST", "/voids")
    third = room.roll(NOTHING)["entries"][0]
    room.as_host("POST", "/undo", {"throw_seq": third["seq"]})
    room.roll(NOTHING)
    room.as_host("POST", "/corrections", {"throw_seq": first["seq"], "dice": "112235"})

    lines = story(room, after=first["seq"] - 1)["lines"]

    assert lines[0]["at"] == first["at"]
    assert list({x["seq"]: (x["player"], x["throw"]) for x in lines}.values()) == [
        ("p1", 1),
        ("p2", None),
        ("p1", 2),
        ("p2", 3),
        ("p2", 3),
        ("p2", 3),
        ("p1", 1),
    ]


@pytest.mark.parametrize("after", [0, 7, "now"])
def test_the_stream_tells_each_command_after_its_cursor_once(http, after):
    room = open_room(http, dice_mode="real")
    version = room.roll(TOP_HAND)["room"]["version"]
    cursor = version if after == "now" else after

    with (
        room.stream(after=after, story=True, lang="zh-Hans") as chinese,
        room.stream(after=after, story=True) as english,
    ):
        for dice in ("412235", "444465", NOTHING):
            version = room.roll(dice)["room"]["version"]

        assert lines_through(english, version) == story(room, after=cursor)["lines"]
        assert lines_through(chinese, version) == story(room, after=cursor, lang="zh-Hans")["lines"]


def test_the_streams_story_starts_over_with_a_reset(room):
    with room.stream(after=9999, story=True) as frames:
        assert lines_through(frames, room.state()["version"]) == story(room)["lines"]


def test_a_banquets_story_names_only_those_whom_the_hall_sees(http):
    banquet = open_banquet(http, start=False)
    with banquet.stream(story=True) as frames:
        banquet.as_host("POST", "/moves", {"table": "t2", "player": "p2", "to": "t1"})
        banquet.as_host("POST", "/start")
        banquet.throw("t1", TOP_HAND)
        banquet.as_host("POST", "/end")
        version = banquet.as_host("POST", "/final")["banquet"]["version"]
        streamed = lines_through(frames, version)

    told = " ".join(line["text"] for line in streamed)
    assert "moves a guest from Table 2 to Table 1" in told
    assert "Table 1: Mei leads" in told
    assert "opens the final, for 1 player." in told
    assert "Jun" not in told
    assert story(banquet)["lines"] == streamed
    assert story(banquet, before="now", limit=1)["lines"] == streamed[-1:]
