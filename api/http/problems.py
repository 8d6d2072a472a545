"""Every error as an RFC 9457 problem document."""

from typing import Annotated, Any, Final, NamedTuple

import structlog
from litestar import Request, Response
from litestar.exceptions import HTTPException
from msgspec import Meta, Struct
from msgspec.json import encode as encode_json

from api.http.request import language_of
from domain.messages import Message, message_in, say
from domain.refusals import Code, Refusal
from domain.roster.model import RosterColumn
from infra.errors import Unavailable
from infra.languages import ENGLISH, Language
from infra.rate_limits import RateLimited

log = structlog.get_logger()

MEDIA_TYPE: Final = "application/problem+json"


class Kind(NamedTuple):
    status: int
    title: Message


KINDS: Final[dict[Code, Kind]] = {
    "malformed_request": Kind(400, say("The request can't be read")),
    "token_required": Kind(401, say("A token is needed")),
    "token_invalid": Kind(401, say("The token is wrong or revoked")),
    "opening_key_required": Kind(401, say("An opening key is needed")),
    "forbidden": Kind(403, say("This token may not do that")),
    "room_not_found": Kind(404, say("No such room")),
    "banquet_not_found": Kind(404, say("No such banquet")),
    "table_not_found": Kind(404, say("No such table")),
    "player_not_found": Kind(404, say("No such player")),
    "guest_not_found": Kind(404, say("No such guest")),
    "helper_not_found": Kind(404, say("No such helper")),
    "key_not_found": Kind(404, say("Nothing was done with that key")),
    "not_found": Kind(404, say("No such address")),
    "method_not_allowed": Kind(405, say("This address doesn't take that method")),
    "wrong_status": Kind(409, say("Not at this stage of the game")),
    "in_a_banquet": Kind(409, say("Not at one table of a banquet")),
    "wrong_dice_mode": Kind(409, say("Not with this room's dice")),
    "no_players": Kind(409, say("Nobody is at the table")),
    "stale_turn": Kind(409, say("The game has moved on")),
    "not_your_turn": Kind(409, say("It is someone else's turn")),
    "name_taken": Kind(409, say("That name is taken")),
    "ref_taken": Kind(409, say("That ref is taken")),
    "guest_listed": Kind(409, say("That guest is already listed")),
    "uncertain_match": Kind(409, say("It isn't clear who is who")),
    "no_throws_left": Kind(409, say("No throws are left in this round")),
    "not_owed": Kind(409, say("That is not what the guest is owed")),
    "seat_claimed": Kind(409, say("That seat is claimed")),
    "room_full": Kind(409, say("The room is full")),
    "log_full": Kind(409, say("The log is full")),
    "nothing_to_undo": Kind(409, say("Nothing to undo")),
    "nothing_to_resume": Kind(409, say("Nothing to resume")),
    "cannot_correct": Kind(409, say("That throw can't be corrected")),
    "prize_not_held": Kind(409, say("The player doesn't hold that prize")),
    "stock_conflict": Kind(409, say("Those prize counts don't fit the game")),
    "cursor_ahead": Kind(409, say("The log doesn't reach that far")),
    "precondition_failed": Kind(412, say("It has changed since it was read")),
    "body_too_large": Kind(413, say("The body is too large")),
    "invalid_request": Kind(422, say("A field is wrong")),
    "idempotency_key_reused": Kind(422, say("The idempotency key was used for another request")),
    "rate_limited": Kind(429, say("Too many requests")),
    "internal": Kind(500, say("The server made a mistake")),
    "unavailable": Kind(503, say("The service is unavailable")),
}


class FieldError(Struct, frozen=True):
    """What is wrong with the field at a JSON Pointer into the request's body."""

    pointer: Annotated[str, Meta(extra_json_schema={"format": "json-pointer"})]
    """The field, such as `/players/0`. Empty for the body as a whole."""
    detail: str
    """What is wrong with it."""


class Problem(Struct, frozen=True):
    """An error. Branch on `code`, and show `detail`. `player` comes with a name or ref taken."""

    type: Annotated[str, Meta(extra_json_schema={"format": "uri-reference"})]
    """A path on this server that explains the problem."""
    title: str
    """The same for every problem with this `code`, in the caller's language."""
    status: int
    """The HTTP status."""
    detail: str
    """What happened and what to do, in the caller's language, fit to show a player. The wording may
    change.
    """
    code: Code
    """What to branch on."""
    errors: list[FieldError] | None
    """With `invalid_request`, the field at fault."""
    player: str | None
    """With `name_taken` or `ref_taken`, the id of the player who has it, to offer that seat."""
    banquet: str | None
    """With `room_not_found` for a table that was removed, the code of its banquet."""
    columns: list[RosterColumn] | None
    """For a roster in which nobody was found, its columns, so that the user can give them roles."""


def describe(refusal: Refusal, base_path: str = "", language: Language = ENGLISH) -> Problem:
    status, title = KINDS[refusal.code]
    detail, pointer = language(refusal.detail), refusal.pointer
    errors = None if pointer is None else [FieldError(pointer, detail)]
    path = f"{base_path}/problems/{refusal.code}"
    facts = refusal.player, refusal.banquet, refusal.columns
    return Problem(path, language(title), status, detail, refusal.code, errors, *facts)


def as_refusal(failure: Exception, base_path: str = "") -> Refusal:
    match failure:
        case Refusal():
            return failure
        case Unavailable():
            return Refusal(
                "unavailable",
                say("{failure} Please try again in a moment.", failure=message_in(failure)),
            )
        case HTTPException(status_code=404):
            nothing = say(
                "There is nothing at this address. {base}/docs lists the routes.", base=base_path
            )
            return Refusal("not_found", nothing)
        case HTTPException(status_code=405):
            return Refusal("method_not_allowed", say("Use a method that the Allow header lists."))
        case HTTPException() if failure.status_code < 500:
            return Refusal("malformed_request", message_in(ValueError(failure.detail)))
        case _:
            return Refusal("internal", say("Something went wrong on our side. Please try again."))


def answer_with_problem(request: Request[Any, Any, Any], failure: Exception) -> Response[bytes]:
    base_path = request.scope["root_path"]
    language = language_of(request.scope)
    problem = describe(as_refusal(failure, base_path), base_path, language)
    state = request.scope["state"]
    state["problem"] = problem.code
    headers = {"Cache-Control": "no-store", "Content-Language": language.tag}
    if isinstance(failure, HTTPException):
        headers |= failure.headers or {}
        if "GET" in headers.get("Allow", "") and "HEAD" not in headers["Allow"]:
            headers["Allow"] += ", HEAD"
    if isinstance(failure, RateLimited):
        headers["Retry-After"] = str(failure.retry_after)
    elif problem.status == 503:
        headers["Retry-After"] = "1"
    elif problem.status == 401:
        headers["WWW-Authenticate"] = "Bearer"
    elif problem.status == 500:
        log.error("request failed", request_id=state["request_id"], exc_info=failure)
    return Response(
        encode_json(problem), status_code=problem.status, media_type=MEDIA_TYPE, headers=headers
    )
