"""People in a list that was typed, or pasted from a chat."""

import re
from collections.abc import Sequence
from typing import Final

from domain.messages import Message, say
from domain.roster import wording as w
from domain.roster.grid import cannot_tell_columns
from domain.roster.headings import role_of
from domain.roster.model import Ignored, Person, Reading, Row

_NEXT_NUMBER: Final = re.compile(r"(?<=[ ,，;；])(?=\d{1,3}[.)、．）] ?[^\d ])|(?<=.)(?=[①-⑳])")
_BULLET: Final = re.compile(r"(?:[-–—*•·●▪] ?)?@?")
_LABEL: Final = re.compile(r"([^:：]{1,40})[:：] ?(.*)")
_NOT_OF_PEOPLE: Final = re.compile(
    r"[时時][间間]|日期|地[点點址]|[费費]用|[备備]?[注註]|[说說]明|[电電][话話]|[联聯][系絡]|截止|[规規][则則]"
    r"|[制製]表|\d$|\b(?:when|where|time|date|place|venue|address|cost|notes?|ps|rsvp|https?)\b",
    re.IGNORECASE,
)
_SEPARATOR: Final = re.compile(r"[、;；]| (?=@)")
# A comma before one of these is part of the name.
_COMMA: Final = re.compile(r"[,，](?! ?(?:jr|sr|ii|iii|iv|ph\.?d|m\.?d)\b)", re.IGNORECASE)
_HAN_NAME: Final = re.compile(f"@?[{w.HAN}]{{2,4}}")
_TWO_CHARACTER_SURNAME: Final = re.compile("[欧歐][阳陽]|司[马馬徒]|上官|[诸諸]葛|皇甫|慕容|夏侯")
_PHONE: Final = re.compile(r" ?\+?\d[\d -]{6,16}\d$")
_QUOTED: Final = re.compile(r'"((?:[^"]|"")+)"')
_DATE_OR_TIME: Final = re.compile(r"\d{1,2}[:：]\d\d|\d{4}[-/.年]\d|\d{1,2}[./]\d{1,2}\b")


def read_chat(lines: Sequence[Row]) -> Reading:
    """Each row has one cell, which is a whole line."""
    _refuse_spaced_columns(lines)
    items = [
        (line, *_numbered(item.strip(" ,，;；"))) for line in lines for item in _items(line.text)
    ]
    # In a numbered list, what comes before the first number describes the event.
    first = next((index for index, (_, number, _) in enumerate(items) if number), 0)
    if first and items[first][1].strip(".、) ") == "2":
        first -= 1
    reading, table, section = Reading(), "", ""
    for index, (line, number, text) in enumerate(items):
        label, rest = found.groups() if (found := _LABEL.fullmatch(text)) else ("", text)
        if title := w.table_title(text):
            table = title
            continue
        if not number and w.is_group(heading := text.rstrip(":：")):
            section = heading
            reading.ignore(line, w.GROUP)
            continue
        if title := w.table_title(label):
            table = title
        elif why := _why_ignored(text, label, rest, numbered=bool(number), early=index < first):
            reading.ignored.append(Ignored(line.place, number + text, why))
            continue
        elif number:
            label, rest = "", text
        for entry in _entries(rest, numbered=bool(number)):
            name, group = _name_and_group(entry)
            if why := w.why_not_a_name(name) if number else w.why_not_a_name_alone(name):
                reading.ignored.append(Ignored(line.place, entry, why))
            else:
                group = group or (label if w.is_group(label) else section)
                reading.add(Person(line.place, name, group=group, table=table))
    return reading


def _items(line: str) -> list[str]:
    """Some apps paste a numbered list as one line."""
    return [item for item in _NEXT_NUMBER.split(line) if item.strip()]


def _numbered(item: str) -> tuple[str, str]:
    return (
        ("", item) if _DATE_OR_TIME.match(item) or w.table_title(item) else w.split_numbering(item)
    )


def _why_ignored(
    text: str, label: str, rest: str, *, numbered: bool, early: bool
) -> Message | None:
    if why := w.why_not_a_name(text):
        return why
    if label and _NOT_OF_PEOPLE.search(label):
        return w.NOTE
    if numbered:
        return None
    if text.startswith("#") or not rest:
        return w.TITLE
    if early:
        return say("a description")
    if rest[-1] in "?？!！":
        return w.NOTE
    return w.HEADINGS if role_of(text) == "name" else None


def _entries(text: str, *, numbered: bool) -> list[str]:
    if quoted := _QUOTED.fullmatch(text):
        return [quoted[1].replace('""', '"')]
    entries = []
    for part in _SEPARATOR.split(text.removesuffix("。")):
        pieces = [piece.strip() for piece in _COMMA.split(part) if piece.strip()]
        if not numbered:
            entries += [name for piece in pieces for name in _spaced_names(piece)]
        elif all(_HAN_NAME.fullmatch(piece) and not w.is_group(piece) for piece in pieces):
            entries += pieces
        else:
            entries.append(part.strip())
    return entries


def _spaced_names(text: str) -> list[str]:
    """Spaces separate Chinese names, but are part of others."""
    words = text.split(" ")
    if w.is_group(words[-1]) or _TWO_CHARACTER_SURNAME.fullmatch(words[0]):
        return [text]
    return words if all(map(_HAN_NAME.fullmatch, words)) else [text]


def _name_and_group(entry: str) -> tuple[str, str]:
    bullet = _BULLET.match(entry)
    name = entry[bullet.end() if bullet else 0 :].strip()
    # Everyone at the table would see a phone number that was left in a name.
    name = name[:-24] + _PHONE.sub("", name[-24:])
    words = re.split(r"[ ,，(（)）-]+", name.rstrip(")）"))
    if len(words) == 2 and w.is_group(words[0]) != w.is_group(words[1]):
        return (words[1], words[0]) if w.is_group(words[0]) else (words[0], words[1])
    return w.unpadded(name), ""


def _refuse_spaced_columns(lines: Sequence[Row]) -> None:
    """`张三 销售` on every line would otherwise seat the departments too."""
    rows = [_spaced_names(line.text) for line in lines]
    if len({len(row) for row in rows}) == 1 and len(rows[0]) > 1:
        later = [word for row in rows for word in row[1:]]
        if len(rows) > 1 and len(set(later)) < len(later):
            raise cannot_tell_columns(lines[0].place)
