"""The table of hands. It comes from judging every throw, so it agrees with play."""

from collections import Counter
from itertools import combinations_with_replacement
from math import factorial, prod
from typing import NamedTuple

from domain.rules.dice import RED, Dice
from domain.rules.hands import Judgement, judge
from domain.rules.prizes import Prize
from domain.rules.switches import LOWER_HANDS, Hand, Rules


class HandRow(NamedTuple):
    id: Hand
    example: Dice
    prizes: tuple[Prize, ...]
    top: bool
    ways: int  # of the 46,656 throws


def hands_under(rules: Rules) -> list[HandRow]:
    """Return the hands that these rules have, lowest first."""
    throws: dict[Hand, list[Judgement]] = {hand: [] for hand in (*LOWER_HANDS, *rules.top_order)}
    for dice in combinations_with_replacement(range(1, 7), 6):
        judgement = judge(dice, rules)
        throws[judgement.hand].append(judgement)
    return [_describe(judgements) for judgements in throws.values() if judgements]


def _describe(throws: list[Judgement]) -> HandRow:
    # The clearest example shows no pattern besides the hand's own, and few ones,
    # which are painted red like fours and could be mistaken for them.
    clearest = min(throws, key=lambda t: (len(t.prizes), -len(set(t.dice)), t.dice.count(1)))
    return HandRow(
        id=clearest.hand,
        example=_scoring_dice_first(clearest),
        prizes=clearest.prizes,
        top=clearest.rank is not None,
        ways=sum(_orderings(throw.dice) for throw in throws),
    )


def _scoring_dice_first(throw: Judgement) -> Dice:
    dice = throw.dice
    if throw.hand == "straight":
        return dice
    return tuple(sorted(dice, key=lambda die: (dice.count(die) < 4, die != RED)))


def _orderings(dice: Dice) -> int:
    return factorial(6) // prod(map(factorial, Counter(dice).values()))
