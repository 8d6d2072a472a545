"""Token buckets, kept by each process for itself. Work is charged to its cause, by its cost."""

import asyncio
import ipaddress
import math
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Final, TypeVar

from cachetools import LRUCache

from domain.messages import Message, say, sentences
from domain.refusals import Refusal

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Rate:
    burst: int
    per_second: float
    too_many: Message


# A script can play several whole games in one burst, and 600 phones can share one address.
COMMANDS: Final = Rate(2_000, 20, say("This game is getting too many requests from you."))
ALL_COMMANDS: Final = Rate(20_000, 1_000, say("Too many commands are coming from your network."))
OPENINGS: Final = Rate(1_000, 1, say("Too many rooms have been opened from your network."))
READS: Final = Rate(10_000, 1_000, say("Too many requests are coming from your network."))
# These two are in milliseconds of work.
ROSTERS: Final = Rate(30_000, 100, say("Too many rosters are coming from your network."))
VERIFICATIONS: Final = Rate(
    60_000, 100, say("Too many records are being checked from your network.")
)
STREAMS_PER_ADDRESS: Final = 2_000
# The largest banquet has 4,000 phones on one network, and some have two streams open.
STREAMS_PER_ADDRESS_AT_A_BANQUET: Final = 6_000

# A unit of READS or ALL_COMMANDS is roughly a millisecond of work: a request, and one more for each
# of these.
_ENTRIES_PER_UNIT: Final = 50
_PLAYERS_PER_UNIT: Final = 25  # in a command
_ROWS_PER_UNIT: Final = 100  # players, tables or lines of the story, in a read
# A longer entry counts as several.
_BYTES_PER_ENTRY: Final = 500

# Past this, the least recently used bucket is dropped, which is the same as refilling it.
_MAX_BUCKETS: Final = 50_000


class RateLimited(Refusal):
    def __init__(self, too_many: Message, retry_after: int) -> None:
        super().__init__(
            "rate_limited", sentences(too_many, say("Please wait a moment and try again."))
        )
        self.retry_after = retry_after


class RateLimits:
    def __init__(self, *, enabled: bool) -> None:
        self._enabled = enabled
        # When each bucket will be full again. That one number is a bucket's whole state.
        self._full_at: LRUCache[tuple[Rate, str], float] = LRUCache(_MAX_BUCKETS)
        self._streams: Counter[str] = Counter()
        self._one_thread = asyncio.Lock()

    def charge_command(
        self, log_id: str, holder: str | None, address: str, players: int, rooms: int = 0
    ) -> None:
        """Charge a command to its token's `holder` or, without a valid token, to its address.

        Each has a separate bucket in each log, so that one caller's flood can't limit another.
        `rooms` is how many others the command may act on.
        """
        if self._enabled:
            network = network_key(address)
            self._charge(COMMANDS, f"{log_id} {holder or network}", 1)
            self._charge(ALL_COMMANDS, network, 1 + players // _PLAYERS_PER_UNIT + rooms)

    def charge_before_read(
        self, address: str, *, requests: int = 1, entries: int = 0, rows: int = 0
    ) -> None:
        """Charge, before it is done, for a read that covers entries or shows rows."""
        cost = requests + entries // _ENTRIES_PER_UNIT + rows // _ROWS_PER_UNIT
        self.charge_address(READS, address, cost)

    def charge_after_read(
        self, address: str, lines: Sequence[bytes], *, prepaid: bool = True
    ) -> None:
        """Charge, once they are read, for entries that were large or weren't paid for in advance.

        This never refuses, as the work is done. An overdrawn address waits before its next read.
        """
        entries = max(len(lines), sum(map(len, lines)) / _BYTES_PER_ENTRY) - prepaid * len(lines)
        if self._enabled and entries:
            self._charge(READS, network_key(address), entries / _ENTRIES_PER_UNIT, overdraft=True)

    @contextmanager
    def metered(
        self, address: str, rate: Rate = ALL_COMMANDS, *, elsewhere: bool = False
    ) -> Iterator[None]:
        """Debit the CPU time of some work, if it took longer than deciding a usual command.

        For work `elsewhere`, in another thread or process, the time that passes is debited.
        """
        timer = time.monotonic if elsewhere else time.thread_time
        started = timer()
        try:
            yield
        finally:
            milliseconds = 1000 * (timer() - started)
            if self._enabled and milliseconds > 1:
                self._charge(rate, network_key(address), milliseconds, overdraft=True)

    async def in_thread(self, address: str, work: Callable[[], T]) -> T:
        """Do slow work, and debit its time. Threads take turns, as each slows the event loop."""
        async with self._one_thread:
            self.charge_address(ALL_COMMANDS, address)  # It may have run out while this waited.
            with self.metered(address, elsewhere=True):
                return await asyncio.to_thread(work)

    def charge_address(self, rate: Rate, address: str, cost: int = 1) -> None:
        if self._enabled:
            self._charge(rate, network_key(address), cost)

    @contextmanager
    def stream(self, address: str, *, at_a_banquet: bool = False) -> Iterator[None]:
        network = network_key(address)
        limit = STREAMS_PER_ADDRESS_AT_A_BANQUET if at_a_banquet else STREAMS_PER_ADDRESS
        if self._enabled and self._streams[network] >= limit:
            raise RateLimited(say("Too many screens on your network are watching."), retry_after=5)
        self._streams[network] += 1
        try:
            yield
        finally:
            self._streams[network] -= 1
            if not self._streams[network]:
                del self._streams[network]

    def forget_full_buckets(self) -> None:
        """Drop buckets that have refilled, so that addresses aren't kept longer than needed."""
        now = time.monotonic()
        for key in [key for key, full_at in self._full_at.items() if full_at <= now]:
            del self._full_at[key]

    def _charge(self, rate: Rate, who: str, cost: float, *, overdraft: bool = False) -> None:
        now = time.monotonic()
        full_at = max(self._full_at.get((rate, who), now), now) + cost / rate.per_second
        overdrawn = full_at - now - rate.burst / rate.per_second
        if overdrawn > 0 and not overdraft:
            raise RateLimited(rate.too_many, retry_after=math.ceil(overdrawn))
        self._full_at[rate, who] = full_at


def network_key(address: str) -> str:
    """Group IPv6 addresses by their /64 network, since one customer controls all of it."""
    if ":" not in address:
        return address[:64]
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address[:64]
    return str(parsed.ipv4_mapped or parsed.packed[:8].hex())
