"""How two logs that each hold together stand to one another."""

from typing import Literal, NamedTuple

from infra.application.disputes.verification import Findings

Relation = Literal["same", "first_continues", "second_continues", "parted", "different_rooms"]


class Comparison(NamedTuple):
    relation: Relation
    shared_through: int = 0  # the last seq that they have in common
    shorter_is_later: bool = False  # so the service no longer had the other's last entries


def compare(first: Findings, second: Findings) -> Comparison:
    """Seals play no part in whether they agree: each export of a log has a seal of its own."""
    assert first.room
    assert second.room
    if first.room.id != second.room.id:
        return Comparison("different_rooms")
    for ours, theirs in zip(first.records, second.records, strict=False):
        if ours.entry.hash != theirs.entry.hash:
            return Comparison("parted", ours.entry.seq - 1)
    if len(first.records) == len(second.records):
        return Comparison("same", len(first.records))
    if len(first.records) > len(second.records):
        return Comparison("first_continues", len(second.records), _is_later(second, first))
    return Comparison("second_continues", len(first.records), _is_later(first, second))


def _is_later(log: Findings, other: Findings) -> bool:
    """A log that holds without a seal was read from the database just now."""
    return other.seal is not None and (log.seal is None or log.seal.at > other.seal.at)
