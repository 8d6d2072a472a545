from tests.client import ok, open_room
from tests.postgres import query
from tests.servers import eventually


def presences(frames):
    return (frame.data for frame in frames if frame.event == "presence")


def here(room):
    return ok(room.get("/presence"))


def test_presence_spans_processes_and_follows_arrivals_and_departures(start_server):
    room = open_room(start_server().http)
    elsewhere = room.through(start_server().http)
    assert here(room) == {"players": [], "screens": 0}

    with room.stream(presence=True, **{"as": "p2"}) as frames:
        seen = presences(frames)
        assert next(seen) == {"players": ["p2"], "screens": 1}

        with elsewhere.stream(**{"as": "p1"}):
            assert next(seen) == here(room) == {"players": ["p1", "p2"], "screens": 2}
        assert next(seen) == {"players": ["p2"], "screens": 1}
        assert here(elsewhere) == {"players": ["p2"], "screens": 1}

    eventually(lambda: here(elsewhere) == {"players": [], "screens": 0})
    assert room.state()["version"] == 5


def test_a_player_is_here_until_their_last_screen_closes_and_a_stranger_is_only_a_screen(http):
    room = open_room(http)

    with room.stream(**{"as": "p1"}), room.stream(**{"as": "p99"}):
        with room.stream(**{"as": "p1"}):
            assert here(room) == {"players": ["p1"], "screens": 3}
        eventually(lambda: here(room) == {"players": ["p1"], "screens": 2})


def test_a_stream_that_did_not_ask_gets_no_presence(http):
    room = open_room(http)

    with room.stream(after="now") as plain, room.stream(presence=True) as asking:
        next(presences(asking))
        room.send("DELETE", token=room.host_token)

        assert [frame.event for frame in plain] == ["ping", "gone"]


def test_a_killed_processes_streams_stop_counting_when_its_rows_grow_old(start_server, database):
    doomed = start_server()
    room = open_room(start_server().http)
    with room.through(doomed.http).stream(**{"as": "p1"}):
        eventually(lambda: here(room)["players"] == ["p1"])
        doomed.kill()

    query(database, "UPDATE presence SET seen_at = seen_at - interval '35 s'")

    assert here(room) == {"players": [], "screens": 0}
