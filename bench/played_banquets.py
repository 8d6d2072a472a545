"""A banquet's sealed export, played through the domain with no server."""

import random
import secrets
import uuid

import msgspec

from bench.halls import guests_at
from domain.banquet import commands as b
from domain.banquet.decider import DECIDER
from domain.banquet.draft import Draft, NewLog
from domain.banquet.orders import take_pending_orders
from domain.banquet.state import Banquet
from domain.banquet.summaries import summary_of
from domain.log.actors import CLOCK, HOST, Actor
from domain.log.decider import Command, Context, Step
from domain.room.commands import Newcomer, RollReal
from domain.room.decider import step
from domain.room.entries import Entry
from domain.room.orders import TableId
from domain.room.settings import SettingsPatch
from domain.room.state import Room
from infra import clock
from infra.keys.seals import SealedHead, sign_banquet


def played_banquet(tables: int, private_key: bytes) -> bytes:
    """Every table of ten plays a default game to its end, and its scorer types in each throw."""
    hall, seeded = _Hall(), random.Random(0)
    guests = (msgspec.convert(guests_at(n), tuple[Newcomer, ...]) for n in range(tables))
    seating = tuple(b.AddTable(None, players) for players in guests)
    hall.command(b.OpenBanquet(settings=SettingsPatch({"dice_mode": "real"}), tables=seating))
    hall.command(b.IssueScorers())
    hall.command(b.StartTables())
    while playing := [room for room in hall.rooms.values() if room.status == "playing"]:
        for room in playing:
            roll = RollReal(tuple(seeded.choices(range(1, 7), k=6)))
            hall.keep(step(room, roll, "h1", hall.at))
            hall.report(room)
    return hall.export(private_key)


class _Hall:
    def __init__(self) -> None:
        self.at = clock.this_instant()
        self.rooms: dict[TableId, Room] = {}
        self._banquet: Banquet | None = None
        self._own_log: list[bytes] = []
        self._logs: dict[str, list[bytes]] = {}

    def command(self, command: Command) -> None:
        banquet = self._decide(command, HOST)
        for room in list(self.rooms.values()):
            self.keep(take_pending_orders(banquet, room, self.at))
        self._decide(b.Report(banquet.rooms), CLOCK)

    def report(self, before: Room) -> None:
        assert before.banquet
        if summary_of(self.rooms[before.banquet.table]) != summary_of(before):
            self._decide(b.Report((before.id,)), CLOCK)

    def keep(self, taken: Step[Entry, Room]) -> None:
        records, room = taken
        assert room.banquet
        self._logs.setdefault(room.id, []).extend(record.line for record in records)
        self.rooms[room.banquet.table] = room

    def export(self, private_key: bytes) -> bytes:
        assert self._banquet
        own, *rooms = (
            SealedHead(log.id, log.version, log.hash)
            for log in (self._banquet, *self.rooms.values())
        )
        seal = sign_banquet(private_key, own, rooms, self.at)
        lines = [*self._own_log, *(line for log in self._logs.values() for line in log), seal.line]
        return b"\n".join(lines) + b"\n"

    def _decide(self, command: Command, actor: Actor) -> Banquet:
        draft = Draft(self._banquet, self.rooms, Context(actor, self.at), _new_log)
        records, self._banquet = DECIDER.step(self._banquet, command, draft)
        self._own_log += [record.line for record in records]
        for change in draft.changes.values():
            self.keep(Step(list(change.records), change.after))
        return self._banquet


def _new_log() -> NewLog:
    return NewLog(str(uuid.uuid4()), secrets.token_hex(32))
