"""A game's throws that haven't been undone, kept so that they can be undone one by one."""

from collections.abc import Iterator
from typing import Final

from msgspec import Struct

from domain.room.claims import Claims
from domain.room.events import PlayerId
from domain.rules.prizes import Prize

_BLOCK: Final = 32


class Throw(Struct, frozen=True, gc=False):
    """A roll, void or skip, with the data needed to undo it."""

    seq: int
    line: bytes
    player: PlayerId
    round: int
    skipped: bool
    won: tuple[Prize, ...]
    claims_before: Claims


class ThrowStack(Struct, frozen=True):
    """An immutable stack with constant-time push and pop.

    It is a linked list of blocks, not of single throws, because the garbage collector visits every
    node in every cached room and pauses the whole process while it does.
    """

    block: tuple[Throw, ...]  # oldest first, and never empty
    below: "ThrowStack | None"

    def __iter__(self) -> Iterator[Throw]:
        """Newest first."""
        stack: ThrowStack | None = self
        while stack:
            yield from reversed(stack.block)
            stack = stack.below


def push(stack: ThrowStack | None, throw: Throw) -> ThrowStack:
    if stack and len(stack.block) < _BLOCK:
        return ThrowStack((*stack.block, throw), stack.below)
    return ThrowStack((throw,), stack)


def pop(stack: ThrowStack) -> ThrowStack | None:
    return ThrowStack(stack.block[:-1], stack.below) if len(stack.block) > 1 else stack.below
