"""Commits what has been decided, to the store and then to the cache."""

from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from typing import Any, Final, Generic, NamedTuple

from domain.banquet.guests.changes import NamedChange
from domain.banquet.orders import TableResult
from domain.counts import counted_as
from domain.log.decider import S
from domain.log.entries import Record
from infra import clock
from infra.keys.idempotency import IdempotencyKey
from infra.live.live_log import LiveLog
from infra.live.log_cache import LogCache
from infra.postgres.tables import NEVER
from infra.postgres.transaction import Transaction
from infra.store.appends import Append, Deletion, Opening
from infra.store.citations import Citation
from infra.store.due_work import Schedule
from infra.store.log_store import LogStore
from infra.telemetry import metrics, tracing

_CLOCK_SKEW: Final = timedelta(seconds=5)


class Change(NamedTuple, Generic[S]):
    """What a command does to one log. `before` is None for a log that it opens."""

    live: LiveLog[S]
    before: S | None
    records: Sequence[Record[Any]]
    after: S
    deleted: bool = False


class Decision(NamedTuple, Generic[S]):
    change: Change[S]
    to_its_rooms: Sequence[Change[Any]] = ()  # a banquet's, committed with `change` or not at all
    dry_run: bool = False
    cites: Sequence[Citation] = ()  # other logs that it was decided on, and doesn't change
    unread_to_delete: Sequence[str] = ()  # the codes of a banquet's rooms that can't be read
    results: Sequence[TableResult] = ()  # of a banquet's orders that changed nothing
    guest_changes: Sequence[NamedChange] = ()  # of a banquet's dry run


class LogWriter:
    def __init__(self, store: LogStore, cache: LogCache, ttl: timedelta) -> None:
        self.ttl = ttl
        # Called with the due work that an append has written, once it is committed.
        self.on_scheduled: Callable[[Schedule], None] = lambda schedule: None
        self._store = store
        self._cache = cache

    async def create(self, decision: Decision[S], key: IdempotencyKey | None) -> LiveLog[S] | None:
        """Open a log. Return None if a code is taken, or a concurrent duplicate used the key."""
        change, rooms = decision.change, decision.to_its_rooms
        with tracing.span("append"):
            if not await self._store.create(self._opening(change, key), *map(self._opening, rooms)):
                return None
        _count(decision)
        for room in rooms:
            self._cache.add(room.live)
        return self._cache.add(change.live)

    async def commit(
        self, decision: Decision[S], key: IdempotencyKey | None, transaction: Transaction | None
    ) -> bool:
        """Return False on a lost race."""
        change, rooms = decision.change, decision.to_its_rooms
        append = self._append(change, key, decision.cites)
        with tracing.span("append"):
            if rooms or decision.unread_to_delete or transaction:
                won = await self._commit_together(append, decision, transaction)
            else:
                won = await self._store.append(append)
        if not won:
            metrics.CONFLICTS.inc()
            return False
        _count(decision)
        if not change.live.banquet:
            active_until = clock.from_instant(change.live.kind.active_until(change.after))
            change.live.ttl = append.expires_at - active_until
        for live, before, records, after, deleted in (change, *rooms):
            if deleted:
                self._cache.drop(live, "deleted")
            elif before:
                self._cache.advance(live, before, records, after)
            else:
                self._cache.add(live)
        if append.schedule:
            self.on_scheduled(append.schedule)
        return True

    async def delete(self, live: LiveLog[S], state: S) -> bool:
        """Return False on a lost race."""
        deleted = await self._store.delete(state.id, state.hash)
        if deleted:
            self._cache.drop(live, "deleted")
        return deleted

    async def _commit_together(
        self, append: Append, decision: Decision[S], transaction: Transaction | None
    ) -> bool:
        heads = self._store.heads(decision.unread_to_delete)
        deletions = [Deletion(x.id, x.version, x.hash) async for _, x in heads if x and x.live]
        appends, openings = [append], []
        for room in decision.to_its_rooms:
            if room.before is None:
                openings.append(self._opening(room))
            elif room.deleted:
                deletions.append(Deletion(room.before.id, room.before.version, room.before.hash))
            else:
                appends.append(self._append(room))
        return await self._store.append_together(appends, openings, deletions, transaction)

    def _append(
        self, change: Change[S], key: IdempotencyKey | None = None, cites: Sequence[Citation] = ()
    ) -> Append:
        live, before, records, after, _ = change
        head = before.hash if before else ""
        signature = live.secret.sign(head, [record.line for record in records])
        schedule = live.kind.schedule(before, after)
        expiry = self._expiry(live, after)
        return Append(after.id, head, records, expiry, key, schedule, signature, cites)

    def _opening(self, change: Change[Any], key: IdempotencyKey | None = None) -> Opening:
        live = change.live
        banquet_id = change.after.banquet.id if live.banquet else None
        return Opening(
            live.code, live.secret, self._append(change, key), live.kind.name, banquet_id
        )

    def _expiry(self, live: LiveLog[S], state: S) -> datetime:
        if live.banquet:
            return NEVER
        active_until = clock.from_instant(instant := live.kind.active_until(state))
        if instant == state.changed_at:
            # A log's time stays ahead if a wrong clock once wrote to it. Its expiry must not.
            active_until = min(active_until, clock.now() + _CLOCK_SKEW)
        return active_until + self.ttl


def _count(decision: Decision[Any]) -> None:
    for change in (decision.change, *decision.to_its_rooms):
        for record in change.records:
            if counted := counted_as(record.entry.event, change.before):
                metrics.PLAY[counted].inc()
