"""The decorators for the routes of a room's commands, and their reply."""

from typing import Final

from msgspec import Raw

from api.v1.logs.commands import CommandRoutes
from api.v1.rooms.views import PrizeChange, Reply, view_room
from domain.room import events as e
from domain.room.commands import Correct, Resume, Undo
from domain.room.decide import REGISTRY
from domain.room.decide.gifts import prize_changes
from domain.room.state import Room
from infra.application.logs.submissions import Outcome

_TAKING_BACK: Final = (e.ThrowCorrected, e.ThrowUndone, e.GameResumed, e.LastRoundCancelled)


def view_reply(outcome: Outcome[Room], command: object) -> Reply:
    changes = None
    # Without the command, as in a lookup by key, its first event says which it was.
    first = next(iter(outcome.events), None)
    if isinstance(command, Correct | Undo | Resume) or isinstance(first, _TAKING_BACK):
        counts = prize_changes(outcome.events).items()
        changes = [PrizeChange(player, prize, count) for (player, prize), count in counts if count]
    return Reply(
        room=view_room(outcome.after),
        entries=[Raw(record.line) for record in outcome.records],
        token=outcome.token,
        changes=changes,
        preview=view_room(outcome.preview) if outcome.preview else None,
    )


ROOM_COMMANDS: Final = CommandRoutes("room", "room_not_found", REGISTRY, view_reply)
