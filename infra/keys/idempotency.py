"""Idempotency keys, and the receipts that let a retry get its first reply again."""

from hashlib import sha256
from typing import Self

from msgspec import Struct

from domain.messages import say
from domain.refusals import Refusal


class IdempotencyKey(Struct, frozen=True):
    """A key and the request that it came with. Both are hashed, as a key can fetch a token."""

    digest: bytes
    fingerprint: bytes

    @classmethod
    def of(cls, key: str, token: str | None, request: bytes) -> Self:
        return cls(sha256(f"{token or ''}\n{key}".encode()).digest(), sha256(request).digest())


class Receipt(Struct, frozen=True):
    """Which entries a key's first request appended."""

    fingerprint: bytes
    first_seq: int
    last_seq: int

    def require_same_request(self, key: IdempotencyKey) -> None:
        if key.fingerprint != self.fingerprint:
            raise Refusal(
                "idempotency_key_reused",
                say("This Idempotency-Key was already used for another request. Send a new key."),
            )


def key_not_found() -> Refusal:
    return Refusal("key_not_found", say("No command with this key and token was recorded."))
