"""Prizes that change hands."""

from collections.abc import Sequence

from domain.refusals import Refusal, invalid
from domain.room import commands as c
from domain.room import events as e
from domain.room.decide.handlers import handles, recovers
from domain.room.decide.turns import named_player
from domain.room.state import Room
from domain.rules.names import PRIZE_NAMES
from domain.rules.prizes import Prize
from domain.text import recorded_text


@handles(by="host", during=("playing", "finished"))
def give(room: Room, command: c.Give, actor: c.Actor) -> list[e.Event]:
    giver = named_player(room, command.giver, "/giver")
    receiver = named_player(room, command.receiver, "/receiver")
    if giver is receiver:
        raise invalid("/receiver", "A gift must go to someone else.")
    if command.count < 1:
        raise invalid("/count", "A gift is at least one prize.")
    held = giver.holds[command.prize]
    if held < command.count:
        raise Refusal(
            "prize_not_held",
            f"{giver.name} holds {held} of {prize_name(room, command.prize)}, "
            f"so can't give {command.count}.",
        )
    return [e.PrizeGiven(giver.id, receiver.id, command.prize, command.count, command.note)]


@recovers
def _recover_gift(first: e.PrizeGiven, events: Sequence[e.Event]) -> c.Command:
    return c.Give(first.giver, first.receiver, first.prize, first.count, recorded_text(first.note))


def prize_name(room: Room, prize: Prize) -> str:
    """What this table calls a prize, in quotes."""
    settings = room.settings
    return f"“{settings.prizes[prize].label or PRIZE_NAMES[settings.ruleset][prize].en}”"
