"""The routes that change a banquet. Each only turns a request into a command."""

from typing import Literal

from msgspec import UNSET, UnsetType

from api.v1.banquets.bodies import TableBody, read_day, read_end_time, read_nested_settings
from api.v1.banquets.routing import BanquetRoutes
from api.v1.commands.bodies import Body, read_text
from api.v1.commands.helpers import HostTokenBody
from api.v1.commands.play import EndBody
from api.v1.commands.settings import SettingsBody, TableSettingsBody
from domain.banquet import commands as b
from domain.banquet.events import Seat
from domain.room.events import PlayerId
from domain.room.orders import EndWhen, TableId

route = BanquetRoutes("Banquets")


class BanquetBody(Body, frozen=True):
    """What to change. A `null` title, `ends_at` or `day` clears it."""

    title: str | UnsetType | None = UNSET
    settings: TableSettingsBody | None = None
    """Those given go to every table, but not to the final."""
    ends_at: str | UnsetType | None = UNSET
    """RFC 3339 with an offset, up to 90 days ahead. A new time lifts a stop."""
    end_when: EndWhen | None = None
    day: str | UnsetType | None = UNSET
    search_gives_codes: bool | None = None


@route("PATCH", "", "wrong_status")
def change_banquet(body: BanquetBody) -> b.ChangeBanquet:
    """Change the banquet. Its rules change at every table at once, and only before any starts."""
    return b.ChangeBanquet(
        title=UNSET if body.title is UNSET else read_text(body.title, "/title"),
        settings=read_nested_settings(body.settings),
        ends_at=UNSET if body.ends_at is UNSET else read_end_time(body.ends_at),
        end_when=body.end_when,
        day=UNSET if body.day is UNSET else read_day(body.day),
        search_gives_codes=body.search_gives_codes,
    )


@route("DELETE", "")
def delete_banquet(body: Body) -> b.DeleteBanquet:
    """Delete the banquet and all its rooms. The operator can read them until they would expire."""
    return b.DeleteBanquet()


@route("POST", "/tables", "name_taken", "ref_taken", "room_full", "table_not_found")
def add_table(body: TableBody) -> b.AddTable:
    """Add a table. It waits in its lobby, with the banquet's settings."""
    return body.read()


@route("DELETE", "/tables/{table}", "table_not_found")
def remove_table(body: Body, table: str) -> b.RemoveTable:
    """Remove a table that hasn't started. Its room is deleted.

    A table whose log can't be read can be removed even if it has.
    """
    return b.RemoveTable(table)


class SeatBody(Body, frozen=True):
    """A guest, by their table and their id in its room."""

    table: TableId
    player: PlayerId


class MoveBody(SeatBody, frozen=True):
    """A guest, and where they are to sit."""

    to: TableId
    """The id of their new table."""


@route("POST", "/moves", "name_taken", "ref_taken", "room_full", "table_not_found")
def move_guest(body: MoveBody) -> b.MoveGuest:
    """Move a guest to another table. What they won stays theirs, at the first.

    They get the last seat there, unclaimed, or their old one if they have played there before.
    """
    return b.MoveGuest(Seat(body.table, body.player), body.to)


@route("POST", "/start")
def start_tables(body: Body) -> b.StartTables:
    """Start the tables. Each that is in its lobby and has a player starts."""
    return b.StartTables()


@route("POST", "/end")
def stop_tables(body: EndBody) -> b.Stop:
    """Stop play. Afterwards only the organiser or a cohost can put a table into play.

    The final isn't bound by it.
    """
    return b.Stop(body.when or "now")


class FinalBody(Body, frozen=True):
    """Who plays the final, and how."""

    settings: SettingsBody | None = None
    """By default there is one top prize, and play goes on for one more round after the first top
    hand, with each finalist's best hand counting. Six throws each is `rules.max_rounds: 6`.
    """
    players: tuple[SeatBody, ...] | None = None
    """Up to 100, in seat order. By default, every table's champion."""


@route("POST", "/final", "no_players", "name_taken", "room_full", "table_not_found")
def open_final(body: FinalBody) -> b.OpenFinal:
    """Open the final. No table may be playing. Start it as any room, by `final.code`.

    While it stands, tables can be corrected but not played.
    """
    players = None if body.players is None else tuple(Seat(x.table, x.player) for x in body.players)
    return b.OpenFinal(read_nested_settings(body.settings), players)


@route("DELETE", "/final", "wrong_status", "table_not_found")
def withdraw_final(body: Body) -> b.WithdrawFinal:
    """Withdraw the final, so that another can be opened. It can be read, and counts for nothing."""
    return b.WithdrawFinal()


class ScorersBody(Body, frozen=True):
    """Which tables get a scorer's token."""

    tables: tuple[TableId, ...] | None = None
    """Their ids. By default all, and the final if one stands."""
    replace: bool | None = None
    """Revoke a token that was issued before, as for a lost card."""


@route("POST", "/scorers")
def issue_scorers(body: ScorersBody) -> b.IssueScorers:
    """Issue scorers' tokens. Each table that has none gets one. Read them from `…/tables`."""
    return b.IssueScorers(body.tables, bool(body.replace))


class CohostBody(Body, frozen=True):
    """What to call a new cohost."""

    role: Literal["cohost"] | None = None
    """A banquet's helpers are all cohosts. Scorers belong to one table."""
    label: str | None = None
    """The cohost's name in the banquet and in its log, up to 120 characters."""


@route("POST", "/helpers", "room_full")
def add_cohost(body: CohostBody) -> b.AddCohost:
    """Add a cohost. The reply's `token` is theirs, and also works at every table and the final."""
    return b.AddCohost(read_text(body.label, "/label"))


@route("DELETE", "/helpers/{helper}", "helper_not_found")
def remove_cohost(body: Body, helper: str) -> b.RemoveCohost:
    """Remove a cohost. Their token is revoked, and so are those of any scorers that they added.

    A cohost can only remove themselves.
    """
    return b.RemoveCohost(helper)


@route("POST", "/host-token")
def replace_organiser_token(body: HostTokenBody) -> b.ReplaceOrganiserToken:
    """Replace the organiser's token. By default, cohosts and the tables' helpers go with it."""
    return b.ReplaceOrganiserToken(bool(body.keep_helpers))
