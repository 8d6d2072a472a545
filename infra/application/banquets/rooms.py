"""Finding a banquet's rooms. Their codes are derived from its secret."""

from collections.abc import Iterable

from domain.banquet.state import Banquet, Table
from domain.room.orders import TableId
from domain.room.state import Room
from infra.live.live_log import LiveLog
from infra.live.log_cache import LogCache
from infra.store.kinds import ROOM
from infra.store.log_store import OnPage


async def confirmed_rooms(
    cache: LogCache, banquet: LiveLog[Banquet], tables: Iterable[Table], on_page: OnPage = None
) -> dict[TableId, LiveLog[Room]]:
    """Return the tables' rooms, in order and up to date. Any that has been removed is left out."""
    ids = {banquet.code_of(table.room): table.id for table in tables}
    return {ids[room.code]: room for room in await cache.all_confirmed(ROOM, list(ids), on_page)}
