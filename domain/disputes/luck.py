"""How often one player threw each face, compared with what fair dice would give."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Final

from msgspec.structs import replace

from domain.room.entries import Entry
from domain.room.events import PlayerId, RollRecorded, ThrowCorrected, ThrowUndone

FACES: Final = range(1, 7)
# The chi-squared test needs about five of each face to be expected.
FEWEST_ROLLS_TO_TEST: Final = 5


def rolls_really_thrown(player: PlayerId, entries: Sequence[Entry]) -> list[RollRecorded]:
    """Real dice that are undone were mistyped, or are typed again. Online dice were still drawn."""
    rolls: dict[int, RollRecorded] = {}
    for entry in entries:
        match event := entry.event:
            case RollRecorded() if event.player == player:
                rolls[entry.seq] = event
            case ThrowUndone(throw_seq=seq) if seq in rolls and rolls[seq].source == "real":
                del rolls[seq]
            case ThrowCorrected(throw_seq=seq) if seq in rolls:
                rolls[seq] = replace(rolls[seq], dice=event.dice)
    return list(rolls.values())


def face_counts(rolls: Sequence[RollRecorded]) -> list[int]:
    seen = Counter(die for roll in rolls for die in roll.dice)
    return [seen[face] for face in FACES]


def chance_of_straying(counts: Sequence[int]) -> float:
    """How often six fair faces come out at least this unevenly: Pearson's chi-squared test."""
    expected = sum(counts) / len(counts)
    x = sum((count - expected) ** 2 for count in counts) / expected
    # The distribution's tail has this closed form for five degrees of freedom.
    return math.erfc(math.sqrt(x / 2)) + math.sqrt(2 * x / math.pi) * math.exp(-x / 2) * (1 + x / 3)
