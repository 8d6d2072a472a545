"""Which column holds what, going by its heading or, if it has none, by its values."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from string import ascii_uppercase
from typing import Final, NamedTuple

from domain.messages import Message, say
from domain.roster import wording as w
from domain.roster.model import MAX_COLUMNS, ColumnRole, RosterColumn, Row, Sheet
from domain.roster.vocabulary import HAN, LONGEST, VOCABULARY, any_of, folded, pattern, phrases

LETTERS: Final = [a + b for a in ("", *ascii_uppercase) for b in ascii_uppercase][:MAX_COLUMNS]
SAMPLE: Final = 100  # rows

Roles = dict[int, ColumnRole]
Values = Mapping[int, list[str]]


class Heading(NamedTuple):
    role: ColumnRole
    rank: int  # The lower, the surer.


_KNOWN: Final = {
    phrase.replace(" ", ""): Heading(role, rank)
    for role in VOCABULARY["headings"]
    for rank, phrase in enumerate(phrases(role, "headings"))
}
# The headings of names from 名单 on may also be a title or a job.
WEAK: Final = _KNOWN["名单"].rank
BY_KEYWORD: Final = 99  # the rank of a heading that only contains a known word
_KEYWORDS: Final = {role: pattern(any_of(role, "keywords")) for role in VOCABULARY["keywords"]}
_FILLER: Final = pattern(r"\(.*?\)|【.*?】|^q?\d+[.、)]|<heading_fillers>")
_PERSON: Final = pattern(rf"^\W*{any_of('person').replace('(?![a-z])', '')}(?:['’]?s\b)?|<person>$")
_SEAT: Final = pattern(r"(?:seat|chair|座位?号?) ?#?\d\d?|\d\d?号[位座]")
_GUEST: Final = pattern("guest|宾")
_VALUE_OR_LABEL: Final = re.compile(r"^\d(?:.*\d)?$|\d{3}$|[:：]$")  # but not `Q1` or `Day 2`
_ID: Final = re.compile(r"[A-Z]{0,3}-?\d{3,}|[A-Z]\d\d")


def heading(cell: str) -> Heading | None:
    return _heading(cell[:LONGEST]) if cell else None


@lru_cache(maxsize=1024)
def _heading(cell: str) -> Heading | None:
    """A heading may be in two languages, be a form's question, or have a remark."""
    if w.table_title(cell := folded(cell)):
        return None
    if _SEAT.fullmatch(text := w.tidy(_FILLER.sub(" ", cell))):
        return Heading("name", WEAK)
    chinese, english = re.sub(f"[^{HAN}]", "", text), re.sub("[^A-Za-z#]+", " ", text).strip()
    for spelling in (text, chinese, english) if chinese and english else (text,):
        core, names_people = _PERSON.subn("", spelling)
        for key in (re.sub(r"[^\w#]|[\d_]", "", each).lower() for each in (spelling, core)):
            if names_people and (not key or key in phrases("number")):
                return Heading("ref", 0) if key else Heading("name", WEAK)
            if key in _KNOWN:
                return _KNOWN[key]
    return next(
        (Heading(role, BY_KEYWORD) for role, x in _KEYWORDS.items() if x.search(cell)), None
    )


def role_of(cell: str) -> ColumnRole | None:
    return found.role if (found := heading(cell)) else None


def count_headings(row: Row) -> int:
    return sum(1 for cell in row.filled if heading(cell))


def is_heading_row(row: Row) -> bool:
    """`Name: Mei` in a form's header, or someone whose job is `Staff`, doesn't make one."""
    found = [each for each in map(heading, row.filled) if each]
    ranks = [rank for role, rank in found if role in ("name", "given_name", "other_name")]
    if not ranks or len(found) > 1:
        return bool(ranks)
    is_sure = min(ranks) < (BY_KEYWORD if len(row.filled) == 1 else WEAK)
    return is_sure and not any(_VALUE_OR_LABEL.search(cell) for cell in row.filled)


def is_row_of_titles(row: Row) -> bool:
    """Whether it heads a seating chart that has a column for each table."""
    titles = sum(1 for cell in row.filled if w.table_title(cell))
    return titles > 1 and titles >= len(row.filled) - 1


def _values(rows: Sequence[Row], with_blanks: bool = True) -> Values:
    """Return the first values of each column that has any."""
    values: dict[int, list[str]] = {}
    for row in rows:
        for column, cell in enumerate(row.cells):
            if (
                cell
                and len(values.get(column, ())) < SAMPLE
                and (with_blanks or not w.is_blank(cell))
            ):
                values.setdefault(column, []).append(cell)
    return dict(sorted(values.items()))


def describe_columns(
    sheet: Sheet, body: Sequence[Row], headings: Mapping[int, str], roles: Roles
) -> dict[int, RosterColumn]:
    prefix, values, columns = f"{sheet.number}!" if sheet.name else "", _values(body), {}
    for n in _values(sheet.rows):
        examples = [value[:LONGEST] for value in list(dict.fromkeys(values.get(n, ())))[:3]]
        role = roles.get(n, "unused")
        columns[n] = RosterColumn(prefix + LETTERS[n], sheet.name, headings.get(n), examples, role)
    return columns


def propose_roles(
    headings: Mapping[int, str], body: Sequence[Row]
) -> tuple[Roles, dict[int, Message]]:
    """Return the columns' roles, and the questions about them."""
    wide = [row for row in body if len(row.filled) > 1]
    values, questions = _values(body if headings else wide or body, with_blanks=False), {}
    roles = _roles_by_heading(headings, values) if headings else _roles_by_values(values)
    names = next((values.get(n) for n, role in roles.items() if role == "name"), None)
    for n, cells in values.items():
        role, known = roles.get(n), role_of(headings.get(n, ""))
        answers = set(map(w.answer, cells))
        has_names = cells != names and None in answers and _most(cells, w.looks_like_name)
        # Under a heading that isn't known, single words and repeated values are rarely people.
        are_people = len(set(cells)) == len(cells) and not _most(cells, re.compile("[!-~]+$").match)
        if role == "plus_one" and has_names:
            questions[n] = say("These look like companions. Does each have a seat?")
        elif role == "name" and not headings and has_names and "table" not in roles.values():
            questions[n] = say("This column may hold more names. What is it?")
        elif role or known not in (None, "name", "other_name", "attending"):
            continue
        elif False in answers and (known or None not in answers or _most(cells, w.is_rsvp)):
            questions[n] = say("Does this column say who is coming?")
        elif has_names and known != "attending" and names and (known or are_people):
            questions[n] = say("This column may hold more names. What is it?")
        elif not headings and not _is_incidental(cells):
            questions[n] = say("This column has no heading. What is it?")
    return roles, questions


def _roles_by_heading(headings: Mapping[int, str], values: Values) -> Roles:
    found = {n: known for n, text in headings.items() if (known := heading(text))}

    def preference(n: int) -> tuple[bool, bool, int]:
        (role, rank), cells = found[n], values.get(n, [])
        unknown = sum(w.answer(cell) is None for cell in cells) if role == "attending" else 0
        return not cells, bool(_GUEST.search(folded(headings[n]))), rank + unknown

    roles: Roles = {}
    best: dict[ColumnRole, str] = {}
    for n in sorted(found, key=preference):
        role, text = found[n].role, folded(headings[n]).rstrip("0123456789 ")
        is_serial = text == "编号" and _is_incidental(values.get(n, []))
        if role == "unused" or is_serial or (role == "attending" and n not in values):
            continue
        # A heading that is repeated belongs to another list beside the first.
        if best.setdefault(role, text) == text or role == "plus_one":
            roles[n] = role
        elif role == "name" and _GUEST.search(text):
            roles[n] = "plus_one"
    parts = best.keys() & {"given_name", "family_name"}
    renamed: dict[ColumnRole, ColumnRole] = {}
    if "name" in best and len(parts) == 2:
        is_whole = any(role == "name" and rank < WEAK for role, rank in found.values())
        renamed = dict.fromkeys(
            [*parts, "middle_name", "suffix"] if is_whole else ["name"], "unused"
        )
    elif "name" in best and parts:  # Name and Surname, or Name and Vorname
        renamed["name"] = "given_name" if "family_name" in parts else "family_name"
    elif "name" not in best and "given_name" not in best:
        renamed["other_name"] = "name"
    elif ("other_name", BY_KEYWORD) in found.values():  # such as "Referrer's name"
        roles = {n: role for n, role in roles.items() if found[n] != ("other_name", BY_KEYWORD)}
    return {n: renamed.get(roles[n], roles[n]) for n in sorted(roles)}


def _roles_by_values(values: Values) -> Roles:
    """Nothing is proposed as the names if several columns could be, and not all of them."""
    roles: Roles = {}
    texts = []
    for n, cells in values.items():
        if cells[0].isalpha() and _most(cells, str.isdecimal):
            return {}  # The first row has headings that aren't known.
        if _is_incidental(cells):
            continue
        if len(values) > 1 and _most(cells, w.table_title):
            roles[n] = "table"
        elif len(values) > 1 and _most(cells, w.is_group):
            roles[n] = "group"
        elif _most(cells, _ID.fullmatch) and len(set(cells)) == len(cells):
            roles[n] = "ref"
        elif not _most(cells, lambda cell: cell.isdecimal() or w.answer(cell) is not None):
            texts.append(n)
    cells = [cell for n in texts for cell in values[n]]
    all_names = len(texts) == len(values) > 2 and len(set(cells)) == len(cells)
    if len(texts) == 1 or "table" in roles.values() or all_names:
        roles |= dict.fromkeys(texts, "name")
    return roles


def _most(cells: Sequence[str], test: Callable[[str], object]) -> bool:
    return 2 * sum(1 for cell in cells if test(cell)) > len(cells)


def _is_incidental(cells: Sequence[str]) -> bool:
    """Whether a column numbers its rows, or has times, phone numbers or email addresses."""
    numbers = [number for cell in cells if (number := cell.rstrip(".)、")).isdecimal()]
    if 2 * len(numbers) > len(cells) and numbers == [str(n + 1) for n in range(len(numbers))]:
        return True
    return _most(cells, lambda cell: w.CONTACT.fullmatch(cell) or w.DATE_OR_TIME.match(cell))
