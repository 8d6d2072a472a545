"""State rebuilt from stored entries."""

from collections.abc import Iterable

from domain.log.chain import UnknownFormat
from domain.messages import say
from domain.room.entries import Record, read_record
from domain.room.evolve import replay
from domain.room.state import Room
from infra.errors import Unavailable
from infra.store.log_store import PAGE, LogStore, OnPage


def read_records(lines: Iterable[bytes]) -> list[Record]:
    try:
        return [read_record(line) for line in lines]
    except UnknownFormat as unknown:
        # During an upgrade, a retry may reach a process that does know it.
        raise Unavailable(
            say("A newer server has written to this room: {unknown}.", unknown=unknown)
        ) from unknown


async def load(store: LogStore, room_id: str, version: int, on_page: OnPage = None) -> Room:
    """Return the room just after the command that wrote the entry at `version`."""
    room = None
    through = version
    async for lines in store.pages(room_id, through=version, on_page=on_page):
        records = read_records(lines)
        room = replay(records, room)
        through = records[-1].entry.through
    if through > version:
        room = replay(await _read(store, room_id, after=version, through=through), room)
    if room is None or room.version != through:
        raise Unavailable(say("The room's log went away while it was being read."))
    return room


async def commands_after(store: LogStore, room: Room) -> list[Record] | None:
    """Return the next page of complete commands, or None if a restore has removed this state."""
    lines = await store.read_page(room.id, after=room.version - 1, through=room.version + PAGE)
    records = read_records(lines)
    if not records or records[0].entry.hash != room.hash:
        return None
    last = records[-1].entry
    return records[1:] + await _read(store, room.id, after=last.seq, through=last.through)


async def _read(store: LogStore, room_id: str, *, after: int, through: int) -> list[Record]:
    """Read the rest of a command that a page ended within."""
    lines = await store.read(room_id, after=after, through=through) if through > after else []
    if len(lines) < through - after:
        raise Unavailable(say("The room's log went away while it was being read."))
    return read_records(lines)
