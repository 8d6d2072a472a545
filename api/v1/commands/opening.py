"""The route that opens a room. It differs from the other commands in having no room yet."""

from litestar import post
from litestar.types import ASGIApp

from api.http.dependencies import services_of
from api.http.json_body import decode_body
from api.http.operation import Operation
from api.http.request import ApiRequest, SecretIdempotencyKey
from api.v1.commands.routing import ANY_COMMAND, counted, reply
from api.v1.commands.seats import PlayersBody, read_players
from api.v1.commands.settings import SettingsBody, read_settings
from api.v1.views import Reply
from domain.messages import say
from domain.refusals import Refusal
from domain.room.commands import OpenRoom


class OpenRoomBody(SettingsBody, frozen=True):
    """A new room's settings, the names to seat in it, and whether to start at once.

    By default the ruleset is `xiamen`, the dice are `online`, and `anyone` may roll.
    """

    players: PlayersBody = None
    """Who to seat, in order: each a name, or a name with more. Their seats are unclaimed."""
    start: bool | None = None
    """Start the game at once, instead of waiting in the lobby."""

    def to_command(self, room_id: str, commitment: str) -> OpenRoom:
        players = read_players(self.players)
        return OpenRoom(room_id, commitment, read_settings(self), players, bool(self.start))


@post(
    "/rooms",
    operation=Operation(
        "Rooms",
        "The new room, its first entries and the host token.",
        Reply,
        (
            *ANY_COMMAND,
            "room_not_found",
            "name_taken",
            "ref_taken",
            "room_full",
            "no_players",
            "stock_conflict",
        ),
        parameters=(SecretIdempotencyKey,),
        body=OpenRoomBody,
        status=201,
        headers=("Location", "Idempotent-Replayed"),
    ),
)
async def open_room(request: ApiRequest) -> ASGIApp:
    """Open a room. The reply's `token` is the host's: keep it, as it isn't shown again.

    Every field is optional. Send no token: each belongs to one room.
    """
    commands = services_of(request).commands
    with counted("open_room"):
        raw = await read_opening(request)
        outcome = await commands.open(
            lambda room_id, commitment: decode_body(raw, OpenRoomBody).to_command(
                room_id, commitment
            ),
            request.idempotency_key(None, raw),
            request.address,
        )
    request.log_room(outcome.snapshot.state.id)
    location = f"{request.scope['root_path']}/v1/rooms/{outcome.snapshot.code}".encode()
    return reply("open_room", outcome, 201, (b"location", location))


async def read_opening(request: ApiRequest) -> bytes:
    raw = await request.limited_body()
    if request.token is not None:
        raise Refusal("token_invalid", say("A token belongs to one room. Open a room without one."))
    return raw
