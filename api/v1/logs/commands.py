"""The routes of commands, to any log: from an HTTP request to the command handler, and back."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, Final, Literal, TypeVar, get_type_hints

from litestar import Response, get
from litestar.di import NamedDependency
from litestar.handlers import HTTPRouteHandler
from msgspec import Struct
from prometheus_client import Counter

from api.http.opening_keys import OpeningKey, OpeningKeys
from api.http.operation import ANY_REQUEST, MAX_BODY, Operation, Tag
from api.http.problems import as_refusal
from api.http.request import ApiRequest, IdempotencyKey, SecretIdempotencyKey
from api.v1.logs.submissions import (
    IfMatch,
    KeyToFind,
    Translate,
    read_command,
    read_key,
    read_opening,
)
from domain.log.decider import Command
from domain.log.registry import Registry, annotated_types
from domain.refusals import Code, Refusal
from infra.application.logs.commands import CommandHandler
from infra.application.logs.submissions import Outcome
from infra.telemetry import metrics

Method = Literal["POST", "PUT", "PATCH", "DELETE"]
T = TypeVar("T", bound=Translate)
# The router of each kind of log provides its own.
Commands = NamedDependency[CommandHandler]  # type: ignore[type-arg]

_ANY_COMMAND: Final[tuple[Code, ...]] = (
    "malformed_request",
    "token_invalid",
    "body_too_large",
    "invalid_request",
    "idempotency_key_reused",
    *ANY_REQUEST,
)


@dataclass(frozen=True)
class CommandRoutes:
    """Its decorators make routes from functions that translate a request into a command.

    A route's `problems` are the refusals peculiar to its command. The others, and who may give the
    command, come from the decider's registry.
    """

    kind: Literal["room", "banquet"]
    not_found: Code
    registry: Registry[..., Any]
    view_reply: Callable[[Outcome[Any], Command | Refusal | None], Struct]
    tag: Tag = "Rooms"
    routes: list[HTTPRouteHandler] = field(default_factory=list)
    # The command that each operation gives. All the `tagged` copies share this.
    _commands: dict[str, type[Command]] = field(default_factory=dict)

    def tagged(self, tag: Tag) -> "CommandRoutes":
        """Return decorators with `routes` of their own, for a section of the OpenAPI document."""
        return replace(self, tag=tag, routes=[])

    def operations(self, allowed: Callable[[type[Command]], bool]) -> list[str]:
        """Return the ids of the operations whose commands are allowed."""
        return sorted(name for name, command in self._commands.items() if allowed(command))

    def __call__(
        self, method: Method, path: str, *problems: Code, **described: Any
    ) -> Callable[[T], T]:
        """`described` replaces fields of the route's Operation, such as its `max_body`."""

        def add_route(translate: T) -> T:
            returned = annotated_types(translate, "return")
            kinds = [command for command in returned if command in self.registry.handlers]
            self._commands[translate.__name__] = kinds[0]
            operation = replace(self._describe(translate, kinds, problems), **described)
            if (method, path) == ("DELETE", ""):
                answer = "Deleted. Its streams end with `gone`, and every route now answers 404."
                operation = replace(
                    operation, answer=answer, status=204, parameters=(IfMatch,), headers=()
                )

            async def handle(request: ApiRequest, commands: Commands) -> Response[Struct | None]:
                with _counting_failure(translate):
                    live, submission = await read_command(request, commands, path, translate)
                    outcome = await commands.submit(live, submission)
                return self._respond(request, translate, outcome, submission.command)

            return self._add(method, "/{code}" + path, handle, translate, operation)

        return add_route

    def opening(self, answer: str, *problems: Code, max_body: int = MAX_BODY) -> Callable[[T], T]:
        def add_route(translate: T) -> T:
            operation = Operation(
                self.tag,
                answer,
                (*problems, *_ANY_COMMAND, "opening_key_required", self.not_found),
                parameters=(SecretIdempotencyKey, OpeningKey),
                body=get_type_hints(translate)["body"],
                max_body=max_body,
                status=201,
                headers=("Location", "Idempotent-Replayed"),
            )

            async def handle(
                request: ApiRequest, commands: Commands, opening_keys: NamedDependency[OpeningKeys]
            ) -> Response[Struct | None]:
                with _counting_failure(translate):
                    opening_keys.admit(request)
                    submission = await read_opening(request, commands, translate)
                    outcome = await commands.open(submission)
                request.note_log(outcome.after.state.id)
                response = self._respond(request, translate, outcome, submission.command)
                location = f"{request.scope['root_path']}/v1/{self.kind}s/{outcome.after.code}"
                response.set_header("location", location)
                return response

            return self._add("POST", "", handle, translate, operation)

        return add_route

    def lookups(self) -> list[HTTPRouteHandler]:
        """Return the routes that say what became of a command's key, and of an opening's."""

        def lookup(path: str, name: str, doc: str) -> HTTPRouteHandler:
            async def handle(request: ApiRequest, commands: Commands) -> Response[Struct]:
                code = request.path_params.get("code")
                outcome = await commands.outcome_of(code, read_key(request), request.address)
                request.note_log(outcome.after.state.id)
                return Response(self.view_reply(outcome, None))

            handle.__name__, handle.__doc__ = name, doc
            operation = Operation(
                self.tag,
                "It was carried out, and this is the reply that it got.",
                (
                    "malformed_request",
                    "token_invalid",
                    "key_not_found",
                    self.not_found,
                    *ANY_REQUEST,
                ),
                parameters=(KeyToFind,),
                schema=get_type_hints(self.view_reply)["return"],
                permission="any_token" if path else None,
            )
            return get(f"/{self.kind}s{path}/outcome", operation=operation)(handle)

        return [
            lookup(
                "/{code:str}",
                f"get_{self.kind}_outcome",
                "Find out what became of a command. Send its key, and its token even if that has "
                "since been revoked. Nothing is carried out.",
            ),
            lookup(
                "",
                f"get_{self.kind}_opening",
                f"Find out whether a {self.kind} was opened. Send the opening's key. Nothing is "
                "opened.",
            ),
        ]

    def _describe(
        self, translate: Translate, kinds: list[type[Command]], problems: tuple[Code, ...]
    ) -> Operation:
        policies = [self.registry.handlers[command].policy for command in kinds]
        refusals = [code for policy in policies for code in policy.refusals]
        needs_no_token = policies[0].by in ("who_rolls", "any_player", "unless_locked")
        return Operation(
            self.tag,
            f"The {self.kind} afterwards, and the new entries. The first is `{{event}}`.",
            (*problems, *refusals, *_ANY_COMMAND, "precondition_failed", self.not_found),
            parameters=(SecretIdempotencyKey if needs_no_token else IdempotencyKey, IfMatch),
            body=get_type_hints(translate)["body"],
            permission=policies[0].by,
            helpers=policies[0].helpers,
            headers=("Idempotent-Replayed",),
        )

    def _add(self, method: Method, path: str, handle: Any, translate: T, operation: Operation) -> T:
        handle.__name__, handle.__doc__ = translate.__name__, translate.__doc__
        reply = None if operation.status == 204 else get_type_hints(self.view_reply)["return"]
        route = HTTPRouteHandler(
            f"/{self.kind}s" + path.replace("}", ":str}"),
            http_method=method,
            operation=replace(operation, schema=reply),
            translate=translate,  # for the OpenAPI document's examples
            status_code=200,
        )
        self.routes.append(route(handle))
        return translate

    def _respond(
        self,
        request: ApiRequest,
        translate: Translate,
        outcome: Outcome[Any],
        command: Command | Refusal,
    ) -> Response[Struct | None]:
        applied = "applied" if outcome.records or outcome.deleted else "unchanged"
        _counter(translate.__name__, "replayed" if outcome.replayed else applied).inc()
        status = request.operation.status
        body = None if status == 204 else self.view_reply(outcome, command)
        headers = {"idempotent-replayed": "true"} if outcome.replayed else None
        return Response(body, status_code=status, headers=headers)


@contextmanager
def _counting_failure(translate: Translate) -> Iterator[None]:
    try:
        yield
    except Exception as failure:
        _counter(translate.__name__, as_refusal(failure).code).inc()
        raise


@cache
def _counter(command: str, outcome: str) -> Counter:
    return metrics.COMMANDS.labels(command, outcome)
