"""The routes that hand out a banquet's files. They name every guest, so they need a token."""

from typing import Final

from litestar import get
from litestar.params import FromQuery
from litestar.types import ASGIApp

from api.http.dependencies import CurrentBanquet
from api.http.download import Download
from api.http.operation import ANY_BANQUET_READ, Operation
from api.http.request import ApiRequest, Lang, language_of
from api.v1.banquets import sheets
from api.v1.logs.downloads import CSV, JSON_LINES, file_stem

_PROBLEMS: Final = (*ANY_BANQUET_READ, "token_required", "token_invalid")


@get(
    "/banquets/{code:str}/export",
    operation=Operation(
        "Banquets",
        "JSON Lines. The schema describes one line.",
        _PROBLEMS,
        schema="BanquetExportLine",
        permission="host",
        helpers="cohost",
        media_type=JSON_LINES,
        headers=("Content-Disposition",),
    ),
)
async def export_banquet(request: ApiRequest, banquet: CurrentBanquet) -> ASGIApp:
    """Download the banquet's sealed logs. Its own comes first, then each room's, then one seal.

    Removed tables and withdrawn finals are included. `bobing verify` checks such a file offline.
    """
    banquet.require_organiser_or_cohost(request.token)
    own, rooms = await banquet.heads()
    name = f"{file_stem(banquet.state)}-banquet-v{own.version}.jsonl"
    return Download(name, JSON_LINES, banquet.export(own, rooms))


@get(
    "/banquets/{code:str}/prizes.csv",
    operation=Operation(
        "Banquets",
        "A heading, then a row for each guest and prize that they hold at a table. The file is "
        "UTF-8 with a byte-order mark. Players' text is never a formula.",
        _PROBLEMS,
        schema={"type": "string"},
        permission="host",
        helpers="cohost",
        media_type="text/csv",
        headers=("Content-Disposition",),
    ),
)
async def banquet_prizes_csv(
    request: ApiRequest, banquet: CurrentBanquet, lang: FromQuery[Lang | None] = None
) -> ASGIApp:
    """Download the banquet's hand-out list. It has every table, and the final if one stands.

    Its words follow the language, and its last column is left empty to sign in.
    """
    banquet.require_organiser_or_cohost(request.token)
    state = banquet.state
    rooms = await banquet.rooms_with_players()
    rows = sheets.banquet_prizes(state, rooms, language_of(request.scope))
    return Download(f"{file_stem(state)}-banquet-prizes.csv", CSV, rows)


ROUTES = [export_banquet, banquet_prizes_csv]
