"""Proof that a log is one the service could have written.

A forger can repair a hash chain, but can't make `decide` write a forgery. So the auditor recovers
each command from its entries, decides it again, and compares.
"""

from calendar import monthrange
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any, Final, NamedTuple

import msgspec
from msgspec.structs import asdict

from domain import commands as c
from domain import events as e
from domain.chain import Entry, Record, canonical, chain, link
from domain.decide import decide, open_room
from domain.evolve import replay
from domain.fair_dice import Proof, commit_to
from domain.refusals import Refusal
from domain.settings import Settings, SettingsPatch
from domain.state import Room
from domain.text import clean_name, clean_text


class Logic(NamedTuple):
    open_room: Callable[[c.OpenRoom], list[e.Event]]
    decide: Callable[[Room, c.Command, c.Actor], list[e.Event]]


# Each revision's logic, kept for as long as files written under it may come back: for good.
LOGIC: Final = {1: Logic(open_room, decide)}

# More entries than any command writes: a resume that takes back and awards 100 top prizes is 202.
_LONGEST_COMMAND: Final = 250


class Unsound(Exception):
    """The first entry that can't be what the service wrote, and why."""

    def __init__(self, seq: int, reason: str) -> None:
        super().__init__(f"seq {seq}: {reason}")
        self.seq = seq
        self.reason = reason


class Auditor:
    """Takes a log one record at a time, then `finish`. Raises Unsound at the first fault."""

    def __init__(self) -> None:
        self.commands = 0
        self.proofs = 0
        self._room: Room | None = None
        self._pending: list[Record] = []
        self._commitments: set[str] = set()

    def check(self, record: Record) -> None:
        self._pending.append(record)
        first = self._pending[0].entry
        if len(self._pending) > min(first.through - first.seq, _LONGEST_COMMAND):
            self._check_command()

    def finish(self) -> Room:
        """Return the room as the log leaves it."""
        if self._pending:
            self._check_command()
        if self._room is None:
            raise Unsound(1, "the log has no entries")
        return self._room

    def _check_command(self) -> None:
        records, self._pending = self._pending, []
        room, first = self._room, records[0].entry
        version, head = (room.version, room.hash) if room else (0, "")

        _check_link(records[0], version + 1, head)
        if room is None:
            # An opening is recovered from all its entries, so a broken one would mislead.
            for before, record in pairwise(records):
                _check_link(record, before.entry.seq + 1, before.entry.hash)
        _check_time(first, room)
        if room and isinstance(first.event, e.RollRecorded) and first.event.proof:
            self._check_proof(first.seq, first.event.proof, room.commitment)

        events = _decide_again(room, [record.entry for record in records])
        expected = chain(
            events,
            version=version,
            head=head,
            actor=first.actor,
            at=first.at,
            revision=first.revision,
        )
        _compare(records, expected, head)
        self._room = replay(expected, room)
        self.commands += 1

    def _check_proof(self, seq: int, proof: Proof, commitment: str) -> None:
        if commit_to(bytes.fromhex(proof.seed)) != commitment:
            raise Unsound(seq, "its dice seed is not the one that the room had committed to")
        if commitment in self._commitments:
            raise Unsound(seq, "its dice seed had been revealed before")
        self._commitments.add(commitment)
        self.proofs += 1


def _check_time(entry: Entry, room: Room | None) -> None:
    year, month, day = map(int, entry.at[:10].split("-"))
    if day > monthrange(year, month)[1]:
        raise Unsound(entry.seq, "its date is not in the calendar")
    if room and entry.at < room.changed_at:
        raise Unsound(entry.seq, f"its time is before that of seq {room.version}")


def _check_link(record: Record, seq: int, previous_hash: str) -> None:
    if record.entry.seq != seq:
        raise Unsound(seq, f"it is missing: seq {record.entry.seq} stands in its place")
    try:
        fields = msgspec.json.decode(record.line)
        del fields["hash"]
        unhashed = canonical(fields)
    except (msgspec.DecodeError, RecursionError) as error:
        # Reading the entry passed over its unknown fields, which may hold anything.
        raise Unsound(seq, "it has a field that the service never writes") from error
    if link(previous_hash, unhashed) != record.entry.hash:
        raise Unsound(seq, "its hash does not match its content and the entry before it")


def _decide_again(room: Room | None, entries: Sequence[Entry]) -> list[e.Event]:
    first = entries[0]
    name = type(first.event).__name__
    recorded = [entry.event for entry in entries]
    try:
        if room:
            events = LOGIC[first.revision].decide(room, _recover(recorded), first.actor)
        elif isinstance(first.event, e.RoomOpened) and first.actor == c.HOST:
            events = LOGIC[first.revision].open_room(_recover_opening(first.event, recorded))
        else:
            raise ValueError("A log starts with a RoomOpened by the host.")
    except Refusal as refusal:
        reason = f"{name} by {first.actor} would have been refused ({refusal.code}). {refusal}"
        raise Unsound(first.seq, reason) from refusal
    except ValueError as error:
        raise Unsound(first.seq, f"{name} could not have been written. {error}") from error
    if not events:
        raise Unsound(first.seq, f"{name} changes nothing, so it would not have been written")
    return events


def _compare(records: Sequence[Record], expected: Sequence[Record], head: str) -> None:
    """Events go first: one added or dropped shifts `through` on all before it, which are sound."""
    start = expected[0].entry.seq
    found = []
    due = [msgspec.json.decode(record.line) for record in expected]

    for offset, (record, wanted) in enumerate(zip(records, due, strict=False)):
        _check_link(record, start + offset, head)
        head = record.entry.hash
        found.append(msgspec.json.decode(record.line))
        if difference := _difference(found[offset]["event"], wanted["event"]):
            raise Unsound(start + offset, difference)
    if len(records) > len(due):
        extra = type(records[len(due)].entry.event).__name__
        raise Unsound(start + len(due), f"the rules give no {extra} here")
    if len(found) < len(due):
        missing = due[len(found)]["event"]["type"]
        raise Unsound(start + len(found), f"the {missing} that the rules give here is missing")
    for offset, pair in enumerate(zip(found, due, strict=True)):
        if difference := _difference(*pair):
            raise Unsound(start + offset, difference)


def _difference(found: dict[str, Any], due: dict[str, Any]) -> str | None:
    # A different type explains every other difference, and any difference explains the hash.
    for name in sorted(found.keys() | due.keys(), key=lambda n: (n != "type", n == "hash", n)):
        if name not in due:
            return f"it has a field {name!r} that the service never writes"
        is_, should_be = canonical(found.get(name)).decode(), canonical(due[name]).decode()
        if is_ != should_be:
            return f"its {name} is {is_}, where the rules give {should_be}"
    return None


def _recover_opening(opened: e.RoomOpened, events: Sequence[e.Event]) -> c.OpenRoom:
    return c.OpenRoom(
        id=opened.id,
        commitment=opened.commitment,
        settings=_as_patch(opened.settings),
        players=tuple(clean_name(x.name) for x in events if isinstance(x, e.PlayerJoined)),
        start=any(isinstance(x, e.GameStarted) for x in events),
    )


def _recover(events: Sequence[e.Event]) -> c.Command:
    """Text is cleaned as on its way in, so any that the service would have changed differs."""
    match event := events[0]:
        case e.RollRecorded(proof=Proof() as proof):
            return c.RollOnline(proof, player=event.player)
        case e.RollRecorded():
            return c.RollReal(event.dice, player=event.player)
        case e.ThrowVoided():
            return c.Void(_text(event.note), player=event.player)
        case e.TurnSkipped():
            return c.Skip(player=event.player)
        case e.ThrowUndone():
            return c.Undo(event.throw_seq, _text(event.note))
        case e.PlayerJoined():
            return c.Join(clean_name(event.name), any(isinstance(x, e.SeatClaimed) for x in events))
        case e.PlayerChanged():
            return c.ChangePlayer(event.player, clean_name(event.name), event.status)
        case e.PlayerLeft():
            return c.Leave(event.player)
        case e.SeatClaimed():
            return c.ClaimSeat(event.player)
        case e.SeatReleased():
            return c.ReleaseSeat(event.player)
        case e.PlayersReordered():
            return c.Reorder(event.players)
        case e.SettingsChanged():
            return c.ChangeSettings(_as_patch(event.settings))
        case e.PrizeGiven():
            return c.Give(event.giver, event.receiver, event.prize, event.count, _text(event.note))
        case e.GameStarted():
            return c.Start()
        case e.GameEnded():
            return c.End()
        case e.GameResumed():
            return c.Resume()
        case e.RematchOpened():
            return c.Rematch()
        case e.HostTokenReplaced():
            return c.ReplaceHostToken()
        case _:
            raise ValueError("No command to an open room begins with it.")


def _as_patch(settings: Settings) -> SettingsPatch:
    general = asdict(settings) | {"title": _text(settings.title)}
    del general["rules"], general["prizes"]
    prizes = {
        prize: {"count": stock.count, "label": _text(stock.label)}
        for prize, stock in settings.prizes.items()
    }
    return SettingsPatch(general, asdict(settings.rules), prizes)


def _text(recorded: str | None) -> str | None:
    return clean_text(recorded or "")
