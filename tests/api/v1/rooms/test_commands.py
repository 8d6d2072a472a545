"""That each route reaches its command and answers in the contract's shape. Rules: tests/domain."""

from datetime import datetime, timedelta
from uuid import UUID

import pytest

from domain.rules.prizes import PRIZES
from tests.client import ok, open_room, refusal


def types(reply):
    return [entry["event"]["type"] for entry in reply["entries"]]


def test_a_room_opens_from_an_empty_request(http):
    response = http.post("/v1/rooms")

    reply = response.json()
    room = reply["room"]
    assert response.status_code == 201
    assert response.headers["location"] == f"/v1/rooms/{room['code']}"
    assert ok(http.get(response.headers["location"])) == room
    assert types(reply) == ["RoomOpened"]
    assert UUID(room["id"]).version == 4
    assert (room["status"], room["title"], room["turn"], room["players"]) == (
        "lobby",
        None,
        None,
        [],
    )
    assert room["prizes"]["one_red"] == {"label": None, "count": 32, "left": 32}
    lifetime = datetime.fromisoformat(room["expires_at"]) - datetime.fromisoformat(
        room["created_at"]
    )
    assert lifetime == timedelta(days=7)


def test_a_roll_answers_with_the_room_and_its_entries(http):
    room = open_room(http, dice_mode="real", prizes={"top": {"count": 2, "label": " Tea set "}})
    room.roll("444463")

    reply = room.roll("４，４，４，４，２，１")

    state = reply["room"]
    assert reply["token"] is None
    assert reply["entries"] == room.log()[-2:]
    assert state == room.state()
    assert state["last_throw"] == reply["entries"][0]
    assert (state["version"], state["hash"]) == (10, reply["entries"][-1]["hash"])
    since = reply["entries"][-1]["at"]
    turn = {"id": 10, "player": "p1", "round": 2, "since": since, "deadline": None, "last": False}
    assert state["turn"] == turn
    assert state["prizes"]["top"] == {"label": "Tea set", "count": 2, "left": 2}
    none = dict.fromkeys(PRIZES, 0)
    assert state["players"][1] == {
        "id": "p2",
        "name": "阿明",
        "status": "active",
        "claimed": False,
        "arrived": True,
        "throws": 1,
        "throws_left": None,
        "won": none,
        "holds": none,
        "ref": None,
        "group": None,
        "table": None,
        "metadata": {},
    }
    assert [tuple(contender.values()) for contender in state["contenders"]] == [
        ("p1", 6, [4, 4, 4, 4, 6, 3], "four_reds", None),
        ("p2", 9, [4, 4, 4, 4, 2, 1], "four_reds", "tiebreak"),
    ]


def test_an_evening_of_every_command_reads_back_as_it_was_told(http):
    room = open_room(http, start=False, dice_mode="either")
    gift = {"giver": "p2", "receiver": "p1", "prize": "two_reds", "note": "For the baby"}
    told = []
    for method, path, body, first_event in [
        ("PATCH", "", {"ruleset": "pua_tiong_chiu"}, "SettingsChanged"),
        ("POST", "/players", {"name": "👨‍👩‍👧 Lola"}, "PlayerJoined"),
        ("PUT", "/order", {"players": ["p2", "p1", "p3"]}, "PlayersReordered"),
        ("POST", "/start", None, "GameStarted"),
        ("POST", "/rolls", {"dice": [4, 4, 1, 2, 5, 6]}, "RollRecorded"),
        ("POST", "/voids", {"note": "Under the sofa"}, "ThrowVoided"),
        ("POST", "/skips", None, "TurnSkipped"),
        ("POST", "/undo", {"throw_seq": 14}, "ThrowUndone"),
        ("POST", "/gifts", gift, "PrizeGiven"),
        ("POST", "/players/p3/claim", None, "SeatClaimed"),
        ("PATCH", "/players/p3", {"name": "Lola", "status": "away"}, "PlayerChanged"),
        ("DELETE", "/players/p3/claim", None, "SeatReleased"),
        ("DELETE", "/players/p3", None, "PlayerLeft"),
        ("POST", "/end", None, "GameEnded"),
        ("POST", "/resume", None, "GameResumed"),
        ("POST", "/rolls", {"dice": "444444"}, "RollRecorded"),
        ("POST", "/rematch", None, "RematchOpened"),
        ("POST", "/host-token", None, "HostTokenReplaced"),
    ]:
        told.append(room.as_host(method, path, body))
        assert types(told[-1])[0] == first_event

    assert room.state()["earlier_games"] == [{"game": 1, "version": told[-3]["room"]["version"]}]
    for reply in told:
        for entry in reply["entries"]:
            assert room.state(at=entry["seq"]) == reply["room"]


def test_null_clears_a_title_or_label_and_otherwise_changes_nothing(http):
    room = open_room(http, title="Tan family", locked=True, prizes={"top": {"label": "Tea set"}})
    nulls = {"locked": None, "rules": None, "prizes": {"top": {"count": None}, "straight": None}}

    assert room.as_host("PATCH", "", nulls)["entries"] == []

    state = room.as_host("PATCH", "", {"title": None, "prizes": {"top": {"label": None}}})["room"]
    assert (state["title"], state["prizes"]["top"]["label"], state["locked"]) == (None, None, True)


def test_joining_claims_the_seat_only_for_a_caller_with_no_token(http):
    room = open_room(http)

    by_guest = ok(room.send("POST", "/players", {"name": "Lola"}))
    by_host = room.as_host("POST", "/players", {"name": "Baby"})

    assert types(by_guest) == ["PlayerJoined", "SeatClaimed"]
    ok(room.send("PATCH", "/players/p3", {"status": "away"}, token=by_guest["token"]))
    assert (types(by_host), by_host["token"]) == (["PlayerJoined"], None)


def test_a_taken_name_points_to_its_seat(http):
    response = open_room(http).send("POST", "/players", {"name": " ＭＥＩ "})

    assert refusal(response) == "name_taken"
    assert response.json()["player"] == "p1"


def test_a_post_can_stand_in_for_a_patch_but_for_nothing_else(http):
    room = open_room(http)

    def post(path, override, **body):
        headers = {"Authorization": f"bearer {room.host_token}", "X-HTTP-Method-Override": override}
        return http.post(room.path + path, headers=headers, json=body)

    assert ok(post("", "PATCH", title="微信"))["room"]["title"] == "微信"
    assert refusal(post("/players/p1/claim", "DELETE")) == "malformed_request"


@pytest.mark.parametrize("path", ["", "/events", "/stream", "/rulebook", "/judge?dice=111111"])
def test_a_deleted_room_is_gone_from_every_route(http, path):
    room = open_room(http)

    response = room.send("DELETE", token=room.host_token)

    assert (response.status_code, response.content) == (204, b"")
    assert refusal(http.get(room.path + path)) == "room_not_found"
    assert refusal(room.send("POST", "/rolls")) == "room_not_found"


def test_checks_come_in_the_contracts_order(http):
    room = open_room(http, start=False)
    bad_body, key = {"nonsense": 1}, "k" * 32
    ok(room.send("POST", "/players", {"name": "Lola"}, key=key))

    def code(path, body, **caller):
        return refusal(room.send("POST", path, body, **caller))

    assert refusal(http.post("/v1/rooms/NOPE/end", content=b" " * 70_000)) == "body_too_large"
    missing = http.post("/v1/rooms/0000000000/end", content=b"{", headers={"Idempotency-Key": "k"})
    assert refusal(missing) == "room_not_found"
    assert code("/end", bad_body, key=key) == "idempotency_key_reused"
    assert code("/end", bad_body, token="wrong") == "token_invalid"
    assert code("/end", bad_body) == "invalid_request"
    assert code("/end", None) == "token_required"
    assert code("/rolls", {"dice": "111111", "turn": 99}) == "wrong_status"
    room.as_host("POST", "/start")
    assert code("/rolls", {"dice": "111111", "turn": 99}) == "wrong_dice_mode"
    assert code("/rolls", {"player": "p2", "turn": 99}) == "stale_turn"
    assert code("/rolls", {"player": "p2"}) == "not_your_turn"
