"""Who sits where."""

from collections.abc import Sequence
from typing import Final

from msgspec.structs import replace

from domain import commands as c
from domain import events as e
from domain.decide.turns import pass_turn
from domain.refusals import Refusal, invalid
from domain.state import Player, Room
from domain.text import name_key

MAX_PLAYERS: Final = 100


def namesake(players: Sequence[Player], name: str) -> Player | None:
    key = name_key(name)
    return next((p for p in players if p.status != "left" and name_key(p.name) == key), None)


def seat_newcomer(players: Sequence[Player], number: int, name: str) -> e.PlayerJoined:
    _require_free_name(players, name)
    if len(players) >= MAX_PLAYERS:
        raise Refusal("room_full", f"A room seats {MAX_PLAYERS} players. Open a second one.")
    return e.PlayerJoined(f"p{number}", name, "active")


def join(room: Room, command: c.Join, actor: c.Actor) -> list[e.Event]:
    joined = seat_newcomer(room.players, room.ever_joined + 1, command.name)
    claims = actor == c.GUEST if command.claim is None else command.claim
    claimed = [e.SeatClaimed(joined.player)] if claims else []
    return [joined, *claimed, *_on_arrival(room, joined.player)]


def change(room: Room, command: c.ChangePlayer) -> list[e.Event]:
    player = _seated(room, command.player)
    name = command.name or player.name
    status = command.status or player.status
    assert status != "left"
    if (name, status) == (player.name, player.status):
        return []
    _require_free_name([other for other in room.players if other is not player], name)
    turn = _on_arrival(room, player.id) if status == "active" else _on_departure(room, player)
    return [e.PlayerChanged(player.id, name, status), *turn]


def leave(room: Room, command: c.Leave) -> list[e.Event]:
    player = _seated(room, command.player)
    return [e.PlayerLeft(player.id), *_on_departure(room, player)]


def claim(room: Room, command: c.ClaimSeat) -> list[e.Event]:
    player = _seated(room, command.player)
    if player.token:
        raise Refusal(
            "seat_claimed",
            f"{player.name}'s seat is already in use on another device. The host can release it.",
        )
    return [e.SeatClaimed(player.id)]


def release(room: Room, command: c.ReleaseSeat) -> list[e.Event]:
    player = _seated(room, command.player)
    return [e.SeatReleased(player.id)] if player.token else []


def reorder(room: Room, command: c.Reorder) -> list[e.Event]:
    standing = tuple(player.id for player in room.seated)
    if sorted(command.players) != sorted(standing):
        raise invalid(
            "/players",
            f"List everyone who hasn't left, once each: {', '.join(standing) or 'nobody'}.",
        )
    return [] if command.players == standing else [e.PlayersReordered(command.players)]


def _seated(room: Room, player_id: e.PlayerId) -> Player:
    player = room.find(player_id)
    if player is None:
        raise Refusal("player_not_found", "There is no such player in this room.")
    if player.status == "left":
        raise Refusal("player_not_found", f"{player.name} has left, but is welcome to join again.")
    return player


def _require_free_name(players: Sequence[Player], name: str) -> None:
    if twin := namesake(players, name):
        raise Refusal(
            "name_taken",
            f"There is already a {twin.name} at this table. "
            "Take that seat, or choose another name.",
            player=twin.id,
        )


def _on_arrival(room: Room, player_id: e.PlayerId) -> list[e.Event]:
    if room.status == "playing" and room.turn is None:
        return [e.TurnChanged(player_id, room.round)]
    return []


def _on_departure(room: Room, goer: Player) -> list[e.Event]:
    if room.turn is None or room.turn.player != goer.id:
        return []
    without_them = [replace(p, status="away") if p is goer else p for p in room.players]
    return [pass_turn(without_them, room.turn)]
