"""State rebuilt from stored entries."""

from collections.abc import Iterable
from typing import Any, Final

import msgspec

from domain.log.chain import UnknownFormat
from domain.log.decider import S
from domain.log.entries import Record
from domain.messages import say
from infra.errors import UnreadableLog
from infra.store.kinds import LogKind
from infra.store.log_store import PAGE, LogStore, OnPage

_DAMAGED: Final = say("The record is damaged. Tell the operator.")


def read_records(kind: LogKind[Any], lines: Iterable[bytes]) -> list[Record[Any]]:
    try:
        return [kind.decider.codec.read_record(line) for line in lines]
    except UnknownFormat as unknown:
        # During an upgrade, a retry may reach a process that does know it.
        raise UnreadableLog(
            say("A newer server has written to this log: {unknown}.", unknown=unknown)
        ) from unknown
    except msgspec.DecodeError as error:
        raise UnreadableLog(_DAMAGED) from error


def replay(kind: LogKind[S], records: Iterable[Record[Any]], state: S | None) -> S:
    try:
        return kind.decider.replay(records, state)
    except (AssertionError, LookupError, ValueError) as error:
        # Such as an event that names a player who never joined.
        raise UnreadableLog(_DAMAGED) from error


async def load(
    store: LogStore, kind: LogKind[S], log_id: str, version: int, on_page: OnPage | None = None
) -> S:
    """Return the state just after the command that wrote the entry at `version`."""
    state: S | None = None
    through = version
    async for lines in store.pages(log_id, through=version, on_page=on_page):
        records = read_records(kind, lines)
        state = replay(kind, records, state)
        through = records[-1].entry.through
    if through > version:
        rest = await _rest_of_command(store, log_id, after=version, through=through)
        state = replay(kind, read_records(kind, rest), state)
    if state is None or state.version != through:
        raise UnreadableLog(say("The log went away while it was being read."))
    return state


async def commands_after(store: LogStore, kind: LogKind[S], state: S) -> list[Record[Any]] | None:
    """Return the next page of complete commands, or None if a restore has removed this state."""
    lines = await store.read_page(state.id, after=state.version - 1, through=state.version + PAGE)
    records = read_records(kind, lines)
    if not records or records[0].entry.hash != state.hash:
        return None
    last = records[-1].entry
    rest = await _rest_of_command(store, state.id, after=last.seq, through=last.through)
    return records[1:] + read_records(kind, rest)


async def _rest_of_command(
    store: LogStore, log_id: str, *, after: int, through: int
) -> list[bytes]:
    """A page can end within a command."""
    lines = await store.read(log_id, after=after, through=through) if through > after else []
    if len(lines) < through - after:
        raise UnreadableLog(say("The log went away while it was being read."))
    return lines
