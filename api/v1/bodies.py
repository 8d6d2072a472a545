"""The bodies of requests. `null` means "not given", except that it clears a title or label."""

from collections.abc import Callable
from typing import Annotated, Any, TypeVar

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import asdict

from domain.refusals import invalid
from domain.room.events import PlayerId, SeatStatus
from domain.room.settings import DiceMode, SettingsPatch, WhoRolls
from domain.rules.dice import Dice
from domain.rules.fair_dice import Entropy
from domain.rules.prizes import MAX_STOCK, PRIZES, Prize
from domain.rules.switches import FiveOfAKindTiebreak, FourRedsTiebreak, RepeatTop, Ruleset, TopHand
from domain.text import clean_text

T = TypeVar("T")


def read_field(read: Callable[[str], T], typed: str, pointer: str) -> T:
    """Run one of the domain's readers of typed text, and blame the field if it objects."""
    try:
        return read(typed)
    except ValueError as error:
        raise invalid(pointer, str(error)) from None


def read_text(typed: str | None, pointer: str) -> str | None:
    return read_field(clean_text, typed or "", pointer)


class Body(Struct, frozen=True, forbid_unknown_fields=True):
    """A command that takes no fields."""


class RulesBody(Body, frozen=True):
    """House rules, merged over those that stand."""

    combined_prizes: bool | None = None
    top_order: tuple[TopHand, ...] | None = None
    four_reds_tiebreak: FourRedsTiebreak | None = None
    five_of_a_kind_tiebreak: FiveOfAKindTiebreak | None = None
    repeat_top: RepeatTop | None = None
    sweeps: tuple[TopHand, ...] | None = None
    two_triples: bool | None = None
    until_champion: bool | None = None


class StockBody(Body, frozen=True):
    """A prize's count and label, merged over those that stand."""

    count: Annotated[int, Meta(ge=0, le=MAX_STOCK)] | None = None
    label: str | UnsetType | None = UNSET


class PrizesBody(Body, frozen=True):
    """The prizes to change."""

    one_red: StockBody | None = None
    two_reds: StockBody | None = None
    four_of_a_kind: StockBody | None = None
    three_reds: StockBody | None = None
    straight: StockBody | None = None
    top: StockBody | None = None


class SettingsBody(Body, frozen=True):
    """The settings to change. Naming another ruleset first resets the house rules to it."""

    title: str | UnsetType | None = UNSET
    ruleset: Ruleset | None = None
    rules: RulesBody | None = None
    prizes: PrizesBody | None = None
    dice_mode: DiceMode | None = None
    who_rolls: WhoRolls | None = None
    locked: bool | None = None

    def to_patch(self) -> SettingsPatch:
        general = _given(
            ruleset=self.ruleset,
            dice_mode=self.dice_mode,
            who_rolls=self.who_rolls,
            locked=self.locked,
        )
        if self.title is not UNSET:
            general["title"] = read_text(self.title, "/title")
        prizes = {}
        for prize in PRIZES:
            if stock := getattr(self.prizes, prize, None):
                prizes[prize] = _given(count=stock.count)
                if stock.label is not UNSET:
                    prizes[prize]["label"] = read_text(stock.label, f"/prizes/{prize}/label")
        return SettingsPatch(general, _given(**asdict(self.rules or RulesBody())), prizes)


class OpenRoomBody(SettingsBody, frozen=True):
    """A new room's settings, the names to seat in it, and whether to start at once."""

    players: tuple[str, ...] | None = None
    start: bool | None = None


class JoinBody(Body, frozen=True):
    """`claim` issues the seat's token. It defaults to true only for a caller with no token."""

    name: str
    claim: bool | None = None


class PlayerBody(Body, frozen=True):
    """A player's new name or status."""

    name: str | None = None
    status: SeatStatus | None = None


class OrderBody(Body, frozen=True):
    """Everyone who hasn't left, in the new seat order."""

    players: tuple[PlayerId, ...]


class TurnBody(Body, frozen=True):
    """Guards: the command is refused unless it is this `player`'s go, and this `turn` id."""

    player: PlayerId | None = None
    turn: int | None = None


class RollBody(TurnBody, frozen=True):
    """Real `dice`, or fresh `entropy` for online ones. `player` and `turn` are guards."""

    dice: Dice | str | None = None
    entropy: Entropy | None = None


class VoidBody(TurnBody, frozen=True):
    """Why the throw didn't count. `player` and `turn` are guards."""

    note: str | None = None


class UndoBody(Body, frozen=True):
    """`throw_seq` is the seq of the room's `last_throw`, so that two taps undo one throw."""

    throw_seq: int
    note: str | None = None


class GiftBody(Body, frozen=True):
    """Who gave what to whom. `count` defaults to 1."""

    giver: PlayerId
    receiver: PlayerId
    prize: Prize
    count: Annotated[int, Meta(ge=1, le=MAX_STOCK)] | None = None
    note: str | None = None


def _given(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}
