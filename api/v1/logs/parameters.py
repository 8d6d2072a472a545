"""The query parameters with which any log is read."""

import re
from typing import Any, Final, Self

from api.http.parameters import Flag, Text, WholeNumber, malformed
from domain.log.state import LogState
from domain.messages import say

NOW: Final = -1


class At(WholeNumber):
    """An entry's `seq`."""

    name, minimum = "at", 1


class SeqOrNow(WholeNumber):
    @classmethod
    def parse(cls, text: str) -> Self:
        return cls(NOW) if text == "now" else super().parse(text)

    @classmethod
    def schema(cls) -> dict[str, Any]:
        return {"oneOf": [super().schema(), {"type": "string", "const": "now"}]}


class After(SeqOrNow):
    """The `seq` of the last entry that you have, or `now` to skip the history."""

    name, default = "after", 0

    @staticmethod
    def cursor(after: int | None, log: LogState) -> int:
        return log.version if after == NOW else after or 0


class Limit(WholeNumber):
    """The most entries to return. A page of very large entries has fewer."""

    name, minimum, maximum, default = "limit", 1, 1000, 500


class Wait(WholeNumber):
    """Seconds to wait if there is nothing new. The page is empty if nothing comes."""

    name, maximum, default = "wait", 30, 0


class WithRoom(Flag):
    """Also give the `room` or `banquet`, as it is now."""

    name = "state"


class Hash(Text):
    """The `hash` of the entry at `after`. With it, you are told if a restore has replaced that."""

    name = "hash"

    @classmethod
    def parse(cls, text: str) -> Self:
        if text and not re.fullmatch("[0-9a-fA-F]{64}", text):
            raise malformed(
                say("hash must be an entry's 64 hex digits, not {text!r}.", text=text[:70])
            )
        return cls(text.lower())
