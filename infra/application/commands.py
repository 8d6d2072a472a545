"""The path of every command: identify the caller, take a step, append its entries."""

import asyncio
import time
import uuid
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Final

from domain.messages import say
from domain.refusals import Refusal
from domain.room import commands as c
from domain.room.decide import timer
from domain.room.decide.admission import runs_the_room
from domain.room.state import Origin, Room
from domain.room.step import Step, step
from infra import clock, metrics, rate_limits
from infra.application.submissions import Outcome, Submission, TimeOut, as_timeout, with_proof
from infra.errors import Unavailable
from infra.keys.room_codes import new_code
from infra.keys.room_secret import RoomSecret
from infra.live.live_room import LiveRoom
from infra.live.room_cache import RoomCache
from infra.rate_limits import RateLimits
from infra.store import history
from infra.store.idempotency import IdempotencyKey, Receipt
from infra.store.log_store import Append, LogStore, Schedule

# How long a command may spend waiting for its room and losing races before it gets a 503.
_TIMEOUT: Final = 8.0
_PAUSE_FOR_A_LOCKED_ROW: Final = 0.005
_CLOCK_SKEW: Final = timedelta(seconds=5)


class CommandService:
    def __init__(
        self, store: LogStore, cache: RoomCache, limits: RateLimits, ttl: timedelta
    ) -> None:
        self._store = store
        self._cache = cache
        self._limits = limits
        self._ttl = ttl

    async def open(
        self,
        read_command: Callable[[str, str], c.OpenRoom],
        key: IdempotencyKey | None,
        address: str,
    ) -> Outcome:
        """Open a room. `read_command` is given the room's id and its first dice commitment."""
        self._limits.charge_address(rate_limits.OPENINGS, address)
        # The insert fails if the code is taken, or if a concurrent duplicate has used the key.
        for _ in range(3):
            if key and (opened := await self._store.find_opening(key)):
                code, receipt = opened
                on_page = partial(self._limits.charge_after_read, address, prepaid=False)
                live = await self._cache.unconfirmed(code, on_page)
                await self._cache.confirm(live)
                return await self._replay(live, receipt, key, address)

            code, secret, at = new_code(), RoomSecret(), clock.this_instant()
            command = read_command(str(uuid.uuid4()), secret.commitment(Origin(at, "")))
            records, state = step(None, command, c.HOST, at)
            live = LiveRoom(code, secret, state, self._ttl)
            opening = Append(
                state.id, "", records, live.expiry_of(state), key, _schedule(None, state)
            )
            if await self._store.create(code, secret, opening):
                return Outcome.of(self._cache.add(live), state, records)
        raise Unavailable(say("The room could not be opened."))

    async def submit(self, live: LiveRoom, submission: Submission) -> Outcome:
        """Carry out a command, or repeat its first outcome if its idempotency key was used."""
        deadline = time.monotonic() + _TIMEOUT
        if submission.by is None:
            await self._charge(live, submission)
        async with live.command_lock:
            result = await self._execute(live, submission, deadline)
        if isinstance(result, Outcome):
            return result
        assert submission.key
        return await self._replay(live, result, submission.key, submission.address)

    async def _charge(self, live: LiveRoom, submission: Submission) -> None:
        token, address = submission.token, submission.address
        actor = live.secret.identify(live.state, token)
        if actor is None:
            # The token may be newer than our cached state, and its holder has their own bucket.
            await self._cache.confirm(live)
            actor = live.secret.identify(live.state, token)
        holder = None if actor == c.GUEST else actor
        if holder and runs_the_room(live.state, holder):
            holder = c.HOST  # Helpers share the host's allowance.
        self._limits.charge_command(live.state.id, holder, address, len(live.state.players))

    async def _execute(
        self, live: LiveRoom, submission: Submission, deadline: float
    ) -> Outcome | Receipt:
        """Decide on the cached state, with optimistic concurrency.

        An append succeeds only if that state was current and the key unused, so the usual command
        costs one statement. A refusal, no-op or dry run has no such check. It is returned only
        after the state has been confirmed and the key looked up.
        """
        state, confirmed = live.state, False
        while time.monotonic() < deadline:
            try:
                with self._limits.metered(submission.address):
                    command, result = _decide(live.secret, state, submission)
            except Refusal:
                if confirmed:
                    raise
            else:
                if result.records and not (isinstance(command, c.Correct) and command.dry_run):
                    if await self._append(live, state, result, submission.key):
                        return Outcome.of(live, result.room, result.records)
                elif confirmed and await self._finish_without_entries(live, state, command):
                    return Outcome.of(live, state, (), dry_run=result.records)

            await self._cache.confirm(live)
            if confirmed and live.state is state:
                await asyncio.sleep(_PAUSE_FOR_A_LOCKED_ROW)
            # Read the state before checking the key, or a concurrent duplicate could be refused
            # instead of replayed.
            state, confirmed = live.state, True
            if submission.key and (
                receipt := await self._store.find_receipt(state.id, submission.key)
            ):
                return receipt
        raise Unavailable(say("This room is too busy."))

    async def _append(
        self, live: LiveRoom, state: Room, result: Step, key: IdempotencyKey | None
    ) -> bool:
        """Return False on a lost race."""
        changed_at = clock.from_instant(result.room.changed_at)
        # A log's time stays ahead if a wrong clock once wrote to it. Its expiry must not.
        expires_at = min(changed_at, clock.now() + _CLOCK_SKEW) + self._ttl
        append = Append(
            state.id, state.hash, result.records, expires_at, key, _schedule(state, result.room)
        )
        if not await self._store.append(append):
            metrics.CONFLICTS.inc()
            return False
        live.ttl = expires_at - changed_at
        self._cache.advance(live, state, result)
        return True

    async def _finish_without_entries(
        self, live: LiveRoom, state: Room, command: c.Command
    ) -> bool:
        """Return False on a lost race."""
        if isinstance(command, c.DeleteRoom):
            if not await self._store.delete(state.id, state.hash):
                return False
            self._cache.drop(live, "deleted")
        return True

    async def _replay(
        self, live: LiveRoom, receipt: Receipt, key: IdempotencyKey, address: str
    ) -> Outcome:
        """Rebuild from the log the outcome that a key's first request had."""
        receipt.require_same_request(key)
        state = live.state
        if state.version != receipt.last_seq:
            self._limits.charge_before_read(address, entries=receipt.last_seq)
            on_page = partial(self._limits.charge_after_read, address)
            state = await history.load(self._store, state.id, receipt.last_seq, on_page)
        lines = await self._store.read(
            state.id, after=receipt.first_seq - 1, through=receipt.last_seq
        )
        return Outcome.of(live, state, history.read_records(lines), replayed=True)


def _schedule(before: Room | None, after: Room) -> Schedule:
    """Return the due work to write with an append. A room without a timer has none."""
    if not (after.settings.turn_timer or (before and before.settings.turn_timer)):
        return ()
    deadline = timer.deadline(after)
    return (("turn_timeout", clock.from_instant(deadline) if deadline else None),)


def _decide(secret: RoomSecret, state: Room, submission: Submission) -> tuple[c.Command, Step]:
    actor = submission.by or secret.identify(state, submission.token)
    if actor is None:
        raise Refusal(
            "token_invalid",
            say(
                "This token isn't valid in this room, or no longer is. Claim your seat again, "
                "or ask the host for help."
            ),
        )
    if submission.if_match not in (None, "*") and state.hash not in (submission.if_match or ""):
        raise Refusal(
            "precondition_failed", say("The room has changed since you read it. Read it again.")
        )
    # The log's time never runs backwards, whatever this machine's clock does.
    at = max(clock.this_instant(), state.changed_at)
    command = with_proof(submission.read_command(), secret, state, at)
    if isinstance(command, TimeOut):
        command, at = as_timeout(command, secret, state, at)
    return command, step(state, command, actor, at)
