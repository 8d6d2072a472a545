"""Any log in words, a page at a time, forwards or from its end."""

from collections import deque
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from typing import Any, Final, NamedTuple

from cachetools import LRUCache
from msgspec import Struct

from domain.log.state import LogState
from infra.application.logs.queries import LogQueries
from infra.languages import Language
from infra.story_lines import StoryLine, in_words, mark_undone

# At up to 4 bytes a character, this keeps a page's text within 512 KiB.
_MAX_CHARACTERS: Final = 128 * 1024
_CACHED_LINES: Final = 20_000


class StoryPage(Struct, frozen=True):
    """A page of the story. It has all of a command's lines or none of them."""

    lines: Sequence[StoryLine]
    """Oldest first."""
    next: int
    """The `after` for the following page. With `game`, it is never past that game's end."""
    version: int
    """The log's version or, with `game`, the last version in that game."""
    previous: int | None
    """The `before` for the preceding page. `null` at the beginning."""


class Query(NamedTuple):
    """A page of the part of a log that follows version `start` and ends at `end`."""

    start: int
    end: int
    limit: int
    after: int = 0
    before: int | None = None  # If given, the page is the last one before this seq.


class _Told(NamedTuple):
    """One command."""

    seq: int
    lines: list[StoryLine]
    state: LogState


class Stories:
    """Caches pages, as the phones that open a room at the same moment all ask for the same one."""

    def __init__(self) -> None:
        self._pages: LRUCache[tuple[str, str, Query], StoryPage] = LRUCache(
            _CACHED_LINES, getsizeof=_size
        )

    async def page(self, log: LogQueries[Any], language: Language, query: Query) -> StoryPage:
        """A page holds whole commands, so one command's lines may exceed the limit."""
        log.keep_recent_states()
        key = log.state.hash, language.tag, query
        if page := self._pages.get(key):
            log.charge(rows=len(page.lines))
            return page
        page = await _read(log, language, query)
        if page.lines and _size(page) <= _CACHED_LINES:
            self._pages[key] = page
        return page


def _size(page: StoryPage) -> int:
    """A long line counts as several."""
    return sum(1 + len(line.text) // 200 for line in page.lines)


async def _read(log: LogQueries[Any], language: Language, query: Query) -> StoryPage:
    if query.before is None:
        after = max(query.after, query.start)
        told = await _first_commands(log, language, after, query)
    else:
        after, told = await _last_commands(log, language, query.before, query)
    previous = after + 1 if after > query.start else None
    if not told:
        return StoryPage([], query.end if query.before is None else after, query.end, previous)
    reached = told[-1].state
    lines = [line for command in told for line in command.lines]
    lines = mark_undone(lines, await log.throws_undone_since(reached, after))
    return StoryPage(lines, reached.version, query.end, previous)


async def _first_commands(
    log: LogQueries[Any], language: Language, after: int, query: Query
) -> list[_Told]:
    told, fill = list[_Told](), _Fill(query.limit)
    async with aclosing(_commands(log, language, after, query.end)) as commands:
        async for command in commands:
            fill.count(command, +1)
            if told and command.lines and fill.overflows:
                break
            told.append(command)
    return told


async def _last_commands(
    log: LogQueries[Any], language: Language, before: int, query: Query
) -> tuple[int, list[_Told]]:
    """Return the version that they follow, and the commands.

    A log can only be told forwards, so this starts further and further back until a page is full.
    """
    entries = 4 * query.limit
    while True:
        after = max(query.start, min(before - 1, query.end) - entries)
        told, fill, is_full = deque[_Told](), _Fill(query.limit), False
        async with aclosing(_commands(log, language, after, query.end)) as commands:
            async for command in commands:
                if command.seq >= before:
                    break
                told.append(command)
                fill.count(command, +1)
                while command.lines and len(told) > 1 and fill.overflows:
                    fill.count(told.popleft(), -1)
                    after, is_full = told[0].seq - 1, True
        if is_full or after == query.start:
            return after, list(told)
        entries *= 8


class _Fill:
    """How full a page is."""

    def __init__(self, limit: int) -> None:
        self._lines_left, self._characters_left = limit, _MAX_CHARACTERS

    @property
    def overflows(self) -> bool:
        return self._lines_left < 0 or self._characters_left < 0

    def count(self, command: _Told, sign: int) -> None:
        self._lines_left -= sign * len(command.lines)
        self._characters_left -= sign * sum(len(line.text) for line in command.lines)


async def _commands(
    log: LogQueries[Any], language: Language, after: int, through: int
) -> AsyncGenerator[_Told, None]:
    """Yield the commands that have any lines, and the last one in any case."""
    narrator = log.narrator()
    async with aclosing(log.commands(after=after, through=through)) as commands:
        async for entries, before, state in commands:
            lines = in_words(entries[0], narrator.tell(entries, before, state), language)
            if lines or state.version == through:
                yield _Told(entries[0].seq, lines, state)
