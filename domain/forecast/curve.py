"""A cumulative distribution over numbers of throws."""

from collections.abc import Sequence
from operator import sub

from msgspec import Struct


class Curve(Struct, frozen=True):
    """The chance that something has happened within each number of throws.

    It is 0 before `start` and 1 from `stop` on, so only the values between are stored.
    """

    start: int
    values: Sequence[float] = ()

    @property
    def stop(self) -> int:
        return self.start + len(self.values)

    def between(self, start: int, stop: int) -> list[float]:
        """Return the chance for each number of throws in `range(start, stop)`."""
        zeros = [0.0] * (min(stop, self.start) - start)
        ones = [1.0] * (stop - max(start, self.stop))
        stored = self.values[max(start - self.start, 0) : max(stop - self.start, 0)]
        return [*zeros, *stored, *ones]

    def by_throw(self) -> dict[int, float]:
        """Return the chance that it happens on each throw exactly."""
        rises = map(sub, [*self.values, 1.0], [0.0, *self.values])
        return dict(enumerate(rises, self.start))
