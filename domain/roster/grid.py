"""A sheet's rows, sorted into headings, titles, notes and people."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Final

from domain.messages import say
from domain.roster import columns as c
from domain.roster import model as m
from domain.roster import wording as w
from domain.roster.model import Choices, Doubt, Entry, Reading, Row, Sheet
from domain.roster.row import Layout, people_in_row
from domain.roster.section import Section
from domain.roster.vocabulary import folded, pattern

_DITTO: Final = pattern("<ditto>")
_TO_BE_SIGNED: Final = pattern(r".* (?:by|correct) ?:?")


def read_grid(sheet: Sheet, choices: Choices) -> Reading:
    rows = [row for row in sheet.rows if not row.hidden]
    start = _first_heading_row(sheet, rows, choices)
    reading = Reading(sheet, {}, heading_row=None if start is None else rows[start].place.line)
    layout, end = _layout(reading, rows, start, choices)
    hidden = [x for row in sheet.rows if row.hidden for x in people_in_row(row, layout)]
    section, last_signature = Section(), -1
    for index, row in enumerate(rows):
        if start is not None and index >= end and row.cells == rows[start].cells:
            end = index + 1
        elif start is not None and index >= end and _starts_again(row, layout):
            start, (layout, end) = index, _layout(reading, rows, index, Choices())
        first, is_alone = row.filled[0], len(row.filled) == 1 and not row.merged
        label = "" if layout.roles.get(row.cells.index(first)) == "group" else folded(first)
        why = section.begin(first) if is_alone and index != start else None
        if why is w.TABLE_TITLE and layout.titles and index >= end:  # a chart's last table
            layout = Layout({row.cells.index(first): "name"}, {})
        if not why and index < end:
            why = w.TITLE if index < (start or 0) else w.HEADINGS
        elif w.FOOTER.match(label):  # A name and a job stand under "Prepared by:".
            why, last_signature = w.NOTE, index + 2 * bool(_TO_BE_SIGNED.fullmatch(first))
        elif index <= last_signature and not any(map(str.isdecimal, row.filled)):
            why = say("a signature")
        elif w.TOTAL.match(label) and not w.is_group(first):
            why = w.why_not_a_name(first)
        found = [Entry(row.place, row.text, left_out=why)] if why else people_in_row(row, layout)
        if why is w.TITLE and index > 1 and is_alone and w.looks_like_name(first):
            found[0].name, found[0].question = first, w.IS_A_PERSON
        for entry in found:
            section.apply(entry)
        reading.entries += found
        m.require_few(len(reading.entries), row.place)
    has_merges = choices.fill_down is None and any(row.merged for row in rows)
    for detail in ("table", "group"):
        _fill_down(reading, detail, False if has_merges else choices.fill_down)
    for entry in hidden:
        entry.left_out, entry.question = say("a hidden row"), None
    reading.entries = sorted(reading.entries + hidden, key=lambda entry: entry.place.line)
    return reading


def _first_heading_row(sheet: Sheet, rows: Sequence[Row], choices: Choices) -> int | None:
    line = choices.heading_rows.get(sheet.number, choices.heading_rows.get(m.EVERY_SHEET))
    if line is not None:
        return next((i for i, row in enumerate(rows) if line and row.place.line >= line), None)
    found = [index for index, row in enumerate(rows[: c.SAMPLE]) if c.is_heading_row(row)]
    # A title such as "Guests" reads as a heading too, so a row with several is preferred.
    wide = [index for index in found[:3] if len(rows[index].filled) > 1]
    charts = [index for index, row in enumerate(rows[: c.SAMPLE]) if c.is_row_of_titles(row)]
    # The names' own heading may be unknown, in which case the caller has to give that role.
    others = [index for index, row in enumerate(rows[:3]) if c.count_headings(row) > 1]
    return next(iter(wide or charts or found or others), None)


def _starts_again(row: Row, layout: Layout) -> bool:
    """A guest's row can have `Guest` and `Attending` in it, so the names' column must agree."""
    has_guest = any(row.cell(column) and not c.role_of(row.cell(column)) for column in layout.names)
    return c.is_row_of_titles(row) or (
        not has_guest and c.count_headings(row) > 1 and c.is_heading_row(row)
    )


def _layout(
    reading: Reading, rows: Sequence[Row], start: int | None, choices: Choices
) -> tuple[Layout, int]:
    """Return the layout that begins at a row of headings, and the index of the row after them."""
    headings, end = ({}, 0) if start is None else _headings(rows, start)
    roles, questions = c.propose_roles(headings, rows[end : end + 5 if reading.columns else None])
    titles = {}
    if start is not None and c.is_row_of_titles(rows[start]):
        # A chart's column may have a title that isn't known as one, such as "Sponsors".
        titles = {n: w.table_title(x) or x for n, x in headings.items() if not c.role_of(x)}
        roles, questions = dict.fromkeys(titles, "name"), {}
    elif start and c.is_row_of_titles(above := rows[start - 1]):
        titles = dict(zip(Layout(roles, {}).names, above.filled, strict=False))
    chosen = {
        c.LETTERS.index(letter): role
        for (number, letter), role in sorted(choices.roles.items())
        if number in (m.EVERY_SHEET, reading.sheet.number)
    }
    if len(Layout(roles | chosen, {}).names) == 1:
        # One list reads one column for each of these, so the caller's replaces the proposed one.
        taken = set(chosen.values()) - {"name", "plus_one"}
        roles = {n: role for n, role in roles.items() if role not in taken}
    roles |= chosen
    questions = {n: question for n, question in questions.items() if n not in chosen}
    if not reading.columns:
        reading.columns = c.describe_columns(reading.sheet, rows[end:], headings, roles)
        for n, question in questions.items():
            column, place = reading.columns[n], rows[start or 0].place
            text = column.heading or column.examples[0]
            reading.doubts.append(Doubt("column", place, text, question, column.id))
    return Layout(roles, titles), end


def _headings(rows: Sequence[Row], start: int) -> tuple[dict[int, str], int]:
    """Headings may take two rows, or be repeated in a second language."""
    upper, own, lower = (
        {n: x for row in rows[max(index, 0) : index + 1] for n, x in enumerate(row.cells) if x}
        for index in (start - 1, start, start + 1)
    )
    headings = {n: x for n, x in upper.items() if len(upper) > 1 and c.role_of(x)} | own
    known = {n: x for n, x in lower.items() if (found := c.heading(x)) and found.rank < c.WEAK}
    names = [n for n, text in own.items() if c.role_of(text) in ("name", "given_name")]
    if not (known and names and all(n in known or n not in lower for n in names)):
        return headings, start + 1
    kept = {n: x for n, x in headings.items() if c.role_of(x) not in (None, "unused")}
    return headings | known | kept, start + 2


def _fill_down(reading: Reading, detail: str, wanted: bool | None) -> None:
    """Repeat the cell above for a ditto, and for what may be a merged cell saved as text."""
    rows = [entry for entry in reading.entries if entry.left_out in (None, w.NOT_ATTENDING)]
    written = {(entry.place, value) for entry in rows if (value := getattr(entry, detail))}
    empty = [entry for entry in rows if not getattr(entry, detail)]
    most = len(rows) * (0.5 if detail == "group" else 0.75)
    is_each_once = 0 < len({value for _, value in written}) == len(written) <= most
    if wanted is None and is_each_once and empty and empty[0] is not rows[0]:
        wanted = len(written) > 1
        if wanted or detail == "table":
            question = say("Some cells are empty. Do they mean the same as the cell above?")
            reading.doubts.append(Doubt("fill_down", empty[0].place, empty[0].text, question))
    for above, entry in pairwise(rows):
        if _DITTO.fullmatch(value := getattr(entry, detail)) or (wanted and not value):
            setattr(entry, detail, getattr(above, detail))
