"""Where a log comes from: a file, a running service, or the database.

Each imports what it needs, so that reading a file loads no database driver or HTTP client.
"""

import gc
import io
import os
import re
import sys
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any
from uuid import UUID

from api.cli.terminal import progress_bar
from api.cli.urls import checked_url
from domain.messages import Message, say
from infra import clock
from infra.application.operator.references import LINK, read_reference
from infra.errors import Unreadable
from infra.exports.findings import Findings, Trust
from infra.exports.reading import MAX_BYTES, Line, read_export
from infra.exports.verification import verify

if TYPE_CHECKING:
    import httpx


@dataclass(frozen=True)
class Source:
    """A log. The other fields are filled in only when it came from the service or its database."""

    lines: list[Line]
    trust: Trust = field(default_factory=Trust)
    service: Message | None = None
    code: str | None = None
    expires_at: str | None = None

    def verify(self, **known: Any) -> Findings:
        """Check the log on every core. `known` has any more fields of its `Trust`."""
        gc.disable()  # A log's objects all stay in use, so searching them for garbage is wasted.
        try:
            with progress_bar() as track:
                return verify(self.lines, replace(self.trust, **known), track, os.cpu_count() or 1)
        finally:
            gc.freeze()
            gc.enable()


def read_source(given: str, *, sealed: bool = False) -> Source:
    """Raises Unreadable. A stored log is sealed only on request, as that may make a key."""
    if given == "-":
        if sys.stdin is None or sys.stdin.isatty():
            raise Unreadable(
                say("Nothing is piped in. Name a file, or use: bobing verify - < FILE")
            )
        return Source(read_export(sys.stdin.buffer))
    if given.lower().startswith(("http://", "https://")):
        return _download(given)
    try:
        with Path(given).open("rb") as file:
            return Source(read_export(file))
    except OSError as error:
        if room := read_reference(given):
            return _from_database(room, sealed=sealed)
        if LINK.fullmatch(f"http://{given}"):
            raise Unreadable(say("Start a room's link with http:// or https://.")) from None
        cause = say("{file}: {error}.", file=given, error=error.strerror)
        if isinstance(error, FileNotFoundError):
            cause = say(
                "{file}: No such file or directory, and that is not a room's code, id or link.",
                file=given,
            )
        raise Unreadable(cause) from None


def _from_database(wanted: str | UUID, *, sealed: bool) -> Source:
    from infra.application.startup import use_services

    stored = use_services(lambda services: services.admin.read_log(wanted, sealed=sealed))
    if stored is None:
        raise Unreadable(
            say(
                "There is no file of that name, and no such room in the database. "
                "A room that has expired is gone, unless it was on hold."
            )
        )
    log = stored.log
    return Source(
        read_export(io.BytesIO(b"\n".join(stored.lines))),
        Trust(from_service=True, stored=stored.head),
        say("the service's database"),
        log.code,
        clock.to_instant(log.expires_at),
    )


def _download(link: str) -> Source:
    import httpx

    found, code = LINK.fullmatch(link.strip()), read_reference(link)
    if not found or not isinstance(code, str):
        raise Unreadable(
            say(
                "That is not a room's link, which ends in /r/CODE or /v1/rooms/CODE, or a "
                "banquet's, which has /b/CODE."
            )
        )
    kind, headers = ("banquets", _authorization_in(link)) if found["banquet"] else ("rooms", {})
    body = io.BytesIO()
    try:
        with httpx.Client(timeout=30, follow_redirects=True, headers=headers) as http:
            url = f"{found['service']}/v1/{kind}/{code}"
            expires_at = _expiry_in(http.get(checked_url(url)))
            with http.stream("GET", f"{url}/export") as response:
                _require_success(response)
                for chunk in response.iter_bytes():
                    body.write(chunk)
                    if body.tell() > MAX_BYTES:
                        cause = say("It is over {limit} MiB. Save it as a file, and give that.")
                        raise Unreadable(cause.of(limit=MAX_BYTES // 2**20))
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        why = str(error).rstrip(".") or type(error).__name__
        raise Unreadable(say("The log could not be fetched: {cause}.", cause=why)) from None
    body.seek(0)
    service = say("the service at {address}", address=response.url.netloc.decode())
    return Source(read_export(body), Trust(from_service=True), service, code, expires_at)


def _authorization_in(link: str) -> dict[str, str]:
    """A banquet's export names every guest, so its code alone can't fetch it."""
    if token := re.search(r"#(?:.*&)?token=([\w-]+)", link, re.ASCII):
        return {"Authorization": f"Bearer {token[1]}"}
    raise Unreadable(
        say(
            "Only the organiser or a cohost can download a banquet's export. End the link with "
            "#token= and their token, or give the file."
        )
    )


def _expiry_in(response: "httpx.Response") -> str:
    _require_success(response)
    try:
        return str(response.json()["expires_at"])
    except (ValueError, LookupError, TypeError):
        raise Unreadable(say("What answers at that address is not a Bobing service.")) from None


def _require_success(response: "httpx.Response") -> None:
    if response.status_code == 200:
        return
    detail: Message | str = say("Is that a Bobing service?")
    response.read()
    with suppress(ValueError, LookupError, TypeError):
        detail = str(response.json()["detail"])[:300]
    raise Unreadable(
        say("The server answered {status}. {detail}", status=response.status_code, detail=detail)
    )
