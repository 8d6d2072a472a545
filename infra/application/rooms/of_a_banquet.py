"""Finding a banquet's rooms. Their codes are derived from its secret."""

from collections.abc import Iterable
from typing import NamedTuple

from domain.banquet.state import Banquet, Table
from domain.room.orders import TableId
from domain.room.state import Room
from infra.errors import UnreadableLog
from infra.live.live_log import LiveLog
from infra.live.log_cache import LogCache
from infra.store.kinds import ROOM
from infra.store.log_store import OnPage


class Rooms(NamedTuple):
    """A table that has been removed is in neither."""

    read: dict[TableId, LiveLog[Room]]
    unreadable: dict[TableId, UnreadableLog]

    @property
    def states(self) -> dict[TableId, Room]:
        return {table: live.state for table, live in self.read.items()}

    def raise_if_unreadable(self) -> None:
        for failure in self.unreadable.values():
            raise failure


async def confirmed_rooms(
    cache: LogCache,
    banquet: LiveLog[Banquet],
    tables: Iterable[Table],
    on_page: OnPage | None = None,
) -> Rooms:
    """Return the tables' rooms, in order and up to date."""
    ids = {banquet.code_of(table.room): table.id for table in tables}
    rooms = Rooms({}, {})
    for code, found in (await cache.all_confirmed(ROOM, list(ids), on_page)).items():
        if isinstance(found, UnreadableLog):
            rooms.unreadable[ids[code]] = found
        else:
            rooms.read[ids[code]] = found
    return rooms
