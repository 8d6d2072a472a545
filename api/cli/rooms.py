"""The operator's commands on rooms. They go straight to the database, beside any running server."""

import sys
from collections.abc import Awaitable, Callable, Sequence
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, TypeVar
from uuid import UUID

import rich_click as click
from msgspec.structs import asdict

from api.cli.periods import require_in_order, since_option, until_option
from api.cli.service import json_option
from api.cli.terminal import complain, counted, paragraph, plain, show, show_json, table
from domain.story.wording import moment
from infra import clock
from infra.application.operator.references import read_reference
from infra.errors import SetupError
from infra.settings.config import Config

if TYPE_CHECKING:
    from infra.application.operator.admin import Admin, StoredLog

T = TypeVar("T")

room_argument = click.argument("room")


@click.group()
def rooms() -> None:
    """List, hold and erase rooms and banquets. ROOM is the code, id or link of either.

    What is done to a banquet covers all its tables.
    """


@rooms.command("list")
@click.option("--held", is_flag=True, help="Only the rooms on hold.")
@click.option("--limit", default=50, type=click.IntRange(1, 10**9), show_default=True)
@since_option
@until_option
@json_option
def list_rooms(held: bool, limit: int, since: str | None, until: str | None, as_json: bool) -> None:
    """List the rooms, most lately played first, with those deleted or expired but still kept.

    --since and --until go by when a room was opened.
    """
    require_in_order(since, until)
    found, total = _with_admin(lambda admin: admin.latest(limit, since, until, held_only=held))
    if as_json:
        show_json({"rooms": [_view(room) for room in found], "total": total})
        return
    if found:
        heading = ["Code", "Id", "State", "Kind", "Entries", "Expires (UTC)", "Held until", "Title"]
        show(table([heading, *map(_row, found)], "<<<<><<<"))
    more = f" These are the latest {limit:,}: raise --limit for more." if total > limit else ""
    show(paragraph(f"{counted(total, 'room')}{' on hold' if held else ''}.{more}"))


@rooms.command()
@room_argument
@click.option("--days", default=90, type=click.IntRange(1, 36500), show_default=True)
@json_option
def hold(room: str, days: int, as_json: bool) -> None:
    """Keep a room's log for some days from now. Past its expiry, only the operator can read it."""
    held = _with_room(room, lambda admin, wanted: admin.hold(wanted, timedelta(days=days)))
    assert held.held_until
    words = f"{_subject(held)} is held until {_when(held.held_until)}."
    if held.held_until < held.expires_at:
        words += f" It doesn't expire until {_when(held.expires_at)}, so this adds nothing."
    _report(as_json, _view(held), words)


@rooms.command()
@room_argument
@json_option
def release(room: str, as_json: bool) -> None:
    """End a room's hold. If it has expired, the next sweep deletes it."""
    freed = _with_room(room, lambda admin, wanted: admin.release(wanted))
    due = "at the next sweep" if freed.expires_at <= clock.now() else "when it expires"
    _report(as_json, _view(freed), f"{_subject(freed)} is not on hold, and will be deleted {due}.")


@rooms.command()
@click.argument("given", nargs=-1, required=True, metavar="ROOM...")
@click.option("-y", "--yes", is_flag=True, help="Don't ask first. Only a terminal is ever asked.")
@json_option
def erase(given: tuple[str, ...], yes: bool, as_json: bool) -> None:
    """Remove rooms and their logs now and for good, even those on hold.

    One that isn't there, or is a banquet's table, is reported and passed over, and the command then
    exits with 2.
    """
    references = {typed: _reference(typed) for typed in given}
    if not yes and sys.stdin.isatty():
        click.confirm(plain(_erase_question(given)), abort=True, err=True)

    async def erase_each(admin: "Admin") -> int:
        failures = 0
        for typed, wanted in references.items():
            try:
                erased, *its_rooms = await admin.erase(wanted)
            except SetupError as error:
                if len(references) == 1:
                    raise
                complain(f"{typed}: {error}")
                failures += 1
            else:
                _report(as_json, {"erased": erased.id}, _erased_in_words(erased, its_rooms))
        return failures

    if _with_admin(erase_each):
        sys.exit(2)


def _erase_question(given: Sequence[str]) -> str:
    if len(given) > 1:
        return f"Erase these {len(given):,} rooms and banquets for good, even any on hold?"
    seen = _with_room(given[0], lambda admin, wanted: admin.find_whole(wanted))
    held = ", which is on hold," if seen.held_until else ""
    tables = " and all its tables" if seen.kind == "banquet" else ""
    return f"Erase {seen.title or seen.code}{held}{tables} for good?"


def _erased_in_words(erased: "StoredLog", its_rooms: Sequence["StoredLog"]) -> str:
    entries = counted(sum(log.version for log in (erased, *its_rooms)), "entry", "entries")
    if erased.kind == "banquet":
        return f"Erased banquet {erased.id} and its {counted(len(its_rooms), 'room')}: {entries}."
    return f"Erased room {erased.id} and its {entries}."


@rooms.command("host-token")
@room_argument
@click.option("--keep-helpers", is_flag=True, help="Don't revoke the scorers and cohosts too.")
@json_option
def host_token(room: str, keep_helpers: bool, as_json: bool) -> None:
    """Issue a new host token and revoke the old one. The log records that the operator did it."""
    found, token = _with_room(
        room, lambda admin, wanted: admin.replace_host_token(wanted, keep_helpers=keep_helpers)
    )
    if as_json:
        show_json({found.kind: found.id, "code": found.code, "token": token})
        return
    # Alone on standard output, for scripts.
    click.echo(token)
    page = f"/r/{found.code}#host={token}"
    if found.kind == "banquet":
        page = f"/b/{found.code}#spare=host&token={token}"
    link = plain(Config.from_environment().base_path + page)
    click.echo(f"The old token is revoked. To host from the page, open {link}", err=True)


def _reference(typed: str) -> str | UUID:
    if wanted := read_reference(typed):
        return wanted
    raise SetupError(f"{plain(typed)} is not a room's code, id or link.")


def _with_room(typed: str, work: Callable[["Admin", str | UUID], Awaitable[T]]) -> T:
    wanted = _reference(typed)
    return _with_admin(lambda admin: work(admin, wanted))


def _with_admin(work: Callable[["Admin"], Awaitable[T]]) -> T:
    from infra.application.startup import use_services

    return use_services(lambda services: work(services.admin))


def _report(as_json: bool, value: object, words: str) -> None:
    if as_json:
        show_json(value)
    else:
        show(paragraph(words))


def _view(room: "StoredLog") -> dict[str, object]:
    return {
        name: clock.to_instant(value) if isinstance(value, datetime) else value
        for name, value in asdict(room).items()
    }


def _row(room: "StoredLog") -> list[str]:
    held = _when(room.held_until)[:10] if room.held_until else "-"
    expires = _when(room.expires_at)[:16]
    what = [room.code, room.id, room.state, room.kind]
    return [*what, f"{room.version:,}", expires, held, room.title or ""]


def _subject(room: "StoredLog") -> str:
    return (
        f"Banquet {room.id}, with all its tables," if room.kind == "banquet" else f"Room {room.id}"
    )


def _when(time: datetime) -> str:
    return moment(clock.to_instant(time))
