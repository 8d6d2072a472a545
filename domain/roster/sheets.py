"""Which of a workbook's sheets hold the roster."""

from collections.abc import Sequence
from typing import Final

from domain.messages import say
from domain.roster import wording as w
from domain.roster.grid import read_grid
from domain.roster.model import Choices, Doubt, Reading, Sheet
from domain.roster.vocabulary import folded, pattern

_OTHER_SHEET: Final = pattern("<other_sheet>")


def read_sheets(sheets: Sequence[Sheet], choices: Choices) -> list[Reading]:
    readings = [read_grid(sheet, choices) for sheet in sheets if sheet.rows]
    has_headings = any(x.heading_row and not x.sheet.hidden for x in readings)
    for reading in readings:
        sheet, name = reading.sheet, reading.sheet.name or ""
        why, question, title = None, sheet.question, w.table_title(name)
        if choices.sheets is not None:
            why = None if sheet.number in choices.sheets else say("on a sheet that isn't used")
        elif sheet.hidden:
            why, question = say("on a hidden sheet"), None
        elif len(readings) > 1 and w.DECLINED.search(folded(name)):
            why = w.NOT_ATTENDING
        elif has_headings and not (reading.heading_row or title):
            why = say("on a sheet with no heading for names")
            question = say("This sheet has no heading for names. Are there guests on it?")
            question = None if _OTHER_SHEET.search(folded(name)) else question
        elif len(readings) > 1 and _OTHER_SHEET.search(folded(name)):
            why, question = (
                say("on a sheet that isn't used"),
                say("Are there guests on this sheet?"),
            )
        # Apple Numbers puts "Table 1" above every grid that it exports.
        is_from_apple = {x.table for x in reading.entries} == {sheet.rows[0].text} == {"Table 1"}
        for entry in reading.entries:
            entry.table = title if is_from_apple else entry.table or title
            if why:
                entry.left_out, entry.question = why, None
        reading.used, reading.doubts = not why, [] if why else reading.doubts
        if question:
            reading.doubts.append(Doubt("sheet", sheet.rows[0].place, name, question))
    return readings
