"""The route that opens a banquet."""

from typing import Annotated

from litestar import post
from litestar.types import ASGIApp
from msgspec import Meta

from api.http.dependencies import services_of
from api.http.json_body import decode_body
from api.http.operation import LARGE_BODY, Operation
from api.http.request import ApiRequest, SecretIdempotencyKey
from api.v1.banquets.bodies import TableBody, read_day, read_end_time, read_nested_settings
from api.v1.banquets.routing import reply
from api.v1.banquets.views import BanquetReply
from api.v1.commands.bodies import Body, read_text
from api.v1.commands.opening import read_opening
from api.v1.commands.routing import ANY_COMMAND, counted
from api.v1.commands.settings import TableSettingsBody
from domain.banquet.commands import OpenBanquet
from domain.banquet.decide.tables import MAX_TABLES
from domain.refusals import within
from domain.room.orders import EndWhen
from domain.room.state import table_name


class OpenBanquetBody(Body, frozen=True):
    """A new banquet.

    With `real` dice, its tables are by default `locked`, and only `scorers` throw. Otherwise each
    guest throws from their `own_seat`, and one who doesn't within 60 s is marked `away`.
    """

    title: str | None = None
    settings: TableSettingsBody | None = None
    tables: Annotated[
        tuple[TableBody, ...] | None, Meta(extra_json_schema={"maxItems": MAX_TABLES})
    ] = None
    """The `tables` that `/v1/rosters` gives can be passed on as they are."""
    ends_at: str | None = None
    """When the clock stops play: RFC 3339 with an offset, up to 90 days ahead."""
    end_when: EndWhen | None = None
    """How the clock stops it. Default: `after_round`."""
    day: str | None = None
    search_gives_codes: bool | None = None

    def to_command(self) -> OpenBanquet:
        tables = []
        # One more than fits is enough to get `room_full`.
        for index, table in enumerate((self.tables or ())[: MAX_TABLES + 1]):
            with within(f"/tables/{index}", table_name(f"t{index + 1}", (table.title or "")[:40])):
                tables.append(table.read())
        return OpenBanquet(
            title=read_text(self.title, "/title"),
            settings=read_nested_settings(self.settings),
            tables=tuple(tables),
            ends_at=read_end_time(self.ends_at),
            end_when=self.end_when or "after_round",
            day=read_day(self.day),
            search_gives_codes=bool(self.search_gives_codes),
        )


@post(
    "/banquets",
    operation=Operation(
        "Banquets",
        "The new banquet, its first entries and the organiser's token.",
        BanquetReply,
        (*ANY_COMMAND, "banquet_not_found", "name_taken", "ref_taken", "room_full"),
        parameters=(SecretIdempotencyKey,),
        body=OpenBanquetBody,
        max_body=LARGE_BODY,
        status=201,
        headers=("Location", "Idempotent-Replayed"),
    ),
)
async def open_banquet(request: ApiRequest) -> ASGIApp:
    """Open a banquet. It opens with all its tables, or not at all.

    The reply's `token` is the organiser's, and the host token of every table and the final. Keep
    it, as it isn't shown again.
    """
    with counted("open_banquet"):
        raw = await read_opening(request)
        outcome = await services_of(request).banquet_commands.open(
            lambda: decode_body(raw, OpenBanquetBody).to_command(),
            # The prefix keeps a room's opening with the same key and body from matching.
            request.idempotency_key(None, b"banquet\n" + raw),
            request.address,
        )
    request.log_room(outcome.snapshot.state.id)
    location = f"{request.scope['root_path']}/v1/banquets/{outcome.snapshot.code}".encode()
    return reply("open_banquet", outcome, [], 201, (b"location", location))
