"""What verify found, in words that can be pasted to a player, or as JSON."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import asdict, replace

from api.cli.terminal import GREEN, RED, YELLOW, moment, paragraph
from domain.messages import Message, listed, message_in, say, say_count, with_aside
from domain.story.banquet import result_of_banquet
from domain.story.results import result_of
from infra.errors import Unreadable
from infra.exports.findings import BanquetFindings, Fault, Findings, RoomFindings, Voucher
from infra.keys.seals import BanquetSeal, Seal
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
    seal: Seal | BanquetSeal | None = None
    vouched_by: list[Voucher] = []
    vouched_through: int = 0


class BanquetReport(Report, kw_only=True):
    """`version`, `hash` and `vouched_through` are of the banquet's own log, and the counts of all.

    `room` and `table` say whose log has the fault at `seq`, unless that is the banquet's own.
    """

    banquet: str | None
    table: str | None
    rooms: int


def report(findings: Findings) -> Report:
    state, fault = findings.state, findings.fault
    common = Report(
        verdict=findings.verdict,
        reason=str(fault.why) if fault else None,
        seq=fault.seq if fault else None,
        room=state.id if state else None,
        version=len(findings.records),
        hash=state.hash if state else None,
        commands=sum(log.commands for log in findings.logs),
        proofs=_proofs(findings),
        seal=findings.seal,
        vouched_by=findings.vouchers,
        vouched_through=len(findings.records) if findings.vouchers else findings.hash_seq or 0,
    )
    if isinstance(findings, RoomFindings):
        return common
    within = fault.within if fault else None
    return BanquetReport(
        **asdict(replace(common, room=within.state.id if within and within.state else None)),
        banquet=common.room,
        table=within.table if within else None,
        rooms=len(findings.rooms),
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


def _facts(findings: Findings) -> Iterator[Message]:
    state, seal = findings.state, findings.seal
    assert state
    yield from (
        _about_room(findings) if isinstance(findings, RoomFindings) else _about_banquet(findings)
    )
    yield say(
        "The last entry is seq {seq}, at {time}.", seq=state.version, time=moment(state.changed_at)
    )
    yield say("Hash: {hash}", hash=state.hash)
    if seal:
        sealed = say("Sealed {time}. It can't show what the room did after that.")
        if isinstance(seal, BanquetSeal):
            sealed = say("Sealed {time}. It can't show what any table did after that.")
        yield sealed.of(time=moment(seal.at))
        yield say("Key:  {key}", key=seal.key)


def _about_room(findings: RoomFindings) -> Iterator[Message]:
    room = findings.state
    assert room
    opened = moment(room.created_at)
    if title := room.settings.title:
        yield say("Room {id} ({title}), opened {time}.", id=room.id, title=title, time=opened)
    else:
        yield say("Room {id}, opened {time}.", id=room.id, time=opened)
    if room.banquet:
        yield say(
            "It is {table} of the banquet {id}. Only that banquet's export can show that it gave "
            "the orders in this log.",
            table=room.banquet.table,
            id=room.banquet.id,
        )
    checked = say("Checked: {entries} in one unbroken chain, and {commands} decided again.")
    yield from _what_was_checked(checked, findings)
    yield from map(result_of, findings.games.values())


def _about_banquet(findings: BanquetFindings) -> Iterator[Message]:
    banquet = findings.state
    assert banquet
    named = with_aside(banquet.id, banquet.title) if banquet.title else banquet.id
    yield say("Banquet {id}, opened {when}.", id=named, when=moment(banquet.created_at))
    checked = say(
        "Checked: {entries} in the logs of the banquet and its {rooms}, and {commands} decided "
        "again. Every report, order and finalist agrees with the rooms' own logs.",
        rooms=say_count("{count:,} room", "{count:,} rooms", len(findings.rooms)),
    )
    yield from _what_was_checked(checked, findings)
    if behind := findings.behind_on_orders:
        names = listed(banquet.tables_and_final[table].name for table in behind)
        yield say("Yet to take an order from the banquet: {tables}.", tables=names)
    yield result_of_banquet(banquet)


def _what_was_checked(wording: Message, findings: Findings) -> Iterator[Message]:
    entries = sum(len(log.records) for log in findings.logs)
    commands = sum(log.commands for log in findings.logs)
    yield wording.of(
        entries=say_count("{count:,} entry", "{count:,} entries", entries),
        commands=say_count("{count:,} command", "{count:,} commands", commands),
    )
    if proofs := _proofs(findings):
        yield say_count(
            "Dice: {count:,} online roll, each from a seed fixed beforehand.",
            "Dice: {count:,} online rolls, each from a seed fixed beforehand.",
            proofs,
        )


def _proofs(findings: Findings) -> int:
    return sum(log.proofs for log in findings.logs if isinstance(log, RoomFindings))
