"""The Server-Sent Events route."""

import asyncio
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any, Final

from litestar import get
from litestar.types import ASGIApp, Receive, Scope, Send

from api.http.dependencies import services_of
from api.http.operation import Operation
from api.http.parameters import Flag, Text, WholeNumber
from api.http.request import ApiRequest
from api.http.scope import direct_writer, has_disconnected, is_head
from api.v1 import frames
from api.v1.reads import NOW, After, Hash
from api.v1.views import view_room
from infra import metrics
from infra.application.log_queries import LogQueries
from infra.application.queries import Full, Snapshot, StateCursor, Subscriber
from infra.application.room_queries import RoomQueries
from infra.errors import Unavailable
from infra.rate_limits import RateLimited

_HEADERS: Final = (
    (b"content-type", b"text/event-stream"),
    # These two keep proxies from buffering or compressing the frames.
    (b"cache-control", b"no-cache, no-transform"),
    (b"x-accel-buffering", b"no"),
)


class State(Flag):
    """Also send the whole room or banquet, once caught up and after each command."""

    name = "state"


class Patches(Flag):
    """As `state`, but after the first `state` frame, send `patch` frames with only what changed."""

    name = "patches"


class Presence(Flag):
    """Also send who is here, at the start and when it changes."""

    name = "presence"


class As(Text):
    """The id of the player whom this stream counts for in presence. An unknown one is ignored."""

    name = "as"


class LastEventId(WholeNumber):
    """Takes the place of `after`. EventSource sends it when it reconnects."""

    name, place = "Last-Event-ID", "header"


class LastEventIdInQuery(WholeNumber):
    """`Last-Event-ID`, as `event-source-polyfill` sends it."""

    name = "lastEventId"


PARAMETERS: Final = (After, State, Patches, LastEventId, LastEventIdInQuery, Hash)


@get(
    "/rooms/{code:str}/stream",
    operation=Operation(
        "Log",
        "Server-Sent Events. The schema describes one frame, with its `data` parsed as JSON.",
        "Frame",
        ("room_not_found", "internal"),
        parameters=(*PARAMETERS, Presence, As),
        media_type="text/event-stream",
    ),
)
async def stream(request: ApiRequest) -> ASGIApp:
    """Follow the log. Every entry after the cursor comes once and in order, as it happens.

    The stream stays open after a game ends. A server that is stopping, full or without its
    database answers 200 with only a `retry:` line and closes, as EventSource would give up on any
    other status.
    """
    return event_stream(request, RoomQueries, view_room)


def event_stream(
    request: ApiRequest, kind: type[LogQueries[Any]], view: Callable[[Snapshot[Any]], object]
) -> ASGIApp:
    async def respond(scope: Scope, receive: Receive, send: Send) -> None:
        with ExitStack() as subscription:
            try:
                subscriber = await _subscribe(request, kind, view, subscription)
            # The task is cancelled if the server is stopping, or the client has gone.
            except (Unavailable, RateLimited, asyncio.CancelledError) as error:
                if has_disconnected(scope):
                    raise
                metrics.DROPPED_STREAMS.labels(_reason(error)).inc()
                await _start(send)
                await _finish(send, frames.come_back_later())
                return
            await _start(send)
            if is_head(scope):
                await _finish(send, b"")
                return
            # api/server/connection.py cancels this if the client disconnects.
            last_frames = await subscriber.follow(
                lambda chunk: send(
                    {"type": "http.response.body", "body": chunk, "more_body": True}
                ),
                direct_writer(scope),
            )
        await _finish(send, last_frames)

    return respond


async def _subscribe(
    request: ApiRequest,
    kind: type[LogQueries[Any]],
    view: Callable[[Snapshot[Any]], object],
    subscription: ExitStack,
) -> Subscriber:
    queries, code = services_of(request).queries, request.path_params["code"]
    log = await kind.of(queries, code, request.address, subscription)
    request.log_room(log.state.id)
    after, known_hash = _read_cursor(request)
    with_state, patches = request.read(State), bool(request.read(Patches))
    presence = None
    if isinstance(log, RoomQueries):
        listening = bool(request.read(Presence))
        presence = await log.attend(subscription, request.read(As), listening=listening)
    return await log.subscriber(
        frames,
        after=log.state.version if after == NOW else after,
        states=StateCursor(view, patches=patches) if with_state or patches else None,
        presence=presence,
        known_hash=known_hash,
    )


def _read_cursor(request: ApiRequest) -> tuple[int, str | None]:
    """Return the seq to start after, and that entry's hash if the client gave it."""
    known_hash = request.read(Hash) or None
    in_url = [request.query_params.get(x.name, "") for x in (LastEventIdInQuery, After)]
    resumed: int | None = request.read(LastEventId)
    if resumed is None and in_url[0].isdecimal():  # The polyfill may send "undefined".
        resumed = request.read(LastEventIdInQuery)
    if resumed is None:
        after = int(request.read(After) or 0)
        return after, None if after == NOW else known_hash
    # A client reconnects with its first URL, whose `hash` belongs to the cursor in that URL.
    applies = all(cursor in ("", str(resumed)) for cursor in in_url)
    return int(resumed), known_hash if applies else None


def _reason(error: BaseException) -> str:
    if isinstance(error, RateLimited):
        return "rate_limited"
    return "full" if isinstance(error, Full) else "unavailable"


async def _start(send: Send) -> None:
    await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})


async def _finish(send: Send, chunk: bytes) -> None:
    await send({"type": "http.response.body", "body": chunk, "more_body": False})
