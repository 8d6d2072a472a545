"""One command with the room on either side of it, and what to call the people in it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Final

from msgspec import Struct

from domain.log.actors import CLOCK, GUEST, HOST, OPERATOR, is_table
from domain.log.holders import HelperAdded, HelperRenamed, Role
from domain.messages import Message, say
from domain.room.claims import Claim
from domain.room.entries import Entry
from domain.room.events import PlayerId
from domain.room.state import Room
from domain.room.throw_stack import Throw
from domain.story.wording import by_seq, claim_name

# Each actor's name at the start of a sentence, and within one.
ACTORS: Final = {
    HOST: (say("The host"), say("the host")),
    GUEST: (say("A guest"), say("a guest")),
    OPERATOR: (say("The operator"), say("the operator")),
    CLOCK: (say("The clock"), say("the clock")),
}
BANQUET_ACTORS: Final = ACTORS | {HOST: (say("The organiser"), say("the organiser"))}
_UNNAMED: Final = {
    "scorer": (say("A scorer"), say("a scorer")),
    "cohost": (say("A cohost"), say("a cohost")),
}


class Scene(Struct, frozen=True):
    command: Sequence[Entry]
    before: Room
    after: Room
    cites_log: bool = True  # whether to give seqs and ids, which mean nothing to players
    labels: Mapping[str, str | None] = {}  # the names that helpers are given later

    def throw(self, seq: int) -> Throw:
        """Return one that stands after the command, or that it undid."""
        found = (room.throws.find(seq) for room in (self.after, self.before) if room.throws)
        return next(filter(None, found))

    def cite(self, seq: int) -> Message:
        """Such as "seq 21" or "throw 3"."""
        if self.cites_log:
            return by_seq(seq)
        return say("throw {number}", number=self.throw(seq).number)

    def claim(self, claim: Claim) -> Message:
        return claim_name(claim, self.cite(claim.roll_seq))

    def name(self, player: PlayerId) -> Message:
        """A player who leaves without a throw is no longer in the room afterwards."""
        return (self.after if self.after.find(player) else self.before).name_of(player)

    def helper(self, helper_id: str) -> Message:
        helper = self.after.helper(helper_id) or self.before.helper(helper_id)
        assert helper
        return helper_names(helper.role, helper.label or self._if_unnamed(helper.id))[1]

    @property
    def subject(self) -> Message:
        """Whoever gave the command, to start a sentence with."""
        return self._actor()[0]

    @property
    def actor(self) -> Message:
        """The same, for the middle of a sentence."""
        return self._actor()[1]

    def _actor(self) -> tuple[Message, Message]:
        actor = self.command[0].actor
        if actor in ACTORS:
            return (BANQUET_ACTORS if self.after.banquet else ACTORS)[actor]
        if is_table(actor):
            return say("The guest's new table"), say("the guest's new table")
        if role := self.before.role_of(actor):
            helper = self.before.helper(actor)
            return helper_names(role, (helper and helper.label) or self._if_unnamed(actor))
        return self.name(actor), self.name(actor)

    def _if_unnamed(self, holder: str) -> str | None:
        return self.labels.get(holder) or (holder if self.cites_log else None)


def helper_names(role: Role, label: str | None) -> tuple[Message, Message]:
    if label is None:
        return _UNNAMED[role]
    if role == "scorer":
        return say("The scorer {label}", label=label), say("the scorer {label}", label=label)
    return say("The cohost {label}", label=label), say("the cohost {label}", label=label)


def helper_labels(entries: Iterable[Entry]) -> dict[str, str | None]:
    """Return the last name that each helper was given, by id."""
    namings = (x.event for x in entries if isinstance(x.event, HelperAdded | HelperRenamed))
    return {event.helper: event.label for event in namings if event.label}
