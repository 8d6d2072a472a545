"""Commands to a room: identify the caller, add the dice seed, and take a step."""

import uuid
from collections.abc import Callable

from domain.room import commands as c
from domain.room.decide.admission import runs_the_room
from domain.room.state import Origin, Room
from domain.room.step import step
from infra import clock, rate_limits
from infra.application.banquets.tokens import Holder, holder_in_banquet
from infra.application.log_writer import Change, Decision, LogWriter
from infra.application.submissions import Outcome, Submission, TimeOut, as_timeout, with_proof
from infra.keys.room_codes import new_code
from infra.keys.room_secret import RoomSecret
from infra.live.live_log import LiveLog
from infra.live.log_cache import LogCache
from infra.rate_limits import RateLimits
from infra.store.idempotency import IdempotencyKey
from infra.store.kinds import ROOM


class RoomCommands:
    def __init__(self, writer: LogWriter, cache: LogCache, limits: RateLimits) -> None:
        self._writer = writer
        self._cache = cache
        self._limits = limits

    async def open(
        self,
        read_command: Callable[[str, str], c.OpenRoom],
        key: IdempotencyKey | None,
        address: str,
    ) -> Outcome[Room]:
        """Open a room. `read_command` is given the room's id and its first dice commitment."""

        async def decide() -> Decision[Room]:
            secret, at = RoomSecret(), clock.this_instant()
            command = read_command(str(uuid.uuid4()), secret.commitment(Origin(at, "")))
            records, state = step(None, command, c.HOST, at)
            live = LiveLog(ROOM, new_code(), secret, state, self._writer.ttl)
            return Decision(Change(live, None, records, state))

        self._limits.charge_address(rate_limits.OPENINGS, address)
        return await self._writer.open(ROOM, decide, key, address)

    async def submit(self, live: LiveLog[Room], submission: Submission[c.Command]) -> Outcome[Room]:
        """Carry out a command, or repeat its first outcome if its idempotency key was used."""
        checked_for: Room | None = live.state
        outsider = await self._outsider(live, submission)
        if submission.by is None:
            await self._charge(live, submission, outsider.actor if outsider else None)

        async def decide(state: Room) -> Decision[Room]:
            nonlocal outsider, checked_for
            # New entries, or a lost race, may mean that an outsider's token has been revoked.
            if outsider and state is not checked_for:
                outsider = await self._outsider(live, submission)
            checked_for = None
            with self._limits.metered(submission.address):
                actor = (
                    outsider.actor if outsider else live.secret.identify(state, submission.token)
                )
                decision = _decide(live, state, submission, submission.admit(state, actor))
            return decision._replace(cites=outsider.cites) if outsider else decision

        return await self._writer.execute(live, decide, submission.key, submission.address)

    async def _outsider(
        self, live: LiveLog[Room], submission: Submission[c.Command]
    ) -> Holder | None:
        """Identify a caller whom the room's own log doesn't."""
        if submission.by:
            return Holder(submission.by)
        if live.banquet and submission.token:
            return await holder_in_banquet(self._cache, live, submission.token)
        return None

    async def _charge(
        self, live: LiveLog[Room], submission: Submission[c.Command], actor: c.Actor | None
    ) -> None:
        token, address = submission.token, submission.address
        actor = actor or live.secret.identify(live.state, token)
        if actor is None:
            # The token may be newer than our cached state, and its holder has their own bucket.
            await self._cache.confirm(live)
            actor = live.secret.identify(live.state, token)
        holder = None if actor == c.GUEST else actor
        if holder and runs_the_room(live.state, holder):
            holder = c.HOST  # Helpers share the host's allowance.
        self._limits.charge_command(live.state.id, holder, address, len(live.state.players))


def _decide(
    live: LiveLog[Room], state: Room, submission: Submission[c.Command], actor: c.Actor
) -> Decision[Room]:
    at = clock.instant_after(state.changed_at)
    command = with_proof(submission.read_command(), live.secret, state, at)
    if isinstance(command, TimeOut):
        command, at = as_timeout(command, live.secret, state, at)
    records, after = step(state, command, actor, at)
    change = Change(live, state, records, after, deleted=isinstance(command, c.DeleteRoom))
    dry_run = isinstance(command, c.Correct | c.Undo | c.Resume) and command.dry_run
    return Decision(change, dry_run=dry_run)
