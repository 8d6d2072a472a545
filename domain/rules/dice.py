"""Six dice, and the ways people type them."""

import re
import unicodedata
from typing import Annotated

from msgspec import Meta

from domain.messages import say

Die = Annotated[int, Meta(ge=1, le=6)]
Dice = Annotated[tuple[Die, ...], Meta(min_length=6, max_length=6)]
"""Six dice, in the order thrown. The fours are the reds."""

RED = 4

# Longer text is refused without being normalised, which is slow on a long run of accents.
_MAX_TYPED = 100

_FACES = {mark: face for marks in ("123456", "⚀⚁⚂⚃⚄⚅") for face, mark in enumerate(marks, 1)}
# Phones turn hyphens into dashes, and follow a die symbol with a variation selector.
_SEPARATORS = re.compile(r"[\s,、\-\u2010-\u2015\u2212\u200b\ufe0e\ufe0f\ufeff]")


def parse_dice(typed: str) -> Dice:
    """Read dice such as "441256", "4，4，1，2，5，6" or "⚃⚃⚀⚁⚄⚅". Raises ValueError."""
    marks = _SEPARATORS.sub("", typed)
    if len(marks) <= _MAX_TYPED:
        marks = _SEPARATORS.sub("", unicodedata.normalize("NFKC", marks))
    for mark in marks:
        if mark not in _FACES:
            raise ValueError(
                say("{mark!r} is not on a die. Type six numbers from 1 to 6.", mark=mark)
            )
    if len(marks) != 6:
        raise ValueError(say("A throw is six dice, and this has {count}.", count=len(marks)))
    return tuple(_FACES[mark] for mark in marks)
