"""The people in one cell, or in one item of a list, apart from what is written beside them."""

import re
from typing import Final

from msgspec.structs import replace

from domain.messages import Message, say
from domain.roster import wording as w
from domain.roster.model import Entry, Place, require_few
from domain.roster.vocabulary import HAN, LONGEST, RELATIVES, folded, pattern

NAMELESS: Final = say("This row has no name. Whose is it?")
IS_COMING: Final = say("It isn't clear whether they are coming. Are they?")
HOW_MANY: Final = say("Is this one person, or more? Check the names.")
BRINGS_OTHERS: Final = say("They may bring someone who isn't named. Is anyone to be added?")

WITH_OTHERS: Final = (
    r"(?:<with_others>|(?:不|not )?<bringing> ?(?:my |an? )?[\d一两二三四]?[个位]? ?<companion>)"
)
_PARTY: Final = pattern(
    rf"(?<!gmt)(?<!utc)\+ ?\d|\b[x×]\d$|\d大\d小|[帮代].{{2,3}}报|{WITH_OTHERS}"
    r"|[带共]?[\d一两二三四五六七八九]\d? ?(?:个?人|位|pax\b)"
)
_ALONE: Final = pattern(r"[共x×]?[01一] ?(?:个?人|位|pax)?|\+ ?0|(?:不|not ).*")
_ANSWER: Final = pattern(
    r"<declined>|<undecided>|(?<!\w)(?<![a-z] )<accepted>|[✓✔√✅]|(?<![^:-] )\b(?:yes|no)$"
)
_BRACKETS: Final = re.compile(r"[(（【\[]([^()（）【】\[\]]*)[)）】\]]?")
_PART: Final = re.compile(rf"([,，:：]| [-–—] ?|(?<=[{HAN}])[ -]|[ -](?=[{HAN}]))")
_ID: Final = re.compile(rf"^([A-Z]{{0,3}}\d{{3,}}|[A-Z]\d\d) (?=\D)|(?<=[{HAN}]) ?(\d{{4,}})$")
_AND: Final = pattern(
    rf"(、|[;；／+＋&＆]|(?<!<)/|,? and |(?<=[{HAN}]{{2}})[和与與](?=[{HAN}]{{2,3}}$))"
)
# Chinese lists put spaces in short names to align them with longer ones.
_PADDED: Final = re.compile(rf"(?![{RELATIVES}])[{HAN}](?:(?: [{HAN}]){{1,3}}| [{HAN}]{{2}})")
ONE_NAME: Final = pattern(rf"{_PADDED.pattern}|<double_surname> [{HAN}]{{1,2}}")
# Not just a name: "Ben - paid", "Board of Directors", "王芳（和刘明）", or a chat app's "You".
ODD_NAME: Final = pattern(
    rf"[:：~]| [-–—] | -\d|[{HAN}]{{5}}|[(（][{HAN}]{{2}}|(?:\S+ ){{6}}|^<pronoun>$"
    rf"|(?-i:^[^a-z].*[ ({HAN}](?!<name_particle>)[a-z])"
)
COMMA: Final = pattern(r"[,，](?! ?<name_suffix>)(?![^(（]{0,80}[)）])")  # between two names
_PUNCTUATION: Final = " ,，、:：;；-–—@/"


def people_in(place: Place, text: str) -> list[Entry]:
    if len(text) > LONGEST and "、" in text:
        require_few(text.count("、"), place)
        return [person for part in text.split("、") if part for person in people_in(place, part)]
    rest = without_contacts(text)
    entry = Entry(place, text, left_out=w.why_not_a_name(rest))
    is_lost = w.FORMULA_ERROR.fullmatch(text) or text.startswith("??")
    if is_lost or (entry.left_out and rest != text[:LONGEST]):
        entry.left_out, entry.question = w.NO_NAME, NAMELESS
    if entry.left_out:
        return [entry]
    if found := _ID.search(rest):
        entry.ref, rest = found[1] or found[2], _ID.sub("", rest, 1)
    rest, remarks = _split_remarks(rest)
    names, entry.question = _split_names(rest)
    for remark in remarks:
        entry.group = remark if w.is_group(remark) else entry.group
        if len(names) == 1 and mentions_others(remark):
            entry.question = entry.question or BRINGS_OTHERS
        if _ANSWER.search(said := _PARTY.sub(" ", folded(remark)).strip()):
            apply_answer(entry, said)
    return [replace(entry, name=x, ref=entry.ref if x is names[0] else "") for x in names]


def without_contacts(text: str) -> str:
    """Everyone in the hall would see a phone number or an email address that stayed in a name."""
    text = text[:LONGEST]
    for found in reversed(list(w.CONTACT.finditer(folded(text)))):
        text = f"{text[: found.start()]} {text[found.end() :]}".rstrip(_PUNCTUATION)
    return w.tidy(text)


def apply_answer(entry: Entry, text: str) -> None:
    if (answer := w.answer(text)) is None:
        entry.question = IS_COMING
    elif not answer:
        entry.left_out, entry.question = w.NOT_ATTENDING, None


def mentions_others(text: str) -> bool:
    return any(
        not _ALONE.fullmatch(party) for party in _PARTY.findall(folded(without_contacts(text)))
    )


def is_remark(text: str) -> bool:
    key = folded(text)
    return bool(w.is_group(text) or w.is_prose(text) or _PARTY.match(key) or _ANSWER.match(key))


def _split_remarks(text: str) -> tuple[str, list[str]]:
    """An aside that isn't known, as in `Robert (Bob)` or `张伟（大）`, stays in the name."""
    remarks = []
    for found in reversed(list(_BRACKETS.finditer(text, 1))):
        if is_remark(aside := found[1]):
            remarks.append(aside)
            text = w.tidy(f"{text[: found.start()]} {text[found.end() :]}")
    if starts := [x.start() for each in (_PARTY, _ANSWER) if (x := each.search(folded(text), 1))]:
        text, remarks = text[: min(starts)], [*remarks, text[min(starts) :]]
    # The separators stay in `parts`, so that "Tan, Robert" is put together as it was written.
    parts = _PART.split(text)
    for index in range(len(parts) - 1, -1, -2):
        may_be_surname = index == 0 and parts[0].isascii()  # as in "Sales, Maria"
        if len(parts) > 1 and is_remark(parts[index].strip()) and not may_be_surname:
            remarks.append(parts[index].strip())
            del parts[max(index - 1, 0) : max(index + 1, 2)]
    return "".join(parts).strip(_PUNCTUATION) or text, remarks


def _split_names(text: str) -> tuple[list[str], Message | None]:
    parts = _AND.split(text)
    names = [x for part in parts[::2] if (x := part.strip(_PUNCTUATION))] or [text]
    names = [x.replace(" ", "") if _PADDED.fullmatch(x) else x for x in names]
    if len(names) == 2 and " " not in names[0] and parts[1].strip() in ("&", "and"):
        names[0] += "".join(names[1].partition(" ")[1:])  # Ramon & Nila Tan
    if len(names) > 1:
        return names, None if set(parts[1::2]) == {"、"} else HOW_MANY
    words = list(dict.fromkeys(filter(None, map(str.strip, _PART.split(text)[::2]))))
    if ONE_NAME.fullmatch(folded(text)) or not re.fullmatch(f"[{HAN}]+", "".join(words)):
        return names, None
    if len(words) == 1 or all(map(w.looks_like_name, words)):
        return words, HOW_MANY if len(words) > 1 and re.search("[ :：]", text) else None
    return names, HOW_MANY
