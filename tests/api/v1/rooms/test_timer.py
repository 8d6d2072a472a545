"""The turn timer, on real servers and a real clock. Its rules: tests/domain/room."""

from datetime import datetime, timedelta

from tests.client import entries_through, ok, open_room, refusal
from tests.exports import verdict_on
from tests.postgres import query
from tests.servers import eventually

SKIP = {"seconds": 3, "then": "skip"}


def clocks_entries(database):
    return query(database, """SELECT count(*) FROM entries WHERE line LIKE '{"actor":"clock"%'""")


def test_the_clock_throws_for_everyone_once_unwatched_and_after_a_restart(start_server, database):
    first = start_server()
    room = open_room(first.http, turn_timer={"seconds": 3, "then": "roll"})
    turn = room.state()["turn"]
    first.kill()

    room = room.through(start_server().http)
    eventually(lambda: query(database, "SELECT due_at IS NULL FROM due_work"))

    rolls = [x for x in room.log() if x["event"]["type"] == "RollRecorded"]
    assert [(x["actor"], x["event"]["player"]) for x in rolls] == [("clock", "p1"), ("clock", "p2")]
    since, deadline = (datetime.fromisoformat(turn[name]) for name in ("since", "deadline"))
    assert (deadline - since, rolls[0]["at"] >= turn["deadline"]) == (timedelta(seconds=3), True)
    assert room.state()["turn"]["deadline"] is None
    assert verdict_on(room.get("/export").content)["verdict"] == "consistent"


def test_a_subscriber_sees_the_clock_act_and_a_command_wakes_it(http):
    room = open_room(http, players=["Mei"], turn_timer=SKIP)

    with room.stream(after="now") as frames:
        assert [entry["actor"] for entry in entries_through(frames, 6)] == ["clock", "clock"]

    assert room.state()["turn"]["deadline"] is None
    woken = room.send("POST", "/players/p1/claim")
    assert ok(woken)["room"]["turn"]["deadline"] > woken.headers["x-server-time"]


def test_only_a_room_with_a_running_timer_has_work_due(start_server, database):
    http = start_server().http
    open_room(http).roll()
    assert query(database, "SELECT count(*) FROM due_work") == 0

    cleared, deleted = open_room(http, turn_timer=SKIP), open_room(http, turn_timer=SKIP)
    assert cleared.as_host("PATCH", "", {"turn_timer": None})["room"]["turn"]["deadline"] is None
    deleted.send("DELETE", token=deleted.host_token)

    eventually(lambda: query(database, "SELECT count(due_at) FROM due_work") == 0)
    assert clocks_entries(database) == 0


def test_a_room_left_alone_goes_quiet_and_expires(start_server, database):
    server = start_server(room_ttl=5, expiry_interval=0.2)
    room = open_room(server.http, players=["Mei"], turn_timer=SKIP)

    eventually(lambda: clocks_entries(database))
    eventually(lambda: query(database, "SELECT count(*) FROM rooms") == 0)

    assert refusal(room.get()) == "room_not_found"
    assert query(database, "SELECT count(*) FROM due_work") == 0


def test_a_bad_timer_is_refused_by_its_field(http):
    for timer, pointer in [
        ({"seconds": 2, "then": "skip"}, "/turn_timer/seconds"),
        ({"seconds": 30}, "/turn_timer/then"),
        ({"seconds": 30, "then": "skip", "minutes": 1}, "/turn_timer/minutes"),
        ({"seconds": 30, "then": "roll"}, "/turn_timer/then"),
    ]:
        response = http.post("/v1/rooms", json={"turn_timer": timer, "dice_mode": "real"})
        assert response.json()["errors"][0]["pointer"] == pointer


def test_a_seated_player_wakes_the_timer_and_a_guest_cannot(http):
    room = open_room(http, players=["Mei"], start=False, who_rolls="own_seat")
    seat = room.claim("p1")
    room.as_host("PATCH", "", {"turn_timer": {"seconds": 3, "then": "skip"}})
    room.as_host("POST", "/start")
    eventually(lambda: room.state()["turn"]["deadline"] is None)

    assert refusal(room.send("POST", "/timer/wake")) == "token_required"
    assert ok(room.send("POST", "/timer/wake", token=seat))["room"]["turn"]["deadline"]
