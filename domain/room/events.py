"""The events that a room's log records. Their docstrings are published in the OpenAPI document.

A class's name is its `type` in the log, and logs outlive releases: rename nothing, and mark what
is added later, as `domain/revisions.py` shows.
"""

from typing import Annotated, Literal

from msgspec import Meta

from domain.log.events import Revision1Event, Revision2Event, Revision3Event
from domain.log.holders import HelperAdded, HelperRemoved, HelperRenamed, HostTokenReplaced
from domain.log.metadata import Metadata
from domain.revisions import Since, Stored
from domain.room.orders import BanquetLink, HomeTable, OrderEvent
from domain.room.settings import Settings
from domain.rules.dice import Dice
from domain.rules.fair_dice import Hex32, Proof
from domain.rules.prizes import Prize
from domain.rules.switches import Hand

PlayerId = str
SeatStatus = Literal["active", "away"]
"""The turn passes over a player who is `away`."""
AwardReason = Literal["roll", "ranking", "sweep", "host", "correction"]
"""Won at once by a `roll`, by the contenders' `ranking` at the end, or in a `sweep`; handed out by
the `host` after the game; or the net result of a `correction`.
"""
EndReason = Literal["cleared", "sweep", "host", "rounds"]
"""The lower prizes were `cleared`, a hand made a `sweep`, the `host` ended the game, or it reached
its limit of `rounds`.
"""


class ScoredRoll(Stored, frozen=True, gc=False):
    """What a roll counts as."""

    roll_seq: int
    """The `seq` of the roll's entry."""
    dice: Dice
    hand: Hand
    rank: int | None
    won: tuple[Prize, ...]
    """The lower prizes that it takes."""
    missed: tuple[Prize, ...]
    """The lower prizes that it would take, had they not run out."""


class ClosingTerms(Stored, frozen=True):
    """What is still to be played: either a last round, or turns that are owed."""

    last_round: int | None
    """The game ends when this round is over."""
    eligible: tuple[PlayerId, ...] | None
    """Who may throw in the last round, once each: those who had joined when it was fixed."""
    owed: tuple[PlayerId, ...] | None
    """The players who are still owed a turn."""
    champion: PlayerId | None
    """Under `until_unbeaten`, the player whom those turns are to beat."""


class RoomOpened(Revision1Event, frozen=True):
    """The first event of every room's log."""

    id: Annotated[str, Meta(extra_json_schema={"format": "uuid"})]
    """The room's `id`."""
    settings: Settings
    commitment: Hex32
    """The SHA-256 of the seed for the room's first online roll."""
    banquet: Annotated[BanquetLink, Since(2)] | None = None
    """Absent unless the room is a table or the final of a banquet."""


class SettingsChanged(Revision1Event, frozen=True):
    """The host changed the settings. They are given in full."""

    settings: Settings


class PlayerJoined(Revision1Event, frozen=True):
    """Someone took the last seat."""

    player: PlayerId
    name: str
    status: SeatStatus
    """Whether the player is at the table."""
    ref: Annotated[str, Since(2)] | None = None
    """Absent if the player has none."""
    group: Annotated[str, Since(2)] | None = None
    """Absent if the player has none."""
    table: Annotated[HomeTable, Since(2)] | None = None
    """Absent unless the player is a banquet's finalist."""
    metadata: Annotated[Metadata, Since(3)] | None = None
    """Absent if the player has none."""


class PlayerChanged(Revision1Event, frozen=True):
    """A player was renamed, stepped away or came back. Their details are given in full."""

    player: PlayerId
    name: str
    status: SeatStatus
    """Whether the player is at the table now."""
    ref: Annotated[str, Since(2)] | None = None
    """Absent if the player has none."""
    group: Annotated[str, Since(2)] | None = None
    """Absent if the player has none."""
    metadata: Annotated[Metadata, Since(3)] | None = None
    """Absent if the player has none."""


class PlayerLeft(Revision1Event, frozen=True):
    """A player left or was removed, which revokes the seat's token."""

    player: PlayerId


class SeatClaimed(Revision1Event, frozen=True):
    """A token was issued for a seat."""

    player: PlayerId


class SeatReleased(Revision1Event, frozen=True):
    """A seat's token was revoked, so the seat can be claimed again."""

    player: PlayerId


class PlayersReordered(Revision1Event, frozen=True):
    """The new seat order of all who haven't left."""

    players: tuple[PlayerId, ...]
    """Player ids, in the new order."""


class GameStarted(Revision1Event, frozen=True):
    """Play began."""

    game: int


class RematchOpened(Revision1Event, frozen=True):
    """The room went back to its lobby for the next game."""

    game: int


class TurnChanged(Revision1Event, frozen=True):
    """The turn was handed out: to nobody, if nobody is active. Its seq is the turn's id."""

    player: PlayerId | None
    """The id of the player to throw, or `null` with nobody active."""
    round: int


class RollRecorded(Revision1Event, frozen=True):
    """Six dice were thrown. `won` and `missed` are the hand's lower prizes: taken, and run out."""

    player: PlayerId
    round: int
    dice: Dice
    source: Literal["online", "real"]
    """Drawn `online` by the server, or `real` and typed in."""
    hand: Hand
    rank: int | None
    won: tuple[Prize, ...]
    """The lower prizes that the roll took. A `PrizeAwarded` follows for each."""
    missed: tuple[Prize, ...]
    """The lower prizes that it would have taken, had they not run out."""
    proof: Proof | None
    """What it takes to work out online dice again. `null` for real ones."""


class ThrowVoided(Revision1Event, frozen=True):
    """A die left the bowl, or landed tilted or stacked, at the cost that `void_penalty` sets."""

    player: PlayerId
    round: int
    note: str | None


class TurnSkipped(Revision1Event, frozen=True):
    """The turn passed without a throw."""

    player: PlayerId
    round: int


class PrizeAwarded(Revision1Event, frozen=True):
    """A player took prizes from the table.

    `roll_seq` is the roll that earned them, the roll that was corrected, or 0 for a hand-out.
    """

    player: PlayerId
    prize: Prize
    count: int
    """How many."""
    roll_seq: int
    reason: Annotated[AwardReason, Since(2, "host", "correction")]
    """How it was won."""
    note: Annotated[str, Since(2)] | None = None
    """The host's remark on a prize that they handed out. Absent if there is none."""


class PrizeRevoked(Revision1Event, frozen=True):
    """Prizes went back on the table, by an undo, a resume or a correction."""

    player: PlayerId
    prize: Prize
    count: int
    """How many go back on the table."""
    roll_seq: int
    reason: Annotated[AwardReason, Since(2, "host", "correction")]
    """How it had been won."""


class PrizeGiven(Revision1Event, frozen=True):
    """One player gave prizes to another."""

    giver: PlayerId
    receiver: PlayerId
    prize: Prize
    count: int
    """How many."""
    note: str | None


class ChampionChanged(Revision1Event, frozen=True):
    """The leading claim to the top prize changed."""

    player: PlayerId | None
    """The new champion's id, or `null` if an undo left no claim."""
    roll_seq: int | None
    """The `seq` of the roll that now leads."""
    previous: PlayerId | None
    """The id of the champion until now, who may be the same player."""


class ThrowUndone(Revision1Event, frozen=True):
    """The host took back the roll, void or skip at `throw_seq`, which stays in the log."""

    throw_seq: int
    """The `seq` of the roll, void or skip."""
    note: str | None


class GameEnded(Revision1Event, frozen=True):
    """The game ended. The ending's awards follow."""

    game: int
    reason: Annotated[EndReason, Since(2, "rounds")]
    """Why."""
    after_round: Annotated[int, Since(2)] | None = None
    """The last round, if the game ended because it was over. Otherwise absent."""
    timed_out: Annotated[bool, Since(3)] = False
    """True if the clock ended it, as nobody threw in time. Otherwise absent."""


class GameResumed(Revision1Event, frozen=True):
    """The host took back an ending. With `until_champion`, play goes on until a top hand."""

    game: int
    until_champion: bool
    """True if play now goes on until a top hand. False switches nothing off."""
    lifts_round_limit: Annotated[bool, Since(2)] = False
    """True if `max_rounds` no longer holds and the first top hand decides. Otherwise absent."""


class ClosingChanged(Revision2Event, frozen=True):
    """The game's closing began, moved on, or was taken back."""

    closing: ClosingTerms | None
    """What is left to play. `null` if the table is no longer done."""


class LastRoundCalled(Revision2Event, frozen=True):
    """The host made this round the last."""

    round: int
    for_banquet: Annotated[bool, Since(2)] = False
    """True if it was the banquet's stop that did. Otherwise absent."""


class LastRoundCancelled(Revision2Event, frozen=True):
    """The host took back their call of the last round, before it had ended the game."""


class TurnForfeited(Revision2Event, frozen=True):
    """The bowl passed a player by, for a void throw under `next_turn_too`. This is not a throw."""

    player: PlayerId
    round: int


class ThrowCorrected(Revision2Event, frozen=True):
    """The real dice of the roll at `throw_seq` were mistyped. The net change in prizes follows."""

    throw_seq: int
    """The `seq` of the roll, whose own entry stays as it was."""
    player: PlayerId
    dice: Dice
    note: str | None
    rescored: tuple[ScoredRoll, ...]
    """What that roll now counts as, and then each later roll that now wins something else."""


class ClaimChanged(Revision2Event, frozen=True):
    """Because of a correction, a player's claim to the top prize is another roll, or none."""

    player: PlayerId
    roll: ScoredRoll | None
    """The roll that is now their claim."""


class GameReopened(Revision2Event, frozen=True):
    """A correction showed that the game wasn't over, so play goes on."""

    game: int


class PlayerReturned(Revision2Event, frozen=True):
    """A player who had left got their seat back, unclaimed, with their prizes and their claim."""

    player: PlayerId


class TimerWoken(Revision2Event, frozen=True):
    """The command woke the sleeping turn timer, so the current turn's time starts afresh."""


class TimerRestarted(Revision3Event, frozen=True):
    """The time to throw starts afresh."""

    reason: Literal["request", "outage", "still_playing"]
    """Someone's `request` woke the sleeping timer, or time ran out during an `outage`. Or someone
    at a stopped table is `still_playing`, which puts off only its `idle_ends_at`.
    """


class ArrivalChanged(Revision3Event, frozen=True):
    """A player was ticked as having arrived, or the tick was taken back."""

    player: PlayerId
    ticked: bool
    """False if it was taken back."""


class PlayerLeftOut(Revision3Event, frozen=True):
    """A player who hasn't arrived is `away` until they do."""

    player: PlayerId


class RoundStarted(Revision3Event, frozen=True):
    """Under free turns, a round began. Everyone has their throws, and unused ones have lapsed."""

    round: int


class RoundEnded(Revision3Event, frozen=True):
    """The clock ended a round of free turns. `RoundStarted` or `GameEnded` follows."""

    round: int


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
    | ClosingChanged
    | LastRoundCalled
    | LastRoundCancelled
    | TurnForfeited
    | ThrowCorrected
    | ClaimChanged
    | GameReopened
    | PlayerReturned
    | HelperAdded
    | HelperRemoved
    | TimerWoken
    | OrderEvent
    | TimerRestarted
    | ArrivalChanged
    | PlayerLeftOut
    | HelperRenamed
    | RoundStarted
    | RoundEnded
)
"""What happened. Switch on `type`, and pass over any that you don't know."""
