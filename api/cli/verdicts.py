"""What verify found, in words that can be pasted to a player, or as JSON."""

from collections.abc import Iterator

from msgspec import Struct

from api.cli.terminal import GREEN, RED, YELLOW, counted, moment, paragraph
from domain.story.results import result_of
from infra.application.verification import Findings, Seal, Voucher
from infra.errors import Unreadable


class Report(Struct, kw_only=True):
    """`room`, `version`, `hash` and the counts describe as much of the log as was consistent."""

    verdict: str
    reason: str | None = None
    seq: int | None = None
    line: int | None = None
    room: str | None = None
    version: int = 0
    hash: str | None = None
    commands: int = 0
    proofs: int = 0
    seal: Seal | None = None
    vouched_by: list[Voucher] = []
    vouched_through: int = 0


def report(findings: Findings) -> Report:
    room, fault = findings.room, findings.fault
    return Report(
        verdict=findings.verdict,
        reason=fault.reason if fault else None,
        seq=fault.seq if fault else None,
        room=room.id if room else None,
        version=len(findings.records),
        hash=room.hash if room else None,
        commands=findings.commands,
        proofs=findings.proofs,
        seal=findings.seal,
        vouched_by=findings.vouchers,
        vouched_through=len(findings.records) if findings.vouchers else findings.hash_seq or 0,
    )


def report_unreadable(error: Exception) -> Report:
    line = error.line if isinstance(error, Unreadable) else None
    return Report(verdict="unreadable", reason=str(error), line=line)


def tell(findings: Findings, service: str | None) -> Iterator[str]:
    if findings.fault:
        yield from paragraph("Unsound. This is not the log as the service wrote it.", RED)
        yield from paragraph(f"{str(findings.fault).rstrip('.')}.")
        return
    if findings.vouchers:
        yield from paragraph(f"Sound. {_why_genuine(findings.vouchers[0], service)}", GREEN)
    else:
        yield from paragraph(f"Consistent, but {_why_in_doubt(findings)}", YELLOW)
    yield ""
    for fact in _facts(findings):
        yield from paragraph(fact)


def _why_genuine(voucher: Voucher, service: str | None) -> str:
    if service:
        return f"This log comes straight from {service}, and it keeps every rule."
    if voucher == "key":
        return "This log was sealed with the key given, and nothing in it has changed since."
    return "This log ends in the hash given, so nothing in it has changed since that was seen."


def _why_in_doubt(findings: Findings) -> str:
    doubt = "nothing vouches for it"
    if findings.hash_seq:
        doubt = f"the hash given vouches for it only as far as seq {findings.hash_seq}"
    return (
        f"{doubt}. Anyone can make up a game and sign it. To be sure, give --key with the "
        "service's key from /v1/keys, or --hash with the last hash that you saw."
    )


def _facts(findings: Findings) -> Iterator[str]:
    room, seal = findings.room, findings.seal
    assert room
    title = f" ({room.settings.title})" if room.settings.title else ""
    yield f"Room {room.id}{title}, opened {moment(room.created_at)}."
    chain, commands = (
        counted(room.version, "entry", "entries"),
        counted(findings.commands, "command"),
    )
    yield f"Checked: {chain} in one unbroken chain, and {commands} decided again."
    if findings.proofs:
        yield f"Dice: {counted(findings.proofs, 'online roll')}, each from a seed fixed beforehand."
    for game in findings.games.values():
        yield str(result_of(game))
    yield f"The last entry is seq {room.version}, at {moment(room.changed_at)}."
    yield f"Hash: {room.hash}"
    if seal:
        yield f"Sealed {moment(seal.at)}. It can't show what the room did after that."
        yield f"Key:  {seal.key}"
