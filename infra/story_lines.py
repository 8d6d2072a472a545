"""A story's lines as the API gives them. The docstrings are published."""

from collections.abc import Sequence, Set
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from domain.log.chain import Instant
from domain.log.entries import BaseEntry
from domain.room.events import PlayerId
from domain.story.lines import Line
from infra.languages import Language


class StoryLine(Struct, frozen=True):
    """One or more sentences about a command."""

    seq: int
    """The `seq` of the command's first entry. A command may have several lines."""
    kind: Annotated[str, Meta(examples=["throw", "title"])]
    """Today `throw`, `title`, `prize`, `undo`, `correction`, `turn`, `game`, `ending`, `seat` or
    `room`. Show the `text` of any kind that you don't know.
    """
    text: str
    """It has players' own text in it, so show it as text. The wording may change."""
    undone: bool
    """Whether the command was a throw that has since been undone."""
    target: int | None
    """For an `undo` or a `correction`, the `seq` of that throw's lines."""
    at: Instant
    """When the command was given."""
    player: PlayerId | None
    """Who threw, won, gave, joined or left. `null` for other lines, and in a banquet's story."""
    throw: int | None
    """Which throw of the game the command made, undid or corrected, from 1. Skips and undone
    throws aren't counted. `null` for other commands.
    """


def in_words(first: BaseEntry, lines: Sequence[Line], language: Language) -> list[StoryLine]:
    """Translate the lines of the command that starts at an entry."""
    return [
        StoryLine(
            first.seq, x.kind, language(x.text), False, x.target, first.at, x.player, x.throw_number
        )
        for x in lines
    ]


def mark_undone(lines: Sequence[StoryLine], later: Set[int] = frozenset()) -> list[StoryLine]:
    """Mark the throws that these lines undo, and those at the seqs that were undone `later`."""
    undone = later | {line.target for line in lines if line.kind == "undo"}
    return [replace(line, undone=True) if line.seq in undone else line for line in lines]
