"""What the routes of all commands share: from an HTTP request to the command service, and back."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from typing import Any, ClassVar, Final, Literal, get_args, get_type_hints

from litestar.handlers import HTTPRouteHandler
from litestar.types import ASGIApp
from msgspec import Raw, Struct
from prometheus_client import Counter

from api.http.dependencies import services_of
from api.http.json_body import decode_body
from api.http.operation import ANY_REQUEST, Operation, Tag
from api.http.parameters import Text, malformed
from api.http.problems import as_refusal
from api.http.request import ApiRequest, IdempotencyKey, SecretIdempotencyKey
from api.http.responses import Content, Header, encode_json
from api.v1.views import PrizeChange, Reply, view_room
from domain.messages import say
from domain.refusals import Code, Refusal
from domain.room.decide import HANDLERS
from domain.room.decide.gifts import prize_changes
from domain.room.state import Room
from infra import metrics
from infra.application.log_queries import LogQueries
from infra.application.queries import LiveLog
from infra.application.room_queries import RoomQueries
from infra.application.services import Services
from infra.application.submissions import Outcome, Submission

Method = Literal["POST", "PUT", "PATCH", "DELETE"]
Translate = Callable[..., object]

# What any command can be refused for, besides its log not being found.
ANY_COMMAND: Final[tuple[Code, ...]] = (
    "malformed_request",
    "token_invalid",
    "body_too_large",
    "invalid_request",
    "idempotency_key_reused",
    *ANY_REQUEST,
)
ANY_GUARDED_COMMAND: Final[tuple[Code, ...]] = (
    "token_required",
    "forbidden",
    "precondition_failed",
)


class IfMatch(Text):
    """The `ETag` or `hash` that you hold. If anything has changed since, the command is refused."""

    name, place = "If-Match", "header"


class CommandRoutes:
    """A decorator that makes a route from a function that translates a request into a command.

    The function takes a `body`, and any id that the path names. Its name is the operation's
    id, and its docstring the description. `problems` are the refusals peculiar to the command:
    the others, and who may give it, are looked up from the type that the function returns.

    This class makes a room's routes. A banquet's subclass replaces `describe` and `carry_out`.
    """

    prefix = "/rooms"
    queries: ClassVar[type[LogQueries[Any]]] = RoomQueries

    def __init__(self, tag: Tag) -> None:
        self.handlers: list[HTTPRouteHandler] = []
        self.tag = tag

    def __call__(
        self, method: Method, path: str, *problems: Code
    ) -> Callable[[Translate], Translate]:
        def add_route(translate: Translate) -> Translate:
            name, operation = translate.__name__, self.describe(translate, problems)
            if (method, path) == ("DELETE", ""):
                operation = _as_deletion(operation)

            async def handle(request: ApiRequest) -> ASGIApp:
                with counted(name):
                    live, submission = await self._read(request, path, operation.body, translate)
                    content = await self.carry_out(name, services_of(request), live, submission)
                return Content(status=204) if operation.status == 204 else content

            handle.__name__, handle.__doc__ = name, translate.__doc__
            route = HTTPRouteHandler(
                self.prefix + "/{code:str}" + path.replace("}", ":str}"),
                http_method=method,
                status_code=200,
                operation=operation,
                translate=translate,  # for the OpenAPI document's examples
            )
            self.handlers.append(route(handle))
            return translate

        return add_route

    def describe(self, translate: Translate, problems: tuple[Code, ...]) -> Operation:
        hints = get_type_hints(translate)
        commands = [x for x in get_args(hints["return"]) or [hints["return"]] if x in HANDLERS]
        handler = HANDLERS[commands[0]]
        # Any room may be a final that was withdrawn, and so has the wrong status for everything.
        problems += (*ANY_COMMAND, *ANY_GUARDED_COMMAND, "room_not_found", "wrong_status")
        if any(HANDLERS[each].in_full_log is not True for each in commands):
            problems += ("log_full",)
        if handler.only_alone:
            problems += ("in_a_banquet",)
        needs_no_token = handler.permission in ("who_rolls", "any_player", "unless_locked")
        return Operation(
            self.tag,
            "The room afterwards, and the new entries. The first is `{event}`.",
            Reply,
            problems,
            parameters=(SecretIdempotencyKey if needs_no_token else IdempotencyKey, IfMatch),
            body=hints["body"],
            permission=handler.permission,
            helpers=handler.helpers,
            headers=("Idempotent-Replayed",),
        )

    async def carry_out(
        self, name: str, services: Services, live: LiveLog[Any], submission: Submission[Any]
    ) -> Content:
        return reply(name, await services.commands.submit(live, submission))

    async def _read(
        self, request: ApiRequest, path: str, body: type, translate: Translate
    ) -> tuple[LiveLog[Any], Submission[Any]]:
        queries, code = services_of(request).queries, request.path_params["code"]
        raw = await request.limited_body()
        live = await queries.find(self.queries.kind, code, request.address)
        request.log_room(live.state.id)
        method, token = request.method, request.token
        ids = {name: value for name, value in request.path_params.items() if name != "code"}
        try:
            # Reject other overrides: an ignored DELETE would run as a POST.
            override = request.header(b"x-http-method-override")
            if override and override.upper() != method:
                raise malformed(say("X-HTTP-Method-Override can only turn a POST into a PATCH."))
            # The code is left out of the fingerprint, since a retry may spell it differently.
            fingerprint = f"{method} {path.format_map(ids)!r}\n".encode() + raw
            key = request.idempotency_key(token, fingerprint)
        except Refusal:
            await self.queries.of(queries, code, request.address)  # A 404 takes precedence.
            raise
        return live, Submission(
            lambda: translate(decode_body(raw, body), **ids),
            token,
            key,
            request.address,
            request.read(IfMatch),
        )


def _as_deletion(operation: Operation) -> Operation:
    answer = "Deleted. Its streams end with `gone`, and every route now answers 404."
    return replace(
        operation, answer=answer, reply=None, status=204, parameters=(IfMatch,), headers=()
    )


def reply(command: str, outcome: Outcome[Room], status: int = 200, *headers: Header) -> Content:
    body = Reply(
        room=view_room(outcome.snapshot),
        entries=[Raw(record.line) for record in outcome.records],
        token=outcome.token,
        changes=_changes(outcome) if command in ("correct", "undo", "resume") else None,
        preview=view_room(outcome.preview) if outcome.preview else None,
    )
    return counted_reply(command, outcome, body, status, *headers)


def counted_reply(
    command: str, outcome: Outcome[Any], body: Struct, status: int = 200, *headers: Header
) -> Content:
    if outcome.replayed:
        headers += ((b"idempotent-replayed", b"true"),)
    applied = outcome.records or outcome.deleted
    _counter(
        command, "replayed" if outcome.replayed else "applied" if applied else "unchanged"
    ).inc()
    return Content(encode_json(body), status=status, headers=headers)


def _changes(outcome: Outcome[Room]) -> list[PrizeChange]:
    changes = prize_changes(outcome.events).items()
    return [PrizeChange(player, prize, count) for (player, prize), count in changes if count]


@contextmanager
def counted(command: str) -> Iterator[None]:
    """Count a command that fails under its problem's code."""
    try:
        yield
    except Exception as failure:
        _counter(command, as_refusal(failure).code).inc()
        raise


@cache
def _counter(command: str, outcome: str) -> Counter:
    return metrics.COMMANDS.labels(command, outcome)
