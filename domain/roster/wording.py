"""What a cell or a line is, going by its words: a table's title, a total, a note or a name."""

import re
import unicodedata
from typing import Final

from domain.messages import Message, say
from domain.text import MAX_NAME

HAN: Final = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"
NUMERAL: Final = "[零〇一二三四五六七八九十百]{1,5}"

TITLE: Final = say("a title")
HEADINGS: Final = say("headings")
NO_NAME: Final = say("no name")
NOTE: Final = say("a note")
GROUP: Final = say("a group's name")

# Chat apps wrap names in direction marks.
_MARKS: Final = re.compile(r"[\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
_CONTROLS: Final = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_PADDED_NAME: Final = re.compile(rf"[{HAN}](?: [{HAN}]){{1,3}}|[{HAN}] [{HAN}]{{2}}")
_NUMBERING: Final = re.compile(
    rf"(?:[(（]?\d{{1,4}} ?[.)、）．:：,，。]|#\d{{1,4}}(?!\d)[.:]?|\d{{1,4}}(?: -)?(?: |$)"
    rf"|[(（]?{NUMERAL}[、.．)），]|[①-⒛㉑-㉟㊱-㊿❶-➓🔟]|(?:\d\ufe0f?\u20e3)+) ?"
)
_NUMBER: Final = rf"(\d{{1,4}}|{NUMERAL})"
_NUMBERED_TABLE: Final = re.compile(
    rf"第? ?{_NUMBER} ?[号號]? ?[桌席]|(?:table|tbl|桌[号號次]?)[ .:#]*(?:no[. ]*)?{_NUMBER}",
    re.IGNORECASE,
)
_NAMED_TABLE: Final = re.compile(
    rf"[{HAN}a-z]{{1,4}}\d{{0,3}} ?桌|table [a-z]\d{{0,3}}|(?:head|main|top|vip|kids'?) table",
    re.IGNORECASE,
)
_ASIDE: Final = re.compile(r" ?\([^()]{0,40}\)$")
_TOTAL: Final = re.compile(
    r"(?:[合总總小共] ?[计計]|[总總]?人[数數]|[总總][数數]|(?:grand |sub-?)?totals?\b"
    r"|(?:head)?count(?:$|:| \d)|[总總一]?共有? ?\d|\d+ ?(?:人|位|people|guests|pax|rows)$)",
    re.IGNORECASE,
)
_EXAMPLE: Final = re.compile(
    r"(?:例如?|[示范範样樣举舉]例|格式|e\.g\.?|example|sample)(?:[ :：]|$)", re.IGNORECASE
)
_TITLE: Final = re.compile(
    r"^#|名[单單册冊]|接[龙龍]|[座席]位[表图圖]|安排|[签簽]到|[报報]名|中秋.|博[饼餅]"
    r"|\b(?:roster|guest list|staff list|seating|sign.?up|mid-autumn)\b",
    re.IGNORECASE,
)
_NOTE: Final = re.compile(
    r"[:：]|[?？!！。]$|\d{4}[-/.年]\d{1,2}[-/.月]|^(?:[备備][注註]|[说說]明|[制製]表|[谢謝]{2}|[请請]"
    r"|第 ?\d+ ?[页頁]|page \d|thanks\b|thank you\b|please\b)",
    re.IGNORECASE,
)
# What a template has under its headings, and the fence around text that is pasted as code.
_HINT: Final = re.compile(r"[(（]?(?:[必选選]填项?|required|optional)[)）]?|```\w*", re.IGNORECASE)
_GROUP: Final = re.compile(
    rf"[{HAN}\w]{{2,12}}(?:部|部[门門]|[处處组組课課]|中心|公司|[办辦]公室|[车車][间間]|班)"
)
_PLACEHOLDERS: Final = frozenset(
    {"n/a", "null", "none", "tbd", "tba", "tbc", "无", "無", "空", "空位", "待定", "未定", "未分配"}
)
_FORMULA_ERROR: Final = re.compile(r"#(?:N/A|[A-Z/0]{3,6}[!?]|#+)|Err:\d{3}")


def tidy(text: str) -> str:
    return " ".join(_CONTROLS.sub(" ", _MARKS.sub("", text)).split())


def plain(text: str) -> str:
    """Narrow full-width forms. Longer text is no heading or title, and is slow to normalise."""
    return unicodedata.normalize("NFKC", text[:200])


def unpadded(name: str) -> str:
    """Chinese lists put spaces in short names to align them with longer ones."""
    return name.replace(" ", "") if _PADDED_NAME.fullmatch(name) else name


def split_numbering(text: str) -> tuple[str, str]:
    """Return a list's number, such as `1.` or `一、`, and the text after it."""
    end = found.end() if (found := _NUMBERING.match(text)) else 0
    return text[:end], text[end:]


def without_numbering(cell: str) -> str:
    """In a cell, a bare number before a space may be part of the name."""
    number, rest = split_numbering(cell)
    return rest if rest and not number.strip().isdecimal() else cell


def table_title(text: str) -> str | None:
    """Return the title in text that names a table, such as `第1桌（10人）：`."""
    title = _ASIDE.sub("", plain(text).rstrip(": ")).strip("【】[]# ")
    return title if _NUMBERED_TABLE.fullmatch(title) or _NAMED_TABLE.fullmatch(title) else None


def table_number(title: str) -> int | None:
    title = plain(title)
    found = _NUMBERED_TABLE.fullmatch(title) or re.fullmatch(_NUMBER, title)
    if not found:
        return None
    number = "".join(found.groups(""))
    if number.isdecimal():
        return int(number)
    total = digit = 0
    for numeral in number:
        value = int(unicodedata.numeric(numeral))
        if value >= 10:
            total, digit = total + (digit or 1) * value, 0
        else:
            digit = digit * 10 + value
    return total + digit


def is_group(text: str) -> bool:
    return bool(_GROUP.fullmatch(text))


def is_total(text: str) -> bool:
    return bool(_TOTAL.match(text))


def is_formula_error(text: str) -> bool:
    return bool(_FORMULA_ERROR.fullmatch(text))


def is_blank(text: str) -> bool:
    """Whether a cell only says that it has nothing."""
    if text == "NaN":  # in this spelling only, as Nan is a name
        return True
    return not text.strip("-—–/\\_.?？ ") or text.lower() in _PLACEHOLDERS or is_formula_error(text)


def why_not_a_name(text: str) -> Message | None:
    """Judge text that stands where a name should."""
    if is_total(text):
        return say("a total")
    if _EXAMPLE.match(text):
        return say("an example")
    if _HINT.fullmatch(text):
        return NOTE
    if is_blank(text) or all(unicodedata.category(char)[0] in "NPZ" for char in text):
        return NO_NAME
    return None


def why_not_a_name_alone(text: str) -> Message | None:
    """Judge text with no number or other cell beside it to show that it is someone's entry."""
    if why := why_not_a_name(text):
        return why
    if _TITLE.search(text[:200]):
        return TITLE
    if len(text) > MAX_NAME:
        return say("too long for a name, which can have {limit} characters", limit=MAX_NAME)
    return NOTE if _NOTE.search(text) else None
