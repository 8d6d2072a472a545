"""Opening a room, setting its table and starting its games."""

from collections.abc import Sequence

from domain import commands as c
from domain import events as e
from domain.decide.gifts import prize_name
from domain.decide.seats import namesake, seat_newcomer
from domain.decide.turns import hand_on
from domain.prizes import PRIZES, Tally, has_lower_prize
from domain.refusals import Refusal
from domain.settings import DEFAULT_SETTINGS, Settings, check_settings, merge
from domain.state import Place, Player, Room


def open_room(command: c.OpenRoom) -> list[e.Event]:
    settings = merge(DEFAULT_SETTINGS, command.settings)
    check_settings(settings)
    events: list[e.Event] = [e.RoomOpened(command.id, settings, command.commitment)]
    players: list[Player] = []
    for number, name in enumerate(command.players, 1):
        if twin := namesake(players, name):
            raise Refusal(
                "name_taken",
                f"{twin.name} is on the list twice. Give each player a name of their own.",
                pointer=f"/players/{number - 1}",
                player=twin.id,
            )
        joined = seat_newcomer(players, number, name)
        events.append(joined)
        players.append(Player(joined.player, joined.name, joined.status))
    return [*events, *start(1, settings, players)] if command.start else events


def start(game: int, settings: Settings, players: Sequence[Player]) -> list[e.Event]:
    turn = hand_on(players, Place(None, round=1))
    if turn.player is None:
        raise Refusal("no_players", "A game needs at least one player at the table to start.")
    if not has_lower_prize(settings.counts):
        raise Refusal("stock_conflict", "A game needs at least one prize besides the top prize.")
    return [e.GameStarted(game), turn]


def rematch(room: Room) -> list[e.Event]:
    return [e.RematchOpened(room.game + 1)]


def change_settings(room: Room, command: c.ChangeSettings) -> list[e.Event]:
    old = room.settings
    new = merge(old, command.patch)
    check_settings(new)
    if room.status == "playing" and new.counts != old.counts:
        _check_restock(room, new.counts)
    return [] if new == old else [e.SettingsChanged(new)]


def _check_restock(room: Room, counts: Tally) -> None:
    left = {prize: counts[prize] - room.taken[prize] for prize in PRIZES}
    for prize in PRIZES:
        if left[prize] < 0:
            raise Refusal(
                "stock_conflict",
                f"Players have already won {room.taken[prize]} of {prize_name(room, prize)}, "
                "so there can't be fewer.",
            )
    if not has_lower_prize(room.left):
        raise Refusal("stock_conflict", "The table is already cleared, so the counts can't change.")
    if not has_lower_prize(left):
        raise Refusal(
            "stock_conflict",
            "That would leave only the top prize on the table. To stop here, end the game.",
        )
