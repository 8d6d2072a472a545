"""The verdicts on a log or a pair of them, and which of several counts."""

from collections.abc import Collection
from typing import Final, Literal, get_args

LogVerdict = Literal["unreadable", "unsound", "consistent", "sound"]
"""A `sound` log passes every check, and something vouches for it. A `consistent` one only passes
them. An `unsound` one fails a check, and an `unreadable` file is no export.
"""
Verdict = Literal["unreadable", "unsound", "different_rooms", "parted", "consistent", "sound"]
_GRAVEST_FIRST: Final[tuple[Verdict, ...]] = get_args(Verdict)


def verdict_on(*, has_fault: bool, vouched_for: bool) -> LogVerdict:
    """Anyone can make up a log that keeps every rule, so that alone doesn't make it sound."""
    if has_fault:
        return "unsound"
    return "sound" if vouched_for else "consistent"


def gravest(found: Collection[str | None]) -> Verdict:
    """Return the verdict on a pair, given each log's and how the two relate."""
    return next(verdict for verdict in _GRAVEST_FIRST if verdict in found)
