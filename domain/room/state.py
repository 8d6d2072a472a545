"""A room's state, as replayed from its log. Immutable, so any number of readers can share it."""

import re
from collections.abc import Mapping
from typing import Any, Final, Literal

from msgspec import Struct, field

from domain.log.actors import HOST, Actor, is_banquet_cohost, is_table
from domain.log.holders import Helper, IssuedToken, Origin, Role
from domain.log.metadata import Metadata
from domain.log.state import LogState
from domain.messages import Message, say, verbatim, with_aside
from domain.room.claims import Claims
from domain.room.events import (
    ClosingTerms,
    EndReason,
    PlayerChanged,
    PlayerId,
    PlayerJoined,
    PrizeAwarded,
    ScoredRoll,
)
from domain.room.orders import FINAL, HomeTable, Membership
from domain.room.settings import Settings
from domain.room.throw_stack import Penalties, Throw, ThrowStack
from domain.rules.prizes import LOWER_PRIZES, NO_PRIZES, PRIZES, Tally, has_lower_prize

# The most entries in a log. The host and helpers have more, to finish a room that a guest flooded.
LOG_LIMIT: Final = 45_000
HOST_LOG_LIMIT: Final = 50_000

_MADE_UP_REF: Final = re.compile(r"line-[0-9]+(-[0-9]+)?")

Status = Literal["lobby", "playing", "finished"]
"""A room waits in its `lobby`, is `playing`, and is `finished` until a rematch."""
PlayerStatus = Literal["active", "away", "left"]
"""The turn passes over players who are `away` or have `left`."""


def table_name(table_id: str, title: str | None) -> Message:
    """Such as "Table 7" for a title that is only a number, or else the title as it is."""
    if title and not title.isdigit():
        return verbatim(title)
    if table_id == FINAL:
        return say("The final")
    return say("Table {number}", number=title or table_id.removeprefix("t"))


def is_made_up(ref: str | None) -> bool:
    """Whether a ref is one that the roster reader gives to namesakes who have none."""
    return bool(ref and _MADE_UP_REF.fullmatch(ref))


def ref_in_words(ref: str) -> Message:
    if is_made_up(ref):
        return say("line {line} of the list", line=ref.removeprefix("line-"))
    return verbatim(ref)


class Player(Struct, frozen=True):
    id: PlayerId
    name: str
    status: PlayerStatus
    token: Origin | None = None  # None while the seat is unclaimed
    ref: str | None = None
    group: str | None = None
    table: HomeTable | None = None
    metadata: Metadata | None = None
    reassigned: bool = False  # Someone else has claimed or released this seat.
    was_reassigned: bool = False  # The same, before they last left.
    last_token: Origin | None = None  # It had this when they left, and it still says who they are.
    ticked: bool = False  # as having arrived
    left_out: bool = False  # They are away only until they arrive.
    # The fields below describe the current game, and a rematch resets them.
    throws: int = 0
    skips: int = 0
    in_a_gift: bool = False  # has given or received a prize
    won: Tally = field(default_factory=lambda: NO_PRIZES)
    holds: Tally = field(default_factory=lambda: NO_PRIZES)

    @classmethod
    def of(cls, event: PlayerJoined) -> "Player":
        details = event.ref, event.group, event.table, event.metadata
        return cls(event.player, event.name, event.status, None, *details)

    @property
    def arrived(self) -> bool:
        return bool(self.ticked or self.token or self.throws)

    def changed(self, **changes: Any) -> PlayerChanged:
        """Return the event that makes these changes, and leaves the other details as they are."""
        details: dict[str, Any] = {
            "name": self.name,
            "status": self.status,
            "ref": self.ref,
            "group": self.group,
            "metadata": self.metadata,
        }
        return PlayerChanged(self.id, **details | changes)


class Turn(Struct, frozen=True):
    id: int  # the seq of its TurnChanged
    player: PlayerId
    round: int
    since: str = ""


class Place(Struct, frozen=True):
    """A position in the turn order: at a player's seat, or just past it."""

    player: PlayerId | None  # None: before the first seat
    round: int
    past: bool = False


class Ending(Struct, frozen=True):
    """Why a game ended, and where a resume would continue."""

    reason: EndReason
    resume_from: Place
    active: tuple[PlayerId, ...]  # who was at the table then
    after_round: int | None = None  # as in GameEnded
    timed_out: bool = False
    awards: tuple[PrizeAwarded, ...] = ()  # a sweep's, and the host's hand-outs


class EarlierGame(Struct, frozen=True):
    """A game that a rematch followed, and the room's last version in it."""

    game: int
    version: int
    """Pass this as `at` to read the room as that game left it."""


class Room(LogState, frozen=True, kw_only=True):
    attended_at: str  # the time of the last entry that was not a timeout
    settings: Settings
    seed: Origin
    commitment: str
    banquet: Membership | None = None
    players: tuple[Player, ...] = ()
    # At a banquet, the latest of those who left without playing, and so aren't among `players`.
    departed: tuple[Player, ...] = ()
    ever_joined: int = 0
    game: int = 1
    earlier_games: tuple[EarlierGame, ...] = ()
    # The fields below describe the current game, and a rematch resets them.
    status: Status = "lobby"
    round: int = 1
    turn: Turn | None = None
    # These three are for free turns alone.
    used_this_round: Mapping[PlayerId, int] = field(default_factory=dict)
    round_ends_at: str | None = None
    round_timed_out: bool = False
    throws: ThrowStack | None = None
    taken: Tally = field(default_factory=lambda: NO_PRIZES)
    claims: Claims = ()
    ending: Ending | None = None
    has_ended_before: bool = False  # It stays true if the game is then resumed.
    resumed_for_champion: bool = False
    round_limit_lifted: bool = False
    closing: ClosingTerms | None = None  # the one that the house rules give
    call: ClosingTerms | None = None  # the host's call of the last round
    called_for_banquet: bool = False
    penalties: Penalties = field(default_factory=dict)
    timer_started_at: str = ""  # when the turn timer was last set or woken
    timed_out_in_a_row: frozenset[PlayerId] = frozenset()  # since any person's last command
    corrections: int = 0
    # By seq, the rolls that corrections have changed.
    rescored: Mapping[int, ScoredRoll] = field(default_factory=dict)

    @property
    def last_throw(self) -> Throw | None:
        return self.throws.block[-1] if self.throws else None

    @property
    def left(self) -> Tally:
        """The prizes still on the table."""
        stock, taken = self.settings.prizes, self.taken
        return {prize: stock[prize].count - taken[prize] for prize in PRIZES}

    @property
    def has_a_lower_prize_left(self) -> bool:
        return any(self.taken[x] < self.settings.prizes[x].count for x in LOWER_PRIZES)

    @property
    def seated(self) -> tuple[Player, ...]:
        """The players who haven't left."""
        return tuple(player for player in self.players if player.status != "left")

    @property
    def round_limit(self) -> int | None:
        return None if self.round_limit_lifted else self.settings.rules.max_rounds

    @property
    def round_cap(self) -> int | None:
        """The round after which `max_rounds` or the host's call ends the game, prizes or not."""
        called = self.call.last_round if self.call else None
        return min(filter(None, (self.round_limit, called)), default=None)

    @property
    def plays_every_round(self) -> bool:
        """Whether the game is for the top prize alone, and runs until its rounds or host end it."""
        rules = self.settings.rules
        runs_on = rules.max_rounds or rules.free_turns
        return bool(runs_on) and not has_lower_prize(self.settings.counts)

    @property
    def penalised(self) -> list[PlayerId]:
        """The players who will forfeit their next turn."""
        return [player for player, served_in in self.penalties.items() if served_in is None]

    @property
    def ranking_awards(self) -> list[PrizeAwarded]:
        """The top prizes as they go, or went, to the contenders at the end of the game."""
        winners = self.claims[: self.settings.prizes["top"].count]
        return [PrizeAwarded(x.player, "top", 1, x.roll_seq, "ranking") for x in winners]

    @property
    def ending_awards(self) -> list[PrizeAwarded]:
        """All that was awarded when the game ended or since, oldest first."""
        if self.ending is None:
            return []
        ranking = [] if self.ending.reason == "sweep" else self.ranking_awards
        return [*ranking, *self.ending.awards]

    @property
    def top_awards(self) -> list[PrizeAwarded]:
        """Who won the top prizes of a finished game, best first, and how."""
        return [award for award in self.ending_awards if award.prize == "top"]

    @property
    def winners(self) -> list[PlayerId]:
        return list(dict.fromkeys(award.player for award in self.top_awards))

    def scored(self, throw: Throw) -> ScoredRoll | None:
        """Return what a throw counts as now, or None for a void or a skip."""
        return self.rescored.get(throw.seq, throw.roll)

    def find(self, player_id: PlayerId) -> Player | None:
        for player in self.players:
            if player.id == player_id:
                return player
        return None

    def find_even_if_departed(self, player_id: PlayerId) -> Player | None:
        return self.find(player_id) or next((x for x in self.departed if x.id == player_id), None)

    def takes_guests_token(self, actor: Actor) -> bool:
        """Whether a guest's token from elsewhere in the banquet works for this seat, unclaimed."""
        player = self.find(actor)
        return bool(self.banquet and player and player.status != "left" and not player.reassigned)

    def role_of(self, actor: Actor) -> Role | None:
        """Return the role of one of the room's helpers, or of someone who acts for its banquet."""
        if helper := self.helper(actor):
            return helper.role
        return "cohost" if self.banquet and (is_banquet_cohost(actor) or is_table(actor)) else None

    @property
    def banquet_scorer(self) -> Helper | None:
        return next((helper for helper in self.helpers if helper.for_banquet), None)

    def issued_token(self, holder: Actor) -> IssuedToken | None:
        if holder == HOST and self.banquet:
            return None  # The banquet's own token serves.
        if player := self.find(holder):
            return ("seat", player.token) if player.token else None
        return super().issued_token(holder)

    def name_of(self, player_id: PlayerId) -> Message:
        """Namesakes are told apart by their tables or groups if those differ, or else by refs."""
        player = self.player(player_id)
        namesakes = [x for x in self.players if x.name == player.name and x is not player]
        if not namesakes:
            return verbatim(player.name)
        if player.table and all(x.table != player.table for x in namesakes):
            return with_aside(player.name, table_name(player.table.id, player.table.title))
        group = None if any(x.group == player.group for x in namesakes) else player.group
        seat = say("seat {number}", number=self.seat_of(player_id) + 1)
        return with_aside(player.name, group or (ref_in_words(player.ref) if player.ref else seat))

    def seat_of(self, player_id: PlayerId) -> int:
        return [player.id for player in self.players].index(player_id)

    def player(self, player_id: PlayerId) -> Player:
        if player := self.find(player_id):
            return player
        raise ValueError(f"{player_id!r} is not a player")
