"""The one place where the parts are wired together."""

from dataclasses import dataclass
from datetime import timedelta

from infra.application.background.activity import Activity
from infra.application.background.health import Health
from infra.application.background.jobs import Jobs
from infra.application.background.news import NewsService, new_publisher
from infra.application.background.scheduler import Scheduler
from infra.application.banquets.guests import RecentRooms
from infra.application.banquets.relay import Relay
from infra.application.logs.finder import LogFinder
from infra.application.logs.story import Stories
from infra.application.logs.writer import LogWriter
from infra.application.operator.admin import Admin
from infra.application.rooms.commands import RoomCommands
from infra.application.rooms.forecast_frames import ForecastFrames
from infra.application.rooms.forecasts import Forecasts
from infra.application.rosters import Rosters
from infra.application.verifications import Verifications
from infra.keys.keyring import Keyring
from infra.live.hub import Hub
from infra.live.log_cache import LogCache
from infra.live.presence import PresenceTracker
from infra.postgres.database import Database
from infra.rate_limits import RateLimits
from infra.settings.config import Config
from infra.store.admin import AdminStore
from infra.store.due_work import DueWork
from infra.store.log_store import LogStore
from infra.store.presence_store import PresenceStore


@dataclass(frozen=True, slots=True)
class Services:
    room_commands: RoomCommands
    banquet_commands: Relay
    logs: LogFinder
    forecasts: Forecasts
    forecast_frames: ForecastFrames
    stories: Stories
    recent_rooms: RecentRooms
    admin: Admin
    health: Health
    jobs: Jobs
    rosters: Rosters
    verifications: Verifications


def wire(config: Config, *, accept_standby: bool = False) -> Services:
    """Build the services. Nothing connects until it is used; `jobs.stop` closes everything."""
    assert config.database_url
    database = Database(
        config.database_url,
        assume_pooler=config.listen_url is not None,
        accept_standby=accept_standby,
    )
    publisher = new_publisher(config)
    publish = publisher.publish if publisher else None
    store = LogStore(database, publish)
    keyring = Keyring(database, config.signing_key)
    limits = RateLimits(enabled=config.rate_limits)
    cache = LogCache(store, config.cache_entries)
    hub = Hub(
        store, cache, capacity=config.max_streams, heartbeat_interval=config.heartbeat_interval
    )
    presence = PresenceTracker(PresenceStore(database, publish))
    news = NewsService(config, database, publisher, hub, presence)
    logs = LogFinder(store, cache, hub, presence, keyring, limits)
    writer = LogWriter(store, cache, timedelta(seconds=config.room_ttl))
    commands = RoomCommands(logs, writer)
    relay = Relay(logs, writer, commands)
    due_work = DueWork(database)
    scheduler = Scheduler(due_work, cache, commands, relay)
    writer.on_scheduled = scheduler.wake_for
    health = Health(database, store, hub, due_work)
    forecasts = Forecasts(limits)
    forecast_frames = ForecastFrames(forecasts)
    return Services(
        room_commands=commands,
        banquet_commands=relay,
        logs=logs,
        forecasts=forecasts,
        forecast_frames=forecast_frames,
        stories=Stories(),
        recent_rooms=RecentRooms(),
        admin=Admin(AdminStore(database, store), logs, commands, relay),
        health=health,
        rosters=Rosters(limits),
        verifications=Verifications(logs),
        jobs=Jobs(
            config,
            database,
            cache,
            hub,
            presence,
            news,
            limits,
            health,
            scheduler,
            forecast_frames,
            Activity(config.idle_after, hub, due_work),
        ),
    )
