import json

import pytest

from tests.client import ok, open_room, refusal

OPENING = json.dumps({"title": "陈家", "players": ["Mei"]}, ensure_ascii=False, indent=2)


@pytest.mark.parametrize(
    "saved",
    [
        OPENING.encode(),
        OPENING.encode("utf-8-sig"),
        OPENING.encode("utf-16"),
        OPENING.replace("\n", "\r\n").encode() + b"\r\n\r\n",
    ],
    ids=["utf-8", "byte-order mark", "utf-16", "crlf"],
)
def test_a_body_is_read_as_people_save_it_whatever_its_content_type(http, saved):
    form = {"Content-Type": "application/x-www-form-urlencoded"}

    assert ok(http.post("/v1/rooms", content=saved, headers=form))["room"]["title"] == "陈家"


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"{", "isn't valid JSON"),
        (b"{'title': 'x'}", "isn't valid JSON"),
        (b'{"title": "\\ud800"}', "isn't valid JSON"),
        (b'{"start": 1e999}', "isn't valid JSON"),
        (OPENING.encode("gbk"), "isn't UTF-8"),
        (b"[" * 17 + b"]" * 17, "16 levels"),
        (b"[" * 60_000, "16 levels"),
    ],
    ids=lambda value: repr(value)[:24],
)
def test_what_is_not_json_is_refused_with_its_cause(http, body, cause):
    response = http.post("/v1/rooms", content=body)

    assert refusal(response) == "malformed_request"
    assert cause in response.json()["detail"]


def test_brackets_inside_text_are_not_nesting(http):
    title = '\\"' + "[{" * 40

    assert open_room(http, title=title).state()["title"] == title


@pytest.mark.parametrize(
    ("body", "pointer", "words"),
    [
        ([], "", "expected an object, got a list"),
        ({"player": ["Mei"]}, "/player", "Did you mean 'players'?"),
        ({"rules": {"a/b~`.c": 1}}, "/rules/a~1b~0`.c", "rules has no field"),
        ({"start": "true"}, "/start", "expected true or false, got text"),
        ({"prizes": {"top": {"count": "2"}}}, "/prizes/top/count", "expected a whole number"),
        ({"prizes": {"top": {"count": 0}}}, "/prizes/top/count", "at least one top prize"),
        ({"prizes": {"straight": {"count": 501}}}, "/prizes/straight/count", "500"),
        ({"prizes": {"mooncake": {}}}, "/prizes/mooncake", "It takes one_red, two_reds"),
        ({"prizes": {"top": {"label": "x" * 121}}}, "/prizes/top/label", "up to 120"),
        ({"rules": {"repeat_top": "first"}}, "/rules/repeat_top", "one of best, latest"),
        ({"rules": {"sweeps": ["straight"]}}, "/rules/sweeps/0", "six_reds"),
        ({"rules": {"top_order": ["six_reds"]}}, "/rules/top_order", "four_reds"),
        ({"players": ["Mei", "a\u0000b"]}, "/players/1", "U+0000"),
        ({"players": ["  "]}, "/players/0", "empty"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_wrong_field_is_refused_by_name(http, body, pointer, words):
    response = http.post("/v1/rooms", json=body)

    assert refusal(response) == "invalid_request"
    [error] = response.json()["errors"]
    assert error["pointer"] == pointer
    assert words in error["detail"]


@pytest.mark.parametrize(
    ("path", "body", "pointer"),
    [
        ("/rolls", {"dice": [4, 4, 1, 2, 5]}, "/dice"),
        ("/rolls", {"dice": [4, 4, 1, 2, 5, 7]}, "/dice/5"),
        ("/rolls", {"dice": [4, 4, 1, 2, 5, True]}, "/dice/5"),
        ("/rolls", {"dice": "44125"}, "/dice"),
        ("/rolls", {"dice": "441256", "entropy": "x"}, "/entropy"),
        ("/rolls", {"entropy": "x" * 65}, "/entropy"),
        ("/rolls", {"entropy": "x\n"}, "/entropy"),
        ("/rolls", {"entropy": "好"}, "/entropy"),
        ("/rolls", {"player": "Mei"}, "/player"),
        ("/undo", {}, "/throw_seq"),
        ("/end", {"now": True}, "/now"),
    ],
)
def test_a_refused_command_changes_nothing(http, path, body, pointer):
    room = open_room(http, dice_mode="either")
    before = room.state()

    response = room.send("POST", path, body, token=room.host_token)

    assert refusal(response) == "invalid_request"
    assert response.json()["errors"][0]["pointer"] == pointer
    assert room.state() == before
