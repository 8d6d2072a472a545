"""The house-rule switches, and the rulesets that preset them."""

from typing import Final, Literal, get_args

from msgspec import Struct

from domain.refusals import invalid

LowerHand = Literal[
    "nothing",
    "one_red",
    "two_reds",
    "four_of_a_kind",
    "four_of_a_kind_one_red",
    "four_of_a_kind_two_reds",
    "three_reds",
    "two_triples",
    "straight",
]
TopHand = Literal[
    "four_reds",
    "five_of_a_kind",
    "five_of_a_kind_one_red",
    "five_reds",
    "six_of_a_kind",
    "six_ones",
    "six_reds",
    "golden_flowers",
]
Hand = Literal[LowerHand, TopHand]

LOWER_HANDS: Final[tuple[LowerHand, ...]] = get_args(LowerHand)
TOP_HANDS: Final[tuple[TopHand, ...]] = get_args(TopHand)
# The other top hands are special cases of these, and fall back to them when left out.
PLAIN_TOP_HANDS: Final = ("four_reds", "five_of_a_kind", "five_reds", "six_of_a_kind")

Ruleset = Literal["xiamen", "pua_tiong_chiu"]
FourRedsTiebreak = Literal["sum", "highest_die"]
FiveOfAKindTiebreak = Literal["face", "sixth_die"]
RepeatTop = Literal["latest", "best"]


class Rules(Struct, frozen=True):
    """Every house-rule switch."""

    combined_prizes: bool
    top_order: tuple[TopHand, ...]
    four_reds_tiebreak: FourRedsTiebreak
    five_of_a_kind_tiebreak: FiveOfAKindTiebreak
    repeat_top: RepeatTop
    sweeps: tuple[TopHand, ...]
    two_triples: bool
    until_champion: bool


RULESETS: Final[dict[Ruleset, Rules]] = {
    "xiamen": Rules(
        combined_prizes=True,
        top_order=TOP_HANDS,
        four_reds_tiebreak="sum",
        five_of_a_kind_tiebreak="face",
        repeat_top="latest",
        sweeps=(),
        two_triples=False,
        until_champion=False,
    ),
    "pua_tiong_chiu": Rules(
        combined_prizes=False,
        top_order=tuple(hand for hand in TOP_HANDS if hand not in ("six_ones", "golden_flowers")),
        four_reds_tiebreak="highest_die",
        five_of_a_kind_tiebreak="face",
        repeat_top="best",
        sweeps=("six_reds",),
        two_triples=False,
        until_champion=False,
    ),
}


def check_rules(rules: Rules) -> None:
    """Refuse a combination of switches that can't be played."""
    for switch, hands in (("top_order", rules.top_order), ("sweeps", rules.sweeps)):
        if len(set(hands)) < len(hands):
            raise invalid(f"/rules/{switch}", f"List each hand only once in {switch}.")
    if missing := [hand for hand in PLAIN_TOP_HANDS if hand not in rules.top_order]:
        raise invalid("/rules/top_order", f"top_order must also list {', '.join(missing)}.")
    if unlisted := [hand for hand in rules.sweeps if hand not in rules.top_order]:
        raise invalid(
            "/rules/sweeps",
            "Only a hand in top_order can sweep. "
            f"Add {', '.join(unlisted)} there, or change sweeps.",
        )
