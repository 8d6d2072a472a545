"""Seals: the service's signature on a log, which outlives the room."""

from collections.abc import Sequence
from typing import Annotated, Any, TypeVar

import msgspec
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from msgspec import Meta, Struct, field

from domain.log.chain import Instant, canonical
from domain.messages import say
from domain.rules.fair_dice import Hex32

Hex64 = Annotated[str, Meta(pattern=r"^[0-9a-f]{128}$(?!\n)")]
_Id = Annotated[str, Meta(extra_json_schema={"format": "uuid"})]


class Seal(Struct, frozen=True):
    """At the time `at`, the room's log ended at `version`, whose hash is `hash`."""

    room: _Id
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


class SealedHead(Struct, frozen=True):
    """Where the log of a banquet, or of one of its rooms, ended."""

    id: _Id = field(name="room")
    """The room's `id`."""
    version: int
    hash: Hex32


class BanquetSeal(Struct, frozen=True):
    """At the time `at`, the banquet's log ended at `version`, and its rooms' as in `rooms`."""

    banquet: _Id
    """The banquet's `id`."""
    version: int
    hash: Hex32
    rooms: Sequence[SealedHead]
    """All that it has opened, in that order, which is also their order in the file."""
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


AnySeal = TypeVar("AnySeal", Seal, BanquetSeal)


def public_key(private_key: bytes) -> bytes:
    return Ed25519PrivateKey.from_private_bytes(private_key).public_key().public_bytes_raw()


def sign(private_key: bytes, *, room: str, version: int, head: str, at: str) -> Seal:
    return _sign(Seal, private_key, room=room, version=version, hash=head, at=at)


def sign_banquet(
    private_key: bytes, own: SealedHead, rooms: Sequence[SealedHead], at: str
) -> BanquetSeal:
    """`own` is the head of the banquet's own log."""
    head = {"banquet": own.id, "version": own.version, "hash": own.hash}
    return _sign(BanquetSeal, private_key, **head, rooms=rooms, at=at)


def _sign(kind: type[AnySeal], private_key: bytes, **fields: Any) -> AnySeal:
    fields["key"] = public_key(private_key).hex()
    signature = Ed25519PrivateKey.from_private_bytes(private_key).sign(canonical(fields))
    return kind(**fields, signature=signature.hex())


def read_seal(fields: Any, kind: type[AnySeal]) -> AnySeal:
    """Parse a seal and check its signature, but not whether its key is trusted.

    Raises ValueError.
    """
    try:
        seal = msgspec.convert(fields, kind)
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
