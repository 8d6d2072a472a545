"""What a cell or a line is, going by its words: a table's title, an answer, a note or a name."""

import re
import unicodedata
from typing import Final

from domain.messages import Message, say
from domain.roster.vocabulary import HAN, RELATIVES, SURNAMES, folded, pattern
from domain.text import MAX_NAME

TITLE: Final = say("a title")
HEADINGS: Final = say("headings")
NO_NAME: Final = say("no name")
NOTE: Final = say("a note")
TABLE_TITLE: Final = say("a table's title")
NOT_ATTENDING: Final = say("not attending")
IS_A_PERSON: Final = say("Is this a person?")

DECLINED: Final = pattern("<declined>")
FOOTER: Final = pattern(r"\W*<footer>")
TOTAL: Final = pattern(r"<total>|(?:head)?count(?:$|:| \d)")
DATE_OR_TIME: Final = pattern(r"\d\d?:\d\d|\d{4}[-/.年]\d|\d\d?[./]\d\d?\b|\d\d? ?[月日点]")
FORMULA_ERROR: Final = re.compile(r"#(?:N/A|[A-Z/0]{3,6}[!?]|#+)|Err:\d{3}|=[A-Z].*")
_EMAIL: Final = r"[a-z0-9._%+-]{1,64}@[a-z0-9-]+(?:\.[a-z0-9-]+)+"
_PHONE: Final = r"\+?\(?\d(?:[ .()*–-]{0,4}\d){5,}\d(?:x\b)?"  # or an identity card's number
CONTACT: Final = pattern(rf"[<(\[]?(?:<contact_label>[.: ]{{0,2}})?(?:{_EMAIL}|{_PHONE})[>)\]]?")

_NOT_DRAWN: Final = re.compile(r"[\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_CONTROLS: Final = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_NUMERAL: Final = "[零〇一二三四五六七八九十百]{1,5}"
_NUMBERING: Final = re.compile(
    r"(?:\(?\d{1,4} ?[.)、:,。-](?!\d{1,6}\b)|#\d{1,4}(?!\d)[.:]?|(?!0\d\d)\d{1,3}(?: |$)"
    rf"|\d{{1,3}}(?=[{SURNAMES}][{HAN}]|[A-Z][a-z][a-z])"  # 1陈美玲, but not 3姨
    rf"|\(?{_NUMERAL}[、.),]|[①-⒛㉑-㉟㊱-㊿❶-➓🔟]|(?:\d\ufe0f?\u20e3)+|[-–—*•·●▪](?!.*\*$)) ?"
)
_NUMBER: Final = rf"(\d{{1,4}}|{_NUMERAL})"
_NUMBERED: Final = rf"第? ?{_NUMBER} ?号? ?[桌席]|(?:<table>|t(?=\d))[ .:#]*(?:no[. ]*)?{_NUMBER}"
_TABLE_NUMBER: Final = pattern(f"(?:{_NUMBERED})(?: .*)?|{_NUMBER}")
_TABLE: Final = pattern(
    rf"[*_#【\[ ]*(?P<title>{_NUMBERED}|(?![每同])[{HAN}a-z]{{1,4}}\d{{0,3}} ?桌"
    r"|table [a-z]\d{0,3}|(?:[a-z'’]{2,14} ){1,2}table(?: \d\d?)?)"
    r"[*_】\]]*(?: ?\([^()]{0,40}\))?(?:[ :–—-]+(?P<rest>.*?))?[*_】\]:]*"
)
_UNDECIDED: Final = pattern("<undecided>")
_YES_OR_NO: Final = pattern(r"(?:[a-d][.、] ?)?(?:(<yes>)|<no>|×)(?![\w/])")
_ACCEPTED: Final = pattern(r"(?!.*(?:\bnot\b|n['’]t\b|[不没未无])).*<accepted>")
_BLANK: Final = pattern(r"[-—–/\\_.? ]*|<blank>|(?-i:NaN|NA)")  # Nan and Na are names.
_COUNT: Final = pattern(r"[总一]?共有? ?\d|\d+ ?(?:人|位|people|guests|pax|rows)$")
_EXAMPLE: Final = pattern(r"<example>\.?(?:[ :]|$)")
_HINT: Final = pattern(r"\(?<hint>\)?|```\w*|\W*<subheading>\W*|<note_label> ?:.*")
_PROSE: Final = pattern(r"^#|[?!。:]$|\d{4}[-/.年]\d|\d ?月 ?\d|第 ?\d+ ?页|page \d|<prose>")
_GROUP: Final = pattern(r"(?!.[大小]班$)(?:[\w&]{2,24}|[a-z &]{2,24})<group_ending>|<group>")
_NAME: Final = re.compile(
    rf"[{SURNAMES}][{HAN}가-힣]{{1,3}}|[{RELATIVES}][{HAN}]?|[A-Za-zÀ-ž][A-Za-zÀ-ž ,.'’-]*"
)


def tidy(text: str) -> str:
    lines = text.strip().splitlines()
    if len(lines) > 1 and all(" " in line.strip() for line in lines):  # a full name on each line
        text = "; ".join(lines)
    return " ".join(_CONTROLS.sub(" ", _NOT_DRAWN.sub("", text)).split())


def split_numbering(text: str) -> tuple[str, str]:
    """Return a list's number or bullet, such as `1.` or `一、`, and the text after it."""
    found = _NUMBERING.match(key := folded(text))
    end = found.end() if found and not (DATE_OR_TIME.match(key) or table_title(text)) else 0
    return text[:end], text[end:]


def split_table_title(text: str) -> tuple[str, str]:
    """Return the title that text begins with, as in `*第1桌*（2人）：张三、李四`, and the rest."""
    if not (found := _TABLE.fullmatch(folded(text))) or _PROSE.search(found["title"]):
        return "", text
    title = text[found.start("title") : found.end("title")]
    rest = text[found.start("rest") :].rstrip("*_】]:：") if found["rest"] else ""
    return (f"{title} {rest}", "") if is_group(rest) else (title, rest)


def table_title(text: str) -> str:
    title, rest = split_table_title(text)
    return "" if rest else title


def table_number(title: str) -> int | None:
    if not (found := _TABLE_NUMBER.fullmatch(folded(title))):
        return None
    total = digit = 0
    for value in map(int, map(unicodedata.numeric, "".join(found.groups("")))):
        if value >= 10:
            total, digit = total + (digit or 1) * value, 0
        else:
            digit = digit * 10 + value
    return total + digit


def answer(text: str) -> bool | None:
    """Return whether text says yes or no, or None if it says neither."""
    if _UNDECIDED.search(text := folded(text)):
        return None
    if found := _YES_OR_NO.match(text):
        return None if found[1] and DECLINED.search(text) else bool(found[1])
    return False if DECLINED.search(text) else True if _ACCEPTED.match(text) else None


def is_rsvp(text: str) -> bool:
    """Whether text says yes, no or maybe. A 1 or a 0 may well be a count."""
    is_undecided = bool(_UNDECIDED.search(folded(text)))
    return is_undecided or (answer(text) is not None and not text.isdecimal())


def is_group(text: str) -> bool:
    return bool(_GROUP.fullmatch(folded(text)))


def is_blank(text: str) -> bool:
    """Whether a cell only says that it has nothing."""
    return bool(_BLANK.fullmatch(folded(text)))


def is_prose(text: str) -> bool:
    return bool(_PROSE.search(key := folded(text)) or FOOTER.match(key))


def looks_like_name(text: str) -> bool:
    """Many real names don't, so this chooses between readings, and never excludes anyone."""
    is_short = len(text) <= MAX_NAME and text.count(" ") < 6
    return bool(is_short and _NAME.fullmatch(folded(text))) and not is_prose(text)


def why_not_a_name(text: str) -> Message | None:
    """Return a reason only where there can be no doubt."""
    if TOTAL.match(key := folded(text)) or _COUNT.match(key):
        return say("a total")
    if _EXAMPLE.match(key):
        return say("an example")
    if is_blank(text) or all(unicodedata.category(char)[0] in "NPZ" for char in key):
        return NO_NAME
    return NOTE if _HINT.fullmatch(key) else None
