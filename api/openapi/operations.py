"""What the routes can't say of themselves: who may call each, what it gives and how it refuses."""

from dataclasses import dataclass
from typing import Final, Literal

from api.openapi import Json, ref
from api.openapi.explanations import Explanation
from api.v1 import views
from api.v1.downloads import JSON_LINES
from domain.refusals import Code
from domain.rules.hands import Judgement
from domain.rules.rulebook import Rulebook

Who = Literal["no_token", "anyone", "seat", "host"]

_ANY_REQUEST: Final[tuple[Code, ...]] = ("rate_limited", "internal", "unavailable")
_ANY_COMMAND: Final[tuple[Code, ...]] = (
    "malformed_request",
    "token_invalid",
    "room_not_found",
    "body_too_large",
    "invalid_request",
    "idempotency_key_reused",
    *_ANY_REQUEST,
)
_ANY_TURN: Final[tuple[Code, ...]] = ("wrong_status", "no_players", "stale_turn", "not_your_turn")
_NO_PATCH: Final = "If you can't send PATCH, send a POST with `X-HTTP-Method-Override: PATCH`."
_UNLESS_LOCKED: Final = "In a `locked` room this needs the host token."
_WHO_ROLLS: Final = "With `who_rolls: own_seat` this needs that player's token, or the host's."
_SPREADSHEET: Final = "The file is UTF-8 with a byte-order mark. Players' text is never a formula."


@dataclass(frozen=True)
class Operation:
    tag: str
    answer: str  # describes the successful reply
    reply: type | Json | None  # a struct, or the schema of what isn't JSON
    problems: tuple[Code, ...] = ()
    notes: str = ""
    who: Who = "no_token"
    parameters: tuple[str, ...] = ()
    status: int = 200
    media_type: str = "application/json"
    other_media_type: str | None = None  # for a caller who asks for it
    headers: tuple[str, ...] = ()


def _command(tag: str, who: Who, event: str, *problems: Code, notes: str = "") -> Operation:
    # Ending a game is let through a full log.
    full: tuple[Code, ...] = () if event == "GameEnded" else ("log_full",)
    return Operation(
        tag,
        f"The room afterwards, and the new entries. The first is `{event}`.",
        views.Reply,
        (*_ANY_COMMAND, "token_required", "forbidden", *problems, *full),
        notes,
        who,
        parameters=("SecretIdempotencyKey" if who == "anyone" else "IdempotencyKey",),
        headers=("Idempotent-Replayed",),
    )


def _reading(*problems: Code) -> tuple[Code, ...]:
    return ("room_not_found", *problems, *_ANY_REQUEST)


def _spreadsheet(answer: str) -> Operation:
    return Operation(
        "Downloads",
        answer,
        {"type": "string"},
        _reading("malformed_request", "cursor_ahead"),
        _SPREADSHEET,
        parameters=("Game",),
        media_type="text/csv",
        headers=("Content-Disposition",),
    )


TAGS: Final = {
    "Rooms": "A room is one table, and its games. It expires 7 days after its last entry.",
    "Seats": "Players, their order, and the tokens that let a phone act for one of them.",
    "Play": "Throwing the dice, and the host's ways of putting things right.",
    "Log": "All that has happened in a room, as numbered entries that are never changed.",
    "Rules": "Hands and prizes, so that a frontend needs no rules of its own.",
    "Downloads": "What a table takes home.",
    "Service": "For developers, load balancers and monitoring.",
}

# In the order that the document lists them.
OPERATIONS: Final[dict[str, Operation]] = {
    "open_room": Operation(
        "Rooms",
        "The new room, its first entries and the host token.",
        views.Reply,
        (*_ANY_COMMAND, "name_taken", "room_full", "no_players", "stock_conflict"),
        "Every field is optional. Send no token: each belongs to one room.",
        parameters=("SecretIdempotencyKey",),
        status=201,
        headers=("Location", "Idempotent-Replayed"),
    ),
    "get_room": Operation(
        "Rooms",
        "The room.",
        views.RoomView,
        _reading("malformed_request", "cursor_ahead"),
        parameters=("At", "IfNoneMatch"),
        headers=("ETag",),
    ),
    "change_settings": _command(
        "Rooms", "host", "SettingsChanged", "wrong_status", "stock_conflict", notes=_NO_PATCH
    ),
    "delete_room": Operation(
        "Rooms",
        "Deleted. Its streams end with `gone`, and every route now answers 404.",
        None,
        (*_ANY_COMMAND, "token_required", "forbidden"),
        who="host",
        status=204,
    ),
    "replace_host_token": _command("Rooms", "host", "HostTokenReplaced"),
    "join": _command(
        "Seats", "anyone", "PlayerJoined", "name_taken", "room_full", notes=_UNLESS_LOCKED
    ),
    "change_player": _command(
        "Seats", "seat", "PlayerChanged", "player_not_found", "name_taken", notes=_NO_PATCH
    ),
    "leave": _command("Seats", "seat", "PlayerLeft", "player_not_found"),
    "claim_seat": _command(
        "Seats", "anyone", "SeatClaimed", "player_not_found", "seat_claimed", notes=_UNLESS_LOCKED
    ),
    "release_seat": _command("Seats", "seat", "SeatReleased", "player_not_found"),
    "reorder": _command("Seats", "host", "PlayersReordered"),
    "start": _command(
        "Play", "host", "GameStarted", "wrong_status", "no_players", "stock_conflict"
    ),
    "roll": _command(
        "Play", "anyone", "RollRecorded", *_ANY_TURN, "wrong_dice_mode", notes=_WHO_ROLLS
    ),
    "void": _command(
        "Play",
        "anyone",
        "ThrowVoided",
        *_ANY_TURN,
        "wrong_dice_mode",
        notes=f"Not for a room whose `dice_mode` is `online`. {_WHO_ROLLS}",
    ),
    "skip": _command("Play", "seat", "TurnSkipped", *_ANY_TURN),
    "undo": _command(
        "Play",
        "host",
        "ThrowUndone",
        "wrong_status",
        "nothing_to_undo",
        "prize_not_held",
        "stale_turn",
        notes="It can be repeated back to the game's start.",
    ),
    "give": _command("Play", "host", "PrizeGiven", "wrong_status", "prize_not_held"),
    "end": _command("Play", "host", "GameEnded", "wrong_status"),
    "resume": _command(
        "Play", "host", "GameResumed", "wrong_status", "nothing_to_resume", "prize_not_held"
    ),
    "rematch": _command("Play", "host", "RematchOpened", "wrong_status"),
    "stream": Operation(
        "Log",
        "Server-Sent Events. The schema describes one frame, with its `data` parsed as JSON.",
        ref("Frame"),
        ("malformed_request", "room_not_found", "internal"),
        "The stream stays open after a game ends. A server that is stopping, full or without its "
        "database answers 200 with only a `retry:` line and closes, as EventSource would give up "
        "on any other status.",
        parameters=("StreamAfter", "State", "LastEventId"),
        media_type="text/event-stream",
    ),
    "list_entries": Operation(
        "Log",
        "The entries after the cursor. You have them all once `next` equals `version`.",
        views.EntryPage,
        _reading("malformed_request", "cursor_ahead"),
        parameters=("After", "Limit", "Wait"),
    ),
    "list_rulesets": Operation("Rules", "The rulesets.", views.RulesetList, _ANY_REQUEST),
    "get_rulebook": Operation("Rules", "The rulebook.", Rulebook, _reading()),
    "judge": Operation(
        "Rules",
        "What the dice are worth.",
        Judgement,
        _reading("malformed_request"),
        parameters=("Dice",),
    ),
    "export": Operation(
        "Downloads",
        "JSON Lines. The schema describes one line.",
        ref("ExportLine"),
        _reading(),
        "`bobing verify` checks such a file offline, also after the room has expired.",
        media_type=JSON_LINES,
        headers=("Content-Disposition",),
    ),
    "scores_csv": _spreadsheet("A heading, then a row for each player."),
    "throws_csv": _spreadsheet("A heading, then a row for each throw."),
    "list_keys": Operation("Downloads", "The keys.", views.KeyList, _ANY_REQUEST),
    "explain_problem": Operation(
        "Service",
        "Its cause and its remedy.",
        Explanation,
        ("not_found",),
        other_media_type="text/html",
    ),
    "get_openapi": Operation(
        "Service",
        "OpenAPI 3.1.",
        {"type": "object"},
        parameters=("IfNoneMatch",),
        headers=("ETag",),
    ),
    "health": Operation("Service", "The process is running.", ref("Health")),
    "readiness": Operation("Service", "It can take requests.", ref("Health"), ("unavailable",)),
    "prometheus_metrics": Operation(
        "Service", "The metrics.", {"type": "string"}, media_type="text/plain"
    ),
}
