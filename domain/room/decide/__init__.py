"""Events from commands. Every rule of play, and of who may do what, is in this package.

Each command has one handler, registered with `@handles` in the module for its part of the game.
"""

from collections.abc import Sequence

from domain.messages import say
from domain.room import commands as c
from domain.room.decide import (  # noqa: F401
    banquet,
    corrections,
    endings,
    gifts,
    helpers,
    seats,
    setup,
    throws,
    timer,
)
from domain.room.decide.admission import admit
from domain.room.decide.handlers import HANDLERS, RECOVERIES
from domain.room.decide.setup import open_room, recover_opening
from domain.room.events import Event
from domain.room.state import Room

__all__ = ["HANDLERS", "decide", "open_room", "recover", "recover_opening"]


def decide(room: Room, command: c.Command, actor: c.Actor) -> list[Event]:
    """Return the command's events (none, if it would change nothing), or raise a Refusal."""
    handler = HANDLERS[type(command)]
    admit(room, command, actor, handler)
    events = handler.decide(room, command, actor)
    if room.settings.turn_timer and actor != c.CLOCK:
        return [*events, *timer.waking(room, events)]
    return events


def recover(events: Sequence[Event]) -> c.Command:
    """Return the command that would have written these events. Raises ValueError."""
    recovery = RECOVERIES.get(type(events[0]))
    if recovery is None:
        raise ValueError(say("No command to an open room begins with it."))
    return recovery(events[0], events)
