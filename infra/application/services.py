"""What the routes have to work with."""

from dataclasses import dataclass

from infra.application.commands import RoomService
from infra.config import Config
from infra.keys.keyring import Keyring
from infra.live.hub import Hub
from infra.live.room_cache import RoomCache
from infra.postgres.database import Database
from infra.rate_limits import RateLimits
from infra.store.admin import StoredRooms
from infra.store.log_store import LogStore


@dataclass(frozen=True, slots=True)
class Services:
    config: Config
    database: Database
    store: LogStore
    cache: RoomCache
    rooms: RoomService
    hub: Hub
    limits: RateLimits
    keyring: Keyring
    stored: StoredRooms
