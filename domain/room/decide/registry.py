"""The registry of a room's commands. Each is decided by a function of `(room, command, actor)`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Final

from domain.log.registry import Condition, Policy, Registry
from domain.messages import Message
from domain.refusals import Code
from domain.room.state import Room, Status


@dataclass(frozen=True, kw_only=True)
class RoomPolicy(Policy):
    during: tuple[Status, ...] | None = None  # At any other status, it is refused.
    unless: Callable[[Room, Any], Message | None] | None = None  # gives a reason for `wrong_status`
    refused_in_a_banquet: Condition = False
    # If so, it is restricted after a banquet's stop, and while its final stands.
    puts_into_play: bool = False

    @property
    def refusals(self) -> tuple[Code, ...]:
        # Any room may be a final that was withdrawn, and so has the wrong status for everything.
        always: tuple[Code, ...] = (*super().refusals, "wrong_status")
        return (*always, "in_a_banquet") if self.refused_in_a_banquet else always


REGISTRY: Final = Registry(RoomPolicy)
handles: Final = REGISTRY.handles
recovers: Final = REGISTRY.recovers
