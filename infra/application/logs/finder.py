"""Finding a log by its code, and reading it at the cost of the client's address."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from functools import partial

from domain.log.decider import S
from infra.keys.codes import read_code
from infra.keys.keyring import Keyring
from infra.live.hub import Hub
from infra.live.live_log import LiveLog
from infra.live.log_cache import LogCache
from infra.live.presence import PresenceTracker
from infra.rate_limits import RateLimits
from infra.store import history
from infra.store.kinds import LogKind
from infra.store.log_store import LogStore, OnPage


@dataclass(frozen=True, slots=True)
class LogFinder:
    store: LogStore
    cache: LogCache
    hub: Hub
    presence: PresenceTracker
    keyring: Keyring
    limits: RateLimits

    def charge(self, address: str, entries: int = 0) -> None:
        """Charge in advance for a read of so many entries."""
        self.limits.charge_before_read(address, entries=entries)

    def charging(self, address: str, *, prepaid: bool) -> OnPage:
        """Return a function that charges for a page of entries once its size is known."""
        return partial(self.limits.charge_after_read, address, prepaid=prepaid)

    async def find(self, kind: LogKind[S], typed_code: str, address: str) -> LiveLog[S]:
        """Return a log that may be stale. Confirm it before a read. An append checks itself."""
        code = read_code(typed_code)
        if code is None:
            raise kind.not_found()
        if code not in self.cache:
            self.charge(address)  # This limits how fast codes can be guessed, on any route.
        return await self.cache.unconfirmed(kind, code, self.charging(address, prepaid=False))

    async def replay(self, live: LiveLog[S], seq: int, address: str) -> S:
        """Return the state just after the command that wrote an entry."""
        self.charge(address, seq)
        on_page = self.charging(address, prepaid=True)
        return await history.load(self.store, live.kind, live.state.id, seq, on_page)

    def pages(
        self, log_id: str, through: int, address: str, *, prepaid: bool = True
    ) -> AsyncIterator[list[bytes]]:
        """Read a log from its start. With `prepaid`, charge now, and refuse an address in debt."""
        if prepaid:
            self.charge(address, through)
        on_page = self.charging(address, prepaid=prepaid)
        return self.store.pages(log_id, through=through, on_page=on_page)

    async def page(
        self, live: LiveLog[S], address: str, *, after: int, limit: int, prepaid: bool = True
    ) -> list[bytes]:
        if prepaid:
            self.charge(address, min(limit, live.state.version - after))
        lines = await self.hub.read(live, after=after, limit=limit)
        self.charging(address, prepaid=prepaid)(lines)
        return lines

    async def public_keys(self, address: str) -> list[str]:
        self.charge(address)
        return await self.keyring.public_keys()
