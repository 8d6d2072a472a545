"""What the readers take and give, and their limits."""

from typing import Final

from msgspec import Struct

from domain.messages import Message, say
from domain.refusals import Refusal, invalid
from domain.room.commands import Newcomer

MAX_TABLES: Final = 200
MAX_PEOPLE: Final = 4_000
MAX_ROWS: Final = 10_000  # that aren't empty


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

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def text(self) -> str:
        return " ".join(self.filled)

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class Sheet(Struct, frozen=True):
    name: str
    rows: list[Row]
    hidden: bool = False


class Person(Struct, frozen=True):
    """Someone as the roster has them, not yet checked. A missing detail is empty."""

    place: Place
    name: str
    ref: str = ""
    group: str = ""
    table: str = ""


class Ignored(Struct, frozen=True):
    place: Place
    text: str
    why: Message


class Reading(Struct):
    """The people found so far, and everything that was left out."""

    people: list[Person] = []
    ignored: list[Ignored] = []

    def add(self, person: Person) -> None:
        if len(self.people) == MAX_PEOPLE:
            raise unreadable(
                say("A roster can have up to {limit} people.", limit=MAX_PEOPLE), person.place
            )
        self.people.append(person)

    def ignore(self, row: Row, why: Message) -> None:
        self.ignored.append(Ignored(row.place, row.text, why))


class Table(Struct, frozen=True):
    title: str | None
    players: list[Newcomer]


class Roster(Struct, frozen=True):
    tables: list[Table]
    ignored: list[Ignored]


def unreadable(cause: Message, place: Place | None = None) -> Refusal:
    if place:
        cause = say("See {place}. {cause}", place=place.message, cause=cause)
    return invalid("", cause)


def too_many_rows(place: Place) -> Refusal:
    return unreadable(
        say("A roster can have up to {limit} rows that aren't empty.", limit=MAX_ROWS), place
    )
