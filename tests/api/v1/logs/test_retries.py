from uuid import uuid4

import pytest

from tests.client import ok, open_room, refusal


def new_key():
    return str(uuid4())


def assert_replays(again, first):
    assert (again.status_code, again.content) == (first.status_code, first.content)
    assert again.headers["idempotent-replayed"] == "true"
    assert "idempotent-replayed" not in first.headers


def test_a_retried_roll_gets_its_first_reply_however_far_the_game_has_gone(http):
    room, key = open_room(http), new_key()
    first = room.send("POST", "/rolls", key=key)
    assert_replays(room.send("POST", "/rolls", key=key), first)

    room.roll()
    version = room.as_host("POST", "/end")["room"]["version"]

    assert_replays(room.send("POST", "/rolls", key=f'"{key}"'), first)
    assert_replays(http.post(f"{room.path.lower()}/rolls", headers={"Idempotency-Key": key}), first)
    assert room.state()["version"] == version


def test_a_retried_opening_gets_the_same_room_and_token(http):
    request = {"json": {"title": "Once"}, "headers": {"Idempotency-Key": new_key()}}

    first, again = http.post("/v1/rooms", **request), http.post("/v1/rooms", **request)

    assert_replays(again, first)
    assert again.headers["location"] == first.headers["location"]
    assert refusal(http.post("/v1/rooms", headers=request["headers"])) == "idempotency_key_reused"


def test_an_openings_key_is_free_again_once_its_room_has_gone(http):
    key = {"Idempotency-Key": new_key()}
    first = http.post("/v1/rooms", headers=key)
    http.delete(
        first.headers["location"], headers={"Authorization": f"Bearer {ok(first)['token']}"}
    )

    assert ok(http.post("/v1/rooms", headers=key))["room"]["id"] != ok(first)["room"]["id"]


def test_a_command_that_revoked_its_own_token_can_be_retried(http):
    room = open_room(http)
    for method, path, token in [
        ("DELETE", "/players/p1", room.claim("p1")),
        ("DELETE", "/players/p2/claim", room.claim("p2")),
        ("POST", "/host-token", room.host_token),
    ]:
        first = room.send(method, path, token=token, key="short is fine")

        assert_replays(room.send(method, path, token=token, key="short is fine"), first)
        assert refusal(room.send(method, path, token=token, key="another")) == "token_invalid"
    ok(room.send("POST", "/end", token=ok(first)["token"]))


def test_a_key_belongs_to_its_room_and_token(http):
    room, other, key = open_room(http), open_room(http), new_key()
    replies = [
        room.send("POST", "/rolls", key=key),
        room.send("POST", "/rolls", key=key, token=room.host_token),
        other.send("POST", "/rolls", key=key),
    ]

    assert len({ok(reply)["room"]["hash"] for reply in replies}) == 3


def test_a_key_cant_be_used_for_another_request(http):
    room = open_room(http)
    host = {"token": room.host_token, "key": "k"}
    ok(room.send("PATCH", "/players/p1", {"status": "away"}, **host))

    for other in [
        ("PATCH", "/players/p2", {"status": "away"}),
        ("PATCH", "/players/p1", {"status": "active"}),
        ("PATCH", "", {}),
        ("DELETE", "", None),
    ]:
        assert refusal(room.send(*other, **host)) == "idempotency_key_reused"


def test_only_commands_that_appended_are_remembered(http):
    room = open_room(http)
    host = {"token": room.host_token, "key": "k"}

    assert refusal(room.send("POST", "/start", **host)) == "wrong_status"
    assert ok(room.send("PATCH", "", {}, **host))["entries"] == []
    assert ok(room.send("POST", "/end", **host))["room"]["status"] == "finished"


@pytest.mark.parametrize("key", [b"", b"k" * 31, b"k" * 256, "钥".encode() * 40])
def test_a_key_that_is_unfit_is_refused(http, key):
    for path in ("/v1/rooms", f"{open_room(http).path}/rolls"):
        assert refusal(http.post(path, headers={"Idempotency-Key": key})) == "malformed_request"
