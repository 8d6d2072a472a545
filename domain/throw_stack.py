"""The throws that stand in a game, kept so that they can be undone one by one."""

from collections.abc import Iterator
from typing import Final

from msgspec import Struct

from domain.claims import Claims
from domain.events import PlayerId
from domain.prizes import Prize

_BLOCK: Final = 32


class Throw(Struct, frozen=True, gc=False):
    """A roll, void or skip, with what undoing it takes."""

    seq: int
    line: bytes
    player: PlayerId
    round: int
    skipped: bool
    won: tuple[Prize, ...]
    claims_before: Claims


class ThrowStack(Struct, frozen=True):
    """Immutable, and no dearer to push or pop as it grows.

    It links blocks rather than single throws. The garbage collector walks every link in every
    cached room, and stops the whole process while it does.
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
