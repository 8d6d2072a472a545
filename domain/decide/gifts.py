"""Prizes that change hands."""

from domain.commands import Give
from domain.decide.turns import named_player
from domain.events import Event, PrizeGiven
from domain.names import PRIZE_NAMES
from domain.prizes import Prize
from domain.refusals import Refusal, invalid
from domain.state import Room


def give(room: Room, gift: Give) -> list[Event]:
    giver = named_player(room, gift.giver, "/giver")
    receiver = named_player(room, gift.receiver, "/receiver")
    if giver is receiver:
        raise invalid("/receiver", "A gift must go to someone else.")
    if gift.count < 1:
        raise invalid("/count", "A gift is at least one prize.")
    held = giver.holds[gift.prize]
    if held < gift.count:
        raise Refusal(
            "prize_not_held",
            f"{giver.name} holds {held} of {prize_name(room, gift.prize)}, "
            f"so can't give {gift.count}.",
        )
    return [PrizeGiven(giver.id, receiver.id, gift.prize, gift.count, gift.note)]


def prize_name(room: Room, prize: Prize) -> str:
    """What this table calls a prize, in quotes."""
    settings = room.settings
    return f"“{settings.prizes[prize].label or PRIZE_NAMES[settings.ruleset][prize].en}”"
