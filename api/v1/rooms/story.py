"""The route that tells a room's log in words."""

from collections.abc import Sequence
from typing import Annotated

from litestar import Response, get
from litestar.params import FromQuery
from msgspec import Meta, Struct

from api.http.dependencies import CurrentRoom
from api.http.operation import ANY_ROOM_READ, Operation
from api.http.request import ApiRequest, Lang, language_of
from api.v1.logs.parameters import After, Limit, Wait
from api.v1.rooms.reads import Game
from infra.application.rooms.story import read_story


class StoryLine(Struct):
    """One or more sentences about a command."""

    seq: int
    """The `seq` of the command's first entry. A command may have several lines."""
    kind: Annotated[str, Meta(examples=["throw", "title"])]
    """Today `throw`, `title`, `prize`, `undo`, `correction`, `turn`, `game`, `ending`, `seat` or
    `room`. Show the `text` of any kind that you don't know.
    """
    text: str
    """It has players' own text in it, so show it as text. The wording may change."""
    undone: bool
    """Whether the command was a throw that has since been undone."""
    target: int | None
    """For an `undo` or a `correction`, the `seq` of that throw's lines."""


class StoryPage(Struct):
    """A page of the story. It has all of a command's lines or none of them."""

    lines: Sequence[StoryLine]
    """Oldest first."""
    next: int
    """The `after` for the following page. With `game`, it is never past that game's end."""
    version: int
    """The room's version or, with `game`, the last version in that game."""


class StoryGame(Game):
    """Tell only this game. Default: all of them."""


class StoryLimit(Limit):
    """The most lines to return, unless the first command alone has more."""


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
    after: FromQuery[After | None] = None,
    limit: FromQuery[StoryLimit | None] = None,
    game: FromQuery[StoryGame | None] = None,
    wait: FromQuery[Wait | None] = None,
    lang: FromQuery[Lang | None] = None,
) -> Response[StoryPage]:
    """Read the story. It says in words what each command did, and why a prize or title moved."""
    language = language_of(request.scope)
    story = await read_story(
        room,
        language,
        after=After.cursor(after, room.state),
        limit=limit or Limit.default,
        game=game,
        wait=wait or Wait.default,
    )
    lines = [StoryLine(x.seq, x.kind, x.text, x.seq in story.undone, x.target) for x in story.lines]
    page = StoryPage(lines, story.next, story.version)
    return Response(page, headers={"content-language": language.tag})


ROUTES = [get_story]
