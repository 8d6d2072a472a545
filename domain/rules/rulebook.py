"""The table of hands and prizes. It comes from judging every throw, so it agrees with play."""

from collections import Counter
from functools import lru_cache
from itertools import combinations_with_replacement
from math import factorial, prod

from msgspec import Struct

from domain.rules.dice import RED, Dice
from domain.rules.hands import Judgement, judge
from domain.rules.names import HAND_NAMES, PRIZE_NAMES, Names
from domain.rules.prizes import Prize
from domain.rules.switches import LOWER_HANDS, Hand, Rules, Ruleset


class RulebookHand(Struct, frozen=True):
    """A hand, the lower prizes it wins at once, and how many of the 46,656 throws make it."""

    id: Hand
    """The hand."""
    names: Names
    example: Dice
    """Dice that make it."""
    prizes: tuple[Prize, ...]
    """The lower prizes that it wins at once."""
    top: bool
    """Whether it contends for the top prize."""
    ways: int
    """How many of the 46,656 throws make it."""


class RulebookPrize(Struct, frozen=True):
    """A kind of prize."""

    id: Prize
    """The prize."""
    names: Names


class Rulebook(Struct, frozen=True):
    """The hands and prizes under one set of rules, lowest first."""

    hands: tuple[RulebookHand, ...]
    """The hands that these rules have, lowest first."""
    prizes: tuple[RulebookPrize, ...]
    """The six prizes, lowest first."""


@lru_cache(maxsize=64)
def rulebook(ruleset: Ruleset, rules: Rules) -> Rulebook:
    throws: dict[Hand, list[Judgement]] = {hand: [] for hand in (*LOWER_HANDS, *rules.top_order)}
    for dice in combinations_with_replacement(range(1, 7), 6):
        judgement = judge(dice, rules)
        throws[judgement.hand].append(judgement)
    return Rulebook(
        hands=tuple(_describe(judgements) for judgements in throws.values() if judgements),
        prizes=tuple(RulebookPrize(*named) for named in PRIZE_NAMES[ruleset].items()),
    )


def _describe(throws: list[Judgement]) -> RulebookHand:
    # The clearest example shows no pattern besides the hand's own, and few ones,
    # which are painted red like fours and could be mistaken for them.
    clearest = min(throws, key=lambda t: (len(t.prizes), -len(set(t.dice)), t.dice.count(1)))
    return RulebookHand(
        id=clearest.hand,
        names=HAND_NAMES[clearest.hand],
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
