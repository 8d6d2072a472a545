"""What all the routes of commands share: from an HTTP request to the room service, and back."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Literal, get_type_hints

from litestar.handlers import HTTPRouteHandler
from litestar.types import ASGIApp
from msgspec import Raw
from prometheus_client import Counter

from api.http.call import Call, malformed
from api.http.json_body import decode_body
from api.http.problems import as_refusal
from api.http.responses import Content, Header, encode_json
from api.v1.views import Reply, view_room
from domain.refusals import Refusal
from infra import metrics
from infra.application.commands import Intent, Outcome, Submission

Method = Literal["POST", "PUT", "PATCH", "DELETE"]
Translate = Callable[..., Intent]


def command_route(method: Method, path: str) -> Callable[[Translate], HTTPRouteHandler]:
    """Make a route from a function of a `body`, and of a `player` where the path names one.

    The function's name is the operation's id, and its docstring the description.
    """

    def make_route(translate: Translate) -> HTTPRouteHandler:
        name = translate.__name__
        body_type = get_type_hints(translate)["body"]

        async def handle(request: Call) -> ASGIApp:
            with counted(name):
                outcome = await _submit(request, path, body_type, translate)
            if (method, path) == ("DELETE", ""):
                count(name, "applied")
                return Content(status=204)
            return reply(name, outcome)

        handle.__name__, handle.__doc__ = name, translate.__doc__
        full_path = "/rooms/{code:str}" + path.replace("{player}", "{player:str}")
        # `body` and `translate` are for the OpenAPI document and its examples.
        return HTTPRouteHandler(
            full_path, http_method=method, status_code=200, body=body_type, translate=translate
        )(handle)

    return make_route


async def _submit(call: Call, path: str, body_type: type, translate: Translate) -> Outcome:
    raw = await call.limited_body()
    live = await call.unconfirmed_room()
    method, token = call.method, call.token
    seat = {"player": call.path_params["player"]} if "{player}" in path else {}
    try:
        # Taken for a plain POST, a release would claim the seat.
        override = call.header(b"x-http-method-override")
        if override and override.upper() != method:
            raise malformed("X-HTTP-Method-Override can only turn a POST into a PATCH.")
        # The path after the code, which may be typed in many ways.
        retry = call.retry(token, f"{method} {path.format_map(seat)!r}\n".encode() + raw)
    except Refusal:
        await call.services.cache.confirm(live)  # A room that has gone is reported first.
        raise
    submission = Submission(lambda: translate(decode_body(raw, body_type), **seat), token, retry)
    return await call.services.rooms.submit(live, submission)


def reply(command: str, outcome: Outcome, status: int = 200, *headers: Header) -> Content:
    if outcome.replayed:
        headers += ((b"idempotent-replayed", b"true"),)
    count(
        command, "replayed" if outcome.replayed else "applied" if outcome.records else "unchanged"
    )
    live, state = outcome.live, outcome.state
    body = Reply(
        room=view_room(state, live.code, live.expiry_of(state)),
        entries=[Raw(record.line) for record in outcome.records],
        token=outcome.token,
    )
    return Content(encode_json(body), status=status, headers=headers)


@contextmanager
def counted(command: str) -> Iterator[None]:
    """Count a command that fails under its problem's code."""
    try:
        yield
    except Exception as failure:
        count(command, as_refusal(failure).code)
        raise


def count(command: str, outcome: str) -> None:
    _counter(command, outcome).inc()


@cache
def _counter(command: str, outcome: str) -> Counter:
    return metrics.COMMANDS.labels(command, outcome)
