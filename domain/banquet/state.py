"""A banquet's state, as replayed from its own log alone. It is immutable."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from msgspec import Struct, field

from domain.banquet.events import Seat
from domain.banquet.summaries import ReportedChampion, TableSummary, Winner
from domain.log.actors import Actor
from domain.log.holders import Origin
from domain.log.instants import end_of_day
from domain.log.metadata import Metadata
from domain.log.state import LogState
from domain.messages import Message, say
from domain.room.events import PlayerId
from domain.room.orders import FINAL, EndWhen, OrderEvent, TableId
from domain.room.settings import Settings
from domain.room.state import table_name
from domain.rules.prizes import Prize

BanquetStatus = Literal["lobby", "playing", "between", "final", "finished"]
"""No table has left its `lobby`; some are `playing`; `between`, as some have finished and none is
playing; a `final` stands; or the final has `finished`.
"""


class Table(Struct, frozen=True):
    """A room of the banquet, as of its last report."""

    id: TableId
    room: str
    version: int = 0
    summary: TableSummary = TableSummary(None, "lobby", 0, 0, None, ())

    @property
    def name(self) -> Message:
        return table_name(self.id, self.summary.title)

    @property
    def unreadable(self) -> Message:
        """What to tell people if the table's log can't be read."""
        return say("{table}: its record can't be read. Tell the operator.", table=self.name)

    @property
    def champion_id(self) -> PlayerId | None:
        return self.summary.champion.player if self.summary.champion else None


class Order(Struct, frozen=True):
    event: OrderEvent
    actor: Actor
    tables: frozenset[TableId]


class Standing(NamedTuple):
    place: int
    table: TableId
    champion: ReportedChampion


class Banquet(LogState, frozen=True, kw_only=True):
    title: str | None
    settings: Settings
    ends_at: str | None
    end_when: EndWhen
    stop_due_at: str | None  # `ends_at`, until the clock has acted on it
    stopped: bool = False
    day: str | None = None
    search_gives_codes: bool = False
    metadata: Metadata | None = None
    tables: Mapping[TableId, Table] = field(default_factory=dict)  # oldest first
    tables_ever_added: int = 0
    final: Table | None = None
    # By their ids in the final, their seats at the tables.
    finalists: Mapping[PlayerId, Seat] = field(default_factory=dict)
    champions_at_final: Mapping[TableId, PlayerId | None] = field(default_factory=dict)
    # The ids of all its rooms as they were opened, with removed tables and withdrawn finals.
    rooms: tuple[str, ...] = ()
    orders: tuple[Order, ...] = ()
    # For each seat that a guest was moved to, the seat that they first had. The latest is last.
    first_seats: Mapping[Seat, Seat] = field(default_factory=dict)
    # What the prize desk has handed out, by a guest's first seat and then by where it was won.
    collected: Mapping[Seat, Mapping[tuple[TableId, Prize], int]] = field(default_factory=dict)
    personal_tokens: Origin  # Guests' tokens are derived from this.
    commands: int = 0  # not counting the clock's
    # Those of them that were about guests, and how many changes and collections they held.
    guest_commands: int = 0
    guest_changes: int = 0

    @property
    def status(self) -> BanquetStatus:
        if self.final:
            return "finished" if self.final.summary.status == "finished" else "final"
        statuses = {table.summary.status for table in self.tables.values()}
        if "playing" in statuses:
            return "playing"
        return "between" if "finished" in statuses else "lobby"

    @property
    def active_until(self) -> str:
        """The instant from which its time to live is counted."""
        rounds = (x.summary.plays_until for x in self.tables_and_final.values())
        planned = self.ends_at, self.day and end_of_day(self.day), *rounds
        return max([self.changed_at, *filter(None, planned)])

    @property
    def tables_and_final(self) -> Mapping[TableId, Table]:
        return {**self.tables, FINAL: self.final} if self.final else self.tables

    @property
    def winners(self) -> tuple[Winner, ...]:
        return self.final.summary.winners if self.final else ()

    @property
    def final_is_outdated(self) -> bool:
        """Whether a correction has given any table another champion since the final was opened."""
        return any(x.champion_id != self.champions_at_final[x.id] for x in self.tables.values())

    def standings(self) -> Iterator[Standing]:
        """Equal hands share a place, as no clock can say fairly which table threw first."""
        champions = [(x.id, x.summary.champion) for x in self.tables.values() if x.summary.champion]
        champions.sort(key=lambda each: -each[1].rank)
        places: dict[int, int] = {}
        for position, (table, champion) in enumerate(champions, 1):
            yield Standing(places.setdefault(champion.rank, position), table, champion)

    def seats_after(self, seat: Seat) -> list[Seat]:
        """Return the seats at tables that this seat's guest has been given since."""
        first = self.first_seat(seat)
        later = [x for x, its_first in self.first_seats.items() if its_first == first]
        return later[later.index(seat) + 1 :] if seat in later else later

    def first_seat(self, seat: Seat) -> Seat:
        if seat.table == FINAL:
            seat = self.finalists.get(seat.player, seat)
        return self.first_seats.get(seat, seat)
