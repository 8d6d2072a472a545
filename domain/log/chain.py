"""Canonical JSON, and the hash that links each entry to the one before it."""

import hashlib
from typing import Annotated, Final

import msgspec
from msgspec import Meta

# RFC 3339. In this fixed form, comparing two instants as strings compares them as times.
_DATE: Final = "[1-9][0-9]{3}-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])"
_TIME: Final = r"([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]\.[0-9]{3}"
Instant = Annotated[str, Meta(pattern=rf"^{_DATE}T{_TIME}Z$(?!\n)")]
"""A time in UTC, with milliseconds."""
Day = Annotated[str, Meta(pattern=rf"^{_DATE}$(?!\n)")]
"""A date, such as `2026-09-25`, in no particular time zone."""

# Equal to RFC 8785 for ASCII keys and integers up to 2**53, which is all that entries hold.
canonical: Final = msgspec.json.Encoder(order="sorted").encode


class UnknownFormat(Exception):
    """An entry that a later release wrote."""


class UnknownName(UnknownFormat):
    """An entry of a known revision and type, with a field or an enum value that is unknown."""


def link(previous_hash: str, unhashed: bytes) -> str:
    """Hash an entry, given its canonical form without `hash`."""
    return hashlib.sha256(previous_hash.encode() + unhashed).hexdigest()


def with_hash(unhashed: bytes, entry_hash: object) -> bytes:
    """Return an entry as it is stored: its canonical form, with `hash` last."""
    return b'%b,"hash":%b}' % (unhashed[:-1], canonical(entry_hash))
