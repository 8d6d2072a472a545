"""Clients and proxies as they really behave."""

from itertools import islice

import pytest
from httpx_sse import connect_sse
from uvicorn.middleware.proxy_headers import _TrustedHosts

from api.server.workers import _with_mapped_forms
from tests.client import entries_through, ok, open_room, refusal
from tests.servers import eventually

BASIC = ("Authorization", "Basic bWVpOm1vb25jYWtl")
NO_SUCH_HASH = "0" * 64


@pytest.mark.parametrize(
    "path",
    ["", "/events", "/rulebook", "/judge?dice=441256", "/export", "/throws.csv", "/stream", "/x"],
)
def test_head_is_answered_as_get_without_the_body(server, http, path):
    url = open_room(http).path + path
    with http.stream("GET", url) as got:
        pass

    head = http.head(url)

    assert (head.status_code, head.content) == (got.status_code, b"")
    for header in ("content-type", "content-length", "etag", "content-disposition"):
        assert head.headers.get(header) == got.headers.get(header)
    ok(http.get("/healthz"))
    eventually(lambda: server.metric("bobing_open_streams") == 0)


def test_head_runs_no_command(http):
    assert http.head(f"{open_room(http).path}/rolls").status_code == 405


def test_a_proxys_basic_auth_is_not_taken_for_a_token(http):
    room = open_room(http)

    ok(http.post("/v1/rooms", headers=[BASIC]))
    assert ok(http.post(f"{room.path}/rolls", headers=[BASIC]))["entries"][0]["actor"] == "guest"
    assert refusal(http.post(f"{room.path}/end", headers=[BASIC])) == "token_required"
    ok(
        http.post(
            f"{room.path}/end", headers=[("Authorization", f"Bearer {room.host_token}"), BASIC]
        )
    )


def test_a_token_without_bearer_is_refused_with_the_cause(http):
    room = open_room(http)

    response = http.post(f"{room.path}/end", headers={"Authorization": room.host_token})

    assert refusal(response) == "token_invalid"
    assert "Authorization: Bearer" in response.json()["detail"]
    assert room.state()["status"] == "playing"


@pytest.mark.parametrize("route", ["/events", "/stream"])
@pytest.mark.parametrize("given", ["abc", "undefined", "0" * 63, "g" * 64])
def test_a_malformed_hash_is_refused_with_the_cause(http, route, given):
    response = open_room(http).get(route, after=2, hash=given)

    assert refusal(response) == "malformed_request"
    assert "hash must be an entry's 64 hex digits" in response.json()["detail"]


def test_if_match_guards_a_command_and_its_retry_is_still_replayed(http):
    room = open_room(http)
    guard = {"If-Match": room.get().headers["etag"]}
    keyed = guard | {"Idempotency-Key": "k" * 32}

    first = ok(http.post(f"{room.path}/rolls", headers=keyed))

    assert refusal(http.post(f"{room.path}/rolls", headers=guard)) == "precondition_failed"
    assert ok(http.post(f"{room.path}/rolls", headers=keyed)) == first
    assert room.state() == first["room"]
    ok(http.post(f"{room.path}/rolls", headers={"If-Match": "*"}))


def test_the_polyfills_cursor_takes_the_place_of_after(http):
    room = open_room(http)

    with room.stream(after=0, lastEventId=3, r="0.1234") as frames:
        assert [frame.id for frame in islice(frames, 3)] == [3, 4, 5]
    with room.stream(after=4, lastEventId="") as frames:
        assert next(frames).id == 4


def test_httpx_sse_gets_no_message_from_a_stream_that_is_turned_away_or_stopped(start_server):
    server = start_server(max_streams=1)
    url = f"{open_room(server.http).path}/stream?after=3"
    with connect_sse(server.http, "GET", url) as first:
        with connect_sse(server.http, "GET", url) as turned_away:
            assert list(turned_away.iter_sse()) == []

        server.stop()

        assert [(x.event, x.id) for x in first.iter_sse()] == [
            ("ping", "3"),
            ("message", "4"),
            ("message", "5"),
        ]


def test_a_hash_beside_the_cursor_reveals_a_restore(http):
    room = open_room(http)
    log = room.log()

    assert ok(room.get("/events", after=3, hash=log[2]["hash"]))["entries"] == log[3:]
    for after in (3, 5):
        wrong = room.get("/events", after=after, hash=NO_SUCH_HASH, wait=30)
        assert refusal(wrong) == "cursor_ahead"
    with room.stream(after=3, hash=log[2]["hash"]) as frames:
        assert [frame.id for frame in islice(frames, 3)] == [3, 4, 5]
    for cursor in ({"after": 3}, {"headers": {"Last-Event-ID": "3"}}):
        with room.stream(**cursor, hash=NO_SUCH_HASH) as frames:
            assert [frame.event for frame in islice(frames, 2)] == ["ping", "reset"]
            assert entries_through(frames, 5) == log


def test_a_hash_is_not_held_against_the_later_cursor_of_a_reconnection(http):
    room = open_room(http)

    with room.stream({"Last-Event-ID": "4"}, after=2, hash=room.log()[1]["hash"]) as frames:
        assert [frame.id for frame in islice(frames, 2)] == [4, 5]


def test_unknown_parameters_are_ignored_up_to_a_stated_limit(http):
    room = open_room(http)

    assert ok(room.get(utm_source="chat", state="perhaps")) == room.state()
    for query in ("a&" * 100, "a" * 8200):
        assert refusal(http.get(f"{room.path}?{query}")) == "malformed_request"


def test_an_ipv4_proxy_is_trusted_on_a_socket_for_both_families():
    trusted = _TrustedHosts(_with_mapped_forms(["10.0.0.0/8", "fd00::/8"]))

    peers = ["10.1.2.3", "::ffff:10.1.2.3", "fd00::1", "::ffff:11.0.0.1"]
    assert [peer in trusted for peer in peers] == [True, True, True, False]


def test_a_cursors_extras_are_ignored_unless_they_make_sense(http):
    room = open_room(http)
    log = room.log()

    for given in ("", log[1]["hash"].upper()):
        assert ok(room.get("/events", after=2, hash=given))["entries"] == log[2:]
    with room.stream(after=4, lastEventId="undefined", hash="") as frames:
        assert [frame.id for frame in islice(frames, 2)] == [4, 5]
    with room.stream({"Last-Event-ID": "4"}, lastEventId=2, hash=log[1]["hash"]) as frames:
        assert [frame.id for frame in islice(frames, 2)] == [4, 5]
