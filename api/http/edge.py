"""The outermost middleware: request ids, CORS, HEAD, method override, and logging of each reply.

It wraps Litestar from outside, so the framework's own errors pass through it too.
"""

import asyncio
import itertools
import secrets
import time
from collections.abc import Sequence
from functools import cache
from typing import Final

import structlog
from litestar.enums import ScopeType
from litestar.response.base import ASGIResponse
from litestar.types import ASGIApp, HTTPScope, Message, Receive, Scope, Send
from prometheus_client import Counter

from api.http.cors import cors_headers, preflight_headers
from api.http.parameters import malformed
from api.http.problems import answer_with_problem
from api.http.request import ApiRequest
from api.http.scope import HEAD, has_disconnected, is_head
from domain.messages import say
from infra import clock
from infra.errors import Unavailable
from infra.telemetry import metrics

# Delaying a 429 slows down a client that ignores Retry-After, at no cost in CPU.
_PAUSE_BEFORE_429: Final = 0.1
# nginx's status for a request that its client gave up on. It is only logged.
_CLIENT_GONE: Final = 499
# Litestar parses a URL in one go, and keeps the last 1,024 results.
_MAX_URL: Final = 8 * 1024
_MAX_PARAMETERS: Final = 100


class Edge:
    def __init__(self, app: ASGIApp, cors_origins: Sequence[str]) -> None:
        self._app = app
        self._cors_origins = cors_origins
        self._log = structlog.get_logger().bind()
        self._id_prefix = secrets.token_hex(4)
        self._serials = itertools.count(1)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != ScopeType.HTTP:
            return await self._app(scope, receive, send)

        started = time.perf_counter()
        headers = dict(scope["headers"])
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
        self._log.info(
            "request",
            request_id=state["request_id"],
            method=method,
            route=route,
            status=status,
            problem=state.get("problem"),
            room=state.get("log_id"),
            ms=round(seconds * 1000, 1),
        )


def _problem(scope: HTTPScope, failure: Exception) -> ASGIApp:
    request = ApiRequest(scope)
    return answer_with_problem(request, failure).to_asgi_response(None, request)


@cache
def _counter(method: str, route: str, status: int) -> Counter:
    return metrics.REQUESTS.labels(method, route, status)
