"""Keeps watched rooms and banquets up to date with their logs, whichever process writes to them.

A notification usually carries the new entries. If it doesn't, or comes out of order, they are read
from the log. It can also be lost, so the heads of all watched logs are polled on a timer.
"""

import asyncio
from collections.abc import Callable, Iterable, Iterator, Set
from contextlib import contextmanager, suppress
from typing import Any, Final

from domain.messages import say
from domain.refusals import Refusal
from infra.errors import Unavailable
from infra.live.feed import Feed
from infra.live.live_log import LiveLog
from infra.live.log_cache import LogCache
from infra.news.payloads import News
from infra.store.log_store import LogStore
from infra.tasks import SingleFlight, Tasks
from infra.telemetry import metrics

# How many subscribers may read old entries at once. The other connections are left for commands.
_READERS: Final = 2


class Full(Unavailable):
    """This process has reached its limit of subscribers."""


class Hub:
    def __init__(
        self, store: LogStore, cache: LogCache, *, capacity: int, heartbeat_interval: float
    ) -> None:
        self.draining = False
        self.on_new_watch: Callable[[], None] = lambda: None
        self._store = store
        self._cache = cache
        self._capacity = capacity
        self._heartbeat_interval = heartbeat_interval
        self._subscribers = 0
        self._watched: dict[str, LiveLog[Any]] = {}
        # For each log being refreshed: whether it was reported changed again in the meantime.
        self._changed_again: dict[LiveLog[Any], bool] = {}
        self._readers = asyncio.Semaphore(_READERS)
        self._reads: SingleFlight[list[bytes]] = SingleFlight()
        self._tasks = Tasks()

    @property
    def watched_ids(self) -> Set[str]:
        """A view, which changes as logs are watched and left."""
        return self._watched.keys()

    @contextmanager
    def watch(self, live: LiveLog[Any]) -> Iterator[Feed]:
        """Subscribe to a log. Confirm the log after this call, or an entry could be missed."""
        if self._subscribers >= self._capacity:
            raise Full(say("Too many screens are watching."))
        if live.feed is None:
            live.feed = Feed(self._heartbeat_interval)
            self._watched[live.state.id] = live
            self.on_new_watch()
        feed = live.feed
        self._count(feed, +1)
        try:
            yield feed
        finally:
            self._count(feed, -1)
            if not feed.subscribers:
                feed.close()
                live.feed = None
                if self._watched.get(live.state.id) is live:
                    del self._watched[live.state.id]

    async def read(self, live: LiveLog[Any], *, after: int, limit: int) -> list[bytes]:
        """Return a page of the entries after a cursor. It is empty only at the end of the log."""
        version = live.state.version
        if after >= version:
            return []
        if live.feed and (buffered := live.feed.last(version - after)):
            return buffered[:limit]
        through = min(after + limit, version)
        # The key includes the hash, so that a read begun before a restore isn't shared after it.
        lines = await self._reads.share(
            (live.state.hash, after, through), lambda: self._read_log(live, after, through)
        )
        if not lines:
            await self._cache.confirm(live)
            raise Unavailable(say("The log changed while it was being read."))
        return lines

    def receive(self, batch: Iterable[News]) -> None:
        for news in batch:
            live = self._watched.get(news.log_id)
            if live and not self._cache.apply_news(live, news):
                self.refresh([news.log_id])

    def refresh(self, log_ids: Iterable[str]) -> None:
        """In the background, read the new entries of any of these logs that are watched."""
        for log_id in log_ids:
            if live := self._watched.get(log_id):
                refreshing = live in self._changed_again
                self._changed_again[live] = True
                if not refreshing:
                    self._tasks.spawn(self._refresh(live))

    async def poll(self) -> None:
        """Refresh every watched log that is behind its log."""
        with suppress(Unavailable):
            outdated = await self._cache.outdated(list(self._watched.values()))
            self.refresh(live.state.id for live in outdated)

    def drain(self) -> None:
        """Tell every subscriber to reconnect, as this process is stopping."""
        self.draining = True
        for live in self._watched.values():
            if live.feed:
                live.feed.wake()

    async def close(self) -> None:
        await self._tasks.cancel()

    def _count(self, feed: Feed, step: int) -> None:
        feed.subscribers += step
        self._subscribers += step
        metrics.OPEN_STREAMS.set(self._subscribers)

    async def _read_log(self, live: LiveLog[Any], after: int, through: int) -> list[bytes]:
        async with self._readers:
            return await self._store.read_page(live.state.id, after=after, through=through)

    async def _refresh(self, live: LiveLog[Any]) -> None:
        try:
            while self._changed_again[live]:
                self._changed_again[live] = False
                await self._cache.confirm(live)
        except (Refusal, Unavailable):
            pass  # If the log is gone, its subscribers have been woken. Otherwise `poll` retries.
        finally:
            del self._changed_again[live]
