"""A loopback TCP proxy between a server and Postgres, which fails as networks do."""

import random
import socket
import threading
from concurrent.futures import Future
from contextlib import suppress
from urllib.parse import urlsplit

# Postgres's "ready for query, no transaction open": what it says once a statement has committed.
_READY = b"Z\0\0\0\x05I"
# What a client sends at the end of a statement.
_SYNC = b"S\0\0\0\x04"
# Below the ephemeral range, where any new socket could take a port first. Each is given out once,
# and in random order, so that test processes don't choose the same.
_PORTS = iter(random.sample(range(20_000, 32_000), 12_000))


def free_port():
    """Return a port for a program that binds it later, or again after it has been killed."""
    for port in _PORTS:
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise AssertionError("no port is free")


def reached_at(database_url, port):
    """The same database and login through a local port, and in the clear."""
    parts = urlsplit(database_url)
    login, at, _ = parts.netloc.rpartition("@")
    return parts._replace(netloc=f"{login}{at}127.0.0.1:{port}", query="sslmode=disable").geturl()


class Proxy:
    def __init__(self, database_url):
        parts = urlsplit(database_url)
        self._postgres = (parts.hostname, parts.port or 5432)
        self._door = socket.create_server(("127.0.0.1", 0))
        self._port = self._door.getsockname()[1]
        self.url = reached_at(database_url, self._port)
        self._mode = "open"
        self._links = set()
        self._traps = {}
        self._changing = threading.Lock()
        self._doorman = threading.Thread(target=self._admit, daemon=True)
        self._doorman.start()

    def refuse(self):
        """Cut every connection, and each new one at once."""
        self._become("refusing", Link.cut)

    def stall(self):
        """Pass nothing on and say nothing, on old connections and new."""
        self._become("stalling", Link.strand)

    def point_at(self, port):
        """Cut every connection, and send new ones to another local Postgres."""
        self._postgres = ("127.0.0.1", port)
        self._become("open", Link.cut)

    def mend(self):
        """Let new connections through. Stranded ones stay silent, as after a failover."""
        self._mode = "open"

    def catch(self, marker):
        """Hold back the next statement that has this text in it. Return a future of it."""
        caught = self._traps[marker.encode()] = Future()
        return caught

    def close(self):
        self._become("closed", Link.cut)
        socket.create_connection(("127.0.0.1", self._port)).close()
        self._doorman.join()
        self._door.close()

    def _become(self, mode, befall):
        with self._changing:
            self._mode = mode
            for link in list(self._links):
                befall(link)

    def _admit(self):
        while self._mode != "closed":
            client, _ = self._door.accept()
            threading.Thread(target=self._serve, args=[client], daemon=True).start()

    def _serve(self, client):
        with client, suppress(OSError), socket.create_connection(self._postgres) as postgres:
            link = Link(client, postgres, self._traps)
            with self._changing:
                if self._mode in ("refusing", "closed"):
                    return
                if self._mode == "stalling":
                    link.strand()
                self._links.add(link)
            link.carry()
            self._links.discard(link)


class Link:
    """One connection. Once it has caught a statement, the scenario says what becomes of that."""

    def __init__(self, client, postgres, traps):
        self._client, self._postgres, self._traps = client, postgres, traps
        self._stranded = False
        self._statement = None
        self._committed = threading.Event()
        for end in (client, postgres):
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def carry(self):
        replies = threading.Thread(target=self._carry_replies, daemon=True)
        replies.start()
        self._carry_statements()
        replies.join()

    def strand(self):
        self._stranded = True

    def cut(self):
        self.hang_up_on_the_server()
        _shut(self._postgres)

    def hang_up_on_the_server(self):
        _shut(self._client)

    def commit_unacknowledged(self):
        """Let Postgres run the caught statement, and keep its answer from the server."""
        self._postgres.sendall(self._statement)
        assert self._committed.wait(60), "Postgres never answered the statement"

    def _carry_statements(self):
        with suppress(OSError):
            while data := self._client.recv(1 << 20):
                if self._stranded or self._statement:
                    continue
                marker = next((marker for marker in list(self._traps) if marker in data), None)
                if marker and (caught := self._traps.pop(marker, None)):
                    self._statement = self._read_to_the_end_of(data)
                    caught.set_result(self)
                else:
                    self._postgres.sendall(data)
        if not self._statement:
            _shut(self._postgres)

    def _read_to_the_end_of(self, statement):
        """A large one can come in several pieces."""
        while not statement.endswith(_SYNC) and (more := self._client.recv(1 << 20)):
            statement += more
        return statement

    def _carry_replies(self):
        with suppress(OSError):
            while data := self._postgres.recv(1 << 20):
                if self._statement:
                    if data.endswith(_READY):
                        self._committed.set()
                elif not self._stranded:
                    self._client.sendall(data)
        if not self._stranded:
            self.hang_up_on_the_server()


def _shut(end):
    with suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
