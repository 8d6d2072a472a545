"""How often one player threw each face, compared with what fair dice would give."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Final

from api.cli.terminal import BOLD, counted, paragraph, styled, table
from domain.room.events import RollRecorded

_FACES: Final = range(1, 7)
# The chi-squared test needs about five of each face to be expected.
_FEWEST_ROLLS_TO_TEST: Final = 5


def tell_face_counts(name: str, rolls: Sequence[RollRecorded]) -> Iterator[str]:
    yield styled(f"{name}'s dice", BOLD)
    if not rolls:
        yield from paragraph(f"{name} has not rolled.")
        return
    seen = Counter(die for roll in rolls for die in roll.dice)
    counts = [seen[face] for face in _FACES]
    rows = [
        ["Face", *(f"{face:>4}" for face in _FACES)],
        ["Thrown", *map(str, counts)],
        # Six dice a roll, and six faces.
        ["Expected", *[str(len(rolls))] * 6],
    ]
    yield from table(rows, "<>>>>>>")
    yield ""
    yield from paragraph(
        f"That is {counted(len(rolls), 'roll')}, undone ones included. {_luck(counts)}"
    )
    for sentence in _provenance(rolls):
        yield from paragraph(sentence)


def chance_of_straying(counts: Sequence[int]) -> float:
    """How often six fair faces come out at least this unevenly: Pearson's chi-squared test."""
    expected = sum(counts) / len(counts)
    x = sum((count - expected) ** 2 for count in counts) / expected
    # The distribution's tail has this closed form for five degrees of freedom.
    return math.erfc(math.sqrt(x / 2)) + math.sqrt(2 * x / math.pi) * math.exp(-x / 2) * (1 + x / 3)


def _luck(counts: Sequence[int]) -> str:
    if sum(counts) < 6 * _FEWEST_ROLLS_TO_TEST:
        return "It is too few to say anything about luck."
    chance = chance_of_straying(counts)
    if chance < 0.001:
        return "Fair dice come out this unevenly less than once in 1,000 tries."
    odds = f"{round(chance * 100)} in 100" if chance >= 0.01 else f"{round(chance * 1000)} in 1,000"
    return f"Fair dice come out at least this unevenly in about {odds} tries."


def _provenance(rolls: Sequence[RollRecorded]) -> Iterator[str]:
    proofs = [roll.proof for roll in rolls if roll.proof]
    if proofs:
        with_entropy = sum(bool(proof.entropy) for proof in proofs)
        yield f"Online rolls: {len(proofs):,}, each worked out again from a seed fixed beforehand."
        yield f"With entropy from the roller, which the server can't foresee: {with_entropy:,}."
    if real := len(rolls) - len(proofs):
        yield f"Real dice, typed in: {real:,}. The log can't show what was in the bowl."
