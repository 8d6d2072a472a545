"""The one place where the parts are wired together."""

from dataclasses import dataclass
from datetime import timedelta

from infra.application.admin import Admin
from infra.application.commands import CommandService
from infra.application.health import Health
from infra.application.jobs import Jobs
from infra.application.queries import Queries
from infra.application.rosters import Rosters
from infra.application.scheduler import Scheduler
from infra.config import Config
from infra.keys.keyring import Keyring
from infra.live.hub import Hub
from infra.live.presence import PresenceTracker
from infra.live.room_cache import RoomCache
from infra.postgres.database import Database
from infra.rate_limits import RateLimits
from infra.store.admin import AdminStore
from infra.store.due_work import DueWork
from infra.store.log_store import LogStore
from infra.store.presence_store import PresenceStore


@dataclass(frozen=True, slots=True)
class Services:
    commands: CommandService
    queries: Queries
    admin: Admin
    health: Health
    jobs: Jobs
    rosters: Rosters


def wire(config: Config, *, accept_standby: bool = False) -> Services:
    """Build the services. Nothing connects until it is used; `jobs.stop` closes everything."""
    assert config.database_url
    database = Database(
        config.database_url,
        assume_pooler=config.listen_url is not None,
        accept_standby=accept_standby,
    )
    store = LogStore(database)
    keyring = Keyring(database, config.signing_key)
    limits = RateLimits(enabled=config.rate_limits)
    cache = RoomCache(store, config.cache_entries)
    hub = Hub(
        store, cache, capacity=config.max_streams, heartbeat_interval=config.heartbeat_interval
    )
    presence = PresenceTracker(PresenceStore(database))
    commands = CommandService(store, cache, limits, timedelta(seconds=config.room_ttl))
    health = Health(database, store, hub)
    return Services(
        commands=commands,
        queries=Queries(store, cache, hub, presence, keyring, limits),
        admin=Admin(AdminStore(database, store), cache, commands, keyring),
        health=health,
        rosters=Rosters(limits),
        jobs=Jobs(
            config,
            database,
            cache,
            hub,
            presence,
            limits,
            health,
            Scheduler(DueWork(database), cache, commands),
        ),
    )
