"""Commands that play the game, and those with which the host puts it right."""

from typing import Annotated, Any, Final, Literal

from msgspec import Meta

from api.v1.logs.bodies import Body, read_field, read_text
from api.v1.rooms.routing import ROOM_COMMANDS
from domain.messages import say
from domain.refusals import Code, invalid
from domain.room import commands as c
from domain.room.events import PlayerId
from domain.rules.dice import Dice, parse_dice
from domain.rules.fair_dice import Entropy
from domain.rules.prizes import MAX_STOCK, Prize
from infra.application.rooms.seeded_commands import DrawDice

route = ROOM_COMMANDS.tagged("Play")

_ANY_TURN: Final[tuple[Code, ...]] = ("no_players", "stale_turn", "not_your_turn")
_ANY_THROW: Final[tuple[Code, ...]] = (*_ANY_TURN, "no_throws_left", "wrong_dice_mode")


@route("POST", "/start", "no_players", "stock_conflict")
def start(body: Body) -> c.Start:
    """Start the game. The first active seat gets the turn, unless turns are free."""
    return c.Start()


class TurnBody(Body, frozen=True):
    """Guards: the command is refused unless it is this `player`'s go, and this `turn` id."""

    player: PlayerId | None = None
    """The id of the player whose turn it should be or, under free turns, who throws. With a seat
    token, that seat's by default.
    """
    turn: int | None = None
    """The `turn.id` that you last saw. If the turn has moved on, the command is refused."""
    throws: int | None = None
    """The player's `throws` as you last saw it. Under free turns, send this in place of `turn`."""


def _guards(body: TurnBody) -> dict[str, Any]:
    return {"player": body.player, "turn": body.turn, "throws": body.throws}


class RollBody(TurnBody, frozen=True):
    """Real `dice`, or fresh `entropy` for online ones. The other fields are guards."""

    dice: Dice | str | None = None
    """Real dice: six numbers, or text as typed, such as `441256`, `4 4 1 2 5 6` or `⚃⚃⚀⚁⚄⚅`."""
    entropy: Entropy | None = None
    """For online dice: fresh random text, so that the server can't have chosen them."""


@route("POST", "/rolls", *_ANY_THROW)
def roll(body: RollBody) -> c.RollReal | DrawDice:
    """Throw the dice. Send `turn` or `throws`, and two phones tapping at once make one roll."""
    if body.dice is None:
        return DrawDice(body.entropy or "", **_guards(body))
    if body.entropy:
        raise invalid(
            "/entropy", say("Send dice from a real bowl or entropy for online ones, not both.")
        )
    return c.RollReal(_read_dice(body.dice), **_guards(body))


def _read_dice(dice: Dice | str) -> Dice:
    return read_field(parse_dice, dice, "/dice") if isinstance(dice, str) else dice


class VoidBody(TurnBody, frozen=True):
    """Why the throw didn't count. The other fields are guards."""

    note: str | None = None


@route("POST", "/voids", *_ANY_THROW)
def void(body: VoidBody) -> c.Void:
    """Void a throw. A die left the bowl, or landed tilted or stacked.

    `void_penalty` says what that costs. Not for a room whose `dice_mode` is `online`.
    """
    return c.Void(read_text(body.note, "/note"), **_guards(body))


@route("POST", "/skips", *_ANY_TURN)
def skip(body: TurnBody) -> c.Skip:
    """Skip a turn. It passes on without a throw."""
    return c.Skip(**_guards(body))


class UndoBody(Body, frozen=True):
    """`throw_seq` is the seq of the room's `last_throw`, so that two taps undo one throw."""

    throw_seq: int
    """The `seq` of the room's `last_throw`."""
    note: str | None = None
    dry_run: bool | None = None


@route("POST", "/undo", "nothing_to_undo", "prize_not_held", "stale_turn")
def undo(body: UndoBody) -> c.Undo:
    """Undo the last throw. Its prizes, the title and the turn go back; its entry stays.

    It can be repeated back to the game's start.
    """
    return c.Undo(body.throw_seq, read_text(body.note, "/note"), bool(body.dry_run))


class CorrectionBody(Body, frozen=True):
    """Which roll was mistyped, and the dice that were really in the bowl."""

    throw_seq: int
    """The `seq` of any roll of real dice that stands in this game."""
    dice: Dice | str
    """Six numbers, or text as typed."""
    note: str | None = None
    dry_run: bool | None = None


@route("POST", "/corrections", "cannot_correct", "prize_not_held", "stock_conflict")
def correct(body: CorrectionBody) -> c.Correct:
    """Correct an old throw. Later throws stand, and the reply's `changes` says who hands over what.

    A cleared game goes on if the table is no longer done. To be sure that a dry run's `changes`
    still hold when you confirm, send its room's `hash` as `If-Match`.
    """
    note = read_text(body.note, "/note")
    return c.Correct(body.throw_seq, _read_dice(body.dice), note, bool(body.dry_run))


class GiftBody(Body, frozen=True):
    """Who gave what to whom. `count` defaults to 1."""

    giver: PlayerId
    receiver: PlayerId
    prize: Prize
    count: Annotated[int, Meta(ge=1, le=MAX_STOCK)] | None = None
    """How many. Default: 1."""
    note: str | None = None


@route("POST", "/gifts", "prize_not_held")
def give(body: GiftBody) -> c.Give:
    """Record a gift. It changes what two players hold, and not what they won."""
    note = read_text(body.note, "/note")
    return c.Give(body.giver, body.receiver, body.prize, body.count or 1, note)


class EndBody(Body, frozen=True):
    """When the game is to end."""

    when: Literal["now", "after_round"] | None = None
    """`now`, the default, or `after_round`. The last prize can still end the game sooner."""


@route("POST", "/end")
def end(body: EndBody) -> c.End | c.CallLastRound:
    """End the game early. The top prizes go to the contenders as usual.

    `after_round` writes `LastRoundCalled`, and shows in the room's `closing` until the game ends.
    """
    return c.CallLastRound() if body.when == "after_round" else c.End()


class AwardBody(Body, frozen=True):
    """Who gets what. `count` defaults to 1."""

    player: PlayerId
    prize: Prize
    count: Annotated[int, Meta(ge=1, le=MAX_STOCK)] | None = None
    """How many. Default: 1."""
    note: str | None = None


@route("POST", "/awards", "stock_conflict")
def hand_out(body: AwardBody) -> c.HandOut:
    """Hand out what is left. Once the game is over, any prize still on the table can go to anyone.

    It counts as won, and goes back on a resume, an undo, or a correction that needs it.
    """
    return c.HandOut(body.player, body.prize, body.count or 1, read_text(body.note, "/note"))


class ResumeBody(Body, frozen=True):
    """Whether only to see what would go back."""

    dry_run: bool | None = None


@route("POST", "/resume", "nothing_to_resume", "prize_not_held")
def resume(body: ResumeBody) -> c.Resume:
    """Resume the game. This takes back an early end, a sweep, or an end with no champion.

    During play, it takes back a call of the last round.
    """
    return c.Resume(bool(body.dry_run))


@route("POST", "/timer/wake")
def wake_timer(body: Body) -> c.RestartTimer:
    """Wake the turn timer. If it is asleep, the current turn gets its whole time from now.

    At a banquet's stopped table, it puts off `idle_ends_at`.
    """
    return c.RestartTimer()


@route("POST", "/rematch")
def rematch(body: Body) -> c.Rematch:
    """Open a rematch. The room returns to its lobby with the same code, seats and tokens."""
    return c.Rematch()
