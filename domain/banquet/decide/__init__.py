"""Events from a banquet's commands, and the changes to its rooms that go with them."""

from collections.abc import Iterable
from typing import assert_never

from domain.banquet import commands as c
from domain.banquet.decide import cohosts, final, play, setup, tables
from domain.banquet.decide.admission import admit
from domain.banquet.draft import Draft
from domain.banquet.state import Banquet
from domain.room.orders import TableId


def tables_to_read(banquet: Banquet, command: c.Command) -> list[TableId]:
    """Return the tables whose present state it takes to decide a command."""
    wanted: Iterable[TableId] = ()
    match command:
        case c.Report():
            wanted = [table.id for table in play.reporting(banquet, command)]
        case c.RemoveTable():
            wanted = [command.table]
        case c.MoveGuest():
            wanted = [command.guest.table, command.to]
        case c.ChangeBanquet() if setup.changes_the_rules(banquet, command.settings):
            wanted = banquet.tables
        case c.AddTable() | c.OpenFinal() | c.WithdrawFinal():
            wanted = banquet.tables_and_final
    known = banquet.tables_and_final
    return [table for table in dict.fromkeys(wanted) if table in known]


def decide(draft: Draft, command: c.OpenBanquet | c.Command) -> None:
    """Add a command's events to the draft, which may be none, or raise a Refusal."""
    if isinstance(command, c.OpenBanquet):
        setup.open_banquet(draft, command)
        return
    admit(draft.banquet, command, draft.actor)
    match command:
        case c.Report():
            play.report(draft, command)
        case c.ChangeBanquet():
            setup.change(draft, command)
        case c.AddTable():
            tables.add(draft, command)
        case c.RemoveTable():
            tables.remove(draft, command)
        case c.MoveGuest():
            tables.move_guest(draft, command)
        case c.StartTables():
            play.start(draft)
        case c.Stop():
            play.stop(draft, command)
        case c.StopOnTime():
            play.stop_on_time(draft)
        case c.OpenFinal():
            final.open_final(draft, command)
        case c.WithdrawFinal():
            final.withdraw(draft)
        case c.IssueScorers():
            cohosts.issue_scorers(draft, command)
        case c.AddCohost():
            cohosts.add(draft, command)
        case c.RemoveCohost():
            cohosts.remove(draft, command)
        case c.ReplaceOrganiserToken():
            cohosts.replace_organiser_token(draft, command)
        case c.DeleteBanquet():
            pass
        case _:
            assert_never(command)
