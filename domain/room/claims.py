"""The contest for the top prize."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from domain.room.events import ChampionChanged, Event, PlayerId, ScoredRoll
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


def claim_of(claims: Claims, player: PlayerId) -> Claim | None:
    for claim in claims:
        if claim.player == player:
            return claim
    return None


def as_claim(player: PlayerId, roll: ScoredRoll | None) -> Claim | None:
    if roll is None or roll.rank is None:
        return None
    return Claim(player, roll.roll_seq, roll.dice, roll.hand, roll.rank)


def with_claim(claims: Claims, player: PlayerId, claim: Claim | None) -> Claims:
    """Replace or remove a player's claim."""
    updated = [other for other in claims if other.player != player] + ([claim] if claim else [])
    return tuple(sorted(updated, key=lambda each: (-each.rank, each.roll_seq)))


def claims_after(claims: Claims, player: PlayerId, roll: ScoredRoll, rules: Rules) -> Claims:
    if (claim := as_claim(player, roll)) is None:
        return claims
    own = claim_of(claims, player)
    if own and rules.repeat_top == "best" and own.rank >= claim.rank:
        return claims
    return with_claim(claims, player, claim)


def title_change(before: Claims, after: Claims) -> list[Event]:
    """Return a ChampionChanged if another roll now leads."""
    previous, previous_seq = (before[0].player, before[0].roll_seq) if before else (None, None)
    player, roll_seq = (after[0].player, after[0].roll_seq) if after else (None, None)
    return [] if roll_seq == previous_seq else [ChampionChanged(player, roll_seq, previous)]


def behind_on(claim: Claim, above: Claim) -> BehindOn:
    if claim.hand != above.hand:
        return "hand"
    return "tiebreak" if claim.rank != above.rank else "order"


def standings(claims: Claims) -> Iterator[tuple[Claim, BehindOn | None]]:
    """Each claim, with why it trails the one above."""
    for place, claim in enumerate(claims):
        yield claim, behind_on(claim, claims[place - 1]) if place else None
