"""The path of every command to any log: decide, append, and on a lost race decide again."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import nullcontext
from datetime import datetime, timedelta
from functools import partial
from typing import Any, Final, Generic, NamedTuple

from domain.log.entries import Record
from domain.messages import say
from domain.refusals import Refusal
from infra import clock, metrics
from infra.application.submissions import Outcome
from infra.errors import Unavailable
from infra.live.live_log import LiveLog
from infra.live.log_cache import LogCache
from infra.postgres.database import Transaction
from infra.postgres.tables import NEVER
from infra.rate_limits import RateLimits
from infra.store import history
from infra.store.appends import Append, Deletion, Opening
from infra.store.citations import Citation
from infra.store.due_work import Schedule
from infra.store.idempotency import IdempotencyKey, Receipt
from infra.store.kinds import LogKind, S
from infra.store.log_store import LogStore

# How long a command may spend waiting for its log and losing races before it gets a 503.
_TIMEOUT: Final = 8.0
# While another process has the log's row locked, the pause between attempts doubles.
_FIRST_PAUSE: Final = 0.005
_LONGEST_PAUSE: Final = 0.25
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


class LogWriter:
    def __init__(
        self, store: LogStore, cache: LogCache, limits: RateLimits, ttl: timedelta
    ) -> None:
        self.ttl = ttl
        # Called with the due work that an append has written, once it is committed.
        self.on_scheduled: Callable[[Schedule], None] = lambda schedule: None
        self._store = store
        self._cache = cache
        self._limits = limits

    async def open(
        self,
        kind: LogKind[S],
        decide: Callable[[], Awaitable[Decision[S]]],
        key: IdempotencyKey | None,
        address: str,
    ) -> Outcome[S]:
        """Open a log, or repeat the outcome of the opening that used this key."""
        # The insert fails if a code is taken, or if a concurrent duplicate has used the key.
        for _ in range(3):
            if key and (opened := await self._store.find_opening(key)):
                code, receipt = opened
                receipt.require_same_request(key)
                on_page = partial(self._limits.charge_after_read, address, prepaid=False)
                live = await self._cache.confirmed(kind, code, on_page)
                return await self._replay(live, receipt, key, address)

            change, rooms, *_ = await decide()
            openings = [self._opening(change, key), *map(self._opening, rooms)]
            if await self._store.create(*openings):
                for room in rooms:
                    self._cache.add(room.live)
                return Outcome.of(self._cache.add(change.live), change.after, change.records)
        raise Unavailable(say("The room could not be opened."))

    async def execute(
        self,
        live: LiveLog[S],
        decide: Callable[[S], Awaitable[Decision[S]]],
        key: IdempotencyKey | None = None,
        address: str = "",
    ) -> Outcome[S]:
        """Carry out a command, or repeat its first outcome if its idempotency key was used."""
        deadline = time.monotonic() + _TIMEOUT
        async with live.command_lock:
            result = await self._execute(live, decide, key, deadline)
        if isinstance(result, Receipt):
            assert key
            return await self._replay(live, result, key, address)
        if address and not (result.records or result.preview):
            # A client may be repeating a command whose first attempt was never acknowledged.
            await self._store.wait_until_durable()
        return result

    async def _execute(
        self,
        live: LiveLog[S],
        decide: Callable[[S], Awaitable[Decision[S]]],
        key: IdempotencyKey | None,
        deadline: float,
    ) -> Outcome[S] | Receipt:
        """Decide on the cached state, with optimistic concurrency.

        An append succeeds only if that state was current and the key unused, so the usual command
        costs one statement. A refusal, no-op or dry run has no such check. It is returned only
        after the state has been confirmed and the key looked up.

        A command to many logs could lose to one or another of them for ever. So once it has lost,
        it locks them, and gets its whole time again.
        """
        confirmed, pause, to_lock = False, _FIRST_PAUSE, list[str]()
        while time.monotonic() < deadline:
            async with self._store.locking(to_lock) if to_lock else nullcontext() as transaction:
                if confirmed:
                    await self._cache.confirm(live)
                # Read the state before checking the key, or a concurrent duplicate could be refused
                # instead of replayed.
                state = live.state
                if confirmed and key and (receipt := await self._store.find_receipt(state.id, key)):
                    return receipt
                try:
                    decision = await decide(state)
                except Refusal:
                    if confirmed:
                        raise
                else:
                    if outcome := await self._conclude(decision, key, confirmed, transaction):
                        return outcome
                    if decision.to_its_rooms:
                        if not to_lock:
                            deadline = time.monotonic() + _TIMEOUT
                        to_lock = [x.after.id for x in (decision.change, *decision.to_its_rooms)]
            if confirmed and live.state is state:
                await asyncio.sleep(pause)
                pause = min(2 * pause, _LONGEST_PAUSE)
            confirmed = True
        raise Unavailable(say("This room is too busy."))

    async def _conclude(
        self,
        decision: Decision[S],
        key: IdempotencyKey | None,
        confirmed: bool,
        transaction: Transaction | None,
    ) -> Outcome[S] | None:
        """Return None if the command must be decided again, on a newer or a confirmed state."""
        live, before, records, after, deleted = decision.change
        assert before
        if records and not decision.dry_run:
            if await self._commit(decision, key, transaction):
                return Outcome.of(live, after, records)
            metrics.CONFLICTS.inc()
        elif confirmed and decision.dry_run:
            return Outcome.of_dry_run(live, before, records, after)
        elif confirmed and (not deleted or await self._delete(live, before)):
            return Outcome.of(live, before, ())
        return None

    async def _commit(
        self, decision: Decision[S], key: IdempotencyKey | None, transaction: Transaction | None
    ) -> bool:
        """Return False on a lost race."""
        change, rooms = decision.change, decision.to_its_rooms
        append = self._append(change, key, decision.cites)
        if rooms or decision.unread_to_delete or transaction:
            won = await self._commit_together(append, decision, transaction)
        else:
            won = await self._store.append(append)
        if not won:
            return False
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

    async def _delete(self, live: LiveLog[S], state: S) -> bool:
        """Return False on a lost race."""
        deleted = await self._store.delete(state.id, state.hash)
        if deleted:
            self._cache.drop(live, "deleted")
        return deleted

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

    async def _replay(
        self, live: LiveLog[S], receipt: Receipt, key: IdempotencyKey, address: str
    ) -> Outcome[S]:
        """Rebuild from the log the outcome that a key's first request had."""
        receipt.require_same_request(key)
        await self._store.wait_until_durable()
        state = live.state
        if state.version != receipt.last_seq:
            self._limits.charge_before_read(address, entries=receipt.last_seq)
            on_page = partial(self._limits.charge_after_read, address)
            state = await history.load(self._store, live.kind, state.id, receipt.last_seq, on_page)
        lines = await self._store.read(
            state.id, after=receipt.first_seq - 1, through=receipt.last_seq
        )
        return Outcome.of(live, state, history.read_records(live.kind, lines), replayed=True)
