"""A room played in memory, for tests that read as given, when, then.

    table = Table("Mei", "Ming", stock=only(one_red=2), rules={"repeat_top": "best"})
    table.roll("412356")
    events = table.do(Leave("p2"))

Its clock and its dice seeds are counters, so the same commands always write the same log.
"""

import hashlib
from datetime import datetime, timedelta

import pytest

from domain.log.actors import CLOCK, HOST
from domain.log.decider import Context
from domain.refusals import Refusal
from domain.room import commands as c
from domain.room.audit import Auditor
from domain.room.decide import timer
from domain.room.decider import DECIDER, step
from domain.room.entries import read_record
from domain.room.settings import SettingsPatch
from domain.rules.dice import parse_dice
from domain.rules.fair_dice import Proof, commit_to
from domain.rules.prizes import LOWER_PRIZES

ROOM_ID = "6f1d2c3a-8b4e-4f5a-9c6d-7e8f9a0b1c2d"
OPENED_AT = datetime.fromisoformat("2026-09-25T11:00:00Z")

NOTHING = "112235"
ONE_RED = "411235"
TWO_REDS = "441235"
THREE_REDS = "444123"
STRAIGHT = "123456"


def only(**counts):
    """A stock with no lower prizes but these."""
    return dict.fromkeys(LOWER_PRIZES, 0) | counts


def patch(*, stock=None, labels=None, rules=None, **general):
    prizes = {prize: {"count": count} for prize, count in (stock or {}).items()}
    for prize, label in (labels or {}).items():
        prizes.setdefault(prize, {})["label"] = label
    return SettingsPatch(general, rules or {}, prizes)


def kinds(events):
    return [type(event).__name__ for event in events]


def nonzero(tally):
    return {prize: count for prize, count in tally.items() if count}


class Table:
    """Players are p1, p2, … in the order named. Commands are the host's unless `by` says not."""

    def __init__(self, *players, start=True, seed=0, room_id=ROOM_ID, **settings):
        self.room = None
        self.log = []
        self._seed = seed
        self._seeds_revealed = 0
        settings = patch(**{"dice_mode": "either"} | settings)
        opening = c.OpenRoom(room_id, commit_to(self._secret(0)), settings, players, start)
        self._step(opening, HOST)

    def do(self, command, by=HOST):
        """Return the command's events, or raise its Refusal."""
        events = self._step(command, by)
        self._seeds_revealed += isinstance(command, c.RollOnline)
        return events

    def roll(self, *throws, by=HOST, **guards):
        """Throw real dice, once for each turn. Returns the events of the last throw."""
        return [self.do(c.RollReal(parse_dice(dice), **guards), by) for dice in throws][-1]

    def roll_online(self, entropy="", by=HOST, **guards):
        return self.do(c.RollOnline(self.proof(entropy), **guards), by)

    def time_out(self, available_since=""):
        """Wait for the deadline, and let the clock act."""
        command = timer.timeout(self.room, self.proof(), available_since)
        events = self._step(command, CLOCK, timer.next_deadline(self.room))
        self._seeds_revealed += isinstance(command, c.RollOnline)
        return events

    def play_out(self):
        """Roll online until the game ends."""
        while self.room.status == "playing":
            self.roll_online()

    def undo(self, note=None):
        return self.do(c.Undo(self.room.last_throw.seq, note))

    def change(self, **settings):
        return self.do(c.ChangeSettings(patch(**settings)))

    def proof(self, entropy=""):
        """What the next online roll would reveal."""
        number = self._seeds_revealed
        return Proof(self._secret(number).hex(), entropy, commit_to(self._secret(number + 1)))

    @property
    def turn(self):
        """The player to throw and the round, or None."""
        turn = self.room.turn
        return turn and (turn.player, turn.round)

    @property
    def seats(self):
        return [player.id for player in self.room.players]

    @property
    def contenders(self):
        return [claim.player for claim in self.room.claims]

    def won(self, player):
        return nonzero(self.room.player(player).won)

    def holds(self, player):
        return nonzero(self.room.player(player).holds)

    def _secret(self, number):
        return hashlib.sha256(f"{self._seed}:{number}".encode()).digest()

    def _step(self, command, actor, at=None):
        version = self.room.version if self.room else 0
        at = at or f"{OPENED_AT + timedelta(seconds=version):%Y-%m-%dT%H:%M:%S}.000Z"
        at = max(at, self.room.changed_at) if self.room else at
        records, self.room = step(self.room, command, actor, at)
        self.log += records
        return [record.entry.event for record in records]


def refused(code, **options):
    """`with refused("stale_turn"): …`"""
    return pytest.raises(Refusal, check=lambda refusal: refusal.code == code, **options)


def audit(lines):
    """Return the room that a stored log leaves, or raise Unsound."""
    auditor = Auditor()
    for line in lines:
        auditor.check(read_record(line))
    return auditor.finish()


def repeat_step(room, command, actor, at):
    """Carry out a command as the auditor does, without the checks on new commands."""
    return DECIDER.step(room, command, Context(actor, at, auditing=True))
