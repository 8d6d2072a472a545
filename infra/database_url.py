"""Postgres URLs as hosts hand them out, made fit for asyncpg."""

import re
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

# Options of other clients. asyncpg would pass them on as server settings, which Postgres rejects.
_FOREIGN_OPTIONS = re.compile(
    r"channel_binding|connect_timeout|connection_limit|gssencmode|keepalives\w*|pgbouncer"
    r"|pool_timeout|schema|supa"
)


def to_dsn(url: str) -> str:
    """Raises ValueError, which never repeats the URL: it holds a password."""
    scheme, _, rest = url.partition("://")
    if not re.fullmatch(r"postgres(ql)?(\+\w+)?", scheme.lower()):
        raise ValueError("must look like postgres://user:password@host:5432/database")
    try:
        parts = urlsplit(f"postgresql://{rest}")
        if "," not in parts.netloc.rpartition("@")[2]:
            _ = parts.port
        ports = dict(parse_qsl(parts.query)).get("port", "5432").split(",")
        if parts.fragment or "@" in parts.path or not all(0 < int(port) < 65536 for port in ports):
            raise ValueError
    except ValueError:
        raise ValueError(
            "has a bad host or port; percent-encode any / ? # or [ in the password"
        ) from None

    options = [
        ("sslmode", "require") if (name, value) == ("ssl", "true") else (name, value)
        for name, value in parse_qsl(parts.query)
        if not _FOREIGN_OPTIONS.fullmatch(name)
    ]
    login, at, host = parts.netloc.rpartition("@")
    query = f"?{urlencode(options, quote_via=quote)}" if options else ""
    return f"postgresql://{login.replace('@', '%40')}{at}{host}{parts.path}{query}"


def describe(dsn: str) -> str:
    """Name the server and database without the login."""
    parts = urlsplit(dsn)
    return f"{parts.netloc.rpartition('@')[2] or 'localhost'}{parts.path}"
