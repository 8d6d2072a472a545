"""What a process reports about itself to load balancers and Prometheus."""

import asyncio

from sqlalchemy import select

from infra import metrics
from infra.errors import Unavailable
from infra.live.hub import Hub
from infra.postgres.database import Database
from infra.postgres.tables import rooms


class Health:
    def __init__(self, database: Database, hub: Hub) -> None:
        self._database = database
        self._hub = hub

    async def require_ready(self) -> None:
        """Raise Unavailable unless this process can take requests."""
        if self._hub.draining:
            raise Unavailable("This server is stopping.")
        await self._database.execute_with_retry(select(rooms.c.id).limit(0))

    async def update_gauges(self) -> None:
        metrics.CONNECTIONS_IN_USE.set(self._database.connections_in_use)
        metrics.TASKS.set(len(asyncio.all_tasks()))
