"""The parts of replies that rooms and banquets have in common."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct

from domain.log.holders import Role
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
    """Where the log stands."""

    version: int
    hash: Hex32


class KeyList(Struct):
    """The Ed25519 public keys that have sealed exports here, the current one first."""

    keys: Sequence[Hex32]
    """The current key comes first."""
