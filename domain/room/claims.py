"""The contest for the top prize."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from domain.room.events import PlayerId, RollRecorded
from domain.rules.dice import Dice
from domain.rules.switches import Hand, Rules

BehindOn = Literal["hand", "tiebreak", "order"]
"""A lower `hand`, the same hand with a lower `tiebreak`, or an equal one later in `order`."""


class Claim(Struct, frozen=True):
    player: PlayerId
    roll_seq: int
    dice: Dice
    hand: Hand
    rank: int


# Best first, and at most one for each player.
Claims = tuple[Claim, ...]


def claims_after(claims: Claims, roll: RollRecorded, roll_seq: int, rules: Rules) -> Claims:
    if roll.rank is None:
        return claims
    own = next((claim for claim in claims if claim.player == roll.player), None)
    if own and rules.repeat_top == "best" and own.rank >= roll.rank:
        return claims
    standing = [claim for claim in claims if claim is not own]
    standing.append(Claim(roll.player, roll_seq, roll.dice, roll.hand, roll.rank))
    return tuple(sorted(standing, key=lambda claim: (-claim.rank, claim.roll_seq)))


def behind_on(claim: Claim, above: Claim) -> BehindOn:
    if claim.hand != above.hand:
        return "hand"
    return "tiebreak" if claim.rank != above.rank else "order"


def standings(claims: Claims) -> Iterator[tuple[Claim, BehindOn | None]]:
    """Each claim, with why it trails the one above."""
    for place, claim in enumerate(claims):
        yield claim, behind_on(claim, claims[place - 1]) if place else None
