"""What the OpenAPI document needs to know about a route, beyond its signature and docstring."""

from dataclasses import dataclass
from typing import Any, Final, Literal

from api.http.parameters import Parameter
from domain.log.actors import Permission
from domain.log.holders import Role
from domain.refusals import Code

Tag = Literal[
    "Rooms",
    "Seats",
    "Helpers",
    "Play",
    "Log",
    "Rules",
    "Banquets",
    "Downloads",
    "Disputes",
    "Service",
]

ANY_REQUEST: Final[tuple[Code, ...]] = ("rate_limited", "internal", "unavailable")
ANY_ROOM_READ: Final[tuple[Code, ...]] = ("room_not_found", *ANY_REQUEST)
ANY_BANQUET_READ: Final[tuple[Code, ...]] = ("banquet_not_found", *ANY_REQUEST)

MAX_BODY: Final = 64 * 1024
LARGE_BODY: Final = 2 * 1024 * 1024  # for routes that take a whole banquet's people


@dataclass(frozen=True)
class Operation:
    """Pass one to a route's decorator as `operation`."""

    tag: Tag
    # Describes the successful reply. `{event}` stands for the first event that a command writes.
    answer: str
    # `malformed_request` is added for a route that has query parameters.
    problems: tuple[Code, ...] = ()
    # The parameters that the route reads for itself, and so doesn't have in its signature.
    parameters: tuple[type[Parameter], ...] = ()
    # For a reply that isn't the handler's return type: a struct, a schema's name or a JSON Schema.
    schema: type | str | dict[str, Any] | None = None
    body: Any = None
    takes_file: bool = False  # The body is a file or text, and not JSON.
    max_body: int = MAX_BODY  # in bytes; `ApiRequest.limited_body` enforces it
    # optional: the organiser's or a cohost's token gets more. any_token: each gets its own answer.
    # guest: a banquet's guest, by their personal token or a seat's.
    permission: Permission | Literal["optional", "any_token", "guest"] | None = None
    helpers: Role | None = None
    status: int = 200
    media_type: str = "application/json"
    other_media_type: str | None = None  # for a caller who asks for it
    headers: tuple[str, ...] = ()
