"""`bobing replay --player`: one player's luck, in words."""

from collections.abc import Iterator, Sequence

from api.cli.terminal import BOLD, paragraph, styled, table
from domain.disputes.luck import (
    FACES,
    FEWEST_ROLLS_TO_TEST,
    chance_of_straying,
    face_counts,
    rolls_really_thrown,
)
from domain.messages import Message, say, say_count, sentences
from domain.room.entries import Entry
from domain.room.events import PlayerId, RollRecorded
from infra.languages import Language


def tell_face_counts(
    player: PlayerId, name: str, entries: Sequence[Entry], language: Language
) -> Iterator[str]:
    rolls = rolls_really_thrown(player, entries)
    yield styled(language(say("{name}'s dice", name=name)), BOLD)
    if not rolls:
        yield from paragraph(language(say("{name} has not rolled.", name=name)))
        return
    counts = face_counts(rolls)
    rows = [
        [language(say("Face")), *(f"{face:>4}" for face in FACES)],
        [language(say("Thrown")), *map(str, counts)],
        # Six dice a roll, and six faces.
        [language(say("Expected")), *[str(len(rolls))] * 6],
    ]
    yield from table(rows, "<>>>>>>")
    yield ""
    total = say_count("That is {count:,} roll.", "That is {count:,} rolls.", len(rolls))
    for sentence in (sentences(total, _luck(counts)), *_provenance(rolls)):
        yield from paragraph(language(sentence))


def _luck(counts: Sequence[int]) -> Message:
    if sum(counts) < 6 * FEWEST_ROLLS_TO_TEST:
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
