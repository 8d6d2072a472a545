"""The reads that rooms and banquets have in common: states, entries and streams."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import ExitStack, suppress
from typing import Generic, NamedTuple, Self

from domain.messages import say
from domain.refusals import Refusal
from domain.room.state import Room
from infra.application.queries import Queries
from infra.live.live_log import LiveLog, Snapshot
from infra.live.presence import PresenceCursor
from infra.live.state_frames import StateCursor
from infra.live.subscriber import Frames, Subscriber
from infra.store import history
from infra.store.kinds import BANQUET, LogKind, S


class Page(NamedTuple):
    """Some entries as they are stored, and the log's version when they were read."""

    lines: list[bytes]
    version: int


class LogQueries(Generic[S]):
    """One client's reads of one log."""

    __slots__ = ("_address", "_live", "_queries")

    kind: LogKind[S]

    def __init__(self, queries: Queries, live: LiveLog[S], address: str) -> None:
        self._queries = queries
        self._live = live
        self._address = address

    @classmethod
    async def of(
        cls, queries: Queries, typed_code: str, address: str, subscription: ExitStack | None = None
    ) -> Self:
        """Return the queries on a state that is at least as new as its log was at this call.

        Given a `subscription`, it is also kept up to date until that is closed.
        """
        queries.charge(address)
        found = cls(queries, live := await queries.find(cls.kind, typed_code, address), address)
        if subscription is not None:
            found.watch(subscription)
        await queries.cache.confirm(live)
        return found

    async def at(self, seq: int | None) -> Snapshot[S]:
        """Return the state just after the command that wrote an entry or, given None, as it is."""
        state = self.state
        rows = len(state.players if isinstance(state, Room) else state.tables)
        self._queries.limits.charge_before_read(self._address, players=rows)
        if seq is None or seq == state.version:
            return self._live.snapshot()
        self.require_within_log(seq)
        return self._live.snapshot(await self._replay_to(seq))

    @property
    def state(self) -> S:
        return self._live.state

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

    def watch(self, subscription: ExitStack) -> None:
        """Keep the state up to date, and count this client as watching, until the stack closes."""
        at_a_banquet = self._live.kind is BANQUET or self._live.banquet is not None
        subscription.enter_context(
            self._queries.limits.stream(self._address, at_a_banquet=at_a_banquet)
        )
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
            raise live.kind.not_found()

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

    async def subscriber(
        self,
        frames: Frames,
        *,
        after: int,
        states: StateCursor | None,
        presence: PresenceCursor | None = None,
        known_hash: str | None = None,
    ) -> Subscriber:
        """Return a cursor over the log. It must be watched first."""
        subscriber = Subscriber(
            self._queries.hub,
            self._live,
            frames,
            after,
            self._charge_for_page,
            states=states,
            presence=presence,
        )
        same_log = await self._has_entry(after, known_hash)
        if not same_log:
            subscriber.start_with_reset()
        # A tenth of the usual charge, as a whole hall of phones may reconnect at once.
        self._queries.charge(self._address, (self.state.version - after * same_log) // 10)
        return subscriber

    def _charge_for_page(self, lines: list[bytes]) -> None:
        self._queries.limits.charge_after_read(self._address, lines)

    async def _has_entry(self, seq: int, entry_hash: str | None) -> bool:
        """Return whether the log reaches `seq` and, if a hash is given, has that entry there."""
        if seq > self.state.version:
            return False
        if not (seq and entry_hash):
            return True
        lines = await self._queries.hub.read(self._live, after=seq - 1, limit=1)
        return any(self._live.kind.read_record(line).entry.hash == entry_hash for line in lines)

    async def _replay_to(self, seq: int) -> S:
        self._queries.charge(self._address, seq)
        return await history.load(
            self._queries.store, self._live.kind, self.state.id, seq, self._charge_for_page
        )

    def _pages(self, log_id: str, through: int) -> AsyncIterator[list[bytes]]:
        """Read a log from its start. Charge the address for `through` entries first."""
        return self._queries.store.pages(log_id, through=through, on_page=self._charge_for_page)
