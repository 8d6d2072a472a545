"""Which revision of the log format a room is written in.

A room stays at the lowest revision that can express what has happened in it, so that older servers
and verifiers can read every room that uses nothing newer than they are.
"""

from collections.abc import Sequence

from domain.log.events import revision_of
from domain.room.commands import Actor
from domain.room.events import Event, GameEnded, GameStarted, RoomOpened
from domain.room.state import HOST_LOG_LIMIT, Room
from domain.rules.prizes import has_lower_prize


def required_revision(room: Room | None, events: Sequence[Event], actor: Actor) -> int:
    """Return the revision for one command's entries. A room's revision never goes down."""
    revision = room.revision if room else 1
    # In revision 1, a full log took nothing but the end of its game.
    if room and room.version >= HOST_LOG_LIMIT and events and not isinstance(events[0], GameEnded):
        revision = max(revision, 2)
    if _starts_without_lower_prizes(room, events):
        revision = max(revision, 2)
    # Before revision 3, only a seat that had been claimed in this room could act in it.
    if room and room.banquet and (seat := room.find(actor)) and not seat.token:
        revision = max(revision, 3)
    return max(revision, revision_of(events))


def _starts_without_lower_prizes(room: Room | None, events: Sequence[Event]) -> bool:
    match events:
        case [RoomOpened(settings=settings), *_, GameStarted(), _]:
            return not has_lower_prize(settings.counts)
        case [GameStarted(), _] if room:
            return not has_lower_prize(room.settings.counts)
    return False
