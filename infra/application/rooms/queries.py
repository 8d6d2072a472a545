"""The reads that only a room has."""

from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import ExitStack
from typing import Final

from domain.messages import say
from domain.refusals import Refusal
from domain.room.decider import by_command
from domain.room.entries import Entry, Record
from domain.room.state import Room
from infra.application.logs.queries import LogQueries
from infra.errors import Unavailable
from infra.live.presence import PresenceCursor, WhoIsHere
from infra.store import history
from infra.store.kinds import ROOM

# Few enough to narrate without holding up other requests.
_ENTRIES_AT_A_TIME: Final = 200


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

    def keep_recent_states(self) -> None:
        self._live.keep_recent_states()

    async def commands(
        self, *, after: int, through: int
    ) -> AsyncGenerator[tuple[list[Entry], Room | None, Room], None]:
        """Yield each command that starts after a cursor, with the room before and after it."""
        if after >= through:
            return
        room = self._live.recent_state(after)
        if after and room is None:
            room = await self._logs.replay(self._live, after, self._address)
        seq, incomplete = room.version if room else 0, list[Record]()
        while seq < through:
            limit = min(_ENTRIES_AT_A_TIME, through - seq)
            lines = await self._logs.page(
                self._live, self._address, after=seq, limit=limit, prepaid=False
            )
            if not lines:
                raise Unavailable(say("The room's log changed while it was being read."))
            seq += len(lines)
            records = incomplete + history.read_records(ROOM, lines)
            incomplete = [record for record in records if record.entry.through > seq]
            complete = records[: len(records) - len(incomplete)]
            for command, before, state in by_command(complete, room):
                room = state
                if command[0].seq > after:
                    yield command, before, state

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
