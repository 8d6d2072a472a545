"""The order of turns, and the checks on who may throw."""

import re
from collections.abc import Iterator, Sequence
from itertools import count

from domain.log.actors import Actor
from domain.messages import Message, say, sentences
from domain.refusals import Refusal, invalid
from domain.room.commands import UseTurn
from domain.room.events import PlayerId
from domain.room.free_turns import throws_left
from domain.room.state import Place, Player, Room, Turn


def seats_from(players: Sequence[Player], place: Place) -> Iterator[tuple[Player, int]]:
    """Go round the table from a place, without end. Yield each player, and the round by then."""
    first = 0
    if place.player:
        first = [player.id for player in players].index(place.player) + place.past
    for step in count(first):
        laps, seat = divmod(step, len(players))
        yield players[seat], place.round + laps


def guarded_turn(room: Room, command: UseTurn, actor: Actor) -> Turn:
    """Return the turn that a command uses, or refuse the command if one of its guards differs."""
    if command.player is not None:
        named_player(room, command.player, "/player")
    if room.settings.rules.free_turns:
        return _free_turn(room, command, actor)
    turn = room.turn
    if turn is None:
        raise Refusal(
            "no_players", say("Nobody is at the table. Someone must join or come back first.")
        )
    if command.turn not in (None, turn.id):
        raise Refusal(
            "stale_turn",
            say("That turn has passed. {whose_turn}", whose_turn=_whose_turn(room, turn)),
        )
    thrower = command.player or (actor if room.find(actor) else turn.player)
    if thrower != turn.player:
        raise Refusal("not_your_turn", _whose_turn(room, turn))
    _require_count(room, thrower, command.throws)
    return turn


def named_player(room: Room, player_id: PlayerId, pointer: str) -> Player:
    """Return the player named by the request's field at `pointer`, or refuse that field."""
    player = room.find(player_id)
    if player is None:
        detail = say("There is no such player in this room. Name one by id, such as p1.")
        if re.fullmatch("p[0-9]+", player_id):
            detail = say("There is no such player in this room. They may have just left.")
        raise invalid(pointer, detail)
    return player


def _whose_turn(room: Room, turn: Turn) -> Message:
    return say("It is {name}'s turn.", name=room.name_of(turn.player))


def _free_turn(room: Room, command: UseTurn, actor: Actor) -> Turn:
    """The room has no current turn, so return one that stands for this throw alone."""
    player = room.find(command.player or actor)
    if player is None:
        raise invalid("/player", say("Anyone may throw in this room, so say whose throw it is."))
    if command.turn is not None:
        raise Refusal("stale_turn", say("This room has free turns, so there is no turn to name."))
    _require_count(room, player.id, command.throws)
    name = room.name_of(player.id)
    if player.status != "active":
        detail = say("{name} isn't at the table, and must come back first.", name=name)
        raise Refusal("not_your_turn", detail)
    if throws_left(room, player) == 0:
        none_left = say("{name} has no throws left.", name=name)
        raise Refusal("no_throws_left", sentences(none_left, _when_more_come(room)))
    return Turn(0, player.id, room.round)


def _require_count(room: Room, player_id: PlayerId, throws: int | None) -> None:
    if throws is not None and throws != room.player(player_id).throws:
        detail = say("{name}'s throws have changed meanwhile. Look at the table again.")
        raise Refusal("stale_turn", detail.of(name=room.name_of(player_id)))


def _when_more_come(room: Room) -> Message:
    if room.round in (room.round_cap, room.closing and room.closing.last_round):
        return say("This round is the last.")
    if room.round_ends_at:
        time = room.round_ends_at[:19].replace("T", " ")
        return say("The next round begins at {time} (UTC).", time=time)
    return say("The next round begins when everyone at the table has used theirs.")
