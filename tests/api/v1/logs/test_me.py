"""`GET …/me` agrees with what the commands themselves allow."""

import pytest

from tests.banquet_client import TOP_HAND, open_banquet
from tests.client import ok, open_room, refusal

NO_RIGHT = ("token_required", "forbidden", "in_a_banquet")
# Each is well formed, so that it gets as far as the check of rights.
BODIES = {
    "add_cohost": {},
    "add_guest": {"name": "Ben"},
    "edit_guests": {"guests": []},
    "replace_guest_list": {"tables": []},
    "tick_arrival": {"arrived": True},
    "add_helper": {"role": "scorer"},
    "correct": {"throw_seq": 1, "dice": "123456"},
    "give": {"giver": "p1", "receiver": "p2", "prize": "top"},
    "hand_out": {"player": "p1", "prize": "top"},
    "join": {"name": "Lola"},
    "move_guest": {"table": "t1", "player": "p1", "to": "t1"},
    "rename_helper": {"label": "小王"},
    "reorder": {"players": ["p1"]},
    "undo": {"throw_seq": 1},
}


def me(log, token=None):
    return ok(log.send("GET", "/me", token=token))


def assert_agrees(http, set_up):
    """Try each command on a new log. `set_up` returns one, and the token to try."""
    log, token = set_up()
    caller, tried = me(log, token), 0
    prefix = log.path.replace(log.code, "{code}")
    for path, methods in ok(http.get("/openapi.json"))["paths"].items():
        for method, operation in methods.items():
            if method == "get" or not path.startswith(prefix):
                continue
            name, (log, token) = operation["operationId"], set_up()
            own = {"player": caller["player"] or "p1", "helper": caller["actor"], "table": "t1"}
            rest = path.removeprefix(prefix).format(**own, guest="t1-p1")
            body = BODIES.get(name)
            if name == "take_in_guest":
                body = {"room": log.cards()["t2"]["code"], "name": "Mei"}
            reply = log.send(method, rest, body, token=token)
            has_right = reply.is_success or refusal(reply) not in NO_RIGHT
            assert (name in caller["may"]) == has_right, (name, reply.text)
            tried += 1
    assert tried >= 13


def token_of(room, caller):
    if caller in ("scorer", "cohost"):
        return room.as_host("POST", "/helpers", {"role": caller})["token"]
    if caller == "seat":
        return room.as_host("POST", "/players/p1/claim")["token"]
    return room.host_token if caller == "host" else None


@pytest.mark.parametrize("caller", ["guest", "seat", "scorer", "cohost", "host"])
@pytest.mark.parametrize(
    "settings", [{}, {"who_rolls": "own_seat"}, {"who_rolls": "scorers", "locked": True}], ids=str
)
def test_in_a_room(http, caller, settings):
    def set_up():
        room = open_room(http, **settings)
        return room, token_of(room, caller)

    assert_agrees(http, set_up)


@pytest.mark.parametrize("caller", ["guest", "cohost", "host"])
def test_at_a_banquet(http, caller):
    def set_up():
        banquet = open_banquet(http, start=False)
        return banquet, token_of(banquet, caller)

    assert_agrees(http, set_up)


def test_it_names_the_actor_and_the_player(http):
    room = open_room(http)
    callers = [me(room, token_of(room, x)) for x in ("guest", "seat", "scorer", "host")]

    assert [(x["actor"], x["player"]) for x in callers] == [
        ("guest", None),
        ("p1", "p1"),
        ("h1", None),
        ("host", None),
    ]


def test_a_revoked_token_is_refused(http):
    room, banquet = open_room(http), open_banquet(http)
    seat, cohost = token_of(room, "seat"), token_of(banquet, "cohost")
    assert me(banquet.room("t1"), cohost)["actor"] == "c1"
    room.as_host("DELETE", "/players/p1/claim")
    banquet.as_host("DELETE", "/helpers/c1")

    for log, token in [(room, seat), (banquet, cohost), (banquet.room("t1"), cohost)]:
        reply = log.send("GET", "/me", token=token)
        assert (reply.status_code, refusal(reply)) == (401, "token_invalid")


def test_in_a_final_a_tables_token_names_its_finalist_and_a_guest_may_do_nothing(http):
    banquet = open_banquet(http)
    seat = token_of(banquet.room("t2"), "seat")
    banquet.throw("t1", TOP_HAND)
    banquet.throw("t2", TOP_HAND)
    banquet.as_host("POST", "/end")
    banquet.as_host("POST", "/final")
    final = banquet.room("final")

    assert me(final)["may"] == []
    assert me(final, seat)["player"] == "p2"
    assert {"claim_seat", "join"} & set(me(final, seat)["may"]) == {"claim_seat"}
    assert {"start", "rematch", "delete_room"} & set(me(final, final.host_token)["may"]) == {
        "start"
    }
