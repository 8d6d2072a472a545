"""One client can't take the others' memory, time or allowance."""

import socket
from contextlib import ExitStack, suppress

import psutil

from api.server.backpressure import UnreadReplies
from domain.rules.prizes import PRIZES
from infra import rate_limits
from infra.store.log_store import PAGE_BYTES
from tests.client import entries_through, ok, open_room
from tests.e2e.flooding import flood
from tests.servers import eventually

HEALTH = b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n"
MIB = 2**20


def connect(server):
    return socket.create_connection(("127.0.0.1", server.port), timeout=30)


def heavy_room(http, changes):
    """Each of its entries is as large as an entry gets."""
    room = open_room(http)
    for number in range(changes):
        label = chr(0x1F600 + number % 2) * 120
        room.as_host("PATCH", "", {"title": label, "prizes": {x: {"label": label} for x in PRIZES}})
    return room


def test_pipelined_requests_are_all_answered_in_order(server, http):
    room = open_room(http)
    body = b" " * 5000 + b"{}"
    roll = b"POST %b/rolls HTTP/1.1\r\nContent-Length: 5002\r\n\r\n%b" % (room.path.encode(), body)
    last = b"GET /healthz HTTP/1.1\r\nConnection: close\r\n\r\n"

    with connect(server) as connection, connection.makefile("rb") as replies:
        connection.sendall((HEALTH * 100 + roll) * 3 + last)
        answers = replies.read().split(b"HTTP/1.1 200 OK")[1:]

    assert [b"RollRecorded" in x for x in answers] == ([False] * 100 + [True]) * 3 + [False]


def test_a_flood_of_pipelined_requests_is_not_read_into_memory(start_server):
    server = start_server(log_level="warning")
    process = psutil.Process(server.process.pid)
    before = process.memory_info().rss

    with connect(server) as connection:
        connection.settimeout(2)
        with suppress(TimeoutError):
            connection.sendall(HEALTH * (24 * MIB // len(HEALTH)))

        assert process.memory_info().rss - before < 15 * MIB
        ok(server.http.get("/healthz"))


def test_a_stream_ends_with_its_client_even_if_a_request_waits_behind_it(start_server):
    server = start_server(heartbeat_interval=0.05)
    stream = f"GET {open_room(server.http).path}/stream HTTP/1.1\r\n\r\n".encode()

    with connect(server) as connection:
        connection.sendall(stream + HEALTH)
        eventually(lambda: server.metric("bobing_open_streams") == 1)

    eventually(lambda: server.metric("bobing_open_streams") == 0)
    assert '"exception"' not in server.log


def test_a_read_stops_when_its_client_has_gone(start_server):
    server = start_server()
    poll = f"GET {open_room(server.http).path}/events?after=5&wait=30 HTTP/1.1\r\n\r\n".encode()

    with connect(server) as connection:
        connection.sendall(poll)
        eventually(lambda: server.metric("bobing_open_streams") == 1)

    eventually(lambda: '"status":499' in server.log)
    assert server.metric("bobing_open_streams") == 0


def test_pages_of_large_entries_are_cut_by_size_and_lose_nothing(start_server):
    server = start_server()
    room = heavy_room(server.http, 150)

    page = room.get("/events", limit=1000)

    assert PAGE_BYTES < len(page.content) < 1.02 * PAGE_BYTES
    assert page.json()["next"] == len(page.json()["entries"]) < page.json()["version"]
    cold = room.through(start_server().http)
    log = cold.log()
    assert [entry["seq"] for entry in log] == list(range(1, 156))
    assert len(cold.get("/export").content.splitlines()) == 156
    with cold.stream() as frames:
        assert entries_through(frames, 155) == log


def test_clients_that_do_not_read_share_one_budget(start_server):
    server = start_server(rate_limits="off", client_timeout=600)
    request = f"GET {heavy_room(server.http, 130).path}/events HTTP/1.1\r\n\r\n".encode()

    with ExitStack() as stack:
        for _ in range(150):
            phone = stack.enter_context(socket.socket())
            phone.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
            phone.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
            phone.connect(("127.0.0.1", server.port))
            phone.sendall(request)

        eventually(lambda: server.metric('bobing_dropped_streams_total{reason="not_reading"}') > 50)


def test_the_budget_drops_whoever_has_not_read_for_longest():
    budget, dropped = UnreadReplies(), []
    first, second, third, fourth = (lambda n=n: dropped.append(n) for n in (1, 2, 3, 4))

    for client in (first, second, third):
        budget.add(client, 10 * MIB)
    budget.remove(first)
    budget.add(fourth, 10 * MIB)
    assert dropped == []
    budget.add(first, 10 * MIB)
    assert dropped == [2]


def test_a_guests_flood_does_not_limit_seated_players(start_server):
    server = start_server()
    room = open_room(server.http, who_rolls="own_seat")
    tokens = [room.claim("p1"), room.claim("p2")]

    flood(server, f"{room.path}/rolls", rate_limits.COMMANDS)

    for token in tokens * 10:
        ok(room.send("POST", "/rolls", token=token))
