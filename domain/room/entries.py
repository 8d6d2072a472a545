"""The entries of a room's log."""

from typing import Final, TypeAlias

from domain.log import entries
from domain.room.events import Event


class Entry(entries.BaseEntry, frozen=True):
    """One event in a room's log. `through` is the seq of the last entry of the same command."""

    event: Event


Record: TypeAlias = entries.Record[Entry]

CODEC: Final = entries.Codec(Entry)
read_record: Final = CODEC.read_record
