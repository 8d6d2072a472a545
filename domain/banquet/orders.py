"""Carrying a banquet's orders to its tables, and what came of them."""

from collections.abc import Mapping, Sequence
from typing import Final, Literal

from msgspec import Struct
from msgspec.structs import replace

from domain.banquet.state import Banquet, Order
from domain.log.decider import Step
from domain.refusals import Code
from domain.room.commands import TakeOrder
from domain.room.decider import step
from domain.room.entries import Entry
from domain.room.orders import TableId
from domain.room.state import Room

TableOutcome = Literal["applied", "unchanged", "refused", "pending"]
"""A table `applied` a command, was `unchanged` by it, or `refused` it. While it is `pending`, the
table has yet to take it, and will by itself.
"""
# If a command gave a table several orders, the outcome that is latest in this list counts.
_PRECEDENCE: Final[tuple[TableOutcome, ...]] = ("unchanged", "applied", "refused", "pending")

_POSITION_IN_THE_LOG: Final = ("version", "hash", "revision", "changed_at", "orders", "commands")


class TableResult(Struct, frozen=True):
    """What one table made of a command to many."""

    table: TableId
    outcome: TableOutcome
    """What the table did."""
    code: Code | None
    """The problem's code, if it was `refused`."""


def pending_orders(banquet: Banquet, room: Room) -> list[Order]:
    member = room.banquet
    assert member
    if member.withdrawn:
        return []
    return [
        order
        for order in banquet.orders
        if order.event.banquet_seq > member.banquet_seq and member.table in order.tables
    ]


def take_pending_orders(banquet: Banquet, room: Room, at: str) -> Step[Entry, Room]:
    """Each order is a command of its own in the room's log."""
    records = []
    for order in pending_orders(banquet, room):
        taken, room = step(room, TakeOrder(order.event), order.actor, max(at, room.changed_at))
        records += taken
    return Step(records, room)


def results(orders: Sequence[Order], rooms: Mapping[TableId, Room | None]) -> list[TableResult]:
    """Return the result at each table that was given an order. None is a room that wasn't read."""
    found = []
    for table, room in rooms.items():
        if each := [_result(order, table, room) for order in orders if table in order.tables]:
            found.append(max(each, key=lambda result: _PRECEDENCE.index(result.outcome)))
    return found


def results_if_nothing_changes(
    before: Banquet, after: Banquet, rooms: Mapping[TableId, Room]
) -> list[TableResult] | None:
    """Try a command's orders on the tables. Return None if the banquet or any table changes."""
    if before != replace(after, **{name: getattr(before, name) for name in _POSITION_IN_THE_LOG}):
        return None
    orders, tried = after.orders[len(before.orders) :], {}
    for table in after.tables_and_final:
        if not any(table in order.tables for order in orders):
            continue
        room = rooms.get(table)
        if room is None or pending_orders(before, room):
            return None
        records, tried[table] = take_pending_orders(after, room, after.changed_at)
        if len(records) != len(orders):  # Each order has an entry, and any more are its results.
            return None
    return results(orders, tried)


def _result(order: Order, table: TableId, room: Room | None) -> TableResult:
    seq, member = order.event.banquet_seq, room and room.banquet
    if not member or member.banquet_seq < seq:
        return TableResult(table, "pending", None)
    return TableResult(table, *member.not_applied.get(seq, ("applied", None)))
