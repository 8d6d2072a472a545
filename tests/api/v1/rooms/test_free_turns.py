"""Free turns, on real servers and a real clock. Their rules: tests/domain/room."""

import time
from datetime import datetime, timedelta

from tests.client import ok, open_room, refusal
from tests.exports import verdict_on
from tests.postgres import query
from tests.servers import eventually


def test_a_long_contest_shows_its_throws_and_outlives_its_last_round(http):
    free = {"throws_each": 1, "round_seconds": 86_400}
    room = open_room(http, rules={"free_turns": free, "max_rounds": 90})

    state = room.roll(player="p2", throws=0)["room"]

    assert (state["turn"], state["round"], state["rules"]["free_turns"]) == (None, 1, free)
    assert [player["throws_left"] for player in state["players"]] == [1, 0]
    opened, ends, expires = (
        datetime.fromisoformat(state[name])
        for name in ("created_at", "round_ends_at", "expires_at")
    )
    assert (ends - opened, expires - opened) == (timedelta(days=1), timedelta(days=97))
    assert refusal(room.send("POST", "/rolls", {"player": "p2", "throws": 0})) == "stale_turn"
    spent = room.send("POST", "/rolls", {"player": "p2"})
    assert (spent.status_code, refusal(spent)) == (409, "no_throws_left")
    assert f"{ends:%Y-%m-%d %H:%M:%S} (UTC)" in spent.json()["detail"]
    assert "free turns: 1 throw each a day" in room.get("/story").text
    assert ok(room.get("/forecast"))["seconds_left"] is None


def test_a_field_that_is_left_out_is_no_limit_and_null_goes_back_to_turns(http):
    room = open_room(http, start=False, rules={"free_turns": {}})
    assert room.state()["rules"]["free_turns"] == {"throws_each": None, "round_seconds": None}

    room.as_host("PATCH", "", {"rules": {"free_turns": None}})
    room.as_host("POST", "/start")

    assert room.state()["turn"]["player"] == "p1"


def test_the_clock_ends_the_last_round_after_a_restart(start_server):
    first = start_server()
    rules = {"free_turns": {"throws_each": 2, "round_seconds": 10}, "max_rounds": 1}
    room = open_room(first.http, dice_mode="real", rules=rules)
    room.roll("444412", player="p2")
    first.kill()

    room = room.through(start_server().http)
    eventually(lambda: room.state()["status"] == "finished", 60)

    state = room.state()
    assert (state["ended"], state["winners"], state["timed_out"]) == ("rounds", ["p2"], False)
    assert "Time is up for round 1." in room.get("/story").text
    assert ",1,p2," in room.get("/throws.csv").text
    assert verdict_on(room.get("/export").content)["verdict"] == "consistent"


def test_a_throw_waits_for_a_clock_that_is_late(start_server, database):
    rules = {"free_turns": {"throws_each": 1, "round_seconds": 10}, "max_rounds": 9}
    room = open_room(start_server().http, rules=rules)
    room.roll(player="p1")
    query(database, "UPDATE due_work SET due_at = now() + interval '1 hour'")

    def roll():
        return room.send("POST", "/rolls", {"player": "p1"})

    time.sleep(11.5)
    assert refusal(roll()) == "unavailable"
    query(database, "UPDATE due_work SET due_at = now()")

    eventually(lambda: room.state()["round"] > 1)
    assert ok(roll())["entries"][0]["event"]["round"] > 1
