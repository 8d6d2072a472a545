"""Idempotency keys."""

from hashlib import sha256
from typing import Self

from msgspec import Struct

from domain.refusals import Refusal


class Retry(Struct, frozen=True):
    """A key and the request it came with, as digests: a key can be a credential."""

    key: bytes
    fingerprint: bytes

    @classmethod
    def of(cls, key: str, token: str | None, request: bytes) -> Self:
        return cls(sha256(f"{token or ''}\n{key}".encode()).digest(), sha256(request).digest())


class Receipt(Struct, frozen=True):
    """Which entries a key's first request appended."""

    fingerprint: bytes
    first_seq: int
    last_seq: int

    def require_same_request(self, retry: Retry) -> None:
        if retry.fingerprint != self.fingerprint:
            raise Refusal(
                "idempotency_key_reused",
                "This Idempotency-Key was already used for another request. Send a new key.",
            )
