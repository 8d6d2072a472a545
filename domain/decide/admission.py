"""What every command must pass first: the caller's rights, the game's status, room in the log."""

from typing import Final

from domain import commands as c
from domain.commands import GUEST, HOST, OPERATOR, Actor
from domain.refusals import Refusal
from domain.settings import merge
from domain.state import Room, Status

# The gap is the host's, to lock and finish a room that a guest has flooded.
LOG_LIMIT: Final = 45_000
HOST_LOG_LIMIT: Final = 50_000

_ALLOWED_WHILE: Final[dict[type[c.Command], tuple[Status, ...]]] = {
    c.Start: ("lobby",),
    c.RollOnline: ("playing",),
    c.RollReal: ("playing",),
    c.Void: ("playing",),
    c.Skip: ("playing",),
    c.End: ("playing",),
    c.Undo: ("playing", "finished"),
    c.Give: ("playing", "finished"),
    c.Resume: ("finished",),
    c.Rematch: ("finished",),
}
_NOT_NOW: Final[dict[Status, str]] = {
    "lobby": "The game hasn't started yet. The host can start it.",
    "playing": "That can't be done while the game is being played.",
    "finished": "The game is over. The host can open a rematch.",
}


def admit(room: Room, command: c.Command, actor: Actor) -> None:
    _check_permission(room, command, actor)
    if reason := _why_not_now(room, command):
        raise Refusal("wrong_status", reason)
    limit = HOST_LOG_LIMIT if actor in (HOST, OPERATOR) else LOG_LIMIT
    if room.version >= limit and not isinstance(command, c.End | c.DeleteRoom):
        raise Refusal(
            "log_full", "This room's record is full. The host can end the game and open a new room."
        )


def _why_not_now(room: Room, command: c.Command) -> str | None:
    match command:
        case c.Undo() if room.ending and room.ending.reason == "host":
            return "The host ended this game. Resume it first, then undo."
        case c.ChangeSettings() if room.status != "lobby":
            old, new = room.settings, merge(room.settings, command.patch)
            if (new.ruleset, new.rules) != (old.ruleset, old.rules):
                return "The rules can only change before a game starts."
            if room.status == "finished" and new.counts != old.counts:
                return "The game is over. Open a rematch to change the prizes."
    allowed = _ALLOWED_WHILE.get(type(command))
    return _NOT_NOW[room.status] if allowed and room.status not in allowed else None


def _check_permission(room: Room, command: c.Command, actor: Actor) -> None:
    if actor == HOST:
        return
    if actor == OPERATOR:
        if not isinstance(command, c.ReplaceHostToken):
            raise Refusal("forbidden", "The operator can only replace the host token.")
        return
    if actor != GUEST and not ((seat := room.find(actor)) and seat.token):
        raise Refusal("token_invalid", "Nobody has claimed that seat.")
    if obstacle := _obstacle(room, command, actor):
        raise Refusal("token_required" if actor == GUEST else "forbidden", obstacle)


def _obstacle(room: Room, command: c.Command, actor: Actor) -> str | None:
    """Say why this guest or player may not give the command, if they may not."""
    match command:
        case c.RollOnline() | c.RollReal() | c.Void() if room.settings.who_rolls == "anyone":
            return None
        case c.UseTurn():
            if actor != GUEST and command.player in (None, actor):
                return None
            return "Only the player whose turn it is, or the host, can do that."
        case c.ChangePlayer() | c.Leave() | c.ReleaseSeat():
            if actor != GUEST and command.player == actor:
                return None
            return "Only the player in that seat, or the host, can do that."
        case c.Join() | c.ClaimSeat():
            return "This room is locked. Ask the host for a seat." if room.settings.locked else None
        case _:
            return "Only the host can do that."
