"""The Server-Sent Events route. A subscriber is a cursor over its room's log."""

import asyncio
from contextlib import ExitStack
from typing import Final

import structlog
from litestar import get
from litestar.types import ASGIApp, Receive, Scope, Send

from api.http.call import Call, whole_number
from api.v1 import frames
from domain.refusals import Refusal
from infra import metrics
from infra.errors import Unavailable
from infra.live.feed import Feed
from infra.live.hub import Full, Hub
from infra.live.live_room import LiveRoom
from infra.rate_limits import RateLimited

log = structlog.get_logger()

# The most entries that one subscriber can have in memory while it catches up.
_PAGE: Final = 200
_HEADERS: Final = (
    (b"content-type", b"text/event-stream"),
    # These two keep proxies from holding frames back, or compressing them.
    (b"cache-control", b"no-cache, no-transform"),
    (b"x-accel-buffering", b"no"),
)


@get("/rooms/{code:str}/stream")
async def stream(request: Call) -> ASGIApp:
    """Follow the log. Every entry after the cursor comes once and in order, as it happens."""

    async def respond(scope: Scope, receive: Receive, send: Send) -> None:
        with ExitStack() as subscription:
            try:
                subscriber = await _subscribe(request, subscription)
            except (Unavailable, RateLimited, asyncio.CancelledError) as setback:
                # A browser gives up for good on any status but 200. Only a stopping server cancels.
                metrics.DROPPED_STREAMS.labels(_reason(setback)).inc()
                await _start(send)
                await _finish(send, frames.come_back_later())
                return
            await _start(send)
            writing = asyncio.create_task(subscriber.write(send))
            try:
                # The server also says "disconnect" once the writer has finished the response.
                while (await receive())["type"] != "http.disconnect":
                    pass
            finally:
                writing.cancel()

    return respond


async def _subscribe(call: Call, subscription: ExitStack) -> "Subscriber":
    services = call.services
    call.charge_read()
    live = await call.unconfirmed_room()
    subscription.enter_context(services.limits.stream(call.address))
    feed = subscription.enter_context(services.hub.watch(live))
    await services.cache.confirm(live)

    version = live.state.version
    if last_seen := call.header(b"last-event-id"):
        cursor = whole_number(last_seen, "Last-Event-ID")
    else:
        cursor = version if call.query("after") == "now" else call.number("after") or 0
    call.charge_read(max(version - cursor, 0) // 10)
    return Subscriber(services.hub, live, feed, cursor, with_state=call.flag("state"))


class Subscriber:
    __slots__ = ("cursor", "feed", "heartbeats", "hub", "live", "rewinds", "with_state")

    def __init__(
        self, hub: Hub, live: LiveRoom, feed: Feed, cursor: int, *, with_state: bool
    ) -> None:
        self.hub = hub
        self.live = live
        self.feed = feed
        self.cursor = cursor
        self.with_state = with_state
        self.heartbeats = feed.heartbeats
        # A cursor past the end has missed a rewind, even if the log grows past it again.
        self.rewinds = feed.rewinds if cursor <= live.state.version else -1

    async def write(self, send: Send) -> None:
        live, feed = self.live, self.feed
        chunk = frames.opening(self.cursor, live.state) + self._state_if_caught_up()
        try:
            while not (live.gone or self.hub.draining):
                if chunk:
                    await send({"type": "http.response.body", "body": chunk, "more_body": True})
                    chunk = b""
                elif self.rewinds != feed.rewinds:
                    self.rewinds, self.cursor = feed.rewinds, 0
                    chunk = frames.reset(live.state)
                elif self.cursor < live.state.version:
                    chunk = self._newest_batch() or await self._catch_up()
                elif self.heartbeats != feed.heartbeats:
                    self.heartbeats = feed.heartbeats
                    chunk = frames.ping(live.state)
                else:
                    await feed.wait()
        except (Unavailable, Refusal) as setback:
            if not live.gone:
                metrics.DROPPED_STREAMS.labels(_reason(setback)).inc()
        except Exception as failure:
            log.error("stream failed", room=live.state.id, exc_info=failure)
        await _finish(send, chunk + self._farewell())

    def _farewell(self) -> bytes:
        """What is still in memory goes out first: it may be the last that anyone sees of it."""
        unsent = self.live.state.version - self.cursor
        in_step = self.rewinds == self.feed.rewinds and unsent > 0
        chunk = self._frames(self.feed.last(unsent) or []) if in_step else b""
        return chunk + (frames.gone(self.live.gone) if self.live.gone else frames.come_back_later())

    def _newest_batch(self) -> bytes | None:
        """The usual case, one step behind: the first subscriber encodes it for all the others."""
        feed, version = self.feed, self.live.state.version
        if version - self.cursor != feed.newest_batch:
            return None
        chunk = feed.encoded.get(self.with_state)
        if chunk is None and (lines := feed.last(feed.newest_batch)):
            chunk = feed.encoded[self.with_state] = self._frames(lines)
        if chunk:
            self.cursor = version
        return chunk

    async def _catch_up(self) -> bytes:
        lines = await self.hub.read(self.live, after=self.cursor, most=_PAGE)
        return self._frames(lines) if self.rewinds == self.feed.rewinds else b""

    def _frames(self, lines: list[bytes]) -> bytes:
        """Encode the entries at the cursor, and move it past them."""
        chunk = frames.entries(self.cursor, lines)
        self.cursor += len(lines)
        return chunk + self._state_if_caught_up()

    def _state_if_caught_up(self) -> bytes:
        caught_up = self.cursor == self.live.state.version and self.rewinds == self.feed.rewinds
        return frames.state(self.live) if self.with_state and caught_up else b""


def _reason(setback: BaseException) -> str:
    if isinstance(setback, RateLimited):
        return "rate_limited"
    return "full" if isinstance(setback, Full) else "unavailable"


async def _start(send: Send) -> None:
    await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})


async def _finish(send: Send, chunk: bytes) -> None:
    await send({"type": "http.response.body", "body": chunk, "more_body": False})
