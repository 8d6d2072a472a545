"""The decider: all that a kind of log does, as pure functions."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, Generic, NamedTuple, TypeVar

from msgspec import Struct

from domain.log.actors import Actor
from domain.log.entries import Codec, E, Record
from domain.log.events import BaseEvent, revision_of
from domain.log.state import LogState


class Command(Struct, frozen=True):
    """A request to open or change a log."""


@dataclass(slots=True)
class Context:
    """Who gave a command, and when."""

    actor: Actor
    at: str
    # True for a command that was recovered from a log. It is judged as it was when it was written,
    # without the checks and defaults that only new commands get.
    auditing: bool = False


S = TypeVar("S", bound=LogState)
C = TypeVar("C", bound=Context)


class Step(NamedTuple, Generic[E, S]):
    """The entries that a command appends, which may be none, and the state after them."""

    records: list[Record[E]]
    state: S


@dataclass(frozen=True, slots=True)
class Decider(Generic[E, S, C]):
    """Before a log's first entry, its state is None."""

    decide: Callable[[S | None, Command, C], Sequence[BaseEvent]]  # or raises a Refusal
    evolve: Callable[[S | None, Record[E]], S]
    # The first revision of the log format that would not have refused a command.
    first_allowed_in: Callable[[S | None, Sequence[Any], Actor], int]
    codec: Codec[E]

    def step(self, state: S | None, command: Command, context: C) -> Step[E, S]:
        """Decide a command, chain its events onto the log, and evolve the state by them."""
        events, actor = self.decide(state, command, context), context.actor
        version, head, revision = (
            (state.version, state.hash, state.revision) if state else (0, "", 1)
        )
        # The lowest that will do, so that older releases can read any log that uses nothing new.
        revision = max(revision, revision_of(events), self.first_allowed_in(state, events, actor))
        records = self.codec.chain(
            events, version=version, head=head, actor=actor, at=context.at, revision=revision
        )
        return Step(records, self.replay(records, state))

    def replay(self, records: Iterable[Record[E]], state: S | None = None) -> S:
        """Apply records to a state or, without one, build it from the start of its log."""
        for record in records:
            state = self.evolve(state, record)
        if state is None:
            raise ValueError("An empty log has no state.")
        return state

    def by_command(
        self, records: Iterable[Record[E]], state: S | None = None
    ) -> Iterator[tuple[list[E], S | None, S]]:
        """Replay whole commands, and yield each one's entries with the state before and after."""
        for _, group in groupby(records, key=lambda record: record.entry.through):
            command = list(group)
            before, state = state, self.replay(command, state)
            yield [record.entry for record in command], before, state
