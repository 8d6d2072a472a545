"""Tokens and dice seeds, derived from a log's secret and the place in the log that issued them.

Deriving them has three benefits. None is stored. A retried command can return the token that it
first issued. And a restored database doesn't produce the same seeds again, as a counter would.
"""

import base64
import hashlib
import hmac
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field

from domain.log.actors import GUEST, Actor
from domain.log.holders import Origin
from domain.log.state import LogState
from domain.room.state import Room
from domain.rules.fair_dice import Proof, commit_to
from infra.keys.codes import code_from


def holder_named_in(token: str) -> Actor:
    return token.partition("_")[0]


@dataclass(frozen=True, slots=True)
class LogSecret:
    key: bytes = field(default_factory=lambda: secrets.token_bytes(32), repr=False)

    def commitment(self, origin: Origin) -> str:
        return commit_to(self._derive("seed", origin))

    def prove(self, room: Room, entropy: str, at: str) -> Proof:
        """Reveal the pending seed for a roll that is to be the room's next entry."""
        seed = self._derive("seed", room.seed)
        return Proof(seed.hex(), entropy, self.commitment(Origin(at, room.hash)))

    def token(self, state: LogState, holder: Actor) -> str | None:
        """Return the host's, a helper's or a seat's token. It starts with its holder: `p2_…`."""
        if (issued := state.issued_token(holder)) is None:
            return None
        return f"{holder}_{base64.urlsafe_b64encode(self._derive(*issued)[:24]).decode()}"

    def identify(self, state: LogState, token: str | None) -> Actor | None:
        """Return the token's holder, GUEST if there is no token, or None if it isn't valid."""
        if token is None:
            return GUEST
        holder = holder_named_in(token)
        current = self.token(state, holder)
        return holder if current and hmac.compare_digest(current.encode(), token.encode()) else None

    def room_code(self, room_id: str) -> str:
        """Return the code of a room of this banquet, so that its log needs to hold none."""
        return code_from(hmac.digest(self.key, f"code {room_id}".encode(), "sha256"))

    def sign(self, previous_hash: str, lines: Sequence[bytes]) -> str:
        """Vouch for new entries in a notification, which anyone on the database could send."""
        message = b"\n".join([b"entries", previous_hash.encode(), *lines])
        return hashlib.blake2b(message, key=self.key, digest_size=16).hexdigest()

    def _derive(self, label: str, origin: Origin) -> bytes:
        return hmac.digest(self.key, f"{label} {origin.at} {origin.after}".encode(), "sha256")
