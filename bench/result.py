"""What a measure found: its samples, and how their medians stand against the targets."""

import math
import statistics
from collections.abc import Mapping, Sequence

from msgspec import Struct


class Spoiled(Exception):
    """Something went wrong that makes a measure's figures worthless."""


class Verdict(Struct, frozen=True):
    """A figure drawn from the samples. One that is only for comparison has no target."""

    name: str
    value: float
    target: str | None = None
    met: bool | None = None


class Result(Struct):
    samples: dict[str, dict[str, list[float]]] = {}  # By subject, then quantity: one a run.
    verdicts: list[Verdict] = []
    notes: list[str] = []
    spoiled: str | None = None
    seconds: float = 0

    def record(self, subject: str, run: Mapping[str, float]) -> None:
        for quantity, value in run.items():
            self.samples.setdefault(subject, {}).setdefault(quantity, []).append(value)

    def median(self, subject: str, quantity: str) -> float:
        return statistics.median(self.samples[subject][quantity])

    def judge(
        self,
        name: str,
        value: float,
        *,
        at_least: float | None = None,
        at_most: float | None = None,
    ) -> None:
        if at_least is not None:
            verdict = Verdict(name, value, f"at least {at_least:g}", value >= at_least)
        elif at_most is not None:
            verdict = Verdict(name, value, f"at most {at_most:g}", value <= at_most)
        else:
            verdict = Verdict(name, value)
        self.verdicts.append(verdict)

    def compare(self, quantity: str, subject: str, other: str, **target: float) -> None:
        """Judge the ratio of two subjects' medians."""
        divisor = self.median(other, quantity)
        ratio = self.median(subject, quantity) / divisor if divisor else math.nan
        self.judge(f"{quantity}: {subject} ÷ {other}", ratio, **target)


def percentile(values: Sequence[float], percent: int) -> float:
    """By nearest rank, so always a value that was seen."""
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1]
