"""Text: whether it has columns, what separates them, and so which reader it goes to."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Final

from domain.messages import say
from domain.refusals import Refusal
from domain.roster import wording as w
from domain.roster.chat import read_chat
from domain.roster.grid import has_layout, is_chart, read_grid
from domain.roster.headings import count_headings, is_heading_row
from domain.roster.model import MAX_ROWS, Place, Reading, Row, too_many_rows, unreadable

_DELIMITERS: Final = "\t,;，；| "
_LINE_BREAK: Final = re.compile(r"\r\n|[\r\n\u2028\u2029]")
_ROWS_BEFORE_HEADINGS: Final = 100
# Excel's way of naming the delimiter in the file.
_SEP_LINE: Final = re.compile(r'\A"?sep=."?(?=[\r\n])', re.IGNORECASE)


def read_text(text: str) -> Reading:
    lines = _LINE_BREAK.split(_SEP_LINE.sub("", text))
    whole_lines = _limited(_whole_lines(lines))
    if delimiter := _delimiter_of_headings(lines):
        rows = _limited(_rows(lines, delimiter))
        _require_aligned(rows, delimiter)
        return read_grid(rows)
    for delimiter in "\t,;":
        if _has_columns(lines, delimiter):
            return read_grid(_limited(_rows(lines, delimiter)))
    if any(_is_lone_heading(line) for line in whole_lines[:_ROWS_BEFORE_HEADINGS]):
        return read_grid([_unquoted(line) for line in whole_lines])
    return read_chat(whole_lines)


def _whole_lines(lines: Sequence[str]) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        # A tab separates names, and tidying would make it a space.
        if line and (text := w.tidy(line.strip().replace("\t", "、")).strip(",;、")):
            yield Row(Place(number), (text,))


def _is_lone_heading(line: Row) -> bool:
    """`Name` is a column's heading, but `Players:` or `名单` begins a list."""
    return line.text.strip('"').replace(" ", "").lower() in ("name", "fullname", "姓名")


def _unquoted(line: Row) -> Row:
    text = line.text
    if len(text) > 1 and text[0] == text[-1] == '"':
        text = text[1:-1].replace('""', '"').strip() or text
    return Row(line.place, (text,))


def _rows(lines: Sequence[str], delimiter: str) -> Iterator[Row]:
    if delimiter == " ":
        lines = [line and w.tidy(line) for line in lines]
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    number = 1
    try:
        for cells in reader:
            row = Row(Place(number), tuple(map(w.tidy, cells)))
            # A quote that is never closed takes in the rows below it, and their people.
            spans_lines = any("\n" in cell for cell in cells)
            if spans_lines and _is_runaway(lines[number - 1 : reader.line_num], delimiter):
                raise csv.Error
            if any(row.cells):
                yield row
            number = reader.line_num + 1
    except csv.Error:
        cause = say("A quotation mark is opened and never closed. Remove it, or close it.")
        raise unreadable(cause, Place(number)) from None


def _is_runaway(lines: Sequence[str], delimiter: str) -> bool:
    try:
        padded = re.compile(f'" +(?={re.escape(delimiter)}|$)')
        trimmed = (padded.sub('"', line) + "\n" for line in lines)
        list(csv.reader(trimmed, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return True
    return False


def _sample(lines: Sequence[str], delimiter: str) -> list[Row]:
    """Return the first rows, as far as this delimiter can read them."""
    rows: list[Row] = []
    with suppress(Refusal):
        for row in islice(_rows(lines[:MAX_ROWS], delimiter), _ROWS_BEFORE_HEADINGS):
            rows.append(row)
    return rows


def _limited(rows: Iterator[Row]) -> list[Row]:
    kept = list(islice(rows, MAX_ROWS + 1))
    if len(kept) > MAX_ROWS:
        raise too_many_rows(kept[-1].place)
    return kept


def _delimiter_of_headings(lines: Sequence[str]) -> str | None:
    best, most = None, 0
    for delimiter in _DELIMITERS:
        for row in _sample(lines, delimiter):
            count = count_headings(row)
            # Any sentence has spaces, so with those every word must be a heading.
            enough = count == len(row.cells) if delimiter in " ，；" else True
            if len(row.cells) > 1 and count > most and enough and is_heading_row(row):
                best, most = delimiter, count
    return best


def _has_columns(lines: Sequence[str], delimiter: str) -> bool:
    """Tell a sheet with no headings from a list with several names on a line."""
    rows = _sample(lines, delimiter)
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    if not widths:
        return False
    if delimiter == "\t":
        numbered = all(w.split_numbering(f"{row.cells[0]} ")[0] for row in rows if row.cells[1:])
        return has_layout(rows) or (widths.total() > 1 and not (numbered and max(widths) == 2))
    if is_chart(rows):
        return True
    if any(map(_is_lone_heading, rows)):
        return False
    # People put a space after a comma, and programs don't.
    typed = any(
        f"{delimiter} " in re.sub(r'"[^"]*"', "", lines[row.place.line - 1]) for row in rows
    )
    alike = widths.most_common(1)[0][1]
    return not typed and alike > 1 and alike >= 0.8 * len(rows)


def _require_aligned(rows: Sequence[Row], delimiter: str) -> None:
    """A delimiter inside a name shifts the rest of its row into the wrong columns."""
    width = 0
    for row in rows:
        if is_heading_row(row):
            width = max(width, len(row.cells))
        if not width or w.why_not_a_name_alone(row.filled[0]) not in (None, w.NO_NAME):
            continue
        if delimiter == " " and 1 < len(row.cells) != width:
            cause = say("Spaces don't show which column each word is in. Use commas instead.")
            raise unreadable(cause, row.place)
        if delimiter != "\t" and any(row.cells[width:]):
            cause = say(
                "This row has more cells than there are headings. If a cell contains "
                "{delimiter!r}, put it in double quotation marks.",
                delimiter=delimiter,
            )
            raise unreadable(cause, row.place)
