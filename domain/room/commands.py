"""What can be asked of a room. Each command's handler in `decide/` says by whom, and when."""

from msgspec import UNSET, Struct, UnsetType

from domain.log.decider import Command
from domain.log.holders import Role
from domain.log.metadata import Metadata
from domain.room.events import PlayerId, SeatStatus
from domain.room.orders import BanquetLink, HomeTable, OrderEvent
from domain.room.settings import SettingsPatch
from domain.rules.dice import Dice
from domain.rules.fair_dice import Proof
from domain.rules.prizes import Prize


class Newcomer(Struct, frozen=True):
    name: str
    ref: str | None = None
    group: str | None = None
    table: HomeTable | None = None
    metadata: Metadata | None = None


class OpenRoom(Command, frozen=True):
    # The service fills in these two.
    id: str = ""
    commitment: str = ""
    settings: SettingsPatch = SettingsPatch()
    players: tuple[str | Newcomer, ...] = ()  # a name alone, or with more
    start: bool = False
    banquet: BanquetLink | None = None


class ChangeSettings(Command, frozen=True):
    patch: SettingsPatch


class Join(Command, frozen=True):
    name: str
    claim: bool | None = None  # None: claim the seat only if the caller has no token
    ref: str | None = None
    group: str | None = None
    metadata: Metadata | None = None
    is_namesake: bool = False  # of a guest who is listed elsewhere in the room's banquet


class SeatCommand(Command, frozen=True):
    player: PlayerId


class ChangePlayer(SeatCommand, frozen=True):
    name: str | None = None
    status: SeatStatus | None = None
    ref: str | UnsetType | None = UNSET
    group: str | UnsetType | None = UNSET
    metadata: Metadata | UnsetType | None = UNSET


class Leave(SeatCommand, frozen=True):
    pass


class Return(SeatCommand, frozen=True):
    pass


class TickArrival(SeatCommand, frozen=True):
    ticked: bool = True


class ClaimSeat(SeatCommand, frozen=True):
    pass


class ReleaseSeat(SeatCommand, frozen=True):
    pass


class Reorder(Command, frozen=True):
    players: tuple[PlayerId, ...]


class Start(Command, frozen=True):
    pass


class UseTurn(Command, frozen=True, kw_only=True):
    """The fields are guards, which must be current. Under free turns, `player` says who throws."""

    player: PlayerId | None = None
    turn: int | None = None
    throws: int | None = None  # the player's own count


class RollReal(UseTurn, frozen=True):
    dice: Dice


class RollOnline(UseTurn, frozen=True):
    proof: Proof


class Void(UseTurn, frozen=True):
    note: str | None = None


class Skip(UseTurn, frozen=True):
    pass


class Undo(Command, frozen=True):
    throw_seq: int
    note: str | None = None
    dry_run: bool = False  # It is decided as usual, but its events are not appended.


class Correct(Command, frozen=True):
    throw_seq: int
    dice: Dice
    note: str | None = None
    dry_run: bool = False


class HandOut(Command, frozen=True):
    player: PlayerId
    prize: Prize
    count: int = 1
    note: str | None = None


class Give(Command, frozen=True):
    giver: PlayerId
    receiver: PlayerId
    prize: Prize
    count: int = 1
    note: str | None = None


class End(Command, frozen=True):
    pass


class CallLastRound(Command, frozen=True):
    pass


class Resume(Command, frozen=True):
    dry_run: bool = False


class RestartTimer(Command, frozen=True):
    pass


class EndRound(Command, frozen=True):
    pass


class Rematch(Command, frozen=True):
    pass


class AddHelper(Command, frozen=True):
    role: Role
    label: str | None = None


class RenameHelper(Command, frozen=True):
    helper: str
    label: str | None


class RemoveHelper(Command, frozen=True):
    helper: str


class ReplaceHostToken(Command, frozen=True):
    keep_helpers: bool = False


class TakeOrder(Command, frozen=True):
    """Only a banquet gives this. Its actor is whoever gave the banquet's command."""

    order: OrderEvent


class DeleteRoom(Command, frozen=True):
    """Writes no event. The log is kept unchanged, and only the operator can still read it."""
