"""Puts an export's entries through their auditors, on several cores if it is a large banquet's."""

import gc
import multiprocessing
import os
import re
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import islice, pairwise
from multiprocessing.pool import ThreadPool
from threading import Thread
from typing import Final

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
from infra.exports.findings import BanquetFindings, Fault, LogFindings, RoomFindings
from infra.exports.reading import Line

Track = Callable[[Sequence[Line]], Iterable[Line]]

# Fewer entries than this take less time to check than a process takes to start.
_ENTRIES_FOR_A_PROCESS: Final = 10_000
_ROOMS_AT_A_TIME: Final = 4


def audit_room(lines: Iterable[Line], first_line: int = 1) -> RoomFindings:
    findings, auditor = RoomFindings(first_line=first_line), Auditor()
    try:
        for room in _audit(auditor, _read(lines, room_entries.read_record), findings):
            findings.games[room.game], findings.proofs = room, auditor.proofs
    except Unsound as unsound:
        findings.fault = Fault(unsound.seq, unsound.why)
    return findings


def audit_banquet(lines: Sequence[Line], track: Track, cores: int) -> BanquetFindings:
    """Each room is checked by itself first, and the banquet against as much of each as holds."""
    starts = [*(at for at, line in enumerate(lines) if line.opens == "room"), len(lines)]
    own, rooms = lines[: starts[0]], [lines[start:end] for start, end in pairwise(starts)]
    tracked = iter(track([*lines[len(own) :], *own]))
    processes = min(cores, len(lines) // _ENTRIES_FOR_A_PROCESS)
    if processes > 1:
        if findings := _audit_in_parallel(own, rooms, tracked, processes):
            return findings
        tracked = iter(track([*lines[len(own) :], *own]))
    audited = [audit_room(islice(tracked, len(room)), room[0].number) for room in rooms]
    return _audit_own_log(tracked, audited)


def _audit_own_log(lines: Iterable[Line], rooms: list[RoomFindings]) -> BanquetFindings:
    findings = BanquetFindings(rooms=rooms)
    auditor = BanquetAuditor(room.records for room in rooms if room.records)
    try:
        for banquet in _audit(auditor, _read(lines, banquet_entries.read_record), findings):
            findings.state = banquet
    except Unsound as unsound:
        within = findings.rooms_by_id[unsound.room] if isinstance(unsound, UnsoundRoom) else None
        findings.fault = Fault(unsound.seq, unsound.why, within)
    for room in rooms:
        if room.fault:  # It accounts for whatever the banquet then found amiss with that room.
            findings.fault = Fault(room.fault.seq, room.fault.why, room)
            break
    return findings


def _audit_in_parallel(
    own: Sequence[Line], rooms: Sequence[Sequence[Line]], tracked: Iterator[Line], processes: int
) -> BanquetFindings | None:
    """Return None if anything is wrong, since only a check in order finds the first fault.

    While other processes check the rooms, a thread checks the banquet's own log as though they
    were sound. If they aren't, it may fail in any way or take very long, so it is abandoned.
    """

    def audit_own_log() -> BanquetFindings:
        records = (list(_read(lines, room_entries.read_record)) for lines in rooms)
        return _audit_own_log(own, list(map(RoomFindings, records)))

    texts = ([line.text for line in lines] for lines in rooms)
    with _process_pool(processes) as pool, ThreadPool(1) as thread:
        results = pool.map(_audit_room_if_sound, texts, chunksize=_ROOMS_AT_A_TIME)
        own_log, audited = thread.apply_async(audit_own_log), []
        for lines, room in zip(rooms, results, strict=True):
            if room is None:
                return None
            audited.append(replace(room, first_line=lines[0].number))
            deque(islice(tracked, len(lines)), maxlen=0)
        own_log.wait()
    if not own_log.successful() or (findings := own_log.get()).fault:
        return None
    pairs = zip(audited, findings.rooms, strict=True)
    return replace(findings, rooms=[replace(room, records=read.records) for room, read in pairs])


def _audit_room_if_sound(texts: Sequence[bytes]) -> RoomFindings | None:
    """The records are left out, as they take longer to send than to read again."""
    try:
        findings = audit_room(Line(0, text, is_seal=False) for text in texts)
    except Unreadable:
        return None
    return None if findings.fault else replace(findings, records=[])


@contextmanager
def _process_pool(processes: int) -> Iterator[ProcessPoolExecutor]:
    # A process that has threads can't safely be forked.
    pool = ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"), _start_worker)
    try:
        yield pool
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _start_worker() -> None:
    def exit_with_parent() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent handles Ctrl-C.
    gc.freeze()
    gc.set_threshold(30_000)
    os.nice(5)  # The parent's part takes longest and can't be shared, so it needs a whole core.
    Thread(target=exit_with_parent, daemon=True).start()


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
            why = say("no entry has this form: {error}", error=plainly(error))
            raise Unsound(seq, why) from None
        head = record.entry.hash
        yield record


def _is_known(line: Line) -> bool:
    """Whether it is an entry of either kind of log."""
    for read_record in (room_entries.read_record, banquet_entries.read_record):
        with suppress(UnknownFormat, msgspec.DecodeError):
            return bool(read_record(line.text))
    return False


def plainly(error: Exception) -> Message:
    """Remove the regex from a validation error, as it means nothing to a player."""
    found = re.search(r"Expected `str` matching regex '.*'", text := str(error))
    if not found:
        return message_in(error)
    before, after = text[: found.start()], text[found.end() :]
    return say("{before}Text in the wrong format{after}", before=before, after=after)
