"""The path of every command: identify the caller, decide, chain, append."""

import asyncio
import time
import uuid
from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import Final

from msgspec import Struct

from domain.refusals import Refusal
from domain.room import commands as c
from domain.room import events as e
from domain.room.decide import decide, open_room
from domain.room.entries import Record, chain
from domain.room.evolve import replay
from domain.room.state import Origin, Room
from infra import clock, metrics
from infra.errors import Unavailable
from infra.keys.room_codes import new_code
from infra.keys.room_secret import RoomSecret
from infra.live.live_room import LiveRoom
from infra.live.room_cache import RoomCache
from infra.rate_limits import RateLimits
from infra.store import history
from infra.store.idempotency import Receipt, Retry
from infra.store.log_store import Append, LogStore

# How long a command may spend waiting for its room and losing races before it gets a 503.
_PATIENCE: Final = 8.0
_PAUSE_FOR_A_LOCKED_ROW: Final = 0.005


class DrawDice(c.UseTurn, frozen=True):
    """An online roll, before the room's seed is added to it."""

    entropy: str = ""


Intent = c.Command | DrawDice


class Submission(Struct, frozen=True):
    # Called late, as a bad body is only reported once the room, retry and token have passed.
    intent: Callable[[], Intent]
    token: str | None = None
    retry: Retry | None = None
    by_operator: bool = False


class Outcome(Struct, frozen=True):
    """What a command appended, and the room just after it."""

    live: LiveRoom
    state: Room
    records: Sequence[Record] = ()
    replayed: bool = False

    @property
    def token(self) -> str | None:
        """The token that the command issued, if it did."""
        for record in self.records:
            event = record.entry.event
            if isinstance(event, e.SeatClaimed):
                return self.live.secret.token(self.state, event.player)
            if isinstance(event, e.RoomOpened | e.HostTokenReplaced):
                return self.live.secret.token(self.state, c.HOST)
        return None


class RoomService:
    def __init__(
        self, store: LogStore, cache: RoomCache, limits: RateLimits, ttl: timedelta
    ) -> None:
        self._store = store
        self._cache = cache
        self._limits = limits
        self._ttl = ttl

    async def open(self, command: Callable[[str, str], c.OpenRoom], retry: Retry | None) -> Outcome:
        """`command` is given the new room's id and its first commitment."""
        # A second pass finds the twin request that took our key, or draws a code that is free.
        for _ in range(3):
            if retry and (opened := await self._store.find_opening(retry)):
                code, receipt = opened
                return await self._repeat(await self._cache.confirmed(code), receipt, retry)

            code, secret, at = new_code(), RoomSecret(), clock.this_instant()
            events = open_room(command(str(uuid.uuid4()), secret.commitment(Origin(at, ""))))
            records = chain(events, version=0, head="", actor=c.HOST, at=at)
            live = LiveRoom(code, secret, replay(records), self._ttl)
            state = live.state
            opening = Append(state.id, "", records, live.expiry_of(state), retry)
            if await self._store.create(code, secret, opening):
                return Outcome(self._cache.adopt(live), state, records)
        raise Unavailable("The room could not be opened.")

    async def submit(self, live: LiveRoom, submission: Submission) -> Outcome:
        deadline = time.monotonic() + _PATIENCE
        await self._charge(live, submission.token)
        async with live.commanding:
            result = await self._carry_out(live, submission, deadline)
        if isinstance(result, Outcome):
            return result
        assert submission.retry
        return await self._repeat(live, result, submission.retry)

    async def _charge(self, live: LiveRoom, token: str | None) -> None:
        actor = live.secret.identify(live.state, token)
        if actor is None:
            # Another process may have just issued it, to a host who needs their own bucket now.
            await self._cache.confirm(live)
            actor = live.secret.identify(live.state, token)
        self._limits.charge_command(live.state.id, by_host=actor == c.HOST)

    async def _carry_out(
        self, live: LiveRoom, submission: Submission, deadline: float
    ) -> Outcome | Receipt:
        """Decide on the cached state and let Postgres judge whether that was current.

        An append is checked by its own guards, so the usual command costs one statement. Any other
        answer is only given from a confirmed state, once it is clear that this is no retry.
        """
        state, confirmed = live.state, False
        while time.monotonic() < deadline:
            try:
                command, records = _decide(live.secret, state, submission)
            except Refusal:
                if confirmed:
                    raise
            else:
                if records:
                    if outcome := await self._append(live, state, records, submission.retry):
                        return outcome
                elif confirmed and await self._finish_without_entries(live, state, command):
                    return Outcome(live, state)

            await self._cache.confirm(live)
            if confirmed and live.state is state:
                await asyncio.sleep(_PAUSE_FOR_A_LOCKED_ROW)
            # Taken before the look-up, so that it can't hold a twin whose receipt we then miss.
            state, confirmed = live.state, True
            if submission.retry and (
                receipt := await self._store.find_receipt(state.id, submission.retry)
            ):
                return receipt
        raise Unavailable("This room is too busy.")

    async def _append(
        self, live: LiveRoom, state: Room, records: Sequence[Record], retry: Retry | None
    ) -> Outcome | None:
        expires_at = clock.from_instant(records[0].entry.at) + self._ttl
        if not await self._store.append(Append(state.id, state.hash, records, expires_at, retry)):
            metrics.CONFLICTS.inc()
            return None
        live.ttl = self._ttl
        return Outcome(live, self._cache.advance(live, state, records), records)

    async def _finish_without_entries(
        self, live: LiveRoom, state: Room, command: c.Command
    ) -> bool:
        """Return False on a lost race."""
        if isinstance(command, c.DeleteRoom):
            if not await self._store.delete(state.id, state.hash):
                return False
            self._cache.drop(live, "deleted")
        return True

    async def _repeat(self, live: LiveRoom, receipt: Receipt, retry: Retry) -> Outcome:
        receipt.require_same_request(retry)
        state = live.state
        if state.version != receipt.last_seq:
            state = await history.load(self._store, state.id, receipt.last_seq)
        lines = await self._store.read(
            state.id, after=receipt.first_seq - 1, through=receipt.last_seq
        )
        return Outcome(live, state, history.read_records(lines), replayed=True)


def _decide(
    secret: RoomSecret, state: Room, submission: Submission
) -> tuple[c.Command, list[Record]]:
    actor = c.OPERATOR if submission.by_operator else secret.identify(state, submission.token)
    if actor is None:
        raise Refusal(
            "token_invalid",
            "This token isn't valid in this room, or no longer is. Claim your seat again, "
            "or ask the host for help.",
        )
    # The log's time never runs backwards, whatever this machine's clock does.
    at = max(clock.this_instant(), state.changed_at)
    command = submission.intent()
    if isinstance(command, DrawDice):
        proof = secret.prove(state, command.entropy, at)
        command = c.RollOnline(proof, player=command.player, turn=command.turn)
    events = decide(state, command, actor)
    return command, chain(events, version=state.version, head=state.hash, actor=actor, at=at)
