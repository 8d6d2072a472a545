"""The room's decider."""

from typing import Final

from domain.log.actors import CLOCK, Actor
from domain.log.decider import Command, Context, Decider, Step
from domain.refusals import Refusal
from domain.room.commands import OpenRoom, TakeOrder
from domain.room.decide import REGISTRY, decide
from domain.room.decide.admission import check_permission, player_named_in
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
        screen_caller(room, type(command), player_named_in(command), context.actor)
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


def may_give(room: Room, actor: Actor, kind: type[Command]) -> bool:
    """Whether an actor has the right to a kind of command, if only for their own seat."""
    policy, seat = REGISTRY.handlers[kind].policy, actor if room.find(actor) else None
    try:
        screen_caller(room, kind, seat, actor)
        check_permission(room, kind, seat, actor, policy)
    except Refusal:
        return False
    return not (room.banquet and policy.refused_in_a_banquet is True)
