"""Work that no request starts. The append that makes it due writes it, so a crash can't lose it."""

from datetime import datetime, timedelta
from typing import Final, Literal, NamedTuple

from sqlalchemy import Integer, bindparam, case, func, select, update

from infra.postgres.database import Database
from infra.postgres.tables import due_work, is_live, rooms

Kind = Literal["turn_timeout"]

# Taking work only postpones it by this much. The append that finishes it reschedules it, so if a
# process dies first, another takes it again. Doing it twice is harmless: one append loses the race.
LEASE: Final = timedelta(seconds=1)

_due = (
    select(due_work.c.room_id, due_work.c.kind)
    .where(due_work.c.due_at <= func.now())
    .order_by(due_work.c.due_at)
    .limit(bindparam("limit", type_=Integer))
    .with_for_update(skip_locked=True)
    .cte("due")
)
_TAKE: Final = (
    update(due_work)
    .where(due_work.c.room_id == _due.c.room_id, due_work.c.kind == _due.c.kind)
    .where(rooms.c.id == due_work.c.room_id)
    .values(due_at=case((is_live, func.now() + LEASE)))  # A room that is gone has no more work.
    .returning(rooms.c.code, due_work.c.kind, func.now())
)
_NEXT: Final = select(func.min(due_work.c.due_at) - func.now())


class Work(NamedTuple):
    code: str
    kind: Kind
    taken_at: datetime  # by the database's clock


class DueWork:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def take(self, limit: int) -> list[Work]:
        rows = await self._database.execute_with_retry(_TAKE, {"limit": limit})
        return [Work(*row) for row in rows]

    async def seconds_until_next(self) -> float | None:
        """Return None if nothing is scheduled, and 0 or less if something is due."""
        [(wait,)] = await self._database.execute_with_retry(_NEXT)
        return None if wait is None else wait.total_seconds()
