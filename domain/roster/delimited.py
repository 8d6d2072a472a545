"""Text: whether it has columns, what separates them, and so which reader it goes to."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Final

from domain.messages import say
from domain.roster import columns as c
from domain.roster import wording as w
from domain.roster.chat import read_chat
from domain.roster.grid import read_grid
from domain.roster.model import MAX_COLUMNS, Choices, Place, Reading, Row, Sheet, within_limits

_LINE_BREAK: Final = re.compile(r"\r\n|[\r\n\u2028\u2029]")
# Excel's way of naming the delimiter in the file.
_SEP_LINE: Final = re.compile(r'\A\ufeff?(?:"?sep=."?(?=[\r\n]))?', re.IGNORECASE)
_LINES_IN_A_CELL: Final = 50
_MISALIGNED: Final = say("This row's cells don't line up with the others. Is it read rightly?")

Lines = Sequence[tuple[int, str]]  # those that aren't empty, with their numbers


def read_text(text: str, choices: Choices) -> Reading:
    numbered = enumerate(_LINE_BREAK.split(_SEP_LINE.sub("", text)), 1)
    lines = [(number, line) for number, line in numbered if line.strip(" \t,;")]
    samples = {each: list(islice(_rows(lines, each), c.SAMPLE)) for each in "\t,;，；| "}
    is_overruled = any(choices.heading_rows.values()) or bool(choices.roles)
    with_columns = (x for x in "\t,;" if _has_columns(samples[x], lines, x, is_overruled))
    if delimiter := _delimiter_of_headings(samples) or next(with_columns, None):
        return read_grid(Sheet(_aligned(_limited(_rows(lines, delimiter)), delimiter)), choices)
    # A tab separates names, and tidying would make it a space.
    lines = [(n, w.tidy(line.strip().replace("\t", "、")).strip(",;、")) for n, line in lines]
    rows = _limited(Row(Place(number), (line,)) for number, line in lines if line)
    if is_overruled or any(map(_is_lone_heading, rows[:-1][: c.SAMPLE])):
        return read_grid(Sheet(list(_rows(lines, "\t"))), choices)
    return read_chat(Sheet(rows))


def _is_lone_heading(line: Row) -> bool:
    """`Name` is a column's heading, but `Players:` or `名单` begins a list."""
    found = c.heading(line.text)
    return found is not None and found.rank < c.WEAK and c.is_heading_row(line)


def _rows(lines: Lines, delimiter: str) -> Iterator[Row]:
    padding, index = re.compile(f'" +(?={re.escape(delimiter)}|$)'), 0
    while index < len(lines):
        number, line = lines[index]
        # The reader takes only as many of these as a cell's line breaks call for.
        ahead = (x for _, x in lines[index : index + _LINES_IN_A_CELL])
        texts = (padding.sub('"', w.tidy(x) if delimiter == " " else x) + "\n" for x in ahead)
        reader = csv.reader(texts, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            cells, question, index = next(reader), None, index + reader.line_num
        except csv.Error:  # A quotation mark that is never closed mustn't take in the rows below.
            cells, question, index = line.replace('"', "").split(delimiter), _MISALIGNED, index + 1
        # Some programs end every row with thousands of empty cells.
        cells[MAX_COLUMNS:] = [cell for cell in cells[MAX_COLUMNS:] if cell][:1]
        if any(tidied := tuple(map(w.tidy, cells))):
            yield Row(Place(number), tidied, question=question)


def _limited(rows: Iterable[Row]) -> list[Row]:
    return [within_limits(row, count) for count, row in enumerate(rows, 1)]


def _delimiter_of_headings(samples: dict[str, list[Row]]) -> str | None:
    best, most = None, 0
    for delimiter, rows in samples.items():
        for row in (x for x in rows if len(x.cells) > 1 and c.is_heading_row(x)):
            count = c.count_headings(row)
            # Any sentence has spaces, so with those every word must be a heading.
            is_sentence = delimiter in " ，；" and count < len(row.cells)
            if delimiter == " " and (best or _is_lone_heading(Row(row.place, (row.text,)))):
                continue
            if count > most and not is_sentence:
                best, most = delimiter, count
    return best


def _has_columns(rows: Sequence[Row], lines: Lines, delimiter: str, is_overruled: bool) -> bool:
    """Tell a sheet with no headings from a list with several names on a line."""
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    if not widths or is_overruled or any(map(c.is_row_of_titles, rows)):
        return bool(widths)
    if len(rows) == 1:
        return any(role != "name" for role in c.propose_roles({}, rows)[0].values())
    if delimiter == "\t" or w.table_title(rows[0].cells[0]):
        return 2 * widths.total() >= len(rows)
    # People put a space after a comma, and programs don't.
    typed = any(f"{delimiter} " in re.sub(r'"[^"]*"', "", line) for _, line in lines[: c.SAMPLE])
    return (
        max(widths.values()) >= max(2, 0.8 * (len(rows) - 1))
        and not typed
        and not _is_lone_heading(rows[0])
    )


def _aligned(rows: list[Row], delimiter: str) -> list[Row]:
    """A delimiter inside a name, as in `Tan, Robert,1`, shifts the rest of its row."""
    width = max((len(row.cells) for row in rows[: c.SAMPLE] if c.is_heading_row(row)), default=0)
    for index, row in enumerate(rows if width > 1 and delimiter != "\t" else ()):
        if any(row.cells[width:]) or (delimiter == " " and 1 < len(row.cells) < width):
            rows[index] = Row(row.place, row.cells, question=_MISALIGNED)
    return rows
