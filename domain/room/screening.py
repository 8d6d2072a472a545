"""Checks on new commands that are never applied to a log.

Each either depends on the interpreter's Unicode tables, or is stricter than an earlier release was.
So a room that was stored without them stays sound and playable.
"""

from collections.abc import Sequence
from typing import Final

from domain.lookalikes import lookalike_keys
from domain.refusals import Refusal
from domain.room import events as e
from domain.room.decide.seats import name_taken
from domain.room.state import Player, Room

# Every reply lists a room's earlier games.
MAX_GAMES: Final = 500


def screen(room: Room | None, events: Sequence[e.Event]) -> None:
    match events:
        case [e.RoomOpened() | e.PlayerJoined() | e.PlayerChanged(), *_]:
            _reject_lookalike_names(room, events)
        case [e.RematchOpened(game)] if game > MAX_GAMES:
            raise Refusal("log_full", f"A room holds {MAX_GAMES} games. Open a new one.")


def _reject_lookalike_names(room: Room | None, events: Sequence[e.Event]) -> None:
    seated = {player.id: player for player in room.seated} if room else {}
    for event in events:
        if isinstance(event, e.PlayerJoined | e.PlayerChanged):
            before = seated.pop(event.player, None)
            if before is None or before.name != event.name:
                keys = lookalike_keys(event.name)
                for other in seated.values():
                    if keys & lookalike_keys(other.name):
                        raise name_taken(other, place_in_opening=None if room else len(seated))
            seated[event.player] = Player(event.player, event.name, event.status)
