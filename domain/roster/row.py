"""The people in one row, given what each column holds."""

import re
from typing import Final

from domain.messages import say
from domain.roster import names
from domain.roster import wording as w
from domain.roster.columns import Roles
from domain.roster.model import ColumnRole, Entry, Row
from domain.roster.vocabulary import HAN, folded

# What people and programs write to stop a spreadsheet from dropping an id's zeros, and `1.0`.
_WRAPPED: Final = re.compile(r"=\"(.*)\"|'(\d+)|(\d+)[.,]00?")
_ROUNDED_OR_ERROR: Final = re.compile(rf"\d[.,]\d+[Ee]\+\d+|{w.FORMULA_ERROR.pattern}")
_LOST_CELL: Final = say("A cell has a rounded id, or a formula with no result. Go on without it?")


class Layout:
    """The columns under one row of headings. Several lists may stand side by side."""

    def __init__(self, roles: Roles, titles: dict[int, str]) -> None:
        self.roles = roles
        self.titles = titles  # the table that a column of names is for
        self.names = self.having("name", "given_name") or self.having("family_name", "other_name")
        self.details: list[dict[ColumnRole, int]] = [{} for _ in self.names]
        for role in {role for column, role in roles.items() if column not in self.names}:
            columns = self.having(role)
            for index, details in enumerate(self.details):
                if len(columns) == len(self.names):
                    details[role] = columns[index]
                elif index == 0 or role in ("table", "group", "attending"):
                    details[role] = columns[0]

    def having(self, *roles: ColumnRole) -> list[int]:
        return sorted(column for column, role in self.roles.items() if role in roles)


def people_in_row(row: Row, layout: Layout) -> list[Entry]:
    entries: list[Entry] = []
    for column, details in zip(layout.names, layout.details, strict=True):
        cells = {role: _value(row, index) for role, index in details.items()}
        if column in row.merged or not (name := _name(_value(row, column), cells)):
            continue
        people = names.people_in(row.place, name)
        people[0].ref = cells.get("ref") or people[0].ref
        people += [] if entries or people[0].left_out else _companions(people, row, layout, cells)
        for person in people:
            person.text = row.text if len(layout.names) == 1 else name
            person.group = cells.get("group") or person.group
            person.table = cells.get("table") or layout.titles.get(column, "")
            if not person.left_out:
                _check(person, row, layout, cells)
        entries += people
    if entries:
        return entries
    entry = Entry(row.place, row.text, left_out=w.NO_NAME)
    for role, column in (layout.details or [{}])[0].items():
        if role in ("ref", "group", "table"):
            setattr(entry, role, _value(row, column))
    # A name in the wrong column, or an id with no name, may be someone who would be missed.
    if len(row.filled) == 1 and w.looks_like_name(row.text):
        entry = Entry(row.place, row.text, row.text, left_out=w.NO_NAME)
    entry.question = names.NAMELESS if (entry.name or entry.ref) and not row.merged else None
    return [entry]


def _value(row: Row, column: int) -> str:
    if wrapped := _WRAPPED.fullmatch(text := row.cell(column)):
        return "".join(wrapped.groups(""))
    return "" if w.is_blank(text) and "??" not in text else text


def _name(given: str, cells: dict[ColumnRole, str]) -> str:
    number, rest = w.split_numbering(given)
    given = rest if rest and not number.strip().isdecimal() else given
    given, family = given or cells.get("other_name", ""), cells.get("family_name", "")
    if re.fullmatch(f"[{HAN}가-힣]+", family + given):
        return family + given
    return w.tidy(" ".join([given, cells.get("middle_name", ""), family, cells.get("suffix", "")]))


def _companions(
    people: list[Entry], row: Row, layout: Layout, cells: dict[ColumnRole, str]
) -> list[Entry]:
    """Return those who are named, and ask about any who are only counted."""
    texts = [text for column in layout.having("plus_one") if (text := _value(row, column))]
    is_count = [x.isdecimal() or w.answer(x) is not None or names.mentions_others(x) for x in texts]
    listed = [text for text, counts in zip(texts, is_count, strict=True) if not counts]
    named = [
        person for text in listed for person in names.people_in(row.place, text) if person.name
    ]
    size = cells.get("party_size", "")
    count = int(found[0]) if (found := re.search(r"\d\d?", size)) else 2 * bool(size)
    is_mentioned = any(map(names.mentions_others, _notes(row, layout))) or any(
        w.answer(x) is not False for x in texts
    )
    if (is_mentioned and not named) or count > len(people) + len(named):
        people[0].question = people[0].question or names.BRINGS_OTHERS
    return named


def _notes(row: Row, layout: Layout) -> list[str]:
    return [x for n, x in enumerate(row.cells) if x and layout.roles.get(n, "unused") == "unused"]


def _check(person: Entry, row: Row, layout: Layout, cells: dict[ColumnRole, str]) -> None:
    """Leave out notes and those who declined, and ask where that isn't plain."""
    person.question, remarks = row.question or person.question, [*_notes(row, layout), person.table]
    if row.filled[0][-1] in ":：":
        person.left_out = w.NOTE
    elif w.is_prose(person.name):
        person.left_out = w.NOTE if len(row.filled) == 1 and person.name[-1] != "?" else None
        person.question = w.IS_A_PERSON
    elif cells.get("absent") and w.answer(cells["absent"]) is not False:
        person.left_out = w.NOT_ATTENDING
    elif "attending" in cells:
        names.apply_answer(person, cells["attending"])
    elif declines := [x for x in remarks if w.DECLINED.search(folded(x))]:
        names.apply_answer(person, declines[0])
        person.question = names.IS_COMING
    elif cells.get("party_size") == "0":
        person.left_out, person.question = w.NOT_ATTENDING, names.IS_COMING
    for detail in ("ref", "group", "table"):
        if _ROUNDED_OR_ERROR.fullmatch(getattr(person, detail)):
            setattr(person, detail, "")
            person.question = None if person.left_out else _LOST_CELL
