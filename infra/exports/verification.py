"""The verdict on an export: its entries, its seal, and whether anything vouches for them."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, pairwise

import msgspec

from domain.banquet import entries as banquet_entries
from domain.banquet.audit import BanquetAuditor, UnsoundRoom
from domain.log.audit import LogAuditor, Unsound, check_hash
from domain.log.chain import UnknownFormat, UnknownName
from domain.log.decider import S
from domain.log.entries import E, Record
from domain.messages import Message, message_in, say
from domain.room import entries as room_entries
from domain.room.audit import Auditor
from infra.errors import Unreadable
from infra.exports.findings import (
    BanquetFindings,
    Fault,
    Findings,
    LogFindings,
    RoomFindings,
    Trust,
    Voucher,
)
from infra.exports.reading import Line
from infra.keys.seals import AnySeal, BanquetSeal, Seal, SealedHead, read_seal

Track = Callable[[Sequence[Line]], Iterable[Line]]


def verify(lines: Sequence[Line], trust: Trust, track: Track = iter) -> Findings:
    """Raises Unreadable. `track` wraps the slow loop, for a progress bar."""
    entry_count = next((at for at, line in enumerate(lines) if line.is_seal), len(lines))
    entries, rest = lines[:entry_count], lines[entry_count:]
    findings: Findings
    if lines[0].opens == "banquet":
        findings = _audit_banquet(entries, track)
        if not (rest or trust.stored):
            findings.fault = _no_seal()  # That explains any room that is missing or short.
    else:
        findings = _audit_room(track(entries))
    if not findings.fault:
        try:
            _check_heads(findings, rest, trust)
            _find_vouchers(trust, findings)
        except Fault as fault:
            findings.fault = fault
    return findings


def hash_not_found() -> Fault:
    return Fault(None, say("No entry has the hash given: this is another history, or part of one"))


def _no_seal() -> Fault:
    return Fault(None, say("There is no seal, so the end may have been cut off or taken away"))


def _audit_room(lines: Iterable[Line], first_line: int = 1) -> RoomFindings:
    findings, auditor = RoomFindings(first_line=first_line), Auditor()
    try:
        for room in _audit(auditor, _read(lines, room_entries.read_record), findings):
            findings.games[room.game], findings.proofs = room, auditor.proofs
    except Unsound as unsound:
        findings.fault = Fault(unsound.seq, unsound.why)
    return findings


def _audit_banquet(lines: Sequence[Line], track: Track) -> BanquetFindings:
    """Each room is checked by itself first, and the banquet against as much of each as holds."""
    starts = [*(at for at, line in enumerate(lines) if line.opens == "room"), len(lines)]
    tracked = iter(track([*lines[starts[0] :], *lines[: starts[0]]]))
    findings = BanquetFindings()
    for start, end in pairwise(starts):
        room_lines = list(islice(tracked, end - start))
        findings.rooms.append(_audit_room(room_lines, lines[start].number))
    auditor = BanquetAuditor(room.records for room in findings.rooms if room.records)
    try:
        for banquet in _audit(auditor, _read(tracked, banquet_entries.read_record), findings):
            findings.state = banquet
    except Unsound as unsound:
        within = findings.rooms_by_id[unsound.room] if isinstance(unsound, UnsoundRoom) else None
        findings.fault = Fault(unsound.seq, unsound.why, within)
    for room in findings.rooms:
        if room.fault:  # It accounts for whatever the banquet then found amiss with that room.
            findings.fault = Fault(room.fault.seq, room.fault.why, room)
            break
    return findings


def _audit(
    auditor: LogAuditor[E, S], records: Iterable[Record[E]], findings: LogFindings[E]
) -> Iterator[S]:
    """Add each sound command to the findings, and yield the state after it. Raises Unsound."""
    command: list[Record[E]] = []
    for record in records:
        auditor.check(record)
        command.append(record)
        if auditor.state and auditor.commands > findings.commands:
            findings.records += command
            findings.commands, command = auditor.commands, []
            yield auditor.state
    auditor.finish()


def _read(lines: Iterable[Line], read_record: Callable[[bytes], Record[E]]) -> Iterator[Record[E]]:
    head = ""
    for seq, line in enumerate(lines, 1):
        try:
            record = read_record(line.text)
        except UnknownFormat as unknown:
            if _is_known(line):
                why = say("it is missing: an entry of another log stands in its place")
                raise Unsound(seq, why) from None
            if isinstance(unknown, UnknownName):
                check_hash(line.text, seq, head)  # It may only be a damaged name.
            cause = say("needs a newer Bobing: {cause}.", cause=message_in(unknown))
            raise Unreadable(cause, line.number) from None
        except msgspec.DecodeError as error:
            why = say("no entry has this form: {error}", error=_plainly(error))
            raise Unsound(seq, why) from None
        head = record.entry.hash
        yield record


def _is_known(line: Line) -> bool:
    """Whether it is an entry of either kind of log."""
    for read_record in (room_entries.read_record, banquet_entries.read_record):
        with suppress(UnknownFormat, msgspec.DecodeError):
            return bool(read_record(line.text))
    return False


def _plainly(error: Exception) -> Message:
    """Remove the regex from a validation error, as it means nothing to a player."""
    found = re.search(r"Expected `str` matching regex '.*'", text := str(error))
    if not found:
        return message_in(error)
    before, after = text[: found.start()], text[found.end() :]
    return say("{before}Text in the wrong format{after}", before=before, after=after)


def _check_heads(findings: Findings, rest: Sequence[Line], trust: Trust) -> None:
    """Compare where each log ends with what the seal says, or the database."""
    rooms: Sequence[SealedHead] = ()
    if trust.stored:
        own, rooms, _ = trust.stored
    elif isinstance(findings, BanquetFindings):
        findings.seal = seal = _read_last_line(rest, BanquetSeal)
        own, rooms = SealedHead(seal.banquet, seal.version, seal.hash), seal.rooms
    else:
        findings.seal = _read_last_line(rest, Seal)
        own = SealedHead(findings.seal.room, findings.seal.version, findings.seal.hash)
    stored = trust.stored is not None
    _check_head(own, findings, stored)
    if isinstance(findings, BanquetFindings):
        assert findings.state
        if (
            not findings.state.rooms
            == tuple(x.id for x in rooms)
            == tuple(log.state and log.state.id for log in findings.rooms)
        ):
            raise Fault(None, say("The rooms are not the banquet's, in the order of their opening"))
        for head, room in zip(rooms, findings.rooms, strict=True):
            try:
                _check_head(head, room, stored)
            except Fault as fault:
                raise Fault(fault.seq, fault.why, room) from None


def _read_last_line(rest: Sequence[Line], kind: type[AnySeal]) -> AnySeal:
    if not rest:
        raise _no_seal()
    if len(rest) > 1:
        raise Fault(
            None, say("The file goes on after its seal, at line {line}", line=rest[1].number)
        )
    try:
        return read_seal(msgspec.json.decode(rest[0].text)["seal"], kind)
    except (ValueError, msgspec.DecodeError) as error:
        raise Fault(None, say("The seal is broken: {error}", error=_plainly(error))) from None


def _check_head(head: SealedHead, findings: Findings, stored: bool) -> None:
    state = findings.state
    assert state
    if stored:
        source = say("The room's row")
        ends = say("the room's row says that the log ends at seq {seq}", seq=head.version)
    else:
        source = say("The seal")
        ends = say("the seal says that the log ends at seq {seq}", seq=head.version)
    if head.id != state.id:
        if isinstance(findings, BanquetFindings):
            raise Fault(None, say("{source} belongs to another banquet", source=source))
        raise Fault(None, say("{source} belongs to another room", source=source))
    if head.version > state.version:
        raise Fault(state.version + 1, say("it is missing: {evidence}", evidence=ends))
    if head.version < state.version:
        raise Fault(max(head.version, 0) + 1, say("it was added: {evidence}", evidence=ends))
    if head.hash != state.hash:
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
        for log in findings.logs:
            seqs = (x.entry.seq for x in log.records if x.entry.hash == trust.hash)
            log.hash_seq = next(seqs, None)
        if trust.must_have_hash and not any(log.hash_seq for log in findings.logs):
            raise hash_not_found()
        goes_on = isinstance(findings, BanquetFindings) and findings.ahead_of_their_reports
        if findings.hash_seq == len(findings.records) and not goes_on:
            vouchers.append("hash")
    if trust.from_service:
        vouchers.append("service")
    findings.vouchers = vouchers
