"""What a process reports about itself to load balancers and Prometheus."""

import asyncio
import time
from importlib.metadata import version
from typing import Final

from domain.messages import say
from infra.errors import Unavailable
from infra.live.hub import Hub
from infra.postgres.database import Database
from infra.store.due_work import DueWork
from infra.store.log_store import LogStore
from infra.tasks import SingleFlight
from infra.telemetry import metrics

# Anyone can ask for readiness, and each check is a commit, so checks are shared and spaced out.
_SECONDS_BETWEEN_CHECKS: Final = 0.1


class Health:
    def __init__(self, database: Database, store: LogStore, hub: Hub, due_work: DueWork) -> None:
        metrics.BUILD.labels(version("bobing")).set(1)
        self._due_work = due_work
        self._database = database
        self._store = store
        self._hub = hub
        self._checks: SingleFlight[None] = SingleFlight()
        self._next_check = 0.0

    async def require_ready(self) -> None:
        """Raise Unavailable unless a roll sent to this process would commit."""
        if self._hub.draining:
            raise Unavailable(say("This server is stopping."))
        await self._checks.share(None, self._check)

    async def measure(self) -> None:
        """Update the gauges that need the database too. A scrape must work while that is down."""
        self.update_gauges()
        try:
            await self.require_ready()
            metrics.OVERDUE_WORK.set(await self._due_work.count_overdue())
        except Unavailable:
            metrics.READY.set(0)
        else:
            metrics.READY.set(1)

    def update_gauges(self) -> None:
        metrics.CONNECTIONS_IN_USE.set(self._database.connections_in_use)
        metrics.TASKS.set(len(asyncio.all_tasks()))

    async def _check(self) -> None:
        await asyncio.sleep(self._next_check - time.monotonic())
        self._next_check = time.monotonic() + _SECONDS_BETWEEN_CHECKS
        await self._store.try_a_write()
