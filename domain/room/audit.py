"""Checks that a log is one the service could have written.

A forger can recompute the hashes, so the chain alone proves little. The auditor also recovers each
command from its entries, decides it again, and compares the result with the log.
"""

from calendar import monthrange
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, Final

import msgspec

from domain.log.chain import canonical, link
from domain.messages import Message, message_in, say
from domain.refusals import Refusal
from domain.room import commands as c
from domain.room import events as e
from domain.room.decide import recover, recover_opening
from domain.room.entries import Entry, Record
from domain.room.state import Room
from domain.room.step import Step, repeat_step
from domain.rules.fair_dice import Proof, commit_to

# More entries than any command writes. The longest takes back 200 hand-outs and 100 top prizes,
# passes 100 players by, and awards the top prizes again.
_LONGEST_COMMAND: Final = 600


class Unsound(Exception):
    """The first entry that can't be what the service wrote, and why."""

    def __init__(self, seq: int, why: Message) -> None:
        super().__init__(f"seq {seq}: {why}")
        self.seq = seq
        self.why = why
        self.reason = str(why)


class Auditor:
    """Takes a log one record at a time, then `finish`. Raises Unsound at the first fault."""

    def __init__(self) -> None:
        self.commands = 0
        self.proofs = 0
        self._room: Room | None = None
        self._pending: list[Record] = []
        self._commitments: set[str] = set()

    def check(self, record: Record) -> None:
        self._pending.append(record)
        first = self._pending[0].entry
        if len(self._pending) > min(first.through - first.seq, _LONGEST_COMMAND):
            self._check_command()

    def finish(self) -> Room:
        """Return the room's state at the end of the log."""
        if self._pending:
            self._check_command()
        if self._room is None:
            raise Unsound(1, say("the log has no entries"))
        return self._room

    def _check_command(self) -> None:
        records, self._pending = self._pending, []
        room, first = self._room, records[0].entry
        version, head = (room.version, room.hash) if room else (0, "")

        _check_link(records[0], version + 1, head)
        if room is None:
            # An opening is recovered from all its entries. Check their hashes first, or a damaged
            # later entry would be reported as a fault in the first.
            for before, record in pairwise(records):
                _check_link(record, before.entry.seq + 1, before.entry.hash)
        _check_time(first, room)
        if room and isinstance(first.event, e.RollRecorded) and first.event.proof:
            self._check_proof(first.seq, first.event.proof, room.commitment)

        expected = _decide_again(room, [record.entry for record in records])
        _compare(records, expected.records, head)
        self._room = expected.room
        self.commands += 1

    def _check_proof(self, seq: int, proof: Proof, commitment: str) -> None:
        if commit_to(bytes.fromhex(proof.seed)) != commitment:
            raise Unsound(seq, say("its dice seed is not the one that the room had committed to"))
        if commitment in self._commitments:
            raise Unsound(seq, say("its dice seed had been revealed before"))
        self._commitments.add(commitment)
        self.proofs += 1


def _check_time(entry: Entry, room: Room | None) -> None:
    year, month, day = map(int, entry.at[:10].split("-"))
    if day > monthrange(year, month)[1]:
        raise Unsound(entry.seq, say("its date is not in the calendar"))
    if room and entry.at < room.changed_at:
        raise Unsound(entry.seq, say("its time is before that of seq {seq}", seq=room.version))


def _check_link(record: Record, seq: int, previous_hash: str) -> None:
    if record.entry.seq != seq:
        raise Unsound(
            seq, say("it is missing: seq {seq} stands in its place", seq=record.entry.seq)
        )
    try:
        fields = msgspec.json.decode(record.line)
        del fields["hash"]
        unhashed = canonical(fields)
    except (msgspec.DecodeError, RecursionError) as error:
        # `read_record` skips unknown fields, so one of them may be invalid or too deeply nested.
        raise Unsound(seq, say("it has a field that the service never writes")) from error
    if link(previous_hash, unhashed) != record.entry.hash:
        raise Unsound(seq, say("its hash does not match its content and the entry before it"))


def _decide_again(room: Room | None, entries: Sequence[Entry]) -> Step:
    first = entries[0]
    name = type(first.event).__name__
    recorded = [entry.event for entry in entries]
    try:
        if room:
            command = recover(recorded)
        elif isinstance(first.event, e.RoomOpened) and first.actor == c.HOST:
            command = recover_opening(first.event, recorded)
        else:
            raise ValueError(say("A log starts with a RoomOpened by the host."))
        expected = repeat_step(room, command, first.actor, first.at)
    except Refusal as refusal:
        reason = say(
            "{event} by {actor} would have been refused ({code}). {detail}",
            event=name,
            actor=first.actor,
            code=refusal.code,
            detail=refusal.detail,
        )
        raise Unsound(first.seq, reason) from refusal
    except ValueError as error:
        reason = say(
            "{event} could not have been written. {cause}", event=name, cause=message_in(error)
        )
        raise Unsound(first.seq, reason) from error
    if not expected.records:
        reason = say("{event} changes nothing, so it would not have been written", event=name)
        raise Unsound(first.seq, reason)
    return expected


def _compare(records: Sequence[Record], expected: Sequence[Record], head: str) -> None:
    """Raise Unsound at the first difference.

    Events are compared before the other fields. An added or dropped event changes `through` in the
    command's earlier entries too, and those should not get the blame.
    """
    start = expected[0].entry.seq
    found = []
    expected_fields = [msgspec.json.decode(record.line) for record in expected]

    for offset, (record, wanted) in enumerate(zip(records, expected_fields, strict=False)):
        _check_link(record, start + offset, head)
        head = record.entry.hash
        found.append(msgspec.json.decode(record.line))
        if difference := _difference(found[offset]["event"], wanted["event"]):
            raise Unsound(start + offset, difference)
    if len(records) > len(expected_fields):
        extra = type(records[len(expected_fields)].entry.event).__name__
        raise Unsound(
            start + len(expected_fields), say("the rules give no {event} here", event=extra)
        )
    if len(found) < len(expected_fields):
        missing = expected_fields[len(found)]["event"]["type"]
        reason = say("the {event} that the rules give here is missing", event=missing)
        raise Unsound(start + len(found), reason)
    for offset, pair in enumerate(zip(found, expected_fields, strict=True)):
        if difference := _difference(*pair):
            raise Unsound(start + offset, difference)


def _difference(found: dict[str, Any], expected_fields: dict[str, Any]) -> Message | None:
    # Report `type` first, as it accounts for any other difference, and `hash` last.
    for name in sorted(
        found.keys() | expected_fields.keys(), key=lambda n: (n != "type", n == "hash", n)
    ):
        if name not in expected_fields:
            return say("it has a field {field} that the service never writes", field=repr(name))
        actual, should_be = (
            canonical(found.get(name)).decode(),
            canonical(expected_fields[name]).decode(),
        )
        if actual != should_be:
            return say(
                "its {field} is {actual}, where the rules give {expected}",
                field=name,
                actual=actual,
                expected=should_be,
            )
    return None
