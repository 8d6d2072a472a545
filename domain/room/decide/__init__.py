"""Events from commands. Every rule of play, and of who may do what, is in this package.

Each command has one handler, registered with `@handles` in the module for its part of the game.
"""

from domain.log.actors import CLOCK, Actor
from domain.log.decider import Command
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
from domain.room.decide.registry import REGISTRY
from domain.room.events import Event
from domain.room.state import Room

# Importing it from here ensures that every handler above has been registered.
__all__ = ["REGISTRY", "decide"]


def decide(room: Room, command: Command, actor: Actor) -> list[Event]:
    """Return the command's events (none, if it would change nothing), or raise a Refusal."""
    handler, policy = REGISTRY.handlers[type(command)]
    admit(room, command, actor, policy)
    events: list[Event] = handler(room, command, actor)
    if room.settings.turn_timer and actor != CLOCK:
        return [*events, *timer.waking(room, events)]
    return events
