"""Starting and stopping the tables, and taking their reports."""

from domain.banquet import commands as c
from domain.banquet import events as e
from domain.banquet.draft import Draft
from domain.banquet.state import Banquet, Table


def start(draft: Draft) -> None:
    draft.record(e.BanquetStarted())


def stop(draft: Draft, command: c.Stop) -> None:
    """A second stop is ordered like the first, as a table may have been put back into play."""
    draft.record(e.BanquetStopped(command.when))


def stop_on_time(draft: Draft) -> None:
    due_at = draft.banquet.stop_due_at
    if due_at and due_at <= draft.at:
        draft.record(e.BanquetStopped(draft.banquet.end_when))


def report(draft: Draft, command: c.Report) -> None:
    """Report each table that is ahead of its last report, even if its summary is the same.

    Otherwise, a report of a state in between, from a slower process, could still be taken.
    """
    for table in reporting(draft.banquet, command):
        if table.id in draft.rooms and draft.rooms[table.id].version > table.version:
            draft.report(table.id)


def reporting(banquet: Banquet, command: c.Report) -> list[Table]:
    """A removed table or a withdrawn final no longer reports."""
    return [table for table in banquet.tables_and_final.values() if table.room in command.rooms]
