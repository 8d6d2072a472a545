"""What the auditors of every kind of log have in common.

A forger can recompute the hashes, so the chain alone proves little. An auditor also recovers each
command from its entries, decides it again, and compares the result with the log.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from itertools import pairwise
from typing import Any, Final, Generic

import msgspec

from domain.log.chain import canonical, link
from domain.log.decider import S, Step
from domain.log.entries import BaseEntry, E, Record
from domain.messages import Message, message_in, say
from domain.refusals import Refusal

# More entries than any command writes. The longest takes back 200 hand-outs and 100 top prizes,
# passes 100 players by, and awards the top prizes again.
_LONGEST_COMMAND: Final = 600
_LONGEST_VALUE_SHOWN: Final = 200


class Unsound(Exception):
    """The first entry that can't be what the service wrote, and why."""

    def __init__(self, seq: int, why: Message) -> None:
        super().__init__(f"seq {seq}: {why}")
        self.seq = seq
        self.why = why
        self.reason = str(why)


class LogAuditor(ABC, Generic[E, S]):
    """Takes a log one record at a time, then `finish`. Raises Unsound at the first fault."""

    def __init__(self) -> None:
        self.commands = 0
        self.state: S | None = None  # after the last whole command
        self._last: E | None = None
        self._pending: list[Record[E]] = []

    def check(self, record: Record[E]) -> None:
        self._pending.append(record)
        first = self._pending[0].entry
        if len(self._pending) > min(first.through - first.seq, _LONGEST_COMMAND):
            self._check_command()

    def finish(self) -> S:
        """Return the state at the end of the log."""
        if self._pending:
            self._check_command()
        if self.state is None:
            raise Unsound(1, say("the log has no entries"))
        return self.state

    @abstractmethod
    def _decide_again(self, entries: Sequence[E]) -> Step[E, S]:
        """Return what the command that these entries record would write, and the state after."""

    def _recovers_from_every_entry(self) -> bool:
        """Whether the next command depends on all its entries, as an opening does."""
        return self.state is None

    def _check_command(self) -> None:
        records, self._pending = self._pending, []
        first, last = records[0].entry, self._last
        try:
            _check_time(first, last)
            expected, state = self._decide_again([record.entry for record in records])
        except Unsound:
            self._check_links(records)
            raise
        # The expected entries were chained onto the log, so the same bytes have the right hashes.
        if [record.line for record in records] != [record.line for record in expected]:
            self._check_links(records)
            if not expected:
                reason = say("{event} changes nothing, so it would not have been written")
                raise Unsound(first.seq, reason.of(event=type(first.event).__name__))
            compare(records, expected, last.hash if last else "")
        self.state, self._last = state, records[-1].entry
        self.commands += 1

    def _check_links(self, records: Sequence[Record[E]]) -> None:
        """A damaged entry accounts for whatever else is wrong with its command."""
        last = self._last
        _check_link(records[0], last.seq + 1 if last else 1, last.hash if last else "")
        if self._recovers_from_every_entry():
            # Otherwise a damaged later entry would be reported as a fault in the first.
            for before, record in pairwise(records):
                _check_link(record, before.entry.seq + 1, before.entry.hash)


@contextmanager
def blaming(first: BaseEntry) -> Iterator[None]:
    """Turn a Refusal or a ValueError into a fault of the command that begins with this entry."""
    name = type(first.event).__name__
    try:
        yield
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


def compare(records: Sequence[Record[E]], expected: Sequence[Record[E]], head: str) -> None:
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
        if why := difference(found[offset]["event"], wanted["event"]):
            raise Unsound(start + offset, why)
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
        if why := difference(*pair):
            raise Unsound(start + offset, why)


def difference(found: dict[str, Any], expected: dict[str, Any], path: str = "") -> Message | None:
    """Name the first field that differs, such as `summary.champion.name`."""
    # Report `type` first, as it accounts for any other difference, and `hash` last.
    for name in sorted(found.keys() | expected.keys(), key=lambda n: (n != "type", n == "hash", n)):
        if name not in expected:
            field = repr(path + name)
            return say("it has a field {field} that the service never writes", field=field)
        actual, should_be = found.get(name), expected[name]
        if canonical(actual) != canonical(should_be):
            parts = _parts(actual), _parts(should_be)
            if parts[0] and parts[0].keys() == parts[1].keys():
                return difference(*parts, f"{path}{name}.")
            return say(
                "its {field} is {actual}, where the rules give {expected}",
                field=path + name,
                actual=_shown(actual),
                expected=_shown(should_be),
            )
    return None


def _parts(value: object) -> dict[str, Any]:
    """Return an object's fields, or a list's objects by their index. Dice are shown whole."""
    if isinstance(value, list) and all(isinstance(item, dict) for item in value):
        return {str(index): item for index, item in enumerate(value)}
    return value if isinstance(value, dict) else {}


def _shown(value: object) -> str:
    text = canonical(value).decode()
    return text if len(text) <= _LONGEST_VALUE_SHOWN else f"{text[:_LONGEST_VALUE_SHOWN]}…"


def _check_time(entry: BaseEntry, last: BaseEntry | None) -> None:
    try:
        date.fromisoformat(entry.at[:10])
    except ValueError:
        raise Unsound(entry.seq, say("its date is not in the calendar")) from None
    if last and entry.at < last.at:
        raise Unsound(entry.seq, say("its time is before that of seq {seq}", seq=last.seq))


def _check_link(record: Record[E], seq: int, previous_hash: str) -> None:
    if record.entry.seq != seq:
        raise Unsound(
            seq, say("it is missing: seq {seq} stands in its place", seq=record.entry.seq)
        )
    check_hash(record.line, seq, previous_hash)


def check_hash(line: bytes, seq: int, previous_hash: str) -> None:
    fields = msgspec.json.decode(line)
    claimed = fields.pop("hash")
    if link(previous_hash, canonical(fields)) != claimed:
        raise Unsound(seq, say("its hash does not match its content and the entry before it"))
