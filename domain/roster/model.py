"""What the readers take and give, and their limits."""

from collections.abc import Mapping, Sequence
from typing import Final, Literal

from msgspec import Struct

from domain.messages import Message, say
from domain.refusals import Refusal
from domain.room.commands import Newcomer

MAX_TABLES: Final = 200
MAX_PEOPLE: Final = 4_000
MAX_ROWS: Final = 10_000  # that aren't empty
MAX_COLUMNS: Final = 500
EVERY_SHEET: Final = 0  # in place of a sheet's number, in `Choices`

ColumnRole = Literal[
    "name", "given_name", "middle_name", "family_name", "suffix", "other_name", "plus_one",
    "party_size", "ref", "group", "table", "attending", "absent", "unused",
]  # fmt: skip
"""What a roster's column holds."""
Subject = Literal["person", "column", "sheet", "charset", "fill_down"]


class Choices(Struct, frozen=True):
    """What the caller has decided. The reader proposes the rest."""

    table_size: int | None = None
    charset: str | None = None
    sheets: frozenset[int] | None = None
    heading_rows: Mapping[int, int] = {}  # by sheet; row 0 means that there are no headings
    roles: Mapping[tuple[int, str], ColumnRole] = {}  # by sheet and column letter
    fill_down: bool | None = None


class Place(Struct, frozen=True):
    line: int
    sheet: str | None = None

    @property
    def message(self) -> Message:
        if self.sheet is None:
            return say("line {line}", line=self.line)
        return say("row {line} of the sheet {sheet!r}", line=self.line, sheet=self.sheet)


class Row(Struct, frozen=True):
    place: Place
    cells: tuple[str, ...]
    hidden: bool = False
    merged: frozenset[int] = frozenset()  # the columns whose cell began in a row above
    question: Message | None = None  # if it is struck out, or its cells are hard to tell apart

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def text(self) -> str:
        return " ".join(self.filled)

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class Sheet(Struct, frozen=True):
    """Text is one sheet with no name."""

    rows: list[Row]
    name: str | None = None
    number: int = 1
    hidden: bool = False
    question: Message | None = None  # if its format conceals something


class Entry(Struct):
    """A person, or text that was left out. Every row gives one or more, so none is lost."""

    place: Place
    text: str
    name: str = ""
    ref: str = ""
    group: str = ""
    table: str = ""
    left_out: Message | None = None  # the reason
    question: Message | None = None


class RosterColumn(Struct, frozen=True):
    """A column that isn't empty, and what it was taken for."""

    id: str
    """Its name in `roles`: `B` in text, and `2!B` on a workbook's second sheet."""
    sheet: str | None
    """The name of its sheet, or `null` in text."""
    heading: str | None
    """Its heading, if it has one."""
    examples: list[str]
    """Up to three of its values."""
    role: ColumnRole


class Doubt(Struct, frozen=True):
    about: Subject
    place: Place
    text: str
    question: Message
    column: str | None = None


class Reading(Struct):
    """What was made of one sheet."""

    sheet: Sheet
    columns: dict[int, RosterColumn]  # by position, from 0
    entries: list[Entry] = []
    doubts: list[Doubt] = []  # besides the entries' own questions
    heading_row: int | None = None
    used: bool = True


class Table(Struct, frozen=True):
    title: str | None
    players: list[Newcomer]


class Roster(Struct, frozen=True):
    tables: list[Table]
    readings: list[Reading]
    charset: str | None


def unreadable(
    cause: Message, place: Place | None = None, readings: Sequence[Reading] = ()
) -> Refusal:
    if place:
        cause = say("See {place}. {cause}", place=place.message, cause=cause)
    columns = [column for reading in readings for column in reading.columns.values()]
    return Refusal("invalid_request", cause, pointer="", columns=columns or None)


def within_limits(row: Row, count: int) -> Row:
    """`count` is of the rows so far."""
    if count > MAX_ROWS:
        cause = say("A roster can have up to {limit} rows that aren't empty.", limit=MAX_ROWS)
        raise unreadable(cause, row.place)
    if len(row.cells) > MAX_COLUMNS:
        cause = say("A roster can have up to {limit} columns.", limit=MAX_COLUMNS)
        raise unreadable(cause, row.place)
    return row


def require_few(entries: int, place: Place, limit: int = MAX_PEOPLE + MAX_ROWS) -> None:
    """One line can hold any number of names, so the limit on rows doesn't bound these."""
    if entries > limit:
        raise unreadable(say("A roster can have up to {limit} people.", limit=MAX_PEOPLE), place)
