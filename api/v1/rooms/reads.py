"""The routes that read a room, its log and who is watching."""

from contextlib import ExitStack
from functools import partial
from typing import Annotated

from litestar import Response, get
from litestar.di import NamedDependency
from litestar.params import FromQuery, QueryParameter
from litestar.types import ASGIApp
from msgspec import UNSET

from api.http.dependencies import CurrentRoom
from api.http.operation import ANY_ROOM_READ, Operation
from api.http.parameters import Flag, IfNoneMatchHeader, Text, WholeNumber
from api.http.request import ApiRequest
from api.v1.logs import frames
from api.v1.logs.parameters import After, At, Hash, Limit, Wait, WithRoom
from api.v1.logs.reads import read_page, with_etag
from api.v1.logs.stream import PARAMETERS, EventStream
from api.v1.logs.views import Me
from api.v1.rooms.forecast import view_forecast
from api.v1.rooms.routing import ROOM_COMMANDS
from api.v1.rooms.views import EntryPage, RoomView, view_room
from domain.forecast.outlook import Outlook
from domain.room.decider import may_give
from infra.application.logs.finder import LogFinder
from infra.application.logs.story import Stories
from infra.application.rooms.forecast_frames import ForecastFrames
from infra.application.rooms.queries import RoomQueries
from infra.live.presence import WhoIsHere
from infra.live.subscriber import Extras


class Game(WholeNumber):
    """Which of the room's games. Default: the current."""

    name, minimum = "game", 1


@get(
    "/rooms/{code:str}",
    operation=Operation("Rooms", "The room.", (*ANY_ROOM_READ, "cursor_ahead"), headers=("ETag",)),
)
async def get_room(
    room: CurrentRoom,
    at: FromQuery[At | None] = None,
    game: FromQuery[Game | None] = None,
    if_none_match: IfNoneMatchHeader = None,
) -> Response[RoomView | None]:
    """Read the room. With `at`, read it as it was just after the command that wrote that entry.

    With `game`, read it as that game ended. If you give both, `at` decides.
    """
    state = await room.at(at or (game and room.span_of(game)[1]))
    return with_etag(state, view_room, if_none_match)


@get(
    "/rooms/{code:str}/events",
    operation=Operation(
        "Log",
        "The entries after the cursor. You have them all once `next` equals `version`.",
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
) -> EntryPage:
    """Read the log. With `wait`, the request is held until there is something after the cursor."""
    page = await read_page(room, after, limit, wait, known_hash)
    return EntryPage(*page, view_room(await room.at(None)) if with_room else UNSET)


@get(
    "/rooms/{code:str}/presence",
    operation=Operation("Seats", "Who is here.", ANY_ROOM_READ),
)
async def get_presence(room: CurrentRoom) -> WhoIsHere:
    """See who is here. It counts the open streams, on every server."""
    return await room.who_is_here()


@get(
    "/rooms/{code:str}/me",
    operation=Operation(
        "Seats", "The caller.", (*ANY_ROOM_READ, "token_invalid"), permission="any_token"
    ),
)
async def get_me(request: ApiRequest, room: CurrentRoom) -> Me:
    """See what a token may do. Use it to choose which buttons to show, or to check an old token."""
    actor, state = await room.holder_of(request.token), room.state
    may = ROOM_COMMANDS.operations(partial(may_give, state, actor))
    return Me(actor, actor if state.find(actor) else None, may)


class Presence(Flag):
    """Also send who is here, at the start and when it changes."""

    name = "presence"


class WithForecast(Flag):
    """Also send the forecast, at the start and soon after it changes."""

    name = "forecast"


class As(Text):
    """The id of the player whom this stream counts for in presence. An unknown one is ignored."""

    name = "as"


@get(
    "/rooms/{code:str}/stream",
    operation=Operation(
        "Log",
        "Server-Sent Events. The schema describes one frame, with its `data` parsed as JSON.",
        ("room_not_found", "internal"),
        schema="Frame",
        parameters=(*PARAMETERS, Presence, As, WithForecast),
        media_type="text/event-stream",
    ),
)
async def stream(
    request: ApiRequest,
    logs: NamedDependency[LogFinder],
    stories: NamedDependency[Stories],
    forecast_frames: NamedDependency[ForecastFrames],
) -> ASGIApp:
    """Follow the log. Every entry after the cursor comes once and in order, as it happens.

    The stream stays open after a game ends. A server that is stopping, full or without its
    database answers 200 with only a `retry:` line and closes, as EventSource would give up on any
    other status.
    """

    async def attend(room: RoomQueries, subscription: ExitStack) -> Extras:
        listening, forecast = bool(request.read(Presence)), bool(request.read(WithForecast))
        presence = await room.attend(subscription, request.read(As), listening=listening)
        if forecast:
            room.follow_forecast(subscription, forecast_frames, _encode_forecast)
        return Extras(presence=presence, forecast=forecast)

    return EventStream(request, logs, stories, RoomQueries, view_room, attend)


def _encode_forecast(outlook: Outlook, pace: float | None) -> bytes:
    return frames.forecast(view_forecast(outlook, pace))


ROUTES = [get_room, list_entries, get_presence, get_me, stream, *ROOM_COMMANDS.lookups()]
