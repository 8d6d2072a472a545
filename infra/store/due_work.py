"""Work that no request starts. The append that makes it due writes it, so a crash can't lose it."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import Final, Literal, NamedTuple

from sqlalchemy import DateTime, Integer, Text, Uuid, any_, bindparam, case, func, select, update

from infra.postgres.database import Database
from infra.postgres.parameters import array_parameter
from infra.postgres.tables import due_work, is_live, of_banquet, rooms
from infra.store.citations import Citation, citation_rows, citations_hold

Kind = Literal[
    "turn_timeout",  # of a room, at any of its clock's deadlines
    "report",  # of a banquet's room, whose summary has changed
    "stop",  # of a banquet, at its `ends_at`
    "orders",  # of a banquet, some of whose tables may not have taken them
]
# For each kind of due work to set: when it is due, or None to cancel it.
Schedule = Sequence[tuple[Kind, datetime | None]]

AT_ONCE: Final = datetime(2000, 1, 1, tzinfo=UTC)  # by any clock
# Taking work only postpones it by this much. If a process dies before it has finished, another
# takes it again. Doing it twice is harmless: one append loses the race.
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
    .values(due_at=case((is_live, func.now() + LEASE)))  # A log that is gone has no more work.
    .returning(rooms.c.id, rooms.c.code, of_banquet("code"), due_work.c.kind, func.now())
)
# An append since the work was taken has replaced the lease, so that work stays due. A locked row
# is skipped for the same reason, and because waiting could deadlock with a batch of appends.
_still_leased = (
    select(due_work.c.room_id, due_work.c.kind)
    .where(due_work.c.room_id == any_(array_parameter("logs", Uuid(as_uuid=False))))
    .where(due_work.c.kind == bindparam("of_kind", type_=Text))
    .where(due_work.c.due_at == bindparam("lease", type_=DateTime(timezone=True)))
    .where(citations_hold(due_work.c.room_id))
    .with_for_update(skip_locked=True)
    .cte("leased")
)
_RELEASE: Final = (
    update(due_work)
    .where(due_work.c.room_id == _still_leased.c.room_id, due_work.c.kind == _still_leased.c.kind)
    .values(due_at=bindparam("due_again", type_=DateTime(timezone=True)))
)
# Work that is due AT_ONCE doesn't say since when.
_OVERDUE: Final = select(func.count()).where(
    due_work.c.due_at > AT_ONCE, due_work.c.due_at < func.now() - timedelta(seconds=5)
)
_NEXT: Final = select(func.min(due_work.c.due_at) - func.now())


class Work(NamedTuple):
    log_id: str
    code: str
    banquet_code: str | None
    kind: Kind
    taken_at: datetime  # by the database's clock


class DueWork:
    def __init__(self, database: Database) -> None:
        self._database = database

    @property
    def database_last_failed_at(self) -> str:
        return self._database.faults.last_failed_at

    async def take(self, limit: int) -> list[Work]:
        rows = await self._database.write_with_retry(_TAKE, {"limit": limit})
        return [Work(*row) for row in rows]

    async def finish(self, taken_together: Sequence[Work], cites: Sequence[Citation]) -> None:
        """Clear reports or orders, unless a restore has removed the entries that carried them out.

        Other kinds of work are cleared by the append that does them.
        """
        await self._release(taken_together, None, cites)

    async def postpone(self, taken_together: Sequence[Work], delay: timedelta) -> None:
        await self._release(taken_together, taken_together[0].taken_at + delay)

    async def seconds_until_next(self) -> float | None:
        """Return None if nothing is scheduled, and 0 or less if something is due."""
        [(wait,)] = await self._database.read(_NEXT)
        return None if wait is None else wait.total_seconds()

    async def count_overdue(self) -> int:
        [(count,)] = await self._database.read(_OVERDUE)
        return int(count)

    async def _release(
        self, batch: Sequence[Work], due_again: datetime | None, cites: Sequence[Citation] = ()
    ) -> None:
        parameters = citation_rows((work.log_id, cites) for work in batch) | {
            "logs": [work.log_id for work in batch],
            "of_kind": batch[0].kind,
            "lease": batch[0].taken_at + LEASE,
            "due_again": due_again,
        }
        await self._database.write_with_retry(_RELEASE, parameters)
