"""How many throws it takes to win every lower prize.

The table is cleared on throw n if one kind of prize runs out on that throw, and the throws that
didn't win it have already cleared all the other kinds. That is the same question with one kind
fewer, so it is answered by recursion over the 32 subsets of the five kinds.
"""

from collections.abc import Mapping
from itertools import accumulate
from math import ceil, exp, lgamma, log, sqrt
from operator import add, mul

from domain.forecast.curve import Curve
from domain.forecast.odds import Wins
from domain.rules.prizes import Prize

_Kinds = tuple[Prize, ...]


def clearing(left: Mapping[Prize, int], wins: Wins) -> Curve:
    """Return the chance that these prizes are all gone within each number of throws."""
    return _Clearing(left, wins).curve()


class _Clearing:
    def __init__(self, left: Mapping[Prize, int], wins: Wins) -> None:
        self._left = left
        self._wins = wins
        self._total = sum(wins.values())
        self._ways = {kind: sum(n for won, n in wins.items() if kind in won) for kind in left}
        spans = {x: _span(left[x], self._ways[x] / self._total) for x in left if left[x]}
        earliest = max((span.start for span in spans.values()), default=0)
        # A kind that is sure to run out before some other can't be the last. Leaving it out
        # halves the work.
        self._kinds = tuple(kind for kind, span in spans.items() if span.stop > earliest)
        self._curves: dict[_Kinds, Curve] = {(): Curve(0)}
        self._horizons: dict[_Kinds, int] = {
            self._kinds: max((span.stop for span in spans.values()), default=0)
        }

    def curve(self) -> Curve:
        curve = self._one_prize_a_throw(self._kinds)
        for won in self._wins:
            if len(won) == 2 and set(won) <= set(self._kinds):
                curve = self._with_double_wins(curve, *won)
        return curve

    def _one_prize_a_throw(self, kinds: _Kinds) -> Curve:
        """Clear these kinds, counting only the throws that win none of the other kinds.

        This is exact if no throw wins two prizes. The curve is valid only up to its `_horizon`.
        """
        if kinds in self._curves:
            return self._curves[kinds]
        spans = [_span(self._left[kind], self._chance(kind, kinds)) for kind in kinds]
        start = max(span.start for span in spans)
        stop = min(self._horizon(kinds), max(span.stop for span in spans))
        cleared_on = [0.0] * (stop - start)
        for last, span in zip(kinds, spans, strict=True):
            count, until = self._left[last], min(stop, span.stop)
            if until <= start:
                continue
            runs_out = _runs_out_on(count, self._chance(last, kinds), start, until)
            others = self._one_prize_a_throw(_without(kinds, last))
            both = map(mul, runs_out, others.between(start - count, until - count))
            cleared_on[: len(runs_out)] = map(add, cleared_on, both)
        curve = self._curves[kinds] = Curve(start, list(accumulate(cleared_on)))
        return curve

    def _horizon(self, kinds: _Kinds) -> int:
        """Return how many throws of the curve for these kinds a larger subset will look up.

        It looks only while its extra kind may still be running out. Stopping there saves most of
        the work, as the rare prizes have long tails.
        """
        if kinds not in self._horizons:
            needed = []
            for extra in set(self._kinds) - set(kinds):
                larger = tuple(kind for kind in self._kinds if kind in kinds or kind == extra)
                span = _span(self._left[extra], self._chance(extra, larger))
                needed.append(min(self._horizon(larger), span.stop) - self._left[extra])
            self._horizons[kinds] = max(needed)
        return self._horizons[kinds]

    def _with_double_wins(self, curve: Curve, first: Prize, second: Prize) -> Curve:
        """Correct a curve for the throws that win both of two kinds.

        Each kind already runs out at the right rate. What is missing is the games in which one
        throw supplies the last of both that is needed, while the other throws leave each one short.
        The next correction, for two such throws, is under 0.001 and is left out.
        """
        kinds, others = self._kinds, _without(self._kinds, first)
        count, second_count = self._left[first], self._left[second]
        chance, second_chance = self._chance(first, kinds), self._chance(second, others)
        spent = count + second_count - 1  # the throws that win either kind
        start = max(curve.start, spent)
        rest = _without(others, second)
        stop = max(start, min(curve.stop, _span(count, chance).stop, self._horizon(rest) + spent))
        # The chance that a kind runs out on a throw, divided by the chance that the throw wins it,
        # is the chance that the throws before left it one short.
        scale = self._wins[first, second] / self._total / chance / second_chance
        factors = zip(
            range(start, stop),
            _runs_out_on(count, chance, start, stop),
            _runs_out_on(second_count, second_chance, start - count + 1, stop - count + 1),
            self._one_prize_a_throw(rest).between(start - spent, stop - spent),
            strict=True,
        )
        values = list(curve.values)
        for throws, first_short, second_short, rest_cleared in factors:
            values[throws - curve.start] += (
                throws * scale * first_short * second_short * rest_cleared
            )
        return Curve(curve.start, values)

    def _chance(self, kind: Prize, kinds: _Kinds) -> float:
        """Return the chance that a throw wins `kind`, if it wins nothing outside `kinds`."""
        excluded = sum(self._ways[other] for other in self._kinds if other not in kinds)
        return self._ways[kind] / (self._total - excluded)


def _without(kinds: _Kinds, kind: Prize) -> _Kinds:
    return tuple(other for other in kinds if other != kind)


def _span(count: int, chance: float) -> range:
    """Return the throws on which `count` prizes run out, in all but about 1 game in 30,000."""
    mean, deviation = count / chance, sqrt(count * (1 - chance)) / chance
    # Running late is likelier than running early, above all for a small count: hence the extra.
    return range(max(count, int(mean - 4 * deviation)), ceil(mean + 4 * deviation + 6 / chance))


def _runs_out_on(count: int, chance: float, start: int, stop: int) -> list[float]:
    """Return the chance that the last of `count` prizes goes on each throw in a range.

    This is the negative binomial distribution. Only the first value needs logarithms, as each of
    the others is a simple multiple of the one before.
    """
    if stop <= start:
        return []
    miss, misses = 1 - chance, start - count
    orders = lgamma(start) - lgamma(count) - lgamma(misses + 1)
    first = exp(orders + count * log(chance) + misses * log(miss))
    earlier = count - 1
    ratios = [miss * throws / (throws - earlier) for throws in range(start, stop - 1)]
    return list(accumulate(ratios, mul, initial=first))
