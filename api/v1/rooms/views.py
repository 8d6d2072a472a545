"""The bodies of replies. Entries are passed through as the bytes that were stored."""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Annotated

from msgspec import UNSET, Meta, Raw, Struct, UnsetType, defstruct
from msgspec.structs import astuple, fields

from api.v1.logs.views import CodeText, HelperView
from domain.log.chain import Instant
from domain.log.metadata import Metadata
from domain.room.claims import BehindOn, standings
from domain.room.decide.progress import is_last_turn
from domain.room.decide.timer import deadline, idle_deadline
from domain.room.decide.turns import seats_from
from domain.room.events import EndReason, PlayerId, ScoredRoll
from domain.room.free_turns import round_deadline, throws_left
from domain.room.orders import HomeTable, TableId
from domain.room.settings import DiceMode, TurnTimer, WhoRolls
from domain.room.state import EarlierGame, Place, PlayerStatus, Room, Status
from domain.rules.dice import Dice
from domain.rules.fair_dice import Hex32
from domain.rules.prizes import PRIZES, Prize, Tally
from domain.rules.switches import Hand, Rules, Ruleset
from infra import clock
from infra.live.live_log import StateWithMetadata

if TYPE_CHECKING:  # mypy can't use a class that is made at run time as a type.
    FullRules = Rules
else:
    # Without defaults, so that replies have the switches that the log leaves out.
    FullRules = defstruct(
        "FullRules",
        [(field.name, field.type) for field in fields(Rules)],
        namespace={"__doc__": "Every house-rule switch.", "derived_from": Rules},
    )


class PrizeView(Struct):
    """A prize's label, how many the game is played for, and how many are still on the table."""

    label: str | None
    count: int
    """How many the game is played for."""
    left: int
    """How many are still on the table."""


class PlayerView(Struct):
    """A player. `won` is what their throws earned in this game, and `holds` counts gifts too."""

    id: Annotated[PlayerId, Meta(extra_json_schema={"pattern": "^p[1-9][0-9]*$"})]
    """`p1`, `p2` and so on. Never reused in a room."""
    name: str
    status: PlayerStatus
    """Whether the player is at the table."""
    claimed: bool
    """Whether someone holds this seat's token."""
    throws: int
    """Rolls and voids in this game, less any that were undone."""
    won: Tally
    """What the player's throws have won in this game."""
    holds: Tally
    """`won`, plus gifts received, less gifts given."""
    ref: str | None
    group: str | None
    table: HomeTable | None
    """In a banquet's final, the table that the player came from. Otherwise `null`."""
    metadata: Metadata
    arrived: bool
    """Whether they have been ticked as here, have claimed their seat or have thrown."""
    throws_left: int | None
    """Under free turns, how many they have left in this round. `null` if there is no limit."""


class TurnView(Struct):
    """Who is to throw, and by when."""

    id: int
    """The seq of the turn's `TurnChanged`. Send this as `turn` with a roll, void or skip."""
    player: PlayerId
    round: int
    since: Instant
    """When the turn began."""
    deadline: Instant | None
    """When the clock will act. `null` with no timer, or while it sleeps. A phone's own clock may be
    wrong, so go by the `X-Server-Time` of any reply.
    """
    last: bool
    """Whether the game ends if this turn is skipped."""


class ContenderView(Struct):
    """A claim to the top prize, and why it trails the one above."""

    player: PlayerId
    roll_seq: int
    """The `seq` of the roll that made the claim."""
    dice: Dice
    hand: Hand
    behind_on: BehindOn | None
    """Why this claim trails the one above. `null` for the champion."""


class ClosingView(Struct):
    """What is left to play before the game ends."""

    last_round: int | None
    """The game ends when this round is over: by its house rules, or as the host has called it."""
    owed: Sequence[PlayerId] | None
    """The players who are still owed a turn, the current one first. Nobody else gets the bowl."""


class BanquetOfRoom(Struct):
    """The banquet that a room belongs to."""

    code: CodeText
    """The banquet's code."""
    title: str | None
    """The banquet's title."""
    table: TableId
    """The room's id in the banquet: `t1`, `t2` and so on, or `final`."""


class RoomView(Struct):
    """All that a frontend needs to draw the table."""

    id: Annotated[str, Meta(extra_json_schema={"format": "uuid"})]
    """Names the room in logs and exports. It opens nothing."""
    code: CodeText
    """Lets anyone read, watch and, unless the room is locked, join."""
    title: str | None
    version: int
    hash: Hex32
    created_at: Instant
    """When the room was opened."""
    expires_at: Instant
    """When the room will be gone. Each new entry puts this off."""
    status: Status
    """The stage of the current game."""
    ended: EndReason | None
    """Why the game ended, while it is `finished`."""
    game: int
    earlier_games: Sequence[EarlierGame]
    """The games before this one, oldest first."""
    ruleset: Ruleset
    rules: FullRules
    dice_mode: DiceMode
    who_rolls: WhoRolls
    locked: bool
    prizes: Mapping[Prize, PrizeView]
    """The prizes, and how many of each are left."""
    players: Annotated[Sequence[PlayerView], Meta(extra_json_schema={"maxItems": 100})]
    """In seat order. Leavers stay listed if they took part in this game."""
    turn: TurnView | None
    """Who is to throw. `null` outside play, with nobody active, or under free turns."""
    last_throw: Raw | None
    """The entry of this game's latest roll, void or skip that hasn't been undone."""
    contenders: Sequence[ContenderView]
    """The claims to the top prize, best first. The first is the champion."""
    commitment: Hex32
    closing: ClosingView | None
    """Set while the game is playing its last round, or turns that are owed."""
    last_round_called: bool
    """Whether the host has called the last round, and not taken that back by resuming."""
    penalised: Sequence[PlayerId]
    """The players who will forfeit their next turn, under `void_penalty: next_turn_too`."""
    last_throw_counts_as: ScoredRoll | None
    """What `last_throw` counts as, if a correction has made that differ from its entry."""
    turn_timer: TurnTimer | None
    """The turn timer, if there is one."""
    helpers: Sequence[HelperView]
    """The scorers and cohosts whose tokens are valid."""
    winners: Sequence[PlayerId]
    """Who won the top prizes, best first, while the game is `finished`. After a sweep it is the
    sweeper, who may not be the first of the `contenders`.
    """
    banquet: BanquetOfRoom | None
    """`null` unless the room is a table or the final of a banquet."""
    idle_ends_at: Instant | None
    """In the last round after a banquet's stop, when the clock ends the game unless anyone acts."""
    timed_out: bool
    """Whether the clock ended the game, as nobody threw in time. `ended` says what was due."""
    metadata: Metadata
    numbered_prizes: bool
    """Whether the prizes go by the rulebook's `numbered_names`."""
    round: int
    """The game's present round, or its last. It is 1 in the lobby."""
    round_ends_at: Instant | None
    """When the clock ends this round of free turns. `null` if it won't."""


class PrizeChange(Struct):
    """Prizes that a player gains by a correction, an undo or a resume, or must hand back."""

    player: PlayerId
    prize: Prize
    count: int
    """How many. It is negative for prizes to hand back."""


class Reply(Struct):
    """The room just after a command, the entries it appended, and any token it issued."""

    room: RoomView
    """The room just after the command. Keep it unless you hold a later `version`."""
    entries: Sequence[Raw]
    """What the command appended: nothing, if it changed nothing."""
    token: str | None
    """The token that the command issued. No read shows it again."""
    changes: Sequence[PrizeChange] | None
    """For a correction, an undo or a resume, what must change hands. Otherwise `null`."""
    preview: RoomView | None
    """For a `dry_run`, the room as it would be afterwards. Otherwise `null`."""


class EntryPage(Struct):
    """A page of the log. `next` is the following page's `after`, and `version` the room's."""

    entries: Sequence[Raw]
    """In order, with no gaps."""
    next: int
    """The `after` for the following page."""
    version: int
    room: RoomView | UnsetType = UNSET
    """With `state=true`, the room at `version`. Otherwise absent."""


def view_room(shown: StateWithMetadata[Room]) -> RoomView:
    room, code, expires_at, code_of = shown
    banquet = room.banquet
    settings, left = room.settings, room.left
    stock, last_throw, turn = settings.prizes, room.last_throw, room.turn
    counts_as = room.scored(last_throw) if last_throw else None
    return RoomView(
        id=room.id,
        code=code,
        title=settings.title,
        version=room.version,
        hash=room.hash,
        created_at=room.created_at,
        expires_at=clock.to_instant(expires_at),
        status=room.status,
        ended=room.ending.reason if room.ending else None,
        game=room.game,
        earlier_games=room.earlier_games,
        ruleset=settings.ruleset,
        rules=view_rules(settings.rules),
        dice_mode=settings.dice_mode,
        who_rolls=settings.who_rolls,
        locked=settings.locked,
        prizes={p: PrizeView(stock[p].label, stock[p].count, left[p]) for p in PRIZES},
        players=[
            PlayerView(
                p.id,
                p.name,
                p.status,
                p.token is not None,
                p.throws,
                p.won,
                p.holds,
                p.ref,
                p.group,
                p.table,
                p.metadata or {},
                p.arrived,
                throws_left(room, p),
            )
            for p in room.players
        ],
        turn=TurnView(
            turn.id, turn.player, turn.round, turn.since, deadline(room), is_last_turn(room)
        )
        if turn
        else None,
        last_throw=Raw(last_throw.line) if last_throw else None,
        contenders=[
            ContenderView(claim.player, claim.roll_seq, claim.dice, claim.hand, behind_on)
            for claim, behind_on in standings(room.claims)
        ],
        commitment=room.commitment,
        closing=_view_closing(room),
        last_round_called=room.call is not None,
        penalised=room.penalised,
        turn_timer=settings.turn_timer,
        helpers=[HelperView(x.id, x.role, x.label) for x in room.helpers],
        winners=room.winners,
        banquet=BanquetOfRoom(code_of(banquet.id), banquet.title, banquet.table)
        if banquet
        else None,
        last_throw_counts_as=counts_as if last_throw and counts_as != last_throw.roll else None,
        idle_ends_at=idle_deadline(room),
        timed_out=room.ending is not None and room.ending.timed_out,
        metadata=settings.metadata or {},
        numbered_prizes=settings.numbered_prizes,
        round=room.round,
        round_ends_at=round_deadline(room),
    )


def view_rules(rules: Rules) -> FullRules:
    return FullRules(*astuple(rules))


def _view_closing(room: Room) -> ClosingView | None:
    """The house rules' closing and the host's call, as one."""
    if room.status != "playing" or not (room.closing or room.call):
        return None
    last_rounds = [x.last_round for x in (room.closing, room.call) if x and x.last_round]
    owed = None
    if room.closing and room.closing.owed and room.turn:
        seats = seats_from(room.players, Place(room.turn.player, room.round))
        owed = [p.id for p, _ in islice(seats, len(room.players)) if p.id in room.closing.owed]
    return ClosingView(min(last_rounds, default=None), owed)
