"""A frontend's own strings, on a room, a player and a banquet."""

import pytest

from tests.banquet_client import TOP_HAND, open_banquet
from tests.client import ok, open_room, refusal
from tests.exports import verdict_on

LOGO = {"logo": 'https://example.com/月饼.png?a=1&b="2"', "Theme.v2": " red "}


def is_sound(export, http):
    [key, *_] = ok(http.get("/v1/keys"))["keys"]
    return verdict_on(export, "--key", key)["verdict"] == "sound"


def test_a_rooms_is_kept_as_given_replaced_whole_and_cleared(http):
    room = open_room(http, metadata=LOGO)

    def change(**body):
        return room.as_host("PATCH", "", body)

    assert change(title="Moon")["room"]["metadata"] == LOGO
    assert change(metadata=dict(reversed(LOGO.items())))["entries"] == []
    assert change(metadata={"a": ""})["room"]["metadata"] == {"a": ""}
    assert change(metadata=None)["room"]["metadata"] == {}
    assert change(metadata={})["entries"] == []
    assert ok(room.get("/story"))["lines"][-1]["text"] == "The host changes the app's own details."
    assert is_sound(room.get("/export").content, http)


def test_a_player_sets_their_own_and_keeps_it_through_other_changes(http):
    room = open_room(http, players=[{"name": "Mei", "metadata": {"avatar": "moon"}}])
    token = ok(room.send("POST", "/players", {"name": "Jun", "metadata": {"a": "1"}}))["token"]

    ok(room.send("PATCH", "/players/p2", {"metadata": {"avatar": "rabbit"}}, token=token))
    ok(room.send("PATCH", "/players/p2", {"name": "June", "status": "away"}, token=token))

    assert refusal(room.send("PATCH", "/players/p1", {"metadata": {}}, token=token)) == "forbidden"
    assert [x["metadata"]["avatar"] for x in room.state()["players"]] == ["moon", "rabbit"]
    assert is_sound(room.get("/export").content, http)


def test_a_room_without_any_stays_in_the_first_revision(http):
    room = open_room(http, metadata={}, players=[{"name": "Mei", "metadata": {}}])

    assert {entry["revision"] for entry in room.log()} == {1}


def test_a_guests_goes_with_them_to_another_table_and_the_final(http):
    mei = {"name": "Mei", "metadata": {"avatar": "moon"}}
    banquet = open_banquet(http, [[mei], []], start=False, metadata=LOGO)
    assert banquet.state()["metadata"] == LOGO
    assert banquet.room("t1").state()["metadata"] == {}

    banquet.as_host("POST", "/moves", {"table": "t1", "player": "p1", "to": "t2"})
    banquet.as_host("POST", "/start")
    banquet.throw("t2", TOP_HAND)
    banquet.as_host("POST", "/end")
    banquet.as_host("POST", "/final")

    assert banquet.room("final").state()["players"][0]["metadata"] == mei["metadata"]
    assert banquet.as_host("PATCH", "", {"metadata": None})["banquet"]["metadata"] == {}
    assert is_sound(banquet.download("/export"), http)


@pytest.mark.parametrize(
    ("metadata", "cause"),
    [
        ({f"k{number}": "" for number in range(11)}, "up to 10 keys"),
        ({"a": "月" * 341 + "b"}, "this has 1025"),
        ({"__proto__": ""}, "'__proto__' is not"),
        ({"a/b": ""}, "'a/b' is not"),
        ({"a" * 41: ""}, "up to 39 more"),
        ({"a": "one\ntwo"}, "U+000A"),
        ({"a": 1}, "metadata"),
    ],
)
def test_what_is_past_its_bounds_is_refused_by_name(http, metadata, cause):
    player = {"name": "Mei", "metadata": metadata}
    for path, body, pointer in [
        ("/v1/rooms", {"metadata": metadata}, "/metadata"),
        ("/v1/rooms", {"players": [player]}, "/players/0/metadata"),
        ("/v1/banquets", {"metadata": metadata}, "/metadata"),
    ]:
        reply = http.post(path, json=body)

        assert refusal(reply) == "invalid_request"
        assert cause in reply.json()["detail"]
        assert reply.json()["errors"][0]["pointer"].startswith(pointer)


def test_the_largest_fits(http):
    largest = {"a": "月" * 341}

    assert open_room(http, metadata=largest).state()["metadata"] == largest
