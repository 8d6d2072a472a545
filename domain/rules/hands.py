"""What a throw is, and what it is worth."""

from typing import Final

from msgspec import Struct

from domain.rules.dice import RED, Dice
from domain.rules.prizes import Prize
from domain.rules.switches import Hand, LowerHand, Rules, TopHand

# Greater than any tiebreak, so that a tiebreak never lifts a hand above the next one.
_RANKS_PER_HAND: Final = 100

_WINS: Final[dict[LowerHand, tuple[Prize, ...]]] = {
    "nothing": (),
    "one_red": ("one_red",),
    "two_reds": ("two_reds",),
    "four_of_a_kind": ("four_of_a_kind",),
    "four_of_a_kind_one_red": ("four_of_a_kind", "one_red"),
    "four_of_a_kind_two_reds": ("four_of_a_kind", "two_reds"),
    "three_reds": ("three_reds",),
    "two_triples": ("straight",),
    "straight": ("straight",),
}
_BY_REDS: Final[tuple[LowerHand, ...]] = ("nothing", "one_red", "two_reds", "three_reds")
_FOUR_ALIKE_BY_REDS: Final[tuple[LowerHand, ...]] = (
    "four_of_a_kind",
    "four_of_a_kind_one_red",
    "four_of_a_kind_two_reds",
)


class Judgement(Struct, frozen=True):
    """A throw's hand, the lower prizes it wins at once and, for a top hand, its rank."""

    dice: Dice
    hand: Hand
    prizes: tuple[Prize, ...]
    """The lower prizes that the hand wins at once, if any are left."""
    rank: int | None


def judge(dice: Dice, rules: Rules) -> Judgement:
    face = max(dice, key=dice.count)
    alike = dice.count(face)
    others = sorted([die for die in dice if die != face], reverse=True)

    if alike >= 5 or (alike == 4 and face == RED):
        top, tiebreak = _top_hand(face, others, rules)
        rank = (rules.top_order.index(top) + 1) * _RANKS_PER_HAND + tiebreak
        one_red_too = rules.combined_prizes and others == [RED]
        return Judgement(dice, top, ("one_red",) if one_red_too else (), rank)

    lower = _lower_hand(alike, len(set(dice)), dice.count(RED), rules)
    return Judgement(dice, lower, _WINS[lower], None)


def _lower_hand(alike: int, faces: int, reds: int, rules: Rules) -> LowerHand:
    if faces == 6:
        return "straight"
    if alike == 3 and faces == 2 and rules.two_triples:
        return "two_triples"
    if alike == 4:
        return _FOUR_ALIKE_BY_REDS[reds] if rules.combined_prizes else "four_of_a_kind"
    return _BY_REDS[reds]


def _top_hand(face: int, others: list[int], rules: Rules) -> tuple[TopHand, int]:
    """Name the hand and its tiebreak. `others` are the dice that don't show `face`, high first."""
    listed = rules.top_order
    match others:
        case []:
            if face == RED and "six_reds" in listed:
                return "six_reds", 0
            if face == 1 and "six_ones" in listed:
                return "six_ones", 0
            return "six_of_a_kind", face
        case [sixth] if face == RED:
            return "five_reds", sixth
        case [sixth]:
            tiebreak = face * 10 + sixth if rules.five_of_a_kind_tiebreak == "face" else sixth
            if sixth == RED and "five_of_a_kind_one_red" in listed:
                return "five_of_a_kind_one_red", tiebreak
            return "five_of_a_kind", tiebreak
        case [1, 1] if "golden_flowers" in listed:
            return "golden_flowers", 0
        case _:
            high, low = others
            return "four_reds", high + low if rules.four_reds_tiebreak == "sum" else high * 10 + low
