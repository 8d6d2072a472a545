"""The parts of replies that rooms and banquets have in common."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct

from domain.log.chain import Instant
from domain.log.holders import Role
from domain.room.events import PlayerId
from domain.rules.fair_dice import Hex32

CodeText = Annotated[str, Meta(extra_json_schema={"pattern": "^[0-9A-HJKMNP-TV-Z]{10}$"})]


class HelperView(Struct):
    """A scorer or a cohost."""

    id: str
    """`h1`, `h2` and so on, or `c1` in a banquet. It is their entries' `actor`. Never reused."""
    role: Role
    label: str | None
    """What the helper is called. Show it as text."""


class Heartbeat(Struct):
    """Where the log stands, and the time."""

    version: int
    hash: Hex32
    time: Instant
    """The server's time. Count down to deadlines by it, as a phone's own clock may be wrong."""


class Me(Struct):
    """Who the caller is, and what they have the right to do."""

    actor: str
    """The `actor` of the caller's entries: `host`, a helper's or player's id, or `guest`."""
    player: PlayerId | None
    """The player whom the token acts for. `null` for any other caller."""
    may: Sequence[str]
    """The `operationId` of each command that the caller has the right to, if only for their own
    seat. It can still be refused for another reason, such as the stage of the game.
    """


class KeyList(Struct):
    """The Ed25519 public keys that have sealed exports here, the current one first."""

    keys: Sequence[Hex32]
    """The current key comes first."""
