"""CSV in which a spreadsheet takes users' text for text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import Final

Row = Sequence[str | int | None]

# Where the comma is a decimal sign, a spreadsheet starts a new cell at each semicolon.
_BEFORE_A_FORMULA: Final = re.compile(r'(?:^|(?<=;))(?=[\s"]*[=+\-@＝＋－＠])')
# Such as 007, 1e5, 3/4 or TRUE, which would come back as something else.
_LIKE_A_VALUE: Final = re.compile(
    r"[$¥€£(.]*\d[\d\s.,/:%)e+-]*|true|false|#[a-z/0]+[!?]|#n/a", re.IGNORECASE
)
# With these taken out, a date or a time such as May 5, 1月2日 or 5 pm is like a value too.
_DATE_WORDS: Final = re.compile(
    r"(?<![a-z])(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?"
    r"|oct(ober)?|nov(ember)?|dec(ember)?|[ap]m|(?<=\d)t|(?<=\d )[ap])(?![a-z])[\s.,/-]*"
    r"|[年月日号號时時点點分秒]|[上下]午",
    re.IGNORECASE,
)
_HALF_WIDTH: Final = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_DATE_IN_CHINESE: Final = re.compile(r"([〇零一二三四五六七八九十]+[年月日号號]){2,3}")


def as_text(typed: str) -> str:
    """An apostrophe is how spreadsheets mark what follows as text."""
    plain = _DATE_WORDS.sub("", typed.translate(_HALF_WIDTH)).strip()
    if _LIKE_A_VALUE.fullmatch(plain) or _DATE_IN_CHINESE.fullmatch(typed):
        return f"'{typed}"
    return _BEFORE_A_FORMULA.sub("'", typed)


def as_shown(typed: str) -> str:
    """For a sheet that people read. In a CSV the apostrophe is shown, but `="007"` shows 007.

    Not for the first column, or text with a semicolon. Where a semicolon separates cells, the
    formula would run on into other text that users typed.
    """
    marked = as_text(typed)
    if marked == typed or ";" in typed:
        return marked
    return '="{}"'.format(typed.replace('"', '""'))


def encode_rows(rows: Iterable[Row]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()
