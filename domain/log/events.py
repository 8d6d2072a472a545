"""What the events of every kind of log have in common."""

from msgspec import Struct


# A field at its default isn't written, so adding one leaves old entries' bytes as they were.
class BaseEvent(Struct, frozen=True, tag=True, omit_defaults=True):
    @property
    def revision(self) -> int:
        """The first revision of the log format that can hold this event."""
        return 1


class Revision2Event(BaseEvent, frozen=True):
    @property
    def revision(self) -> int:
        return 2
