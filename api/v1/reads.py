"""The routes that read a room, its log and its rules."""

import re
from collections.abc import Callable
from typing import Annotated, Any, Final, Self

from litestar import get
from litestar.di import NamedDependency
from litestar.params import FromQuery, QueryParameter
from litestar.types import ASGIApp
from msgspec import UNSET, Raw

from api.http.dependencies import CurrentRoom
from api.http.operation import ANY_REQUEST, ANY_ROOM_READ, Operation
from api.http.parameters import Flag, IfNoneMatch, IfNoneMatchHeader, Text, WholeNumber, malformed
from api.http.request import ApiRequest
from api.http.responses import Content, encode_json, json_content
from api.v1.views import EntryPage, RoomView, RulesetList, RulesetView, view_room, view_rules
from domain.messages import message_in, say
from domain.rules import hands
from domain.rules.dice import parse_dice
from domain.rules.names import RULESET_NAMES
from domain.rules.rulebook import Rulebook, rulebook
from domain.rules.switches import RULESETS
from infra.application.log_queries import LogQueries
from infra.application.queries import Queries, Snapshot, State, WhoIsHere

NOW: Final = -1
_REVALIDATE: Final = b"private, no-cache"


class At(WholeNumber):
    """An entry's `seq`."""

    name, minimum = "at", 1


class Game(WholeNumber):
    """Which of the room's games. Default: the current."""

    name, minimum = "game", 1


@get(
    "/rooms/{code:str}",
    operation=Operation(
        "Rooms", "The room.", RoomView, (*ANY_ROOM_READ, "cursor_ahead"), headers=("ETag",)
    ),
)
async def get_room(
    room: CurrentRoom,
    at: FromQuery[At | None] = None,
    game: FromQuery[Game | None] = None,
    if_none_match: IfNoneMatchHeader = None,
) -> ASGIApp:
    """Read the room. With `at`, read it as it was just after the command that wrote that entry.

    With `game`, read it as that game ended. If you give both, `at` decides.
    """
    snapshot = await room.at(at or (game and room.span_of(game)[1]))
    return state_content(snapshot, view_room, if_none_match)


def state_content(
    snapshot: Snapshot[Any], view: Callable[[Snapshot[Any]], object], known: IfNoneMatch | None
) -> Content:
    etag = f'"{snapshot.state.hash}"'
    headers = [(b"etag", etag.encode())]
    if known and known.matches(etag):
        return Content(status=304, cache=_REVALIDATE, headers=headers)
    return Content(encode_json(view(snapshot)), cache=_REVALIDATE, headers=headers)


class After(WholeNumber):
    """The `seq` of the last entry that you have, or `now` to skip the history."""

    name, default = "after", 0

    @classmethod
    def parse(cls, text: str) -> Self:
        return cls(NOW) if text == "now" else super().parse(text)

    @classmethod
    def schema(cls) -> dict[str, Any]:
        return {"oneOf": [super().schema(), {"type": "string", "const": "now"}]}

    @staticmethod
    def cursor(after: int | None, log: State) -> int:
        return log.version if after == NOW else after or 0


class Limit(WholeNumber):
    """The most entries to return. A page of very large entries has fewer."""

    name, minimum, maximum, default = "limit", 1, 1000, 500


class Wait(WholeNumber):
    """Seconds to wait if there is nothing new. The page is empty if nothing comes."""

    name, maximum, default = "wait", 30, 0


class WithRoom(Flag):
    """Also give the `room` or `banquet`, as it is now."""

    name = "state"


class Hash(Text):
    """The `hash` of the entry at `after`. With it, you are told if a restore has replaced that."""

    name = "hash"

    @classmethod
    def parse(cls, text: str) -> Self:
        """Anything but a hash is ignored, as it was before this parameter had a meaning."""
        return cls(text.lower() if re.fullmatch("[0-9a-fA-F]{64}", text) else "")


@get(
    "/rooms/{code:str}/events",
    operation=Operation(
        "Log",
        "The entries after the cursor. You have them all once `next` equals `version`.",
        EntryPage,
        (*ANY_ROOM_READ, "cursor_ahead"),
    ),
)
async def list_entries(
    room: CurrentRoom,
    after: FromQuery[After | None] = None,
    limit: FromQuery[Limit | None] = None,
    wait: FromQuery[Wait | None] = None,
    known_hash: Annotated[Hash | None, QueryParameter(name=Hash.name)] = None,
    with_room: Annotated[WithRoom | None, QueryParameter(name=WithRoom.name)] = None,
) -> ASGIApp:
    """Read the log. With `wait`, the request is held until there is something after the cursor."""
    page = await read_page(room, after, limit, wait, known_hash)
    return json_content(EntryPage(*page, view_room(await room.at(None)) if with_room else UNSET))


async def read_page(
    log: LogQueries[Any],
    after: After | None,
    limit: int | None,
    wait: int | None,
    known_hash: str | None,
) -> tuple[list[Raw], int, int]:
    """Return the entries, the next page's `after`, and the log's version."""
    cursor = After.cursor(after, log.state)
    page = await log.entries(
        after=cursor,
        limit=limit or Limit.default,
        wait=wait or Wait.default,
        known_hash=None if after == NOW else known_hash or None,
    )
    return list(map(Raw, page.lines)), cursor + len(page.lines), page.version


@get(
    "/rooms/{code:str}/presence",
    operation=Operation("Seats", "Who is here.", WhoIsHere, ANY_ROOM_READ),
)
async def get_presence(room: CurrentRoom) -> ASGIApp:
    """See who is here. It counts the open streams, on every server."""
    return json_content(await room.who_is_here())


@get("/rulesets", operation=Operation("Rules", "The rulesets.", RulesetList, ANY_REQUEST))
async def list_rulesets(request: ApiRequest, queries: NamedDependency[Queries]) -> ASGIApp:
    """List the rulesets. Each comes with its house rules and its rulebook."""
    queries.charge(request.address)
    views = [
        RulesetView(ruleset, RULESET_NAMES[ruleset], view_rules(rules), rulebook(ruleset, rules))
        for ruleset, rules in RULESETS.items()
    ]
    return json_content(RulesetList(views))


@get(
    "/rooms/{code:str}/rulebook",
    operation=Operation("Rules", "The rulebook.", Rulebook, ANY_ROOM_READ),
)
async def get_rulebook(room: CurrentRoom) -> ASGIApp:
    """Read the room's rulebook. It lists the hands and prizes under this room's rules."""
    settings = room.state.settings
    return json_content(rulebook(settings.ruleset, settings.rules))


class Dice(Text):
    """Six dice as typed, such as `441256`, `4 4 1 2 5 6` or `⚃⚃⚀⚁⚄⚅`."""

    name, keywords, required, example = "dice", {"minLength": 6}, True, "441256"


@get(
    "/rooms/{code:str}/judge",
    operation=Operation("Rules", "What the dice are worth.", hands.Judgement, ANY_ROOM_READ),
)
async def judge(room: CurrentRoom, dice: FromQuery[Dice | None] = None) -> ASGIApp:
    """Judge six dice. This goes by the room's rules, ignores its stock and records nothing."""
    if dice is None:
        raise malformed(say("Say which dice to judge, as in ?dice=441256."))
    try:
        faces = parse_dice(dice)
    except ValueError as error:
        raise malformed(message_in(error)) from None
    return json_content(hands.judge(faces, room.state.settings.rules))


HANDLERS = [get_room, list_entries, get_presence, list_rulesets, get_rulebook, judge]
