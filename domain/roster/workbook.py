"""Which of a workbook's sheets hold the roster."""

from collections.abc import Sequence

from msgspec.structs import replace

from domain.messages import Message, say
from domain.roster.grid import has_layout, read_grid
from domain.roster.model import Reading, Sheet
from domain.roster.wording import table_title


def read_sheets(sheets: Sequence[Sheet]) -> Reading:
    """Join sheets that continue each other, such as one for each department or table.

    A staff list beside a seating plan would seat everyone twice, so a sheet with tables wins.
    """
    shown = [sheet for sheet in sheets if sheet.rows and not sheet.hidden]
    laid_out = [sheet for sheet in shown if has_layout(sheet.rows) or table_title(sheet.name)]
    readings = {sheet.name: _read(sheet) for sheet in laid_out or shown}
    seated = {name for name, each in readings.items() if any(p.table for p in each.people)}

    whole = Reading()
    for sheet in sheets:
        reading = readings.get(sheet.name)
        why: Message
        if sheet.hidden:
            why = say("on a hidden sheet")
        elif reading is None:
            why = say("on a sheet with no heading for names")
        elif seated and sheet.name not in seated:
            why = say("on a sheet with no tables")
        elif _repeats(reading, whole):
            why = say("on a sheet that repeats another")
        else:
            for person in reading.people:
                whole.add(person)
            whole.ignored += sorted(reading.ignored, key=lambda each: each.place.line)
            continue
        for row in sheet.rows:
            whole.ignore(row, why)
    return whole


def _read(sheet: Sheet) -> Reading:
    reading = read_grid(sheet.rows)
    if title := table_title(sheet.name):
        reading.people = [replace(p, table=p.table or title) for p in reading.people]
    return reading


def _repeats(reading: Reading, earlier: Reading) -> bool:
    known = {person.name for person in earlier.people}
    refs = {person.ref for person in earlier.people}
    again = [p for p in reading.people if p.name in known and (not p.ref or p.ref in refs)]
    return 2 * len(again) > len(reading.people)
