"""Just enough of an HTTP client. It shares the cores with the server, so it must be cheap."""

import asyncio
import socket
import struct
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Final, NamedTuple, TypeVar, cast

from httptools import HttpResponseParser

from bench.result import Spoiled

HOST: Final = "127.0.0.1"
PATIENCE: Final = 60.0

_RESET_ON_CLOSE: Final = struct.pack("ii", 1, 0)


def request(method: str, path: str, body: bytes = b"", headers: str = "") -> bytes:
    head = f"{method} {path} HTTP/1.1\r\nhost: {HOST}\r\ncontent-length: {len(body)}\r\n"
    return f"{head}{headers}\r\n".encode() + body


class Reply(NamedTuple):
    status: int
    chunks: list[bytes]  # Joining a 25 MB export would hold up the rolls being timed beside it.

    @property
    def body(self) -> bytes:
        return b"".join(self.chunks)


class Wire(asyncio.Protocol):
    """A socket that feeds the parser, which calls a subclass's `on_…` methods."""

    def __init__(self) -> None:
        self._parser = HttpResponseParser(self)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        # Thousands of sockets left in TIME_WAIT would use up the ports for the next run.
        own = transport.get_extra_info("socket")
        own.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, _RESET_ON_CLOSE)

    def data_received(self, data: bytes) -> None:
        self._parser.feed_data(data)

    def close(self) -> None:
        self._transport.abort()


class Connection(Wire):
    """Kept alive, with one request at a time."""

    def __init__(self) -> None:
        super().__init__()
        self._loop = asyncio.get_running_loop()
        self._chunks: list[bytes] = []
        self._reply: asyncio.Future[Reply] | None = None
        self._watchdog = self._loop.call_later(PATIENCE, self._watch, None)

    def send(self, message: bytes) -> asyncio.Future[Reply]:
        if self._transport.is_closing():
            raise Spoiled("The server closed a connection.")
        self._reply, self._chunks = self._loop.create_future(), []
        self._transport.write(message)
        return self._reply

    async def ask(self, message: bytes) -> Reply:
        """Any reply but a success spoils the measure."""
        reply = await self.send(message)
        if reply.status >= 300:
            asked = message.partition(b" HTTP/")[0].decode()
            raise Spoiled(f"{asked} got a {reply.status}: {reply.body[:300]!r}")
        return reply

    async def get(self, path: str) -> Reply:
        return await self.ask(request("GET", path))

    def on_body(self, chunk: bytes) -> None:
        self._chunks.append(chunk)

    def on_message_complete(self) -> None:
        if self._reply and not self._reply.done():
            self._reply.set_result(Reply(self._parser.get_status_code(), self._chunks))

    def connection_lost(self, exc: Exception | None) -> None:
        self._watchdog.cancel()
        self._give_up("The server hung up without a reply.")

    def _watch(self, awaited_last_time: asyncio.Future[Reply] | None) -> None:
        """Cheaper than a timer for each request."""
        if self._reply is awaited_last_time:
            self._give_up(f"A request had no reply in {PATIENCE:.0f} s.")
        self._watchdog = self._loop.call_later(PATIENCE, self._watch, self._reply)

    def _give_up(self, reason: str) -> None:
        if self._reply and not self._reply.done():
            self._reply.set_exception(Spoiled(reason))


W = TypeVar("W", bound=Wire)


async def dial(port: int, make: Callable[[], W]) -> W:
    try:
        return (await asyncio.get_running_loop().create_connection(make, HOST, port))[1]
    except OSError as error:
        raise Spoiled(f"Can't connect to port {port}: {error}") from None


@asynccontextmanager
async def connected(port: int, *, kept_idle: bool = False) -> AsyncIterator[Connection]:
    connection = await dial(port, Connection)
    try:
        if kept_idle:  # A server soon closes a connection on which nothing has ever been asked.
            await connection.get("/healthz")
        yield connection
    finally:
        connection.close()
