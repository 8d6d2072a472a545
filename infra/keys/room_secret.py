"""Tokens and dice seeds, derived from a room's secret and the place in its log that issued them.

Deriving them has three benefits. None is stored. A retried command can return the token that it
first issued. And a restored database doesn't produce the same seeds again, as a counter would.
"""

import base64
import hmac
import secrets
from dataclasses import dataclass, field

from domain.room.commands import GUEST, HOST, Actor
from domain.room.state import Origin, Room
from domain.rules.fair_dice import Proof, commit_to


@dataclass(frozen=True, slots=True)
class RoomSecret:
    key: bytes = field(default_factory=lambda: secrets.token_bytes(32), repr=False)

    def commitment(self, origin: Origin) -> str:
        return commit_to(self._derive("seed", origin))

    def prove(self, room: Room, entropy: str, at: str) -> Proof:
        """Reveal the pending seed for a roll that is to be the room's next entry."""
        seed = self._derive("seed", room.seed)
        return Proof(seed.hex(), entropy, self.commitment(Origin(at, room.hash)))

    def token(self, room: Room, holder: Actor) -> str | None:
        """Return the host's, a helper's or a seat's token. It starts with its holder: `p2_…`."""
        if holder == HOST:
            mac = self._derive("host", room.host_token)
        elif helper := room.helper(holder):
            mac = self._derive("helper", helper.token)
        elif (player := room.find(holder)) and player.token:
            mac = self._derive("seat", player.token)
        else:
            return None
        return f"{holder}_{base64.urlsafe_b64encode(mac[:24]).decode()}"

    def identify(self, room: Room, token: str | None) -> Actor | None:
        """Return the token's holder, GUEST if there is no token, or None if it isn't valid."""
        if token is None:
            return GUEST
        holder = token.partition("_")[0]
        current = self.token(room, holder)
        return holder if current and hmac.compare_digest(current.encode(), token.encode()) else None

    def _derive(self, label: str, origin: Origin) -> bytes:
        return hmac.digest(self.key, f"{label} {origin.at} {origin.after}".encode(), "sha256")
