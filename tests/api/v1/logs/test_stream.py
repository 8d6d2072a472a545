from itertools import islice
from unittest.mock import ANY

from tests.client import entries_through, open_room, refusal
from tests.servers import eventually


def head(state):
    return {"version": state["version"], "hash": state["hash"], "time": ANY}


def test_a_stream_sends_the_log_and_then_follows_it(http):
    room = open_room(http)
    with room.stream() as frames:
        first = next(frames)
        history = entries_through(frames, 5)
        assert (first.event, first.id, first.data) == ("ping", 0, head(room.state()))
        assert first.retry >= 1000

        replies = [room.roll(), room.as_host("POST", "/end"), room.as_host("POST", "/rematch")]

        assert history + entries_through(frames, replies[-1]["room"]["version"]) == room.log()


def test_a_stream_asks_proxies_not_to_hold_it_back(http):
    with http.stream("GET", f"{open_room(http).path}/stream") as response:
        headers = response.headers

    assert headers["content-type"] == "text/event-stream"
    assert headers["cache-control"] == "no-cache, no-transform"
    assert headers["x-accel-buffering"] == "no"
    assert headers["access-control-allow-origin"] == "*"


def test_last_event_id_wins_over_after(http):
    room = open_room(http)
    with room.stream({"Last-Event-ID": "3"}, after="now") as frames:
        assert [frame.id for frame in islice(frames, 3)] == [3, 4, 5]

    bad = http.get(f"{room.path}/stream", headers={"Last-Event-ID": "three"})
    assert refusal(bad) == "malformed_request"


def test_after_now_skips_history_and_says_where_it_stands(http):
    room = open_room(http)
    with room.stream(after="now") as frames:
        assert next(frames).id == 5
        reply = room.roll()
        assert entries_through(frames, reply["room"]["version"]) == reply["entries"]


def test_state_frames_come_once_caught_up_and_after_each_command(http):
    room = open_room(http)
    with (
        room.stream(state=True) as from_start,
        room.stream(after="now", state=True) as from_now,
        room.stream(after="now") as plain,
    ):
        assert [frame.event for frame in islice(from_start, 7)] == ["ping", *[None] * 5, "state"]
        assert list(islice(from_now, 2))[1] == ("state", None, room.state(), None)
        next(plain)

        for _ in range(3):
            reply = room.roll()
            entries = reply["entries"]
            for frames in (from_start, from_now):
                sent = [frame.data for frame in islice(frames, len(entries) + 1)]
                assert sent == [*entries, reply["room"]]
            assert [frame.data for frame in islice(plain, len(entries))] == entries


def test_a_cursor_past_the_end_is_reset(http):
    room = open_room(http)
    with room.stream(after=99) as frames:
        ping, reset = islice(frames, 2)

        assert (ping.event, ping.id) == ("ping", 99)
        assert reset == ("reset", 0, head(room.state()), None)
        assert entries_through(frames, 5) == room.log()


def test_a_log_longer_than_a_page_arrives_whole_before_its_state(http):
    players = [f"Guest {number}" for number in range(70)]
    room = open_room(http, players=players, dice_mode="real", prizes={"top": {"count": 70}})
    for _ in players:
        room.roll("444423")
    room.as_host("POST", "/end")
    room.as_host("POST", "/resume")
    log = room.log()

    with room.stream(state=True) as frames:
        assert entries_through(frames, len(log)) == log
        assert next(frames).data == room.state()


def test_deleting_a_room_ends_its_streams(http):
    room = open_room(http)
    with room.stream(after="now") as frames:
        next(frames)

        room.send("DELETE", token=room.host_token)

        assert list(frames) == [("gone", None, {"reason": "deleted"}, None)]


def test_a_quiet_stream_has_a_heartbeat_and_a_full_server_says_come_back(start_server):
    server = start_server(heartbeat_interval=0.1, max_streams=1)
    room = open_room(server.http)
    with room.stream(after="now") as frames:
        assert list(islice(frames, 3))[1:] == [("ping", None, head(room.state()), None)] * 2

        with room.stream() as turned_away:
            [hint] = turned_away
        assert hint.retry
        assert hint.data is None
        assert refusal(room.get("/events", after=5, wait=5)) == "unavailable"
        assert server.metric('bobing_dropped_streams_total{reason="full"}') == 1

    eventually(lambda: server.metric("bobing_open_streams") == 0)
    with room.stream() as frames:
        assert next(frames).event == "ping"


def test_a_ping_has_the_servers_time(http):
    room = open_room(http)
    before = room.get().headers["x-server-time"]

    with room.stream() as frames:
        assert before <= next(frames).data["time"] <= room.get().headers["x-server-time"]
