"""The figures of a forecast.

Any throw sweeps with the same chance, whatever came before. So the game's length is first worked
out for dice that never sweep, and the chance of a sweep cutting it short is applied at the end.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Mapping
from itertools import accumulate
from typing import Final

from msgspec import Struct

from domain.forecast import unbeaten
from domain.forecast.clearing import clearing
from domain.forecast.curve import Curve
from domain.forecast.odds import Odds, odds_under
from domain.forecast.position import Position
from domain.forecast.schedule import Schedule

# Fewer than 1 game in 50,000 goes this many throws without a top hand.
_LONGEST_WAIT: Final = 900
# A table is cleared about 1% sooner if no throw is a top hand. If it needs at least this many
# throws, such games are so rare that allowing for that would change no chance by 0.001.
_LONG_GAME: Final = 300
# Restarts of `until_unbeaten` are slow to work out, so they are left out where they hardly count:
# in the quickest and slowest few games, and if the table may be done on very many different throws.
# Such a game is long and its champion is strong, so restarts would add about 1% at most.
_USUAL_GAMES: Final = (0.001, 0.995)
_MAX_THROWS_WITH_RESTARTS: Final = 1100

# The chance that something happens on each throw. The next throw is number 1, and 0 is now.
_ByThrow = Mapping[int, float]


class Outlook(Struct, frozen=True):
    """How many throws are left, and the chances for the top prize."""

    mean: float
    p50: int
    p90: int
    no_champion: float
    beats_champion: float | None
    open_ended: bool = False


def outlook(position: Position) -> Outlook:
    odds, rank = odds_under(position.rules), position.champion_rank
    ends, ends_without_top_hands = _ends(position, odds)
    no_champion = 0.0
    if not rank:
        lower_hand = odds.lower_hand
        no_champion = sum(p * lower_hand**throws for throws, p in ends_without_top_hands.items())
    return Outlook(
        mean=round(_mean(ends, odds.sweep), 1),
        p50=_percentile(ends, odds.sweep, 0.5),
        p90=_percentile(ends, odds.sweep, 0.9),
        no_champion=round(no_champion, 4),
        beats_champion=odds.beats(rank) if rank else None,
        open_ended=position.is_open_ended,
    )


def _ends(position: Position, odds: Odds) -> tuple[_ByThrow, _ByThrow]:
    """Return when the game ends if nobody sweeps, and when if nobody throws any top hand."""
    schedule = position.schedule
    at_the_limit = {} if schedule.limit is None else {schedule.limit: 1.0}
    if position.stage == "over" or position.is_open_ended:
        return {0: 1.0}, {0: 1.0}
    if position.stage == "rounds":
        return at_the_limit, at_the_limit
    if position.stage == "closing":
        ends = _after_closing(position, odds, {0: 1.0}, {})
        return ends, ends

    cleared = clearing(dict(position.left), odds.without_sweeps)
    if position.champion_rank:
        return _after_closing(position, odds, cleared.by_throw(), {}), {}
    without_top_hands = cleared
    if cleared.start < _LONG_GAME:
        without_top_hands = clearing(dict(position.left), odds.without_top_hands)
    if position.needs_champion:
        done, by_first_claim = _done_with_a_champion(cleared, without_top_hands, odds)
        return _after_closing(position, odds, done, by_first_claim), at_the_limit
    early = {n: p for n, p in without_top_hands.by_throw().items() if n < _LONGEST_WAIT}
    return _after_closing(position, odds, cleared.by_throw(), {}), _after_one_lap(schedule, early)


def _done_with_a_champion(
    cleared: Curve, without_top_hands: Curve, odds: Odds
) -> tuple[_ByThrow, _ByThrow]:
    """Return when the table is done, and the part of that which is due to a first top hand."""
    start = cleared.start
    stop = max(start, _LONGEST_WAIT)
    top_hand = odds.top_hand
    # The chance, after each throw, that the table is cleared and still waiting for a champion.
    waiting = [
        chance * (1 - top_hand) ** throws
        for throws, chance in enumerate(without_top_hands.between(start, stop), start)
    ]
    values = cleared.between(start, max(stop, cleared.stop))
    for index, chance in enumerate(waiting):
        values[index] -= chance
    by_first_claim = {throw: p * top_hand for throw, p in enumerate(waiting, start + 1)}
    return Curve(start, values).by_throw(), by_first_claim


def _after_closing(
    position: Position, odds: Odds, done: _ByThrow, by_first_claim: _ByThrow
) -> _ByThrow:
    """Return when the game ends, given when its table is done."""
    schedule = position.schedule
    if schedule.rule != "until_unbeaten":
        return _after_one_lap(schedule, done)
    throws, cumulative = list(done), list(accumulate(done.values()))
    first, last = (bisect_left(cumulative, share) for share in _USUAL_GAMES)
    # With no top hands but sweeps, no closing ever starts.
    if last - first > _MAX_THROWS_WITH_RESTARTS or not (odds.ranks or position.champion_rank):
        return _after_one_lap(schedule, done)
    usual = {throw: done[throw] for throw in throws[first : last + 1]}
    ends = unbeaten.closing_ends(position, odds, usual, by_first_claim)
    for throw in (*throws[:first], *throws[last + 1 :]):
        end = schedule.closing_end(throw)
        ends[end] = ends.get(end, 0.0) + done[throw]
    return _within_limit(ends, schedule.limit)


def _after_one_lap(schedule: Schedule, done: _ByThrow) -> _ByThrow:
    """Return when the game ends, if its closing never restarts."""
    if schedule.rule == "none":
        return _within_limit(done, schedule.limit)
    ends: defaultdict[int, float] = defaultdict(float)
    for throw, chance in done.items():
        ends[schedule.closing_end(throw)] += chance
    return _within_limit(ends, schedule.limit)


def _within_limit(ends: _ByThrow, limit: int | None) -> _ByThrow:
    if limit is None:
        return ends
    sooner = {throw: chance for throw, chance in ends.items() if throw < limit}
    return sooner | {limit: 1 - sum(sooner.values())}


def _mean(ends: _ByThrow, sweep: float) -> float:
    if not sweep:
        return sum(throws * chance for throws, chance in ends.items())
    # Of n throws that are due, (1 - (1 - sweep)^n) / sweep are made on average.
    return (1 - sum(chance * (1 - sweep) ** throws for throws, chance in ends.items())) / sweep


def _percentile(ends: _ByThrow, sweep: float, share: float) -> int:
    """Return the fewest throws within which this share of games is over."""
    throws = sorted(ends)
    ended = list(accumulate(map(ends.__getitem__, throws), initial=0.0))

    def over_within(count: int) -> float:
        return 1 - (1 - ended[bisect_right(throws, count)]) * (1 - sweep) ** count

    return bisect_left(range(throws[-1]), share, key=over_within)
