"""Finding a guest's table."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Final, NamedTuple

from domain.room.orders import FINAL, TableId
from domain.room.state import Player, Room
from domain.text import name_key

MAX_FOUND: Final = 50


class Guest(NamedTuple):
    table: TableId
    title: str | None
    player: Player


def find_guests(rooms: Mapping[TableId, Room], wanted: str, *, by_part: bool) -> list[Guest]:
    """Match a name or a ref, whatever its case, width and spacing.

    Whole matches come first, and a seat that its guest has left comes after the others.
    """
    if not (key := _search_key(wanted)):
        return []
    found = []
    for table, room in rooms.items():
        for player in room.players:
            keys = _search_key(player.name), _search_key(player.ref or "")
            if key in keys or (by_part and (key in keys[0] or key in keys[1])):
                order = (key not in keys, player.status == "left", table == FINAL)
                found.append((order, Guest(table, room.settings.title, player)))
    found.sort(key=lambda each: each[0])
    return [guest for _, guest in found[:MAX_FOUND]]


# Large enough for the names and refs of the largest banquet, which every search goes through.
@lru_cache(maxsize=16_384)
def _search_key(text: str) -> str:
    return "".join(name_key(text).split())
