"""Bytes to text. Statistical detectors need more than a few names, so this goes by surnames."""

import codecs
import re
import unicodedata
from contextlib import suppress
from itertools import islice
from typing import Final

from domain.messages import say
from domain.refusals import Refusal
from domain.roster.headings import role_of
from domain.roster.model import Place, unreadable

_BYTE_ORDER_MARKS: Final = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# What Excel saves as "CSV" in mainland China, Taiwan, Hong Kong and the West. A tie goes to the
# earlier one.
_LEGACY: Final = ("gb18030", "cp950", "big5hkscs", "cp1252")
# Common surnames in both scripts, and the characters that begin most nicknames.
_STARTS_A_NAME: Final = frozenset(
    "王李张張刘劉陈陳杨楊黄黃赵趙吴吳周徐孙孫马馬朱胡郭何林高罗羅郑鄭梁谢謝宋唐许許韩韓邓鄧冯馮曹彭曾"
    "肖萧蕭田董潘袁蔡蒋蔣余于杜叶葉程魏苏蘇吕呂丁任卢盧姚沈钟鍾姜崔谭譚陆陸范汪廖石金韦韋贾賈夏付傅"
    "方邹鄒熊白孟秦邱侯江尹薛闫雷龙龍黎史陶贺賀毛段郝顾顧龚龔邵万萬钱錢戴严嚴莫孔向常汤湯洪庄莊赖賴"
    "施柯游詹颜顏翁纪紀温溫康简簡连連欧歐卓尤涂阮辜阿小老大"
)
_NOT_ASCII: Final = re.compile(r"[^\x00-\x7f]+")
_CONTROL: Final = re.compile(r"[\x00-\x08\x0e-\x19]")
# What a spreadsheet writes for a Chinese cell in an encoding that has no Chinese.
_QUESTION_MARKS: Final = re.compile(r'(?<![^\r\n\t,;"])\?{2,}(?![^\r\n\t,;"])')
_SAMPLE: Final = 4_000  # characters


def decode(content: bytes) -> str:
    text = _decode(content).rstrip("\0\x1a")
    if control := _CONTROL.search(text):
        cause = say("This isn't text or a spreadsheet. Send an .xlsx or CSV file, or paste names.")
        raise unreadable(cause, _line_at(text[: control.start()]))
    if (lost := text.find("\ufffd")) >= 0:
        raise _damaged(text[:lost])
    if text.isascii() and len(marks := list(islice(_QUESTION_MARKS.finditer(text), 2))) == 2:
        cause = say(
            "Characters became question marks when this file was saved. Send the .xlsx file, or "
            "save it as CSV UTF-8."
        )
        raise unreadable(cause, _line_at(text[: marks[0].start()]))
    return text


def _decode(content: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if content.startswith(mark):
            return content.decode(encoding, "replace")
    if b"\0" in content.rstrip(b"\0") or (len(content) > 2 and content[-2:] == b"\n\0"):
        return _likeliest(content, ("utf-16-le", "utf-16-be")) or content.decode("latin-1")
    as_utf8 = content.decode("utf-8", "replace")
    damaged = as_utf8.count("\ufffd")
    if not damaged and not _is_garbled(as_utf8):
        return as_utf8
    if not damaged:
        with suppress(UnicodeError):
            as_gbk = content.decode("gb2312")
            if all(word[0] in _STARTS_A_NAME for word in _NOT_ASCII.findall(as_gbk)):
                return as_gbk
        return as_utf8
    # UTF-8 with a few bad bytes is reported by line, and not read as some other encoding.
    if len(re.findall("[\u4e00-\u9fff]", as_utf8)) > max(4, 4 * damaged):
        return as_utf8
    text = _likeliest(content, _LEGACY)
    return text or content.decode("gb18030", "replace")


def _is_garbled(text: str) -> bool:
    """A few GBK names are also valid UTF-8, as words that mix alphabets: 郑伟 is `֣ΰ`."""
    if text.isascii() or max(text) >= "\u0800":
        return False
    words = _NOT_ASCII.findall(text[:_SAMPLE])
    return any(len({unicodedata.name(c, "").split(" ")[0] for c in word}) > 1 for word in words)


def _likeliest(content: bytes, encodings: tuple[str, ...]) -> str | None:
    """Return the reading that is most like a roster, unless none is at all like one."""
    readings = []
    for encoding in encodings:
        with suppress(UnicodeError):
            text = content.decode(encoding)
            readings.append((_score(text[:_SAMPLE], encoding), text))
    score, text = max(readings, key=lambda reading: reading[0], default=(-1, ""))
    return text if score >= 0 else None


def _score(text: str, encoding: str) -> int:
    score = 0
    if encoding.startswith("utf-16"):
        score += sum(char.isascii() for char in text)
    for run in _NOT_ASCII.finditer(text):
        neighbours = text[max(run.start() - 1, 0) : run.start()] + text[run.end() : run.end() + 1]
        in_a_latin_word = any(map(str.isalpha, neighbours))
        if encoding == "cp1252":
            score += 2 if in_a_latin_word and len(run[0]) <= 2 else -len(run[0]) + 1
            continue
        if in_a_latin_word and len(run[0]) == 1:  # as `María` is `Mar韆` in GBK
            continue
        score += sum(_commonness(char, encoding) for char in run[0])
        for word in re.findall(r"\w+", run[0]):
            score += 3 * (word[0] in _STARTS_A_NAME) + 10 * bool(role_of(word))
    return score


def _commonness(char: str, encoding: str) -> int:
    """GB2312 and Big5 each put the characters in everyday use first."""
    if char in "，、。：；（）！？·\u3000":
        return 1
    simplified = char.encode("gb2312", "ignore")
    traditional = char.encode("big5", "ignore")
    common_simplified = b"\xb0" <= simplified < b"\xd8"
    common_traditional = b"\xa4\x40" <= traditional <= b"\xc6\x7e"
    if common_traditional or (common_simplified and encoding not in ("cp950", "big5hkscs")):
        return 2
    return 0 if "\u4e00" <= char <= "\u9fff" and (simplified or traditional) else -2


def _damaged(before: str) -> Refusal:
    cause = say(
        "Some characters are damaged, or in an encoding that isn't known. Send the .xlsx file, "
        "or save it as CSV UTF-8."
    )
    return unreadable(cause, _line_at(before))


def _line_at(before: str) -> Place:
    return Place(len(re.findall(r"\r\n|[\r\n]", before)) + 1)
