"""The room's decider."""

from typing import Final

from domain.log.actors import CLOCK, Actor
from domain.log.decider import Command, Context, Decider, Step
from domain.room.commands import OpenRoom, TakeOrder
from domain.room.decide import decide
from domain.room.decide.setup import open_room
from domain.room.decide.timer import require_timeout, with_ending_marked
from domain.room.entries import CODEC, Entry
from domain.room.events import Event
from domain.room.evolve import evolve
from domain.room.revisions import first_allowed_in
from domain.room.screening import screen, screen_caller
from domain.room.state import Room


def _decide_and_screen(room: Room | None, command: Command, context: Context) -> list[Event]:
    if room and not context.auditing:
        screen_caller(room, command, context.actor)
    events = _decide(room, command, context)
    if not context.auditing:
        screen(room, events)
    return events


def _decide(room: Room | None, command: Command, context: Context) -> list[Event]:
    if room is None:
        assert isinstance(command, OpenRoom)
        return open_room(command)
    events = decide(room, command, context.actor)
    if context.actor == CLOCK and not isinstance(command, TakeOrder):
        require_timeout(room, events, context.at)
        return with_ending_marked(events)
    return events


DECIDER: Final = Decider(_decide_and_screen, evolve, first_allowed_in, CODEC)
replay: Final = DECIDER.replay
by_command: Final = DECIDER.by_command


def step(room: Room | None, command: Command, actor: Actor, at: str) -> Step[Entry, Room]:
    """Carry out a new command, or raise a Refusal."""
    return DECIDER.step(room, command, Context(actor, at))
