"""A room's undos, corrections and hand-outs, and what each player's throws finally came to."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from domain.log.actors import Actor
from domain.log.holders import HelperAdded, HelperRenamed, Role
from domain.room import events as e
from domain.room.entries import Entry
from domain.room.settings import DEFAULT_SETTINGS
from domain.rules.dice import Dice
from domain.rules.hands import judge
from domain.rules.prizes import PRIZES, Prize

InterventionKind = Literal["undo", "correction", "hand_out"]
Effect = Literal["gain", "loss", "none"]
"""Whether the player's dice became a better hand (`gain`), a worse one (`loss`), or neither. Dice
that were undone and not replaced count as no hand, and a player's first dice after an undone skip
or void are neither. A hand-out is a `gain`, unless all of it was taken back.
"""
# A top hand's rank, and then the lower prizes, best first. A better hand compares as greater.
Worth = tuple[int, ...]


class Intervention(Struct):
    kind: InterventionKind
    entry: Entry
    player: e.PlayerId
    throw_seq: int | None = None
    before: Dice | None = None  # None for a void or a skip
    after: Dice | None = None
    worth_before: Worth = ()
    worth_after: Worth = ()
    label: str | None = None  # what its maker was called then, if they were a helper
    prizes_kept: int = 0  # of a hand-out

    @property
    def effect(self) -> Effect:
        if self.prizes_kept or self.worth_after > self.worth_before:
            return "gain"
        return "loss" if self.worth_after < self.worth_before else "none"


class Attempt(Struct):
    """One go with the bowl, however often it was undone and entered again."""

    player: e.PlayerId
    first_worth: Worth | None  # of the first dice recorded for it; None while there are none
    dice: Dice | None = None
    worth: Worth = ()
    shows_luck: bool = False  # It is real dice, at a table that enters every throw.

    @property
    def improved(self) -> bool:
        return self.first_worth is not None and self.worth > self.first_worth


class RoomHistory:
    """Reads a room's log from its start. It needs no replay, so a whole banquet is quick."""

    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self.settings = DEFAULT_SETTINGS
        self.table: str | None = None
        self.names: dict[e.PlayerId, str] = {}
        self.helpers: dict[Actor, tuple[Role, str | None]] = {}
        self.attempts: list[Attempt] = []
        self.interventions: list[Intervention] = []
        self.has_unjudged_dice = False
        self._by_seq: dict[int, Attempt] = {}
        # After these the same turn goes on, so they replace no throw.
        self._free_voids: dict[int, e.PlayerId] = {}
        # Throws are undone newest first, so the last in a player's list is the next to be replaced.
        self._undone = defaultdict[e.PlayerId, list[tuple[Attempt, Intervention]]](list)
        self._hand_outs = defaultdict[tuple[e.PlayerId, Prize], list[Intervention]](list)
        self.read(entries)

    def read(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            match event := entry.event:
                case e.RollRecorded():
                    self._throw(entry.seq, event.player, event.dice, event.source == "real")
                case e.ThrowVoided() if self.settings.rules.void_penalty == "none":
                    self._free_voids[entry.seq] = event.player
                case e.ThrowUndone(throw_seq=seq) if seq in self._free_voids:
                    self._add(Intervention("undo", entry, self._free_voids[seq], seq))
                case e.ThrowVoided() | e.TurnSkipped():
                    self._throw(entry.seq, event.player, None, False)
                case e.ThrowUndone():
                    attempt = self._by_seq.pop(event.throw_seq)
                    undo = self._intervene("undo", entry, event.throw_seq, attempt)
                    self._undone[attempt.player].append((attempt, undo))
                    self._set_dice(attempt, None, undo)
                case e.ThrowCorrected():
                    attempt = self._by_seq[event.throw_seq]
                    correction = self._intervene("correction", entry, event.throw_seq, attempt)
                    self._set_dice(attempt, event.dice, correction)
                case e.PrizeAwarded(reason="host"):
                    made = Intervention("hand_out", entry, event.player, prizes_kept=event.count)
                    self._hand_outs[event.player, event.prize].append(self._add(made))
                case e.PrizeRevoked(reason="host"):
                    self._take_back(event)
                case e.PlayerJoined() | e.PlayerChanged():
                    self.names[event.player] = event.name
                case HelperAdded():
                    self.helpers[event.helper] = event.role, event.label
                case HelperRenamed() if event.label:
                    self.helpers[event.helper] = self.helpers[event.helper][0], event.label
                case e.RoomOpened():
                    self.settings = event.settings
                    self.table = event.banquet.table if event.banquet else None
                case e.SettingsChanged():
                    self.settings = event.settings
                case e.RematchOpened():
                    self._undone.clear()

    def _throw(self, seq: int, player: e.PlayerId, dice: Dice | None, is_real: bool) -> None:
        if self._undone[player]:
            attempt, undo = self._undone[player].pop()
            self._set_dice(attempt, dice, undo)
        else:
            worth = self._worth(dice)
            attempt = Attempt(player, worth if dice else None, dice, worth)
            self.attempts.append(attempt)
        # With no limit on throws, nothing makes a table report its poor ones.
        free = self.settings.rules.free_turns
        attempt.shows_luck = is_real and not (free and free.throws_each is None)
        self.has_unjudged_dice |= is_real and not attempt.shows_luck
        self._by_seq[seq] = attempt

    def _take_back(self, revoked: e.PrizeRevoked) -> None:
        owed = revoked.count
        for hand_out in reversed(self._hand_outs[revoked.player, revoked.prize]):
            count = min(owed, hand_out.prizes_kept)
            hand_out.prizes_kept, owed = hand_out.prizes_kept - count, owed - count

    def _intervene(
        self, kind: InterventionKind, entry: Entry, throw_seq: int, attempt: Attempt
    ) -> Intervention:
        made = Intervention(kind, entry, attempt.player, throw_seq, attempt.dice)
        made.worth_before = attempt.worth
        return self._add(made)

    def _add(self, made: Intervention) -> Intervention:
        _, made.label = self.helpers.get(made.entry.actor, (None, None))
        self.interventions.append(made)
        return made

    def _set_dice(self, attempt: Attempt, dice: Dice | None, cause: Intervention) -> None:
        attempt.dice = cause.after = dice
        attempt.worth = cause.worth_after = self._worth(dice)
        # A player who was skipped and then throws after all has gained nothing unusual.
        if dice and attempt.first_worth is None:
            attempt.first_worth = cause.worth_before = attempt.worth

    def _worth(self, dice: Dice | None) -> Worth:
        """It ignores which prizes have run out, as that is no part of the throw."""
        judged = judge(dice, self.settings.rules) if dice else None
        if judged is None or not (judged.rank or judged.prizes):
            return ()
        return judged.rank or 0, *map(PRIZES.index, judged.prizes)
