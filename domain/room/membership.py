"""What a room knows of its banquet. It all comes from the room's own log."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from domain.refusals import Code
from domain.room import orders as o


class Membership(Struct, frozen=True):
    id: str
    title: str | None
    table: o.TableId
    banquet_seq: int  # The room has taken all of the banquet's orders up to this seq.
    stopped: bool
    final_stands: bool = False
    withdrawn: bool = False  # This room is a final that was withdrawn.
    # By the banquet's seq, the orders that were taken but not applied.
    not_applied: Mapping[int, tuple[o.OrderOutcome, Code | None]] = {}

    @classmethod
    def of(cls, link: o.BanquetLink) -> "Membership":
        return cls(link.id, link.title, link.table, link.banquet_seq, link.stopped)

    def after(self, order: o.OrderEvent) -> "Membership":
        taken = replace(self, banquet_seq=order.banquet_seq)
        if order.outcome != "applied":
            outcome = {order.banquet_seq: (order.outcome, order.code)}
            return replace(taken, not_applied={**self.not_applied, **outcome})
        match order:
            case o.StopOrdered():
                return replace(taken, stopped=True)
            case o.StopLifted():
                return replace(taken, stopped=False)
            case o.RenameOrdered():
                return replace(taken, title=order.title)
            case o.FinalChanged() if self.table == o.FINAL:
                return replace(taken, withdrawn=not order.stands)
            case o.FinalChanged():
                return replace(taken, final_stands=order.stands)
        return taken
