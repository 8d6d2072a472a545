"""Workbooks, as the text that each cell shows.

calamine reads the values in any format, and ignores the styles, pivots and validation on which
stricter readers fail. It doesn't report hidden rows, struck-out text or number formats, so those
are looked up here.
"""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import compress
from pathlib import PurePosixPath
from typing import Final, cast
from xml.etree.ElementTree import Element, ParseError

import xlrd
from defusedxml.ElementTree import fromstring
from python_calamine import CalamineSheet, CalamineWorkbook, CellError, SheetVisibleEnum

from domain.messages import say
from domain.roster.columns import LETTERS
from domain.roster.model import Place, Row, Sheet, unreadable, within_limits
from domain.roster.wording import tidy

# Cells can share one string, so a small file can hold far more text than it unpacks to.
MAX_CHARACTERS: Final = 2_000_000

_FORMAT_PART: Final = re.compile(r'"([^"]*)"|\\(.)|\[[^]]*\]|[_*].|(General|G/通用格式|.)', re.I)
_UNSAVED: Final = "=FORMULA"
_APPEARANCE_UNKNOWN: Final = say(
    "This kind of file doesn't show us hidden rows, struck-out text, or zeros before an id. Is the "
    "sheet right?"
)
_STRUCK_OUT: Final = say("Something in this row is struck out. Are they coming?")


@dataclass
class Appearance:
    hidden_rows: set[int] = field(default_factory=set)
    struck_out: set[str] = field(default_factory=set)  # the cells' addresses
    # By address, such as `B2`. A formula that was saved without its result has `_UNSAVED` instead.
    number_formats: dict[str, str] = field(default_factory=dict)


def read_workbook(content: bytes) -> list[Sheet]:
    appearances: dict[str, Appearance] = {}
    # Without the usual parts, the values are still worth having.
    with suppress(KeyError, ParseError):
        is_archive = zipfile.is_zipfile(io.BytesIO(content))
        appearances = dict(_xlsx_appearances(content) if is_archive else _xls_appearances(content))
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    sheets, count, characters = [], 0, 0
    for number, about in enumerate(book.sheets_metadata, 1):
        appearance = appearances.get(about.name)
        values = book.get_sheet_by_name(about.name, load_merged_cells=appearance is not None)
        rows = []
        for row in _rows(values, appearance):
            count, characters = count + 1, characters + sum(map(len, row.cells))
            rows.append(within_limits(row, count))
            if characters > MAX_CHARACTERS:
                cause = say("A roster can have up to {limit} characters.", limit=MAX_CHARACTERS)
                raise unreadable(cause, row.place)
        hidden = about.visible != SheetVisibleEnum.Visible
        sheets.append(
            Sheet(rows, about.name, number, hidden, None if appearance else _APPEARANCE_UNKNOWN)
        )
    return sheets


def _rows(sheet: CalamineSheet, appearance: Appearance | None) -> Iterator[Row]:
    merges = {start: end[0] for start, end in sheet.merged_cell_ranges} if appearance else {}
    appearance = appearance or Appearance()
    spans: dict[int, tuple[int, str]] = {}  # by column: a merged cell's last row, and its text
    grid = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    for index, values in enumerate(cast(list[list[object]], grid)):
        if values.count("") == len(values):
            continue
        addresses = [f"{letter}{index + 1}" for letter in LETTERS[: len(values)]]
        formats = (appearance.number_formats.get(address, "") for address in addresses)
        cells = [_shown(value, next(formats, "")) for value in values]
        if not any(cells):
            continue
        is_struck = not appearance.struck_out.isdisjoint(compress(addresses, cells))
        merged = frozenset(column for column, (last, _) in spans.items() if last >= index)
        for column, text in enumerate(cells):
            if column in merged:
                cells[column] = spans[column][1]
            elif text and (index, column) in merges:
                spans[column] = merges[index, column], text
        while not cells[-1]:
            cells.pop()
        place, hidden = Place(index + 1, sheet.name), index + 1 in appearance.hidden_rows
        yield Row(place, tuple(cells), hidden, merged, _STRUCK_OUT if is_struck else None)


def _xlsx_appearances(content: bytes) -> Iterator[tuple[str, Appearance]]:
    """`{*}` matches the namespaces of both Transitional and Strict Open XML."""
    archive = zipfile.ZipFile(io.BytesIO(content))
    paths = {PurePosixPath(path).name: path for path in archive.namelist()}

    def part(name: str) -> Element:
        return fromstring(archive.read(paths[name])) if name in paths else Element("missing")

    style_sheet = part("styles.xml")
    codes = {
        x.get("numFmtId"): x.get("formatCode", "") for x in style_sheet.findall("{*}numFmts/*")
    }
    styles = {str(index): x for index, x in enumerate(style_sheet.findall("{*}cellXfs/*"))}
    by_style = {index: codes.get(x.get("numFmtId")) for index, x in styles.items()}
    struck_fonts = _struck_indexes(style_sheet.findall("{*}fonts/*"))
    struck_styles = {index for index, x in styles.items() if x.get("fontId") in struck_fonts}
    struck_strings = _struck_indexes(part("sharedStrings.xml").findall("{*}si"))
    targets = {x.get("Id"): x.get("Target", "") for x in part("workbook.xml.rels")}
    for sheet in part("workbook.xml").findall("{*}sheets/*"):
        link = next(value for name, value in sheet.items() if name.endswith("}id"))
        appearance = Appearance()
        for row in part(PurePosixPath(targets[link]).name).findall("{*}sheetData/*"):
            if row.get("hidden") in ("1", "true"):
                appearance.hidden_rows.add(int(row.attrib["r"]))
            for cell in row:
                is_unsaved = (
                    cell.find("{*}f") is not None
                    and cell.get("t") != "str"
                    and not cell.findtext("{*}v")
                )
                if code := _UNSAVED if is_unsaved else by_style.get(cell.get("s", "0")):
                    appearance.number_formats[cell.attrib["r"]] = code
                string = cell.findtext("{*}v") if cell.get("t") == "s" else None
                if cell.get("s") in struck_styles or string in struck_strings or _is_struck(cell):
                    appearance.struck_out.add(cell.attrib["r"])
        yield sheet.attrib["name"], appearance


def _struck_indexes(elements: list[Element]) -> set[str]:
    """The indexes are strings, to compare with XML attributes and text."""
    return {str(index) for index, element in enumerate(elements) if _is_struck(element)}


def _is_struck(font_or_text: Element) -> bool:
    return any(x.get("val") not in ("0", "false") for x in font_or_text.iterfind(".//{*}strike"))


def _xls_appearances(content: bytes) -> Iterator[tuple[str, Appearance]]:
    book = xlrd.open_workbook(
        file_contents=content, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )
    for sheet in book.sheets():
        hidden = {row + 1 for row, about in sheet.rowinfo_map.items() if about.hidden}
        appearance = Appearance(hidden)
        for row in range(sheet.nrows):
            for column, cell in enumerate(sheet.row(row)):
                style, address = book.xf_list[cell.xf_index or 0], xlrd.cellname(row, column)
                if cell.ctype == xlrd.XL_CELL_NUMBER:
                    code = book.format_map[style.format_key].format_str
                    appearance.number_formats[address] = code or ""
                runs = sheet.rich_text_runlist_map.get((row, column), ())
                fonts = [style.font_index, *(font for _, font in runs)]
                if any(book.font_list[font].struck_out for font in fonts):
                    appearance.struck_out.add(address)
        yield sheet.name, appearance


def _shown(value: object, number_format: str) -> str:
    if isinstance(value, CellError):
        return value.value
    if isinstance(value, int | float) and not isinstance(value, bool) and value % 1 == 0:
        return _formatted(int(value), number_format)
    return _UNSAVED if number_format == _UNSAVED else tidy(str(value))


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
