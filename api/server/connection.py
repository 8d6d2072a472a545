"""One client's connection, with the limits that uvicorn leaves to a proxy."""

import asyncio
from typing import Any, Final

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from api.http import problems
from api.http.parameters import malformed
from api.http.responses import encode_json
from infra import metrics

MAX_HEADERS: Final = 32 * 1024


class Connection(HttpToolsProtocol):
    """Disconnects a client that sends its request too slowly, or stops reading its reply."""

    def __init__(self, *, client_timeout: float, **uvicorn_options: Any) -> None:
        super().__init__(**uvicorn_options)
        self._client_timeout = client_timeout
        self._in_request = True
        self._header_bytes: int | None = 0  # None once the headers are complete
        self._request_deadline: asyncio.TimerHandle | None = None
        self._reading_deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._start_request_deadline()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        for deadline in (self._request_deadline, self._reading_deadline):
            if deadline:
                deadline.cancel()

    def data_received(self, data: bytes) -> None:
        self._in_request = True
        super().data_received(data)
        # Nearly every request arrives in one piece, and so needs no timer.
        if self._in_request and not self.transport.is_closing():
            self._start_request_deadline()
            if self._header_bytes is not None:
                self._header_bytes += len(data)
                if self._header_bytes > MAX_HEADERS:
                    self._refuse(f"The request's headers can be up to {MAX_HEADERS // 1024} KiB.")

    def on_headers_complete(self) -> None:
        self._header_bytes = None
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        super().on_message_complete()
        self._in_request, self._header_bytes = False, 0
        if self._request_deadline:
            self._request_deadline.cancel()
            self._request_deadline = None

    def on_message_begin(self) -> None:
        self._in_request = True
        super().on_message_begin()

    def send_400_response(self, msg: str) -> None:
        self._refuse(
            "That isn't a valid HTTP request. Percent-encode any space or non-ASCII in it."
        )

    def pause_writing(self) -> None:
        super().pause_writing()
        self._reading_deadline = self.loop.call_later(self._client_timeout, self._drop_non_reader)

    def resume_writing(self) -> None:
        super().resume_writing()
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
                self._client_timeout, self._refuse, "The request took too long to arrive."
            )

    def _drop_non_reader(self) -> None:
        metrics.DROPPED_STREAMS.labels("not_reading").inc()
        self.transport.abort()  # `close` would wait for the client to read what is buffered.

    def _refuse(self, detail: str) -> None:
        # With an earlier request still unanswered, the client would take this 400 as its reply,
        # though that command may have been carried out. In that case just close the connection.
        if self._header_bytes is None:
            next_in_line = not (self.pipeline or (self.cycle and self.cycle.response_started))
        else:
            next_in_line = not self.cycle or self.cycle.response_complete
        if self.scope is not None and next_in_line and not self.transport.is_closing():
            body = encode_json(problems.describe(malformed(detail)))
            self.transport.write(
                b"HTTP/1.1 400 Bad Request\r\nconnection: close\r\ncontent-type: %b\r\n"
                b"access-control-allow-origin: *\r\n"  # Safe: the body has nothing private.
                b"content-length: %d\r\n\r\n%b" % (problems.MEDIA_TYPE.encode(), len(body), body)
            )
        self.transport.close()
