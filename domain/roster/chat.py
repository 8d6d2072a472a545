"""People in a list that was typed, or pasted from a chat."""

import re
from collections.abc import Iterator
from typing import Final

from domain.roster import wording as w
from domain.roster.columns import describe_columns, role_of
from domain.roster.model import Entry, Place, Reading, Sheet, require_few
from domain.roster.names import HOW_MANY, ONE_NAME, is_remark, people_in, without_contacts
from domain.roster.vocabulary import HAN, folded, pattern

# Some apps paste a numbered list as one line.
_NEXT_NUMBER: Final = re.compile(r"(?<=[ ,，;；])(?=\d{1,3}[.)、．）] ?[^\d ])|(?<=.)(?=[①-⑳])")
_LABEL: Final = re.compile(r"([^:：(（]{1,40})[:：] ?(.*)")
_NOTE_LABEL: Final = pattern(r"<note_label>|<footer>|\d$")
_OUTSIDE_BRACKETS: Final = r"(?![^(（]{0,80}[)）])"
_SEPARATOR: Final = re.compile(rf"(?:[、;；／]|(?<!<)/| (?=@)){_OUTSIDE_BRACKETS}")
_COMMA: Final = pattern(rf"[,，](?! ?<name_suffix>){_OUTSIDE_BRACKETS}")
_COMMA_OR_AND: Final = pattern(rf"{_COMMA.pattern}| (?!<with_others>)(?:and|&) {_OUTSIDE_BRACKETS}")
_SPACE_BY_CHINESE: Final = re.compile(rf"(?<=[{HAN}]) | (?=[{HAN}])")
_ANY_SEPARATOR: Final = re.compile("[ ,，、;；/／&①-⑳]")  # One person may take four.
_QUOTED: Final = re.compile(r'"((?:[^"]|"")+)"(?: ?<.*>)?')
_LONG_FOR_A_NAME: Final = re.compile(rf"[{HAN}]{{5}}|(?:\S+ ){{6}}")


def read_chat(sheet: Sheet) -> Reading:
    """Each row has one cell, which is a whole line."""
    for row in sheet.rows:  # So that a line with a million names is refused at once.
        require_few(len(_ANY_SEPARATOR.findall(row.text)) // 4, row.place)
    parts = ((row.place, x) for row in sheet.rows for x in _NEXT_NUMBER.split(row.text))
    items = [(place, *w.split_numbering(x.strip(" ,，;；"))) for place, x in parts if x.strip()]
    numbers = {i: number.strip(".、) ") for i, (_, number, _) in enumerate(items) if number}
    # The text around a numbered list is about the event, and so may be an earlier list.
    first, last = min(numbers, default=0), max(numbers, default=len(items))
    first -= numbers.get(first) == "2"
    restart = max((index for index, number in numbers.items() if number == "1"), default=0)
    halves = [_COMMA.split(text) for _, _, text in items if re.search(", ?[A-Z]", text)]
    is_last_first = len(halves) > max(1, len(items) / 2) and max(map(len, halves)) == 2
    is_surely_so = is_last_first and len(halves) > 2 and any(" " not in x[0] for x in halves)

    entries: list[Entry] = []
    table = group = ""
    for index, (place, number, text) in enumerate(items):
        line = Entry(place, number + text, text)
        title, rest = w.split_table_title(text)
        label, rest = ("", rest) if title or number else _split_label(text)
        people = list(_people(place, rest, bool(number) or is_last_first, len(items) == 1))
        # In "Table 1: Bride's family" above a list, what follows the title is no guest.
        has_list = not all(w.split_table_title(x)[0] for _, _, x in items[index + 1 : index + 2])
        if title and (not people or (len(people) == 1 and has_list)):
            table, line.left_out = f"{title} {rest}".strip(), w.TABLE_TITLE
        elif w.is_group(heading := text.rstrip(":：")) and not number[:1].isdecimal():
            group, line.left_out = heading, w.GROUP_NAME
        elif not title:
            is_outside = not first <= index <= last and not w.is_group(label)
            _judge(line, people, label, index == 0, is_outside, bool(number) and index < restart)
        table = title if title and not line.left_out else table
        if line.left_out and len(items) == 1 and people:  # One name may be anything.
            line.left_out, line.question = None, w.IS_A_PERSON
        for person in people:
            person.group = person.group or (label if w.is_group(label) else group)
            is_pair = _COMMA.search(person.name) and '"' not in text and not is_surely_so
            unclear = HOW_MANY if is_pair and not person.left_out else None
            person.table, person.question = table, person.question or line.question or unclear
        entries += [line] if line.left_out else people
        require_few(len(entries), place)
    return Reading(sheet, describe_columns(sheet, sheet.rows, {}, {0: "name"}), entries)


def _split_label(text: str) -> tuple[str, str]:
    """`Players: Mei, Jun` has a label, but `Mei: not coming` is a name and a remark."""
    found = _LABEL.fullmatch(without_contacts(text) if len(text) < 100 else text)
    return (found[1], found[2]) if found and w.answer(found[2]) is None else ("", text)


def _judge(
    line: Entry, people: list[Entry], label: str, is_top: bool, is_outside: bool, is_early: bool
) -> None:
    """Leave out a line that isn't about people, with a question unless that is plain."""
    name = people[0].name if people else ""
    is_sentence = w.is_prose(name) or bool(_LONG_FOR_A_NAME.search(name))
    if not name:
        line.left_out = people[0].left_out if people else w.why_not_a_name(line.name) or w.TITLE
        line.question = people[0].question if people else None
    elif (line.text[0] == "#" and is_sentence) or (
        is_top and name.isalpha() and role_of(name) == "name"
    ):
        line.left_out = w.TITLE
    elif (
        _NOTE_LABEL.search(folded(label))
        or (w.is_prose(label) and role_of(label) != "name")
        or (is_outside and (is_sentence or line.text[-1] in "?？!！"))
    ):
        line.left_out = w.NOTE
    elif w.is_prose(name) or (is_early and is_sentence):
        is_title = is_top and not is_early and not w.looks_like_name(name.rstrip("!！"))
        line.left_out, line.question = (w.TITLE, None) if is_title else (w.NOTE, w.IS_A_PERSON)
    elif is_outside or (is_sentence and line.text == line.name):
        line.left_out = w.NOTE if is_outside and is_top else None
        line.question = w.IS_A_PERSON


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
