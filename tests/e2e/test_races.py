"""Requests that arrive together, at two processes on one Postgres."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from threading import Barrier
from uuid import uuid4

import pytest

from tests.client import connect, entries_through, ok, open_room, refusal
from tests.servers import Server


@pytest.fixture(scope="module")
def both(server, http):
    with ExitStack() as stack:
        second = stack.enter_context(closing(Server(server.database_url))).start()
        yield http, stack.enter_context(connect(second))


def at_once(both, count, request):
    start = Barrier(count)

    def send(number):
        start.wait()
        return request(both[number % 2], number)

    with ThreadPoolExecutor(count) as threads:
        return list(threads.map(send, range(count)))


def outcomes(responses):
    return Counter("ok" if response.is_success else refusal(response) for response in responses)


def test_rolls_racing_for_one_turn_make_one_roll(both):
    room = open_room(both[0])
    for throws in range(1, 6):
        guard = {"turn": room.state()["turn"]["id"]}

        responses = at_once(
            both, 8, lambda http, _, guard=guard: room.through(http).send("POST", "/rolls", guard)
        )

        assert outcomes(responses) == {"ok": 1, "stale_turn": 7}
        assert sum(player["throws"] for player in room.state()["players"]) == throws


def test_simultaneous_joins_all_get_seats_and_every_watcher_sees_them(both):
    room = open_room(both[0], players=[], start=False)
    with room.stream() as here, room.through(both[1]).stream() as there:
        responses = at_once(
            both, 30, lambda http, n: room.through(http).send("POST", "/players", {"name": str(n)})
        )

        assert len({ok(response)["token"] for response in responses}) == 30
        assert len(room.state()["players"]) == 30
        assert entries_through(here, 61) == entries_through(there, 61) == room.log()


def test_simultaneous_claims_give_one_token(both):
    room = open_room(both[0])

    responses = at_once(
        both, 10, lambda http, _: room.through(http).send("POST", "/players/p1/claim")
    )

    assert outcomes(responses) == {"ok": 1, "seat_claimed": 9}


@pytest.mark.parametrize(
    ("path", "body"),
    [("/rolls", None), ("/rolls", {"turn": 5}), ("/host-token", None), (None, None)],
    ids=["roll", "guarded roll", "revoking its own token", "opening"],
)
def test_twins_of_one_request_act_once_and_get_one_reply(both, path, body):
    room, key = open_room(both[0]), str(uuid4())

    def twin(http, _):
        if path is None:
            return http.post("/v1/rooms", headers={"Idempotency-Key": key})
        return room.through(http).send("POST", path, body, token=room.host_token, key=key)

    responses = at_once(both, 10, twin)

    assert outcomes(responses) == {"ok": 10}
    assert len({response.content for response in responses}) == 1
    assert sum("idempotent-replayed" in response.headers for response in responses) == 9
    told = responses[0].json()["room"]
    assert ok(both[1].get(f"/v1/rooms/{told['code']}")) == told


def test_a_deletion_reaches_the_other_process(both):
    room = open_room(both[0])
    there = room.through(both[1])
    with there.stream(after="now") as frames:
        next(frames)

        room.send("DELETE", token=room.host_token)

        assert refusal(there.send("POST", "/rolls")) == "room_not_found"
        assert [frame.data for frame in frames] == [{"reason": "deleted"}]


def test_rooms_pushed_out_of_a_small_cache_play_on_and_keep_their_watchers(server, start_server):
    small = start_server(server.database_url, cache_entries=100)
    rooms = [open_room(small.http) for _ in range(4)]
    with rooms[0].stream() as frames:
        for room in rooms * 5:
            room.roll()

        log = rooms[0].log()
        assert entries_through(frames, len(log)) == log
    assert small.metric("bobing_cached_rooms") == 1
