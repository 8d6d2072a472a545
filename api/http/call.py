"""A request, with the contract's ways of reading one."""

import re
from typing import Any, Final

from litestar import Request

from domain.refusals import Refusal
from infra import rate_limits
from infra.application.services import Services
from infra.keys.room_codes import read_code
from infra.live.live_room import LiveRoom
from infra.live.room_cache import room_not_found
from infra.store.idempotency import Retry

MAX_BODY: Final = 64 * 1024

_KEY: Final = re.compile(r"[ -~]{1,255}")
# Without a token, whoever repeats the key gets the reply, and any token in it.
_SHORTEST_KEY_WITHOUT_TOKEN: Final = 32
_WHOLE_NUMBER: Final = re.compile(r"[0-9]{1,15}")
_BOOLEANS: Final = {"true": True, "1": True, "false": False, "0": False}


def malformed(detail: str) -> Refusal:
    return Refusal("malformed_request", detail)


def whole_number(text: str, name: str, least: int = 0, most: int | None = None) -> int:
    digits = _WHOLE_NUMBER.fullmatch(text.strip())
    number = int(digits[0]) if digits else None
    if number is None or number < least or (most is not None and number > most):
        span = f"from {least}" if most is None else f"from {least} to {most}"
        raise malformed(f"{name} must be a whole number {span}, not {text[:40]!r}.")
    return number


class Call(Request[Any, Any, Any]):
    __slots__ = ()

    @property
    def services(self) -> Services:
        services: Services = self.app.state["services"]
        return services

    @property
    def address(self) -> str:
        """The client's address. The server has already applied the trusted proxies' headers."""
        client = self.scope["client"]
        return client[0] if client else ""

    def header(self, lowercase_name: bytes) -> str | None:
        value = self.scope["state"]["headers"].get(lowercase_name)
        return None if value is None else value.decode("latin-1")

    def query(self, name: str) -> str | None:
        values = self.query_params.getall(name, [])
        if len(values) > 1:
            raise malformed(f"Give {name} only once.")
        return values[0] if values else None

    def number(self, name: str, least: int = 0, most: int | None = None) -> int | None:
        text = self.query(name)
        return None if text is None else whole_number(text, name, least, most)

    def flag(self, name: str) -> bool:
        text = self.query(name)
        value = False if text is None else _BOOLEANS.get(text.lower())
        if value is None:
            raise malformed(f"{name} must be true or false.")
        return value

    def charge_read(self, entries: int = 0) -> None:
        """Count a read against its address: for more, if it goes through many entries."""
        self.services.limits.charge_address(rate_limits.READS, self.address, 1 + entries // 50)

    async def room(self) -> LiveRoom:
        """Return the room in the path, as it is now."""
        self.charge_read()
        live = await self.unconfirmed_room()
        await self.services.cache.confirm(live)
        return live

    async def unconfirmed_room(self) -> LiveRoom:
        code = read_code(self.scope["path_params"]["code"])
        if code is None:
            raise room_not_found()
        cache = self.services.cache
        if code not in cache:
            self.charge_read()  # A guess at a code is a read, whatever the route.
        live = await cache.unconfirmed(code)
        self.scope["state"]["room_id"] = live.state.id
        return live

    @property
    def token(self) -> str | None:
        value = self.header(b"authorization")
        if not value:
            return None
        scheme, _, token = value.partition(" ")
        return token.strip() if scheme.lower() == "bearer" else value

    def retry(self, token: str | None, request: bytes) -> Retry | None:
        key = self.header(b"idempotency-key")
        if key is None:
            return None
        if len(key) >= 2 and key[0] == key[-1] == '"':
            key = re.sub(r'\\(["\\])', r"\1", key[1:-1])
        if not _KEY.fullmatch(key):
            raise malformed("Idempotency-Key must be 1 to 255 printable ASCII characters.")
        if token is None and len(key) < _SHORTEST_KEY_WITHOUT_TOKEN:
            raise malformed(
                "Without a token, Idempotency-Key must be random and at least "
                f"{_SHORTEST_KEY_WITHOUT_TOKEN} characters long. Send a UUID."
            )
        return Retry.of(key, token, request)

    async def limited_body(self) -> bytes:
        announced = self.header(b"content-length")
        # The parser lets any number of leading zeros through, and int() has a limit.
        if announced and float(announced) > MAX_BODY:
            raise _too_large()
        body, more = b"", True
        while more:  # for as long as api/server/connection.py lets the client take
            message = await self.receive()
            if message["type"] != "http.request":
                raise malformed("The connection closed before the whole body had come.")
            body, more = body + message["body"], message["more_body"]
            if len(body) > MAX_BODY:
                raise _too_large()
        # The HTTP parser skips the body of a request that asks to upgrade. It must not pass as {}.
        if not body and self.header(b"upgrade") and announced != "0" and self._has_framing():
            raise malformed("Send this request as plain HTTP/1.1, without an Upgrade header.")
        return body

    def _has_framing(self) -> bool:
        return bool(self.header(b"content-length") or self.header(b"transfer-encoding"))


def _too_large() -> Refusal:
    return Refusal("body_too_large", f"A request's body can be up to {MAX_BODY // 1024} KiB.")
