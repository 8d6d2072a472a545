"""People in a list that was typed, or pasted from a chat."""

import re
from collections.abc import Iterator
from typing import Final

from domain.messages import Message
from domain.roster import wording as w
from domain.roster.columns import describe_columns, role_of
from domain.roster.model import Entry, Place, Reading, Sheet, require_few
from domain.roster.names import (
    COMMA,
    ODD_NAME,
    ONE_NAME,
    WITH_OTHERS,
    is_remark,
    people_in,
    without_contacts,
)
from domain.roster.section import Section
from domain.roster.vocabulary import HAN, folded, pattern

# Some apps paste a numbered list as one line.
_NEXT_NUMBER: Final = re.compile(r"(?<=[ ,，;；])(?=\d{1,3}[.)、．）] ?[^\d ])|(?<=.)(?=[①-⑳])")
_LABEL: Final = re.compile(r"([^:：(（]{1,40})[:：] ?(.*)")
_NOTE_LABEL: Final = pattern(r"<note_label>|<footer>|\d$")
_OUTSIDE_BRACKETS: Final = r"(?![^(（]{0,80}[)）])"
_SEPARATOR: Final = re.compile(rf"(?:[、;；／]|(?<![<w])/(?!\d{7})| (?=@)){_OUTSIDE_BRACKETS}")
_COMMA_OR_AND: Final = pattern(
    rf"{COMMA.pattern}|(?<!\.)(?<!\bmr) (?!{WITH_OTHERS})(?:and|&) {_OUTSIDE_BRACKETS}"
)
_SPACE_BY_CHINESE: Final = re.compile(rf"(?<=[{HAN}]) | (?=[{HAN}])")
_ANY_SEPARATOR: Final = re.compile("[ ,，、;；/／&①-⑳]")
_SEPARATORS_A_PERSON: Final = 4
_QUOTED: Final = re.compile(r'"((?:[^"]|"")+)"(?: ?<.*>)?')


def read_chat(sheet: Sheet) -> Reading:
    """Each row has one cell, which is a whole line."""
    for row in sheet.rows:  # Refuse a line of a million names before it is split.
        require_few(len(_ANY_SEPARATOR.findall(row.text)) // _SEPARATORS_A_PERSON, row.place)
    parts = ((row.place, x) for row in sheet.rows for x in _NEXT_NUMBER.split(row.text))
    items = [(place, *w.split_numbering(x.strip(" ,，;；"))) for place, x in parts if x.strip()]
    numbers = {i: number.strip(".、) ") for i, (_, number, _) in enumerate(items) if number}
    first, last = min(numbers, default=0), max(numbers, default=len(items))
    if numbers.get(first) == "2":  # The first person left out their number.
        first -= 1
    halves = [COMMA.split(text) for _, _, text in items if re.search(", ?[A-Z]", text)]
    is_last_first = len(halves) > max(1, len(items) / 2) and max(map(len, halves)) == 2

    entries: list[Entry] = []
    section, under_note = Section(), False
    for index, (place, number, text) in enumerate(items):
        label, rest = ("", text) if number[:1].isdecimal() else _split_label(text)
        heads = section.begin(label) if label else None
        people = list(_people(place, rest, bool(number) or is_last_first, len(items) == 1))
        why, question = heads or w.why_not_a_name(text) or w.TITLE, None
        if label and not heads and (_is_note(label) or not people):
            people, why = [], w.NOTE if people else w.TITLE
        elif w.why_not_a_name(text) and not w.CONTACT.search(folded(text)):
            people = []
        elif people and people[0].name and not heads:
            is_top = not number and index < max(first, 1)
            people, question = _judge(people, text, is_top, first <= index <= last)
            why = w.NOTE if index else w.TITLE
        # The list under "Rules:" or "Bring:" is probably not of people.
        is_next_list = numbers.get(index) == "1" and index - 1 in numbers
        under_note = (
            not (rest or heads) and _is_note(label) if label or is_next_list else under_note
        )
        for person in people:
            section.apply(person)
            if under_note and number:
                person.left_out, person.question = w.NOTE, w.IS_A_PERSON
        if not people and len(items) == 1 and rest:  # One name may be anything.
            people = [Entry(place, text, text, question=w.IS_A_PERSON)]
        entries += people or [Entry(place, number + text, text, left_out=why, question=question)]
        require_few(len(entries), place)
    return Reading(sheet, describe_columns(sheet, sheet.rows, {}, {0: "name"}), entries)


def _split_label(text: str) -> tuple[str, str]:
    """`Players: Mei, Jun` and `Table 1` have a label, but `Mei: not coming` has a remark."""
    title, rest = w.split_table_title(text)
    if title or Section().begin(text):
        return (title, rest) if title else (text, "")
    label, rest = found.groups() if (found := _LABEL.fullmatch(text)) else ("", text)
    is_known = not rest or Section().begin(label) or role_of(label) == "name" or _is_note(label)
    return (label, rest) if is_known else ("", text)


def _is_note(label: str) -> bool:
    return bool(_NOTE_LABEL.search(folded(label)))


def _judge(
    people: list[Entry], text: str, is_top: bool, is_in_list: bool
) -> tuple[list[Entry], Message | None]:
    """Return the people unless the line is about something else, and then any question."""
    name = people[0].name
    if is_top and (name[0] == "#" or (name.isalpha() and role_of(name) == "name")):
        return [], None
    if not is_in_list and (w.is_prose(text) or ODD_NAME.search(name)):
        return [], None  # The text around a numbered list is about the event.
    if w.is_prose(name):
        return [], None if is_top and not w.looks_like_name(name.rstrip("!！")) else w.IS_A_PERSON
    for person in () if is_in_list else people:
        person.question = w.IS_A_PERSON
    return ([], w.IS_A_PERSON) if is_top and not is_in_list else (people, None)


def _people(place: Place, text: str, is_one: bool, is_only_line: bool) -> Iterator[Entry]:
    """A numbered line stands for one person, while another may list several."""
    for part in filter(None, map(str.strip, [text] if is_one else _SEPARATOR.split(text))):
        if quoted := _QUOTED.fullmatch(part):
            yield from people_in(place, quoted[1].replace('""', '"'))
            continue
        for piece in [part] if is_one else _pieces(part, is_only_line):
            yield from people_in(place, piece)


def _pieces(text: str, is_only_line: bool) -> Iterator[str]:
    """Split at commas, at `and`, and between Chinese names. A remark stays with its name."""
    pieces: list[list[str]] = []
    for piece in map(str.strip, _COMMA_OR_AND.split(text.removesuffix("。"))):
        words = _SPACE_BY_CHINESE.split(piece)
        chinese = [word for word in words if re.fullmatch(f"@?[{HAN}]{{1,4}}", word)]
        is_list = len(chinese) > (1 if is_only_line else 2) and not ONE_NAME.fullmatch(
            folded(piece)
        )
        for word in filter(None, words if is_list else [piece]):
            if not pieces or (without_contacts(word) and not is_remark(word)):
                pieces.append([])
            pieces[-1].append(word)
    return map(", ".join, pieces)
