"""The reads that rooms and banquets have in common: states, entries and streams."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator, Callable
from contextlib import ExitStack, suppress
from typing import Any, Final, Generic, NamedTuple, Self, TypeVar

from domain.log.decider import S
from domain.log.entries import Record
from domain.messages import say
from domain.refusals import Refusal
from domain.story.lines import Teller
from infra.application.logs.finder import LogFinder
from infra.errors import Unavailable
from infra.live.live_log import LiveLog, StateWithMetadata
from infra.live.subscriber import Extras, Frames, Subscriber
from infra.store import history
from infra.store.kinds import BANQUET, LogKind

# Few enough to narrate without holding up other requests.
_ENTRIES_AT_A_TIME: Final = 200

T = TypeVar("T")


class Page(NamedTuple):
    """Some entries as they are stored, and the log's version when they were read."""

    lines: list[bytes]
    version: int


class LogQueries(ABC, Generic[S]):
    """One client's reads of one log."""

    __slots__ = ("_address", "_live", "_logs")

    kind: LogKind[S]

    def __init__(self, logs: LogFinder, live: LiveLog[S], address: str) -> None:
        self._logs = logs
        self._live = live
        self._address = address

    @classmethod
    async def of(
        cls, logs: LogFinder, typed_code: str, address: str, subscription: ExitStack | None = None
    ) -> Self:
        """Return the queries on a state that is at least as new as its log was at this call.

        Given a `subscription`, it is also kept up to date until that is closed.
        """
        logs.charge(address)
        found = cls(logs, live := await logs.find(cls.kind, typed_code, address), address)
        if subscription is not None:
            found.watch(subscription)
        await logs.cache.confirm(live)
        return found

    async def in_thread(self, work: Callable[[], T]) -> T:
        """For work that would hold up other requests. The client pays for its time."""
        return await self._logs.limits.in_thread(self._address, work)

    async def at(self, seq: int | None) -> StateWithMetadata[S]:
        """Return the state just after the command that wrote an entry or, given None, as it is."""
        state = self.state
        self.charge(rows=self._rows)
        if seq is None or seq == state.version:
            return self._live.with_metadata()
        self.require_within_log(seq)
        return self._live.with_metadata(await self._logs.replay(self._live, seq, self._address))

    @property
    def state(self) -> S:
        return self._live.state

    @property
    @abstractmethod
    def _rows(self) -> int:
        """How many players or tables a view of the state lists."""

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
        lines = await self._logs.page(self._live, self._address, after=after, limit=limit)
        return Page(lines, self.state.version)

    def keep_recent_states(self) -> None:
        self._live.keep_recent_states()

    async def commands(
        self, *, after: int, through: int
    ) -> AsyncGenerator[tuple[list[Any], S | None, S], None]:
        """Yield each command that starts after a cursor, with the state before and after it."""
        if after >= through:
            return
        start = self._live.recent_state(after)
        if after and start is None:
            start = await self._logs.replay(self._live, after, self._address)
        seq, incomplete = start.version if start else 0, list[Record[Any]]()
        while seq < through:
            limit = min(_ENTRIES_AT_A_TIME, through - seq)
            lines = await self._logs.page(
                self._live, self._address, after=seq, limit=limit, prepaid=False
            )
            if not lines:
                raise Unavailable(say("The log changed while it was being read."))
            seq += len(lines)
            records = incomplete + history.read_records(self.kind, lines)
            incomplete = [record for record in records if record.entry.through > seq]
            complete = records[: len(records) - len(incomplete)]
            for command, before, state in self.kind.decider.by_command(complete, start):
                start = state
                if command[0].seq > after:
                    yield command, before, state

    @abstractmethod
    def narrator(self) -> Teller: ...

    async def throws_undone_since(self, state: S, after: int) -> set[int]:
        """Return the seqs, past `after`, of a state's standing throws that were later undone."""
        return set()

    def charge(self, *, entries: int = 0, rows: int = 0) -> None:
        """Charge for the size of a read. `of` has charged for the request itself."""
        self._logs.limits.charge_before_read(self._address, requests=0, entries=entries, rows=rows)

    def watch(self, subscription: ExitStack) -> None:
        """Keep the state up to date, and count this client as watching, until the stack closes."""
        at_a_banquet = self._live.kind is BANQUET or self._live.banquet is not None
        subscription.enter_context(
            self._logs.limits.stream(self._address, at_a_banquet=at_a_banquet)
        )
        subscription.enter_context(self._logs.hub.watch(self._live))

    async def wait_for_entries(self, seconds: int) -> None:
        live, seen = self._live, self.state
        with ExitStack() as subscription, suppress(TimeoutError):
            self.watch(subscription)
            await self._logs.cache.confirm(live)
            assert live.feed
            async with asyncio.timeout(seconds):
                while live.state is seen and not live.gone and not self._logs.hub.draining:
                    await live.feed.wait()
        if live.gone:
            raise live.kind.not_found()

    def require_within_log(self, seq: int) -> None:
        if seq > self.state.version:
            raise Refusal(
                "cursor_ahead",
                say(
                    "The log ends at {version}. If you had more, the service was "
                    "restored from a backup: read the log again from the start.",
                    version=self.state.version,
                ),
            )

    async def subscriber(
        self, frames: Frames, extras: Extras, *, after: int, known_hash: str | None = None
    ) -> Subscriber:
        """Return a cursor over the log. It must be watched first."""
        if extras.story:
            self.keep_recent_states()
        on_page = self._logs.charging(self._address, prepaid=True)
        subscriber = Subscriber(self._logs.hub, self._live, frames, after, on_page, extras)
        same_log = await self._has_entry(after, known_hash)
        if not same_log:
            subscriber.start_with_reset()
        # A tenth of the usual charge, as a whole hall of phones may reconnect at once.
        self.charge(entries=(self.state.version - after * same_log) // 10)
        return subscriber

    async def _has_entry(self, seq: int, entry_hash: str | None) -> bool:
        """Return whether the log reaches `seq` and, if a hash is given, has that entry there."""
        if seq > self.state.version:
            return False
        if not (seq and entry_hash):
            return True
        lines = await self._logs.hub.read(self._live, after=seq - 1, limit=1)
        return any(
            self._live.kind.decider.codec.read_record(line).entry.hash == entry_hash
            for line in lines
        )
