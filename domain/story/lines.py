"""What the narrator says about a command."""

from collections.abc import Sequence
from typing import Any, Literal, Protocol

from msgspec import Struct

from domain.messages import Message
from domain.room.events import PlayerId
from domain.rules.dice import Dice

Kind = Literal[
    "throw", "title", "prize", "undo", "correction", "game", "ending", "turn", "seat", "room"
]


class ThrowParts(Struct, frozen=True):
    """A throw's sentence in parts, for showing as a row of a table."""

    player: PlayerId
    name: Message
    round: int
    dice: Dice
    hand: Message
    outcome: Message
    won: bool


class Line(Struct, frozen=True):
    kind: Kind
    text: Message
    target: int | None = None  # the seq of the throw that is undone or corrected
    throw: ThrowParts | None = None
    player: PlayerId | None = None  # whom its event is about
    throw_number: int | None = (
        None  # of its command's throw, or the one that is undone or corrected
    )


class Teller(Protocol):
    """A narrator of any kind of log."""

    def tell(self, command: Sequence[Any], before: Any, after: Any) -> list[Line]: ...
