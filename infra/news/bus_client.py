"""Connections to the bus, and the names of its channels."""

from typing import Any, Final

from redis import RedisError
from redis.asyncio import ConnectionPool, Redis
from redis.asyncio.connection import parse_url
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

BUS_FAULTS: Final = (RedisError, OSError)  # OSError includes TimeoutError.
TIMEOUT: Final = 3.0


class BusClient(Redis):
    """It connects when first used. It doesn't retry, as its callers must know of each failure."""

    def __init__(self, url: str) -> None:
        options: dict[str, Any] = {"socket_connect_timeout": TIMEOUT, **parse_url(url)}
        # Pub/sub ignores database numbers, so the URL's goes in the channels' names to keep
        # services apart. Selecting it would only need one more permission.
        self._namespace = options.pop("db", 0)
        options |= {
            "protocol": 2,
            "retry": Retry(NoBackoff(), 0),
            "socket_timeout": None,
            "decode_responses": False,
            "encoding": "utf-8",
        }
        super().__init__(connection_pool=ConnectionPool(**options))
        self.auto_close_connection_pool = True

    def channel(self, topic: str, log_id: str) -> str:
        return f"{topic}:{self._namespace}:{log_id}"
