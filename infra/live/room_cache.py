"""Caches rooms, and checks them against Postgres."""

from collections.abc import Sequence
from typing import Final
from weakref import WeakValueDictionary

import structlog
from cachetools import LRUCache

from domain.messages import say
from domain.refusals import Refusal
from domain.room.evolve import replay
from domain.room.state import Room
from domain.room.step import Step
from infra import clock, metrics
from infra.keys.room_secret import RoomSecret
from infra.live.live_room import GoneReason, LiveRoom
from infra.store import history
from infra.store.log_store import Head, LogStore, OnPage
from infra.tasks import SingleFlight

log = structlog.get_logger()

# The cache's size is counted in entries, because a room keeps every throw for undo and so grows
# with its log. A room's fixed overhead counts as this many.
_ROOM_OVERHEAD: Final = 50


def room_not_found() -> Refusal:
    return Refusal(
        "room_not_found",
        say(
            "There is no room with this code. Check it with the host: the room may have been "
            "deleted, or have expired."
        ),
    )


class RoomCache:
    def __init__(self, store: LogStore, capacity: int) -> None:
        self._store = store
        self._recent: LRUCache[str, LiveRoom] = LRUCache(
            capacity, getsizeof=lambda live: min(live.state.version + _ROOM_OVERHEAD, capacity)
        )
        # A room that is evicted while in use stays here, so the process never has two copies of it.
        self._in_memory: WeakValueDictionary[str, LiveRoom] = WeakValueDictionary()
        self._loads: SingleFlight[LiveRoom] = SingleFlight()

    def __contains__(self, code: str) -> bool:
        return code in self._in_memory

    async def unconfirmed(self, code: str, on_page: OnPage = None) -> LiveRoom:
        """Return a room that may be stale. Only an append, which Postgres checks, may use it.

        `on_page` is given each page that is read, if this call is the one that loads the room.
        """
        if live := self._recent.get(code):  # This also marks it as just used.
            return live
        if live := self._in_memory.get(code):
            return self.add(live)
        return await self._loads.share(code, lambda: self._load(code, on_page))

    async def confirmed(self, code: str) -> LiveRoom:
        live = await self.unconfirmed(code)
        await self.confirm(live)
        return live

    async def confirm(self, live: LiveRoom) -> None:
        """Bring the room up to at least where its log was at this call, or raise room_not_found."""
        state_before_read = live.state
        head = await self._store.head(live.code)
        needs_catch_up = _watchers_are_behind(live, head) or self._keep_if_it_exists(live, head)
        if head and needs_catch_up and not _has_reached(live.state, head, state_before_read):
            async with live.catch_up_lock:
                while not _has_reached(live.state, head, state_before_read):
                    if not await self._read_next_page(live):
                        break
        if not self._keep_if_it_exists(live, head) or head is None:
            raise room_not_found()
        if live.state.hash == head.hash:
            live.ttl = head.expires_at - clock.from_instant(live.state.changed_at)

    async def outdated(self, rooms: Sequence[LiveRoom]) -> list[LiveRoom]:
        """Return the rooms that are behind their logs, and drop any that are deleted or expired."""
        by_code, behind = {live.code: live for live in rooms}, []
        async for code, head in self._store.heads(list(by_code)):
            live = by_code[code]
            if _watchers_are_behind(live, head) or (
                self._keep_if_it_exists(live, head) and head and head.hash != live.state.hash
            ):
                behind.append(live)
        return behind

    async def drop_gone_rooms(self) -> None:
        await self.outdated(list(self._in_memory.values()))

    def advance(self, live: LiveRoom, base: Room, committed: Step) -> None:
        """Move a room on from `base`, unless another task has already done so."""
        if live.state is base:
            live.advance(committed.room, [record.line for record in committed.records])
            self._touch(live)

    def add(self, live: LiveRoom) -> LiveRoom:
        """Cache a room that was just opened or loaded, and return the process's one copy."""
        live = self._in_memory.setdefault(live.code, live)
        self._touch(live)
        metrics.CACHED_ROOMS.set(len(self._recent))
        return live

    def drop(self, live: LiveRoom, reason: GoneReason) -> None:
        live.end(reason)
        if self._in_memory.get(live.code) is live:
            del self._in_memory[live.code]
            self._recent.pop(live.code, None)
            metrics.CACHED_ROOMS.set(len(self._recent))

    def _touch(self, live: LiveRoom) -> None:
        """Mark the room as just used, and update its size in the cache."""
        if not live.gone:
            self._recent[live.code] = live

    def _keep_if_it_exists(self, live: LiveRoom, head: Head | None) -> bool:
        """Return whether the room still exists. If it doesn't, drop it from the cache."""
        if head is None or head.id != live.state.id:
            swept = live.expiry_of(live.state) <= clock.now()
            self.drop(live, "expired" if swept else "deleted")
        elif not head.live:
            self.drop(live, "deleted" if head.deleted else "expired")
        return not live.gone

    async def _load(self, code: str, on_page: OnPage) -> LiveRoom:
        head = await self._store.head(code)
        if head is None or not head.live:
            raise room_not_found()
        state = await history.load(self._store, head.id, head.version, on_page)
        ttl = head.expires_at - clock.from_instant(state.changed_at)
        return self.add(LiveRoom(code, RoomSecret(head.secret), state, ttl))

    async def _read_next_page(self, live: LiveRoom) -> bool:
        """Apply the next page of the log. Return False if there was nothing more to apply."""
        base = live.state
        records = await history.commands_after(self._store, base)
        if records is None:
            await self._rebuild(live)
        elif records:
            self.advance(live, base, Step(records, replay(records, base)))
        return bool(records)

    async def _rebuild(self, live: LiveRoom) -> None:
        head = await self._store.head(live.code)
        if not self._keep_if_it_exists(live, head) or head is None:
            raise room_not_found()
        log.warning("log rewound", room=head.id, was=live.state.version, now=head.version)
        live.rewind(await history.load(self._store, head.id, head.version))
        self._touch(live)


def _watchers_are_behind(live: LiveRoom, head: Head | None) -> bool:
    """Subscribers get a room's last entries before `gone`, so this ignores deletion and expiry."""
    return bool(live.feed and head and head.id == live.state.id and head.hash != live.state.hash)


def _has_reached(state: Room, head: Head, state_before_read: Room) -> bool:
    """Whether a state is at least as new as the head.

    A state past the head is fine if it advanced during that read. If it was past the head already,
    the database has been restored to an earlier point.
    """
    return state.hash == head.hash or (
        state is not state_before_read and state.version > head.version
    )
