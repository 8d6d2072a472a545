"""Every read of a room. Each is charged to the client's address, by how much it has to read."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import ExitStack, suppress
from functools import partial
from typing import Final, NamedTuple

from domain.forecast.outlook import Outlook
from domain.messages import say
from domain.refusals import Refusal
from domain.room.entries import Entry, Record, read_record
from domain.room.evolve import by_command
from domain.room.state import Room
from infra.application.forecasts import Forecasts
from infra.errors import Unavailable
from infra.keys.keyring import Keyring
from infra.keys.room_codes import read_code
from infra.live.hub import Full, Hub
from infra.live.live_room import GoneReason, LiveRoom, Snapshot
from infra.live.presence import PresenceCursor, PresenceTracker, WhoIsHere
from infra.live.room_cache import RoomCache, room_not_found
from infra.live.subscriber import Frames, Subscriber
from infra.rate_limits import RateLimits
from infra.store import history
from infra.store.log_store import LogStore

__all__ = [
    "Full",
    "GoneReason",
    "Page",
    "Queries",
    "RoomQueries",
    "Snapshot",
    "Subscriber",
    "WhoIsHere",
]


# Few enough to narrate without holding up other requests.
_ENTRIES_AT_A_TIME: Final = 200


class Page(NamedTuple):
    """Some entries as they are stored, and the room's version when they were read."""

    lines: list[bytes]
    version: int


class Queries:
    def __init__(
        self,
        store: LogStore,
        cache: RoomCache,
        hub: Hub,
        presence: PresenceTracker,
        keyring: Keyring,
        limits: RateLimits,
    ) -> None:
        self.store = store
        self.cache = cache
        self.hub = hub
        self.presence = presence
        self.keyring = keyring
        self.limits = limits
        self.forecasts = Forecasts(limits)

    def charge(self, address: str, entries: int = 0) -> None:
        """Charge an address for a read that is as much work as going through so many entries."""
        self.limits.charge_before_read(address, entries=entries)

    async def find(self, typed_code: str, address: str) -> LiveRoom:
        """Return a room that may be stale. Confirm it before a read. An append checks itself."""
        code = read_code(typed_code)
        if code is None:
            raise room_not_found()
        if code not in self.cache:
            self.charge(address)  # This limits how fast codes can be guessed, on any route.
        on_page = partial(self.limits.charge_after_read, address, prepaid=False)
        return await self.cache.unconfirmed(code, on_page)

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
        room.watch(subscription)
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
        self._queries.limits.charge_before_read(self._address, players=len(self.state.players))
        if seq is None or seq == self.state.version:
            return self._live.snapshot()
        self.require_within_log(seq)
        return self._live.snapshot(await self._replay_to(seq))

    async def game(self, number: int | None) -> Room:
        """Return the room at the end of an earlier game or, given None, as it is."""
        if number is None or number == self.state.game:
            return self.state
        return await self._replay_to(self.span_of(number)[1])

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

    async def forecast(self, room: Room) -> Outlook:
        """Forecast the game from a state of this room."""
        return await self._queries.forecasts.of_room(room, self._address)

    async def entries(
        self, *, after: int, limit: int, wait: int = 0, known_hash: str | None = None
    ) -> Page:
        """Read a page of the log. If it would be empty, first wait up to `wait` seconds."""
        if wait and after == self.state.version and known_hash in (None, self.state.hash):
            await self.wait_for_entries(wait)
        self.require_within_log(after)
        if not await self._has_entry(after, known_hash):
            raise Refusal(
                "cursor_ahead",
                say(
                    "Entry {after} is not the one that you have, as the service was restored "
                    "from a backup. Read the log again from the start.",
                    after=after,
                ),
            )
        self._queries.charge(self._address, min(limit, self.state.version - after))
        lines = await self._queries.hub.read(self._live, after=after, limit=limit)
        self._charge_for_page(lines)
        return Page(lines, self.state.version)

    async def records(self, room: Room) -> AsyncIterator[list[Record]]:
        """Read the log up to a state of this room, a page at a time."""
        self._queries.charge(self._address, room.version)
        async for lines in self._queries.store.pages(
            room.id, through=room.version, on_page=self._charge_for_page
        ):
            yield history.read_records(lines)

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
            room = await self._replay_to(after)
        seq, incomplete = room.version if room else 0, list[Record]()
        while seq < through:
            limit = min(_ENTRIES_AT_A_TIME, through - seq)
            lines = await self._queries.hub.read(self._live, after=seq, limit=limit)
            if not lines:
                raise Unavailable(say("The room's log changed while it was being read."))
            self._queries.limits.charge_after_read(self._address, lines, prepaid=False)
            seq += len(lines)
            records = incomplete + history.read_records(lines)
            incomplete = [record for record in records if record.entry.through > seq]
            complete = records[: len(records) - len(incomplete)]
            for command, before, state in by_command(complete, room):
                room = state
                if command[0].seq > after:
                    yield command, before, state

    async def export(self, room: Room) -> AsyncGenerator[bytes, None]:
        """Read the log up to a state of this room as JSON Lines, followed by its seal."""
        self._queries.charge(self._address, room.version)
        seal = await self._queries.keyring.seal(room.id, room.version, room.hash)
        async for lines in self._queries.store.pages(
            room.id, through=room.version, on_page=self._charge_for_page
        ):
            yield b"\n".join(lines) + b"\n"
        yield seal.line + b"\n"

    async def who_is_here(self) -> WhoIsHere:
        return await self._queries.presence.read(self._live)

    async def attend(
        self, subscription: ExitStack, player: str | None, *, listening: bool
    ) -> PresenceCursor | None:
        """Count a screen, for `player` if there is one, until the stack closes.

        If it is `listening` for presence frames, return its cursor over them.
        """
        tracker, seat = self._queries.presence, self.state.find(player or "")
        player = seat.id if seat else None
        audience = tracker.arrive(self._live, player, listening=listening)
        subscription.callback(tracker.leave, audience, player, listening)
        if listening and audience.listeners == 1:
            await self.who_is_here()  # Nobody has been following the other processes.
        return PresenceCursor(audience) if listening else None

    async def subscriber(
        self,
        frames: Frames,
        *,
        after: int,
        with_state: bool,
        presence: PresenceCursor | None,
        known_hash: str | None = None,
    ) -> Subscriber:
        """Return a cursor over the log. The room must come from `Queries.watched_room`."""
        subscriber = Subscriber(
            self._queries.hub,
            self._live,
            frames,
            after,
            self._charge_for_page,
            with_state=with_state,
            presence=presence,
        )
        same_log = await self._has_entry(after, known_hash)
        if not same_log:
            subscriber.start_with_reset()
        # A tenth of the usual charge, as a whole hall of phones may reconnect at once.
        self._queries.charge(self._address, (self.state.version - after * same_log) // 10)
        return subscriber

    def watch(self, subscription: ExitStack) -> None:
        """Keep the room up to date, and count this client as watching, until the stack closes."""
        subscription.enter_context(self._queries.limits.stream(self._address))
        subscription.enter_context(self._queries.hub.watch(self._live))

    async def wait_for_entries(self, seconds: int) -> None:
        live, seen = self._live, self.state
        with ExitStack() as subscription, suppress(TimeoutError):
            self.watch(subscription)
            await self._queries.cache.confirm(live)
            assert live.feed
            async with asyncio.timeout(seconds):
                while live.state is seen and not live.gone and not self._queries.hub.draining:
                    await live.feed.wait()
        if live.gone:
            raise room_not_found()

    def require_within_log(self, seq: int) -> None:
        if seq > self.state.version:
            raise Refusal(
                "cursor_ahead",
                say(
                    "This room's log ends at {version}. If you had more, the service was "
                    "restored from a backup: read the log again from the start.",
                    version=self.state.version,
                ),
            )

    def _charge_for_page(self, lines: list[bytes]) -> None:
        self._queries.limits.charge_after_read(self._address, lines)

    async def _has_entry(self, seq: int, entry_hash: str | None) -> bool:
        """Return whether the log reaches `seq` and, if a hash is given, has that entry there."""
        if seq > self.state.version:
            return False
        if not (seq and entry_hash):
            return True
        lines = await self._queries.hub.read(self._live, after=seq - 1, limit=1)
        return any(read_record(line).entry.hash == entry_hash for line in lines)

    async def _replay_to(self, seq: int) -> Room:
        self._queries.charge(self._address, seq)
        return await history.load(self._queries.store, self.state.id, seq, self._charge_for_page)
