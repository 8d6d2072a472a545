"""What the routes have to work with."""

from dataclasses import dataclass

from infra.config import Config
from infra.database import Database
from infra.hub import Hub
from infra.keyring import Keyring
from infra.log_store import LogStore
from infra.rate_limits import RateLimits
from infra.room_cache import RoomCache
from infra.room_service import RoomService
from infra.stored_rooms import StoredRooms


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
