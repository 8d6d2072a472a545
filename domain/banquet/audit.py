"""Checks that a banquet's log and its rooms' are ones that the service could have written together.

Each command is decided again on the rooms as they stood at the versions that it records. So every
report and finalist is worked out again, and so is all that the command wrote in any room.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

import msgspec
from msgspec.structs import replace

from domain.banquet import commands as c
from domain.banquet import events as e
from domain.banquet.decide import REGISTRY
from domain.banquet.decide.registry import Recorded
from domain.banquet.decide.setup import recover_opening
from domain.banquet.decider import DECIDER, tables_to_read
from domain.banquet.draft import Draft, NewLog, RoomChange
from domain.banquet.entries import BanquetEntry
from domain.banquet.orders import pending_orders
from domain.banquet.state import Banquet
from domain.log.actors import COHOST_PREFIX, is_banquet_cohost, is_table
from domain.log.audit import LogAuditor, Unsound, blaming, compare, difference
from domain.log.decider import Command, Context, Step
from domain.messages import Message, say
from domain.room.decider import replay
from domain.room.entries import Entry, Record
from domain.room.orders import FINAL, OrderTaken, TableId
from domain.room.state import Room


class UnsoundRoom(Unsound):
    """The entry is in the log of the room with this id, and not in the banquet's."""

    def __init__(self, room: str, seq: int, why: Message) -> None:
        super().__init__(seq, why)
        self.room = room


class BanquetAuditor(LogAuditor[BanquetEntry, Banquet]):
    """Each of the rooms' logs must already have passed the room's own auditor."""

    def __init__(self, rooms: Iterable[Sequence[Record]]) -> None:
        super().__init__()
        self._logs = list(map(_RoomLog, rooms))
        self._by_id = {log.room.id: log for log in reversed(self._logs)}
        self._opened: set[_RoomLog] = set()
        # A room that couldn't be read when it was closed has no head at which its log must end.
        self._closed_unread: set[str] = set()

    def finish(self) -> Banquet:
        banquet = super().finish()
        may_go_on = self._closed_unread | {x.room for x in banquet.tables_and_final.values()}
        for log in self._logs:
            if log not in self._opened:
                raise log.fault(1, say("the banquet never opened this room, or it is here twice"))
            if log.room.id not in may_go_on and log.room.version < len(log.records):
                raise log.fault(log.room.version + 1, say("it comes after the room was closed"))
            log.advance(len(log.records), banquet)
        return banquet

    def _recovers_from_every_entry(self) -> bool:
        return True

    def _decide_again(self, entries: Sequence[BanquetEntry]) -> Step[BanquetEntry, Banquet]:
        banquet, first = self.state, entries[0]
        events = [entry.event for entry in entries]
        own_id = banquet.id if banquet else getattr(first.event, "id", "")
        opened = [room for entry in entries if (room := self._room_opened_by(entry, own_id))]
        new_logs = [NewLog(room.id, room.commitment) for room in opened]
        with blaming(first):
            if banquet:
                after = partial(self._room_after, banquet, events)
                # A new list may add tables before it seats anyone.
                main = next((x for x in events if isinstance(x, e.GuestsChanged)), first.event)
                command = REGISTRY.recover(
                    main, Recorded(banquet, events, first.actor, opened, after)
                )
                rooms = self._rooms_read_by(command, entries, banquet)
            else:
                command, rooms = recover_opening(events, first.actor, opened), {}
                new_logs.insert(0, NewLog(own_id, ""))
            context = Context(first.actor, first.at, auditing=True)
            draft = Draft(banquet, rooms, context, iter(new_logs).__next__)
            expected = DECIDER.step(banquet, command, draft)
        for change in draft.changes.values():
            self._by_id[change.after.id].expect(change)
        return expected

    def _room_opened_by(self, entry: BanquetEntry, banquet_id: str) -> Room | None:
        if not isinstance(entry.event, e.TableAdded | e.FinalOpened):
            return None
        log = self._by_id.get(entry.event.room)
        if log is None or log in self._opened:
            missing = say("the log of its room, {room}, is missing", room=entry.event.room)
            raise Unsound(entry.seq, missing)
        if log.room.banquet is None or log.room.banquet.id != banquet_id:
            raise log.fault(1, say("the room does not belong to this banquet"))
        self._opened.add(log)
        return log.room

    def _room_after(
        self, banquet: Banquet, events: Sequence[e.BanquetEvent], table: TableId
    ) -> Room:
        """Look ahead to where a command's report says that it left a room."""
        rooms = {x.id: x.room for x in banquet.tables.values()}
        rooms |= {x.table: x.room for x in events if isinstance(x, e.TableAdded)}
        versions = {x.table: x.version for x in events if isinstance(x, e.TableReported)}
        if table not in rooms or table not in versions:
            raise ValueError(say("it lacks the head of {table}", table=table))
        log = self._by_id[rooms[table]]
        return replay(log.records[log.room.version : versions[table]], log.room)

    def _rooms_read_by(
        self, command: Command, entries: Sequence[BanquetEntry], banquet: Banquet
    ) -> dict[TableId, Room]:
        if isinstance(command, c.AddTable):
            return {}  # It reads them only to refuse a ref that is in use, and records no heads.
        recorded = dict(_versions_in(entries))
        tables, rooms = banquet.tables_and_final, {}
        for table in tables_to_read(banquet, command, auditing=True):
            if table in getattr(entries[0].event, "unread", ()):
                if isinstance(command, c.RemoveTable) or table == FINAL:
                    self._closed_unread.add(tables[table].room)
                continue
            if table not in recorded:
                raise Unsound(entries[0].seq, say("it lacks the head of {table}", table=table))
            seq, version = recorded[table]
            log = self._by_id[tables[table].room]
            if why := log.why_never_read_at(version):
                raise Unsound(seq, why.of(table=tables[table].name, seq=version))
            rooms[table] = log.advance(version, banquet)
        return rooms


def _versions_in(entries: Sequence[BanquetEntry]) -> Iterator[tuple[TableId, tuple[int, int]]]:
    """Yield each table that a command was decided on, the seq that says so, and its version."""
    first = entries[0]
    if isinstance(first.event, e.TableReported):
        for entry in entries:
            if isinstance(entry.event, e.TableReported):
                yield entry.event.table, (entry.seq, entry.event.version)
    for entry in entries:
        for head in getattr(entry.event, "heads", ()):
            yield head.table, (entry.seq, head.version)


class _RoomLog:
    """A room's log, replayed as far as the banquet's log has referred to it."""

    def __init__(self, records: Sequence[Record]) -> None:
        self.records = records
        self.room = replay(records[: records[0].entry.through])

    def fault(self, seq: int, why: Message) -> UnsoundRoom:
        return UnsoundRoom(self.room.id, seq, why)

    def why_never_read_at(self, version: int) -> Message | None:
        if version > len(self.records):
            return say("it refers to seq {seq} of {table}, whose log ends before that")
        if version < self.room.version:
            return say("it goes back to seq {seq} of {table}, after a later one was recorded")
        if self.records[version - 1].entry.through != version:
            return say("it refers to seq {seq} of {table}, which is in the middle of a command")
        return None

    def advance(self, version: int, banquet: Banquet) -> Room:
        """Replay up to a version. Every order and cohost on the way must be `banquet`'s by now."""
        with self._attributing_faults_to_this_room():
            while self.room.version < version:
                first = self.records[self.room.version].entry
                _check_authority(first, self.room, banquet)
                self.room = replay(self.records[first.seq - 1 : first.through], self.room)
        return self.room

    def expect(self, change: RoomChange) -> None:
        """Require that the log goes on with the entries that a banquet's command wrote in it."""
        if change.records:
            version, head = (
                (change.before.version, change.before.hash) if change.before else (0, "")
            )
            with self._attributing_faults_to_this_room():
                compare(self.records[version : change.after.version], change.records, head)
            self.room = change.after

    @contextmanager
    def _attributing_faults_to_this_room(self) -> Iterator[None]:
        try:
            yield
        except Unsound as unsound:
            raise self.fault(unsound.seq, unsound.why) from None


def _check_authority(first: Entry, room: Room, banquet: Banquet) -> None:
    """A room's own log can't show whether the banquet gave an order, or had such a cohost.

    A revoked cohost's entry is no fault, as its token may have been checked just before.
    """
    if isinstance(first.event, OrderTaken):
        order = next(iter(pending_orders(banquet, room)), None)
        if order is None:
            raise Unsound(first.seq, say("the banquet had given no such order"))
        taken = replace(first.event, outcome="applied", code=None)
        found = msgspec.to_builtins(taken) | {"actor": first.actor}
        if why := difference(found, msgspec.to_builtins(order.event) | {"actor": order.actor}):
            reason = say(
                "it is not the banquet's next order, given at its seq {seq}: {difference}",
                seq=order.event.banquet_seq,
                difference=why,
            )
            raise Unsound(first.seq, reason)
    elif is_table(first.actor):
        raise Unsound(first.seq, say("the banquet recorded no such move"))
    elif is_banquet_cohost(first.actor):
        cohosts = (f"{COHOST_PREFIX}{n + 1}" for n in range(banquet.helpers_ever_added))
        if first.actor not in cohosts:
            raise Unsound(first.seq, say("the banquet had no cohost {actor}", actor=first.actor))
