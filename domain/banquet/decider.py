"""The banquet's decider. Its context is a Draft, which also takes the changes to its rooms."""

from collections.abc import Sequence
from typing import Final

from domain.banquet.commands import OpenBanquet
from domain.banquet.decide import REGISTRY, decide
from domain.banquet.decide.admission import check_permission
from domain.banquet.decide.setup import open_banquet
from domain.banquet.draft import Draft
from domain.banquet.entries import CODEC
from domain.banquet.events import BanquetEvent
from domain.banquet.evolve import evolve
from domain.banquet.orders import results_if_nothing_changes
from domain.banquet.revisions import first_allowed_in
from domain.banquet.state import Banquet
from domain.log.actors import Actor
from domain.log.decider import Command, Decider
from domain.refusals import Refusal
from domain.room.orders import TableId


def tables_to_read(banquet: Banquet, command: Command, *, auditing: bool = False) -> list[TableId]:
    """Return the tables whose rooms a command's draft must have, unless they can't be read."""
    policy, known = REGISTRY.handlers[type(command)].policy, banquet.tables_and_final
    wanted = known if policy.orders_many_tables and not auditing else policy.reads(banquet, command)
    return [table for table in dict.fromkeys(wanted) if table in known]


def _decide(banquet: Banquet | None, command: Command, draft: Draft) -> Sequence[BanquetEvent]:
    if banquet is None:
        assert isinstance(command, OpenBanquet)
        open_banquet(draft, command)
    else:
        decide(draft, command)
        if REGISTRY.handlers[type(command)].policy.orders_many_tables and not draft.auditing:
            results = results_if_nothing_changes(banquet, draft.banquet, draft.rooms)
            if results is not None:
                draft.results = results
                return []
    if not draft.changes:
        return draft.events  # Most commands are reports, which needn't look at every table.
    # In table order, since the log doesn't show which tables this command found behind on orders.
    for table in draft.banquet.tables_and_final:
        if table in draft.changes:
            draft.report(table)
    return draft.events


DECIDER: Final = Decider(_decide, evolve, first_allowed_in, CODEC)
replay: Final = DECIDER.replay
by_command: Final = DECIDER.by_command


def may_give(banquet: Banquet, actor: Actor, kind: type[Command]) -> bool:
    """Whether an actor has the right to a kind of command."""
    try:
        check_permission(banquet, actor, REGISTRY.handlers[kind].policy)
    except Refusal:
        return False
    return True
