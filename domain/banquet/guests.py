"""Finding a guest among a banquet's tables."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Final, NamedTuple

from msgspec.structs import replace

from domain.banquet.state import Banquet
from domain.room.orders import FINAL, TableId
from domain.room.state import Player, Room
from domain.text import name_key

MAX_FOUND: Final = 50


class Guest(NamedTuple):
    table: TableId
    title: str | None
    player: Player


def find_guests(rooms: Mapping[TableId, Room], wanted: str, *, has_token: bool) -> list[Guest]:
    """Match a whole name or, for the organiser and cohosts, any part of a name or a ref.

    Case, width and spacing don't matter. Whole matches come first, and a seat that its guest has
    left comes after the others. Refs are often consecutive numbers, so a guest who could search by
    them could list everyone.
    """
    if not (key := _search_key(wanted)):
        return []
    found = []
    for table, room in rooms.items():
        for player in room.players:
            name = _search_key(player.name)
            if not (has_token or key == name):
                continue
            keys = name, _search_key(player.ref or "")
            if key in keys[0] or key in keys[1]:
                order = (key not in keys, player.status == "left", table == FINAL)
                found.append((order, Guest(table, room.settings.title, player)))
    found.sort(key=lambda each: each[0])
    guests = [guest for _, guest in found[:MAX_FOUND]]
    if has_token or len({guest.player.group for guest in guests}) > 1:
        return guests
    # A guest is shown groups only where they tell namesakes apart.
    return [guest._replace(player=replace(guest.player, group=None)) for guest in guests]


def with_finalists_refs(banquet: Banquet, rooms: Mapping[TableId, Room]) -> dict[TableId, Room]:
    """Give the final's players the refs that they have at their tables, for the prize list."""

    def with_ref(player: Player) -> Player:
        seat = banquet.finalists.get(player.id)
        at_table = rooms[seat.table].find(seat.player) if seat and seat.table in rooms else None
        return replace(player, ref=at_table.ref) if at_table else player

    if final := rooms.get(FINAL):
        return {**rooms, FINAL: replace(final, players=tuple(map(with_ref, final.players)))}
    return dict(rooms)


# Large enough for the names and refs of the largest banquet, which every search goes through.
@lru_cache(maxsize=16_384)
def _search_key(text: str) -> str:
    return "".join(name_key(text).split())
