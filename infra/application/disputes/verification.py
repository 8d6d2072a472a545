"""The verdict on a log: its entries, its seal, and whether anything vouches for them."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import msgspec

from domain.log.chain import UnknownFormat
from domain.messages import Message, message_in, say
from domain.room.audit import Auditor, Unsound
from domain.room.entries import Record, read_record
from domain.room.state import Room
from infra.application.disputes.export_file import Line
from infra.errors import Unreadable
from infra.keys.seals import BanquetSeal, Seal, read_seal

__all__ = [
    "BanquetSeal",
    "Fault",
    "Findings",
    "Seal",
    "StoredHead",
    "Trust",
    "Voucher",
    "hash_not_found",
    "verify",
]

Verdict = Literal["sound", "unsound", "consistent"]
Voucher = Literal["key", "hash", "service"]
Track = Callable[[Sequence[Record]], Iterable[Record]]


class Fault(Exception):
    """Why a log is unsound. `seq` is None if no one entry is to blame."""

    def __init__(self, seq: int | None, why: Message) -> None:
        self.message = say("Seq {seq}: {reason}", seq=seq, reason=why) if seq else why
        super().__init__(self.message)
        self.seq = seq
        self.reason = str(why)


class StoredHead(NamedTuple):
    """Replaces the seal for a log read from the database: its room's row, and the public keys."""

    room: str
    version: int
    hash: str
    keys: Collection[str]


@dataclass(frozen=True)
class Trust:
    """What is known from outside the log. Without any of it, the whole log could be forged."""

    keys: Collection[str] = ()
    hash: str | None = None
    from_service: bool = False
    stored: StoredHead | None = None
    must_have_hash: bool = True


@dataclass
class Findings:
    """`records` and `games` cover the log up to its first fault. `games` has their end states."""

    records: list[Record] = field(default_factory=list)
    games: dict[int, Room] = field(default_factory=dict)
    commands: int = 0
    proofs: int = 0
    seal: Seal | None = None
    fault: Fault | None = None
    vouchers: list[Voucher] = field(default_factory=list)
    hash_seq: int | None = None

    @property
    def room(self) -> Room | None:
        return next(reversed(self.games.values()), None)

    @property
    def verdict(self) -> Verdict:
        if self.fault:
            return "unsound"
        return "sound" if self.vouchers else "consistent"


def verify(lines: Sequence[Line], trust: Trust, track: Track = iter) -> Findings:
    """Raises Unreadable. `track` wraps the slow loop, for a progress bar."""
    findings = Findings()
    entry_count = next((at for at, line in enumerate(lines) if line.is_seal), len(lines))
    records, malformed = _read_records(lines[:entry_count])
    try:
        room = _audit(track(records), malformed, findings)
        if trust.stored:
            _check_head(trust.stored, room)
        else:
            findings.seal = _read_last_line(lines[entry_count:])
            _check_head(findings.seal, room)
        _find_vouchers(trust, findings)
    except Fault as fault:
        findings.fault = fault
    return findings


def hash_not_found() -> Fault:
    return Fault(None, say("No entry has the hash given: this is another history, or part of one"))


def _read_records(lines: Sequence[Line]) -> tuple[list[Record], Fault | None]:
    """Return the entries before the first malformed one, and what is wrong with that."""
    records: list[Record] = []
    for line in lines:
        try:
            records.append(read_record(line.text))
        except UnknownFormat as unknown:
            cause = say("needs a newer Bobing: {cause}.", cause=message_in(unknown))
            raise Unreadable(cause, line.number) from None
        except msgspec.DecodeError as error:
            why = say("no entry has this form: {error}", error=_plainly(error))
            return records, Fault(len(records) + 1, why)
    return records, None


def _plainly(error: Exception) -> Message:
    """Remove the regex from a validation error, as it means nothing to a player."""
    found = re.search(r"Expected `str` matching regex '.*'", text := str(error))
    if not found:
        return message_in(error)
    before, after = text[: found.start()], text[found.end() :]
    return say("{before}Text in the wrong format{after}", before=before, after=after)


def _audit(records: Iterable[Record], malformed: Fault | None, findings: Findings) -> Room:
    auditor = Auditor()
    command: list[Record] = []
    try:
        for record in records:
            auditor.check(record)
            command.append(record)
            if auditor.commands > findings.commands:
                room = auditor.finish()  # Between commands, this only returns the room.
                findings.games[room.game] = room
                findings.records += command
                findings.commands, findings.proofs, command = auditor.commands, auditor.proofs, []
        if malformed:
            raise malformed
        return auditor.finish()
    except Unsound as unsound:
        raise Fault(unsound.seq, unsound.why) from None


def _read_last_line(rest: Sequence[Line]) -> Seal:
    if not rest:
        raise Fault(None, say("There is no seal, so the end may have been cut off or taken away"))
    if len(rest) > 1:
        raise Fault(
            None, say("The file goes on after its seal, at line {line}", line=rest[1].number)
        )
    try:
        return read_seal(msgspec.json.decode(rest[0].text)["seal"], Seal)
    except (ValueError, msgspec.DecodeError) as error:
        raise Fault(None, say("The seal is broken: {error}", error=_plainly(error))) from None


def _check_head(head: Seal | StoredHead, room: Room) -> None:
    if isinstance(head, Seal):
        source = say("The seal")
        ends = say("the seal says that the log ends at seq {seq}", seq=head.version)
    else:
        source = say("The room's row")
        ends = say("the room's row says that the log ends at seq {seq}", seq=head.version)
    if head.room != room.id:
        raise Fault(None, say("{source} belongs to another room", source=source))
    if head.version > room.version:
        raise Fault(room.version + 1, say("it is missing: {evidence}", evidence=ends))
    if head.version < room.version:
        raise Fault(max(head.version, 0) + 1, say("it was added: {evidence}", evidence=ends))
    if head.hash != room.hash:
        why = say(
            "{source} was made for other entries, so these have been rewritten", source=source
        )
        raise Fault(None, why)


def _find_vouchers(trust: Trust, findings: Findings) -> None:
    vouchers: list[Voucher] = []
    if trust.keys:
        if findings.seal and findings.seal.key not in trust.keys:
            raise Fault(None, say("It was sealed with another key: {key}", key=findings.seal.key))
        if trust.stored and set(trust.keys).isdisjoint(trust.stored.keys):
            raise Fault(None, say("The key given is not one of this service's"))
        vouchers.append("key")
    if trust.hash:
        seqs = (record.entry.seq for record in findings.records if record.entry.hash == trust.hash)
        findings.hash_seq = next(seqs, None)
        if findings.hash_seq is None and trust.must_have_hash:
            raise hash_not_found()
        if findings.hash_seq == len(findings.records):
            vouchers.append("hash")
    if trust.from_service:
        vouchers.append("service")
    findings.vouchers = vouchers
