"""Online dice by commit and reveal, so that neither the server nor the roller can choose them.

The room shows the hash of a secret seed before the roller adds entropy of their own. The roll
reveals the seed, so anyone can work out the same dice.
"""

import hashlib
import hmac
from collections.abc import Iterator
from itertools import count, islice
from typing import Annotated, Final

from msgspec import Meta

from domain.revisions import Stored
from domain.rules.dice import Dice

# `(?!\n)` because Python's `$` would also match before a final line break.
Hex32 = Annotated[str, Meta(pattern=r"^[0-9a-f]{64}$(?!\n)")]
"""32 bytes in lower-case hex."""
Entropy = Annotated[str, Meta(pattern=r"^[ -~]*$(?!\n)", max_length=64)]

# The largest multiple of 6 that a byte can hold. Using higher bytes would favour faces 1 to 4.
_UNBIASED_BELOW: Final = 252


class Proof(Stored, frozen=True):
    """The revealed seed and the roller's entropy, and the commitment to the next seed."""

    seed: Hex32
    """The secret behind the room's previous `commitment`."""
    entropy: Entropy
    """The roller's own contribution, or an empty string."""
    next_commitment: Hex32
    """The room's `commitment` from now on."""


def commit_to(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


def derive_dice(seed: bytes, entropy: str) -> Dice:
    return tuple(islice(_faces(seed, entropy), 6))


def _faces(seed: bytes, entropy: str) -> Iterator[int]:
    for block in count():
        for byte in hmac.digest(seed, f"{block}:{entropy}".encode(), "sha256"):
            if byte < _UNBIASED_BELOW:
                yield byte % 6 + 1
