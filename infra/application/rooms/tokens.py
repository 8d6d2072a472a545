"""Who holds a token in a room. In a banquet's room, another log may have issued it."""

from collections.abc import Sequence
from typing import NamedTuple

from domain.banquet.events import Seat
from domain.log.actors import HOST, Actor, is_banquet_cohost
from domain.refusals import Refusal
from domain.room.orders import FINAL
from domain.room.state import Room
from infra.application.rooms.of_a_banquet import confirmed_rooms
from infra.keys.log_secret import holder_named_in
from infra.live.live_log import LiveLog
from infra.live.log_cache import LogCache
from infra.store.citations import Citation
from infra.store.kinds import BANQUET, ROOM


class Holder(NamedTuple):
    actor: Actor | None  # None for a token that isn't valid
    cites: Sequence[Citation] = ()  # what an entry by this actor depends on


async def holder_of(cache: LogCache, live: LiveLog[Room], room: Room, token: str | None) -> Holder:
    """Identify a token by the room's own log or, failing that, by its banquet's."""
    if actor := live.secret.identify(room, token):
        return Holder(actor)
    found = live.banquet and token and await _holder_in_banquet(cache, live, token)
    return found or Holder(None)


async def _holder_in_banquet(cache: LogCache, room: LiveLog[Room], token: str) -> Holder | None:
    """Identify the organiser, a cohost or, in a final, a finalist with their table's token."""
    assert room.banquet
    assert room.state.banquet
    named = holder_named_in(token)
    is_organiser_or_cohost = named == HOST or is_banquet_cohost(named)
    in_final = room.state.banquet.table == FINAL
    if not is_organiser_or_cohost and not in_final:
        return None
    try:
        live = await cache.confirmed(BANQUET, room.banquet.code)
    except Refusal:
        raise ROOM.not_found() from None
    banquet = live.state
    if is_organiser_or_cohost:
        actor = live.secret.identify(banquet, token)
        return Holder(actor, () if actor == HOST else [Citation.of(banquet)]) if actor else None

    if banquet.final is None or banquet.final.room != room.state.id:
        return None
    # Each table numbers its own seats, so the token's `p3` could be a finalist at several.
    seats = banquet.finalist_seats()
    tables = [table for table in banquet.tables.values() if Seat(table.id, named) in seats]
    for table, home in (await confirmed_rooms(cache, live, tables)).read.items():
        if home.secret.identify(home.state, token):
            finalist, claimed = seats[Seat(table, named)], home.state.player(named).token
            # Anyone at the table could claim a champion's free seat once the finalists are known.
            if claimed and claimed.at <= room.state.created_at:
                return Holder(finalist) if room.state.takes_table_token(finalist) else None
    return None
