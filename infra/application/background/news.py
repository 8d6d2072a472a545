"""How a process learns what the others have done: from Postgres or the bus, and by polling."""

from typing import TYPE_CHECKING

from infra.live.hub import Hub
from infra.live.presence import PresenceTracker
from infra.news.payloads import CHANNEL, PRESENCE_CHANNEL, News
from infra.news.postgres_listener import Listener
from infra.postgres.database import Database
from infra.settings.config import Config

if TYPE_CHECKING:
    from infra.news.bus_listener import BusListener
    from infra.news.bus_publisher import Publisher


def new_publisher(config: Config) -> "Publisher | None":
    if not config.bus_url:
        return None
    # The bus's client is slow to import, and most installations have no bus.
    from infra.news.bus_publisher import Publisher

    return Publisher(config.bus_url)


class NewsService:
    def __init__(
        self,
        config: Config,
        database: Database,
        publisher: "Publisher | None",
        hub: Hub,
        presence: PresenceTracker,
    ) -> None:
        self._hub = hub
        self._presence = presence
        self._publisher = publisher
        on_changed = {CHANNEL: hub.receive, PRESENCE_CHANNEL: self._on_presence}
        self.listener: Listener | BusListener
        if publisher:
            from infra.news import bus_listener as bus

            self.listener = bus.BusListener(publisher, hub.watched_ids, on_changed)
            hub.on_new_watch = self.listener.note_new_watch
        else:
            url = config.listen_url or config.database_url
            assert url
            self.listener = Listener(url, database, on_changed, on_connect=self._poll)

    async def poll_unless_listening(self) -> None:
        if not self.listener.status.is_up:
            await self._poll()

    async def close(self) -> None:
        if self._publisher:
            await self._publisher.close()

    async def _poll(self) -> None:
        self._presence.note_changes_elsewhere()
        await self._hub.poll()

    def _on_presence(self, batch: list[News]) -> None:
        self._presence.note_changes_elsewhere(news.log_id for news in batch)
