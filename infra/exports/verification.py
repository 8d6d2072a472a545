"""The verdict on an export: its entries, its seal, and whether anything vouches for them."""

from collections.abc import Sequence

import msgspec

from domain.messages import say
from infra.exports.auditing import Track, audit_banquet, audit_room, plainly
from infra.exports.findings import (
    BanquetFindings,
    Fault,
    Findings,
    OtherKey,
    Trust,
    Voucher,
)
from infra.exports.reading import Line
from infra.keys.seals import AnySeal, BanquetSeal, Seal, SealedHead, read_seal


def verify(lines: Sequence[Line], trust: Trust, track: Track = iter, cores: int = 1) -> Findings:
    """Raises Unreadable. `track` wraps the slow loop, for a progress bar."""
    entry_count = next((at for at, line in enumerate(lines) if line.is_seal), len(lines))
    entries, rest = lines[:entry_count], lines[entry_count:]
    findings: Findings
    if lines[0].opens == "banquet":
        findings = audit_banquet(entries, track, cores)
        if not (rest or trust.stored):
            findings.fault = _no_seal()  # That explains any room that is missing or short.
    else:
        findings = audit_room(track(entries))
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
        raise Fault(None, say("The seal is broken: {error}", error=plainly(error))) from None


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
            raise OtherKey(
                None, say("It was sealed with another key: {key}", key=findings.seal.key)
            )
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
