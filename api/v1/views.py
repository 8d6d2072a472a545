"""The bodies of replies. Entries are passed through as the bytes that were stored."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from msgspec import Raw, Struct

from domain.log.chain import Instant
from domain.room.claims import BehindOn, standings
from domain.room.events import EndReason, PlayerId
from domain.room.settings import DiceMode, WhoRolls
from domain.room.state import EarlierGame, PlayerStatus, Room, Status, Turn
from domain.rules.dice import Dice
from domain.rules.fair_dice import Hex32
from domain.rules.names import Names
from domain.rules.prizes import PRIZES, Prize, Tally
from domain.rules.rulebook import Rulebook
from domain.rules.switches import Hand, Rules, Ruleset
from infra import clock


class PrizeView(Struct):
    """A prize's label, how many the game is played for, and how many are still on the table."""

    label: str | None
    count: int
    left: int


class PlayerView(Struct):
    """A player. `won` is what their throws earned in this game, and `holds` counts gifts too."""

    id: PlayerId
    name: str
    status: PlayerStatus
    claimed: bool
    throws: int
    won: Tally
    holds: Tally


class ContenderView(Struct):
    """A claim to the top prize, and why it trails the one above."""

    player: PlayerId
    roll_seq: int
    dice: Dice
    hand: Hand
    behind_on: BehindOn | None


class RoomView(Struct):
    """All that a frontend needs to draw the table."""

    id: str
    code: str
    title: str | None
    version: int
    hash: Hex32
    created_at: Instant
    expires_at: Instant
    status: Status
    ended: EndReason | None
    game: int
    earlier_games: Sequence[EarlierGame]
    ruleset: Ruleset
    rules: Rules
    dice_mode: DiceMode
    who_rolls: WhoRolls
    locked: bool
    prizes: Mapping[Prize, PrizeView]
    players: Sequence[PlayerView]
    turn: Turn | None
    last_throw: Raw | None
    contenders: Sequence[ContenderView]
    commitment: Hex32


class Reply(Struct):
    """The room just after a command, the entries it appended, and any token it issued."""

    room: RoomView
    entries: Sequence[Raw]
    token: str | None


class EntryPage(Struct):
    """A page of the log. `next` is the following page's `after`, and `version` the room's."""

    entries: Sequence[Raw]
    next: int
    version: int


class Heartbeat(Struct):
    """Where the room's log stands."""

    version: int
    hash: Hex32


class RulesetView(Struct):
    """A ruleset that a room can start from."""

    id: Ruleset
    names: Names
    rules: Rules
    rulebook: Rulebook


class RulesetList(Struct):
    """Every ruleset, the default first."""

    rulesets: Sequence[RulesetView]


class KeyList(Struct):
    """The Ed25519 public keys that have sealed exports here, the current one first."""

    keys: Sequence[Hex32]


def view_room(room: Room, code: str, expires_at: datetime) -> RoomView:
    settings, left = room.settings, room.left
    stock = settings.prizes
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
        rules=settings.rules,
        dice_mode=settings.dice_mode,
        who_rolls=settings.who_rolls,
        locked=settings.locked,
        prizes={p: PrizeView(stock[p].label, stock[p].count, left[p]) for p in PRIZES},
        players=[
            PlayerView(p.id, p.name, p.status, p.token is not None, p.throws, p.won, p.holds)
            for p in room.players
        ],
        turn=room.turn,
        last_throw=Raw(room.last_throw.line) if room.last_throw else None,
        contenders=[
            ContenderView(claim.player, claim.roll_seq, claim.dice, claim.hand, behind_on)
            for claim, behind_on in standings(room.claims)
        ],
        commitment=room.commitment,
    )
