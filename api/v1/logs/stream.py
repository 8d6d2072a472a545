"""Any log's stream of Server-Sent Events."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any, Final, Generic, TypeVar

from litestar.types import Receive, Scope, Send

from api.http.parameters import Flag, WholeNumber
from api.http.request import ApiRequest, Lang, language_of
from api.http.scope import direct_writer, has_disconnected, is_head
from api.v1.logs import frames
from api.v1.logs.parameters import NOW, After, Hash
from infra.application.logs.finder import LogFinder
from infra.application.logs.queries import LogQueries
from infra.application.logs.story import Stories
from infra.application.logs.story_frames import StoryCursor
from infra.errors import Unavailable
from infra.live.hub import Full
from infra.live.state_frames import StateCursor, View
from infra.live.subscriber import Extras, Subscriber
from infra.rate_limits import RateLimited
from infra.telemetry import metrics

Q = TypeVar("Q", bound=LogQueries[Any])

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


class Story(Flag):
    """Also send the story of the commands after the cursor, in your language."""

    name = "story"


class LastEventId(WholeNumber):
    """Takes the place of `after`. EventSource sends it when it reconnects."""

    name, place = "Last-Event-ID", "header"


class LastEventIdInQuery(WholeNumber):
    """`Last-Event-ID`, as `event-source-polyfill` sends it."""

    name = "lastEventId"


PARAMETERS: Final = (After, State, Patches, Story, Lang, LastEventId, LastEventIdInQuery, Hash)


@dataclass(slots=True)
class EventStream(Generic[Q]):
    """The reply to a request for a stream. `attend` sets up the extras that only a room has."""

    request: ApiRequest
    logs: LogFinder
    stories: Stories
    queries: type[Q]
    view: View
    attend: Callable[[Q, ExitStack], Awaitable[Extras]] | None = None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with ExitStack() as subscription:
            try:
                subscriber = await self._subscribe(subscription)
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

    async def _subscribe(self, subscription: ExitStack) -> Subscriber:
        request, code = self.request, self.request.path_params["code"]
        log = await self.queries.of(self.logs, code, request.address, subscription)
        request.note_log(log.state.id)
        after, known_hash = _read_cursor(request)
        with_state, patches = request.read(State), bool(request.read(Patches))
        with_story = request.read(Story)
        extras = await self.attend(log, subscription) if self.attend else Extras()
        after = log.state.version if after == NOW else after
        if with_state or patches:
            extras = extras._replace(states=StateCursor(self.view, patches=patches))
        if with_story:
            story = StoryCursor(self.stories, log, language_of(request.scope), frames.story, after)
            extras = extras._replace(story=story)
        return await log.subscriber(frames, extras, after=after, known_hash=known_hash)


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
