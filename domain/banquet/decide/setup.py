"""Opening a banquet, and changing its title, its settings and its time to stop."""

from typing import Final

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from domain.banquet import commands as c
from domain.banquet import events as e
from domain.banquet.decide import tables
from domain.banquet.draft import Draft
from domain.banquet.state import Banquet
from domain.log.instants import add_seconds, end_of_day
from domain.messages import say
from domain.refusals import Refusal, invalid, within
from domain.room.settings import DEFAULT_SETTINGS, SettingsPatch, TurnTimer, check_settings, merge

MAX_DAYS_AHEAD: Final = 90

# Guests mustn't type in their own real dice. Online dice need each guest's seat, and a timer to
# pass over a guest who hasn't come, as the table has no scorer to do that.
_WITH_REAL_DICE: Final = {"locked": True, "who_rolls": "scorers", "turn_timer": None}
_WITH_ONLINE_DICE: Final = {
    "locked": False,
    "who_rolls": "own_seat",
    "turn_timer": TurnTimer(60, "away"),
}


def open_banquet(draft: Draft, command: c.OpenBanquet) -> None:
    settings = merge(DEFAULT_SETTINGS, command.settings)
    with within("/settings"):
        check_settings(settings)
    _check_end_time(command.ends_at, draft.at)
    banquet_id = draft.new_room().id
    draft.record(
        e.BanquetOpened(banquet_id, command.title, settings, command.ends_at, command.end_when)
    )
    _change_day_and_search(draft, command.day, command.search_gives_codes)
    tables.add_all(draft, {f"/tables/{n}": table for n, table in enumerate(command.tables)})


def change(draft: Draft, command: c.ChangeBanquet) -> None:
    # The settings go first, as a change of rules has the tables take their orders at once, and
    # records where each stood before this command.
    _change_settings(draft, command.settings)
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
    _change_day_and_search(draft, command.day, command.search_gives_codes)


def with_defaults_for_its_dice(banquet: Banquet | None, patch: SettingsPatch) -> SettingsPatch:
    """Fill in what an opening, or a change to or from real dice, leaves unsaid."""
    was = banquet.settings.dice_mode if banquet else None
    real = patch.general.get("dice_mode", was) == "real"
    if banquet and real == (was == "real"):
        return patch
    return replace(
        patch, general={**(_WITH_REAL_DICE if real else _WITH_ONLINE_DICE), **patch.general}
    )


def changes_the_rules(banquet: Banquet, patch: SettingsPatch) -> bool:
    return not merge(banquet.settings, patch).plays_like(banquet.settings)


def _change_settings(draft: Draft, patch: SettingsPatch) -> None:
    """Settings are ordered even if they are the banquet's already, as a table's may differ."""
    banquet = draft.banquet
    settings = merge(banquet.settings, patch)
    with within("/settings"):
        check_settings(settings)
    if not changes_the_rules(banquet, patch):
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


def _change_day_and_search(
    draft: Draft, day: str | UnsetType | None, search_gives_codes: bool | None
) -> None:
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
