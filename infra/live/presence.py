"""Who has a room's stream open, on this process and the others.

Streams only change counts in memory. `sync` shares the changes in batches, so a room whose screens
stay as they are costs nothing but its part of a periodic refresh.
"""

import asyncio
import time
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Final

from msgspec import Struct

from domain.room.state import Room
from infra.errors import Unavailable
from infra.live.live_log import LiveLog
from infra.postgres.batcher import Batcher
from infra.postgres.faults import Rejected
from infra.store.presence_store import PresenceStore, Watchers

SECONDS_BETWEEN_FRAMES: Final = 1.0
_READS_IN_A_BATCH: Final = 1000


class WhoIsHere(Struct, frozen=True):
    """Who is watching a room. It is a hint that anyone can give, and decides nothing."""

    players: tuple[str, ...]
    """The ids of the players for whom a stream is open with `as`, in seat order."""
    screens: int
    """How many streams are open, for a player or not."""


@dataclass(slots=True)
class Audience:
    """One room's streams on this process."""

    live: LiveLog[Room]
    screens: int = 0
    players: Counter[str] = field(default_factory=Counter)
    listeners: int = 0  # the streams that asked for presence frames
    # These are kept up to date only while there are listeners.
    elsewhere: Watchers = field(default_factory=Watchers)
    published: WhoIsHere | None = None
    published_at: float = 0
    # A new stream's first frame wasn't `published`, so it needs the next even if that is the same.
    must_publish: bool = False

    @property
    def here(self) -> Watchers:
        return Watchers(frozenset(self.players), self.screens)

    def now(self) -> WhoIsHere:
        return _describe(self.live, self.here.plus(self.elsewhere))


class PresenceTracker:
    def __init__(self, store: PresenceStore) -> None:
        self._store = store
        self._reads = Batcher(store.read, max_size=_READS_IN_A_BATCH)
        self._audiences: dict[str, Audience] = {}
        self._write_lock = asyncio.Lock()
        # The ids of the rooms that the next `sync` must write, read, and publish to listeners.
        self._changed_here: set[str] = set()
        self._changed_elsewhere: set[str] = set()
        self._unpublished: set[str] = set()

    def arrive(self, live: LiveLog[Room], player: str | None, *, listening: bool) -> Audience:
        """Count a stream, until `leave` is called with the same arguments."""
        audience = self._audiences.get(live.state.id)
        if audience is None:
            audience = self._audiences[live.state.id] = Audience(live)
        self._count(audience, player, listening, +1)
        return audience

    def leave(self, audience: Audience, player: str | None, listening: bool) -> None:
        self._count(audience, player, listening, -1)
        if not audience.screens:
            del self._audiences[audience.live.state.id]

    async def read(self, live: LiveLog[Room]) -> WhoIsHere:
        """Return who is here now, having asked the database about the other processes."""
        room_id = live.state.id
        elsewhere = await self._reads.submit(room_id)
        audience = self._audiences.get(room_id) or Audience(live)
        audience.elsewhere = elsewhere
        self._unpublished.add(room_id)
        return audience.now()

    def note_changes_elsewhere(self, room_ids: Iterable[str] | None = None) -> None:
        """Have the next `sync` read these rooms again or, given None, all of them."""
        self._changed_elsewhere |= self._audiences.keys() & (
            self._audiences if room_ids is None else room_ids
        )

    async def sync(self) -> None:
        written, self._changed_here = self._changed_here, set()
        read, self._changed_elsewhere = self._changed_elsewhere, set()
        try:
            await self._write(written, changed=True)
            if listening := self._with_listeners(read):
                found = await self._store.read(list(listening))
                for audience, elsewhere in zip(listening.values(), found, strict=True):
                    audience.elsewhere = elsewhere
        except (Unavailable, Rejected):  # It is rejected if a room is swept at the same moment.
            self._changed_here |= written
            self._changed_elsewhere |= read
        self._unpublished |= written | read
        self._publish()

    async def refresh(self) -> None:
        """Show that this process is alive, and notice the others that aren't.

        This also repairs whatever a restart or restore of the database has lost.
        """
        with suppress(Rejected):  # A room was swept at that moment. The next refresh is in time.
            await self._write(self._audiences, changed=False)
        await self._store.forget_dead_processes()
        self.note_changes_elsewhere()

    async def _write(self, room_ids: Iterable[str], *, changed: bool) -> None:
        # One at a time, or a refresh's older counts could overwrite those of a later sync.
        async with self._write_lock:
            await self._store.write(self._watchers_here(room_ids), changed=changed)

    def _count(self, audience: Audience, player: str | None, listening: bool, step: int) -> None:
        audience.screens += step
        audience.listeners += step * listening
        if player:
            audience.players[player] += step
            if not audience.players[player]:
                del audience.players[player]
        self._changed_here.add(audience.live.state.id)

    def _watchers_here(self, room_ids: Iterable[str]) -> dict[str, Watchers]:
        audiences = self._audiences
        return {x: audiences[x].here if x in audiences else Watchers() for x in room_ids}

    def _with_listeners(self, room_ids: Iterable[str]) -> dict[str, Audience]:
        audiences = self._audiences
        return {x: audiences[x] for x in room_ids if x in audiences and audiences[x].listeners}

    def _publish(self) -> None:
        now, waiting = time.monotonic(), set()
        for room_id, audience in self._with_listeners(self._unpublished).items():
            if now - audience.published_at < SECONDS_BETWEEN_FRAMES:
                waiting.add(room_id)
            elif (current := audience.now()) != audience.published or audience.must_publish:
                audience.published, audience.published_at = current, now
                audience.must_publish = False
                if audience.live.feed:
                    audience.live.feed.wake()
        self._unpublished = waiting


class PresenceCursor:
    """One stream's place in a room's presence, so that it gets at most one frame a second."""

    __slots__ = ("_audience", "_seen_published_at", "_sent", "_sent_at")

    def __init__(self, audience: Audience) -> None:
        self._audience = audience
        self._sent: WhoIsHere | None = None
        self._sent_at = 0.0
        self._seen_published_at: float | None = None

    def take(self) -> WhoIsHere | None:
        """Return the frame to send now, if there is one."""
        audience = self._audience
        if self._seen_published_at == audience.published_at:
            return None
        now = time.monotonic()
        if (too_soon := self._sent_at + SECONDS_BETWEEN_FRAMES - now) > 0:
            if audience.live.feed and audience.published != self._sent:
                audience.live.feed.wake_in(too_soon)
            return None
        current = audience.published if self._sent else audience.now()
        audience.must_publish |= current != audience.published
        self._seen_published_at = audience.published_at
        if current == self._sent:
            return None
        self._sent, self._sent_at = current, now
        return current


def _describe(live: LiveLog[Room], watchers: Watchers) -> WhoIsHere:
    seated = (player.id for player in live.state.seated)
    return WhoIsHere(tuple(x for x in seated if x in watchers.players), watchers.screens)
