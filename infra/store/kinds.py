"""What the store, the cache and the stream need to know of each kind of log, beside its decider."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Final, Generic, Literal

from domain.banquet.decider import DECIDER as BANQUET_DECIDER
from domain.banquet.state import Banquet
from domain.banquet.summaries import summary_of
from domain.log.decider import Decider, S
from domain.messages import Message, say
from domain.refusals import Code, Refusal
from domain.room.decide import timer
from domain.room.decider import DECIDER as ROOM_DECIDER
from domain.room.free_turns import last_round_deadline
from domain.room.state import Room
from infra import clock
from infra.store.due_work import AT_ONCE, LEASE, Kind, Schedule

KindName = Literal["room", "banquet"]


@dataclass(frozen=True, eq=False, slots=True)
class LogKind(Generic[S]):
    name: KindName
    decider: Decider[Any, S, Any]
    # The instant from which its life is counted.
    active_until: Callable[[S], str]
    # The due work to write with an append, given the states before and after it.
    schedule: Callable[[S | None, S], Schedule]
    seconds_between_state_frames: float
    missing: tuple[Code, Message]

    def not_found(self) -> Refusal:
        return Refusal(*self.missing)


def _schedule_for_room(before: Room | None, after: Room) -> Schedule:
    work: list[tuple[Kind, datetime | None]] = []
    if _uses_the_clock(after) or (before and _uses_the_clock(before)):
        work.append(("turn_timeout", _moment(timer.next_deadline(after))))
    if before and before.banquet and summary_of(before) != summary_of(after):
        work.append(("report", AT_ONCE))
    return work


def _uses_the_clock(room: Room) -> bool:
    return bool(room.settings.turn_timer or room.round_ends_at or timer.idle_deadline(room))


def _schedule_for_banquet(before: Banquet | None, after: Banquet) -> Schedule:
    work: list[tuple[Kind, datetime | None]] = []
    if after.stop_due_at != (before.stop_due_at if before else None):
        work.append(("stop", _moment(after.stop_due_at)))
    if before and len(after.orders) > len(before.orders):
        # Whoever gave the orders delivers them at once. This is in case that process dies.
        work.append(("orders", clock.now() + LEASE))
    return work


def _moment(instant: str | None) -> datetime | None:
    return clock.from_instant(instant) if instant else None


ROOM: Final[LogKind[Room]] = LogKind(
    name="room",
    decider=ROOM_DECIDER,
    active_until=lambda room: max(room.changed_at, last_round_deadline(room) or ""),
    schedule=_schedule_for_room,
    seconds_between_state_frames=0,
    missing=(
        "room_not_found",
        say(
            "There is no room with this code. Check it with the host: the room may have been "
            "deleted, or have expired."
        ),
    ),
)
BANQUET: Final[LogKind[Banquet]] = LogKind(
    name="banquet",
    decider=BANQUET_DECIDER,
    active_until=lambda banquet: banquet.active_until,
    schedule=_schedule_for_banquet,
    seconds_between_state_frames=1,
    missing=(
        "banquet_not_found",
        say(
            "There is no banquet with this code. Check it with the organiser: the banquet may "
            "have been deleted, or have expired."
        ),
    ),
)
