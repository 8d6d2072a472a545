"""The headers of replies."""

from typing import Final

from scripts.openapi import Json

_TEXT: Final = {"type": "string"}


def _header(description: str, schema: Json = _TEXT, *, required: bool = True) -> Json:
    return {"description": description, "required": required, "schema": schema}


HEADERS: Final[dict[str, Json]] = {
    "Content-Disposition": _header("A name to save the file under."),
    "Content-Language": _header("The language that the reply's words are in."),
    "ETag": _header("Send this as `If-None-Match`. A room's is its `hash`, in quotes."),
    "Idempotent-Replayed": _header(
        "Present if this is the reply to an earlier request with the same key.",
        _TEXT | {"const": "true"},
        required=False,
    ),
    "Location": _header("The new room's path."),
    "Retry-After": _header(
        "Seconds to wait before trying again.", {"type": "integer", "minimum": 1}
    ),
    "WWW-Authenticate": _header("The kind of token to send.", _TEXT | {"const": "Bearer"}),
    "X-Request-Id": _header("Names this request in the operator's logs."),
    "X-Server-Time": _header(
        "The service's time, as an `Instant`, to count down to a `deadline` by.", required=False
    ),
}
