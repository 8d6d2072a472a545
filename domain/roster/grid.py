"""People in rows and columns: under headings, in a seating chart, or in one bare column."""

import re
from collections.abc import Iterator, Sequence
from typing import Final, Literal

from msgspec.structs import replace

from domain.messages import Message, say
from domain.refusals import Refusal
from domain.roster import wording as w
from domain.roster.headings import (
    Columns,
    continues_headings,
    count_headings,
    find_columns,
    is_heading_row,
    role_of,
)
from domain.roster.model import Ignored, Person, Place, Reading, Row, unreadable

_HIDDEN: Final = say("a hidden row")
# What people and programs write to stop a spreadsheet from dropping an id's zeros.
_FORCED_TEXT: Final = re.compile(r"=\"(.*)\"|'(\d+)")
_WHOLE_NUMBER: Final = re.compile(r"(\d+)[.,]00?")
_ROUNDED_ID: Final = re.compile(r"\d[.,]\d+E\+\d+", re.IGNORECASE)
_DECLINED: Final = re.compile("否|不([参參]加|出席|[来來])|[请請]假|缺席|no?|declined|[×✗✘]", re.I)
_HAN_ONLY: Final = re.compile(f"[{w.HAN}]+")


def has_layout(rows: Sequence[Row]) -> bool:
    """Whether headings or tables' titles say where the names are."""
    return any(map(is_heading_row, rows)) or is_chart(rows)


def is_chart(rows: Sequence[Row]) -> bool:
    return any(_chart_titles(row) or _row_title(row) for row in rows)


def read_grid(rows: Sequence[Row]) -> Reading:
    reading = Reading()
    shown = []
    for row in rows:
        if row.hidden:
            reading.ignore(row, _HIDDEN)
        else:
            shown.append(row)
    if any(map(is_heading_row, shown)):
        _read_under_headings(shown, reading)
    elif is_chart(shown):
        _read_chart(shown, reading)
    else:
        _read_bare_column(shown, reading)
    return reading


def cannot_tell_columns(place: Place) -> Refusal:
    cause = say(
        "There are several columns, and no heading says which holds the names. "
        "Put headings on top, such as Name, Department and Table."
    )
    return unreadable(cause, place)


def _read_under_headings(rows: Sequence[Row], reading: Reading) -> None:
    lists: list[Columns] = []
    headings: list[Row] = []
    above = None
    table = group = ""
    # A title such as "Guests" reads as a heading too, so the first row with several is preferred.
    candidates = [index for index, row in enumerate(rows) if is_heading_row(row)]
    first = next((i for i in candidates[:3] if len(rows[i].filled) > 1), candidates[0])
    for index, row in enumerate(rows):
        previous = rows[index - 1] if index else None
        alone = row.filled[0] if len(row.filled) == 1 else ""
        if headings and previous is headings[-1] and continues_headings(row, lists):
            headings.append(row)
            lists = find_columns(headings, above)
            reading.ignore(row, w.HEADINGS)
        elif index == first or (headings and _starts_again(row, headings[0])):
            headings, above = [row], previous
            lists = find_columns(headings, above)
            reading.ignore(row, w.HEADINGS)
        elif title := w.table_title(alone):
            table = table if row.merged else title
        elif not lists or _chart_titles(row) == row.filled:
            reading.ignore(row, w.TITLE)
        elif alone and len(headings[0].filled) > 1 and w.is_group(alone) and not row.merged:
            group = alone
            reading.ignore(row, w.GROUP)
        else:
            _read_row(row, lists, table, group, reading)
    if any(each.table is not None for each in lists):
        _fill_down(reading.people, "table")
    if any(each.group is not None for each in lists):
        _fill_down(reading.people, "group")


def _starts_again(row: Row, headings: Row) -> bool:
    return row.filled == headings.filled or (count_headings(row) > 1 and _only_headings(row))


def _only_headings(row: Row) -> bool:
    return is_heading_row(row) and 2 * count_headings(row) > len(row.filled)


def _read_row(row: Row, lists: Sequence[Columns], table: str, group: str, reading: Reading) -> None:
    reasons: list[tuple[str, Message]] = []
    before = len(reading.people)
    for columns in lists:
        name = _name_in(row, columns)
        why = w.why_not_a_name_alone(name) if len(row.filled) == 1 else w.why_not_a_name(name)
        if w.is_total(row.filled[0]) and row.filled[0] != row.cell(columns.group):
            why = w.why_not_a_name(row.filled[0])
        if not why and _DECLINED.fullmatch(row.cell(columns.attending)):
            why = say("not attending")
        if why:
            reasons.append((name, why))
            continue
        names = [part for each in name.split("、") if (part := w.unpadded(each.strip()))]
        for each in names:
            reading.add(
                Person(
                    row.place,
                    each,
                    ref=_ref_in(row, columns) if len(names) == 1 else "",
                    group=_detail(row, columns.group) or group,
                    table=_detail(row, columns.table) or columns.title or table,
                )
            )
    if len(reading.people) == before:
        reading.ignore(row, reasons[0][1])
    else:
        reading.ignored += [Ignored(row.place, name, why) for name, why in reasons if name]


def _name_in(row: Row, columns: Columns) -> str:
    if columns.name in row.merged:
        return ""
    given, family = _value(row, columns.name), _value(row, columns.family)
    if w.is_blank(given) and (other := _value(row, columns.other_name)):
        given = other
    if w.is_formula_error(given):
        cause = say("The name is a formula's error, {text}. Correct it or clear it.", text=given)
        raise unreadable(cause, row.place)
    if family and _HAN_ONLY.fullmatch(family + given):
        return family + given
    return f"{w.without_numbering(given)} {family}".strip()


def _ref_in(row: Row, columns: Columns) -> str:
    ref = w.plain(_detail(row, columns.ref))
    if _ROUNDED_ID.fullmatch(ref):
        cause = say(
            "The spreadsheet has rounded the id to {text}. Send the .xlsx file itself, or format "
            "that column as text.",
            text=ref,
        )
        raise unreadable(cause, row.place)
    return ref


def _detail(row: Row, column: int | None) -> str:
    text = _value(row, column)
    if whole := _WHOLE_NUMBER.fullmatch(text):
        return whole[1]
    return "" if w.is_blank(text) else text


def _value(row: Row, column: int | None) -> str:
    text = row.cell(column)
    if forced := _FORCED_TEXT.fullmatch(text):
        return "".join(forced.groups(""))
    if text.startswith("=") and row.place.sheet is not None and text[1:2].isalnum():
        cause = say(
            "A formula was saved without its result. Open the file in a spreadsheet program, "
            "and save it again."
        )
        raise unreadable(cause, row.place)
    return text


def _fill_down(people: list[Person], field: Literal["table", "group"]) -> None:
    """A merged cell that is pasted or saved as CSV leaves its value in its first row only.

    If any value is written twice, then the empty cells are taken to be really empty.
    """
    written = {(p.place, value) for p in people if (value := getattr(p, field))}
    values = {value for _, value in written}
    if not people or not getattr(people[0], field) or len(values) < len(written):
        return
    if field == "group" and not 2 <= len(values) <= len(people) / 2:
        return
    for index, person in enumerate(people):
        if not getattr(person, field):
            people[index] = replace(person, **{field: getattr(people[index - 1], field)})


def _chart_titles(row: Row) -> list[str]:
    """Return a row's cells that name tables, if there are several and they fill most of it."""
    titles = [cell for cell in row.filled if w.table_title(cell)]
    return titles if len(titles) > 1 and len(titles) >= len(row.filled) - 1 > 0 else []


def _row_title(row: Row) -> str | None:
    return w.table_title(row.filled[0]) if len(row.filled) > 1 else None


def _read_chart(rows: Sequence[Row], reading: Reading) -> None:
    """A chart has a column for each table, perhaps in several bands, or a row for each."""
    by_column = any(map(_chart_titles, rows))
    titles: dict[int, str] = {}
    for row in rows:
        found = {c: title for c, cell in enumerate(row.cells) if (title := w.table_title(cell))}
        if by_column and found and (_chart_titles(row) or len(row.filled) == 1):
            titles = found
        elif w.is_total(row.filled[0]):
            reading.ignore(row, w.why_not_a_name(row.filled[0]) or w.NOTE)
        elif by_column and titles:
            _read_seats(row, titles, reading)
        elif not by_column and (title := _row_title(row)):
            seats = range(min(found) + 1, len(row.cells))
            _read_seats(
                replace(row, cells=_without(row, min(found))), dict.fromkeys(seats, title), reading
            )
        else:
            reading.ignore(row, w.HEADINGS if count_headings(row) else w.TITLE)


def _without(row: Row, column: int) -> tuple[str, ...]:
    return (*row.cells[:column], "", *row.cells[column + 1 :])


def _read_seats(row: Row, titles: dict[int, str], reading: Reading) -> None:
    for column, cell in enumerate(row.cells):
        if not cell or cell.isdecimal() or column in row.merged:
            continue
        for name in _names_in_cell(row, column):
            why = w.why_not_a_name_alone(name) if column in titles else say("under no table")
            if why:
                reading.ignored.append(Ignored(row.place, name, why))
            else:
                reading.add(Person(row.place, name, table=titles[column]))


def _names_in_cell(row: Row, column: int) -> Iterator[str]:
    text = _value(row, column)
    for part in w.without_numbering(text).split("、"):
        if name := part.strip():
            yield w.unpadded(name)


def _read_bare_column(rows: Sequence[Row], reading: Reading) -> None:
    """With no headings, the names must be the only text: one column of it, or one row."""
    texts = [
        [c for c, cell in enumerate(row.cells) if w.why_not_a_name(cell) is not w.NO_NAME]
        for row in rows
    ]
    wide = [row for row, columns in zip(rows, texts, strict=True) if len(columns) > 1]
    if wide and (len(rows) > 1 or any(map(role_of, wide[0].cells))):
        raise cannot_tell_columns(wide[0].place)
    table = ""
    for row, columns in zip(rows, texts, strict=True):
        if not columns:
            reading.ignore(row, w.NO_NAME)
        elif len(row.filled) == 1 and (title := w.table_title(row.text)):
            table = title
        else:
            own_cells = tuple(cell if c in columns else "" for c, cell in enumerate(row.cells))
            _read_seats(replace(row, cells=own_cells), dict.fromkeys(columns, table), reading)
