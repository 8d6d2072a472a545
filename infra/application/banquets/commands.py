"""Commands to a banquet: read the rooms that they depend on, and take a step."""

import asyncio
import uuid
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Final

from domain.banquet import commands as b
from domain.banquet.decide.admission import admit
from domain.banquet.draft import NewRoom
from domain.banquet.orders import TableResult
from domain.banquet.state import Banquet
from domain.banquet.step import Step, step, tables_for_step
from domain.messages import say
from domain.refusals import Refusal
from domain.room.commands import GUEST, HOST, Actor
from domain.room.orders import TableId
from domain.room.state import Origin, Room
from infra import clock, rate_limits
from infra.application.banquets.rooms import confirmed_rooms
from infra.application.log_writer import Change, Decision, LogWriter
from infra.application.submissions import Outcome, Submission
from infra.keys.room_codes import new_code
from infra.keys.room_secret import RoomSecret
from infra.live.live_log import LiveLog, ParentBanquet
from infra.live.log_cache import LogCache
from infra.rate_limits import RateLimits
from infra.store.citations import Citation
from infra.store.idempotency import IdempotencyKey
from infra.store.kinds import BANQUET, ROOM

# Deciding for more rooms than this would hold up other requests, so it is done in a thread.
_ROOMS_WITHOUT_A_THREAD: Final = 10


class BanquetCommands:
    def __init__(self, writer: LogWriter, cache: LogCache, limits: RateLimits) -> None:
        self._writer = writer
        self._cache = cache
        self._limits = limits
        # Each thread competes with the event loop for the interpreter.
        self._one_thread = asyncio.Lock()

    async def open(
        self, read_command: Callable[[], b.OpenBanquet], key: IdempotencyKey | None, address: str
    ) -> Outcome[Banquet]:
        async def decide() -> Decision[Banquet]:
            async with self._one_thread:
                self._limits.charge_address(rate_limits.ALL_COMMANDS, address)
                with self._limits.metered(address, elsewhere=True):
                    command = await asyncio.to_thread(read_command)
                    new = _NewRooms(clock.this_instant())
                    result = await asyncio.to_thread(step, None, {}, command, HOST, new.at, new)
            state = result.banquet
            # Only now, so that an organiser who is refused for a typo can try again and again.
            self._limits.charge_address(rate_limits.OPENINGS, address, len(state.tables))
            live = LiveLog(BANQUET, new_code(), new.secrets[state.id], state, self._writer.ttl)
            return _decision(live, None, result, {}, new)

        self._limits.charge_address(rate_limits.OPENINGS, address)
        return await self._writer.open(BANQUET, decide, key, address)

    async def submit(
        self, live: LiveLog[Banquet], submission: Submission[b.Command], not_before: str = ""
    ) -> tuple[Outcome[Banquet], Sequence[TableResult]]:
        """Record a command, with any changes to rooms that must be committed with it.

        There are results only for orders that changed nothing, and so were not recorded.
        `Relay.submit` delivers any others.
        """
        if submission.by is None:
            await self._charge(live, submission)
        results: Sequence[TableResult] = ()

        async def decide(state: Banquet) -> Decision[Banquet]:
            nonlocal results
            actor = submission.by or live.secret.identify(state, submission.token)
            actor = submission.admit(state, actor)
            command = submission.read_command()
            decision, results = await self._decide(live, state, command, actor, not_before)
            return decision

        return await self._writer.execute(live, decide, submission.key, submission.address), results

    async def _decide(
        self,
        live: LiveLog[Banquet],
        state: Banquet,
        command: b.Command,
        actor: Actor,
        not_before: str,
    ) -> tuple[Decision[Banquet], Sequence[TableResult]]:
        admit(state, command, actor)  # first, so that a refused command reads no rooms
        known = state.tables_and_final
        tables = [known[table] for table in tables_for_step(state, command)]
        rooms = await confirmed_rooms(self._cache, live, tables)
        if len(rooms.read) + len(rooms.unreadable) < len(tables):
            # It was removed after this state. As after any refusal, a stale state is read again.
            raise Refusal("table_not_found", say("A table has just been removed. Try again."))
        new = _NewRooms(clock.instant_after(max(state.changed_at, not_before)))
        states = rooms.states
        take_step = partial(step, state, states, command, actor, new.at, new)
        if len(states) <= _ROOMS_WITHOUT_A_THREAD or isinstance(command, b.Report):
            result = take_step()
        else:
            async with self._one_thread:
                result = await asyncio.to_thread(take_step)
        decision = _decision(live, state, result, rooms.read, new)
        match command:
            case b.Report():
                decision = decision._replace(cites=list(map(Citation.of, states.values())))
            case b.RemoveTable() if rooms.unreadable:
                code = live.code_of(known[command.table].room)
                decision = decision._replace(unread_to_delete=[code])
            case b.DeleteBanquet():
                decision = decision._replace(change=decision.change._replace(deleted=True))
        return decision, result.results

    async def _charge(self, live: LiveLog[Banquet], submission: Submission[b.Command]) -> None:
        """A command can cost as much as one to each table."""
        await self._cache.confirm(live)
        state = live.state
        allowed = live.secret.identify(state, submission.token) not in (None, GUEST)
        holder, tables = (HOST, len(state.tables)) if allowed else (None, 0)
        self._limits.charge_command(state.id, holder, submission.address, players=0, rooms=tables)


class _NewRooms:
    """Makes the id and the secret of each log that a step opens."""

    def __init__(self, at: str) -> None:
        self.at = at
        self.secrets: dict[str, RoomSecret] = {}

    def __call__(self) -> NewRoom:
        room_id = str(uuid.uuid4())
        secret = self.secrets[room_id] = RoomSecret()
        return NewRoom(room_id, secret.commitment(Origin(self.at, "")))


def _decision(
    live: LiveLog[Banquet],
    before: Banquet | None,
    result: Step,
    read: Mapping[TableId, LiveLog[Room]],
    new: _NewRooms,
) -> Decision[Banquet]:
    by_id = {room.state.id: room for room in read.values()}
    parent = ParentBanquet(live.code, live.expiry_of(result.banquet))
    changes = []
    for change in result.rooms:
        room_id = change.after.id
        room = by_id.get(room_id) or LiveLog(
            ROOM, live.code_of(room_id), new.secrets[room_id], change.after, live.ttl, parent
        )
        changes.append(Change(room, *change))
    return Decision(Change(live, before, result.records, result.banquet), changes)
