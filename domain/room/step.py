"""One command from start to finish, as a pure function: decide, chain, evolve."""

from typing import NamedTuple

from domain.room import commands as c
from domain.room.decide import decide, open_room
from domain.room.decide.timer import require_timeout, with_ending_marked
from domain.room.entries import Record, chain
from domain.room.events import Event
from domain.room.evolve import replay
from domain.room.revisions import required_revision
from domain.room.screening import screen, screen_caller
from domain.room.state import Room


class Step(NamedTuple):
    """The entries that a command appends, which may be none, and the room after them."""

    records: list[Record]
    room: Room


def step(room: Room | None, command: c.Command, actor: c.Actor, at: str) -> Step:
    """Carry out a new command, or raise a Refusal. `room` is None for an OpenRoom."""
    if room:
        screen_caller(room, command, actor)
    events = _decide(room, command, actor, at)
    screen(room, events)
    return _apply(room, events, actor, at)


def repeat_step(room: Room | None, command: c.Command, actor: c.Actor, at: str) -> Step:
    """Carry out a command recovered from a log, without the checks in `screening.py`."""
    return _apply(room, _decide(room, command, actor, at), actor, at)


def _decide(room: Room | None, command: c.Command, actor: c.Actor, at: str) -> list[Event]:
    if room is None:
        assert isinstance(command, c.OpenRoom)
        return open_room(command)
    events = decide(room, command, actor)
    if actor == c.CLOCK and not isinstance(command, c.TakeOrder):
        require_timeout(room, events, at)
        return with_ending_marked(events)
    return events


def _apply(room: Room | None, events: list[Event], actor: c.Actor, at: str) -> Step:
    version, head = (room.version, room.hash) if room else (0, "")
    revision = required_revision(room, events, actor)
    records = chain(events, version=version, head=head, actor=actor, at=at, revision=revision)
    return Step(records, replay(records, room))
