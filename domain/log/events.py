"""What the events of every kind of log have in common."""

from collections.abc import Iterable
from typing import ClassVar

from domain.revisions import Stored, revision_of_fields


# A field at its default isn't written, so adding one leaves old entries' bytes as they were.
class BaseEvent(Stored, frozen=True, tag=True, omit_defaults=True):
    since: ClassVar[int]  # the revision of the log format that added this type of event


class Revision1Event(BaseEvent, frozen=True):
    since = 1


class Revision2Event(BaseEvent, frozen=True):
    since = 2


class Revision3Event(BaseEvent, frozen=True):
    since = 3


def revision_of(events: Iterable[BaseEvent]) -> int:
    """Return the first revision of the log format that can hold all these events."""
    return max([max(event.since, revision_of_fields(event)) for event in events], default=1)
