"""The entries of a banquet's log."""

from typing import Final, TypeAlias

from domain.banquet.events import BanquetEvent
from domain.log import entries


class BanquetEntry(entries.BaseEntry, frozen=True):
    """One event in a banquet's log. It is numbered and hashed as a room's entry is."""

    event: BanquetEvent


Record: TypeAlias = entries.Record[BanquetEntry]

CODEC: Final = entries.Codec(BanquetEntry)
read_record: Final = CODEC.read_record
