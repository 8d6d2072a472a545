"""Admin queries, which also see deleted and expired logs."""

from datetime import timedelta
from typing import Final, NamedTuple
from uuid import UUID

from sqlalchemy import (
    ColumnElement,
    LargeBinary,
    Text,
    case,
    cast,
    delete,
    func,
    literal,
    or_,
    select,
    update,
)

from domain.banquet.events import BanquetRenamed
from domain.counts import BY_EVENT, STATISTICS, Statistic
from domain.room.events import GameEnded, RoomOpened, SettingsChanged
from infra.news.payloads import CHANNEL, News, payload_for
from infra.postgres.database import Database
from infra.postgres.tables import entries, expires_at, is_live, of_banquet, rooms
from infra.postgres.transaction import Rows
from infra.store.log_store import PAGE, LogStore

# Finding titles scans logs and erasing deletes one, which is slow for the largest.
_TIMEOUT: Final = 120.0


def _has_type(*events: type) -> ColumnElement[bool]:
    """Metadata can have a `type` too, but keys are sorted, so the event's own comes last.

    Text can't match, as its quotes are escaped. LIKE spares most entries the slower test.
    """
    fields = [f'"type":"{event.__name__}"' for event in events]
    has_one = or_(*(entries.c.line.bool_op("LIKE")(f"%{x}%".encode()) for x in fields))
    text = func.encode(entries.c.line, "escape", type_=Text)
    return has_one & text.regexp_match(f'(?:{"|".join(fields)})(?!.*"type":")')


def _text_after(key: bytes, length: int) -> ColumnElement[str]:
    """The bytes after a key in an entry. Parsing it as JSON would fail on a damaged one."""
    start = func.pg_catalog.position(entries.c.line, literal(key, LargeBinary)) + len(key)
    return func.encode(func.substr(entries.c.line, start, length), "escape", type_=Text)


_at = _text_after(b'"at":"', len("2026-09-25T11:30:00.000Z"))
_opened_at = (
    select(_at).where(entries.c.room_id == rooms.c.id, entries.c.seq == 1).scalar_subquery()
)
_has_a_title = or_(entries.c.seq == 1, _has_type(SettingsChanged, BanquetRenamed))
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
    _opened_at,
)


class Period(NamedTuple):
    """From one instant up to another. Either may be open."""

    since: str | None = None
    until: str | None = None

    def holds(self, instant: ColumnElement[str]) -> list[ColumnElement[bool]]:
        text = instant.collate("C")
        since, until = self
        return [*([text >= since] if since else []), *([text < until] if until else [])]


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

    async def latest(self, limit: int, opened: Period, *, held_only: bool) -> tuple[Rows, int]:
        """Return those that expire last, and how many there are. A banquet stands for its rooms."""
        wanted: list[ColumnElement[bool]] = [
            rooms.c.banquet_id.is_(None),
            *opened.holds(_opened_at),
        ]
        if held_only:
            wanted.append(rooms.c.held_until > func.now())
        newest = _LOGS.where(*wanted).order_by(rooms.c.expires_at.desc()).limit(limit)
        rows = await self._database.read(newest, seconds=_TIMEOUT)
        counting = select(func.count(rooms.c.id)).where(*wanted)
        [(total,)] = await self._database.read(counting, seconds=_TIMEOUT)
        return rows, total

    async def statistics(self, period: Period) -> dict[Statistic, int]:
        """Count the stored entries as `counted_as` counts new ones, in one scan of them all."""
        is_table = rooms.c.banquet_id.is_not(None)
        name = case(
            (_has_type(RoomOpened) & is_table, "tables"),
            *((_has_type(event), counted) for event, counted in BY_EVENT.items()),
        )
        # Of one game's endings, only the first counts. A game's number is followed by a comma.
        game = func.split_part(_text_after(b'"game":', 8), ",", 1)
        occasion = case((_has_type(GameEnded), game), else_=cast(entries.c.seq, Text))
        found = (
            select(
                name.label("name"), entries.c.room_id, occasion.label("occasion"), _at.label("at")
            )
            .select_from(entries.join(rooms))
            .where(_has_type(*BY_EVENT))
            .subquery()
        )
        firsts = (
            select(found.c.name)
            .group_by(found.c.name, found.c.room_id, found.c.occasion)
            .having(*period.holds(func.min(found.c.at)))
            .subquery()
        )
        counting = select(firsts.c.name, func.count()).group_by(firsts.c.name)
        rows = await self._database.read(counting, seconds=_TIMEOUT)
        return dict.fromkeys(STATISTICS, 0) | {row[0]: row[1] for row in rows}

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
