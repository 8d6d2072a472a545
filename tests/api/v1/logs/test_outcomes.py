"""Asking what became of an idempotency key."""

from uuid import uuid4

import pytest

from tests.banquet_client import open_banquet
from tests.client import ok, open_room, refusal


@pytest.fixture
def key():
    return str(uuid4())


def test_a_command_is_not_found_until_it_is_carried_out_and_asking_changes_nothing(http, key):
    room = open_room(http)
    assert refusal(room.send("GET", "/outcome", key=key)) == "key_not_found"

    reply = ok(room.send("POST", "/players", {"name": "Lola"}, key=key))
    version = room.roll()["room"]["version"]

    assert ok(room.send("GET", "/outcome", key=key)) == reply
    assert reply["token"]
    assert room.state()["version"] == version


def test_it_takes_the_commands_own_token_even_once_that_is_revoked(http, key):
    room = open_room(http)
    reply = ok(room.send("POST", "/host-token", token=room.host_token, key=key))

    assert ok(room.send("GET", "/outcome", token=room.host_token, key=key)) == reply
    for other in (None, reply["token"]):
        assert refusal(room.send("GET", "/outcome", token=other, key=key)) == "key_not_found"


def test_an_undo_has_its_changes(http, key):
    room = open_room(http, dice_mode="real")
    body = {"throw_seq": room.roll("412235")["entries"][0]["seq"]}
    reply = ok(room.send("POST", "/undo", body, token=room.host_token, key=key))

    assert reply["changes"] == [{"player": "p1", "prize": "one_red", "count": -1}]
    assert ok(room.send("GET", "/outcome", token=room.host_token, key=key)) == reply


def test_a_banquets_order_has_its_results(http, key):
    banquet = open_banquet(http, start=False)
    reply = ok(banquet.send("POST", "/start", token=banquet.host_token, key=key))

    assert len(reply["results"]) == 2
    assert ok(banquet.send("GET", "/outcome", token=banquet.host_token, key=key)) == reply


@pytest.mark.parametrize("path", ["/v1/rooms", "/v1/banquets"])
def test_an_opening_is_found_by_its_key_alone(http, key, path):
    headers = {"Idempotency-Key": key}
    assert refusal(http.get(f"{path}/outcome", headers=headers)) == "key_not_found"

    reply = ok(http.post(path, json={"title": "Moon"}, headers=headers))
    found = http.get(f"{path}/outcome", headers=headers)

    assert ok(found) == reply
    assert found.headers["cache-control"] == "no-store"


@pytest.mark.parametrize("guessable", [None, "1"])
def test_a_key_that_is_missing_or_could_be_guessed_is_refused(http, guessable):
    reply = open_room(http).send("GET", "/outcome", key=guessable)

    assert refusal(reply) == "malformed_request"
    assert "Idempotency-Key" in reply.json()["detail"]
