"""Subscribers who don't read, are far behind, or vanish."""

import socket
import struct
from contextlib import ExitStack, suppress

import psutil

from infra.live.feed import BUFFER
from infra.store.log_store import PAGE
from tests.chaos.clients import Table, Watcher
from tests.servers import eventually

_NOT_READING = 'bobing_dropped_streams_total{reason="not_reading"}'
_WAVE = 100
# A stream takes about 20 KiB, so keeping 1,000 of them would be well over this.
_MEMORY_SLACK = 10 * 2**20


def open_stream(table, server, query=""):
    """Ask for a stream on a bare socket with small buffers, and read nothing."""
    phone = socket.socket()
    phone.settimeout(60)
    phone.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    # The sender sizes its buffer by the segment, and on loopback that would be megabytes.
    phone.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
    phone.connect(("127.0.0.1", server.port))
    phone.sendall(f"GET /v1/rooms/{table.code}/stream?{query} HTTP/1.1\r\nHost: x\r\n\r\n".encode())
    return phone


def ballroom(stage, server):
    """A room whose state frames are as large as they get."""
    return Table(stage, server, players=[f"Guest {number}" for number in range(100)])


def subscribers_not_reading(stage):
    """Subscribers that stop reading"""
    count = 3 * stage.size
    writer = stage.pair[0]
    table = ballroom(stage, writer)
    with stage.servers(1, client_timeout=1) as [server], ExitStack() as stack:
        watcher = stack.enter_context(Watcher(table, server))
        stuck = [
            stack.enter_context(open_stream(table, server, "state=true")) for _ in range(count)
        ]

        def all_dropped():
            table.roll(writer)
            return server.metric(_NOT_READING) >= count

        eventually(all_dropped, 90)
        for phone in stuck:
            with suppress(ConnectionResetError):
                while phone.recv(1 << 16):
                    pass
        log = table.check(writer, [watcher])
        eventually(lambda: server.metric("bobing_open_streams") == 1)
    return f"{count} dropped, while their neighbour got all {len(log):,} entries"


def resuming_from_the_start(stage):
    """Resuming from 0 on a long log while rolls go on"""
    table = Table(stage, stage.pair[0])
    while table.version < stage.size * (2 * PAGE + BUFFER):
        table.roll(stage.pair[0])
    behind = table.version
    with ExitStack() as stack:
        watchers = []
        for server in stage.pair * (1 + stage.size):
            rolls = stage.background.submit(lambda: [table.roll(*stage.pair) for _ in range(8)])
            watchers.append(stack.enter_context(Watcher(table, server)))
            rolls.result(90)
        table.check(stage.pair[1], watchers)
    return f"{len(watchers)} subscribers, each at least {behind:,} entries behind"


def abrupt_disconnects(stage):
    """Abrupt disconnects"""
    server = stage.pair[0]
    table = Table(stage, server)
    while table.version < 2 * BUFFER:  # so that a stream from 0 needs the database
        table.roll(server)
    process = psutil.Process(server.process.pid)

    def load():
        gauges = ("open_streams", "database_connections_in_use", "tasks")
        return [server.metric(f"bobing_{gauge}") for gauge in gauges]

    def wave():
        queries = ["after=now", "after=now&state=true", f"after={table.version - BUFFER - 9}"]
        with ExitStack() as stack:
            for _ in range(_WAVE):
                phone = stack.enter_context(
                    open_stream(table, server, stage.random.choice(queries))
                )
                if stage.random.random() < 0.5:
                    phone.recv(1)
                if stage.random.random() < 0.7:  # a reset, and not a goodbye
                    phone.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
                if stage.random.random() < 0.5:
                    phone.close()
            table.roll(*stage.pair)

    eventually(lambda: load()[:2] == [0, 0])
    at_rest, files = load(), process.num_fds()
    wave()  # The first one grows the heap and the pool to their working sizes.
    memory = process.memory_info().rss
    count = 1000 * stage.size
    for _ in range(count // _WAVE):
        wave()
    eventually(lambda: all(now <= then for now, then in zip(load(), at_rest, strict=True)))
    eventually(lambda: process.num_fds() < files + _WAVE // 4)
    growth = process.memory_info().rss - memory
    assert growth < _MEMORY_SLACK, f"memory grew by {growth:,} bytes"
    table.check(server)
    return f"{count:,}; pool, tasks and sockets back at rest, memory {growth / 2**20:+.1f} MiB"
