import json
from uuid import uuid4

from infra.postgres.tables import metadata
from tests.client import RoomClient, ok, open_room, refusal
from tests.postgres import query
from tests.servers import eventually, run_bobing


def expire(database, room):
    query(database, f"UPDATE rooms SET expires_at = now() WHERE id = '{room.id}'")


def tables_holding(database, room):
    return {
        table
        for table in metadata.tables
        if query(database, f"SELECT true FROM {table} AS t WHERE t::text LIKE '%{room.id}%'")
    }


def test_entries_extend_a_rooms_life_and_nothing_else_does(server, http):
    room = open_room(http)

    def expiry():
        return query(server.database_url, f"SELECT expires_at FROM rooms WHERE id = '{room.id}'")

    opened = expiry()
    room.state()
    room.as_host("PATCH", "", {})
    refusal(room.send("POST", "/end"))
    assert expiry() == opened

    shown = room.roll()["room"]["expires_at"]
    assert expiry() > opened
    assert shown == expiry().isoformat(timespec="milliseconds").replace("+00:00", "Z")


def test_every_route_says_404_from_the_instant_of_expiry_and_expire_then_removes_all(
    start_server, database
):
    http = start_server(expiry_interval=3600).http
    key = str(uuid4())
    reply = ok(http.post("/v1/rooms", headers={"Idempotency-Key": key}))
    keyed = RoomClient(http, reply["room"]["code"], reply["room"]["id"], reply["token"])
    ok(keyed.send("POST", "/players", {"name": "Mei"}, key=key))
    cached, held, living = (open_room(http) for _ in range(3))
    query(database, f"UPDATE rooms SET held_until = now() + '1 day' WHERE id = '{held.id}'")

    for room in (keyed, cached, held):
        expire(database, room)

    assert refusal(keyed.send("POST", "/players", {"name": "Mei"}, key=key)) == "room_not_found"
    assert refusal(cached.send("POST", "/rolls")) == "room_not_found"
    for path in ("", "/events", "/stream", "/rulebook", "/export", "/scores.csv"):
        assert refusal(held.get(path)) == "room_not_found"
    assert tables_holding(database, keyed) == {"rooms", "entries", "command_keys", "opening_keys"}

    assert json.loads(run_bobing("expire", "--json", database_url=database).stdout) == {
        "expired": 2
    }

    assert tables_holding(database, keyed) == tables_holding(database, cached) == set()
    assert tables_holding(database, held) == {"rooms", "entries"}
    living.roll()


def test_a_running_server_sweeps_tells_watchers_and_forgets(start_server, database):
    server = start_server(expiry_interval=0.2, room_ttl=3)
    unwatched = [open_room(server.http) for _ in range(30)]
    room = open_room(server.http)

    with room.stream(after="now") as frames:
        assert list(frames)[-1] == ("gone", None, {"reason": "expired"}, None)

    eventually(lambda: server.metric("bobing_expired_rooms_total") == len(unwatched) + 1)
    eventually(lambda: server.metric("bobing_cached_rooms") == 0)
    assert query(database, "SELECT count(*) FROM entries") == 0
