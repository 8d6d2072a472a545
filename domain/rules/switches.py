"""The house-rule switches, and the rulesets that preset them."""

from typing import Annotated, Final, Literal, get_args

from msgspec import Meta

from domain.messages import say
from domain.refusals import invalid
from domain.revisions import Since, Stored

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
"""A hand that contends for the top prize."""
Hand = Literal[LowerHand, TopHand]
"""What six dice make. A room's rulebook names the hands that its rules have."""

LOWER_HANDS: Final[tuple[LowerHand, ...]] = get_args(LowerHand)
TOP_HANDS: Final[tuple[TopHand, ...]] = get_args(TopHand)
# The other top hands are special cases of these, and fall back to them when left out.
PLAIN_TOP_HANDS: Final = ("four_reds", "five_of_a_kind", "five_reds", "six_of_a_kind")

Ruleset = Literal["xiamen", "pua_tiong_chiu"]
"""A preset of house rules: as in `xiamen`, or the Chinese-Filipino `pua_tiong_chiu`."""
FourRedsTiebreak = Literal["sum", "highest_die"]
"""Compare the `sum` of the other two dice, or the `highest_die` and then the other."""
FiveOfAKindTiebreak = Literal["face", "sixth_die"]
"""Compare the `face` and then the sixth die, or the `sixth_die` alone."""
RepeatTop = Literal["latest", "best"]
"""Which of a player's top hands counts: the `latest`, even if worse, or their `best`."""


ClosingRule = Literal["none", "finish_round", "one_more_round", "one_more_each", "until_unbeaten"]
"""What is still played once the table is done: `none` of it, the rest of this round
(`finish_round`) or of the next too (`one_more_round`), a turn for each active player
(`one_more_each`), or one for each but the champion, afresh whenever the title passes
(`until_unbeaten`).
"""
VoidPenalty = Literal["turn", "none", "next_turn_too"]
"""A void throw costs that `turn`, `none` as the player throws again, or their `next_turn_too`."""


MAX_DAYS_OF_ROUNDS: Final = 90


class FreeTurns(Stored, frozen=True):
    """There is no turn: any active player throws when they like, in rounds."""

    throws_each: Annotated[int, Meta(ge=1, le=1000)] | None
    """The throws that a round gives each player. `null` is no limit."""
    round_seconds: Annotated[int, Meta(ge=10, le=86_400)] | None
    """The clock ends each round after this long, and `max_rounds` is required. If `null`, a round
    ends when every active player has used their throws.
    """

    @property
    def is_endless(self) -> bool:
        """Whether neither throws nor time end a round."""
        return not (self.throws_each or self.round_seconds)


class Rules(Stored, frozen=True, omit_defaults=True):
    """The house rules as a log has them. An optional switch is left out at its default."""

    combined_prizes: bool
    """Whether four or five alike also win for their reds."""
    top_order: tuple[TopHand, ...]
    """The top hands, lowest first, each once. `four_reds`, `five_of_a_kind`, `five_reds` and
    `six_of_a_kind` must be among them.
    """
    four_reds_tiebreak: FourRedsTiebreak
    """How two hands of four reds compare."""
    five_of_a_kind_tiebreak: FiveOfAKindTiebreak
    """How two hands of five of a kind compare."""
    repeat_top: RepeatTop
    """Which hand counts for a player who throws a second top hand."""
    sweeps: tuple[TopHand, ...]
    """Hands from `top_order` that end the game and take all that is on the table."""
    two_triples: bool
    """Whether three alike twice wins a `straight` prize."""
    until_champion: bool
    """Whether play goes on, with the lower prizes gone, until someone has a top hand."""
    closing: Annotated[ClosingRule, Since(2)] = "none"
    """What is played once no lower prize is left, and there is a champion if one is needed.
    Default: `none`.
    """
    max_rounds: Annotated[int, Meta(ge=1, le=1000), Since(2)] | None = None
    """The game ends when this round is over, whatever is left. `null`, the default, is no limit."""
    void_penalty: Annotated[VoidPenalty, Since(2)] = "turn"
    """What a die out of the bowl costs. Default: `turn`."""
    free_turns: Annotated[FreeTurns, Since(3)] | None = None
    """Replaced as a whole. With `null`, the default, the bowl goes round the table."""

    @property
    def needs_champion(self) -> bool:
        return self.until_champion or self.closing == "until_unbeaten"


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
            raise invalid(
                f"/rules/{switch}", say("List each hand only once in {switch}.", switch=switch)
            )
    if missing := [hand for hand in PLAIN_TOP_HANDS if hand not in rules.top_order]:
        raise invalid(
            "/rules/top_order",
            say("top_order must also list {choices}.", choices=", ".join(missing)),
        )
    if unlisted := [hand for hand in rules.sweeps if hand not in rules.top_order]:
        raise invalid(
            "/rules/sweeps",
            say(
                "Only a hand in top_order can sweep. Add {choices} there, or change sweeps.",
                choices=", ".join(unlisted),
            ),
        )
    if rules.free_turns:
        _check_free_turns(rules, rules.free_turns.round_seconds)


def _check_free_turns(rules: Rules, round_seconds: int | None) -> None:
    for switch, value in (("closing", rules.closing), ("void_penalty", rules.void_penalty)):
        if value in ("one_more_each", "until_unbeaten", "next_turn_too"):
            detail = say("{value} needs an order of turns, and free turns have none.", value=value)
            raise invalid(f"/rules/{switch}", detail)
    if round_seconds is None:
        return
    if rules.max_rounds is None:
        raise invalid("/rules/max_rounds", say("Say how many rounds the clock is to run for."))
    if rules.max_rounds * round_seconds > MAX_DAYS_OF_ROUNDS * 86_400:
        raise invalid(
            "/rules/max_rounds",
            say("The rounds can last up to {days} days in all.", days=MAX_DAYS_OF_ROUNDS),
        )
