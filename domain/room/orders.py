"""The events with which a table takes its banquet's orders. The docstrings are published.

An order is a command that a banquet gives to many tables. Each table writes one of these events
for it, even if it then does nothing, so its own log shows which orders it has taken.
"""

from collections.abc import Mapping
from typing import Annotated, Final, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from domain.log.events import Revision2Event
from domain.refusals import Code
from domain.revisions import Since, Stored
from domain.room.settings import Settings

TableId = str
FINAL: Final[TableId] = "final"

EndWhen = Literal["now", "after_round"]
"""Games end `now`, or `after_round`: when the round is over, unless the prizes run out first."""
OrderOutcome = Literal["applied", "unchanged", "refused"]
_CODES_ADDED_IN_3: Final = (
    "key_not_found",
    "guest_not_found",
    "guest_listed",
    "uncertain_match",
    "not_owed",
    "opening_key_required",
    "no_throws_left",
)


class BanquetLink(Stored, frozen=True):
    """The banquet that a room was opened for, as it stood then."""

    id: Annotated[str, Meta(extra_json_schema={"format": "uuid"})]
    """The banquet's `id`."""
    title: str | None
    table: TableId
    """The room's id in the banquet: `t1`, `t2` and so on, or `final`."""
    banquet_seq: int
    """The `seq` of the banquet's entry that added the room."""
    stopped: bool
    """Whether play had already been stopped."""


class HomeTable(Stored, frozen=True):
    """The table that a finalist came from."""

    id: TableId
    """`t1`, `t2` and so on."""
    title: str | None


class OrderTaken(Revision2Event, frozen=True, kw_only=True):
    banquet_seq: int
    """The `seq` of the banquet's entry that gave the order."""
    outcome: Annotated[OrderOutcome, Since(2)] = "applied"
    """`unchanged` or `refused`. Absent if the order was applied, and any results follow."""
    code: Annotated[Code, Since(2), Since(3, *_CODES_ADDED_IN_3)] | None = None
    """Why it was refused. Otherwise absent."""


class StartOrdered(OrderTaken, frozen=True):
    """The banquet started its tables."""

    without_absent: Annotated[bool, Since(3)] = False
    """Whether those who haven't arrived were to be left out until they do."""


class StopOrdered(OrderTaken, frozen=True):
    """The banquet stopped play. Only its organiser or a cohost can now put this table into play."""

    when: EndWhen


class StopLifted(OrderTaken, frozen=True):
    """The banquet set a new time to stop. If its stop called a last round, that is taken back."""


class SettingsOrdered(OrderTaken, frozen=True):
    """The banquet changed some settings of all its tables."""

    settings: Settings
    fields: tuple[str, ...]
    """Which of the banquet's `settings` the table takes, such as `/prizes/top/count`."""


class RenameOrdered(OrderTaken, frozen=True):
    """The banquet's title changed."""

    title: str | None


class ScorerOrdered(OrderTaken, frozen=True):
    """The banquet asked for a scorer's token for this table, to print on a card."""

    replace: bool
    """Whether it was to replace one that the banquet had issued before."""


class RevocationOrdered(OrderTaken, frozen=True):
    """The banquet revoked a token, and with it those of helpers that it could have added."""

    added_by: str | None
    """The cohost whose scorers go. If `null`, all the table's helpers go."""


class FinalChanged(OrderTaken, frozen=True):
    """The banquet's final was opened or withdrawn. Tables can't be played while it stands."""

    stands: bool
    """False if it was withdrawn."""


OrderEvent = (
    StartOrdered
    | StopOrdered
    | StopLifted
    | SettingsOrdered
    | RenameOrdered
    | ScorerOrdered
    | RevocationOrdered
    | FinalChanged
)


class Membership(Struct, frozen=True):
    """What a room knows of its banquet. It all comes from the room's own log."""

    id: str
    title: str | None
    table: TableId
    banquet_seq: int  # The room has taken all of the banquet's orders up to this seq.
    stopped: bool
    told_to_start: bool = False
    leaves_out_absent: bool = False
    final_stands: bool = False
    withdrawn: bool = False  # This room is a final that was withdrawn.
    # By the banquet's seq, the orders that were taken but not applied.
    not_applied: Mapping[int, tuple[OrderOutcome, Code | None]] = {}

    @classmethod
    def of(cls, link: BanquetLink) -> "Membership":
        return cls(link.id, link.title, link.table, link.banquet_seq, link.stopped)

    def after(self, order: OrderEvent) -> "Membership":
        told_to_start = self.told_to_start or isinstance(order, StartOrdered)
        taken = replace(self, banquet_seq=order.banquet_seq, told_to_start=told_to_start)
        if order.outcome != "applied":
            outcome = {order.banquet_seq: (order.outcome, order.code)}
            return replace(taken, not_applied={**self.not_applied, **outcome})
        match order:
            case StartOrdered():
                return replace(taken, leaves_out_absent=order.without_absent)
            case StopOrdered():
                return replace(taken, stopped=True)
            case StopLifted():
                return replace(taken, stopped=False)
            case RenameOrdered():
                return replace(taken, title=order.title)
            case FinalChanged() if self.table == FINAL:
                return replace(taken, withdrawn=not order.stands)
            case FinalChanged():
                return replace(taken, final_stands=order.stands)
        return taken
