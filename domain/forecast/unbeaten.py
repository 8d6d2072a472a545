"""When an `until_unbeaten` closing ends. That depends on how hard the champion is to beat.

Like the rest of the calculation, it covers the games in which nobody sweeps.
"""

from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise
from operator import add
from typing import Final, NamedTuple

from domain.forecast.odds import Odds
from domain.forecast.position import Position

# Neighbouring ranks are merged into bands of at least this many of the 46,656 throws. That cuts
# the work to a quarter, and hardly changes the chance of beating any of them.
_BAND_WAYS: Final = 40
# A closing can restart any number of times, but hardly ever lasts more laps than this.
_MAX_LAPS: Final = 4


class _Band(NamedTuple):
    """Neighbouring ranks, with chances for one throw."""

    highest: int
    thrown: float  # that it is in this band
    beaten_within: float  # that it beats a champion of this band, and is in the band too
    beaten: float  # that it beats such a champion at all


def closing_ends(
    position: Position, odds: Odds, done: Mapping[int, float], by_first_claim: Mapping[int, float]
) -> dict[int, float]:
    """Return the chance that the closing ends on each throw.

    `done` is the chance that it starts on each of a run of throws. `by_first_claim` is the part of
    that in which the prizes were already gone, and the throw was the game's first top hand.
    """
    schedule, bands = position.schedule, _bands(position, odds)
    start, length = min(done), len(done) + _MAX_LAPS * schedule.throws_a_round
    starts = _starts_by_band(position, odds, bands, done, by_first_claim)
    # The turns owed if the closing starts or restarts on each throw. Penalties can make it fewer.
    turns_for_all = [schedule.closing_end(throw) - throw for throw in range(start, start + length)]
    turns_for_the_rest = [max(turns - 1, 0) for turns in turns_for_all]
    ends = [0.0] * (length + schedule.throws_a_round)
    # The chance that, just before each throw, a champion of a lower band is waiting to be beaten.
    lower = [0.0] * length

    for band, started in zip(bands, starts, strict=True):
        holds = 1 - band.beaten
        holds_for = [holds**throws for throws in range(schedule.throws_a_round + 1)]
        # A champion has no turn of their own. One who is absent, or whose closing has begun, is
        # already left out of the count.
        own_turn = position.stage != "closing" and band.highest != position.absent_rank
        unbeaten = [0.0] * len(ends)
        first_lap = turns_for_the_rest if own_turn else turns_for_all
        for index, chance in enumerate(started):
            unbeaten[index + first_lap[index]] += chance * holds_for[first_lap[index]]

        waiting, thrown, within = 0.0, band.thrown, band.beaten_within
        for index, chance in enumerate(started + [0.0] * (length - len(started))):
            new_champion = lower[index] * thrown + waiting * within
            lower[index] += waiting
            owed = turns_for_the_rest[index]
            unbeaten[index + owed] += new_champion * holds_for[owed]
            waiting = waiting * holds + new_champion + chance - unbeaten[index]
        ends = list(map(add, ends, unbeaten))
    ends[-1] += sum(done.values()) - sum(ends)  # the closings that outlast `_MAX_LAPS`
    return dict(enumerate(ends, start))


def _bands(position: Position, odds: Odds) -> list[_Band]:
    """Lowest first. The ranks that are known to matter most each get a band to themselves."""
    known = {position.champion_rank, position.absent_rank} - {0}
    total = sum(odds.without_sweeps.values())
    groups: list[dict[int, int]] = []
    # A claim can have a sweep's rank, if the host overruled the sweep.
    for rank in sorted({*odds.ranks, *known}):
        last = groups[-1] if groups else None
        if not last or sum(last.values()) >= _BAND_WAYS or known & {rank, *last}:
            groups.append({})
        groups[-1][rank] = odds.ranks.get(rank, 0)

    bands, above = [], sum(odds.ranks.values())
    for group in groups:
        ways = sum(group.values())
        above -= ways
        # Of two throws in one band, the second wins half the time that they aren't tied.
        within = (ways - sum(n * n for n in group.values()) / ways) / 2 if ways else 0
        bands.append(_Band(max(group), ways / total, within / total, (above + within) / total))
    return bands


def _starts_by_band(
    position: Position,
    odds: Odds,
    bands: Sequence[_Band],
    done: Mapping[int, float],
    by_first_claim: Mapping[int, float],
) -> list[list[float]]:
    """Split the chance that the closing starts on each throw by the band of its champion."""
    starts: list[list[float]] = [[] for _ in bands]
    top_hand = odds.top_hand
    # The champion's strength changes slowly, so it is worked out once for throws within about 10%.
    for _, run in groupby(done, lambda throw: int(throw**0.25 * 12) if throw > 12 else -throw):
        throws = list(run)
        shares = _champion_shares(position, top_hand, bands, (throws[0] + throws[-1]) / 2)
        parts = [(done[throw], by_first_claim.get(throw, 0.0)) for throw in throws]
        for band, share, started in zip(bands, shares, starts, strict=True):
            first_share = band.thrown / top_hand if top_hand else 0.0
            started += [(whole - first) * share + first * first_share for whole, first in parts]
    return starts


def _champion_shares(
    position: Position, top_hand: float, bands: Sequence[_Band], throws: float
) -> list[float]:
    """Return the chance that the champion is in each band after more throws, if there is one."""
    players = position.schedule.throws_a_round
    keeps_claim = (1 - top_hand) ** (throws / players)

    def none_above(band: _Band) -> float:
        higher = band.beaten - band.beaten_within
        if position.rules.repeat_top == "best":
            return 0.0 if position.champion_rank > band.highest else float((1 - higher) ** throws)
        if position.absent_rank > band.highest:
            return 0.0
        # Under `latest`, each player who is above this band now must replace their own claim.
        above_now = sum(rank > band.highest for rank in position.active_ranks)
        replaced_by_lower = (1 - keeps_claim) * (1 - higher / top_hand) if top_hand else 0.0
        the_rest = (keeps_claim + replaced_by_lower) ** (players - above_now)
        return float(replaced_by_lower**above_now * the_rest)

    no_champion = 0.0 if position.champion_rank else (1 - top_hand) ** throws
    levels = [no_champion, *map(none_above, bands)]
    return [(high - low) / (1 - no_champion or 1) for low, high in pairwise(levels)]
