"""One command to a banquet from start to finish, as a pure function: decide, chain, evolve."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from domain.banquet import commands as c
from domain.banquet.decide import decide
from domain.banquet.draft import Draft, NewRoom, RoomChange, RoomStep
from domain.banquet.entries import REVISION, Record, chain
from domain.banquet.evolve import replay
from domain.banquet.state import Banquet
from domain.room.commands import Actor
from domain.room.orders import TableId
from domain.room.state import Room
from domain.room.step import step as step_in_room


class Step(NamedTuple):
    """The banquet's new entries and its rooms' changes. They must all be committed, or none."""

    records: list[Record]
    banquet: Banquet
    rooms: list[RoomChange]


def step(
    banquet: Banquet | None,
    rooms: Mapping[TableId, Room],
    command: c.OpenBanquet | c.Command,
    actor: Actor,
    at: str,
    new_room: Callable[[], NewRoom],
    room_step: RoomStep = step_in_room,
) -> Step:
    """Carry out a command, or raise a Refusal. `banquet` is None for an OpenBanquet.

    `rooms` must have those that `decide.tables_to_read` names. `new_room` is called for each log
    that is opened. An auditor passes the room's `repeat_step` as `room_step`.
    """
    draft = Draft(banquet, rooms, actor, at, new_room, room_step)
    decide(draft, command)
    # In table order, since the log doesn't show which tables this command found behind on orders.
    for table in draft.banquet.tables_and_final:
        if table in draft.changes:
            draft.report(table)
    version, head = (banquet.version, banquet.hash) if banquet else (0, "")
    records = chain(draft.events, version=version, head=head, actor=actor, at=at, revision=REVISION)
    return Step(records, replay(records, banquet), list(draft.changes.values()))
