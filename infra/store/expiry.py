"""Deleting the rows of expired logs. The routes already treat them as gone."""

import asyncio
import time
from typing import Final

from sqlalchemy import Text, any_, bindparam, delete, func, literal, or_, select

from infra import clock
from infra.news.payloads import CHANNEL, payload_for
from infra.postgres.database import Database
from infra.postgres.tables import rooms
from infra.telemetry import metrics

_BATCH: Final = 25
# A batch of the very largest logs takes far longer than any other statement.
_BATCH_TIMEOUT: Final = 120.0

# Deleting can't be undone, so a log must have expired by this machine's clock too.
_now = func.least(func.now(), bindparam("system_now", type_=rooms.c.expires_at.type))
# SKIP LOCKED passes over logs that an append or another process's sweep has locked.
_due = (
    select(rooms.c.id)
    .where(rooms.c.expires_at <= _now)
    .where(or_(rooms.c.held_until.is_(None), rooms.c.held_until <= _now))
    .limit(_BATCH)
    .with_for_update(skip_locked=True)
)
_swept = (
    delete(rooms)
    .where(rooms.c.id == any_(func.array(_due.scalar_subquery())))
    .returning(rooms.c.id)
    .cte("swept")
)
_payload = literal(f"{payload_for([])} ") + func.string_agg(_swept.c.id.cast(Text), " ")
_SWEEP: Final = select(func.count(), func.pg_notify(CHANNEL, _payload)).having(func.count() > 0)


async def sweep(database: Database) -> int:
    """Delete every log that is due, with all that belongs to it. Return how many."""
    total = 0
    while True:
        started = time.monotonic()
        rows = await database.write(
            _SWEEP, {"system_now": clock.system_now()}, seconds=_BATCH_TIMEOUT
        )
        count: int = rows[0][0] if rows else 0
        metrics.EXPIRED_ROOMS.inc(count)
        total += count
        if count < _BATCH:
            return total
        # Sleeping as long as the batch took keeps the sweep from slowing games down.
        await asyncio.sleep(time.monotonic() - started)
