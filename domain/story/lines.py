"""What the narrator says about a command."""

from typing import Literal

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
