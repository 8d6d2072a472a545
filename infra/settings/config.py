"""The operator's settings, read from the environment."""

import difflib
import ipaddress
import os
import re
import secrets
from collections.abc import Callable, Mapping
from dataclasses import Field, dataclass, field, fields
from pathlib import Path
from typing import Any, Self

from infra.errors import SetupError
from infra.settings.bus_url import to_bus_url
from infra.settings.database_url import to_dsn, url_warnings


def _seconds(text: str) -> float:
    if not re.fullmatch(r"\d{1,9}(\.\d{1,3})?", text) or not float(text):
        raise ValueError(f"must be a number of seconds above 0, such as 3600, not {text!r}")
    return float(text)


def _count(text: str) -> int:
    if not re.fullmatch(r"\d{1,12}", text) or not int(text):
        raise ValueError(f"must be a whole number above 0, not {text!r}")
    return int(text)


def _switch(text: str) -> bool:
    if text.lower() in ("on", "true", "yes", "1"):
        return True
    if text.lower() in ("off", "false", "no", "0"):
        return False
    raise ValueError(f"must be on or off, not {text!r}")


def _log_level(text: str) -> str:
    if text.lower() not in ("info", "warning", "error"):
        raise ValueError(f"must be info, warning or error, not {text!r}")
    return text.lower()


def _origins(text: str) -> tuple[str, ...]:
    origins = tuple(origin.rstrip("/").lower() for origin in text.replace(",", " ").split())
    for origin in origins:
        if not re.fullmatch(r"\*|[a-z][a-z0-9+.-]*://[][a-z0-9._:-]+", origin):
            raise ValueError(f"must be * or origins such as https://example.com, not {origin!r}")
    return origins


def _networks(text: str) -> tuple[str, ...]:
    try:
        listed = text.replace(",", " ").split()
        return tuple(str(ipaddress.ip_network(network, strict=False)) for network in listed)
    except ValueError:
        raise ValueError(f"must be addresses or ranges such as 10.0.0.0/8, not {text!r}") from None


def _base_path(text: str) -> str:
    parts = [part for part in text.split("/") if part]
    path = "".join(f"/{part}" for part in parts)
    # These characters need no escaping in a URL, a header, HTML or JSON.
    if not re.fullmatch(r"[A-Za-z0-9/._~-]{0,100}", path) or {".", ".."} & set(parts):
        raise ValueError(
            "must be a path such as /bobing, with no scheme or host, "
            f"in at most 100 ASCII letters, digits and / . _ ~ -, not {text!r}"
        )
    # With one of these in it, there would be no telling where the base path ends in a link.
    ours = {
        "assets",
        "b",
        "client.js",
        "docs",
        "healthz",
        "how-to-play",
        "metrics",
        "openapi.json",
        "problems",
        "r",
        "readyz",
        "v1",
        "verify",
        "what-to-buy",
    }
    for part in parts:
        if part.lower() in ours:
            raise ValueError(f"can't contain /{part}, which is one of Bobing's own paths")
    return path


def _private_key(text: str) -> bytes:
    if not re.fullmatch(r"[0-9a-fA-F]{64}", text):
        raise ValueError("must be 64 hex digits; make some with: openssl rand -hex 32")
    return bytes.fromhex(text)


def _opening_keys(text: str) -> tuple[str, ...]:
    keys = tuple(key.strip() for key in text.split(",") if key.strip())
    if not keys or not all(re.fullmatch(r"[!-~]{16,255}", key) for key in keys):
        raise ValueError(
            "must be keys of at least 16 ASCII characters and no spaces, with commas between; "
            "make one with: openssl rand -hex 16"
        )
    return keys


def _folder(text: str) -> Path:
    return Path(text).expanduser().absolute()


def _setting(default: Any, parse: Callable[[str], Any], about: str) -> Any:
    # No repr: some of these are secrets.
    return field(default=default, repr=False, metadata={"parse": parse, "about": about})


@dataclass(frozen=True)
class Config:
    """Each field is read from BOBING_ and its name in capitals."""

    database_url: str | None = _setting(
        None, to_dsn, "Postgres URL. Else DATABASE_URL; else a private Postgres is run."
    )
    data_dir: Path | None = _setting(  # noqa: RUF009
        None, _folder, "Where the private Postgres keeps its data."
    )
    listen_url: str | None = _setting(
        None, to_dsn, "A direct Postgres URL, when the database URL is a pooler's."
    )
    bus_url: str | None = _setting(
        None, to_bus_url, "Valkey or Redis URL, to use in place of Postgres's notifications (none)."
    )
    room_ttl: float = _setting(
        7 * 24 * 3600, _seconds, "Seconds that a room lives after its last entry (604800)."
    )
    expiry_interval: float = _setting(60, _seconds, "Seconds between sweeps for expiry (60).")
    rate_limits: bool = _setting(True, _switch, "on or off (on).")
    opening_keys: tuple[str, ...] = _setting(
        (), _opening_keys, "Keys, with commas between. One is needed to open a room (none)."
    )
    cors_origins: tuple[str, ...] = _setting(
        ("*",), _origins, "Origins whose pages may call the API, with commas between (*)."
    )
    trusted_proxies: tuple[str, ...] = _setting(
        (), _networks, "Addresses or ranges whose X-Forwarded-For is believed (none)."
    )
    base_path: str = _setting("", _base_path, "The path to serve under, such as /bobing (none).")
    signing_key: bytes | None = _setting(
        None, _private_key, "Ed25519 key for seals, 64 hex digits. Else one is kept in Postgres."
    )
    max_streams: int = _setting(20_000, _count, "Streams and long polls in each process (20000).")
    heartbeat_interval: float = _setting(15, _seconds, "Seconds between heartbeats (15).")
    client_timeout: float = _setting(
        20,
        _seconds,
        "Seconds that a client may take to send a request, or go without reading (20).",
    )
    cache_entries: int = _setting(
        1_000_000, _count, "Size of each process's room cache, in log entries (1000000)."
    )
    idle_after: float = _setting(
        300, _seconds, "Seconds without a request after which the database is left alone (300)."
    )
    log_level: str = _setting("info", _log_level, "info, warning or error (info).")
    # Not a setting: what the operator should be told about the ones that they gave.
    warnings: tuple[str, ...] = field(default=(), compare=False)
    # Not a setting: made at each start and shared by the workers, to disguise addresses in the log.
    address_salt: bytes = field(default_factory=secrets.token_bytes, repr=False, compare=False)

    @classmethod
    def from_environment(cls, environment: Mapping[str, str] = os.environ) -> Self:
        values, warnings = {}, _unknown_variables(environment)
        for setting in _settings():
            name = _variable(setting.name)
            if setting.name == "database_url" and not environment.get(name):
                name = "DATABASE_URL"
            # Some env-file readers leave the quotes on.
            if text := environment.get(name, "").strip().strip("'\""):
                try:
                    values[setting.name] = setting.metadata["parse"](text)
                except ValueError as error:
                    raise SetupError(f"{name} {error}.") from None
                if setting.metadata["parse"] is to_dsn:
                    warnings += [f"{name} {warning}" for warning in url_warnings(text)]
        return cls(**values, warnings=tuple(warnings))

    @classmethod
    def describe(cls) -> dict[str, str]:
        return {_variable(setting.name): setting.metadata["about"] for setting in _settings()}


def _settings() -> list[Field[Any]]:
    return [setting for setting in fields(Config) if setting.metadata]


def _unknown_variables(environment: Mapping[str, str]) -> list[str]:
    known = {name.removeprefix("BOBING_"): name for name in Config.describe()}
    warnings = []
    for name in environment:
        if name.startswith("BOBING_") and name not in known.values():
            [near] = difflib.get_close_matches(name.removeprefix("BOBING_"), known, n=1, cutoff=0)
            warnings.append(f"{name} is not a setting, and is ignored. Did you mean {known[near]}?")
    return warnings


def _variable(setting: str) -> str:
    return f"BOBING_{setting.upper()}"
