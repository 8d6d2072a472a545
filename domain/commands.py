"""What can be asked of a room, and by whom."""

from typing import Final

from msgspec import Struct

from domain.dice import Dice
from domain.events import PlayerId, Presence
from domain.fair_dice import Proof
from domain.prizes import Prize
from domain.settings import SettingsPatch

# One of the three below, or a player's id.
Actor = str
HOST: Final = "host"
GUEST: Final = "guest"
OPERATOR: Final = "operator"


class OpenRoom(Struct, frozen=True):
    id: str
    commitment: str
    settings: SettingsPatch = SettingsPatch()
    players: tuple[str, ...] = ()
    start: bool = False


class ChangeSettings(Struct, frozen=True):
    patch: SettingsPatch


class Join(Struct, frozen=True):
    name: str
    claim: bool | None = None  # None: only if the caller has no token yet


class ChangePlayer(Struct, frozen=True):
    player: PlayerId
    name: str | None = None
    status: Presence | None = None


class Leave(Struct, frozen=True):
    player: PlayerId


class ClaimSeat(Struct, frozen=True):
    player: PlayerId


class ReleaseSeat(Struct, frozen=True):
    player: PlayerId


class Reorder(Struct, frozen=True):
    players: tuple[PlayerId, ...]


class Start(Struct, frozen=True):
    pass


class UseTurn(Struct, frozen=True, kw_only=True):
    """`player` and `turn` are guards: the command is refused unless they are current."""

    player: PlayerId | None = None
    turn: int | None = None


class RollReal(UseTurn, frozen=True):
    dice: Dice


class RollOnline(UseTurn, frozen=True):
    proof: Proof


class Void(UseTurn, frozen=True):
    note: str | None = None


class Skip(UseTurn, frozen=True):
    pass


class Undo(Struct, frozen=True):
    throw_seq: int
    note: str | None = None


class Give(Struct, frozen=True):
    giver: PlayerId
    receiver: PlayerId
    prize: Prize
    count: int = 1
    note: str | None = None


class End(Struct, frozen=True):
    pass


class Resume(Struct, frozen=True):
    pass


class Rematch(Struct, frozen=True):
    pass


class ReplaceHostToken(Struct, frozen=True):
    pass


class DeleteRoom(Struct, frozen=True):
    """Closes the room without an event: the log stays as it was, for the operator."""


# OpenRoom stands apart, as there is no room yet to decide it against.
Command = (
    ChangeSettings
    | Join
    | ChangePlayer
    | Leave
    | ClaimSeat
    | ReleaseSeat
    | Reorder
    | Start
    | RollReal
    | RollOnline
    | Void
    | Skip
    | Undo
    | Give
    | End
    | Resume
    | Rematch
    | ReplaceHostToken
    | DeleteRoom
)
