"""A command as it reaches the service, and what comes of it. Nothing here does I/O."""

from collections.abc import Callable, Sequence
from typing import Literal, Self

from msgspec import Struct

from domain.messages import say
from domain.refusals import Refusal
from domain.room import commands as c
from domain.room import events as e
from domain.room.decide import timer
from domain.room.entries import Record
from domain.room.state import Room
from infra.keys.room_secret import RoomSecret
from infra.live.live_room import LiveRoom, Snapshot
from infra.store.idempotency import IdempotencyKey

__all__ = [
    "DrawDice",
    "IdempotencyKey",
    "Outcome",
    "Submission",
    "TimeOut",
    "as_timeout",
    "with_proof",
]


class DrawDice(c.UseTurn, frozen=True):
    """An online roll, before the room's secret seed is added to it."""

    entropy: str = ""


class TimeOut(c.Command, frozen=True):
    """Whatever the turn timer asks for, if the turn had run out by an instant."""

    due_by: str


def as_timeout(command: TimeOut, secret: RoomSecret, room: Room, at: str) -> tuple[c.Command, str]:
    """Return the clock's command and its time, or refuse if the turn hasn't run out."""
    deadline = timer.deadline(room)
    if deadline is None or deadline > command.due_by:
        raise Refusal("stale_turn", say("The turn was taken in time."))
    at = max(
        at, deadline
    )  # The database says that it is due, and our clock may be a little behind.
    return timer.timeout(room, secret.prove(room, "", at)), at


def with_proof(command: c.Command, secret: RoomSecret, room: Room, at: str) -> c.Command:
    """Turn a DrawDice into a RollOnline by revealing the room's seed. Other commands pass."""
    if not isinstance(command, DrawDice):
        return command
    proof = secret.prove(room, command.entropy, at)
    return c.RollOnline(proof, player=command.player, turn=command.turn)


class Submission(Struct, frozen=True):
    # A function, so that a bad body is reported only after the room, key and token are checked.
    read_command: Callable[[], c.Command]
    token: str | None = None
    key: IdempotencyKey | None = None
    address: str = ""
    # The If-Match header: the command is refused unless the room's hash is in it.
    if_match: str | None = None
    by: Literal["operator", "clock"] | None = None  # in place of a token


class Outcome(Struct, frozen=True):
    """The room just after a command, the entries that it appended, and any token that it issued."""

    snapshot: Snapshot
    records: Sequence[Record]
    token: str | None
    replayed: bool
    # The events that it appended or, for a dry run, would have.
    events: Sequence[e.Event]

    @classmethod
    def of(
        cls,
        live: LiveRoom,
        state: Room,
        records: Sequence[Record],
        *,
        replayed: bool = False,
        dry_run: Sequence[Record] = (),
    ) -> Self:
        holder = _token_holder(records)
        token = live.secret.token(state, holder) if holder else None
        return cls(
            live.snapshot(state),
            records,
            token,
            replayed,
            [record.entry.event for record in records or dry_run],
        )


def _token_holder(records: Sequence[Record]) -> c.Actor | None:
    for record in records:
        event = record.entry.event
        if isinstance(event, e.SeatClaimed):
            return event.player
        if isinstance(event, e.HelperAdded):
            return event.helper
        if isinstance(event, e.RoomOpened | e.HostTokenReplaced):
            return c.HOST
    return None
