"""The route that reads an organiser's list of people."""

from litestar import post
from litestar.di import NamedDependency
from litestar.params import FromQuery
from msgspec import Struct

from api.http.operation import ANY_REQUEST, LARGE_BODY, Operation
from api.http.parameters import WholeNumber
from api.http.request import ApiRequest, Lang, language_of
from domain.room.decide.seats import MAX_PLAYERS
from domain.roster.model import Roster
from infra.application.rosters import Rosters
from infra.languages import Language


class TableSize(WholeNumber):
    """Deal the people who have no table into tables of at most this many, as even as can be."""

    name, minimum, maximum = "table_size", 1, MAX_PLAYERS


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


class IgnoredText(Struct, frozen=True):
    """Something on a roster that wasn't taken for a person."""

    line: int
    """Its line or row, from 1."""
    sheet: str | None
    """The name of its sheet, or `null` in text."""
    text: str
    """What it says."""
    why: str
    """Why it was left out, in the caller's language. The wording may change."""


class RosterReply(Struct, frozen=True):
    """The people on a roster. This shape is promised, but the guessing may improve."""

    tables: list[RosterTable]
    """Named tables, then numbered ones in order, then the people who had none."""
    ignored: list[IgnoredText]
    """What was left out. Show it, so that the organiser can see that nobody is missing."""


def view_roster(roster: Roster, language: Language) -> RosterReply:
    return RosterReply(
        [
            RosterTable(table.title, [RosterPlayer(p.name, p.ref, p.group) for p in table.players])
            for table in roster.tables
        ],
        [IgnoredText(x.place.line, x.place.sheet, x.text, language(x.why)) for x in roster.ignored],
    )


@post(
    "/rosters",
    status_code=200,
    operation=Operation(
        "Seats",
        "The tables, and what was left out.",
        ("body_too_large", "invalid_request", *ANY_REQUEST),
        parameters=(Lang,),
        takes_file=True,
        max_body=LARGE_BODY,
    ),
)
async def read_roster(
    request: ApiRequest,
    rosters: NamedDependency[Rosters],
    table_size: FromQuery[TableSize | None] = None,
) -> RosterReply:
    """Read a roster. Send a file or pasted text as the body, just as it is. Nothing is stored.

    It can be `.xlsx`, `.xls`, CSV or TSV in UTF-8, UTF-16, GBK or Big5, cells pasted from a sheet,
    or a list pasted from a chat, of up to 2 MiB, 200 tables and 4,000 people. `Content-Type` is
    ignored. What can't be read is a 422 that names the line and the cause.
    """
    request.reject_repeats(TableSize)
    content = await request.limited_body()
    size = int(table_size) if table_size else None
    roster = await rosters.read(content, size, request.address)
    return view_roster(roster, language_of(request.scope))


ROUTES = [read_roster]
