"""How often one player threw each face, compared with what fair dice would give."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Final

from msgspec.structs import replace

from api.cli.terminal import BOLD, paragraph, styled, table
from domain.messages import Message, say, say_count, sentences
from domain.room.entries import Entry
from domain.room.events import PlayerId, RollRecorded, ThrowCorrected, ThrowUndone
from infra.languages import Language

_FACES: Final = range(1, 7)
# The chi-squared test needs about five of each face to be expected.
_FEWEST_ROLLS_TO_TEST: Final = 5


def tell_face_counts(
    player: PlayerId, name: str, entries: Sequence[Entry], language: Language
) -> Iterator[str]:
    rolls = _rolls_really_thrown(player, entries)
    yield styled(language(say("{name}'s dice", name=name)), BOLD)
    if not rolls:
        yield from paragraph(language(say("{name} has not rolled.", name=name)))
        return
    seen = Counter(die for roll in rolls for die in roll.dice)
    counts = [seen[face] for face in _FACES]
    rows = [
        [language(say("Face")), *(f"{face:>4}" for face in _FACES)],
        [language(say("Thrown")), *map(str, counts)],
        # Six dice a roll, and six faces.
        [language(say("Expected")), *[str(len(rolls))] * 6],
    ]
    yield from table(rows, "<>>>>>>")
    yield ""
    total = say_count("That is {count:,} roll.", "That is {count:,} rolls.", len(rolls))
    for sentence in (sentences(total, _luck(counts)), *_provenance(rolls)):
        yield from paragraph(language(sentence))


def _rolls_really_thrown(player: PlayerId, entries: Sequence[Entry]) -> list[RollRecorded]:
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


def chance_of_straying(counts: Sequence[int]) -> float:
    """How often six fair faces come out at least this unevenly: Pearson's chi-squared test."""
    expected = sum(counts) / len(counts)
    x = sum((count - expected) ** 2 for count in counts) / expected
    # The distribution's tail has this closed form for five degrees of freedom.
    return math.erfc(math.sqrt(x / 2)) + math.sqrt(2 * x / math.pi) * math.exp(-x / 2) * (1 + x / 3)


def _luck(counts: Sequence[int]) -> Message:
    if sum(counts) < 6 * _FEWEST_ROLLS_TO_TEST:
        return say("It is too few to say anything about luck.")
    chance = chance_of_straying(counts)
    if chance < 0.001:
        return say("Fair dice come out this unevenly less than once in 1,000 tries.")
    tries = 100 if chance >= 0.01 else 1000
    return say(
        "Fair dice come out at least this unevenly in about {times} in {tries:,} tries.",
        times=round(chance * tries),
        tries=tries,
    )


def _provenance(rolls: Sequence[RollRecorded]) -> Iterator[Message]:
    if proofs := [roll.proof for roll in rolls if roll.proof]:
        yield say(
            "Online rolls: {count:,}, each worked out again from a seed fixed beforehand. "
            "Undone ones are included.",
            count=len(proofs),
        )
        yield say(
            "With entropy from the roller, which the server can't foresee: {count:,}.",
            count=sum(bool(proof.entropy) for proof in proofs),
        )
    if real := len(rolls) - len(proofs):
        yield say(
            "Real dice, typed in: {count:,}. The log can't show what was in the bowl. "
            "Undone ones are left out, and corrected ones count as corrected.",
            count=real,
        )
