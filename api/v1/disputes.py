"""The routes that help to settle a dispute: reviews, and the checking of an export."""

from functools import partial
from typing import Annotated, Final

from litestar import Response, get, post
from litestar.di import NamedDependency
from litestar.params import QueryParameter

from api.http.dependencies import CurrentBanquet, CurrentRoom
from api.http.operation import ANY_BANQUET_READ, ANY_REQUEST, ANY_ROOM_READ, Operation
from api.http.parameters import Flag
from api.http.request import ApiRequest, Lang, language_of
from infra.application.verifications import Verifications
from infra.exports.account import Verification
from infra.review import Review, review

# A banquet of 30 tables takes 5 MiB with real dice, and 7 MiB with online ones.
MAX_EXPORT: Final = 16 * 1024 * 1024


class WithStory(Flag):
    """Add `account`: the verdict, the results and the story, in the caller's language."""

    name = "story"


@post(
    "/verifications",
    status_code=200,
    operation=Operation(
        "Disputes",
        "The verdict, which may be that the file is `unreadable`.",
        ("body_too_large", *ANY_REQUEST),
        parameters=(Lang,),
        schema=Verification,
        takes_file=True,
        max_body=MAX_EXPORT,
    ),
)
async def verify_export(
    request: ApiRequest,
    verifications: NamedDependency[Verifications],
    with_story: Annotated[WithStory | None, QueryParameter(name=WithStory.name)] = None,
) -> Response[bytes]:
    """Check an export. Send a room's or a banquet's file as the body. Nothing is stored.

    The reply is that of `bobing verify --json`, given this service's keys. The file can be up to
    16 MiB, and its room may have expired. `Content-Type` is ignored.
    """
    language = language_of(request.scope).tag if with_story else None
    reply = await verifications.check(request.limited_body, language, request.address)
    return Response(reply, media_type="application/json")


@get(
    "/rooms/{code:str}/review",
    operation=Operation("Disputes", "The review.", ANY_ROOM_READ, parameters=(Lang,)),
)
async def get_review(request: ApiRequest, room: CurrentRoom) -> Review:
    """Review the room. It sums up the undos, corrections and hand-outs, and any unlikely luck."""
    rooms, others = [await room.history()], await room.count_other_tables()
    return await room.in_thread(
        partial(review, rooms, language_of(request.scope), other_tables=others)
    )


@get(
    "/banquets/{code:str}/review",
    operation=Operation(
        "Disputes",
        "The review.",
        (*ANY_BANQUET_READ, "token_required", "token_invalid"),
        parameters=(Lang,),
        permission="host",
        helpers="cohost",
    ),
)
async def get_banquet_review(request: ApiRequest, banquet: CurrentBanquet) -> Review:
    """Review the banquet. It is as a room's review, over all the tables and the final."""
    banquet.require_organiser_or_cohost(request.token)
    rooms, unread = await banquet.histories()
    return await banquet.in_thread(partial(review, rooms, language_of(request.scope), unread))


ROUTES = [verify_export, get_review, get_banquet_review]
