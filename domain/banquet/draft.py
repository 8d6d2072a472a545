"""One command's work so far, on the banquet and on its rooms."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from domain.banquet import events as e
from domain.banquet.entries import BanquetEntry
from domain.banquet.evolve import evolve
from domain.banquet.orders import TableResult, take_pending_orders
from domain.banquet.state import Banquet
from domain.banquet.summaries import champion_of, summary_of
from domain.log import entries
from domain.log.actors import HOST
from domain.log.decider import Command, Context, Step
from domain.refusals import Refusal
from domain.room import commands as c
from domain.room.decide.turns import named_player
from domain.room.decider import DECIDER as ROOM_DECIDER
from domain.room.entries import Entry, Record
from domain.room.orders import FINAL, BanquetLink, TableId
from domain.room.settings import Settings, SettingsPatch
from domain.room.state import Player, Room


class NewLog(NamedTuple):
    """The random values with which a log is opened. Only the service can make them."""

    id: str
    commitment: str


class RoomChange(NamedTuple):
    """A room's part in a banquet's command. `before` is None for a room that it opens."""

    before: Room | None
    records: Sequence[Record]
    after: Room
    deleted: bool = False


class Draft(Context):
    """The context of a banquet's command, in which its handler records events and acts on rooms.

    The handler sees the result of each at once. Nothing outside the draft changes, so deciding is
    still pure. `rooms` lacks any room whose log can't be read.
    """

    def __init__(
        self,
        banquet: Banquet | None,
        rooms: Mapping[TableId, Room],
        context: Context,
        new_log: Callable[[], NewLog],
    ) -> None:
        super().__init__(context.actor, context.at, context.auditing)
        self.rooms = dict(rooms)
        self.new_log = new_log
        self.events: list[e.BanquetEvent] = []
        self.changes: dict[TableId, RoomChange] = {}
        # Each table's result, for orders that would change nothing and so were not recorded.
        self.results: Sequence[TableResult] = ()
        self._banquet = banquet

    @property
    def banquet(self) -> Banquet:
        assert self._banquet, "BanquetOpened must be recorded first"
        return self._banquet

    def room(self, table: TableId) -> Room:
        """Return a room that the command can't do without."""
        if table not in self.rooms:
            raise Refusal("unavailable", self.banquet.tables_and_final[table].unreadable)
        return self.rooms[table]

    def split_by_readable(
        self, tables: Collection[TableId]
    ) -> tuple[tuple[TableId, ...], tuple[TableId, ...]]:
        """Return the tables whose logs were read, and those whose logs couldn't be."""
        read = tuple(table for table in tables if table in self.rooms)
        return read, tuple(table for table in tables if table not in self.rooms)

    def guest(self, seat: e.Seat) -> Player:
        """Of a table that can't be read, only the champion that it last reported is known."""
        champion = self.banquet.tables[seat.table].summary.champion
        if seat.table not in self.rooms and champion and champion.player == seat.player:
            return Player(champion.player, champion.name, "active", group=champion.group)
        return named_player(self.room(seat.table), seat.player, "/player")

    def record(self, event: e.BanquetEvent) -> None:
        seq = self._banquet.version + 1 if self._banquet else 1
        unhashed = BanquetEntry(seq, seq, self.at, self.actor, 0, event, "")
        self._banquet = evolve(self._banquet, entries.Record(unhashed, b""))
        self.events.append(event)

    def report(self, table: TableId) -> None:
        room = self.rooms[table]
        self.record(e.TableReported(table, room.version, room.hash, summary_of(room)))

    def heads(self, tables: Collection[TableId]) -> tuple[e.TableHead, ...]:
        """Have these tables take any earlier orders, and return where their logs then stand."""
        self.deliver_orders(tables)
        return tuple(map(self.head, tables))

    def head(self, table: TableId) -> e.TableHead:
        room = self.rooms[table]
        champion = found.player if (found := champion_of(room)) else None
        return e.TableHead(table, room.version, room.hash, champion)

    def deliver_orders(self, tables: Iterable[TableId]) -> None:
        """Have these tables take their orders within this command, instead of after it."""
        for table in tables:
            self._keep(table, take_pending_orders(self.banquet, self.room(table), self.at))

    def command_room(self, table: TableId, command: Command) -> Room:
        room = self.rooms[table]
        context = Context(self.actor, max(self.at, room.changed_at), self.auditing)
        return self._keep(table, ROOM_DECIDER.step(room, command, context))

    def open_room(
        self, table: TableId, new: NewLog, settings: Settings, players: Sequence[c.Newcomer]
    ) -> None:
        """Open the room that the last recorded event added."""
        banquet = self.banquet
        stopped = banquet.stopped and table != FINAL
        link = BanquetLink(banquet.id, banquet.title, table, banquet.version, stopped)
        opening = c.OpenRoom(*new, SettingsPatch.of(settings), tuple(players), banquet=link)
        self._keep(table, ROOM_DECIDER.step(None, opening, Context(HOST, self.at, self.auditing)))

    def delete_room(self, table: TableId) -> None:
        assert table not in self.changes, "the store writes no entries in a room that it deletes"
        room = self.rooms[table]
        self.changes[table] = RoomChange(room, (), room, deleted=True)

    def _keep(self, table: TableId, step: Step[Entry, Room]) -> Room:
        if step.records:
            so_far = self.changes.get(table) or RoomChange(self.rooms.get(table), (), step.state)
            records = [*so_far.records, *step.records]
            self.changes[table] = RoomChange(so_far.before, records, step.state)
            self.rooms[table] = step.state
        return step.state
