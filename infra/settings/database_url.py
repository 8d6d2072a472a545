"""Postgres URLs as hosts and other clients write them, translated for asyncpg.

Every option is either honoured or reported by `url_warnings`. One that neither this module nor
asyncpg knows is sent to Postgres as a setting, and Postgres refuses it by name if it isn't one.
"""

import re
from collections.abc import Iterator
from typing import Final
from urllib.parse import parse_qsl, quote, unquote, urlencode, urlsplit

_SSL_MODES: Final = {"true": "require", "1": "require", "false": "disable", "0": "disable"}
# Options that ask for what Bobing does anyway.
_REDUNDANT: Final = re.compile(
    r"pgbouncer=.*|sslsni=1|sslcompression=0|requiressl=0|load_balance_hosts=disable"
    r"|(channel_binding|gssencmode)=(disable|prefer)|schema=public"
)
# Options of libpq, Prisma and SQLAlchemy that asyncpg lacks, and what to use instead.
_UNSUPPORTED: Final = {
    "channel_binding": "To authenticate the server, use sslmode=verify-full.",
    "gssencmode|require_auth|requirepeer|sslaccept": "Use sslmode=verify-full.",
    "schema": "To keep a new database's tables in a schema of their own, use search_path.",
    "hostaddr": "Give the address as the host.",
    "connection_limit|pool_timeout|(prepared_)?statement_cache_size": "Bobing sizes its own pool.",
    r"keepalives\w*|(tcp_user|socket|statement)_timeout": "Bobing has timeouts of its own.",
    "sslsni|sslcompression|sslcertmode|sslcrldir|gssdelegation|load_balance_hosts"
    "|fallback_application_name|supa": "",
}


def to_dsn(url: str) -> str:
    """Raises ValueError, which never repeats the URL: it holds a password."""
    scheme, _, rest = url.partition("://")
    if not re.fullmatch(r"postgres(ql)?(\+\w+)?", scheme.lower()):
        raise ValueError("must look like postgres://user:password@host:5432/database")
    try:
        parts = urlsplit(f"postgresql://{rest}")
        addresses(parts.geturl())
        if parts.fragment or "@" in parts.path:
            raise ValueError
    except ValueError:
        raise ValueError(
            "has a bad host or port; percent-encode any / ? # or [ in the password"
        ) from None

    options = []
    for name, value in parse_qsl(parts.query):
        if _REDUNDANT.fullmatch(f"{name}={value}") or _advice_on(name) is not None:
            continue
        if name in ("ssl", "requiressl"):
            name, value = "sslmode", _SSL_MODES.get(value.lower(), value)
        if name == "connect_timeout" and not re.fullmatch(r"[0-9]{1,6}(\.[0-9]+)?", value):
            raise ValueError("has a connect_timeout that isn't a number of seconds")
        options.append((name, value))
    login, at, host = parts.netloc.rpartition("@")
    query = f"?{urlencode(options, quote_via=quote)}" if options else ""
    return f"postgresql://{login.replace('@', '%40')}{at}{host}{parts.path}{query}"


def url_warnings(url: str) -> Iterator[str]:
    """Name each option that `to_dsn` leaves out although it would have made a difference."""
    for name, value in parse_qsl(url.partition("?")[2]):
        advice = _advice_on(name)
        if advice is not None and not _REDUNDANT.fullmatch(f"{name}={value}"):
            yield f"has the option {name}, which is not honoured. {advice}".strip()


def addresses(dsn: str) -> list[tuple[str | None, int | None]]:
    """List the hosts to try, with their ports. None leaves it to PGHOST or PGPORT.

    As in psql, `host` and `port` options override the URL's own. Raises ValueError.
    """
    parts = urlsplit(dsn)
    options = parse_qsl(parts.query)
    given = [_host_and_port(unquote(x)) for x in parts.netloc.rpartition("@")[2].split(",")]
    hosts, ports = [host for host, _ in given], [port for _, port in given]
    if listed := [x for name, value in options if name == "host" for x in value.split(",")]:
        given = [_host_and_port(x) for x in listed]
        hosts = [host for host, _ in given]
        ports = [port for _, port in given] if any(port for _, port in given) else ports
    if listed := [x for name, value in options if name == "port" for x in value.split(",")]:
        ports = [_port(x) for x in listed]
    return list(zip(hosts, ports * len(hosts) if len(ports) == 1 else ports, strict=True))


def describe(dsn: str) -> str:
    """Name the server and database without the login."""
    hosts = [(host or "localhost", port) for host, port in addresses(dsn)]
    bracketed = [(f"[{host}]" if ":" in host else host, port) for host, port in hosts]
    listed = ",".join(f"{host}:{port}" if port else host for host, port in bracketed)
    return listed + urlsplit(dsn).path


def _advice_on(option: str) -> str | None:
    return next((text for names, text in _UNSUPPORTED.items() if re.fullmatch(names, option)), None)


def _host_and_port(text: str) -> tuple[str | None, int | None]:
    if text.startswith("/") or (text.count(":") > 1 and not text.startswith("[")):
        return text, None  # A Unix socket's folder, or a bare IPv6 address.
    found = re.fullmatch(r"(?:\[(.+)\]|([^:]*))(?::(.*))?", text)
    if found is None:
        raise ValueError
    return found[1] or found[2] or None, _port(found[3] or "")


def _port(text: str) -> int | None:
    if text and not 0 < int(text) < 65536:
        raise ValueError
    return int(text) if text else None
