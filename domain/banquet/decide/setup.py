"""Opening and deleting a banquet, and changing its title, its settings and its time to stop."""

from collections.abc import Iterable, Sequence
from typing import Any, Final

from msgspec import UNSET
from msgspec.structs import replace

from domain.banquet import commands as c
from domain.banquet import events as e
from domain.banquet.decide import tables
from domain.banquet.decide.registry import Recorded, handles, recovers
from domain.banquet.draft import Draft
from domain.banquet.state import Banquet
from domain.log.actors import HOST, Actor
from domain.log.instants import add_seconds, end_of_day
from domain.log.metadata import checked_metadata
from domain.messages import say
from domain.refusals import Refusal, invalid, within
from domain.room.decide.setup import recorded_settings
from domain.room.orders import TableId
from domain.room.settings import (
    DEFAULT_SETTINGS,
    Settings,
    SettingsPatch,
    TurnTimer,
    check_settings,
    merge,
)
from domain.room.state import Room
from domain.text import recorded_text

MAX_DAYS_AHEAD: Final = 90

# Guests mustn't type in their own real dice. Online dice need each guest's seat.
_WITH_REAL_DICE: Final = {"locked": True, "who_rolls": "scorers"}
_WITH_ONLINE_DICE: Final = {"locked": False, "who_rolls": "own_seat"}


def default_timer(settings: Settings) -> TurnTimer | None:
    """With online dice there is no scorer to pass the turn over a guest who hasn't come."""
    if settings.dice_mode == "real" or settings.rules.free_turns:
        return None
    return TurnTimer(60, "away")


def open_banquet(draft: Draft, command: c.OpenBanquet) -> None:
    settings = merge(DEFAULT_SETTINGS, _with_defaults(draft, None, command.settings))
    with within("/settings"):
        check_settings(settings)
    _check_end_time(command.ends_at, draft.at)
    banquet_id = draft.new_log().id
    draft.record(
        e.BanquetOpened(banquet_id, command.title, settings, command.ends_at, command.end_when)
    )
    _change_details(draft, command)
    tables.add_all(draft, {f"/tables/{n}": table for n, table in enumerate(command.tables)})


def recover_opening(
    events: Sequence[e.BanquetEvent], actor: Actor, opened: Sequence[Room]
) -> c.OpenBanquet:
    """`opened` has the rooms that the command opened, as they were then. Raises ValueError."""
    first = events[0]
    if not (isinstance(first, e.BanquetOpened) and actor == HOST):
        raise ValueError(say("A banquet's log starts with a BanquetOpened by the host."))
    title, added = recorded_text(first.title), tuple(map(tables.recorded_table, opened))
    opening = c.OpenBanquet(
        title, _recorded_patch(first.settings), added, first.ends_at, first.end_when
    )
    rest = _recorded_change(events)
    return replace(
        opening,
        day=rest.day or None,
        search_gives_codes=bool(rest.search_gives_codes),
        metadata=rest.metadata or None,
    )


@handles(helpers=None, in_full_log=True)
def delete_banquet(draft: Draft, command: c.DeleteBanquet) -> None:
    pass


def _tables_if_the_rules_change(banquet: Banquet, command: c.ChangeBanquet) -> Iterable[TableId]:
    return banquet.tables if _changes_the_rules(banquet, command.settings) else ()


@handles(reads=_tables_if_the_rules_change, orders_many_tables=True)
def change(draft: Draft, command: c.ChangeBanquet) -> None:
    # The settings go first, as a change of rules has the tables take their orders at once, and
    # records where each stood before this command.
    _change_settings(draft, _with_defaults(draft, draft.banquet, command.settings))
    banquet = draft.banquet
    if command.title is not UNSET and command.title != banquet.title:
        draft.record(e.BanquetRenamed(command.title))
    ends_at = banquet.ends_at if command.ends_at is UNSET else command.ends_at
    end_when = command.end_when or banquet.end_when
    if (ends_at, end_when) != (banquet.ends_at, banquet.end_when):
        draft.record(e.EndTimeChanged(ends_at, end_when))
    if ends_at and ends_at != banquet.ends_at:
        _check_end_time(ends_at, draft.at)
        if banquet.stopped:
            draft.record(e.BanquetStopLifted())
    _change_details(draft, command)


@recovers
def _recover_change(
    first: e.BanquetSettingsChanged
    | e.BanquetRenamed
    | e.EndTimeChanged
    | e.DayChanged
    | e.GuestSearchChanged
    | e.MetadataChanged,
    recorded: Recorded,
) -> c.ChangeBanquet:
    return _recorded_change(recorded.events)


def _recorded_change(events: Sequence[e.BanquetEvent]) -> c.ChangeBanquet:
    change = c.ChangeBanquet()
    for event in events:
        match event:
            case e.BanquetSettingsChanged():
                change = replace(change, settings=_recorded_patch(event.settings, event.fields))
            case e.BanquetRenamed():
                change = replace(change, title=recorded_text(event.title))
            case e.EndTimeChanged():
                change = replace(change, ends_at=event.ends_at, end_when=event.end_when)
            case e.DayChanged():
                change = replace(change, day=event.day)
            case e.GuestSearchChanged():
                change = replace(change, search_gives_codes=event.gives_codes)
            case e.MetadataChanged():
                change = replace(change, metadata=checked_metadata(event.metadata))
    return change


def _recorded_patch(settings: Settings, fields: Sequence[str] | None = None) -> SettingsPatch:
    """Each table has its own title and metadata, so a banquet's settings can't give those."""
    patch = SettingsPatch.of(recorded_settings(settings), fields)
    shared = {name: x for name, x in patch.general.items() if name not in ("title", "metadata")}
    return replace(patch, general=shared)


def _with_defaults(draft: Draft, banquet: Banquet | None, patch: SettingsPatch) -> SettingsPatch:
    """Fill in what an opening, or a change to or from real dice or free turns, leaves unsaid."""
    if draft.auditing:
        return patch
    old = banquet.settings if banquet else DEFAULT_SETTINGS
    new = merge(old, patch)
    real = new.dice_mode == "real"
    defaults: dict[str, Any] = {}
    if banquet is None or real != (old.dice_mode == "real"):
        defaults |= _WITH_REAL_DICE if real else _WITH_ONLINE_DICE
    if defaults or bool(old.rules.free_turns) != bool(new.rules.free_turns):
        defaults["turn_timer"] = default_timer(new)
    return replace(patch, general={**defaults, **patch.general})


def _changes_the_rules(banquet: Banquet, patch: SettingsPatch) -> bool:
    return not merge(banquet.settings, patch).plays_like(banquet.settings)


def _change_settings(draft: Draft, patch: SettingsPatch) -> None:
    """Settings are ordered even if they are the banquet's already, as a table's may differ."""
    banquet = draft.banquet
    settings = merge(banquet.settings, patch)
    with within("/settings"):
        check_settings(settings)
    if not _changes_the_rules(banquet, patch):
        if patch.fields:
            draft.record(e.BanquetSettingsChanged(settings, patch.fields, ()))
        return

    heads = draft.heads(banquet.tables)
    if banquet.final or any(draft.rooms[table].status != "lobby" for table in banquet.tables):
        raise Refusal(
            "wrong_status", say("The rules can only change before any table has started.")
        )
    for table in banquet.tables.values():
        # If one table would refuse the order, none may take it.
        with within("/settings", table.name):
            check_settings(merge(draft.rooms[table.id].settings, patch))
    draft.record(e.BanquetSettingsChanged(settings, patch.fields, heads))
    draft.deliver_orders(banquet.tables)


def _change_details(draft: Draft, command: c.OpenBanquet | c.ChangeBanquet) -> None:
    """Record the fields that have events of their own, in an opening as in a change."""
    day, search_gives_codes, metadata = command.day, command.search_gives_codes, command.metadata
    if day is not UNSET and day != draft.banquet.day:
        if day and end_of_day(day) <= draft.at:
            raise invalid("/day", say("That day has passed. Check the date."))
        if day and end_of_day(day) > add_seconds(draft.at, (MAX_DAYS_AHEAD + 2) * 86_400):
            raise invalid(
                "/day", say("The day can be up to {days} days ahead.", days=MAX_DAYS_AHEAD)
            )
        draft.record(e.DayChanged(day))
    if search_gives_codes is not None and search_gives_codes != draft.banquet.search_gives_codes:
        draft.record(e.GuestSearchChanged(search_gives_codes))
    if metadata is not UNSET and metadata != draft.banquet.metadata:
        draft.record(e.MetadataChanged(metadata))


def _check_end_time(ends_at: str | None, now: str) -> None:
    if ends_at and ends_at <= now:
        raise invalid(
            "/ends_at",
            say(
                "That time has passed: it is now {now} (UTC). Check the date and the time zone.",
                now=now[:16].replace("T", " "),
            ),
        )
    if ends_at and ends_at > add_seconds(now, MAX_DAYS_AHEAD * 86_400):
        raise invalid(
            "/ends_at", say("The time to stop can be up to {days} days ahead.", days=MAX_DAYS_AHEAD)
        )
