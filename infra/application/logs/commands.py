"""The path of every command to any log: decide, append, and on a lost race decide again."""

import asyncio
import time
from abc import ABC, abstractmethod
from contextlib import nullcontext
from typing import Final, Generic, NamedTuple

from msgspec.structs import replace

from domain.log.actors import Actor
from domain.log.decider import Command, S
from domain.messages import say
from domain.refusals import Refusal
from infra.application.logs.finder import LogFinder
from infra.application.logs.submissions import Outcome, Submission
from infra.application.logs.writer import Decision, LogWriter
from infra.errors import Unavailable
from infra.keys.idempotency import IdempotencyKey, Receipt, key_not_found
from infra.live.live_log import LiveLog
from infra.postgres.transaction import Transaction
from infra.rate_limits import OPENINGS
from infra.store import history
from infra.store.kinds import LogKind
from infra.telemetry import tracing

# How long a command may spend waiting for its log and losing races before it gets a 503.
_TIMEOUT: Final = 8.0
# While another process has the log's row locked, the pause between attempts doubles.
_FIRST_PAUSE: Final = 0.005
_LONGEST_PAUSE: Final = 0.25


class Cost(NamedTuple):
    holder: Actor | None  # whose allowance pays, or None for a caller with no valid token
    players: int = 0  # in the reply
    rooms: int = 0  # other logs that the command may act on


class _Retry(NamedTuple):
    to_lock: tuple[str, ...] = ()  # the logs of a command to several that has lost a race


class CommandHandler(ABC, Generic[S]):
    """Each kind of log says what a command costs, and gathers what its decider needs."""

    kind: LogKind[S]

    def __init__(self, logs: LogFinder, writer: LogWriter) -> None:
        self.logs = logs
        self._writer = writer

    async def charge(self, live: LiveLog[S], token: str | None, address: str) -> None:
        """Do this before a client's command is parsed, as parsing is part of its cost."""
        holder, players, rooms = await self._cost(live, token)
        self.logs.limits.charge_command(live.state.id, holder, address, players, rooms)

    def charge_opening(self, address: str, logs: int = 1) -> None:
        self.logs.limits.charge_address(OPENINGS, address, logs)

    async def open(self, submission: Submission) -> Outcome[S]:
        """Open a log, or repeat the outcome of the opening that used this idempotency key."""
        command, key, address = submission.command, submission.key, submission.address
        for _ in range(3):
            if key and (opened := await self.logs.store.find_opening(key)):
                opened[1].require_same_request(key)
                return await self._repeat_opening(*opened, address)
            if isinstance(command, Refusal):
                raise command
            with tracing.span("decide"):
                decision = await self._decide_opening(command, address)
            # Only now, so that an organiser who is refused for a typo can try again and again.
            self.charge_opening(address, len(decision.to_its_rooms))
            if created := await self._writer.create(decision, key):
                return Outcome.of(created, decision.change.after, decision.change.records)
        raise Unavailable(say("It could not be opened."))

    async def submit(self, live: LiveLog[S], submission: Submission) -> Outcome[S]:
        """Carry out a command, or repeat its first outcome if its idempotency key was used."""
        deadline = time.monotonic() + _TIMEOUT
        async with live.command_lock:
            result = await self._attempt_until(deadline, live, submission)
        if isinstance(result, Receipt):
            return await self._repeat(live, result, submission.address)
        if submission.address and not (result.records or result.preview):
            # A client may be repeating a command whose first attempt was never acknowledged.
            await self.logs.store.wait_until_durable()
        return result

    async def outcome_of(self, code: str | None, key: IdempotencyKey, address: str) -> Outcome[S]:
        """Find what a key's command did in a log or, with no code, what it opened."""
        self.logs.charge(address)
        if code is None:
            if opened := await self.logs.store.find_opening(key):
                return await self._repeat_opening(*opened, address)
        else:
            live = await self.logs.find(self.kind, code, address)
            async with live.command_lock:  # The command may be under way in this process.
                receipt = await self.logs.store.find_receipt(live.state.id, key)
            await self.logs.cache.confirm(live)
            if receipt:
                return await self._repeat(live, receipt, address)
        raise key_not_found()

    @abstractmethod
    async def _cost(self, live: LiveLog[S], token: str | None) -> Cost: ...

    @abstractmethod
    async def _decide_opening(self, command: Command, address: str) -> Decision[S]: ...

    @abstractmethod
    async def _decide(
        self, live: LiveLog[S], state: S, submission: Submission, *, is_retry: bool
    ) -> Decision[S]: ...

    async def _attempt_until(
        self, deadline: float, live: LiveLog[S], submission: Submission
    ) -> Outcome[S] | Receipt:
        """Use optimistic concurrency: decide on the cached state, and then on confirmed ones.

        A command to many logs could lose to one or another of them for ever. So once it has lost,
        it locks them, and gets its whole time again.
        """
        confirmed, pause, to_lock = False, _FIRST_PAUSE, tuple[str, ...]()
        while time.monotonic() < deadline:
            async with self.logs.store.locking(to_lock) if to_lock else nullcontext() as locks:
                if confirmed:
                    await self.logs.cache.confirm(live)
                state = live.state
                result = await self._attempt(live, state, submission, confirmed, locks)
            if not isinstance(result, _Retry):
                return result
            if result.to_lock and not to_lock:
                deadline = time.monotonic() + _TIMEOUT
            if confirmed and live.state is state:
                await asyncio.sleep(pause)
                pause = min(2 * pause, _LONGEST_PAUSE)
            confirmed, to_lock = True, result.to_lock or to_lock
        raise Unavailable(say("Too much is happening here at once."))

    async def _attempt(
        self,
        live: LiveLog[S],
        state: S,
        submission: Submission,
        confirmed: bool,
        locks: Transaction | None,
    ) -> Outcome[S] | Receipt | _Retry:
        """An append succeeds only if the state was current and the key unused.

        So the usual command costs one statement. A refusal, no-op or dry run has no such check, and
        is returned only once the state is `confirmed` and the key has been looked up.
        """
        key = submission.key
        # The state was read first. Otherwise a concurrent duplicate could be refused, not repeated.
        if confirmed and key and (receipt := await self.logs.store.find_receipt(state.id, key)):
            receipt.require_same_request(key)
            return receipt
        try:
            with tracing.span("decide"):
                decision = await self._decide(live, state, submission, is_retry=confirmed)
        except Refusal:
            if confirmed:
                raise
            return _Retry()

        _, _, records, after, deleted = decision.change
        if records and not decision.dry_run:
            if await self._writer.commit(decision, key, locks):
                return Outcome.of(live, after, records)
            rooms = [change.after.id for change in decision.to_its_rooms]
            return _Retry((state.id, *rooms) if rooms else ())
        if not confirmed or (deleted and not await self._writer.delete(live, state)):
            return _Retry()
        if decision.dry_run:
            outcome = Outcome.of_dry_run(live, state, records, after)
            return replace(outcome, guest_changes=decision.guest_changes)
        return replace(Outcome.of(live, state, ()), results=decision.results)

    async def _repeat_opening(self, code: str, receipt: Receipt, address: str) -> Outcome[S]:
        await self.logs.cache.confirm(live := await self.logs.find(self.kind, code, address))
        return await self._repeat(live, receipt, address)

    async def _repeat(self, live: LiveLog[S], receipt: Receipt, address: str) -> Outcome[S]:
        """Rebuild from the log the outcome that a key's first request had."""
        store, first, last = self.logs.store, receipt.first_seq, receipt.last_seq
        await store.wait_until_durable()
        state = live.state
        if state.version != last:
            state = await self.logs.replay(live, last, address)
        lines = await store.read(state.id, after=first - 1, through=last)
        return Outcome.of(live, state, history.read_records(live.kind, lines), replayed=True)
