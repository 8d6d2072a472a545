"""The reads that only a room has."""

from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import ExitStack
from itertools import takewhile

from domain.disputes.interventions import RoomHistory
from domain.log.actors import Actor
from domain.messages import say
from domain.refusals import Refusal
from domain.room.entries import Record
from domain.room.state import Room
from domain.story.narrator import Narrator
from infra.application.logs.queries import LogQueries
from infra.application.logs.submissions import invalid_token
from infra.application.rooms.forecast_frames import Encode, ForecastFrames
from infra.application.rooms.of_a_banquet import banquet_of
from infra.application.rooms.tokens import holder_of
from infra.live.presence import PresenceCursor, WhoIsHere
from infra.store import history
from infra.store.kinds import ROOM


class RoomQueries(LogQueries[Room]):
    __slots__ = ()

    kind = ROOM

    @property
    def _rows(self) -> int:
        return len(self.state.players)

    async def game(self, number: int | None) -> Room:
        """Return the room at the end of an earlier game or, given None, as it is."""
        if number is None or number == self.state.game:
            return self.state
        return await self._logs.replay(self._live, self.span_of(number)[1], self._address)

    def span_of(self, game: int) -> tuple[int, int]:
        """Return the room's version before a game, and its last version in that game."""
        room = self.state
        if game > room.game:
            raise Refusal(
                "cursor_ahead",
                say(
                    "There is no game {number} yet: this is game {game}.",
                    number=game,
                    game=room.game,
                ),
            )
        versions = [0, *(earlier.version for earlier in room.earlier_games), room.version]
        return versions[game - 1], versions[game]

    async def records(self, room: Room) -> AsyncIterator[list[Record]]:
        """Read the log up to a state of this room, a page at a time."""
        async for lines in self._logs.pages(room.id, room.version, self._address):
            yield history.read_records(ROOM, lines)

    async def history(self) -> RoomHistory:
        found = RoomHistory()
        async for records in self.records(self.state):
            found.read(record.entry for record in records)
        return found

    async def count_other_tables(self) -> int:
        """Those of the room's banquet, if it has one."""
        if not self._live.banquet:
            return 0
        banquet = await banquet_of(self._logs.cache, self._live)
        return sum(x.room != self.state.id for x in banquet.state.tables_and_final.values())

    def narrator(self) -> Narrator:
        return Narrator(cites_log=False, labels={x.id: x.label for x in self.state.helpers})

    async def throws_undone_since(self, state: Room, after: int) -> set[int]:
        def standing(room: Room) -> set[int]:
            return set(takewhile(lambda seq: seq > after, (x.seq for x in room.throws or ())))

        stood = standing(state)
        if not stood or state.version == self.span_of(state.game)[1]:
            return set()
        return stood - standing(await self.game(state.game))

    async def holder_of(self, token: str | None) -> Actor:
        if actor := (await holder_of(self._logs.cache, self._live, self.state, token)).actor:
            return actor
        raise invalid_token(self.state)

    def follow_forecast(
        self, subscription: ExitStack, frames: ForecastFrames, encode: Encode
    ) -> None:
        subscription.enter_context(frames.following(self._live, encode))

    async def export(self, room: Room) -> AsyncGenerator[bytes, None]:
        """Read the log up to a state of this room as JSON Lines, followed by its seal."""
        pages = self._logs.pages(room.id, room.version, self._address)
        seal = await self._logs.keyring.seal(room.id, room.version, room.hash)
        async for lines in pages:
            yield b"\n".join(lines) + b"\n"
        yield seal.line + b"\n"

    async def who_is_here(self) -> WhoIsHere:
        return await self._logs.presence.read(self._live)

    async def attend(
        self, subscription: ExitStack, player: str | None, *, listening: bool
    ) -> PresenceCursor | None:
        """Count a screen, for `player` if there is one, until the stack closes.

        If it is `listening` for presence frames, return its cursor over them.
        """
        tracker, seat = self._logs.presence, self.state.find(player or "")
        player = seat.id if seat else None
        audience = tracker.arrive(self._live, player, listening=listening)
        subscription.callback(tracker.leave, audience, player, listening)
        if listening and audience.listeners == 1:
            await self.who_is_here()  # Nobody has been following the other processes.
        return PresenceCursor(audience) if listening else None
