"""The reads that only a banquet has. Most of them read its rooms."""

from collections.abc import Mapping
from typing import NamedTuple

from domain.banquet.decide.admission import require_organiser
from domain.banquet.guests import Guest, find_guests
from domain.banquet.state import Banquet
from domain.room.commands import GUEST, Actor
from domain.room.orders import TableId
from domain.room.state import Room
from infra.application.banquets.rooms import confirmed_rooms
from infra.application.log_queries import LogQueries
from infra.application.submissions import invalid_token
from infra.live.live_log import LiveLog
from infra.store.kinds import BANQUET


class TableCard(NamedTuple):
    """A room, with what it takes to watch it and to keep its score."""

    table: TableId
    room: Room
    code: str
    scorer_token: str | None


class BanquetQueries(LogQueries[Banquet]):
    __slots__ = ()

    kind = BANQUET

    def require_organiser(self, token: str | None) -> None:
        """Refuse any token but the organiser's or a cohost's."""
        require_organiser(self.state, self._holder_of(token))

    async def cards(self) -> list[TableCard]:
        """Return every table's, and then the final's."""
        cards = []
        for table, live in (await self._rooms()).items():
            scorer = live.state.banquet_scorer
            token = live.secret.token(live.state, scorer.id) if scorer else None
            cards.append(TableCard(table, live.state, live.code, token))
        return cards

    async def guests(self, wanted: str, token: str | None) -> list[tuple[Guest, str]]:
        """Return each with their room's code. Only a token's holder may search by a part."""
        by_part = self._holder_of(token) != GUEST
        rooms = await self._rooms()
        states = {table: live.state for table, live in rooms.items()}
        return [(x, rooms[x.table].code) for x in find_guests(states, wanted, by_part=by_part)]

    def _holder_of(self, token: str | None) -> Actor:
        if holder := self._live.secret.identify(self.state, token):
            return holder
        raise invalid_token(self.state)

    async def _rooms(self) -> Mapping[TableId, LiveLog[Room]]:
        tables = self.state.tables_and_final.values()
        self._queries.limits.charge_before_read(self._address, players=len(tables))
        return await confirmed_rooms(self._queries.cache, self._live, tables)
