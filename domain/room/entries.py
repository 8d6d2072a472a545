"""The entries of a room's log: events with their seq, time, actor and hash."""

from collections.abc import Sequence
from typing import Annotated, Final, get_args

import msgspec
from msgspec import Meta, Struct

from domain.log.chain import Instant, UnknownFormat, canonical, link, with_hash
from domain.messages import say
from domain.room.commands import Actor
from domain.room.events import Event

# The newest revision of the log format that this release can read. See `revisions.py`.
LATEST_REVISION: Final = 2


class Entry(Struct, frozen=True):
    """One event in a room's log. `through` is the seq of the last entry of the same command."""

    seq: Annotated[int, Meta(extra_json_schema={"minimum": 1})]
    """The entry's place in the room's log, from 1 and with no gaps."""
    through: int
    """The `seq` of the last entry of the same command. They were committed together."""
    at: Instant
    """When the command was carried out. It never runs backwards."""
    actor: Actor
    """Who gave the command: `host`, a player's or helper's id, `guest`, `operator` or `clock`."""
    revision: int
    """Which revision of the decision logic wrote the entry."""
    event: Event
    """What happened."""
    hash: Annotated[str, Meta(extra_json_schema={"pattern": "^[0-9a-f]{64}$"})]
    """The SHA-256 of the previous entry's `hash`, then of this entry without `hash` in RFC 8785
    form.
    """


class Record(Struct, frozen=True):
    """An entry and the exact bytes it is kept as.

    Only the bytes are ever stored or sent. Encoding an old entry again would add the fields that
    came later, and break its hash.
    """

    entry: Entry
    line: bytes


_decode_entry: Final = msgspec.json.Decoder(Entry).decode
_EVENT_TYPES: Final = tuple(event.__name__ for event in get_args(Event))


def chain(
    events: Sequence[Event],
    *,
    version: int,
    head: str,
    actor: Actor,
    at: str,
    revision: int = 1,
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
    """Raises UnknownFormat, or msgspec.DecodeError if the line is not an entry."""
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
        # If a later release wrote the entry, report that instead of the failed validation.
        match msgspec.json.decode(line):
            case {"revision": int(revision), "event": {"type": str(event_type)}}:
                _check_known(revision, event_type)
        raise


def _check_known(revision: int, event_type: str) -> None:
    if not 1 <= revision <= LATEST_REVISION:
        raise UnknownFormat(
            say("revision {revision} is unknown to this release", revision=revision)
        )
    if event_type not in _EVENT_TYPES:
        raise UnknownFormat(
            say("the event {event} is unknown to this release", event=repr(event_type[:60]))
        )
