"""The checks before every command, in order: permission, the game's status, the log's length."""

from typing import Final, assert_never

from domain.refusals import Refusal
from domain.room import commands as c
from domain.room.commands import GUEST, HOST, OPERATOR, Actor
from domain.room.decide.handlers import Handler, Permission
from domain.room.state import Room, Status

# The host's limit is higher, so that they can still lock and finish a room that a guest flooded.
LOG_LIMIT: Final = 45_000
HOST_LOG_LIMIT: Final = 50_000
# Past that, a room can still be secured. The operator's reserve outlasts a stolen host token's.
_LIMITS_WITH_RESERVE: Final = {HOST: HOST_LOG_LIMIT + 400, OPERATOR: HOST_LOG_LIMIT + 600}

_WRONG_STATUS: Final[dict[Status, str]] = {
    "lobby": "The game hasn't started yet. The host can start it.",
    "playing": "That can't be done while the game is being played.",
    "finished": "The game is over. The host can open a rematch.",
}


def admit(room: Room, command: c.Command, actor: Actor, handler: Handler) -> None:
    _check_permission(room, command, actor, handler.permission)
    if handler.statuses and room.status not in handler.statuses:
        raise Refusal("wrong_status", _WRONG_STATUS[room.status])
    if handler.status_check and (reason := handler.status_check(room, command)):
        raise Refusal("wrong_status", reason)
    if room.version >= LOG_LIMIT and not _fits_in_log(room, command, actor, handler):
        raise Refusal(
            "log_full", "This room's record is full. The host can end the game and open a new room."
        )


def _fits_in_log(room: Room, command: c.Command, actor: Actor, handler: Handler) -> bool:
    if handler.in_full_log is True:
        return True
    if actor not in (HOST, OPERATOR):
        return False
    in_reserve = callable(handler.in_full_log) and handler.in_full_log(room, command)
    return room.version < (_LIMITS_WITH_RESERVE[actor] if in_reserve else HOST_LOG_LIMIT)


def _check_permission(room: Room, command: c.Command, actor: Actor, permission: Permission) -> None:
    if actor == HOST:
        return
    if actor == OPERATOR:
        if permission != "operator":
            raise Refusal("forbidden", "The operator can only replace the host token.")
        return
    if actor != GUEST and not ((seat := room.find(actor)) and seat.token):
        raise Refusal("token_invalid", "Nobody has claimed that seat.")
    if reason := _reason_to_deny(room, command, actor, permission):
        raise Refusal("token_required" if actor == GUEST else "forbidden", reason)


def _reason_to_deny(
    room: Room, command: c.Command, actor: Actor, permission: Permission
) -> str | None:
    """Return why this guest or player may not give the command, or None if they may."""
    match permission:
        case "who_rolls" if room.settings.who_rolls == "anyone":
            return None
        case "who_rolls" | "own_turn":
            assert isinstance(command, c.UseTurn)
            if actor != GUEST and command.player in (None, actor):
                return None
            return "Only the player whose turn it is, or the host, can do that."
        case "own_seat":
            assert isinstance(command, c.SeatCommand)
            if actor != GUEST and command.player == actor:
                return None
            return "Only the player in that seat, or the host, can do that."
        case "unless_locked":
            return "This room is locked. Ask the host for a seat." if room.settings.locked else None
        case "host" | "operator":
            return "Only the host can do that."
        case _:
            assert_never(permission)
