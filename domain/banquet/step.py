"""One command to a banquet from start to finish, as a pure function: decide, chain, evolve."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Final, NamedTuple

from msgspec.structs import replace

from domain.banquet import commands as c
from domain.banquet import events as e
from domain.banquet.decide import decide, tables_to_read
from domain.banquet.decide.admission import is_full
from domain.banquet.decide.setup import with_defaults_for_its_dice
from domain.banquet.draft import Draft, NewRoom, RoomChange
from domain.banquet.entries import Record, chain
from domain.banquet.evolve import replay
from domain.banquet.orders import TableResult, results_if_nothing_changes
from domain.banquet.state import Banquet
from domain.log.events import revision_of
from domain.room import step as in_room
from domain.room.commands import Actor
from domain.room.orders import TableId
from domain.room.state import Room

# These order the tables even if the banquet itself stays as it is, as a table may differ from it.
_COMMANDS_TO_MANY_TABLES: Final = (c.ChangeBanquet, c.StartTables, c.Stop, c.IssueScorers)


class Step(NamedTuple):
    """The banquet's new entries and its rooms' changes. They must all be committed, or none."""

    records: list[Record]
    banquet: Banquet
    rooms: list[RoomChange]
    # If orders were not recorded, as they would change nothing: what each table would have said.
    results: Sequence[TableResult] = ()


def tables_for_step(banquet: Banquet, command: c.Command) -> Iterable[TableId]:
    if isinstance(command, _COMMANDS_TO_MANY_TABLES):
        return banquet.tables_and_final
    return tables_to_read(banquet, command)


def step(
    banquet: Banquet | None,
    rooms: Mapping[TableId, Room],
    command: c.OpenBanquet | c.Command,
    actor: Actor,
    at: str,
    new_room: Callable[[], NewRoom],
) -> Step:
    """Carry out a new command, or raise a Refusal. `banquet` is None for an OpenBanquet.

    `rooms` must have those that `tables_for_step` names, unless they can't be read. `new_room` is
    called for each log that is opened.
    """
    if isinstance(command, c.OpenBanquet | c.ChangeBanquet):
        command = replace(command, settings=with_defaults_for_its_dice(banquet, command.settings))
    taken = _apply(banquet, Draft(banquet, rooms, actor, at, new_room, in_room.step), command)
    if banquet and isinstance(command, _COMMANDS_TO_MANY_TABLES):
        results = results_if_nothing_changes(banquet, taken.banquet, rooms)
        if results is not None:
            return Step([], banquet, [], results)
    return taken


def repeat_step(
    banquet: Banquet | None,
    rooms: Mapping[TableId, Room],
    command: c.OpenBanquet | c.Command,
    actor: Actor,
    at: str,
    new_room: Callable[[], NewRoom],
) -> Step:
    """Carry out a command recovered from a log, which has the defaults of its own time."""
    return _apply(banquet, Draft(banquet, rooms, actor, at, new_room, in_room.repeat_step), command)


def _apply(banquet: Banquet | None, draft: Draft, command: c.OpenBanquet | c.Command) -> Step:
    decide(draft, command)
    # In table order, since the log doesn't show which tables this command found behind on orders.
    for table in draft.banquet.tables_and_final:
        if table in draft.changes:
            draft.report(table)
    version, head = (banquet.version, banquet.hash) if banquet else (0, "")
    revision = _required_revision(banquet, draft.events)
    records = chain(
        draft.events, version=version, head=head, actor=draft.actor, at=draft.at, revision=revision
    )
    return Step(records, replay(records, banquet), list(draft.changes.values()))


def _required_revision(banquet: Banquet | None, events: Sequence[e.BanquetEvent]) -> int:
    """As in a room, it is the lowest that will do, and it never goes down."""
    revision = max(banquet.revision if banquet else 1, revision_of(events))
    # In revision 2, a full log did not take the withdrawal of a final.
    if banquet and is_full(banquet) and any(isinstance(x, e.FinalWithdrawn) for x in events):
        return max(revision, 3)
    return revision
