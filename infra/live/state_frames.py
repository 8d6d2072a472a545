"""The `state` and `patch` frames of one stream. A log's streams share the work of making them."""

import time
from collections.abc import Callable
from typing import Any, Protocol

from infra.live.feed import Feed, SharedView
from infra.live.live_log import LiveLog, StateWithMetadata

View = Callable[[StateWithMetadata[Any]], object]


class StateEncoding(Protocol):
    """The transport's frames for a view of a state."""

    def state(self, view: object) -> bytes: ...
    def patch(self, old_view: object, new_view: object) -> bytes: ...


class StateCursor:
    """Which view a stream was last sent."""

    __slots__ = ("_hash", "_not_before", "_number", "_patches", "_view")

    def __init__(self, view: View, *, patches: bool) -> None:
        self._view = view
        self._patches = patches
        self._hash: str | None = None
        self._number: int | None = None
        self._not_before = 0.0

    def start_again(self) -> None:
        """After a reset, the client has thrown its state away."""
        self._hash = self._number = None

    def take(self, live: LiveLog[Any], feed: Feed, encoding: StateEncoding) -> bytes:
        """Return the frame to send now, if any. If it is too soon, the feed is woken later."""
        if self._hash == live.state.hash:
            return b""
        interval, shared = live.kind.seconds_between_state_frames, feed.shared_view
        if shared is None or shared.hash != live.state.hash or shared.made_at < self._not_before:
            now = time.monotonic()
            due = max(shared.made_at + interval if shared else 0, self._not_before)
            if now >= due:
                shared = feed.shared_view = _next_view(shared, live, self._view, now)
            elif self._hash:
                feed.wake_in(due - now)
                return b""
            else:  # A new stream doesn't wait, and doesn't change when the others' frames are due.
                self._hash, self._not_before = live.state.hash, now + interval
                return encoding.state(self._view(live.with_metadata()))

        follows = self._patches and self._number == shared.number - 1
        self._hash, self._number = shared.hash, shared.number
        self._not_before = shared.made_at + interval
        if follows:
            shared.patch = shared.patch or encoding.patch(shared.previous, shared.view)
            return shared.patch
        shared.whole = shared.whole or encoding.state(shared.view)
        return shared.whole


def _next_view(
    last: SharedView | None, live: LiveLog[Any], view_of: View, now: float
) -> SharedView:
    if last and last.hash == live.state.hash:
        last.made_at = now
        return last
    view = view_of(live.with_metadata())
    if last is None:
        return SharedView(live.state.hash, view, now)
    return SharedView(live.state.hash, view, now, last.number + 1, last.view)
