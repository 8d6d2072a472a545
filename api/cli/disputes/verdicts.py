"""What verify found, in words that can be pasted to a player, or as JSON."""

from collections.abc import Iterator

from msgspec import Struct

from api.cli.terminal import GREEN, RED, YELLOW, moment, paragraph
from domain.messages import Message, message_in, say, say_count
from domain.story.results import result_of
from infra.application.disputes.verification import Fault, Findings, Seal, Voucher
from infra.errors import Unreadable
from infra.languages import Language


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


def tell(findings: Findings, service: Message | None, language: Language) -> Iterator[str]:
    if findings.fault:
        unsound = say("Unsound. This is not the log as the service wrote it.")
        yield from paragraph(language(unsound), RED)
        yield from paragraph(language(why_unsound(findings.fault, language)))
        return
    if findings.vouchers:
        yield from paragraph(language(_why_genuine(findings.vouchers[0], service)), GREEN)
    else:
        yield from paragraph(language(_why_in_doubt(findings)), YELLOW)
    yield ""
    for fact in _facts(findings):
        yield from paragraph(language(fact))


def why_unsound(fault: Fault, language: Language) -> Message:
    """Some reasons end in a sentence of their own, whose full stop must not be doubled."""
    return say("{reason}.", reason=language(fault.message).rstrip(".。"))


def why_unreadable(error: Exception) -> Message:
    return say("Unreadable. {cause}", cause=message_in(error))


def _why_genuine(voucher: Voucher, service: Message | None) -> Message:
    if service:
        return say(
            "Sound. This log comes straight from {service}, and it keeps every rule.",
            service=service,
        )
    if voucher == "key":
        return say(
            "Sound. This log was sealed with the key given, and nothing in it has changed since."
        )
    return say(
        "Sound. This log ends in the hash given, so nothing in it has changed since that was seen."
    )


def _why_in_doubt(findings: Findings) -> Message:
    doubt = say("Consistent, but nothing vouches for it.")
    if findings.hash_seq:
        doubt = say(
            "Consistent, but the hash given vouches for it only as far as seq {seq}.",
            seq=findings.hash_seq,
        )
    return say(
        "{doubt} Anyone can make up a game and sign it. To be sure, give --key with the "
        "service's key from /v1/keys, or --hash with the last hash that you saw.",
        doubt=doubt,
    )


def _facts(findings: Findings) -> Iterator[Message]:
    room, seal = findings.room, findings.seal
    assert room
    opened = moment(room.created_at)
    if title := room.settings.title:
        yield say("Room {id} ({title}), opened {time}.", id=room.id, title=title, time=opened)
    else:
        yield say("Room {id}, opened {time}.", id=room.id, time=opened)
    yield say(
        "Checked: {entries} in one unbroken chain, and {commands} decided again.",
        entries=say_count("{count:,} entry", "{count:,} entries", room.version),
        commands=say_count("{count:,} command", "{count:,} commands", findings.commands),
    )
    if findings.proofs:
        yield say_count(
            "Dice: {count:,} online roll, each from a seed fixed beforehand.",
            "Dice: {count:,} online rolls, each from a seed fixed beforehand.",
            findings.proofs,
        )
    for game in findings.games.values():
        yield result_of(game)
    yield say(
        "The last entry is seq {seq}, at {time}.", seq=room.version, time=moment(room.changed_at)
    )
    yield say("Hash: {hash}", hash=room.hash)
    if seal:
        yield say(
            "Sealed {time}. It can't show what the room did after that.", time=moment(seal.at)
        )
        yield say("Key:  {key}", key=seal.key)
