"""A server's background work, and its shutdown."""

import asyncio
import random
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Final, NoReturn

import structlog

from infra.application.background.activity import Activity
from infra.application.background.health import Health
from infra.application.background.news import NewsService
from infra.application.background.scheduler import Scheduler
from infra.application.rooms.forecast_frames import ForecastFrames
from infra.errors import Unavailable
from infra.live.hub import Hub
from infra.live.log_cache import LogCache
from infra.live.presence import PresenceTracker
from infra.postgres.database import Database
from infra.rate_limits import RateLimits
from infra.settings.config import Config
from infra.store import expiry
from infra.tasks import Tasks

log = structlog.get_logger()

_POLL_INTERVAL: Final = 5.0
_POLL_INTERVAL_WITHOUT_LISTENER: Final = 0.5
_MISSED_TIMEOUTS_INTERVAL: Final = 15.0
_PRESENCE_SYNC_INTERVAL: Final = 0.25
_PRESENCE_REFRESH_INTERVAL: Final = 15.0
_GAUGES_AND_CLOCK_INTERVAL: Final = 15.0


class Jobs:
    def __init__(
        self,
        config: Config,
        database: Database,
        cache: LogCache,
        hub: Hub,
        presence: PresenceTracker,
        news: NewsService,
        limits: RateLimits,
        health: Health,
        scheduler: Scheduler,
        forecast_frames: ForecastFrames,
        activity: Activity,
    ) -> None:
        self.activity = activity
        self._config = config
        self._database = database
        self._cache = cache
        self._hub = hub
        self._limits = limits
        self._health = health
        self._presence = presence
        self._news = news
        self._scheduler = scheduler
        self._forecast_frames = forecast_frames
        self._tasks = Tasks()
        self._polling = Tasks()

    async def start(self) -> None:
        with suppress(Unavailable):
            await self._database.synchronise_clock()  # before the first entry is stamped
        self._tasks.spawn(self._forecast_frames.run())
        self._tasks.spawn(self._poll_unless_idle())

    def drain(self) -> None:
        """Start to stop: report not ready, and tell every subscriber to reconnect."""
        self._hub.drain()

    async def stop(self) -> None:
        await self._tasks.cancel()
        await self._hub.close()
        # The streams have closed, and the other processes should know.
        with suppress(TimeoutError):
            async with asyncio.timeout(_PRESENCE_SYNC_INTERVAL):
                await self._presence.sync()
        await self._news.close()
        await self._database.close()

    async def sweep(self) -> int:
        """Delete the logs that have expired, and return how many."""
        return await expiry.sweep(self._database)

    async def _poll_unless_idle(self) -> NoReturn:
        try:
            while True:
                self._start_polling()
                seconds = await self.activity.wait_until_idle()
                await self._polling.cancel()
                # Polling may not have lasted until a sweep was due.
                await _run(self._remove_expired)
                await self.activity.wait_for_a_request(seconds)
        finally:
            await self._polling.cancel()

    def _start_polling(self) -> None:
        config, hub, presence, spawn = self._config, self._hub, self._presence, self._polling.spawn
        spawn(self._news.listener.run())
        spawn(self._scheduler.run())
        spawn(_every(_MISSED_TIMEOUTS_INTERVAL, self._scheduler.start_missed_timeouts))
        spawn(_every(_PRESENCE_SYNC_INTERVAL, presence.sync))
        spawn(_every(_PRESENCE_REFRESH_INTERVAL, presence.refresh))
        spawn(_every(_POLL_INTERVAL, hub.poll))
        spawn(_every(_POLL_INTERVAL_WITHOUT_LISTENER, self._news.poll_unless_listening))
        spawn(_every(_GAUGES_AND_CLOCK_INTERVAL, self._update_gauges_and_clock))
        spawn(_every(config.expiry_interval, self._remove_expired))

    async def _update_gauges_and_clock(self) -> None:
        # A scrape updates the gauges too, but only in the one worker that it reaches.
        self._health.update_gauges()
        await self._database.synchronise_clock()

    async def _remove_expired(self) -> None:
        self._limits.forget_full_buckets()
        await self.sweep()
        await self._cache.drop_gone_logs()


async def _every(seconds: float, job: Callable[[], Awaitable[None]]) -> NoReturn:
    while True:
        # Jitter, so that processes that started together don't all run the job at once.
        await asyncio.sleep(seconds * random.uniform(0.8, 1))
        await _run(job)


async def _run(job: Callable[[], Awaitable[None]]) -> None:
    try:
        with suppress(Unavailable):
            await job()
    except Exception as failure:
        log.error("job failed", job=job.__name__, exc_info=failure)
