"""Commands to a room: identify the caller, add the dice seed, and take a step."""

import uuid
from typing import Final

from msgspec.structs import replace

from domain.banquet.orders import take_pending_orders
from domain.banquet.state import Banquet
from domain.log.actors import GUEST, HOST, Actor
from domain.log.decider import Command
from domain.log.holders import Origin
from domain.log.instants import add_seconds
from domain.messages import say
from domain.refusals import Refusal
from domain.room import commands as c
from domain.room.decide.admission import runs_the_room
from domain.room.decider import step
from domain.room.free_turns import round_deadline
from domain.room.state import Room
from infra import clock
from infra.application.logs.commands import CommandHandler, Cost
from infra.application.logs.submissions import Submission
from infra.application.logs.writer import Change, Decision
from infra.application.rooms.of_a_banquet import require_not_listed
from infra.application.rooms.seeded_commands import TimeOut, as_timeout, with_proof
from infra.application.rooms.tokens import holder_of
from infra.keys.codes import new_code
from infra.keys.log_secret import LogSecret
from infra.live.live_log import LiveLog
from infra.store.citations import Citation
from infra.store.kinds import ROOM

# The clock acts a moment after a round's deadline. A throw in between counts in that round.
_SECONDS_OF_GRACE: Final = 1


class TakeOrders(Command, frozen=True):
    """Take whichever of a banquet's orders the room hasn't yet."""

    banquet: LiveLog[Banquet]


class RoomCommands(CommandHandler[Room]):
    kind = ROOM

    async def _cost(self, live: LiveLog[Room], token: str | None) -> Cost:
        actor, _ = await holder_of(self.logs.cache, live, live.state, token)
        if actor is None:
            # The token may be newer than our cached state, and its holder has their own allowance.
            await self.logs.cache.confirm(live)
            actor = live.secret.identify(live.state, token)
        if actor and runs_the_room(live.state, actor):
            actor = HOST  # Helpers share the host's allowance.
        return Cost(None if actor == GUEST else actor, players=len(live.state.players))

    async def _decide_opening(self, command: Command, address: str) -> Decision[Room]:
        secret, at = LogSecret(), clock.this_instant()
        command = replace(
            command, id=str(uuid.uuid4()), commitment=secret.commitment(Origin(at, ""))
        )
        records, state = step(None, command, HOST, at)
        live = LiveLog(ROOM, new_code(), secret, state, self._writer.ttl)
        return Decision(Change(live, None, records, state))

    async def _decide(
        self, live: LiveLog[Room], state: Room, submission: Submission, *, is_retry: bool
    ) -> Decision[Room]:
        if isinstance(submission.command, TakeOrders):
            banquet = submission.command.banquet
            if is_retry:  # The last attempt may have cited an order that a restore removed.
                await self.logs.cache.confirm(banquet)
            taken = take_pending_orders(banquet.state, state, clock.this_instant())
            return Decision(Change(live, state, *taken), cites=[Citation.of(banquet.state)])

        holder = await holder_of(self.logs.cache, live, state, submission.token)
        command, actor = submission.admit(state, submission.by or holder.actor)
        with self.logs.limits.metered(submission.address):
            change = _change(live, state, command, actor)
        if live.banquet:
            await require_not_listed(self.logs.cache, live, command)
        dry_run = isinstance(command, c.Correct | c.Undo | c.Resume) and command.dry_run
        return Decision(change, dry_run=dry_run, cites=holder.cites)


def _change(live: LiveLog[Room], state: Room, command: Command, actor: Actor) -> Change[Room]:
    at = clock.instant_after(state.changed_at)
    if isinstance(command, c.UseTurn):
        _require_round_in_time(state)
    command = with_proof(command, live.secret, state, at)
    if isinstance(command, TimeOut):
        command, at = as_timeout(command, live.secret, state, at)
    records, after = step(state, command, actor, at)
    return Change(live, state, records, after, deleted=isinstance(command, c.DeleteRoom))


def _require_round_in_time(room: Room) -> None:
    """After an outage, a throw mustn't get into a round that the clock has yet to end."""
    deadline = round_deadline(room)
    if deadline and add_seconds(deadline, _SECONDS_OF_GRACE) < clock.this_instant():
        raise Refusal("unavailable", say("This round's time is up. Try again in a moment."))
