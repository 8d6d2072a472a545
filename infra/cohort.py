"""Cohort scheduling: under load, concurrent requests go through each stage of their work together.

A command's code and data don't fit in the processor's caches, so running requests from end to end
evicts each stage before the next request reaches it. docs/performance.md has what this saves.
"""

import asyncio
from typing import Final

# With fewer, the extra turns of the event loop cost more than they save.
_SMALLEST_COHORT: Final = 8


class Cohort:
    """Counts the tasks inside it. Use as `with`."""

    def __init__(self) -> None:
        self._members = 0

    def __enter__(self) -> None:
        self._members += 1

    def __exit__(self, *_: object) -> None:
        self._members -= 1

    async def next_stage(self) -> None:
        """If there are many, let the others finish this stage before going on."""
        if self._members >= _SMALLEST_COHORT:
            await asyncio.sleep(0)
