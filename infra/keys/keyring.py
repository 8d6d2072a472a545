"""The key that seals exports, and the public keys that sealed earlier ones."""

import secrets
from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.dialects.postgresql import insert

from infra import clock
from infra.keys.seals import BanquetSeal, Seal, SealedHead, public_key, sign, sign_banquet
from infra.postgres.database import Database
from infra.postgres.tables import signing_keys

_KEYS = signing_keys.c


class Keyring:
    """Nothing is cached: after a restore, a cached key might no longer be in the public list."""

    def __init__(self, database: Database, given_key: bytes | None) -> None:
        self._database = database
        self._given_key = given_key

    async def seal(self, log_id: str, version: int, head: str) -> Seal:
        key = await self._listed_private_key()
        return sign(key, room=log_id, version=version, head=head, at=clock.this_instant())

    async def seal_banquet(self, own: SealedHead, rooms: Sequence[SealedHead]) -> BanquetSeal:
        return sign_banquet(await self._listed_private_key(), own, rooms, clock.this_instant())

    async def public_keys(self) -> list[str]:
        """Return the current key, then the others, newest first. This never creates a key."""
        listing = select(_KEYS.public_key, _KEYS.private_key.is_not(None))
        rows = await self._database.read(listing.order_by(_KEYS.added_at.desc()))
        if self._given_key:
            current = [public_key(self._given_key)]
        else:
            current = [key for key, kept_here in rows if kept_here]
        return [key.hex() for key in dict.fromkeys([*current, *(key for key, _ in rows)])]

    async def _listed_private_key(self) -> bytes:
        if self._given_key:
            await self._add(public_key(self._given_key), private=None)
            return self._given_key
        kept = select(_KEYS.private_key).where(_KEYS.private_key.is_not(None))
        while not (rows := await self._database.read(kept)):
            # If several processes make one at once, the table's index lets only the first in.
            made = secrets.token_bytes(32)
            await self._add(public_key(made), private=made)
        key: bytes = rows[0][0]
        return key

    async def _add(self, public: bytes, *, private: bytes | None) -> None:
        adding = insert(signing_keys).values(public_key=public, private_key=private)
        await self._database.write_with_retry(adding.on_conflict_do_nothing())
