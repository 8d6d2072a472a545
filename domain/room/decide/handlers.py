"""The registry of commands: who may give each and when, how it is decided, and how it is recovered.

As with `functools.singledispatch`, a decorator finds the command or event in the annotation.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Final, Literal, TypeVar, get_args, get_type_hints

from domain.messages import Message
from domain.room.commands import Actor, Command
from domain.room.events import Event, Role
from domain.room.state import Room, Status

Decider = Callable[[Room, Any, Actor], list[Event]]
StatusCheck = Callable[[Room, Any], Message | None]
Condition = bool | Callable[[Room, Any], bool]
Recovery = Callable[[Any, Sequence[Event]], Command]
D = TypeVar("D", bound=Decider)
R = TypeVar("R", bound=Recovery)

# Who may give a command besides the host, who may give any, and the helpers.
Permission = Literal[
    "host",  # nobody else
    "operator",
    "banquet",  # whoever may command the room's banquet
    "own_seat",  # the player whose seat the command names
    "own_turn",  # the player whose turn it is
    "who_rolls",  # as that setting says
    "any_player",  # anyone with a seat, and guests too if `who_rolls` lets them throw
    "unless_locked",  # anyone, unless the room is locked
]


@dataclass(frozen=True, slots=True)
class Handler:
    decide: Decider
    permission: Permission
    helpers: Role | None
    statuses: tuple[Status, ...] | None
    status_check: StatusCheck | None
    in_full_log: Condition
    only_alone: Condition
    puts_into_play: bool


HANDLERS: Final[dict[type[Command], Handler]] = {}
RECOVERIES: Final[dict[type[Event], Recovery]] = {}


def handles(
    *,
    by: Permission,
    helpers: Role | None = "cohost",
    during: tuple[Status, ...] | None = None,
    unless: StatusCheck | None = None,
    in_full_log: Condition = False,
    only_alone: Condition = False,
    puts_into_play: bool = False,
) -> Callable[[D], D]:
    """Register a function of `(room, command, actor)` as the decider of its `command`.

    `helpers` is the lowest role that may give the command as the host would, if either may.
    The command is refused as `wrong_status` outside the statuses in `during`, and whenever
    `unless` returns a reason. It is refused as `log_full` at the log's limit, unless `in_full_log`
    is True, or is a function that admits it to a small reserve.

    In a banquet's room, it is refused as `in_a_banquet` if it is `only_alone`. One that
    `puts_into_play` is also restricted after the banquet's stop, and while its final stands.
    """

    def register(decider: D) -> D:
        for command in _annotated_types(decider, "command"):
            HANDLERS[command] = Handler(
                decider, by, helpers, during, unless, in_full_log, only_alone, puts_into_play
            )
        return decider

    return register


def recovers(recovery: R) -> R:
    """Register a function that rebuilds a command from the `first` of its `events`.

    The auditor decides that command again, and compares the result with the log.
    """
    for event in _annotated_types(recovery, "first"):
        RECOVERIES[event] = recovery
    return recovery


def _annotated_types(function: Callable[..., object], parameter: str) -> Sequence[Any]:
    annotation = get_type_hints(function)[parameter]
    return get_args(annotation) or [annotation]
