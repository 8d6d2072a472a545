"""The checks before every command, in order: permission, banquet, status, the log's length."""

from typing import Final, assert_never

from domain.log.actors import CLOCK, GUEST, HOST, OPERATOR, Actor, Permission, is_banquet_cohost
from domain.log.decider import Command
from domain.log.registry import holds
from domain.messages import Message, say
from domain.refusals import Refusal
from domain.room import commands as c
from domain.room.decide.registry import RoomPolicy
from domain.room.events import PlayerId
from domain.room.orders import FINAL
from domain.room.state import HOST_LOG_LIMIT, LOG_LIMIT, Room, Status

# Past the host's limit, a room can still be secured. The operator's reserve outlasts a stolen host
# token's.
_HOST_RESERVE: Final = 400
_OPERATOR_RESERVE: Final = 600

_WRONG_STATUS: Final[dict[Status, Message]] = {
    "lobby": say("The game hasn't started yet. The host can start it."),
    "playing": say("That can't be done while the game is being played."),
    "finished": say("The game is over. The host can open a rematch."),
}


def admit(room: Room, command: Command, actor: Actor, policy: RoomPolicy) -> None:
    check_permission(room, type(command), player_named_in(command), actor, policy)
    if room.banquet:
        _check_banquet(room, command, policy)
    check_status(room, command, policy)
    if policy.puts_into_play and (refusal := why_not_put_into_play(room, actor)):
        raise refusal
    if room.version >= LOG_LIMIT and not _fits_in_log(room, command, actor, policy):
        raise Refusal(
            "log_full",
            say("This room's record is full. The host can end the game and open a new room."),
        )


def check_status(room: Room, command: Command, policy: RoomPolicy) -> None:
    if policy.during and room.status not in policy.during:
        if room.banquet and room.status == "finished":  # where there are no rematches
            raise Refusal("wrong_status", say("The game is over. The organiser can resume it."))
        raise Refusal("wrong_status", _WRONG_STATUS[room.status])
    if policy.unless and (reason := policy.unless(room, command)):
        raise Refusal("wrong_status", reason)


def runs_the_room(room: Room, actor: Actor) -> bool:
    return actor == HOST or room.role_of(actor) is not None


def why_not_put_into_play(room: Room, actor: Actor) -> Refusal | None:
    if room.banquet is None or room.status == "playing":
        return None
    if room.banquet.final_stands:
        return Refusal(
            "wrong_status",
            say(
                "The final has been opened, so this table can be corrected but not played. "
                "The organiser can withdraw the final."
            ),
        )
    if room.banquet.stopped and room.role_of(actor) == "scorer":
        return Refusal(
            "forbidden",
            say(
                "Play has been stopped, so only the organiser or a cohost can put this table "
                "into play. You can still correct a throw."
            ),
        )
    return None


def _check_banquet(room: Room, command: Command, policy: RoomPolicy) -> None:
    if room.banquet and room.banquet.withdrawn:
        raise Refusal("wrong_status", say("This final was withdrawn, and can only be read."))
    if holds(policy.refused_in_a_banquet, room, command):
        detail = say("This table is part of a banquet, and that can't be done to one table alone.")
        if room.banquet and room.banquet.table == FINAL:
            detail = say("That can't be done to a final. Withdraw it, and open another.")
        raise Refusal("in_a_banquet", detail)


def _fits_in_log(room: Room, command: Command, actor: Actor, policy: RoomPolicy) -> bool:
    if policy.in_full_log:
        return True
    if actor != OPERATOR and not runs_the_room(room, actor):
        return False
    reserve = 0
    if holds(policy.in_reserve, room, command):
        reserve = _OPERATOR_RESERVE if actor == OPERATOR else _HOST_RESERVE
    return room.version < HOST_LOG_LIMIT + reserve


def player_named_in(command: Command) -> PlayerId | None:
    return command.player if isinstance(command, c.SeatCommand | c.UseTurn) else None


def check_permission(
    room: Room, kind: type[Command], player: PlayerId | None, actor: Actor, policy: RoomPolicy
) -> None:
    """Permission depends only on the kind of command, and on the `player` whom it names."""
    permission = policy.by
    if permission == "banquet":
        if room.banquet and (actor in (HOST, CLOCK, OPERATOR) or is_banquet_cohost(actor)):
            return
        raise Refusal("forbidden", say("Only a banquet can give orders, to its own tables."))
    if permission == "clock" and actor != CLOCK:
        raise Refusal("forbidden", say("Only the clock can do that."))
    if actor in (HOST, CLOCK):  # `timer.require_timeout` checks what the clock does.
        return
    if actor == OPERATOR:
        if permission != "operator":
            raise Refusal("forbidden", say("The operator can only replace the host token."))
        return
    if role := room.role_of(actor):
        if policy.helpers in (role, "scorer"):
            return
        if permission == "host" and policy.helpers == "cohost":
            raise Refusal("forbidden", say("Only the host or a cohost can do that. Ask them."))
    elif actor != GUEST and not (room.issued_token(actor) or room.takes_guests_token(actor)):
        raise Refusal(
            "token_invalid", say("That is not a seat that anyone has claimed, or a helper.")
        )
    if reason := _reason_to_deny(room, kind, player, actor, permission):
        raise Refusal("token_required" if actor == GUEST else "forbidden", reason)


def _reason_to_deny(
    room: Room, kind: type[Command], player: PlayerId | None, actor: Actor, permission: Permission
) -> Message | None:
    """Return why this guest, player or helper may not give the command, or None if they may."""
    match permission:
        case "who_rolls" | "any_player" if room.settings.who_rolls == "anyone":
            return None
        case "any_player":
            return say("Take your seat first.") if actor == GUEST else None
        case "who_rolls" if room.settings.who_rolls == "scorers":
            return say("Only the host or a scorer can throw in this room.")
        case "who_rolls" | "own_turn":
            if actor != GUEST and player in (None, actor):
                return None
            if room.settings.rules.free_turns:
                return say("Only the player in that seat, or the host, can do that.")
            return say("Only the player whose turn it is, or the host, can do that.")
        case "own_seat":
            if actor != GUEST and player == actor:
                return None
            return say("Only the player in that seat, or the host, can do that.")
        case "unless_locked":
            if (kind, player) == (c.ClaimSeat, actor) and room.takes_guests_token(actor):
                return None
            return (
                say("This room is locked. Ask the host for a seat.")
                if room.settings.locked
                else None
            )
        case "host" | "operator" | "clock" | "banquet":
            return say("Only the host can do that. Ask them.")
        case _:
            assert_never(permission)
