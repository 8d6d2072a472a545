"""The events that a room's log records. Their docstrings are published in the OpenAPI document.

A class's name is its `type` in the log, and logs outlive releases: rename nothing, and give any
field added later a default.
"""

from typing import Literal

from msgspec import Struct

from domain.room.settings import Settings
from domain.rules.dice import Dice
from domain.rules.fair_dice import Hex32, Proof
from domain.rules.prizes import Prize
from domain.rules.switches import Hand

PlayerId = str
SeatStatus = Literal["active", "away"]
AwardReason = Literal["roll", "ranking", "sweep"]
EndReason = Literal["cleared", "sweep", "host"]


# A field at its default isn't written, so adding one leaves old entries' bytes as they were.
class BaseEvent(Struct, frozen=True, tag=True, omit_defaults=True):
    @property
    def revision(self) -> int:
        """The first revision of the log format that can hold this event."""
        return 1


class RoomOpened(BaseEvent, frozen=True):
    """The first event of every log."""

    id: str
    settings: Settings
    commitment: Hex32


class SettingsChanged(BaseEvent, frozen=True):
    """The host changed the settings. They are given in full."""

    settings: Settings


class PlayerJoined(BaseEvent, frozen=True):
    """Someone took the last seat."""

    player: PlayerId
    name: str
    status: SeatStatus


class PlayerChanged(BaseEvent, frozen=True):
    """A player was renamed, stepped away or came back."""

    player: PlayerId
    name: str
    status: SeatStatus


class PlayerLeft(BaseEvent, frozen=True):
    """A player left or was removed, which revokes the seat's token."""

    player: PlayerId


class SeatClaimed(BaseEvent, frozen=True):
    """A token was issued for a seat."""

    player: PlayerId


class SeatReleased(BaseEvent, frozen=True):
    """A seat's token was revoked, so the seat can be claimed again."""

    player: PlayerId


class PlayersReordered(BaseEvent, frozen=True):
    """The new seat order of all who haven't left."""

    players: tuple[PlayerId, ...]


class GameStarted(BaseEvent, frozen=True):
    """Play began."""

    game: int


class RematchOpened(BaseEvent, frozen=True):
    """The room went back to its lobby for the next game."""

    game: int


class TurnChanged(BaseEvent, frozen=True):
    """The turn was handed out: to nobody, if nobody is active. Its seq is the turn's id."""

    player: PlayerId | None
    round: int


class RollRecorded(BaseEvent, frozen=True):
    """Six dice were thrown. `won` and `missed` are the hand's lower prizes: taken, and run out."""

    player: PlayerId
    round: int
    dice: Dice
    source: Literal["online", "real"]
    hand: Hand
    rank: int | None
    won: tuple[Prize, ...]
    missed: tuple[Prize, ...]
    proof: Proof | None


class ThrowVoided(BaseEvent, frozen=True):
    """A die left the bowl, or landed tilted or stacked, and the turn was lost."""

    player: PlayerId
    round: int
    note: str | None


class TurnSkipped(BaseEvent, frozen=True):
    """The turn passed without a throw."""

    player: PlayerId
    round: int


class PrizeAwarded(BaseEvent, frozen=True):
    """A player took prizes from the table, earned by the roll at `roll_seq`."""

    player: PlayerId
    prize: Prize
    count: int
    roll_seq: int
    reason: AwardReason


class PrizeRevoked(BaseEvent, frozen=True):
    """An undo or a resume put an award back on the table. The fields repeat the award's."""

    player: PlayerId
    prize: Prize
    count: int
    roll_seq: int
    reason: AwardReason


class PrizeGiven(BaseEvent, frozen=True):
    """One player gave prizes to another."""

    giver: PlayerId
    receiver: PlayerId
    prize: Prize
    count: int
    note: str | None


class ChampionChanged(BaseEvent, frozen=True):
    """The leading claim to the top prize changed."""

    player: PlayerId | None
    roll_seq: int | None
    previous: PlayerId | None


class ThrowUndone(BaseEvent, frozen=True):
    """The host took back the roll, void or skip at `throw_seq`, which stays in the log."""

    throw_seq: int
    note: str | None


class GameEnded(BaseEvent, frozen=True):
    """The game ended. The ending's awards follow."""

    game: int
    reason: EndReason


class GameResumed(BaseEvent, frozen=True):
    """The host took back an ending. With `until_champion`, play goes on until a top hand."""

    game: int
    until_champion: bool


class HostTokenReplaced(BaseEvent, frozen=True):
    """A new host token was issued, which revokes the old one."""


Event = (
    RoomOpened
    | SettingsChanged
    | PlayerJoined
    | PlayerChanged
    | PlayerLeft
    | SeatClaimed
    | SeatReleased
    | PlayersReordered
    | GameStarted
    | RematchOpened
    | TurnChanged
    | RollRecorded
    | ThrowVoided
    | TurnSkipped
    | PrizeAwarded
    | PrizeRevoked
    | PrizeGiven
    | ChampionChanged
    | ThrowUndone
    | GameEnded
    | GameResumed
    | HostTokenReplaced
)
