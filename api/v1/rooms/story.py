"""The route that tells a room's log in words."""

from functools import partial

from litestar import Response, get
from litestar.di import NamedDependency
from litestar.params import FromQuery

from api.http.dependencies import CurrentRoom
from api.http.operation import ANY_ROOM_READ, Operation
from api.http.request import ApiRequest, Lang
from api.v1.logs.parameters import After, Wait
from api.v1.logs.story import Before, StoryLimit, read_story
from api.v1.rooms.reads import Game
from infra.application.logs.story import Stories, StoryPage


class StoryGame(Game):
    """Tell only this game. Default: all of them."""


@get(
    "/rooms/{code:str}/story",
    operation=Operation(
        "Log",
        "The lines after the cursor. You have them all once `next` equals `version`.",
        (*ANY_ROOM_READ, "cursor_ahead"),
    ),
)
async def get_story(
    request: ApiRequest,
    room: CurrentRoom,
    stories: NamedDependency[Stories],
    after: FromQuery[After | None] = None,
    before: FromQuery[Before | None] = None,
    limit: FromQuery[StoryLimit | None] = None,
    game: FromQuery[StoryGame | None] = None,
    wait: FromQuery[Wait | None] = None,
    lang: FromQuery[Lang | None] = None,
) -> Response[StoryPage]:
    """Read the story. It says in words what each command did, and why a prize or title moved."""
    span = partial(room.span_of, game) if game else None
    seconds = wait if game in (None, room.state.game) else 0  # An earlier game gets no more lines.
    return await read_story(request, stories, room, after, before, limit, seconds, span)


ROUTES = [get_story]
