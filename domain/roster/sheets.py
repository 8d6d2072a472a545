"""Which of a workbook's sheets hold the roster, and whether the caller's choices fit them."""

from collections.abc import Sequence
from typing import Final

from domain.messages import say
from domain.roster import wording as w
from domain.roster.columns import LETTERS
from domain.roster.grid import read_grid
from domain.roster.model import EVERY_SHEET, Choices, Doubt, Reading, Sheet, unreadable
from domain.roster.vocabulary import folded, pattern

_OTHER_SHEET: Final = pattern("<other_sheet>")
_NOT_USED: Final = say("on a sheet that isn't used")


def read_sheets(sheets: Sequence[Sheet], choices: Choices) -> list[Reading]:
    readings = [read_grid(sheet, choices) for sheet in sheets if sheet.rows]
    has_headings = any(x.heading_row and not x.sheet.hidden for x in readings)
    for reading in readings:
        sheet, name = reading.sheet, reading.sheet.name or ""
        why, question, title = None, sheet.question, w.table_title(name)
        if choices.sheets is not None:
            why = None if sheet.number in choices.sheets else _NOT_USED
        elif sheet.hidden:
            why, question = say("on a hidden sheet"), None
        elif len(readings) > 1 and w.DECLINED.search(folded(name)):
            why = w.NOT_ATTENDING
        elif has_headings and not (reading.heading_row or title):
            why = say("on a sheet with no heading for names")
            question = say("This sheet has no heading for names. Are there guests on it?")
            question = None if _OTHER_SHEET.search(folded(name)) else question
        elif len(readings) > 1 and _OTHER_SHEET.search(folded(name)):
            why, question = _NOT_USED, say("Are there guests on this sheet?")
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


def require_choices_apply(readings: Sequence[Reading], choices: Choices) -> None:
    """A choice that names nothing in the file would otherwise be ignored without a word."""

    def on(number: int) -> list[Reading]:
        return [x for x in readings if number in (EVERY_SHEET, x.sheet.number)]

    missing = [("sheets", str(number)) for number in choices.sheets or () if not on(number)]
    for number, line in choices.heading_rows.items():
        if line and not any(x.heading_row for x in on(number)):
            missing.append(("heading_row", str(line)))
    for number, letter in choices.roles:
        if not any(LETTERS.index(letter) in x.columns for x in on(number)):
            missing.append(("roles", letter))
    if missing:
        cause = say("{name} has {value}, but that part of the file is empty or doesn't exist.")
        raise unreadable(cause.of(name=missing[0][0], value=missing[0][1]), readings=readings)
