"""Every read of a room. Each is charged to the client's address, by how much it has to read."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import NamedTuple

from domain.refusals import Refusal
from domain.room.entries import Record
from domain.room.state import Room
from infra import rate_limits
from infra.keys.keyring import Keyring
from infra.keys.room_codes import read_code
from infra.live.hub import Full, Hub
from infra.live.live_room import GoneReason, LiveRoom, Snapshot
from infra.live.room_cache import RoomCache, room_not_found
from infra.live.subscriber import Frames, Subscriber
from infra.rate_limits import RateLimits
from infra.store import history
from infra.store.log_store import LogStore

__all__ = ["Full", "GoneReason", "Page", "Queries", "RoomQueries", "Snapshot", "Subscriber"]


class Page(NamedTuple):
    """Some entries as they are stored, and the room's version when they were read."""

    lines: list[bytes]
    version: int


class Queries:
    def __init__(
        self, store: LogStore, cache: RoomCache, hub: Hub, keyring: Keyring, limits: RateLimits
    ) -> None:
        self.store = store
        self.cache = cache
        self.hub = hub
        self.keyring = keyring
        self.limits = limits

    def charge(self, address: str, entries: int = 0) -> None:
        """Count one read against an address, and one more for each 50 entries that it covers."""
        self.limits.charge_address(rate_limits.READS, address, 1 + entries // 50)

    async def find(self, typed_code: str, address: str) -> LiveRoom:
        """Return a room from the cache, where it may be stale. Only a command can use it so."""
        code = read_code(typed_code)
        if code is None:
            raise room_not_found()
        if code not in self.cache:
            self.charge(address)  # This limits how fast codes can be guessed, on any route.
        return await self.cache.unconfirmed(code)

    async def room(self, typed_code: str, address: str) -> "RoomQueries":
        """Return the queries on a room, which is at least as new as its log was at this call."""
        self.charge(address)
        live = await self.find(typed_code, address)
        await self.cache.confirm(live)
        return RoomQueries(self, live, address)

    async def watched_room(
        self, typed_code: str, address: str, subscription: ExitStack
    ) -> "RoomQueries":
        """As `room`, but the room is also kept up to date until `subscription` is closed."""
        self.charge(address)
        room = RoomQueries(self, live := await self.find(typed_code, address), address)
        subscription.enter_context(room.watching())
        await self.cache.confirm(live)
        return room

    async def public_keys(self, address: str) -> list[str]:
        self.charge(address)
        return await self.keyring.public_keys()


class RoomQueries:
    """One client's reads of one room."""

    __slots__ = ("_address", "_live", "_queries")

    def __init__(self, queries: Queries, live: LiveRoom, address: str) -> None:
        self._queries = queries
        self._live = live
        self._address = address

    @property
    def state(self) -> Room:
        return self._live.state

    async def at(self, seq: int | None) -> Snapshot:
        """Return the room just after the command that wrote an entry or, given None, as it is."""
        if seq is None or seq == self.state.version:
            return self._live.snapshot()
        self._require_within_log(seq)
        return self._live.snapshot(await self._replay_to(seq))

    async def game(self, number: int | None) -> Room:
        """Return the room at the end of an earlier game or, given None, as it is."""
        room = self.state
        if number is None or number == room.game:
            return room
        if number > room.game:
            raise Refusal(
                "cursor_ahead", f"There is no game {number} yet: this is game {room.game}."
            )
        return await self._replay_to(room.earlier_games[number - 1].version)

    async def entries(self, *, after: int, limit: int, wait: int = 0) -> Page:
        """Read a page of the log. If it would be empty, first wait up to `wait` seconds."""
        if wait and after == self.state.version:
            await self._wait_for_entries(wait)
        self._require_within_log(after)
        self._queries.charge(self._address, min(limit, self.state.version - after))
        lines = await self._queries.hub.read(self._live, after=after, limit=limit)
        return Page(lines, self.state.version)

    async def records(self, room: Room) -> AsyncIterator[list[Record]]:
        """Read the log up to a state of this room, a page at a time."""
        self._queries.charge(self._address, room.version)
        async for lines in self._queries.store.pages(room.id, through=room.version):
            yield history.read_records(lines)

    async def export(self, room: Room) -> AsyncGenerator[bytes, None]:
        """Read the log up to a state of this room as JSON Lines, followed by its seal."""
        self._queries.charge(self._address, room.version)
        seal = await self._queries.keyring.seal(room.id, room.version, room.hash)
        async for lines in self._queries.store.pages(room.id, through=room.version):
            yield b"\n".join(lines) + b"\n"
        yield seal.line + b"\n"

    def subscriber(self, frames: Frames, *, after: int, with_state: bool) -> Subscriber:
        """Return a cursor over the log. The room must come from `Queries.watched_room`."""
        # A tenth of the usual charge, as a whole hall of phones may reconnect at once.
        self._queries.charge(self._address, max(self.state.version - after, 0) // 10)
        return Subscriber(self._queries.hub, self._live, frames, after, with_state=with_state)

    @contextmanager
    def watching(self) -> Iterator[None]:
        with self._queries.limits.stream(self._address), self._queries.hub.watch(self._live):
            yield

    async def _replay_to(self, seq: int) -> Room:
        self._queries.charge(self._address, seq)
        return await history.load(self._queries.store, self.state.id, seq)

    async def _wait_for_entries(self, seconds: int) -> None:
        live, seen = self._live, self.state
        with self.watching(), suppress(TimeoutError):
            await self._queries.cache.confirm(live)
            assert live.feed
            async with asyncio.timeout(seconds):
                while live.state is seen and not live.gone and not self._queries.hub.draining:
                    await live.feed.wait()
        if live.gone:
            raise room_not_found()

    def _require_within_log(self, seq: int) -> None:
        if seq > self.state.version:
            raise Refusal(
                "cursor_ahead",
                f"This room's log ends at {self.state.version}. If you had more, the service was "
                "restored from a backup: read the log again from the start.",
            )
