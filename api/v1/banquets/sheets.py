"""A banquet's prizes as CSV."""

import asyncio
import codecs
from collections.abc import AsyncGenerator, Mapping

from api.v1.logs.spreadsheets import Row, as_text, encode_rows
from api.v1.rooms.sheets import PRIZE_HEADINGS, prize_rows
from domain.banquet.guests import with_finalists_refs
from domain.banquet.state import Banquet
from domain.messages import say, with_aside
from domain.room.orders import TableId
from domain.room.state import Room, table_name
from infra.languages import Language


async def banquet_prizes(
    banquet: Banquet, rooms: Mapping[TableId, Room], language: Language
) -> AsyncGenerator[bytes, None]:
    """A finalist's rows also name their own table, which is where to find them."""
    headings = [language(heading) for heading in (say("Table"), *PRIZE_HEADINGS, say("Signature"))]
    yield codecs.BOM_UTF8 + encode_rows([headings])
    rooms = with_finalists_refs(banquet, rooms)
    for table in banquet.tables_and_final.values():
        if (room := rooms.get(table.id)) is None:
            yield encode_rows(
                [(as_text(language(table.unreadable)), *[None] * (len(headings) - 1))]
            )
            continue
        name, rows = table_name(table.id, room.settings.title), list[Row]()
        for player in room.players:
            home = player.table
            where = language(with_aside(name, table_name(home.id, home.title)) if home else name)
            rows += [(as_text(where), *row, None) for row in prize_rows(room, player, language)]
        yield encode_rows(rows)
        await asyncio.sleep(0)  # Other requests are served between tables.
