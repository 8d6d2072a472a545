"""Where a log comes from: a file, a running service, or the database.

Each imports what it needs, so that reading a file loads no database driver or HTTP client.
"""

import io
import re
import sys
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Final
from urllib.parse import unquote
from uuid import UUID

from api.cli.urls import checked_url
from infra import clock
from infra.application.export_file import MAX_BYTES, Line, read_export
from infra.application.verification import StoredHead, Trust
from infra.errors import Unreadable
from infra.keys.room_codes import read_code

if TYPE_CHECKING:
    import httpx

    from infra.application.services import Services

# The service may sit under a path of its own. A host's link has a token after the #.
_ROOM_URL: Final = re.compile(
    r"(?P<service>https?://[^/?#]+[^?#]*?)/(?:r|v1/rooms)/(?P<code>[^/?#]+)(?:[/?#].*)?", re.I
)


@dataclass(frozen=True)
class Source:
    """Only the service knows a room's code and expiry, or vouches for its log."""

    lines: list[Line]
    trust: Trust = field(default_factory=Trust)
    service: str | None = None
    code: str | None = None
    expires_at: str | None = None


def read_source(given: str, *, sealed: bool = False) -> Source:
    """Raises Unreadable. A stored log is sealed only on request, as that may make a key."""
    if given == "-":
        if sys.stdin is None or sys.stdin.isatty():
            raise Unreadable("Nothing is piped in. Name a file, or use: bobing verify - < FILE")
        return Source(read_export(sys.stdin.buffer))
    if given.lower().startswith(("http://", "https://")):
        return _download(given)
    try:
        with Path(given).open("rb") as file:
            return Source(read_export(file))
    except OSError as error:
        if room := read_room(given):
            return _from_database(room, sealed=sealed)
        if _ROOM_URL.fullmatch(f"http://{given}"):
            raise Unreadable("Start a room's link with http:// or https://.") from None
        missing = isinstance(error, FileNotFoundError)
        hint = ", and that is not a room's code, id or link" if missing else ""
        raise Unreadable(f"{given}: {error.strerror}{hint}.") from None


def read_room(typed: str) -> str | UUID | None:
    """Return the room's code or id that was typed, or the code in its link."""
    if link := _ROOM_URL.fullmatch(typed.strip()):
        return read_code(unquote(link["code"]))
    with suppress(ValueError):
        return UUID(typed.strip())
    return read_code(typed)


def _from_database(wanted: str | UUID, *, sealed: bool) -> Source:
    from api.cli.database import use_services

    async def read(services: "Services") -> Source:
        stored = services.stored
        room = await stored.find(wanted)
        lines = await stored.log(room) if room else []
        # A log that is short because its room has just been swept must not be called unsound.
        if room is None or (len(lines) < room.version and not await stored.find(wanted)):
            raise Unreadable(
                "There is no file of that name, and no such room in the database. "
                "A room that has expired is gone, unless it was on hold."
            )
        if sealed:
            lines.append((await services.keyring.seal(room.id, room.version, room.hash)).line)
        head = StoredHead(room.id, room.version, room.hash, await services.keyring.public_keys())
        return Source(
            read_export(io.BytesIO(b"\n".join(lines))),
            Trust(from_service=True, stored=head),
            "the service's database",
            room.code,
            clock.to_instant(room.expires_at),
        )

    return use_services(read)


def _download(link: str) -> Source:
    import httpx

    found, code = _ROOM_URL.fullmatch(link.strip()), read_room(link)
    if not found or not isinstance(code, str):
        raise Unreadable("That is not a room's link, which ends in /r/CODE or /v1/rooms/CODE.")
    body = io.BytesIO()
    try:
        with httpx.Client(timeout=30, follow_redirects=True) as http:
            url = f"{found['service']}/v1/rooms/{code}"
            expires_at = _expiry_in(http.get(checked_url(url)))
            with http.stream("GET", f"{url}/export") as response:
                _require_success(response)
                for chunk in response.iter_bytes():
                    body.write(chunk)
                    if body.tell() > MAX_BYTES:
                        break  # The reader says so.
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        cause = str(error).rstrip(".") or type(error).__name__
        raise Unreadable(f"The log could not be fetched: {cause}.") from None
    body.seek(0)
    service = f"the service at {response.url.netloc.decode()}"
    return Source(read_export(body), Trust(from_service=True), service, code, expires_at)


def _expiry_in(response: "httpx.Response") -> str:
    _require_success(response)
    try:
        return str(response.json()["expires_at"])
    except (ValueError, LookupError, TypeError):
        raise Unreadable("What answers at that address is not a Bobing service.") from None


def _require_success(response: "httpx.Response") -> None:
    if response.status_code == 200:
        return
    detail = "Is that a Bobing service?"
    response.read()
    with suppress(ValueError, LookupError, TypeError):
        detail = str(response.json()["detail"])[:300]
    raise Unreadable(f"The server answered {response.status_code}. {detail}")
