"""The route that reads an organiser's list of people."""

import asyncio
import re
from collections import defaultdict
from typing import ClassVar, Final, Self, get_args

from litestar import post
from litestar.di import NamedDependency
from litestar.params import FromQuery
from msgspec import Struct

from api.http.opening_keys import OpeningKey, OpeningKeys
from api.http.operation import ANY_REQUEST, LARGE_BODY, Operation
from api.http.parameters import Flag, Text, WholeNumber, malformed
from api.http.request import ApiRequest, Lang, language_of
from domain.messages import say
from domain.room.decide.seats import MAX_PLAYERS
from domain.roster import model
from domain.roster.model import EVERY_SHEET, Choices, ColumnRole, Reading, Roster, RosterColumn
from infra.application.rosters import Rosters
from infra.languages import Language
from infra.roster_files.formats import CHARSETS

_SHEET: Final = r"(?:([1-9][0-9]{0,3})!)?"
_CELLS_SHOWN: Final = 50  # of a row; ten thousand sparse rows of 500 would make a huge reply


class TableSize(WholeNumber):
    """Deal the people who have no table into tables of at most this many, as even as can be."""

    name, minimum, maximum = "table_size", 1, MAX_PLAYERS


class Items(Text):
    """Items with commas between."""

    item: ClassVar[str]  # a regular expression
    most: ClassVar[int] = 1000

    @classmethod
    def parse(cls, text: str) -> Self:
        items = text.split(",", cls.most - 1)
        if wrong := [x for x in items if not re.fullmatch(cls.item, x)]:
            cause = say("{name} can't have {text!r}. Try {example}.", name=cls.name)
            example = ", ".join(cls.keywords.get("enum", [cls.example]))
            raise malformed(cause.of(text=wrong[0][:40], example=example))
        return cls(text)


class Charset(Items):
    """The encoding of text, if it isn't to be detected."""

    name, example, most = "charset", "gb18030", 1
    keywords = {"enum": [*CHARSETS, "gbk", "big5", "cp950", "shift_jis", "euc-kr", "cp437"]}  # noqa: RUF012
    item = f"(?i){'|'.join(keywords['enum'])}"


class Sheets(Items):
    """The numbers of the sheets to use, from 1."""

    name, example, item = "sheets", "1,3", "[0-9]{1,4}"


class HeadingRow(Items):
    """The row that has the headings, or 0 for none. `2!5` is row 5 of the second sheet alone."""

    name, example, item = "heading_row", "3", _SHEET + "([0-9]{1,7})"


class Roles(Items):
    """Roles for columns, each as its `id`, a colon and the role. `B` alone is B on every sheet."""

    name, example = "roles", "A:name,C:unused"
    item = f"{_SHEET}([A-R]?[A-Z]|S[A-F]):({'|'.join(get_args(ColumnRole))})"


class FillDown(Flag):
    """Whether an empty cell of tables or groups means the same as the one above it."""

    name, default = "fill_down", None


class RosterPlayer(Struct, frozen=True):
    """Someone on a roster, as an opening takes them."""

    name: str
    """Their name."""
    ref: str | None
    """Their id on the roster. A namesake who has none gets one such as `line-14`."""
    group: str | None
    """Their department, or the like."""


class RosterTable(Struct, frozen=True):
    """The people at one table."""

    title: str | None
    """As the roster has it. `null` for those who have no table, of whom there may be over 100."""
    players: list[RosterPlayer]
    """In the roster's order."""


class RosterText(Struct, frozen=True):
    line: int
    """Its line or row, from 1."""
    sheet: str | None
    """The name of its sheet, or `null` in text."""
    text: str
    """What it says."""


class IgnoredText(RosterText, frozen=True):
    """Something on a roster that wasn't taken for a person."""

    why: str
    """Why it was left out, in the caller's language. The wording may change."""


class RosterDoubt(RosterText, frozen=True):
    """Something that a person should check. The rest of the reply has the reader's proposal."""

    about: model.Subject
    """What would settle it: a change to a person, or the query parameter for this."""
    column: str | None
    """If it is about a column, its `id`."""
    question: str
    """What to ask, in the caller's language. The wording may change."""


class RosterEntry(RosterPlayer, frozen=True):
    """Someone who is on a row, or may be. `name` is empty if nothing there could be one."""

    table: str | None
    """The title of the table that the roster gives them."""
    left_out: str | None
    """If they aren't in `tables`, the reason."""
    question: str | None
    """The question, if there is a doubt about them."""


class RosterRow(Struct, frozen=True):
    """A line or row that isn't empty."""

    line: int
    """Its number, from 1."""
    cells: list[str]
    """Its text in each of its sheet's first 50 `columns`."""
    entries: list[RosterEntry]
    """What was made of it. There is at least one."""


class RosterSheet(Struct, frozen=True):
    """A sheet that isn't empty, for showing as a grid. Text is one sheet."""

    number: int
    """Its number in `sheets`, `heading_row` and `roles`."""
    name: str | None
    """Its name, or `null` for text."""
    used: bool
    """Whether its people are in `tables`."""
    heading_row: int | None
    """The row that was taken for its headings."""
    rows: list[RosterRow]
    """In order."""


class RosterReply(Struct, frozen=True):
    """The people on a roster. This shape is promised, but the proposals may improve."""

    tables: list[RosterTable]
    """Named tables, then numbered ones in order, then the people who had none."""
    doubts: list[RosterDoubt]
    """What to ask the organiser before using `tables`. A clean list has none."""
    ignored: list[IgnoredText]
    """What was left out. Show it, so that the organiser can see that nobody is missing."""
    columns: list[RosterColumn]
    """Of every sheet, in order."""
    sheets: list[RosterSheet]
    """The whole roster, row by row."""
    charset: str | None
    """The encoding in which text was read. `null` for a workbook."""


def view_roster(roster: Roster, language: Language) -> RosterReply:
    tables = [
        RosterTable(table.title, [RosterPlayer(p.name, p.ref, p.group) for p in table.players])
        for table in roster.tables
    ]
    reply = RosterReply(tables, [], [], [], [], roster.charset)
    for reading in roster.readings:
        _add_sheet(reply, reading, language)
    return reply


def _add_sheet(reply: RosterReply, reading: Reading, language: Language) -> None:
    sheet, columns = reading.sheet, list(reading.columns)[:_CELLS_SHOWN]
    reply.columns.extend(reading.columns.values())
    reply.doubts.extend(
        RosterDoubt(x.place.line, sheet.name, x.text, x.about, x.column, language(x.question))
        for x in reading.doubts
    )
    entries = defaultdict(list)
    for x in reading.entries:
        why, question = (language(each) if each else None for each in (x.left_out, x.question))
        details = x.ref or None, x.group or None, x.table or None
        entries[x.place].append(RosterEntry(x.name, *details, why, question))
        if why:
            reply.ignored.append(IgnoredText(x.place.line, sheet.name, x.text, why))
        if question:
            reply.doubts.append(
                RosterDoubt(x.place.line, sheet.name, x.text, "person", None, question)
            )
    rows = [RosterRow(x.place.line, [*map(x.cell, columns)], entries[x.place]) for x in sheet.rows]
    reply.sheets.append(
        RosterSheet(sheet.number, sheet.name, reading.used, reading.heading_row, rows)
    )


@post(
    "/rosters",
    status_code=200,
    operation=Operation(
        "Seats",
        "The tables, what to ask about, and what was left out.",
        ("opening_key_required", "body_too_large", "invalid_request", *ANY_REQUEST),
        parameters=(Lang, OpeningKey),
        takes_file=True,
        max_body=LARGE_BODY,
    ),
)
async def read_roster(
    request: ApiRequest,
    rosters: NamedDependency[Rosters],
    opening_keys: NamedDependency[OpeningKeys],
    table_size: FromQuery[TableSize | None] = None,
    charset: FromQuery[Charset | None] = None,
    sheets: FromQuery[Sheets | None] = None,
    heading_row: FromQuery[HeadingRow | None] = None,
    roles: FromQuery[Roles | None] = None,
    fill_down: FromQuery[FillDown | None] = None,
) -> RosterReply:
    """Read a roster. Send a file or pasted text as the body, just as it is. Nothing is stored.

    It can be a workbook, CSV, cells pasted from a sheet, or a list pasted from a chat, of up to
    2 MiB, 200 tables and 4,000 people. `Content-Type` is ignored. The reply is a proposal: ask its
    `doubts`, and send the file again with parameters to overrule it.
    """
    opening_keys.admit(request)
    for parameter in (TableSize, Charset, Sheets, HeadingRow, Roles, FillDown):
        request.reject_repeats(parameter)
    choices = Choices(
        int(table_size) if table_size else None,
        charset.lower() if charset else None,
        frozenset(map(int, sheets.split(","))) if sheets else None,
        {
            int(at or EVERY_SHEET): int(x)
            for at, x in re.findall(HeadingRow.item, heading_row or "")
        },
        {(int(at or EVERY_SHEET), x): role for at, x, role in re.findall(Roles.item, roles or "")},
        None if fill_down is None else bool(fill_down),
    )
    roster = await rosters.read(await request.limited_body(), choices, request.address)
    return await asyncio.to_thread(view_roster, roster, language_of(request.scope))


ROUTES = [read_roster]
