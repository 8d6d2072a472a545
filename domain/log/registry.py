"""A decider's commands: who may give each, what decides it, and how it is recovered from a log.

As with `functools.singledispatch`, a decorator finds the command or event in the annotation.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, ParamSpec, TypeVar, get_args, get_type_hints

from domain.log.actors import Permission
from domain.log.decider import Command
from domain.log.events import BaseEvent
from domain.log.holders import Role
from domain.log.state import LogState
from domain.messages import say
from domain.refusals import Code

Condition = bool | Callable[[Any, Any], bool]  # of the state and the command


@dataclass(frozen=True, kw_only=True)
class Policy:
    """Who may give a command. Each kind of log adds the conditions under which it is refused."""

    by: Permission
    helpers: Role | None = "cohost"  # the lowest role that may give it as the host would
    in_full_log: bool = False  # It is never refused as `log_full`.
    in_reserve: Condition = False  # It may use the few entries that a full log keeps in reserve.

    @property
    def refusals(self) -> tuple[Code, ...]:
        """What the policy can refuse a command for."""
        return ("token_required", "forbidden", *(() if self.in_full_log else ("log_full",)))


P = TypeVar("P", bound=Policy)
F = TypeVar("F", bound=Callable[..., Any])
Options = ParamSpec("Options")


class Handler(NamedTuple, Generic[P]):
    decide: Callable[..., Any]
    policy: P


class Registry(Generic[Options, P]):
    def __init__(self, policy: Callable[Options, P]) -> None:
        self._policy = policy
        self.handlers: dict[type[Command], Handler[P]] = {}
        self.recoveries: dict[type[BaseEvent], Callable[..., Command]] = {}

    def handles(self, *args: Options.args, **policy: Options.kwargs) -> Callable[[F], F]:
        """Register a function as the one that decides its `command`, under a policy."""

        def register(decide: F) -> F:
            for command in annotated_types(decide, "command"):
                self.handlers[command] = Handler(decide, self._policy(*args, **policy))
            return decide

        return register

    def recovers(self, recovery: F) -> F:
        """Register a function that rebuilds a command from the `first` event that it wrote."""
        for event in annotated_types(recovery, "first"):
            self.recoveries[event] = recovery
        return recovery

    def recover(self, first: BaseEvent, recorded: object) -> Command:
        """Return the command that wrote an event, for the auditor. Raises ValueError."""
        if type(first) not in self.recoveries:
            raise not_a_first_event()
        return self.recoveries[type(first)](first, recorded)


def not_a_first_event() -> ValueError:
    return ValueError(say("No command to an open log begins with it."))


def holds(condition: Condition, state: LogState, command: Command) -> bool:
    return condition(state, command) if callable(condition) else condition


def annotated_types(function: Callable[..., object], parameter: str) -> Sequence[Any]:
    annotation = get_type_hints(function)[parameter]
    return get_args(annotation) or [annotation]
