"""The rooms that this process has in memory, and how they are squared with the log."""

import asyncio
from collections.abc import Sequence
from typing import Final
from weakref import WeakValueDictionary

import structlog
from cachetools import LRUCache

from domain.refusals import Refusal
from domain.room.entries import Record
from domain.room.evolve import replay
from domain.room.state import Room
from infra import clock, metrics
from infra.keys.room_secret import RoomSecret
from infra.live.live_room import GoneReason, LiveRoom
from infra.store import history
from infra.store.log_store import Head, LogStore
from infra.tasks import SingleFlight

log = structlog.get_logger()

# A room's memory grows with its log, as undo needs every throw. The rest weighs as 50 entries.
_WEIGHT_OF_A_ROOM: Final = 50


def room_not_found() -> Refusal:
    return Refusal(
        "room_not_found",
        "There is no room with this code. Check it with the host: the room may have been deleted, "
        "or have expired.",
    )


class RoomCache:
    def __init__(self, store: LogStore, capacity: int) -> None:
        self._store = store
        self._recent: LRUCache[str, LiveRoom] = LRUCache(
            capacity, getsizeof=lambda live: min(live.state.version + _WEIGHT_OF_A_ROOM, capacity)
        )
        # A room that is being watched or commanded outlives its eviction, and stays the only copy.
        self._in_memory: WeakValueDictionary[str, LiveRoom] = WeakValueDictionary()
        self._loads: SingleFlight[LiveRoom] = SingleFlight()

    def __contains__(self, code: str) -> bool:
        return code in self._in_memory

    async def unconfirmed(self, code: str) -> LiveRoom:
        """Return a room that may be stale: fit only for an append, which Postgres checks."""
        return self._in_memory.get(code) or await self._loads.share(code, lambda: self._load(code))

    async def confirmed(self, code: str) -> LiveRoom:
        live = await self.unconfirmed(code)
        await self.confirm(live)
        return live

    async def confirm(self, live: LiveRoom) -> None:
        """Make the room at least as new as the log was when this was called, or refuse it."""
        known = live.state
        head = await self._store.head(live.code)
        worth_reading = _owes_watchers(live, head) or self._still_stands(live, head)
        if head and worth_reading and not _has_reached(live.state, head, known):
            async with live.catching_up:
                while not _has_reached(live.state, head, known):
                    if not await self._read_on(live):
                        break
        if not self._still_stands(live, head) or head is None:
            raise room_not_found()
        if live.state.hash == head.hash:
            live.ttl = head.expires_at - clock.from_instant(live.state.changed_at)

    async def outdated(self, rooms: Sequence[LiveRoom]) -> list[LiveRoom]:
        """Return those that differ from their logs, and drop those that have gone."""
        heads = await asyncio.gather(*(self._store.head(live.code) for live in rooms))
        return [
            live
            for live, head in zip(rooms, heads, strict=True)
            if _owes_watchers(live, head)
            or (self._still_stands(live, head) and head and head.hash != live.state.hash)
        ]

    async def drop_gone_rooms(self) -> None:
        await self.outdated(list(self._in_memory.values()))

    def advance(self, live: LiveRoom, base: Room, records: Sequence[Record]) -> Room:
        """Apply committed records to the state they follow, unless a reader got there first."""
        state = replay(records, base)
        if live.state is base:
            live.advance(state, [record.line for record in records])
            self._keep(live)
        return state

    def adopt(self, live: LiveRoom) -> LiveRoom:
        """Cache a room that was just opened or loaded, and return the process's one copy."""
        live = self._in_memory.setdefault(live.code, live)
        self._keep(live)
        metrics.CACHED_ROOMS.set(len(self._recent))
        return live

    def drop(self, live: LiveRoom, reason: GoneReason) -> None:
        live.end(reason)
        if self._in_memory.get(live.code) is live:
            del self._in_memory[live.code]
            self._recent.pop(live.code, None)
            metrics.CACHED_ROOMS.set(len(self._recent))

    def _keep(self, live: LiveRoom) -> None:
        """Mark the room as just used, and weigh it again."""
        if not live.gone:
            self._recent[live.code] = live

    def _still_stands(self, live: LiveRoom, head: Head | None) -> bool:
        if head is None or head.id != live.state.id:
            swept = live.expiry_of(live.state) <= clock.now()
            self.drop(live, "expired" if swept else "deleted")
        elif not head.live:
            self.drop(live, "deleted" if head.deleted else "expired")
        return not live.gone

    async def _load(self, code: str) -> LiveRoom:
        head = await self._store.head(code)
        if head is None or not head.live:
            raise room_not_found()
        state = await history.load(self._store, head.id, head.version)
        ttl = head.expires_at - clock.from_instant(state.changed_at)
        return self.adopt(LiveRoom(code, RoomSecret(head.secret), state, ttl))

    async def _read_on(self, live: LiveRoom) -> bool:
        """Take in the next page of the log. Return False if the room is now at its end."""
        base = live.state
        records = await history.commands_after(self._store, base)
        if records is None:
            await self._rebuild(live)
        elif records:
            self.advance(live, base, records)
        return bool(records)

    async def _rebuild(self, live: LiveRoom) -> None:
        head = await self._store.head(live.code)
        if not self._still_stands(live, head) or head is None:
            raise room_not_found()
        log.warning("log rewound", room=head.id, was=live.state.version, now=head.version)
        live.rewind(await history.load(self._store, head.id, head.version))
        self._keep(live)


def _owes_watchers(live: LiveRoom, head: Head | None) -> bool:
    """Even if the room has just gone, they get its last entries before they are told."""
    return bool(live.feed and head and head.id == live.state.id and head.hash != live.state.hash)


def _has_reached(state: Room, head: Head, known: Room) -> bool:
    """Being ahead is fine if we moved on while the head was read. Otherwise it means a restore."""
    return state.hash == head.hash or (state is not known and state.version > head.version)
