"""What verify found, in words that can be pasted to a player."""

from collections.abc import Iterator

from api.cli.terminal import GREEN, RED, YELLOW, paragraph
from domain.messages import Message, say
from infra.exports.findings import BanquetFindings, Findings, RoomFindings, Voucher
from infra.exports.report import facts, why_unsound
from infra.languages import Language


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
    for fact in facts(findings):
        yield from paragraph(language(fact))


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
    if isinstance(findings, BanquetFindings) and findings.hash_seq == len(findings.records):
        doubt = say(
            "Consistent, but the hash given doesn't vouch for what tables did after their last "
            "reports: {tables}.",
            tables=", ".join(findings.ahead_of_their_reports),
        )
    elif room := next((log for log in findings.logs[1:] if log.hash_seq), None):
        assert isinstance(room, RoomFindings)
        doubt = say(
            "Consistent, but the hash given vouches only for {table}, as far as seq {seq}.",
            table=room.name,
            seq=room.hash_seq,
        )
    elif findings.hash_seq:
        doubt = say(
            "Consistent, but the hash given vouches for it only as far as seq {seq}.",
            seq=findings.hash_seq,
        )
    return say(
        "{doubt} Anyone can make up a game and sign it. To be sure, give --key with the "
        "service's key from /v1/keys, or --hash with the last hash that you saw.",
        doubt=doubt,
    )
