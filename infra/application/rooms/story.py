"""A page of a room's story."""

from collections.abc import Iterator
from contextlib import aclosing
from itertools import takewhile
from typing import Final, NamedTuple

from domain.room.events import ThrowUndone
from domain.room.state import Room
from domain.story.narrator import Narrator
from infra.application.rooms.queries import RoomQueries
from infra.languages import Language

# At up to 4 bytes a character, this keeps a page's text within 512 KiB.
_MAX_CHARACTERS: Final = 128 * 1024


class ToldLine(NamedTuple):
    seq: int
    kind: str
    text: str
    target: int | None


class Story(NamedTuple):
    lines: list[ToldLine]
    undone: set[int]  # the seqs of those lines that have been undone, even after this page
    next: int
    version: int


async def read_story(
    room: RoomQueries, language: Language, *, after: int, limit: int, game: int | None, wait: int
) -> Story:
    """A page holds whole commands, so the first command's lines may exceed the limit."""
    if game is not None:
        after = max(after, room.span_of(game)[0])
    room.keep_recent_states()
    if wait and after == room.state.version and game in (None, room.state.game):
        await room.wait_for_entries(wait)
    room.require_within_log(after)
    version = room.state.version if game is None else room.span_of(game)[1]

    narrator, lines, undone = Narrator(), list[ToldLine](), set[int]()
    characters, reached = 0, None
    async with aclosing(room.commands(after=after, through=version)) as commands:
        async for command, before, state in commands:
            told = [
                ToldLine(command[0].seq, line.kind, language(line.text), line.target)
                for line in narrator.tell(command, before, state)
            ]
            characters += sum(len(line.text) for line in told)
            if lines and (len(lines) + len(told) > limit or characters > _MAX_CHARACTERS):
                break
            lines += told
            reached = state
            if isinstance(event := command[0].event, ThrowUndone):
                undone.add(event.throw_seq)
    if reached is None:
        return Story([], undone, version, version)
    # A throw that stood at the end of this page may have been undone since.
    if standing := set(_throws_after(after, reached)):
        latest = reached
        if reached.version < room.span_of(reached.game)[1]:
            latest = await room.game(reached.game)
        undone |= standing.difference(_throws_after(after, latest))
    return Story(lines, undone, reached.version, version)


def _throws_after(seq: int, room: Room) -> Iterator[int]:
    """The seqs of the game's later throws that haven't been undone."""
    return takewhile(lambda each: each > seq, (throw.seq for throw in room.throws or ()))
