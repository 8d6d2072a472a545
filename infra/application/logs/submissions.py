"""A command as it reaches the service, and what comes of it. Nothing here does I/O."""

from collections.abc import Sequence
from typing import Any, Generic, Literal, Self

from msgspec import Struct

from domain.banquet.events import BanquetOpened
from domain.banquet.guests.changes import NamedChange
from domain.banquet.orders import TableResult
from domain.banquet.state import Banquet
from domain.log.actors import HOST, Actor
from domain.log.decider import Command, S
from domain.log.entries import Record
from domain.log.holders import HelperAdded, HostTokenReplaced
from domain.log.state import LogState
from domain.messages import say
from domain.refusals import Refusal
from domain.room import events as e
from infra.keys.idempotency import IdempotencyKey
from infra.live.live_log import LiveLog, StateWithMetadata


class Submission(Struct, frozen=True):
    # A body that isn't a command arrives as its Refusal, so that a bad token is reported first.
    command: Command | Refusal
    token: str | None = None
    key: IdempotencyKey | None = None
    address: str = ""
    # The If-Match header: the command is refused unless the log's hash is in it.
    if_match: str | None = None
    by: Literal["operator", "clock"] | None = None  # in place of a token
    not_before: str = ""  # for due work: when the database, whose clock may be ahead, found it due

    def admit(self, state: LogState, actor: Actor | None) -> tuple[Command, Actor]:
        """Refuse a token that identified nobody, an If-Match that fails, or a bad body."""
        if actor is None:
            raise invalid_token(state)
        if self.if_match not in (None, "*") and state.hash not in (self.if_match or ""):
            raise Refusal(
                "precondition_failed",
                say("Something has changed since you read it. Read it again."),
            )
        if isinstance(self.command, Refusal):
            raise self.command
        return self.command, actor


def invalid_token(state: LogState) -> Refusal:
    detail = say(
        "This token isn't valid in this room, or no longer is. Claim your seat again, "
        "or ask the host for help."
    )
    if isinstance(state, Banquet):
        detail = say("This token isn't valid for this banquet, or no longer is. Ask the organiser.")
    return Refusal("token_invalid", detail)


class Outcome(Struct, Generic[S], frozen=True):
    """The state just after a command, the entries that it appended, and any token it issued."""

    after: StateWithMetadata[S]
    records: Sequence[Record[Any]]
    token: str | None
    replayed: bool
    # The events that it appended or, for a dry run, would have.
    events: Sequence[Any]
    deleted: bool
    preview: StateWithMetadata[S] | None = None  # for a dry run, the state that it would have left
    results: Sequence[TableResult] = ()  # for a banquet's orders
    guest_changes: Sequence[NamedChange] = ()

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
            live.with_metadata(state),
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
        return cls(
            live.with_metadata(state), (), None, False, events, False, live.with_metadata(after)
        )


def _token_holder(records: Sequence[Record[Any]]) -> Actor | None:
    for record in records:
        event = record.entry.event
        if isinstance(event, e.SeatClaimed):
            return event.player
        if isinstance(event, HelperAdded):
            return event.helper
        if isinstance(event, e.RoomOpened | BanquetOpened | HostTokenReplaced):
            return HOST
    return None
