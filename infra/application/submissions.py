"""A command as it reaches the service, and what comes of it. Nothing here does I/O."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, Literal, Self, TypeVar

from msgspec import Struct

from domain.banquet.events import BanquetOpened
from domain.banquet.state import Banquet
from domain.log.entries import Record
from domain.messages import say
from domain.refusals import Refusal
from domain.room import commands as c
from domain.room import events as e
from domain.room.decide import timer
from domain.room.state import Room
from infra.keys.room_secret import RoomSecret
from infra.live.live_log import LiveLog, Snapshot
from infra.store.idempotency import IdempotencyKey
from infra.store.kinds import S, State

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
    """Whatever the room's clock is to do, if its deadline had passed by an instant."""

    due_by: str
    available_since: str = ""  # when the service started, or last came back from an outage


def as_timeout(command: TimeOut, secret: RoomSecret, room: Room, at: str) -> tuple[c.Command, str]:
    """Return the clock's command and its time, or refuse if the turn hasn't run out."""
    deadline = timer.next_deadline(room)
    if deadline is None or deadline > command.due_by:
        raise Refusal("stale_turn", say("The turn was taken in time."))
    # The database says that it is due, and our clock may be a little behind.
    at = max(at, deadline)
    return timer.timeout(room, secret.prove(room, "", at), command.available_since), at


def with_proof(command: c.Command, secret: RoomSecret, room: Room, at: str) -> c.Command:
    """Turn a DrawDice into a RollOnline by revealing the room's seed. Other commands pass."""
    if not isinstance(command, DrawDice):
        return command
    proof = secret.prove(room, command.entropy, at)
    return c.RollOnline(proof, player=command.player, turn=command.turn)


C = TypeVar("C")


class Submission(Struct, Generic[C], frozen=True):
    # A function, so that a bad body is reported only after the room, key and token are checked.
    read_command: Callable[[], C]
    token: str | None = None
    key: IdempotencyKey | None = None
    address: str = ""
    # The If-Match header: the command is refused unless the log's hash is in it.
    if_match: str | None = None
    by: Literal["operator", "clock"] | None = None  # in place of a token

    def admit(self, state: State, actor: c.Actor | None) -> c.Actor:
        """Refuse a token that identified nobody, or an If-Match that no longer holds."""
        if actor is None:
            raise invalid_token(state)
        if self.if_match not in (None, "*") and state.hash not in (self.if_match or ""):
            raise Refusal(
                "precondition_failed", say("The room has changed since you read it. Read it again.")
            )
        return actor


def invalid_token(state: State) -> Refusal:
    detail = say(
        "This token isn't valid in this room, or no longer is. Claim your seat again, "
        "or ask the host for help."
    )
    if isinstance(state, Banquet):
        detail = say("This token isn't valid for this banquet, or no longer is. Ask the organiser.")
    return Refusal("token_invalid", detail)


class Outcome(Struct, Generic[S], frozen=True):
    """The state just after a command, the entries that it appended, and any token it issued."""

    snapshot: Snapshot[S]
    records: Sequence[Record[Any]]
    token: str | None
    replayed: bool
    # The events that it appended or, for a dry run, would have.
    events: Sequence[Any]
    deleted: bool
    preview: Snapshot[S] | None = None  # for a dry run, the state that it would have left

    @classmethod
    def of(
        cls,
        live: LiveLog[S],
        state: S,
        records: Sequence[Record[Any]],
        *,
        replayed: bool = False,
    ) -> Self:
        holder = _token_holder(records)
        token = live.secret.token(state, holder) if holder else None
        return cls(
            live.snapshot(state),
            records,
            token,
            replayed,
            [record.entry.event for record in records],
            live.gone == "deleted",
        )

    @classmethod
    def of_dry_run(
        cls, live: LiveLog[S], state: S, records: Sequence[Record[Any]], after: S
    ) -> Self:
        events = [record.entry.event for record in records]
        return cls(live.snapshot(state), (), None, False, events, False, live.snapshot(after))


def _token_holder(records: Sequence[Record[Any]]) -> c.Actor | None:
    for record in records:
        event = record.entry.event
        if isinstance(event, e.SeatClaimed):
            return event.player
        if isinstance(event, e.HelperAdded):
            return event.helper
        if isinstance(event, e.RoomOpened | BanquetOpened | e.HostTokenReplaced):
            return c.HOST
    return None
