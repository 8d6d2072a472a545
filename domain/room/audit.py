"""Checks that a room's log is one the service could have written."""

from collections.abc import Sequence

from domain.log.actors import HOST
from domain.log.audit import LogAuditor, Unsound, blaming
from domain.log.decider import Context, Step
from domain.messages import say
from domain.room import events as e
from domain.room.decide import REGISTRY
from domain.room.decide.setup import recover_opening
from domain.room.decider import DECIDER
from domain.room.entries import Entry
from domain.room.state import Room
from domain.rules.fair_dice import Proof, commit_to


class Auditor(LogAuditor[Entry, Room]):
    def __init__(self) -> None:
        super().__init__()
        self.proofs = 0
        self._commitments: set[str] = set()

    def _decide_again(self, entries: Sequence[Entry]) -> Step[Entry, Room]:
        room, first = self.state, entries[0]
        if room and isinstance(first.event, e.RollRecorded) and first.event.proof:
            self._check_proof(first.seq, first.event.proof, room.commitment)
        recorded = [entry.event for entry in entries]
        with blaming(first):
            if room:
                command = REGISTRY.recover(first.event, recorded)
            elif isinstance(first.event, e.RoomOpened) and first.actor == HOST:
                command = recover_opening(first.event, recorded)
            else:
                raise ValueError(say("A log starts with a RoomOpened by the host."))
            return DECIDER.step(room, command, Context(first.actor, first.at, auditing=True))

    def _check_proof(self, seq: int, proof: Proof, commitment: str) -> None:
        if commit_to(bytes.fromhex(proof.seed)) != commitment:
            raise Unsound(seq, say("its dice seed is not the one that the room had committed to"))
        if commitment in self._commitments:
            raise Unsound(seq, say("its dice seed had been revealed before"))
        self._commitments.add(commitment)
        self.proofs += 1
