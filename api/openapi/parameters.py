"""The parameters and headers that operations share."""

from typing import Final

from api.openapi import Json, ref
from api.v1.reads import DEFAULT_PAGE, MAX_PAGE, MAX_WAIT

_TEXT: Final = {"type": "string"}
_SEQ: Final = {"type": "integer", "minimum": 0}


def _parameter(place: str, name: str, schema: Json, description: str, **more: object) -> Json:
    required = {"required": True} if place == "path" else {}
    return (
        {"name": name, "in": place, "description": description, "schema": schema} | required | more
    )


def _key(shortest: int, caution: str = "") -> Json:
    return _parameter(
        "header",
        "Idempotency-Key",
        _TEXT | {"pattern": "^[ -~]+$", "minLength": shortest, "maxLength": 255},
        "Makes a retry safe: the same key and request get the first reply again, for as long as "
        f"the room lives. Send a fresh UUID for each thing that the user does.{caution}",
    )


PARAMETERS: Final[dict[str, Json]] = {
    "Code": _parameter(
        "path",
        "code",
        _TEXT | {"minLength": 10},
        "The room's code. Pass on what was typed: case, hyphens and spaces don't matter, and O, I "
        "and L are read as 0 and 1.",
        example="7K3QM9XB2D",
    ),
    "Player": _parameter(
        "path", "player", _TEXT | {"pattern": "^p[1-9][0-9]*$"}, "A player's id.", example="p2"
    ),
    "Problem": _parameter(
        "path", "problem", ref("ProblemCode"), "A problem's `code`.", example="stale_turn"
    ),
    "IdempotencyKey": _key(1),
    "SecretIdempotencyKey": _key(
        32, " Without a token, whoever has the key can get the reply: keep it long and random."
    ),
    "IfNoneMatch": _parameter(
        "header", "If-None-Match", _TEXT, "The `ETag` that you hold. If it is current: a 304."
    ),
    "At": _parameter(
        "query",
        "at",
        _SEQ | {"minimum": 1},
        "An entry's `seq`. For the end of an earlier game, take it from `earlier_games`.",
    ),
    "After": _parameter(
        "query", "after", _SEQ | {"default": 0}, "The `seq` of the last entry that you have."
    ),
    "Limit": _parameter(
        "query",
        "limit",
        _SEQ | {"minimum": 1, "maximum": MAX_PAGE, "default": DEFAULT_PAGE},
        "The most entries to return.",
    ),
    "Wait": _parameter(
        "query",
        "wait",
        _SEQ | {"maximum": MAX_WAIT, "default": 0},
        "Seconds to wait if there is nothing new. The page is empty if nothing comes.",
    ),
    "StreamAfter": _parameter(
        "query",
        "after",
        {"oneOf": [_SEQ, _TEXT | {"const": "now"}], "default": 0},
        "The `seq` of the last entry that you have, or `now` to skip the history.",
    ),
    "State": _parameter(
        "query",
        "state",
        {"type": "boolean", "default": False},
        "Also send the whole room, once caught up and after each command.",
    ),
    "LastEventId": _parameter(
        "header",
        "Last-Event-ID",
        _SEQ,
        "Takes the place of `after`. EventSource sends it when it reconnects.",
    ),
    "Dice": _parameter(
        "query",
        "dice",
        _TEXT | {"minLength": 6},
        "Six dice as typed, such as `441256`, `4 4 1 2 5 6` or `⚃⚃⚀⚁⚄⚅`.",
        required=True,
        example="441256",
    ),
    "Game": _parameter(
        "query", "game", _SEQ | {"minimum": 1}, "Which of the room's games. Default: the current."
    ),
}


def _header(description: str, schema: Json = _TEXT, *, required: bool = True) -> Json:
    return {"description": description, "required": required, "schema": schema}


HEADERS: Final[dict[str, Json]] = {
    "Content-Disposition": _header("A name to save the file under."),
    "ETag": _header("Send this as `If-None-Match`. A room's is its `hash`, in quotes."),
    "Idempotent-Replayed": _header(
        "Present if this is the reply to an earlier request with the same key.",
        _TEXT | {"const": "true"},
        required=False,
    ),
    "Location": _header("The new room's path."),
    "Retry-After": _header("Seconds to wait before trying again.", _SEQ | {"minimum": 1}),
    "WWW-Authenticate": _header("The kind of token to send.", _TEXT | {"const": "Bearer"}),
    "X-Request-Id": _header("Names this request in the operator's logs."),
}
