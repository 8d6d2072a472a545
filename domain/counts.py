"""What an operator counts, and which events count as each."""

from typing import Final, Literal, get_args

from domain.banquet.events import BanquetOpened
from domain.log.events import BaseEvent
from domain.log.state import LogState
from domain.room import events as e
from domain.room.state import Room

Statistic = Literal[
    "rooms", "banquets", "tables", "games_started", "games_finished", "players", "throws"
]
STATISTICS: Final[tuple[Statistic, ...]] = get_args(Statistic)

# Two need more than their type. A banquet's RoomOpened is one of `tables`, and a game that is
# resumed and ends again has finished only once.
BY_EVENT: Final[dict[type[BaseEvent], Statistic]] = {
    e.RoomOpened: "rooms",
    BanquetOpened: "banquets",
    e.GameStarted: "games_started",
    e.GameEnded: "games_finished",
    e.PlayerJoined: "players",
    e.RollRecorded: "throws",
    e.ThrowVoided: "throws",
}


def counted_as(event: BaseEvent, before: LogState | None) -> Statistic | None:
    if isinstance(event, e.RoomOpened) and event.banquet:
        return "tables"
    if isinstance(event, e.GameEnded) and isinstance(before, Room) and before.has_ended_before:
        return None
    return BY_EVENT.get(type(event))
