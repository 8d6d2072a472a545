"""Who sits where."""

from collections.abc import Sequence
from typing import Final

from msgspec.structs import replace

from domain.refusals import Refusal, invalid
from domain.room import commands as c
from domain.room import events as e
from domain.room.decide.handlers import handles, recovers
from domain.room.decide.progress import after_turn, play_on
from domain.room.state import Place, Player, Room
from domain.text import recorded_name, stable_name_key

MAX_PLAYERS: Final = 100


def seat_newcomer(
    players: Sequence[Player], number: int, name: str, *, opening: bool = False
) -> e.PlayerJoined:
    _require_free_name(players, name, opening=opening)
    if len(players) >= MAX_PLAYERS:
        raise Refusal("room_full", f"A room seats {MAX_PLAYERS} players. Open a second one.")
    return e.PlayerJoined(f"p{number}", name, "active")


@handles(by="unless_locked")
def join(room: Room, command: c.Join, actor: c.Actor) -> list[e.Event]:
    joined = seat_newcomer(room.players, room.ever_joined + 1, command.name)
    claims = actor == c.GUEST if command.claim is None else command.claim
    claimed = [e.SeatClaimed(joined.player)] if claims else []
    return _with_arrival(room, [joined, *claimed], joined.player)


@recovers
def _recover_join(first: e.PlayerJoined, events: Sequence[e.Event]) -> c.Command:
    claimed = any(isinstance(event, e.SeatClaimed) for event in events)
    return c.Join(recorded_name(first.name), claimed)


@handles(by="own_seat")
def change(room: Room, command: c.ChangePlayer, actor: c.Actor) -> list[e.Event]:
    player = _seated(room, command.player)
    name = command.name or player.name
    status = command.status or player.status
    assert status != "left"
    if (name, status) == (player.name, player.status):
        return []
    _require_free_name([other for other in room.players if other is not player], name)
    changed = e.PlayerChanged(player.id, name, status)
    if status == "active":
        return _with_arrival(room, [changed], player.id)
    return [changed, *_on_departure(room, player)]


@recovers
def _recover_change(first: e.PlayerChanged, events: Sequence[e.Event]) -> c.Command:
    return c.ChangePlayer(first.player, recorded_name(first.name), first.status)


@handles(by="own_seat")
def leave(room: Room, command: c.Leave, actor: c.Actor) -> list[e.Event]:
    player = _seated(room, command.player)
    return [e.PlayerLeft(player.id), *_on_departure(room, player)]


@recovers
def _recover_leave(first: e.PlayerLeft, events: Sequence[e.Event]) -> c.Command:
    return c.Leave(first.player)


@handles(by="unless_locked")
def claim(room: Room, command: c.ClaimSeat, actor: c.Actor) -> list[e.Event]:
    player = _seated(room, command.player)
    if player.token:
        raise Refusal(
            "seat_claimed",
            f"{player.name}'s seat is already in use on another device. The host can release it.",
        )
    return [e.SeatClaimed(player.id)]


@recovers
def _recover_claim(first: e.SeatClaimed, events: Sequence[e.Event]) -> c.Command:
    return c.ClaimSeat(first.player)


@handles(by="own_seat")
def release(room: Room, command: c.ReleaseSeat, actor: c.Actor) -> list[e.Event]:
    player = _seated(room, command.player)
    return [e.SeatReleased(player.id)] if player.token else []


@recovers
def _recover_release(first: e.SeatReleased, events: Sequence[e.Event]) -> c.Command:
    return c.ReleaseSeat(first.player)


@handles(by="host")
def reorder(room: Room, command: c.Reorder, actor: c.Actor) -> list[e.Event]:
    current = tuple(player.id for player in room.seated)
    if sorted(command.players) != sorted(current):
        raise invalid(
            "/players",
            f"List everyone who hasn't left, once each: {', '.join(current) or 'nobody'}.",
        )
    return [] if command.players == current else [e.PlayersReordered(command.players)]


@recovers
def _recover_reorder(first: e.PlayersReordered, events: Sequence[e.Event]) -> c.Command:
    return c.Reorder(first.players)


def _seated(room: Room, player_id: e.PlayerId) -> Player:
    player = room.find(player_id)
    if player is None:
        raise Refusal("player_not_found", "There is no such player in this room.")
    if player.status == "left":
        raise Refusal("player_not_found", f"{player.name} has left, but is welcome to join again.")
    return player


def name_taken(namesake: Player, *, place_in_opening: int | None) -> Refusal:
    if place_in_opening is None:
        advice = "Take that seat, or choose another name."
        detail, pointer = f"There is already a {namesake.name} at this table. {advice}", None
    else:
        detail = f"{namesake.name} is on the list twice. Give each player a name of their own."
        pointer = f"/players/{place_in_opening}"
    return Refusal("name_taken", detail, pointer=pointer, player=namesake.id)


def _require_free_name(others: Sequence[Player], name: str, *, opening: bool = False) -> None:
    """This is the check that the auditor repeats. `screening.py` has a stricter one."""
    key = stable_name_key(name)
    for other in others:
        if other.status != "left" and stable_name_key(other.name) == key:
            raise name_taken(other, place_in_opening=len(others) if opening else None)


def _with_arrival(room: Room, events: list[e.Event], player_id: e.PlayerId) -> list[e.Event]:
    """If the game was waiting for anyone to be active, it goes on from this player's seat."""
    if room.status == "playing" and room.turn is None:
        return play_on(room, events, Place(player_id, room.round), room.closing)
    return events


def _on_departure(room: Room, leaver: Player) -> list[e.Event]:
    if room.turn is None or room.turn.player != leaver.id:
        return []
    players = tuple(replace(p, status="left") if p is leaver else p for p in room.players)
    return after_turn(replace(room, players=players), room.turn, thrown=False)
