"""The entries of a log: events with their seq, time, actor and hash."""

import re
from collections.abc import Sequence
from typing import Annotated, Any, Final, Generic, TypeVar, get_args, get_type_hints

import msgspec
from msgspec import Meta, Struct

from domain.log.chain import Instant, UnknownFormat, UnknownName, canonical, link, with_hash
from domain.log.events import BaseEvent
from domain.messages import say
from domain.revisions import LATEST_REVISION, Stored

# How msgspec reports a field or an enum value that the type doesn't have.
_UNKNOWN_NAME: Final = re.compile(r"(?:Object contains unknown field|Invalid enum value) [`'](\w+)")


class BaseEntry(Stored, frozen=True):
    """Each kind of log subclasses this, to give `event` its own union of events."""

    seq: Annotated[int, Meta(extra_json_schema={"minimum": 1})]
    """The entry's place in its log, from 1 and with no gaps."""
    through: int
    """The `seq` of the last entry of the same command. They were committed together."""
    at: Instant
    """When the command was carried out. It never runs backwards."""
    actor: str
    """Who gave the command: `host`, a player's or helper's id, `guest`, `operator` or `clock`."""
    revision: int
    """The revision of the log format that the entry needs."""
    event: Any
    """What happened."""
    hash: Annotated[str, Meta(extra_json_schema={"pattern": "^[0-9a-f]{64}$"})]
    """The SHA-256 of the previous entry's `hash`, then of this entry without `hash` in RFC 8785
    form.
    """


E = TypeVar("E", bound=BaseEntry)


class Record(Struct, Generic[E], frozen=True):
    """An entry and the exact bytes it is kept as.

    Only the bytes are ever stored or sent. Encoding an old entry again would add the fields that
    came later, and break its hash.
    """

    entry: E
    line: bytes


class Codec(Generic[E]):
    """Writes and reads the entries of one kind of log."""

    def __init__(self, entry_type: type[E]) -> None:
        self._entry_type = entry_type
        self._decode = msgspec.json.Decoder(entry_type).decode
        events = get_args(get_type_hints(entry_type)["event"])
        self._event_names = {event.__name__ for event in events}

    def chain(
        self,
        events: Sequence[BaseEvent],
        *,
        version: int,
        head: str,
        actor: str,
        at: str,
        revision: int,
    ) -> list[Record[E]]:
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
            entry = self._entry_type(seq, through, at, actor, revision, event, head)
            records.append(Record(entry, with_hash(unhashed, head)))
        return records

    def read_record(self, line: bytes) -> Record[E]:
        """Raises UnknownFormat, or msgspec.DecodeError if the line is not an entry."""
        try:
            entry = self._read_entry(line)
        except RecursionError:
            raise msgspec.DecodeError("JSON is nested too deeply") from None
        self._check_known(entry.revision, type(entry.event).__name__)
        return Record(entry, line)

    def _read_entry(self, line: bytes) -> E:
        try:
            return self._decode(line)
        except msgspec.ValidationError as error:
            # If a later release wrote the entry, report that instead of the failed validation.
            match msgspec.json.decode(line):
                case {"revision": int(revision), "event": {"type": str(event_type)}}:
                    self._check_known(revision, event_type)
            if unknown := _UNKNOWN_NAME.match(str(error)):
                name = repr(unknown[1][:60])
                cause = say("the field or value {name} is unknown to this release", name=name)
                raise UnknownName(cause) from None
            raise

    def _check_known(self, revision: int, event_type: str) -> None:
        if not 1 <= revision <= LATEST_REVISION:
            raise UnknownFormat(
                say("revision {revision} is unknown to this release", revision=revision)
            )
        if event_type not in self._event_names:
            raise UnknownFormat(
                say("the event {event} is unknown to this release", event=repr(event_type[:60]))
            )
