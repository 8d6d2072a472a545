"""Events from commands. Every rule of play, and of who may do what, is in this package."""

from typing import assert_never

from domain import commands as c
from domain.decide import endings, gifts, seats, setup, throws
from domain.decide.admission import admit
from domain.decide.setup import open_room
from domain.events import Event, HostTokenReplaced
from domain.state import Room

__all__ = ["decide", "open_room"]


def decide(room: Room, command: c.Command, actor: c.Actor) -> list[Event]:
    """Return what happens, which is nothing if nothing would change, or raise a Refusal."""
    admit(room, command, actor)
    match command:
        case c.RollOnline() | c.RollReal():
            return throws.roll(room, command, actor)
        case c.Void():
            return throws.void(room, command, actor)
        case c.Skip():
            return throws.skip(room, command, actor)
        case c.Undo():
            return throws.undo(room, command)
        case c.Join():
            return seats.join(room, command, actor)
        case c.ChangePlayer():
            return seats.change(room, command)
        case c.Leave():
            return seats.leave(room, command)
        case c.ClaimSeat():
            return seats.claim(room, command)
        case c.ReleaseSeat():
            return seats.release(room, command)
        case c.Reorder():
            return seats.reorder(room, command)
        case c.ChangeSettings():
            return setup.change_settings(room, command)
        case c.Start():
            return setup.start(room.game, room.settings, room.players)
        case c.Rematch():
            return setup.rematch(room)
        case c.Give():
            return gifts.give(room, command)
        case c.End():
            return endings.end_early(room)
        case c.Resume():
            return endings.resume(room)
        case c.ReplaceHostToken():
            return [HostTokenReplaced()]
        case c.DeleteRoom():
            return []
        case _:
            assert_never(command)
