"""Who is watching each room on each process. It is a hint, kept outside the log."""

import secrets
from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import Final, NamedTuple

from sqlalchemy import Integer, Text, Uuid, any_, bindparam, case, delete, func, select
from sqlalchemy.dialects.postgresql import insert

from infra.news.payloads import (
    MAX_IDS_PER_PAYLOAD,
    PRESENCE_CHANNEL,
    THIS_PROCESS,
    News,
    Publish,
    payload_for,
)
from infra.postgres.database import Database
from infra.postgres.parameters import array_parameter, row_parameters
from infra.postgres.tables import presence, rooms

# A process writes all its rows again on a timer. Rows older than this are from one that has died.
_MAX_AGE: Final = timedelta(seconds=35)

_process = bindparam("process", type_=Text)
_given = row_parameters("given", room_id=Uuid(as_uuid=False), players=Text(), screens=Integer())
_watched = (
    select(_given.c.room_id, _process, _given.c.players, _given.c.screens, func.now())
    .join(rooms, rooms.c.id == _given.c.room_id)
    .where(_given.c.screens > 0)
)
_insert = insert(presence).from_select(presence.c.keys(), _watched)
_upsert = _insert.on_conflict_do_update(
    index_elements=presence.primary_key,
    set_={name: _insert.excluded[name] for name in ("players", "screens", "seen_at")},
)
_unwatched = delete(presence).where(
    presence.c.process == _process,
    presence.c.room_id.in_(select(_given.c.room_id).where(_given.c.screens == 0)),
)
_payload = bindparam("payload", type_=Text)
_WRITE: Final = select(
    case((_payload.is_not(None), func.pg_notify(PRESENCE_CHANNEL, _payload)))
).add_cte(_upsert.cte("watched"), _unwatched.cte("unwatched"))
_READ: Final = select(presence.c.room_id, presence.c.players, presence.c.screens).where(
    presence.c.room_id == any_(array_parameter("rooms", Uuid(as_uuid=False))),
    presence.c.process != _process,
    presence.c.seen_at > func.now() - _MAX_AGE,
)
_FORGET_THE_DEAD: Final = delete(presence).where(presence.c.seen_at <= func.now() - _MAX_AGE)


class Watchers(NamedTuple):
    players: frozenset[str] = frozenset()
    screens: int = 0

    def plus(self, other: "Watchers") -> "Watchers":
        return Watchers(self.players | other.players, self.screens + other.screens)


class PresenceStore:
    def __init__(self, database: Database, publish: Publish | None = None) -> None:
        self._database = database
        self._publish = publish
        self._process = secrets.token_hex(8)

    async def write(self, here: Mapping[str, Watchers], *, changed: bool) -> None:
        """Record this process's watchers by room id, and tell the others if they have `changed`."""
        room_ids, notify = list(here), changed and not self._publish
        for start in range(0, len(room_ids), MAX_IDS_PER_PAYLOAD):
            batch = room_ids[start : start + MAX_IDS_PER_PAYLOAD]
            parameters = {
                "process": self._process,
                "given_room_id": batch,
                "given_players": [" ".join(here[room_id].players) for room_id in batch],
                "given_screens": [here[room_id].screens for room_id in batch],
                "payload": payload_for(batch, skip_this_process=True) if notify else None,
            }
            await self._database.write_with_retry(_WRITE, parameters)
            if changed and self._publish:
                self._publish(PRESENCE_CHANNEL, THIS_PROCESS, map(News, batch))

    async def read(self, room_ids: Sequence[str]) -> list[Watchers]:
        """Return each room's watchers on all the other processes."""
        found = dict.fromkeys(room_ids, Watchers())
        wanted = {"process": self._process, "rooms": list(found)}
        for room_id, players, screens in await self._database.read(_READ, wanted):
            found[room_id] = found[room_id].plus(Watchers(frozenset(players.split()), screens))
        return [found[room_id] for room_id in room_ids]

    async def forget_dead_processes(self) -> None:
        await self._database.write(_FORGET_THE_DEAD)
