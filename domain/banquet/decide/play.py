"""Starting and stopping the tables, and taking their reports."""

from domain.banquet import commands as c
from domain.banquet import events as e
from domain.banquet.decide.registry import Recorded, handles, recovers
from domain.banquet.draft import Draft
from domain.banquet.state import Banquet
from domain.log.actors import CLOCK
from domain.room.orders import TableId


@handles(orders_many_tables=True, refused_during_a_final=True)
def start(draft: Draft, command: c.StartTables) -> None:
    draft.record(e.BanquetStarted(command.without_absent))


@recovers
def _recover_start(first: e.BanquetStarted, recorded: Recorded) -> c.StartTables:
    return c.StartTables(first.without_absent)


@handles(orders_many_tables=True, in_reserve=True)
def stop(draft: Draft, command: c.Stop) -> None:
    """A second stop is ordered like the first, as a table may have been put back into play."""
    draft.record(e.BanquetStopped(command.when))


@handles(by="clock", in_full_log=True)
def stop_on_time(draft: Draft, command: c.StopOnTime) -> None:
    due_at = draft.banquet.stop_due_at
    if due_at and due_at <= draft.at:
        draft.record(e.BanquetStopped(draft.banquet.end_when))


@recovers
def _recover_stop(first: e.BanquetStopped, recorded: Recorded) -> c.Stop | c.StopOnTime:
    return c.StopOnTime() if recorded.actor == CLOCK else c.Stop(first.when)


def _reporting(banquet: Banquet, command: c.Report) -> list[TableId]:
    """A removed table or a withdrawn final no longer reports."""
    return [table.id for table in banquet.tables_and_final.values() if table.room in command.rooms]


@handles(by="clock", reads=_reporting, in_full_log=True)
def report(draft: Draft, command: c.Report) -> None:
    """Report each table that is ahead of its last report, even if its summary is the same.

    Otherwise, a report of a state in between, from a slower process, could still be taken.
    """
    tables = draft.banquet.tables_and_final
    for table, room in draft.rooms.items():
        if room.id in command.rooms and room.version > tables[table].version:
            draft.report(table)


@recovers
def _recover_report(first: e.TableReported, recorded: Recorded) -> c.Report:
    tables = recorded.banquet.tables_and_final
    reported = (x.table for x in recorded.events if isinstance(x, e.TableReported))
    return c.Report({tables[table].room for table in reported if table in tables})
