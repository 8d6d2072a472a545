"""Connections to the bus, and the names of its channels."""

from typing import Final

from redis import RedisError
from redis.asyncio import Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

BUS_FAULTS: Final = (RedisError, OSError)  # OSError includes TimeoutError.
TIMEOUT: Final = 3.0


def new_client(url: str) -> Redis:
    """It connects when first used. It doesn't retry, as its callers must know of each failure."""
    client: Redis = Redis.from_url(
        url,
        protocol=2,
        retry=Retry(NoBackoff(), 0),
        socket_connect_timeout=TIMEOUT,
        socket_timeout=None,
    )
    return client


def channel_name(client: Redis, topic: str, log_id: str) -> str:
    """Pub/sub ignores database numbers, so the URL's goes in the name to keep services apart."""
    return f"{topic}:{client.connection_pool.connection_kwargs.get('db', 0)}:{log_id}"
