"""What checking an export found: as fields for programs, and as facts in words."""

from collections.abc import Iterator
from typing import Annotated, Any, Final

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import replace

from domain.disputes.verdicts import LogVerdict
from domain.messages import Message, listed, message_in, say, say_count, with_aside
from domain.rules.fair_dice import Hex32
from domain.story.banquet import result_of_banquet
from domain.story.results import result_of
from domain.story.wording import moment
from infra.errors import Unreadable
from infra.exports.findings import BanquetFindings, Fault, Findings, RoomFindings, Voucher
from infra.keys.seals import BanquetSeal, Seal
from infra.languages import Language

# msgspec describes a union of structs only if they are tagged.
_SEALS: Final = [{"$ref": f"#/components/schemas/{x.__name__}"} for x in (Seal, BanquetSeal)]
_EITHER_SEAL: Final = {"anyOf": [*_SEALS, {"type": "null"}]}


class Report(Struct):
    """`room`, `version`, `hash` and the counts describe as much of the log as was consistent."""

    verdict: LogVerdict
    """What the checks found."""
    reason: str | None
    """Why it is `unsound` or `unreadable`, in English."""
    seq: int | None
    """The first entry that is wrong, if one is to blame."""
    line: int | None
    """The line of the file that can't be read."""
    room: str | None
    """The room's `id`. For a banquet, that of the room whose log has the fault."""
    version: int
    """How many entries hold. For a banquet, of its own log."""
    hash: Hex32 | None
    """Of the last of them."""
    commands: int
    """How many were decided again, in all the logs."""
    proofs: int
    """How many online rolls were worked out again."""
    seal: Annotated[Any, Meta(extra_json_schema=_EITHER_SEAL)]
    """If its signature holds."""
    vouched_by: list[Voucher]
    """What shows that the log is genuine."""
    vouched_through: int
    """The last `seq` that is vouched for."""
    banquet: str | UnsetType | None = UNSET
    """The banquet's `id`. This and the next two are absent for a room."""
    table: str | UnsetType | None = UNSET
    """The table whose log has the fault, unless that is the banquet's own."""
    rooms: int | UnsetType = UNSET
    """How many rooms' logs the file has."""


def report(findings: Findings) -> Report:
    state, fault = findings.state, findings.fault
    common = Report(
        verdict=findings.verdict,
        reason=str(fault.why) if fault else None,
        seq=fault.seq if fault else None,
        line=None,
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
    return replace(
        common,
        room=within.state.id if within and within.state else None,
        banquet=common.room,
        table=within.table if within else None,
        rooms=len(findings.rooms),
    )


def report_unreadable(error: Exception) -> Report:
    line = error.line if isinstance(error, Unreadable) else None
    return Report("unreadable", str(error), None, line, None, 0, None, 0, 0, None, [], 0)


def why_unsound(fault: Fault, language: Language) -> Message:
    """Some reasons end in a sentence of their own, whose full stop must not be doubled."""
    return say("{reason}.", reason=language(fault.message).rstrip(".。"))


def why_unreadable(error: Exception) -> Message:
    return say("Unreadable. {cause}", cause=message_in(error))


def facts(findings: Findings) -> Iterator[Message]:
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
