"""What holds on every route: problem documents, CORS, and the limits on a request."""

import json
import socket
import time
from contextlib import closing
from http.client import HTTPResponse
from typing import get_args

import pytest

from api.http.problems import KINDS
from domain.refusals import Code
from tests.client import ok, open_room, refusal
from tests.postgres import query

PREFLIGHT = {"Origin": "https://game.example", "Access-Control-Request-Method": "PATCH"}
POST = b"POST /v1/rooms HTTP/1.1\r\nHost: x\r\n"


def raw_request(server, *pieces):
    """Send bytes that no HTTP client would, and return the problem that comes back."""
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
        for piece in pieces:
            connection.sendall(piece)
        with closing(HTTPResponse(connection)) as response:
            response.begin()
            assert response.headers["content-type"] == "application/problem+json"
            return json.load(response)


def test_every_code_has_a_status():
    assert set(KINDS) == set(get_args(Code))


def test_the_frameworks_own_errors_are_problems_with_cors(http):
    missing, wrong_method = http.get("/v2/rooms"), http.put("/v1/rooms")

    assert refusal(missing) == "not_found"
    assert refusal(wrong_method) == "method_not_allowed"
    assert "POST" in wrong_method.headers["allow"]
    assert missing.headers["access-control-allow-origin"] == "*"
    assert missing.headers["x-request-id"] != wrong_method.headers["x-request-id"]


def test_a_browser_may_send_any_header_and_read_the_contracts(http):
    wanted = {"Access-Control-Request-Headers": "authorization,idempotency-key, traceparent"}
    allowed = http.options("/v1/rooms/ANY", headers=PREFLIGHT | wanted).headers
    exposed = http.post("/v1/rooms").headers["access-control-expose-headers"]

    assert "PATCH" in allowed["access-control-allow-methods"]
    assert allowed["access-control-allow-headers"] == "authorization, idempotency-key, traceparent"
    assert {"ETag", "Idempotent-Replayed", "Location", "Retry-After"} < set(exposed.split(", "))


def test_a_body_can_be_64_kib_and_no_more(http):
    ok(http.post("/v1/rooms", content=b" " * 65_536))

    assert refusal(http.post("/v1/rooms", content=b" " * 65_537)) == "body_too_large"


@pytest.mark.parametrize(
    ("pieces", "code"),
    [
        ([POST + b"Content-Length: 999999999\r\n\r\n"], "body_too_large"),
        ([POST + b"Content-Length: " + b"0" * 5000 + b"65537\r\n\r\n"], "body_too_large"),
        ([POST + b"Transfer-Encoding: chunked\r\n\r\nfffff\r\n", b" " * 66_000], "body_too_large"),
        ([POST + b"X: " + b"x" * 33_000], "malformed_request"),
        ([b"GET /v1/rooms/AB CD HTTP/1.1\r\n\r\n"], "malformed_request"),
        (
            [POST + b"Connection: Upgrade\r\nUpgrade: h2c\r\nContent-Length: 2\r\n\r\n{}"],
            "malformed_request",
        ),
        (
            [
                POST
                + b"Connection: Upgrade\r\nUpgrade: h2c\r\nContent-Length: 5000\r\n\r\n"
                + b"x" * 5000
            ],
            "malformed_request",
        ),
    ],
    ids=["announced", "padded", "chunked", "headers", "not http", "upgrade", "long upgrade"],
)
def test_a_bad_request_is_refused_without_waiting_for_its_end(server, pieces, code):
    assert raw_request(server, *pieces)["code"] == code


@pytest.mark.parametrize("bad", [b"not http", POST + b"Transfer-Encoding: chunked\r\n\r\nzz\r\n"])
def test_a_roll_is_not_refused_for_what_is_pipelined_behind_it(server, http, bad):
    roll = f"POST {open_room(http).path}/rolls HTTP/1.1\r\nHost: x\r\n\r\n".encode()

    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
        connection.sendall(roll + bad)

        assert connection.recv(12) in (b"", b"HTTP/1.1 200")


def test_a_request_that_stops_halfway_is_not_waited_for(start_server):
    server = start_server(client_timeout=0.5)

    assert (
        "request took too long"
        in raw_request(server, POST + b"Content-Length: 9\r\n\r\n{")["detail"]
    )
    assert "request took too long" in raw_request(server, POST)["detail"]


def test_a_large_file_that_keeps_arriving_may_take_longer_than_the_timeout(start_server):
    def slowly():
        for _ in range(10):
            yield b" " * 2**20
            time.sleep(0.4)

    reply = start_server(client_timeout=3).http.post("/v1/verifications", content=slowly())

    assert reply.json()["verdict"] == "unreadable"


def test_cors_can_be_kept_to_some_origins(start_server):
    http = start_server(cors_origins="https://Game.example/, http://localhost:5173").http

    ours = http.options("/v1/rooms", headers=PREFLIGHT).headers
    theirs = http.get("/v1/rulesets", headers={"Origin": "https://other.example"}).headers

    assert ours["access-control-allow-origin"] == "https://game.example"
    assert "access-control-allow-origin" not in theirs
    assert theirs["vary"] == ours["vary"] == "Origin"


def test_a_fault_of_ours_is_a_500_that_spares_other_rooms_and_logs_no_names(start_server, database):
    server = start_server()
    broken, sound = open_room(server.http), open_room(server.http)
    query(database, f"INSERT INTO entries VALUES ('{broken.id}', 6, 'in the way')")

    response = broken.send("POST", "/players", {"name": "Lola Remedios"})

    assert refusal(response) == "internal"
    assert response.headers["access-control-allow-origin"] == "*"
    sound.roll()
    [failure] = [line for line in server.log.splitlines() if "request failed" in line]
    assert response.headers["x-request-id"] in failure
    assert "23505" in failure
    assert not [secret for secret in (broken.code, "Remedios") if secret in server.log]


@pytest.mark.parametrize(("revision", "event"), [(99, "HostTokenReplaced"), (1, "MoonRose")])
def test_a_server_appends_nothing_after_an_entry_from_a_later_release(
    server, http, revision, event
):
    room = open_room(http)
    later = room.log()[-1] | {"seq": 6, "through": 6, "revision": revision, "hash": "f" * 64}
    line = json.dumps(later | {"event": {"type": event}})
    query(server.database_url, f"INSERT INTO entries VALUES ('{room.id}', 6, '{line}')")
    moved = f"UPDATE rooms SET version = 6, head = '{later['hash']}' WHERE id = '{room.id}'"
    query(server.database_url, moved)

    response = room.send("POST", "/rolls")

    assert refusal(response) == "unavailable"
    assert "unknown to this release" in response.json()["detail"]
    assert (
        query(server.database_url, f"SELECT max(seq) FROM entries WHERE room_id = '{room.id}'") == 6
    )


def test_options_lists_every_method_even_outside_a_preflight(http):
    response = http.options(open_room(http).path)

    assert response.status_code == 204
    assert response.headers["access-control-allow-methods"] == "GET, POST, PUT, PATCH, DELETE"
    assert "allow" not in response.headers
