"""The outermost middleware: request ids, CORS, HEAD, method override, and telemetry.

It wraps Litestar from outside, so the framework's own errors pass through it too.
"""

import asyncio
import itertools
import re
import secrets
import time
from collections.abc import Callable, Sequence
from functools import cache
from typing import Final

import structlog
from litestar.enums import ScopeType
from litestar.response.base import ASGIResponse
from litestar.types import ASGIApp, HTTPScope, Message, Receive, Scope, Send
from prometheus_client import Counter, Histogram

from api.http.cors import cors_headers, preflight_headers
from api.http.parameters import malformed
from api.http.problems import answer_with_problem
from api.http.request import ApiRequest
from api.http.scope import HEAD, has_disconnected, is_head
from domain.messages import say
from infra import clock
from infra.errors import Unavailable
from infra.telemetry import metrics, tracing

# Delaying a 429 slows down a client that ignores Retry-After, at no cost in CPU.
_PAUSE_BEFORE_429: Final = 0.1
# nginx's status for a request that its client gave up on. It is only logged.
_CLIENT_GONE: Final = 499
# Litestar parses a URL in one go, and keeps the last 1,024 results.
_MAX_URL: Final = 8 * 1024
_MAX_PARAMETERS: Final = 100
_CALLERS_IDS: Final = (
    ("trace_id", b"traceparent", re.compile(rb"[0-9a-f]{2}-([0-9a-f]{32})-[0-9a-f]{16}-.+")),
    ("caller_request_id", b"x-request-id", re.compile(rb"([\w.:=+/-]{1,128})")),
)


class Edge:
    def __init__(
        self, app: ASGIApp, cors_origins: Sequence[str], on_request: Callable[[], None]
    ) -> None:
        self._on_request = on_request
        self._app = app
        self._cors_origins = cors_origins
        self._log = structlog.get_logger().bind()
        self._id_prefix = secrets.token_hex(4)
        self._serials = itertools.count(1)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != ScopeType.HTTP:
            return await self._app(scope, receive, send)

        if not scope["path"].endswith("/healthz"):  # A liveness probe needs no database.
            self._on_request()
        headers = dict(scope["headers"])
        with tracing.request_span(headers) as span:
            scope["state"]["span"] = span
            return await self._serve(scope, headers, receive, send)

    async def _serve(
        self, scope: HTTPScope, headers: dict[bytes, bytes], receive: Receive, send: Send
    ) -> None:
        started = time.perf_counter()
        request_id = f"{self._id_prefix}-{next(self._serials):x}"
        scope["state"].update(headers=headers, request_id=request_id)
        app = self._app
        query = scope["query_string"]
        if len(scope["raw_path"]) + len(query) > _MAX_URL or query.count(b"&") >= _MAX_PARAMETERS:
            limits = say(
                "A URL can have up to {size} KiB and {count} parameters.",
                size=_MAX_URL // 1024,
                count=_MAX_PARAMETERS,
            )
            app = _problem(scope, malformed(limits))
        elif scope["method"] == "POST":
            if headers.get(b"x-http-method-override", b"").upper() == b"PATCH":
                scope["method"] = "PATCH"
        elif scope["method"] == "HEAD":
            scope["state"][HEAD] = True
            scope = scope.copy()  # uvicorn keeps the original, and so sends no body.
            scope["method"] = "GET"
        elif scope["method"] == "OPTIONS":
            requested = headers.get(b"access-control-request-headers", b"")
            app = ASGIResponse(status_code=204, headers=preflight_headers(requested))

        replying = False

        async def send_with_headers(message: Message) -> None:
            nonlocal replying
            if message["type"] == "http.response.start":
                replying = True
                message["headers"] = [
                    *message["headers"],
                    *cors_headers(
                        scope.get("path_template"), headers.get(b"origin"), self._cors_origins
                    ),
                    (b"x-request-id", request_id.encode()),
                    (b"x-server-time", clock.this_instant().encode()),
                ]
                self._record(scope, message["status"], time.perf_counter() - started)
                if message["status"] == 429:
                    await asyncio.sleep(_PAUSE_BEFORE_429)
            await send(message)

        try:
            await app(scope, receive, send_with_headers)
        except asyncio.CancelledError:
            if replying:
                return None
            if has_disconnected(scope):
                return self._record(scope, _CLIENT_GONE, time.perf_counter() - started)
            # uvicorn cancels requests that outlast its shutdown timeout, and would send a bare 500.
            stopping = _problem(scope, Unavailable(say("This server is stopping.")))
            await stopping(scope, receive, send_with_headers)

    def _record(self, scope: HTTPScope, status: int, seconds: float) -> None:
        # Log the route's template, because the actual path contains the room's secret code.
        route, state = scope.get("path_template", "none"), scope["state"]
        method = "HEAD" if is_head(scope) else scope["method"]
        _counter(method, route, status).inc()
        if b"wait=" not in scope["query_string"]:  # A long poll is slow on purpose.
            _histogram(route).observe(seconds)
        more = _callers_ids(state["headers"]) | state.get("to_log", {})
        if span := state["span"]:
            more["trace_id"] = tracing.end_request(
                span, method, route, status, state.get("problem")
            )
        self._log.info(
            "request",
            request_id=state["request_id"],
            method=method,
            route=route,
            status=status,
            problem=state.get("problem"),
            room=state.get("log_id"),
            ms=round(seconds * 1000, 1),
            **more,
        )


def _callers_ids(headers: dict[bytes, bytes]) -> dict[str, str]:
    """Return the ids by which a proxy's or a caller's own logs know this request."""
    return {
        name: found[1].decode()
        for name, header, pattern in _CALLERS_IDS
        if header in headers and (found := pattern.fullmatch(headers[header]))
    }


def _problem(scope: HTTPScope, failure: Exception) -> ASGIApp:
    request = ApiRequest(scope)
    return answer_with_problem(request, failure).to_asgi_response(None, request)


@cache
def _counter(method: str, route: str, status: int) -> Counter:
    return metrics.REQUESTS.labels(method, route, status)


@cache
def _histogram(route: str) -> Histogram:
    return metrics.REQUEST_SECONDS.labels(route)
