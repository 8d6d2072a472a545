"""Reading a request as a command, with its token, its idempotency key and its If-Match."""

from collections.abc import Callable
from functools import partial
from typing import Any, Final

from api.http.json_body import decode_body
from api.http.operation import MAX_BODY
from api.http.parameters import Text, malformed
from api.http.request import ApiRequest
from domain.log.decider import Command
from domain.messages import say
from domain.refusals import Refusal
from infra.application.logs.commands import CommandHandler
from infra.application.logs.submissions import Submission
from infra.keys.idempotency import IdempotencyKey
from infra.live.live_log import LiveLog

# Takes a request's `body`, and any id that its path names. Its name is the operation's id, and its
# docstring the operation's description.
Translate = Callable[..., Command]

# A body of this many bytes isn't timed, as reading the CPU's clock would cost more than parsing it.
_ALWAYS_QUICK: Final = 256


class IfMatch(Text):
    """The `ETag` or `hash` that you hold. If anything has changed since, the command is refused."""

    name, place = "If-Match", "header"


class KeyToFind(Text):
    """The key that the command was sent with."""

    name, place, required = "Idempotency-Key", "header", True
    example = "0b0f3f9e-6a53-4d0e-9d6e-2f6c1f7a8c11"


def read_key(request: ApiRequest) -> IdempotencyKey:
    if key := request.idempotency_key(request.token, b""):
        return key
    raise malformed(say("Send the command's key as the header Idempotency-Key."))


async def read_opening(
    request: ApiRequest, commands: CommandHandler[Any], translate: Translate
) -> Submission:
    raw = await request.limited_body()
    if request.token is not None:
        raise Refusal("token_invalid", say("A token belongs to one room. Open a room without one."))
    # The prefix keeps a room's opening with the same key and body from matching a banquet's.
    prefix = b"banquet\n" if commands.kind.name == "banquet" else b""
    key = request.idempotency_key(None, prefix + raw)
    commands.charge_opening(request.address)
    return Submission(await _parse(request, commands, raw, translate), None, key, request.address)


async def read_command(
    request: ApiRequest, commands: CommandHandler[Any], path: str, translate: Translate
) -> tuple[LiveLog[Any], Submission]:
    raw, address, ids = await request.limited_body(), request.address, dict(request.path_params)
    live = await commands.logs.find(commands.kind, ids.pop("code"), address)
    request.note_log(live.state.id)
    try:
        method, token = request.method, request.token
        # Reject other overrides: an ignored DELETE would run as a POST.
        override = request.header(b"x-http-method-override")
        if override and override.upper() != method:
            raise malformed(say("X-HTTP-Method-Override can only turn a POST into a PATCH."))
        # The code is left out of the fingerprint, since a retry may spell it differently.
        key = request.idempotency_key(token, f"{method} {path.format_map(ids)!r}\n".encode() + raw)
    except Refusal:
        commands.logs.charge(address)
        await commands.logs.cache.confirm(live)  # A 404 takes precedence.
        raise
    await commands.charge(live, token, address)
    command = await _parse(request, commands, raw, partial(translate, **ids))
    return live, Submission(command, token, key, address, request.read(IfMatch))


async def _parse(
    request: ApiRequest, commands: CommandHandler[Any], raw: bytes, translate: Translate
) -> Command | Refusal:
    def parse() -> Command | Refusal:
        try:
            return translate(decode_body(raw, request.operation.body))
        except Refusal as refusal:
            return refusal

    limits = commands.logs.limits
    if len(raw) <= _ALWAYS_QUICK:
        return parse()
    if len(raw) > MAX_BODY:
        return await limits.in_thread(request.address, parse)
    with limits.metered(request.address):
        return parse()
