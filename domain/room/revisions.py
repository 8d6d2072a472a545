"""Which revision of the log format a room is written in.

A room stays at the lowest revision that can express what has happened in it, so that older servers
and verifiers can read every room that uses nothing newer than they are.
"""

from collections.abc import Sequence
from typing import Final

from domain.room.events import Event
from domain.room.state import Room

LATEST_REVISION: Final = 1


def required_revision(room: Room | None, events: Sequence[Event]) -> int:
    """Return the revision for one command's entries. A room's revision never goes down."""
    return max([room.revision if room else 1, *[event.revision for event in events]])
