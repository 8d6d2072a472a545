"""Entries: events numbered, timed, attributed and chained by hash."""

import hashlib
from collections.abc import Sequence
from typing import Annotated, Final, get_args

import msgspec
from msgspec import Meta, Struct

from domain.commands import Actor
from domain.events import Event

# Names the decision logic. Raise it when `decide` would write something else for the same command,
# and keep the old logic for the auditor (see domain/audit.py).
REVISION: Final = 1

# RFC 3339, in UTC, with milliseconds. These sort as text.
_DATE: Final = "[1-9][0-9]{3}-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])"
_TIME: Final = r"([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]\.[0-9]{3}"
Instant = Annotated[str, Meta(pattern=rf"^{_DATE}T{_TIME}Z$(?!\n)")]


class Entry(Struct, frozen=True):
    """One event in a room's log. `through` is the seq of the last entry of the same command."""

    seq: int
    through: int
    at: Instant
    actor: Actor
    revision: int
    event: Event
    hash: str


class Record(Struct, frozen=True):
    """An entry and the exact bytes it is kept as.

    Only the bytes are ever stored or sent. Encoding an old entry again would add the fields that
    came later, and break its hash.
    """

    entry: Entry
    line: bytes


class UnknownFormat(Exception):
    """An entry that a later release wrote."""


# Equal to RFC 8785 for ASCII keys and integers up to 2**53, which is all that entries hold.
canonical: Final = msgspec.json.Encoder(order="sorted").encode

_decode_entry: Final = msgspec.json.Decoder(Entry).decode
_EVENT_TYPES: Final = tuple(event.__name__ for event in get_args(Event))


def link(previous_hash: str, unhashed: bytes) -> str:
    """Hash an entry, given its canonical form without `hash`."""
    return hashlib.sha256(previous_hash.encode() + unhashed).hexdigest()


def with_hash(unhashed: bytes, entry_hash: object) -> bytes:
    """Lay an entry out as it is stored: its canonical form, with `hash` last."""
    return b'%b,"hash":%b}' % (unhashed[:-1], canonical(entry_hash))


def chain(
    events: Sequence[Event],
    *,
    version: int,
    head: str,
    actor: Actor,
    at: str,
    revision: int = REVISION,
) -> list[Record]:
    """Wrap one command's events as the entries that follow `version`, whose hash is `head`."""
    records = []
    through = version + len(events)
    for seq, event in enumerate(events, version + 1):
        unhashed = canonical(
            {
                "seq": seq,
                "through": through,
                "at": at,
                "actor": actor,
                "revision": revision,
                "event": event,
            }
        )
        head = link(head, unhashed)
        line = with_hash(unhashed, head)
        records.append(Record(Entry(seq, through, at, actor, revision, event, head), line))
    return records


def read_record(line: bytes) -> Record:
    """Raises UnknownFormat, or msgspec.DecodeError for what is no entry at all."""
    try:
        entry = _read_entry(line)
    except RecursionError:
        raise msgspec.DecodeError("JSON is nested too deeply") from None
    _check_known(entry.revision, type(entry.event).__name__)
    return Record(entry, line)


def _read_entry(line: bytes) -> Entry:
    try:
        return _decode_entry(line)
    except msgspec.ValidationError:
        # A later release may have written anything; that is a better explanation, if it applies.
        match msgspec.json.decode(line):
            case {"revision": int(revision), "event": {"type": str(event_type)}}:
                _check_known(revision, event_type)
        raise


def _check_known(revision: int, event_type: str) -> None:
    if not 1 <= revision <= REVISION:
        raise UnknownFormat(f"revision {revision} is unknown to this release")
    if event_type not in _EVENT_TYPES:
        raise UnknownFormat(f"the event {event_type[:60]!r} is unknown to this release")
