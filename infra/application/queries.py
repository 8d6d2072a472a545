"""Finding a log by its code. Every read is charged to the client's address, by its cost."""

from dataclasses import dataclass
from functools import partial

from infra.application.forecasts import Forecasts
from infra.keys.keyring import Keyring
from infra.keys.room_codes import read_code
from infra.live.hub import Full, Hub
from infra.live.live_log import GoneReason, LiveLog, Snapshot
from infra.live.log_cache import LogCache
from infra.live.presence import PresenceTracker, WhoIsHere
from infra.live.state_frames import StateCursor
from infra.live.subscriber import Subscriber
from infra.rate_limits import RateLimits
from infra.store.kinds import BANQUET, ROOM, LogKind, S, State
from infra.store.log_store import LogStore

# The api imports these from here, as it may not import infra.live or infra.store.
__all__ = [
    "BANQUET",
    "ROOM",
    "Full",
    "GoneReason",
    "LiveLog",
    "LogKind",
    "Queries",
    "Snapshot",
    "State",
    "StateCursor",
    "Subscriber",
    "WhoIsHere",
]


@dataclass(frozen=True, slots=True)
class Queries:
    store: LogStore
    cache: LogCache
    hub: Hub
    presence: PresenceTracker
    keyring: Keyring
    limits: RateLimits
    forecasts: Forecasts

    def charge(self, address: str, entries: int = 0) -> None:
        """Charge an address for a read that is as much work as going through so many entries."""
        self.limits.charge_before_read(address, entries=entries)

    async def find(self, kind: LogKind[S], typed_code: str, address: str) -> LiveLog[S]:
        """Return a log that may be stale. Confirm it before a read. An append checks itself."""
        code = read_code(typed_code)
        if code is None:
            raise kind.not_found()
        if code not in self.cache:
            self.charge(address)  # This limits how fast codes can be guessed, on any route.
        on_page = partial(self.limits.charge_after_read, address, prepaid=False)
        return await self.cache.unconfirmed(kind, code, on_page)

    async def public_keys(self, address: str) -> list[str]:
        self.charge(address)
        return await self.keyring.public_keys()
