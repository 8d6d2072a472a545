"""The routes that read a room, its log and its rules."""

import asyncio
from contextlib import suppress
from typing import Final

from litestar import get
from litestar.types import ASGIApp
from msgspec import Raw

from api.http.call import Call, malformed
from api.http.responses import Content, encode_json, json_content
from api.v1.views import EntryPage, RulesetList, RulesetView, view_room
from domain.refusals import Refusal
from domain.rules import hands
from domain.rules.dice import parse_dice
from domain.rules.names import RULESET_NAMES
from domain.rules.rulebook import rulebook
from domain.rules.switches import RULESETS
from infra.live.live_room import LiveRoom
from infra.live.room_cache import room_not_found
from infra.store import history

DEFAULT_PAGE: Final = 500
MAX_PAGE: Final = 1000
MAX_WAIT: Final = 30


@get("/rooms/{code:str}")
async def get_room(request: Call) -> ASGIApp:
    """Read the room. With `at`, read it as it was just after the command that wrote that entry."""
    live = await request.room()
    state = live.state
    at = request.number("at", least=1)
    if at is not None and at != state.version:
        _require_within(live, at)
        request.charge_read(at)
        state = await history.load(request.services.store, state.id, at)

    etag = f'"{state.hash}"'
    headers = [(b"etag", etag.encode())]
    # By substring, as the header may list several tags, and a proxy may have weakened ours.
    unless = request.header(b"if-none-match") or ""
    if etag in unless or unless == "*":
        return Content(status=304, cache=b"private, no-cache", headers=headers)
    view = view_room(state, live.code, live.expiry_of(state))
    return Content(encode_json(view), cache=b"private, no-cache", headers=headers)


@get("/rooms/{code:str}/events")
async def list_entries(request: Call) -> ASGIApp:
    """Read the log. With `wait`, the request is held until there is something after the cursor."""
    live = await request.room()
    after = request.number("after") or 0
    limit = request.number("limit", 1, MAX_PAGE) or DEFAULT_PAGE
    wait = request.number("wait", 0, MAX_WAIT)
    if wait and after == live.state.version:
        await _wait_for_news(request, live, wait)
    _require_within(live, after)
    request.charge_read(min(limit, live.state.version - after))
    lines = await request.services.hub.read(live, after=after, most=limit)
    return json_content(EntryPage(list(map(Raw, lines)), after + len(lines), live.state.version))


@get("/rooms/{code:str}/rulebook")
async def get_rulebook(request: Call) -> ASGIApp:
    """Read the room's rulebook. It lists the hands and prizes under this room's rules."""
    settings = (await request.room()).state.settings
    return json_content(rulebook(settings.ruleset, settings.rules))


@get("/rooms/{code:str}/judge")
async def judge(request: Call) -> ASGIApp:
    """Judge six dice. This goes by the room's rules, ignores its stock and records nothing."""
    rules = (await request.room()).state.settings.rules
    typed = request.query("dice")
    if typed is None:
        raise malformed("Say which dice to judge, as in ?dice=441256.")
    try:
        dice = parse_dice(typed)
    except ValueError as error:
        raise malformed(str(error)) from None
    return json_content(hands.judge(dice, rules))


@get("/rulesets")
async def list_rulesets(request: Call) -> ASGIApp:
    """List the rulesets. Each comes with its house rules and its rulebook."""
    request.charge_read()
    views = [
        RulesetView(ruleset, RULESET_NAMES[ruleset], rules, rulebook(ruleset, rules))
        for ruleset, rules in RULESETS.items()
    ]
    return json_content(RulesetList(views))


async def _wait_for_news(request: Call, live: LiveRoom, seconds: int) -> None:
    services, seen = request.services, live.state
    with services.limits.stream(request.address), services.hub.watch(live) as feed:
        await services.cache.confirm(live)
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while live.state is seen and not live.gone and not services.hub.draining:
                    await feed.wait()
    if live.gone:
        raise room_not_found()


def _require_within(live: LiveRoom, seq: int) -> None:
    if seq > live.state.version:
        raise Refusal(
            "cursor_ahead",
            f"This room's log ends at {live.state.version}. If you had more, the service was "
            "restored from a backup: read the log again from the start.",
        )


HANDLERS = [get_room, list_entries, get_rulebook, judge, list_rulesets]
