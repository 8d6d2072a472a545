"""The URL of the bus, as hosts of Valkey and Redis hand it out."""

import re
from urllib.parse import urlsplit

_SCHEMES = {"redis": "redis", "rediss": "rediss", "valkey": "redis", "valkeys": "rediss"}


def to_bus_url(text: str) -> str:
    """Return the URL as redis-py takes it. An error never quotes it, as it may hold a password."""
    scheme, _, rest = text.partition("://")
    if scheme.lower() == "unix" and rest:
        return _with_known_options(f"unix://{rest}")
    if scheme.lower() not in _SCHEMES or not rest:
        raise ValueError(
            "must be a URL such as redis://:password@host:6379, "
            "starting with redis://, rediss://, valkey://, valkeys:// or unix://"
        )
    url = f"{_SCHEMES[scheme.lower()]}://{rest}"
    try:
        parts = urlsplit(url)
        well_formed = parts.hostname and parts.port != 0 and re.fullmatch(r"/?\d*/?", parts.path)
    except ValueError:
        well_formed = False
    if not well_formed or parts.fragment:
        raise ValueError(
            "must have a host, and may have a port and a database number, as in "
            "redis://host:6379/0. In a password, write / as %2F, # as %23 and ? as %3F"
        )
    return _with_known_options(url)


def _with_known_options(url: str) -> str:
    # Imported here because it is slow to import, and most installations have no bus.
    from redis import RedisError
    from redis.asyncio import ConnectionPool

    try:
        pool = ConnectionPool.from_url(url)
        pool.connection_class(**pool.connection_kwargs)  # This opens no socket.
    except (TypeError, ValueError, RedisError):
        raise ValueError("has an option after its ? that redis-py doesn't take") from None
    return url
