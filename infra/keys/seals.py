"""Seals: the service's signature on a log, which outlives the room."""

from typing import Annotated, Any

import msgspec
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from msgspec import Meta, Struct

from domain.log.chain import Instant, canonical
from domain.messages import say
from domain.rules.fair_dice import Hex32

Hex64 = Annotated[str, Meta(pattern=r"^[0-9a-f]{128}$(?!\n)")]


class Seal(Struct, frozen=True):
    """At the time `at`, the room's log ended at `version`, whose hash is `hash`."""

    room: Annotated[str, Meta(extra_json_schema={"format": "uuid"})]
    """The room's `id`."""
    version: int
    hash: Hex32
    at: Instant
    """When the export was made."""
    key: Hex32
    """The Ed25519 public key. Trust it only if `/v1/keys` lists it."""
    signature: Hex64
    """Of the seal without `signature`, in RFC 8785 form."""

    @property
    def line(self) -> bytes:
        """The last line of an export."""
        return canonical({"seal": self})


def public_key(private_key: bytes) -> bytes:
    return Ed25519PrivateKey.from_private_bytes(private_key).public_key().public_bytes_raw()


def sign(private_key: bytes, *, room: str, version: int, head: str, at: str) -> Seal:
    key = public_key(private_key).hex()
    signed = canonical({"room": room, "version": version, "hash": head, "at": at, "key": key})
    signature = Ed25519PrivateKey.from_private_bytes(private_key).sign(signed)
    return Seal(room, version, head, at, key, signature.hex())


def read_seal(fields: Any) -> Seal:
    """Parse a seal and check its signature, but not whether its key is trusted.

    Raises ValueError.
    """
    try:
        seal = msgspec.convert(fields, Seal)
    except msgspec.ValidationError as error:
        raise ValueError(
            say("it is not in the form of a seal: {error}", error=str(error))
        ) from None
    # From the fields as given, since a later release may sign more of them.
    signed = canonical({name: value for name, value in fields.items() if name != "signature"})
    try:
        key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(seal.key))
        key.verify(bytes.fromhex(seal.signature), signed)
    except InvalidSignature:
        raise ValueError(say("its signature does not match its content and its key")) from None
    return seal
