"""Admin queries, which also see deleted and expired logs."""

from datetime import timedelta
from typing import Final
from uuid import UUID

from sqlalchemy import ColumnElement, case, delete, func, or_, select, update

from infra.news.payloads import CHANNEL, News, payload_for
from infra.postgres.database import Database
from infra.postgres.tables import entries, expires_at, is_live, of_banquet, rooms
from infra.postgres.transaction import Rows
from infra.store.log_store import PAGE, LogStore

# Finding titles scans logs and erasing deletes one, which is slow for the largest.
_TIMEOUT: Final = 120.0


# A name or note can't match this pattern, because its quotes would be escaped.
_has_a_title = or_(
    entries.c.seq == 1,
    entries.c.line.bool_op("LIKE")(b'%"type":"SettingsChanged"%'),
    entries.c.line.bool_op("LIKE")(b'%"type":"BanquetRenamed"%'),
)
_held_until = of_banquet("held_until", otherwise=rooms.c.held_until)
_latest_title = (
    select(entries.c.line)
    .where(entries.c.room_id == rooms.c.id, _has_a_title)
    .order_by(entries.c.seq.desc())
    .limit(1)
)
_LOGS: Final = select(
    rooms.c.id,
    rooms.c.code,
    rooms.c.version,
    rooms.c.head,
    case((is_live, "live"), (rooms.c.deleted_at.is_not(None), "deleted"), else_="expired"),
    expires_at,
    case((_held_until > func.now(), _held_until)),
    _latest_title.label("title_entry"),
    rooms.c.kind,
    of_banquet("code"),
)


class AdminStore:
    """A log is given as a row of `_LOGS`."""

    def __init__(self, database: Database, store: LogStore) -> None:
        self._database = database
        self._store = store

    async def find(self, reference: str | UUID) -> Rows:
        """Look a log up by its code or its id."""
        column = rooms.c.id if isinstance(reference, UUID) else rooms.c.code
        return await self._database.read(_LOGS.where(column == str(reference)), seconds=_TIMEOUT)

    async def with_its_rooms(self, log_id: str) -> Rows:
        """Read a log and any logs that it has, at one moment. It comes first, unless gone."""
        query = _LOGS.where(_it_and_its_rooms(log_id)).order_by(rooms.c.id != log_id)
        return await self._database.read(query, seconds=_TIMEOUT)

    async def latest(self, limit: int, *, held_only: bool) -> tuple[Rows, int]:
        """Return those that expire last, and how many there are. A banquet stands for its rooms."""
        wanted: list[ColumnElement[bool]] = [rooms.c.banquet_id.is_(None)]
        if held_only:
            wanted.append(rooms.c.held_until > func.now())
        newest = _LOGS.where(*wanted).order_by(rooms.c.expires_at.desc()).limit(limit)
        rows = await self._database.read(newest, seconds=_TIMEOUT)
        [(total,)] = await self._database.read(select(func.count(rooms.c.id)).where(*wanted))
        return rows, total

    async def lines(self, log_id: str, version: int) -> list[bytes]:
        """Return whatever entries are there. If some are missing, that is for verify to say."""
        lines = []
        for after in range(0, version, PAGE):
            lines += await self._store.read(log_id, after=after, through=min(after + PAGE, version))
        return lines

    async def hold(self, log_id: str, period: timedelta | None) -> None:
        """Hold a log for a period from now, or clear its hold."""
        until = None if period is None else func.now() + period
        holding = update(rooms).filter_by(id=log_id).values(held_until=until)
        await self._database.write_with_retry(holding)

    async def erase(self, log_id: str) -> None:
        """Delete a log with all that belongs to it, and tell its watchers."""
        notify = func.pg_notify(CHANNEL, func.concat(f"{payload_for([])} ", rooms.c.id))
        erasing = delete(rooms).where(_it_and_its_rooms(log_id)).returning(rooms.c.id, notify)
        erased = await self._database.write(erasing, seconds=_TIMEOUT)
        self._store.announce(News(each) for each, _ in erased)


def _it_and_its_rooms(log_id: str) -> ColumnElement[bool]:
    return or_(rooms.c.id == log_id, rooms.c.banquet_id == log_id)
