"""The parts of a room that its forecast depends on."""

from typing import Literal

from msgspec import Struct

from domain.forecast.schedule import Schedule, schedule_of, throwers
from domain.room.decide.progress import is_done
from domain.room.state import Room
from domain.rules.prizes import LOWER_PRIZES, Prize
from domain.rules.switches import Rules

# `over`: no throw is left. `closing`: the table is done. `rounds`: it never will be, and every
# round is played. `prizes`: it is done once they are won, and there is a champion if one is needed.
Stage = Literal["over", "closing", "rounds", "prizes"]


class Position(Struct, frozen=True):
    """Equal positions have equal forecasts, so this is also the key to cache one under."""

    rules: Rules
    stage: Stage
    left: tuple[tuple[Prize, int], ...]  # the lower prizes that must still be won
    needs_champion: bool
    schedule: Schedule
    # The ranks of the claims of those who will throw again, and the best of everyone else's, or 0.
    active_ranks: tuple[int, ...]
    absent_rank: int

    @property
    def is_open_ended(self) -> bool:
        """Whether no number of throws would end the game, as only time or the host will."""
        return self.stage == "rounds" and self.schedule.limit is None

    @property
    def champion_rank(self) -> int:
        """0 if there is no champion."""
        return max((self.absent_rank, *self.active_ranks))


def position_of(room: Room) -> Position:
    """A lobby is taken as if its game had just started."""
    rules, left = room.settings.rules, room.left
    active = {player.id for player in throwers(room)}
    lifted = room.round_limit_lifted
    return Position(
        rules=rules,
        stage=_stage(room),
        left=() if lifted else tuple((prize, left[prize]) for prize in LOWER_PRIZES),
        needs_champion=rules.needs_champion or room.resumed_for_champion or lifted,
        schedule=schedule_of(room),
        active_ranks=tuple(claim.rank for claim in room.claims if claim.player in active),
        absent_rank=max((x.rank for x in room.claims if x.player not in active), default=0),
    )


def _stage(room: Room) -> Stage:
    if room.status == "finished":
        return "over"
    if is_done(room):
        # Without a closing, this is a lobby that has nothing to play for and can't start.
        return "closing" if room.closing else "over"
    return "rounds" if room.plays_every_round and not room.round_limit_lifted else "prizes"
