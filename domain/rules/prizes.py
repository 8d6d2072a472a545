"""The six kinds of prize."""

from collections.abc import Mapping
from typing import Final, Literal, get_args

Prize = Literal["one_red", "two_reds", "four_of_a_kind", "three_reds", "straight", "top"]
"""A kind of prize, lowest first. All but `top` are lower prizes, won on the spot."""
Tally = Mapping[Prize, int]
"""A count of each kind of prize."""

PRIZES: Final[tuple[Prize, ...]] = get_args(Prize)  # lowest first
LOWER_PRIZES: Final = PRIZES[:-1]

NO_PRIZES: Final[Tally] = dict.fromkeys(PRIZES, 0)
DEFAULT_STOCK: Final[Tally] = dict(zip(PRIZES, (32, 16, 8, 4, 2, 1), strict=True))
MAX_STOCK: Final = 500


def add(tally: Tally, prize: Prize, count: int) -> Tally:
    return {**tally, prize: tally[prize] + count}


def has_lower_prize(tally: Tally) -> bool:
    return any(tally[prize] > 0 for prize in LOWER_PRIZES)
