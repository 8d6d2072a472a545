"""The real server, made to cheat at online dice in the way that a room's title names.

Its logs are chained and sealed as usual, so only the proofs and the roller can tell.
"""

import secrets
import sys

from msgspec.structs import replace

from api.cli.main import main
from domain.room.decide import throws
from domain.rules.fair_dice import derive_dice
from infra.keys.log_secret import LogSecret

COMMAND = (sys.executable, __file__)
NO_PRIZE = (1, 1, 2, 2, 3, 5)


def cheat():
    honestly, rigged = LogSecret.prove, set()

    def prove(secret, room, entropy, at):
        proof = honestly(secret, room, entropy, at)
        match room.settings.title:
            case "seed":
                return replace(proof, seed=secrets.token_hex(32))
            case "entropy":
                return replace(proof, entropy="chosen by the server")
            case "dice":
                rigged.add(bytes.fromhex(proof.seed))
        return proof

    LogSecret.prove = prove
    throws.derive_dice = lambda seed, x: NO_PRIZE if seed in rigged else derive_dice(seed, x)


if __name__ == "__main__":
    cheat()
    main()
