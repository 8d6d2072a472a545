"""Which of many counts are too high for chance, allowing for how many were looked at."""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping
from itertools import accumulate
from operator import neg
from typing import NamedTuple, TypeVar

K = TypeVar("K")


class Count(NamedTuple):
    """Something came up `seen` times in `tries`, and by chance it does so in a `share` of them."""

    seen: int
    tries: int
    share: float


class Odds(NamedTuple):
    alone: float  # the chance of at least this count
    anywhere: float  # at most the chance that any of the counts would be as unlikely


def standing_out(counts: Mapping[K, Count], limit: float) -> dict[K, Odds]:
    """Return the unlikely counts, least likely first. If only chance is at work, the probability
    that any is returned is at most `limit`.

    This is Bonferroni's correction for discrete tests (Westfall and Wolfinger, 1997). Each count
    adds only the chance that it could really have been as unlikely, so a table with two typos
    doesn't dilute the evidence from a table with ten.
    """
    distributions = Counter((count.tries, count.share) for count in counts.values())
    tails = {each: _tail(*each) for each in distributions}
    chances = {key: tails[x.tries, x.share][x.seen] for key, x in counts.items()}
    found = {}
    for key in sorted(chances, key=chances.__getitem__):
        anywhere = sum(
            number * tails[each][bisect_left(tails[each], -chances[key], key=neg)]
            for each, number in distributions.items()
        )
        if anywhere > limit:
            break
        found[key] = Odds(chances[key], anywhere)
    return found


def _tail(tries: int, share: float) -> list[float]:
    """Return the binomial chance of at least 0, of at least 1, and so on up to `tries + 1`."""
    if share >= 1:
        return [1.0] * (tries + 1) + [0.0]
    log_factorials = [math.lgamma(n + 1) for n in range(tries + 1)]
    exactly = (
        math.exp(
            log_factorials[tries]
            - log_factorials[hits]
            - log_factorials[tries - hits]
            + hits * math.log(share)
            + (tries - hits) * math.log1p(-share)
        )
        for hits in range(tries, -1, -1)
    )
    return [0.0, *accumulate(exactly)][::-1]
