"""Commands that can't be decided until the room's secret dice seed is added to them."""

from domain.log.decider import Command
from domain.messages import say
from domain.refusals import Refusal
from domain.room import commands as c
from domain.room.decide import timer
from domain.room.state import Room
from infra.keys.log_secret import LogSecret


class DrawDice(c.UseTurn, frozen=True):
    """An online roll, before the room's secret seed is added to it."""

    entropy: str = ""


class TimeOut(Command, frozen=True):
    """Whatever the room's clock is to do, if its deadline had passed by an instant."""

    due_by: str
    available_since: str = ""  # when the service started, or last came back from an outage


def as_timeout(command: TimeOut, secret: LogSecret, room: Room, at: str) -> tuple[Command, str]:
    """Return the clock's command and its time, or refuse if the turn hasn't run out."""
    deadline = timer.next_deadline(room)
    if deadline is None or deadline > command.due_by:
        raise Refusal("stale_turn", say("The turn was taken in time."))
    # The database says that it is due, and our clock may be a little behind.
    at = max(at, deadline)
    return timer.timeout(room, secret.prove(room, "", at), command.available_since), at


def with_proof(command: Command, secret: LogSecret, room: Room, at: str) -> Command:
    """Turn a DrawDice into a RollOnline by revealing the room's seed. Other commands pass."""
    if not isinstance(command, DrawDice):
        return command
    proof = secret.prove(room, command.entropy, at)
    return c.RollOnline(proof, player=command.player, turn=command.turn, throws=command.throws)
