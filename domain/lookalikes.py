"""Which names people would take for the same."""

import re
from functools import lru_cache
from typing import Final

from domain.text import CACHED_NAMES, name_key

_PICTOGRAPH: Final = r"[\u2190-\u2bff\U0001f000-\U0001faff]"
# The first two alternatives are kept, as they change which emoji is drawn: a joiner between two
# pictographs, and the tags of a flag such as Scotland's. The third is Unicode's
# Default_Ignorable_Code_Point, less the fillers.
_INVISIBLE: Final = re.compile(
    rf"({_PICTOGRAPH})\ufe0f?(\u200d)(?={_PICTOGRAPH})"
    r"|(\U0001f3f4[\U000e0020-\U000e007e]+\U000e007f)"
    r"|[\u00ad\u034f\u061c\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u2060-\u206f\ufe00-\ufe0f\ufeff"
    r"\ufff0-\ufff8\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)
# Drawn as a space in some fonts, and as nothing in others.
_FILLER: Final = re.compile(r"[\u115f\u1160\u2800\u3164\uffa0]")
# Phones replace the plain forms of these as people type.
_PUNCTUATION: Final = str.maketrans("‘’ʼ“”‐‑‒–—−", "'''\"\"------")
# Cyrillic and Greek letters, and the Latin ones that they are drawn like.
_AS_LATIN: Final = str.maketrans(
    "АВЕКМНОРСТХІЈЅаеорсухіјѕ" + "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧο",
    "ABEKMHOPCTXIJSaeopcyxijs" + "ABEZHIKMNOPTYXo",
)


@lru_cache(maxsize=CACHED_NAMES)
def lookalike_keys(name: str) -> frozenset[str]:
    """Two names look alike if they have a key in common."""
    visible = _INVISIBLE.sub(r"\1\2\3", name).translate(_PUNCTUATION)
    spellings = {_FILLER.sub(drawn_as, visible) for drawn_as in ("", " ")}
    spellings |= {spelling.translate(_AS_LATIN) for spelling in spellings}
    return frozenset(" ".join(name_key(spelling).split()) for spelling in spellings)
