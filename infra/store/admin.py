"""Admin queries, which also see deleted and expired rooms."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any, Final, Literal
from uuid import UUID

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import ColumnElement, case, delete, func, or_, select, update

from infra.postgres.database import Database
from infra.postgres.notifications import CHANNEL, News, payload_for
from infra.postgres.tables import entries, expires_at, is_live, of_banquet, rooms
from infra.store.kinds import KindName
from infra.store.log_store import PAGE, LogStore

# Finding titles scans logs and erasing deletes one, which is slow for the largest.
_TIMEOUT: Final = 120.0


class StoredRoom(Struct, frozen=True):
    """A room or a banquet."""

    id: str
    code: str
    version: int
    hash: str
    state: Literal["live", "deleted", "expired"]
    expires_at: datetime
    held_until: datetime | None
    title: str | None
    kind: KindName
    banquet: str | None  # the code of a room's banquet, whose expiry and hold the room shares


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
_ROOMS: Final = select(
    rooms.c.id,
    rooms.c.code,
    rooms.c.version,
    rooms.c.head,
    case((is_live, "live"), (rooms.c.deleted_at.is_not(None), "deleted"), else_="expired"),
    expires_at,
    case((_held_until > func.now(), _held_until)),
    _latest_title.scalar_subquery(),
    rooms.c.kind,
    of_banquet("code"),
)


class AdminStore:
    def __init__(self, database: Database, store: LogStore) -> None:
        self._database = database
        self._store = store

    async def find(self, room: str | UUID) -> StoredRoom | None:
        """Look a room up by its code or its id."""
        wanted = rooms.c.id == str(room) if isinstance(room, UUID) else rooms.c.code == room
        rows = await self._database.execute(_ROOMS.where(wanted), seconds=_TIMEOUT)
        return _stored_room(rows[0]) if rows else None

    async def with_its_rooms(self, room: StoredRoom) -> list[StoredRoom]:
        """Read it again with any rooms that it has, at one moment. It comes first, unless gone."""
        query = _ROOMS.where(_it_and_its_rooms(room)).order_by(rooms.c.id != room.id)
        return list(map(_stored_room, await self._database.execute(query, seconds=_TIMEOUT)))

    async def latest(self, limit: int, *, held_only: bool) -> tuple[Sequence[StoredRoom], int]:
        """Return those that expire last, and how many there are. A banquet stands for its rooms."""
        wanted: list[ColumnElement[bool]] = [rooms.c.banquet_id.is_(None)]
        if held_only:
            wanted.append(rooms.c.held_until > func.now())
        newest = _ROOMS.where(*wanted).order_by(rooms.c.expires_at.desc()).limit(limit)
        rows = await self._database.execute(newest, seconds=_TIMEOUT)
        [(total,)] = await self._database.execute_with_retry(
            select(func.count(rooms.c.id)).where(*wanted)
        )
        return [_stored_room(row) for row in rows], total

    async def log(self, room: StoredRoom) -> list[bytes]:
        """Return whatever entries are there. If some are missing, that is for verify to say."""
        lines = []
        for after in range(0, room.version, PAGE):
            through = min(after + PAGE, room.version)
            lines += await self._store.read(room.id, after=after, through=through)
        return lines

    async def hold(self, room: StoredRoom, period: timedelta | None) -> StoredRoom | None:
        """Hold the room for a period from now, or clear its hold. Return None if it is gone."""
        until = None if period is None else func.now() + period
        holding = update(rooms).filter_by(id=room.id).values(held_until=until)
        rows = await self._database.execute_with_retry(holding.returning(rooms.c.held_until))
        return replace(room, held_until=rows[0][0]) if rows else None

    async def erase(self, room: StoredRoom) -> None:
        """Delete the room with all that belongs to it, and tell its watchers."""
        notify = func.pg_notify(CHANNEL, func.concat(f"{payload_for([])} ", rooms.c.id))
        erasing = delete(rooms).where(_it_and_its_rooms(room)).returning(rooms.c.id, notify)
        erased = await self._database.execute(erasing, seconds=_TIMEOUT)
        self._store.announce(News(log_id) for log_id, _ in erased)


def _it_and_its_rooms(room: StoredRoom) -> ColumnElement[bool]:
    return or_(rooms.c.id == room.id, rooms.c.banquet_id == room.id)


def _stored_room(row: Sequence[Any]) -> StoredRoom:
    fields = dict(zip(StoredRoom.__struct_fields__, row, strict=True))
    fields["title"] = _title_in(fields["title"])
    return StoredRoom(**fields)


def _title_in(line: bytes | None) -> str | None:
    """Parse leniently, so that a room with a damaged or newer entry is still listed."""
    with suppress(msgspec.DecodeError, UnicodeError):
        match msgspec.json.decode(line or b""):
            case {"event": {"title": str(title)} | {"settings": {"title": str(title)}}}:
                return title
    return None
