"""A subscriber: a cursor over one log, which sends each entry once and in order."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any, Final, NamedTuple, Protocol

import structlog

from domain.log.state import LogState
from domain.refusals import Refusal
from infra.errors import Unavailable
from infra.live.feed import Feed
from infra.live.hub import Hub
from infra.live.live_log import GoneReason, LiveLog
from infra.live.presence import PresenceCursor, WhoIsHere
from infra.live.state_frames import StateCursor, StateEncoding
from infra.telemetry import metrics

log = structlog.get_logger()

# The most entries that one subscriber can have in memory while it catches up.
_PAGE: Final = 200


# Writes a chunk and returns True, unless the client isn't ready for it.
TryWrite = Callable[[bytes], bool]


class Frames(StateEncoding, Protocol):
    """The transport's encoding of each thing that a subscriber is told."""

    def opening(self, cursor: int, state: LogState) -> bytes: ...
    def entries(self, after: int, lines: Sequence[bytes]) -> bytes: ...
    def presence(self, who: WhoIsHere) -> bytes: ...
    def ping(self, state: LogState) -> bytes: ...
    def reset(self, state: LogState) -> bytes: ...
    def gone(self, reason: GoneReason) -> bytes: ...
    def come_back_later(self) -> bytes: ...


class Story(Protocol):
    """A cursor over the log in words. It never runs ahead of the entries that have been sent."""

    after: int

    def take(self, live: LiveLog[Any], feed: Feed) -> bytes: ...
    async def read_page(self) -> tuple[bytes, int]: ...


class Extras(NamedTuple):
    """What a stream has asked for, besides the entries."""

    states: StateCursor | None = None
    story: Story | None = None
    presence: PresenceCursor | None = None
    forecast: bool = False


class Subscriber:
    __slots__ = (
        "cursor",
        "feed",
        "forecast",
        "frames",
        "heartbeats",
        "hub",
        "live",
        "on_page",
        "presence",
        "rewinds",
        "states",
        "story",
    )

    def __init__(
        self,
        hub: Hub,
        live: LiveLog[Any],
        frames: Frames,
        cursor: int,
        on_page: Callable[[list[bytes]], None],
        extras: Extras,
    ) -> None:
        assert live.feed, "the log must be watched first"
        self.hub = hub
        self.live = live
        self.feed: Feed = live.feed
        self.frames = frames
        self.cursor = cursor
        self.on_page = on_page
        self.states, self.story, self.presence = extras.states, extras.story, extras.presence
        self.forecast = b"" if extras.forecast else None  # the last such frame that was sent
        self.heartbeats = self.feed.heartbeats
        self.rewinds = self.feed.rewinds

    def start_with_reset(self) -> None:
        """For a cursor from before a restore: act as if the feed had been rewound since."""
        self.rewinds -= 1

    async def follow(self, write: Callable[[bytes], Awaitable[None]], try_write: TryWrite) -> bytes:
        """Write frames until the log is gone or the server can't go on. Return the last frames."""
        live, feed, frames = self.live, self.feed, self.frames
        chunk = frames.opening(self.cursor, live.state) + self._state_if_caught_up()
        try:
            while not (live.gone or self.hub.draining):
                if chunk:
                    await write(chunk)
                    chunk = b""
                elif self.rewinds != feed.rewinds:
                    self.rewinds, self.cursor = feed.rewinds, 0
                    chunk = frames.reset(live.state)
                    if self.states:
                        self.states.start_again()
                    if self.story:
                        self.story.after = 0
                elif chunk := self._frames_from_memory():
                    pass
                elif self.cursor < live.state.version:
                    chunk = await self._catch_up() + self._state_if_caught_up()
                elif self.story and self.story.after < self.cursor:
                    chunk = await self._catch_up_story(self.story)
                else:
                    chunk = await self._write_while_keeping_up(try_write)
        except (Unavailable, Refusal):
            if not live.gone:
                metrics.DROPPED_STREAMS.labels("unavailable").inc()
        except Exception as failure:
            log.error("stream failed", room=live.state.id, exc_info=failure)
        return chunk + self._closing_frames()

    async def _write_while_keeping_up(self, try_write: TryWrite) -> bytes:
        """Write from the feed's callback, which costs far less than resuming this task each time.

        Return as soon as there is something that may have to wait, with any frames not yet written.
        """
        done: asyncio.Future[bytes] = asyncio.get_running_loop().create_future()
        listener = partial(self._on_wake, try_write, done)
        self.feed.listen(listener)
        try:
            return await done
        finally:
            self.feed.stop_listening(listener)

    def _on_wake(self, try_write: TryWrite, done: asyncio.Future[bytes]) -> None:
        if done.done():
            return
        if self.live.gone or self.hub.draining or self.rewinds != self.feed.rewinds:
            done.set_result(b"")
            return
        try:
            chunk = self._frames_from_memory()
            reached = self.story.after if self.story else self.cursor
            if reached < self.live.state.version or (chunk and not try_write(chunk)):
                done.set_result(chunk)
        except Exception as failure:
            done.set_exception(failure)

    def _frames_from_memory(self) -> bytes:
        """Return all that is due, or nothing if the cursor is more than one batch behind."""
        state, feed, chunk = self.live.state, self.feed, b""
        if self.cursor != state.version and not (chunk := self._newest_batch() or b""):
            return b""
        if self.story:
            chunk += self.story.take(self.live, feed)
        if self.states:
            chunk += self.states.take(self.live, feed, self.frames)
        if self.forecast is not None and self.forecast != feed.forecast_frame:
            self.forecast = feed.forecast_frame
            chunk += self.forecast
        if self.presence and (who := self.presence.take()):
            chunk += self.frames.presence(who)
        if self.heartbeats != feed.heartbeats:
            self.heartbeats = feed.heartbeats
            chunk += self.frames.ping(state)
        return chunk

    def _closing_frames(self) -> bytes:
        """Send buffered entries first: if the log is gone, they can't be fetched later."""
        unsent, gone = self.live.state.version - self.cursor, self.live.gone
        same_log = self.rewinds == self.feed.rewinds
        chunk = self._encode(self.feed.last(unsent) or []) if same_log and unsent > 0 else b""
        chunk += self._state_if_caught_up()
        return chunk + (self.frames.gone(gone) if gone else self.frames.come_back_later())

    def _newest_batch(self) -> bytes | None:
        """The usual case, one batch behind. The first subscriber encodes it for all the others."""
        feed, version = self.feed, self.live.state.version
        if version - self.cursor != feed.newest_batch:
            return None
        if feed.encoded is None and (lines := feed.last(feed.newest_batch)):
            feed.encoded = self._encode(lines)
        if feed.encoded:
            self.cursor = version
        return feed.encoded

    async def _catch_up(self) -> bytes:
        lines = await self.hub.read(self.live, after=self.cursor, limit=_PAGE)
        self.on_page(lines)
        return self._encode(lines) if self.rewinds == self.feed.rewinds else b""

    async def _catch_up_story(self, story: Story) -> bytes:
        frame, story.after = await story.read_page()
        return frame if self.rewinds == self.feed.rewinds else b""

    def _encode(self, lines: list[bytes]) -> bytes:
        """Encode the entries at the cursor, and move the cursor past them."""
        chunk = self.frames.entries(self.cursor, lines)
        self.cursor += len(lines)
        return chunk

    def _state_if_caught_up(self) -> bytes:
        live, feed = self.live, self.feed
        if self.states and self.cursor == live.state.version and self.rewinds == feed.rewinds:
            return self.states.take(live, feed, self.frames)
        return b""
