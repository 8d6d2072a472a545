"""One client's connection, with the limits that uvicorn leaves to a proxy."""

import asyncio
from typing import Any, Final

from msgspec.json import encode as encode_json
from uvicorn.protocols.http.flow_control import HIGH_WATER_LIMIT
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle

from api.http import problems
from api.http.parameters import malformed
from api.http.scope import DISCONNECTED, TRY_WRITE
from api.server.backpressure import UNREAD_REPLIES, ReadAhead
from domain.messages import Message, say
from infra.telemetry import metrics

MAX_HEADERS: Final = 32 * 1024
# A phone can't send the largest files within one timeout, so it gets a new one after this much.
_BODY_PER_TIMEOUT: Final = 1024 * 1024


class Connection(HttpToolsProtocol):
    """Bounds the time and the memory that one client can take."""

    flow: ReadAhead

    def __init__(self, *, client_timeout: float, base_path: str, **uvicorn_options: Any) -> None:
        super().__init__(**uvicorn_options)
        self._client_timeout = client_timeout
        self._base_path = base_path
        self._in_request = True
        self._header_bytes: int | None = 0  # None once the headers are complete
        self._body_bytes = 0  # received since the deadline was last restarted
        self._request_deadline: asyncio.TimerHandle | None = None
        self._reading_deadline: asyncio.TimerHandle | None = None
        self._running: tuple[RequestResponseCycle, asyncio.Task[None]] | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.flow = ReadAhead(transport)
        self._start_request_deadline()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        for deadline in (self._request_deadline, self._reading_deadline):
            if deadline:
                deadline.cancel()
        UNREAD_REPLIES.remove(self._drop_non_reader)
        if self._running:
            _abandon(*self._running)

    def data_received(self, data: bytes) -> None:
        self.flow.hold(data)
        self._parse_until_a_request_waits()

    def on_response_complete(self) -> None:
        self._running = None
        super().on_response_complete()
        self._parse_until_a_request_waits()

    def try_write(self, chunk: bytes) -> bool:
        """Add to the chunked reply in progress, unless ASGI's `send` would have to wait."""
        if self.flow.write_paused or self.transport.is_closing():
            return False
        self.transport.write(b"%x\r\n%b\r\n" % (len(chunk), chunk))
        return True

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: Any) -> None:
        """As uvicorn's, but it remembers the task. uvicorn knows only the last request parsed."""
        cycle.scope["state"][TRY_WRITE] = self.try_write
        task = self.loop.create_task(cycle.run_asgi(app))
        task.add_done_callback(self.tasks.discard)
        self.tasks.add(task)
        self._running = cycle, task

    def _parse_until_a_request_waits(self) -> None:
        """A parsed request takes a hundred times its size, so pipelined ones stay as bytes."""
        while not (self.pipeline or self.transport.is_closing()) and (data := self.flow.take()):
            self._parse(data)
        if not self.pipeline:
            if self.cycle and len(self.cycle.body) <= HIGH_WATER_LIMIT:
                self.flow.resume_reading()
            return
        self.flow.pause_reading()
        self._cancel_request_deadline()  # The client isn't slow: we have stopped reading.

    def _parse(self, data: bytes) -> None:
        self._in_request = True
        super().data_received(data)
        # Nearly every request arrives in one piece, and so needs no timer.
        if self._in_request and not self.transport.is_closing():
            self._start_request_deadline()
            if self._header_bytes is not None:
                self._header_bytes += len(data)
                # Longer headers are let through if they have all arrived already.
                if self._header_bytes > MAX_HEADERS and not self.flow.is_holding:
                    self._refuse(
                        say(
                            "The request's headers can be up to {limit} KiB.",
                            limit=MAX_HEADERS // 1024,
                        )
                    )

    def on_headers_complete(self) -> None:
        self._header_bytes = None
        super().on_headers_complete()
        if self.parser.should_upgrade():
            self.flow.discard()  # The parser would take the body of this request for a new one.

    def on_body(self, body: bytes) -> None:
        super().on_body(body)
        self._body_bytes += len(body)
        if self._body_bytes >= _BODY_PER_TIMEOUT and not self.cycle.response_started:
            self._body_bytes = 0
            self._cancel_request_deadline()

    def on_message_complete(self) -> None:
        super().on_message_complete()
        self._in_request, self._header_bytes, self._body_bytes = False, 0, 0
        self._cancel_request_deadline()

    def on_message_begin(self) -> None:
        self._in_request = True
        super().on_message_begin()

    def send_400_response(self, msg: str) -> None:
        self._refuse(
            say("That isn't a valid HTTP request. Percent-encode any space or non-ASCII in it.")
        )

    def pause_writing(self) -> None:
        super().pause_writing()
        self._reading_deadline = self.loop.call_later(self._client_timeout, self._drop_non_reader)
        UNREAD_REPLIES.add(self._drop_non_reader, self.transport.get_write_buffer_size())

    def resume_writing(self) -> None:
        super().resume_writing()
        UNREAD_REPLIES.remove(self._drop_non_reader)
        if self._reading_deadline:
            self._reading_deadline.cancel()

    def shutdown(self) -> None:
        if self.flow.write_paused:
            self.transport.abort()
        else:
            super().shutdown()

    def _start_request_deadline(self) -> None:
        if self._request_deadline is None:
            self._request_deadline = self.loop.call_later(
                self._client_timeout, self._refuse, say("The request took too long to arrive.")
            )

    def _cancel_request_deadline(self) -> None:
        if self._request_deadline:
            self._request_deadline.cancel()
            self._request_deadline = None

    def _drop_non_reader(self) -> None:
        metrics.DROPPED_STREAMS.labels("not_reading").inc()
        self.transport.abort()  # `close` would wait for the client to read what is buffered.

    def _refuse(self, detail: Message) -> None:
        # With an earlier request still unanswered, the client would take this 400 as its reply,
        # though that command may have been carried out. In that case just close the connection.
        if self._header_bytes is None:
            next_in_line = not (self.pipeline or (self.cycle and self.cycle.response_started))
        else:
            next_in_line = not self.cycle or self.cycle.response_complete
        if self.scope is not None and next_in_line and not self.transport.is_closing():
            body = encode_json(problems.describe(malformed(detail), self._base_path))
            self.transport.write(
                b"HTTP/1.1 400 Bad Request\r\nconnection: close\r\ncontent-type: %b\r\n"
                b"access-control-allow-origin: *\r\n"  # Safe: the body has nothing private.
                b"content-length: %d\r\n\r\n%b" % (problems.MEDIA_TYPE.encode(), len(body), body)
            )
        self.transport.close()


def _abandon(cycle: RequestResponseCycle, task: asyncio.Task[None]) -> None:
    """Stop work for a client that has gone. Not a command, whose commit must reach subscribers."""
    cycle.disconnected = True
    cycle.message_event.set()
    if cycle.scope["method"] in ("GET", "HEAD"):
        cycle.scope["state"][DISCONNECTED] = True
        task.cancel()
