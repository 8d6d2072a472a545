"""Taking the orders of the banquet that a room belongs to."""

from collections.abc import Sequence
from typing import assert_never

from msgspec.structs import replace

from domain.log.actors import Actor
from domain.log.decider import Command
from domain.log.holders import HelperAdded
from domain.refusals import Refusal
from domain.room import commands as c
from domain.room import events as e
from domain.room import orders as o
from domain.room.decide.admission import check_status
from domain.room.decide.helpers import removals
from domain.room.decide.progress import end_game, play_on_from_here
from domain.room.decide.registry import REGISTRY, handles, recovers
from domain.room.evolve import foresee
from domain.room.settings import SettingsPatch
from domain.room.state import Room


# A full log still takes orders, as a stop must reach every table. The banquet limits their number.
@handles(by="banquet", helpers=None, in_full_log=True)
def take_order(room: Room, command: c.TakeOrder, actor: Actor) -> list[e.Event]:
    order = replace(command.order, outcome="applied", code=None)
    assert room.banquet
    if order.banquet_seq <= room.banquet.banquet_seq:
        return []
    try:
        results = _results_of(order, foresee(room, [order]), actor)
    except Refusal as refusal:
        return [replace(order, outcome="refused", code=refusal.code)]
    return [replace(order, outcome="unchanged")] if results is None else [order, *results]


@recovers
def _recover_order(first: o.OrderEvent, events: Sequence[e.Event]) -> c.TakeOrder:
    return c.TakeOrder(first)


def _results_of(order: o.OrderEvent, room: Room, actor: Actor) -> list[e.Event] | None:
    """Return the events that follow the order's own, or None if it changes nothing here."""
    playing = room.status == "playing"
    match order:
        case o.StartOrdered():
            return _start(room, order.without_absent, actor) if room.status == "lobby" else None
        case o.StopOrdered(when="now") if playing:
            return end_game(room, "host")
        case o.StopOrdered() if playing and not room.call:
            return play_on_from_here(room, [e.LastRoundCalled(room.round, for_banquet=True)])
        case o.StopLifted() if playing and room.call and room.called_for_banquet:
            return [e.LastRoundCancelled()]
        case o.SettingsOrdered():
            patch = SettingsPatch.of(order.settings, order.fields)
            return _decide(room, c.ChangeSettings(patch), actor) or None
        case o.ScorerOrdered():
            return _new_scorer(room, actor) if order.replace or not room.banquet_scorer else None
        case o.RevocationOrdered():
            return removals(x for x in room.helpers if order.added_by in (None, x.added_by)) or None
        case o.StopOrdered() | o.StopLifted() | o.RenameOrdered() | o.FinalChanged():
            return []
        case _:
            assert_never(order)


def _start(room: Room, without_absent: bool, actor: Actor) -> list[e.Event]:
    absent = (x for x in room.players if without_absent and x.status == "active" and not x.arrived)
    left_out: list[e.Event] = [e.PlayerLeftOut(player.id) for player in absent]
    return [*left_out, *_decide(foresee(room, left_out), c.Start(), actor)]


def _new_scorer(room: Room, actor: Actor) -> list[e.Event]:
    removed = removals(filter(None, [room.banquet_scorer]))
    [added] = _decide(foresee(room, removed), c.AddHelper("scorer"), actor)
    assert isinstance(added, HelperAdded)
    return [*removed, replace(added, for_banquet=True)]


def _decide(room: Room, command: Command, actor: Actor) -> list[e.Event]:
    """Decide a command that the banquet has already permitted."""
    handler, policy = REGISTRY.handlers[type(command)]
    check_status(room, command, policy)
    events: list[e.Event] = handler(room, command, actor)
    return events
