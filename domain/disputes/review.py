"""A referee's review: whose real dice, or whose gains from changed throws, stand out."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Final, Literal, NamedTuple

from domain.disputes.interventions import RoomHistory
from domain.disputes.odds import Count, Odds, standing_out
from domain.room.events import PlayerId
from domain.rules.dice import RED, Dice

Measure = Literal["gains", "reds", "high_hands", "top_hands"]
"""The player's share of their table's improved throws (`gains`) or, in their real dice, the fours
(`reds`), the hands above Two Reds (`high_hands`), or the `top_hands`.
"""

# The share of honest rooms or banquets in which anyone may be flagged, for gains and for luck.
_FALSE_ALARMS_FOR_GAINS: Final = 0.02
_FALSE_ALARMS_FOR_LUCK: Final = 0.01
# Of the 46,656 ways that six dice can fall.
HIGH_HANDS: Final = 5656 / 6**6
TOP_HANDS: Final = 561 / 6**6


class Seat(NamedTuple):
    room: RoomHistory
    player: PlayerId


class Finding(NamedTuple):
    measure: Measure
    observed: Count
    odds: Odds


def flagged(rooms: Sequence[RoomHistory], other_tables: int = 0) -> dict[Seat, list[Finding]]:
    """For one table of a banquet, `other_tables` is how many more the banquet has.

    The limit on false alarms is divided among them, so that it holds for all their reviews at once.
    """
    found, tables = defaultdict[Seat, list[Finding]](list), 1 + other_tables
    for count, limit in ((_gains, _FALSE_ALARMS_FOR_GAINS), (_luck, _FALSE_ALARMS_FOR_LUCK)):
        counts = {(Seat(room, x), measure): n for room in rooms for x, measure, n in count(room)}
        for (seat, measure), (alone, anywhere) in standing_out(counts, limit / tables).items():
            odds = Odds(alone, anywhere * tables)
            found[seat].append(Finding(measure, counts[seat, measure], odds))
    return found


def _gains(room: RoomHistory) -> Iterator[tuple[PlayerId, Measure, Count]]:
    """Compare each player with their own table.

    A careless scorer makes many typos, and players point out those that cost them. Either way the
    improved throws are spread over the table, in proportion to how often each player threw.
    """
    rolls = Counter(x.player for x in room.attempts if x.first_worth is not None)
    gains = Counter(x.player for x in room.attempts if x.improved)
    for player, thrown in rolls.items():
        yield player, "gains", Count(gains[player], gains.total(), thrown / rolls.total())


def _luck(room: RoomHistory) -> Iterator[tuple[PlayerId, Measure, Count]]:
    """Online dice have their proofs, so only real ones are judged."""
    rolls = defaultdict[PlayerId, list[Dice]](list)
    for attempt in room.attempts:
        if attempt.shows_luck and attempt.dice:
            rolls[attempt.player].append(attempt.dice)
    for player, thrown in rolls.items():
        reds = sum(dice.count(RED) for dice in thrown)
        yield player, "reds", Count(reds, 6 * len(thrown), 1 / 6)
        yield player, "high_hands", Count(sum(map(is_high, thrown)), len(thrown), HIGH_HANDS)
        yield player, "top_hands", Count(sum(map(is_top, thrown)), len(thrown), TOP_HANDS)


def is_high(dice: Dice) -> bool:
    """Three Reds, Four of a Kind, a Straight or a top hand, which they are under any rules."""
    return dice.count(RED) >= 3 or max(map(dice.count, dice)) in (1, 4, 5, 6)


def is_top(dice: Dice) -> bool:
    return dice.count(RED) >= 4 or max(map(dice.count, dice)) >= 5
