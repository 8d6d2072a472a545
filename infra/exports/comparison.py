"""How two exports that each hold together stand to one another."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from infra.exports.findings import Findings
from infra.exports.verification import hash_not_found

Relation = Literal["same", "first_continues", "second_continues", "parted", "different_rooms"]


class Comparison(NamedTuple):
    """Of one log that both have. Where they share a banquet's many, it is the one most at odds."""

    logs: tuple[Findings, Findings]
    relation: Relation
    shared_through: int = 0  # the last seq that they have in common
    shorter_is_later: bool = False  # so the service no longer had the other's last entries


def compare_if_both_hold(both: Sequence[Findings], known_hash: str | None) -> Comparison | None:
    """If neither has the `known_hash`, this marks both as unsound."""
    if len(both) < 2 or any(findings.fault for findings in both):
        return None
    # An honest log that ends sooner, or parts from the other, lacks the hash. One must have it.
    if known_hash and not any(log.hash_seq for findings in both for log in findings.logs):
        for findings in both:
            findings.fault, findings.vouchers = hash_not_found(), []
        return None
    return _compare(*both)


def _compare(first: Findings, second: Findings) -> Comparison:
    """Seals play no part in whether they agree: each export of a log has a seal of its own."""
    theirs = {log.state.id: log for log in second.logs if log.state}
    later = _is_later(first, second), _is_later(second, first)
    each = [
        _compare_logs(log, theirs[log.state.id], later)
        for log in first.logs
        if log.state and log.state.id in theirs
    ]
    return max(
        each,
        key=lambda x: (x.relation == "parted", x.shorter_is_later, x.relation != "same"),
        default=Comparison((first, second), "different_rooms"),
    )


def _compare_logs(first: Findings, second: Findings, later: tuple[bool, bool]) -> Comparison:
    logs = first, second
    ours, theirs = ([record.entry.hash for record in log.records] for log in logs)
    for shared, (our_hash, their_hash) in enumerate(zip(ours, theirs, strict=False)):
        if our_hash != their_hash:
            return Comparison(logs, "parted", shared)
    if len(ours) == len(theirs):
        return Comparison(logs, "same", len(ours))
    if len(ours) > len(theirs):
        return Comparison(logs, "first_continues", len(theirs), later[1])
    return Comparison(logs, "second_continues", len(ours), later[0])


def _is_later(log: Findings, other: Findings) -> bool:
    """A log that holds without a seal was read from the database just now."""
    return other.seal is not None and (log.seal is None or log.seal.at > other.seal.at)
