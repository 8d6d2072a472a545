"""Excel's two formats, as the text that each cell shows."""

import io
import re
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from datetime import date
from typing import Any, Final

import openpyxl
import xlrd
from openpyxl.worksheet.cell_range import CellRange

from domain.messages import say
from domain.roster.model import MAX_ROWS, Place, Row, Sheet, too_many_rows, unreadable
from domain.roster.wording import tidy

MAX_COLUMNS: Final = 500
# Cells can share one string, so a small file can hold far more text than it unpacks to.
MAX_CHARACTERS: Final = 2_000_000
_MAX_MERGED: Final = 100_000

_MERGE: Final = re.compile(rb'mergeCell ref="([A-Z0-9:]+)"')
_FORMAT_PART: Final = re.compile(r'"([^"]*)"|\\(.)|\[[^]]*\]|[_*].|(General|G/通用格式|.)', re.I)

Cells = dict[tuple[int, int], str]  # by row, from 1, and column, from 0
Merge = tuple[int, int, int]  # first row, last row, first column


def read_xlsx(content: bytes) -> list[Sheet]:
    _limit_merged_cells(content)
    with warnings.catch_warnings(action="ignore"):  # about styles and extensions that it skips
        book = openpyxl.load_workbook(io.BytesIO(content), keep_links=False)
        has_formulas = any(c.data_type == "f" for s in book.worksheets for c in _stored_cells(s))
        results = book
        if has_formulas:
            results = openpyxl.load_workbook(io.BytesIO(content), keep_links=False, data_only=True)

    def sheets() -> Iterator[Sheet]:
        for sheet in book.worksheets:
            cells: Cells = {}
            for cell in _stored_cells(sheet):
                value = cell.value
                if cell.data_type == "f":
                    result = results[sheet.title].cell(cell.row, cell.column)
                    unsaved = result.value is None and result.data_type == "n"
                    value = "=FORMULA" if unsaved else result.value
                if value is not None:
                    cells[cell.row, cell.column - 1] = _shown(value, cell.number_format)
            merges = [(m.min_row, m.max_row, m.min_col - 1) for m in sheet.merged_cells.ranges]
            hidden = {number for number, row in sheet.row_dimensions.items() if row.hidden}
            rows = _rows(sheet.title, cells, merges, hidden)
            yield Sheet(sheet.title, rows, sheet.sheet_state != "visible")

    return _limited(sheets())


def _limit_merged_cells(content: bytes) -> None:
    """openpyxl makes an object for each, so one merged column would take it many seconds."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        ranges = [x for name in archive.namelist() for x in _MERGE.findall(archive.read(name))]
    sizes = (CellRange(each.decode()).size for each in ranges)
    if sum(size["rows"] * size["columns"] for size in sizes) > _MAX_MERGED:
        raise unreadable(say("Whole rows or columns are merged. Unmerge them, and save it again."))


def _stored_cells(sheet: Any) -> Iterable[Any]:
    """`iter_rows` would create every cell up to the farthest one, which may be a million rows."""
    stored: Iterable[Any] = sheet._cells.values()
    return stored


def read_xls(content: bytes) -> list[Sheet]:
    book = xlrd.open_workbook(
        file_contents=content, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )

    def shown(cell: Any) -> str:
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code[cell.value]
        number_format = book.format_map.get(book.xf_list[cell.xf_index].format_key)
        return _shown(cell.value, number_format.format_str if number_format else "")

    def sheets() -> Iterator[Sheet]:
        for sheet in book.sheets():
            cells = {
                (row + 1, column): shown(cell)
                for row in range(sheet.nrows)
                for column, cell in enumerate(sheet.row(row))
                if cell.value != ""
            }
            merges = [(top + 1, bottom, left) for top, bottom, left, _ in sheet.merged_cells]
            hidden = {row + 1 for row, about in sheet.rowinfo_map.items() if about.hidden}
            yield Sheet(sheet.name, _rows(sheet.name, cells, merges, hidden), sheet.visibility != 0)

    return _limited(sheets())


def _shown(value: object, number_format: str) -> str:
    if isinstance(value, date):
        return f"{value:%Y-%m-%d}"
    if isinstance(value, int | float) and value >= 0 and value % 1 == 0:
        return _formatted(int(value), number_format)
    return tidy(str(value))


def _formatted(number: int, number_format: str) -> str:
    """Apply the formats that ids and tables have, such as `00000`, `"A"000` and `0"号桌"`."""
    parts = _FORMAT_PART.findall(number_format.split(";")[0])
    codes = [code for _, _, code in parts if code]
    slots = sum(code in "0#" or len(code) > 1 for code in codes)
    if not slots or any(code in ".,%/?@Ee" for code in codes):
        return str(number)
    digits = str(number).zfill(codes.count("0"))
    shown = ""
    for quoted, escaped, code in reversed(parts):
        if code and (code in "0#" or len(code) > 1):
            slots -= 1
            # The leftmost placeholder takes all the digits that remain.
            digits, taken = (digits[:-1], digits[-1:]) if slots else ("", digits)
            shown = taken + shown
        else:
            shown = quoted + escaped + code + shown
    return tidy(shown)


def _rows(sheet: str, cells: Cells, merges: Iterable[Merge], hidden: Collection[int]) -> list[Row]:
    by_row: defaultdict[int, dict[int, str]] = defaultdict(dict)
    for (number, column), text in cells.items():
        if text and column >= MAX_COLUMNS:
            cause = say("A roster can have up to {limit} columns.", limit=MAX_COLUMNS)
            raise unreadable(cause, Place(number, sheet))
        if text:
            by_row[number][column] = text
    merged: defaultdict[int, set[int]] = defaultdict(set)
    for top, bottom, column in merges:
        for number in range(top + 1, bottom + 1) if cells.get((top, column)) else ():
            if number in by_row:
                by_row[number][column] = cells[top, column]
                merged[number].add(column)
    return [
        Row(
            Place(number, sheet),
            tuple(row.get(column, "") for column in range(max(row) + 1)),
            number in hidden,
            frozenset(merged[number]),
        )
        for number, row in sorted(by_row.items())
    ]


def _limited(sheets: Iterable[Sheet]) -> list[Sheet]:
    kept, rows, characters = [], 0, 0
    for sheet in sheets:
        kept.append(sheet)
        for row in sheet.rows:
            rows, characters = rows + 1, characters + sum(map(len, row.cells))
            if rows > MAX_ROWS:
                raise too_many_rows(row.place)
            if characters > MAX_CHARACTERS:
                cause = say("A roster can have up to {limit} characters.", limit=MAX_CHARACTERS)
                raise unreadable(cause, row.place)
    return kept
