"""Which command a banquet's entries record. The auditor decides it again."""

from collections.abc import Sequence

from msgspec.structs import replace

from domain.banquet import commands as c
from domain.banquet import events as e
from domain.banquet.state import Banquet
from domain.messages import say
from domain.room.commands import CLOCK, HOST, Actor, Newcomer
from domain.room.decide.setup import recorded_settings
from domain.room.events import HelperAdded, HelperRemoved, HostTokenReplaced
from domain.room.settings import Settings, SettingsPatch
from domain.room.state import Room
from domain.text import recorded_text


def recover_opening(
    events: Sequence[e.BanquetEvent], actor: Actor, opened: Sequence[Room]
) -> c.OpenBanquet:
    """`opened` has the rooms that the command opened, as they were then. Raises ValueError."""
    first = events[0]
    if not (isinstance(first, e.BanquetOpened) and actor == HOST):
        raise ValueError(say("A banquet's log starts with a BanquetOpened by the host."))
    title, tables = recorded_text(first.title), tuple(map(_table, opened))
    opening = c.OpenBanquet(title, _patch(first.settings), tables, first.ends_at, first.end_when)
    rest = _change(events)
    return replace(opening, day=rest.day or None, search_gives_codes=bool(rest.search_gives_codes))


def recover(
    banquet: Banquet, events: Sequence[e.BanquetEvent], actor: Actor, opened: Sequence[Room]
) -> c.Command:
    """As `recover_opening`, for any later command."""
    match first := events[0]:
        case e.TableReported():
            tables = {x.table for x in events if isinstance(x, e.TableReported)}
            return c.Report({x.room for x in banquet.tables_and_final.values() if x.id in tables})
        case (
            e.BanquetSettingsChanged()
            | e.BanquetRenamed()
            | e.EndTimeChanged()
            | e.DayChanged()
            | e.GuestSearchChanged()
        ):
            return _change(events)
        case e.TableAdded():
            return _table(opened[0])
        case e.TableRemoved():
            return c.RemoveTable(first.table)
        case e.GuestMoved():
            return c.MoveGuest(first.guest, first.to.table)
        case e.ScorersIssued():
            return c.IssueScorers(first.tables, first.replace)
        case e.BanquetStarted():
            return c.StartTables()
        case e.BanquetStopped():
            return c.StopOnTime() if actor == CLOCK else c.Stop(first.when)
        case e.FinalOpened():
            chosen = first.finalists if first.chosen else None
            return c.OpenFinal(SettingsPatch.of(opened[0].settings), chosen, first.without_refs)
        case e.FinalWithdrawn():
            return c.WithdrawFinal()
        case HelperAdded():
            return c.AddCohost(recorded_text(first.label))
        case HelperRemoved():
            return c.RemoveCohost(first.helper)
        case HostTokenReplaced():
            return c.ReplaceOrganiserToken(keep_helpers=len(events) == 1)
    raise ValueError(say("No command to an open banquet begins with it."))


def _table(room: Room) -> c.AddTable:
    players = tuple(Newcomer(x.name, x.ref, x.group) for x in room.players)
    return c.AddTable(room.settings.title, players)


def _change(events: Sequence[e.BanquetEvent]) -> c.ChangeBanquet:
    change = c.ChangeBanquet()
    for event in events:
        match event:
            case e.BanquetSettingsChanged():
                change = replace(change, settings=_patch(event.settings, event.fields))
            case e.BanquetRenamed():
                change = replace(change, title=recorded_text(event.title))
            case e.EndTimeChanged():
                change = replace(change, ends_at=event.ends_at, end_when=event.end_when)
            case e.DayChanged():
                change = replace(change, day=event.day)
            case e.GuestSearchChanged():
                change = replace(change, search_gives_codes=event.gives_codes)
    return change


def _patch(settings: Settings, fields: Sequence[str] | None = None) -> SettingsPatch:
    """Each table has a title of its own, so a banquet's settings can't give one."""
    patch = SettingsPatch.of(recorded_settings(settings), fields)
    return replace(patch, general={k: x for k, x in patch.general.items() if k != "title"})
