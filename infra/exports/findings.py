"""What is known about a log from outside it, and what checking it finds."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Generic, Literal, NamedTuple

from domain.banquet.entries import BanquetEntry
from domain.banquet.orders import pending_orders
from domain.banquet.state import Banquet
from domain.disputes.verdicts import LogVerdict, verdict_on
from domain.log.entries import E, Record
from domain.messages import Message, say
from domain.room.entries import Entry
from domain.room.orders import TableId
from domain.room.state import Room, table_name
from infra.keys.seals import BanquetSeal, Seal, SealedHead

Voucher = Literal["key", "hash", "service"]
"""The `key` that sealed it, a `hash` that was seen in play, or the `service` as its source."""


class Fault(Exception):
    """Why a log is unsound. `seq` is None if no one entry is to blame.

    In a banquet's file, `within` is the room whose log has the fault, if it isn't the banquet's.
    """

    def __init__(self, seq: int | None, why: Message, within: "RoomFindings | None" = None) -> None:
        self.message = say("Seq {seq}: {reason}", seq=seq, reason=why) if seq else why
        if within:
            self.message = say("{table}. {fault}", table=within.name, fault=self.message)
        super().__init__(self.message)
        self.seq = seq
        self.why = why
        self.within = within


class OtherKey(Fault):
    """The log and its seal hold together, but the seal's key is not a trusted one."""


class StoredHead(NamedTuple):
    """Replaces the seal for logs read from the database: their rows, and the public keys."""

    own: SealedHead
    rooms: Sequence[SealedHead]  # a banquet's
    keys: Collection[str]


@dataclass(frozen=True)
class Trust:
    """What is known from outside the log. Without any of it, the whole log could be forged."""

    keys: Collection[str] = ()
    hash: str | None = None
    from_service: bool = False
    stored: StoredHead | None = None
    must_have_hash: bool = True


@dataclass
class LogFindings(Generic[E]):
    """`records` and the counts cover the log up to its first fault."""

    records: list[Record[E]] = field(default_factory=list)
    commands: int = 0
    seal: Seal | BanquetSeal | None = None
    fault: Fault | None = None
    vouchers: list[Voucher] = field(default_factory=list)
    hash_seq: int | None = None

    @property
    def verdict(self) -> LogVerdict:
        return verdict_on(has_fault=bool(self.fault), vouched_for=bool(self.vouchers))


@dataclass
class RoomFindings(LogFindings[Entry]):
    games: dict[int, Room] = field(default_factory=dict)  # each as it ended
    proofs: int = 0
    first_line: int = 1

    @property
    def state(self) -> Room | None:
        return next(reversed(self.games.values()), None)

    @property
    def logs(self) -> "list[Findings]":
        return [self]

    @property
    def table(self) -> TableId | None:
        room = self.state
        return room.banquet.table if room and room.banquet else None

    @property
    def name(self) -> Message:
        """What to call it among a banquet's rooms."""
        room = self.state
        if not (room and room.banquet):
            return say("The room that starts at line {line}", line=self.first_line)
        if room.banquet.withdrawn:
            return say("The withdrawn final {id}", id=room.id)
        return table_name(room.banquet.table, room.settings.title)


@dataclass
class BanquetFindings(LogFindings[BanquetEntry]):
    """`fault` is the first in the file. Each of `rooms` has only what its own log shows."""

    state: Banquet | None = None
    rooms: list[RoomFindings] = field(default_factory=list)

    @property
    def logs(self) -> "list[Findings]":
        return [self, *self.rooms]

    @property
    def rooms_by_id(self) -> dict[str, RoomFindings]:
        return {log.state.id: log for log in reversed(self.rooms) if log.state}

    @property
    def tables_and_final(self) -> dict[TableId, Room]:
        """Those that count: not a removed table, or a withdrawn final."""
        rooms = {room_id: log.state for room_id, log in self.rooms_by_id.items()}
        tables = self.state.tables_and_final.values() if self.state else ()
        return {table.id: room for table in tables if (room := rooms[table.room])}

    @property
    def ahead_of_their_reports(self) -> list[TableId]:
        """The tables whose last entries the banquet's own hash doesn't fix."""
        reported = self.state.tables_and_final if self.state else {}
        return [
            x for x, room in self.tables_and_final.items() if room.version > reported[x].version
        ]

    @property
    def behind_on_orders(self) -> list[TableId]:
        rooms = self.tables_and_final.items()
        return [x for x, room in rooms if self.state and pending_orders(self.state, room)]


Findings = RoomFindings | BanquetFindings
