"""The reads that only a banquet has. Most of them read its rooms."""

from collections.abc import AsyncGenerator, Sequence
from typing import Final, NamedTuple

from domain.banquet.decide.admission import require_organiser_or_cohost
from domain.banquet.state import Banquet, Table
from domain.disputes.interventions import RoomHistory
from domain.log.actors import Actor
from domain.messages import say
from domain.room.orders import TableId
from domain.room.state import Room
from domain.story.banquet import BanquetNarrator
from infra.application.banquets.guests import Guests, RecentRooms
from infra.application.logs.queries import LogQueries
from infra.application.logs.submissions import invalid_token
from infra.application.rooms.of_a_banquet import Rooms, confirmed_rooms
from infra.errors import Unavailable
from infra.keys.seals import SealedHead
from infra.store import history
from infra.store.kinds import BANQUET, ROOM

# Checking a room against the database costs as much as showing this many rows.
_ROWS_FOR_A_ROOM: Final = 3


class TableCard(NamedTuple):
    """A room, with what it takes to watch it and to keep its score."""

    table: Table
    room: Room | None  # None if its log can't be read
    code: str
    scorer_token: str | None


class BanquetQueries(LogQueries[Banquet]):
    __slots__ = ()

    kind = BANQUET

    @property
    def _rows(self) -> int:
        return len(self.state.tables)

    def narrator(self) -> BanquetNarrator:
        return BanquetNarrator()

    def require_organiser_or_cohost(self, token: str | None) -> None:
        require_organiser_or_cohost(self.state, self.holder_of(token))

    async def cards(self) -> list[TableCard]:
        """Return every table's, and then the final's."""
        tables, rooms, cards = self.state.tables_and_final, await self._rooms(), []
        for table in tables.values():
            if live := rooms.read.get(table.id):
                scorer = live.state.banquet_scorer
                token = live.secret.token(live.state, scorer.id) if scorer else None
                cards.append(TableCard(table, live.state, live.code, token))
            elif table.id in rooms.unreadable:
                cards.append(TableCard(table, None, self._live.code_of(table.room), None))
        return cards

    async def guests(self, recent: RecentRooms | None = None) -> Guests:
        """Given `recent`, it may miss what another process did at a table in the last second."""
        state = self.state
        key = self._live, state.hash
        if recent is None or (rooms := recent.get(key)) is None:
            rooms = await self._rooms()
            if recent is not None:
                recent[key] = rooms
        self.charge(rows=len(rooms.read))
        return Guests(self._live, state, rooms)

    async def rooms_with_players(self) -> dict[TableId, Room]:
        """Return the rooms that can be read, charged as a read of all their seats."""
        rooms = (await self._rooms()).states
        players = sum(len(room.players) for room in rooms.values())
        self.charge(rows=players)
        return rooms

    async def histories(self) -> tuple[list[RoomHistory], list[TableId]]:
        """Return those of the tables and the final, and the tables whose logs can't be read."""
        rooms, found = await self._rooms(), []
        for room in rooms.states.values():
            found.append(RoomHistory())
            self.charge()  # The pages are charged after they are read, which never refuses.
            async for lines in self._logs.pages(
                room.id, room.version, self._address, prepaid=False
            ):
                found[-1].read(record.entry for record in history.read_records(ROOM, lines))
        return found, list(rooms.unreadable)

    async def heads(self) -> tuple[SealedHead, list[SealedHead]]:
        """Return where the banquet's log ends, and where each room's does, at one moment.

        One statement reads them all. Otherwise a report could be ahead of its room, or a room
        could have taken an order that is not yet in the banquet's log.
        """
        while True:
            rooms = self.state.rooms
            self.charge(rows=_ROWS_FOR_A_ROOM * len(rooms))
            codes = [self._live.code, *map(self._live.code_of, rooms)]
            heads = [head async for _, head in self._logs.store.heads(codes) if head]
            await self._logs.cache.confirm(self._live)
            if self.state.rooms == rooms:  # If not, a room was opened meanwhile.
                break
        if len(heads) < len(codes):
            raise Unavailable(say("The log went away while it was being read."))
        own, *others = (SealedHead(head.id, head.version, head.hash) for head in heads)
        return own, others

    async def export(
        self, own: SealedHead, rooms: Sequence[SealedHead]
    ) -> AsyncGenerator[bytes, None]:
        """Read the logs up to these heads as JSON Lines, followed by their seal."""
        seal = await self._logs.keyring.seal_banquet(own, rooms)
        for head in (own, *rooms):
            # All the logs together could cost more than an address may spend in advance.
            pages = self._logs.pages(head.id, head.version, self._address, prepaid=False)
            async for lines in pages:
                yield b"\n".join(lines) + b"\n"
        yield seal.line + b"\n"

    def holder_of(self, token: str | None) -> Actor:
        if holder := self._live.secret.identify(self.state, token):
            return holder
        raise invalid_token(self.state)

    async def _rooms(self) -> Rooms:
        tables = self.state.tables_and_final.values()
        self.charge(rows=_ROWS_FOR_A_ROOM * len(tables))
        on_page = self._logs.charging(self._address, prepaid=False)
        return await confirmed_rooms(self._logs.cache, self._live, tables, on_page)
