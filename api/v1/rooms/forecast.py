"""The routes that say how long a game will take, and which prizes fit the time."""

from typing import Final

from litestar import get, post
from litestar.di import NamedDependency
from litestar.params import FromQuery
from msgspec import Struct

from api.http.dependencies import CurrentRoom
from api.http.json_body import decode_body
from api.http.operation import ANY_REQUEST, ANY_ROOM_READ, Operation
from api.http.parameters import WholeNumber, malformed
from api.http.request import ApiRequest
from api.v1.logs.commands import Commands
from api.v1.rooms.rules import RulesetName, ruleset_named
from api.v1.rooms.setup import OpenRoomBody, open_room
from domain.forecast.outlook import Outlook
from domain.forecast.suggestion import stocks_for, tables_for
from domain.messages import say
from domain.rules.prizes import Tally
from infra.application.rooms.forecasts import Forecasts, seconds_per_throw

_USUAL_SECONDS_PER_THROW: Final = 15


class ThrowsLeft(Struct, frozen=True):
    """How many more throws the game will take."""

    mean: float
    """The average."""
    p50: int
    """Half of such games are over within this many."""
    p90: int
    """Nine in ten are over within this many."""


class SecondsLeft(Struct, frozen=True):
    """How long the throws that are left will take, at the table's pace."""

    p50: int
    """Half of such games are over within this many seconds."""
    p90: int
    """Nine in ten are over within this many seconds."""


class Forecast(Struct, frozen=True):
    """How long a game will take, if nobody voids or skips a turn and the seats stay as they are."""

    throws_left: ThrowsLeft
    """The throws still to come. A finished game has 0."""
    seconds_per_throw: float | None
    """The median of the last 20 gaps between throws. `null` before five, or with timed rounds."""
    seconds_left: SecondsLeft | None
    """`throws_left` at that pace, or `null` if there is none."""
    no_champion: float
    """The chance, from 0 to 1, that the game ends with no champion."""
    beats_champion: float | None
    """The exact chance that one throw outranks the champion's claim, or `null` with no champion."""
    open_ended: bool
    """Whether only time or the host ends this game of free turns. The other figures are then as
    if it ended now.
    """


def view_forecast(outlook: Outlook, pace: float | None) -> Forecast:
    seconds_left = None
    if pace is not None:
        seconds_left = SecondsLeft(round(outlook.p50 * pace), round(outlook.p90 * pace))
    return Forecast(
        throws_left=ThrowsLeft(outlook.mean, outlook.p50, outlook.p90),
        seconds_per_throw=pace,
        seconds_left=seconds_left,
        no_champion=outlook.no_champion,
        beats_champion=outlook.beats_champion,
        open_ended=outlook.open_ended,
    )


@get(
    "/rooms/{code:str}/forecast",
    operation=Operation("Rules", "The forecast.", ANY_ROOM_READ),
)
async def get_forecast(
    request: ApiRequest, room: CurrentRoom, forecasts: NamedDependency[Forecasts]
) -> Forecast:
    """Forecast the game. This goes by the room's stock, rules and seats.

    A lobby is forecast as if it started now, and for one player if nobody is seated.
    """
    state = room.state  # The room may change while the forecast waits to be calculated.
    return view_forecast(await forecasts.of_room(state, request.address), seconds_per_throw(state))


@post(
    "/forecast",
    status_code=200,
    operation=Operation(
        "Rules",
        "The forecast.",
        (
            "malformed_request",
            "body_too_large",
            "invalid_request",
            "name_taken",
            "room_full",
            *ANY_REQUEST,
        ),
        body=OpenRoomBody,
    ),
)
async def forecast_opening(
    request: ApiRequest, commands: Commands, forecasts: NamedDependency[Forecasts]
) -> Forecast:
    """Forecast a room before opening it. Send the body that would open it; `start` is ignored.

    With no `players`, it is forecast for one. Nothing is stored, but it counts as an opening
    towards the rate limit.
    """
    raw = await request.limited_body()
    commands.charge_opening(request.address)
    outlook = await forecasts.of_opening(open_room(decode_body(raw, OpenRoomBody)))
    return view_forecast(outlook, None)


class Players(WholeNumber):
    """How many will play."""

    name, minimum, maximum, required, example = "players", 1, 4000, True, "8"


class Minutes(WholeNumber):
    """How long they have."""

    name, minimum, maximum, required, example = "minutes", 1, 1440, True, "60"


class Suggestion(Struct, frozen=True):
    """Prizes for a party."""

    tables: int
    """How many tables to seat it at. Each needs a bowl and a set of these prizes."""
    prizes: Tally
    """How many of each prize to put on a table."""
    forecast: Forecast
    """For such a game, at 15 seconds a throw."""


@get("/suggestion", operation=Operation("Rules", "The suggestion.", ANY_REQUEST))
async def suggest_prizes(
    request: ApiRequest,
    commands: Commands,
    forecasts: NamedDependency[Forecasts],
    players: FromQuery[Players | None] = None,
    minutes: FromQuery[Minutes | None] = None,
    ruleset: FromQuery[RulesetName | None] = None,
) -> Suggestion:
    """Suggest how many prizes to buy. It is the largest set whose average game fits the time.

    There are never fewer prizes than players, so a very short game may not fit. It counts as an
    opening towards the rate limit.
    """
    if players is None or minutes is None:
        raise malformed(say("Say how many play and for how long, as in ?players=8&minutes=60."))
    commands.charge_opening(request.address)
    throws = minutes * 60 / _USUAL_SECONDS_PER_THROW
    stock, outlook = await forecasts.longest_within(
        throws, stocks_for(players), ruleset_named(ruleset)
    )
    return Suggestion(tables_for(players), stock, view_forecast(outlook, _USUAL_SECONDS_PER_THROW))


ROUTES = [get_forecast, forecast_opening, suggest_prizes]
