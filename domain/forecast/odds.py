"""How many of the 46,656 throws do each thing that matters to the length of a game."""

from collections import Counter
from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from math import factorial, prod
from typing import Final

from msgspec import Struct

from domain.rules.dice import Dice
from domain.rules.hands import judge
from domain.rules.prizes import Prize
from domain.rules.switches import Rules

ALL_THROWS: Final = 6**6

# How many throws win each combination of lower prizes. Those that win none are under ().
Wins = Mapping[tuple[Prize, ...], int]


class Odds(Struct, frozen=True):
    without_sweeps: Wins
    without_top_hands: Wins
    ranks: Mapping[int, int]  # how many throws have each rank, lowest first, without sweeps
    sweep_ranks: Mapping[int, int]

    @property
    def sweep(self) -> float:
        """The chance that a throw sweeps."""
        return sum(self.sweep_ranks.values()) / ALL_THROWS

    @property
    def top_hand(self) -> float:
        """The chance that a throw is a top hand, if it doesn't sweep."""
        return sum(self.ranks.values()) / sum(self.without_sweeps.values())

    @property
    def lower_hand(self) -> float:
        """The chance that a throw is no top hand of any kind."""
        return sum(self.without_top_hands.values()) / ALL_THROWS

    def beats(self, rank: int) -> float:
        """Return the chance that a throw ranks higher."""
        every_rank = (*self.ranks.items(), *self.sweep_ranks.items())
        return sum(ways for other, ways in every_rank if other > rank) / ALL_THROWS


@lru_cache(maxsize=64)
def odds_under(rules: Rules) -> Odds:
    lower: Counter[tuple[Prize, ...]] = Counter()
    top: Counter[tuple[Prize, ...]] = Counter()
    ranks: Counter[int] = Counter()
    sweep_ranks: Counter[int] = Counter()
    for dice, ways in _distinct_throws():
        throw = judge(dice, rules)
        if throw.rank is None:
            lower[throw.prizes] += ways
        elif throw.hand in rules.sweeps:
            sweep_ranks[throw.rank] += ways
        else:
            top[throw.prizes] += ways
            ranks[throw.rank] += ways
    return Odds(lower + top, lower, dict(sorted(ranks.items())), sweep_ranks)


@cache
def _distinct_throws() -> list[tuple[Dice, int]]:
    """Each throw in ascending order, and how many ways its dice can be ordered."""
    return [
        (dice, factorial(6) // prod(factorial(dice.count(face)) for face in set(dice)))
        for dice in combinations_with_replacement(range(1, 7), 6)
    ]
