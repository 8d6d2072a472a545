"""What a host chooses for a room, and how a partial change is merged into it."""

from collections.abc import Collection, Mapping
from typing import Annotated, Any, Final, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from domain.log.metadata import Metadata
from domain.messages import Message, say
from domain.refusals import invalid
from domain.revisions import Since, Stored
from domain.rules.names import NUMBERED_PRIZE_NAMES, PRIZE_NAMES
from domain.rules.prizes import DEFAULT_STOCK, MAX_STOCK, PRIZES, Prize, Tally
from domain.rules.switches import RULESETS, Rules, Ruleset, check_rules

DiceMode = Literal["online", "real", "either"]
"""The server draws `online` dice, `real` ones are typed in, and `either` takes both."""
WhoRolls = Literal["anyone", "own_seat", "scorers"]
"""Besides the host and helpers: `anyone` with the code may throw, the player in their `own_seat`,
or nobody (`scorers`).
"""
TimeoutAction = Literal["roll", "skip", "away"]
"""The clock will `roll` online dice for the player, `skip` their turn, or mark them `away`."""

MIN_TIMER_SECONDS: Final = 3


class TurnTimer(Stored, frozen=True):
    """How long a turn may take, and what happens then."""

    seconds: Annotated[int, Meta(ge=MIN_TIMER_SECONDS, le=86_400)]
    """From the start of the turn, or from when the timer was set or woken if that is later."""
    then: TimeoutAction
    """`roll` can't go with `dice_mode: real`."""


class Stock(Stored, frozen=True):
    """How many of a prize a game is played for, and what the host calls it."""

    count: Annotated[int, Meta(ge=0, le=MAX_STOCK)]
    """How many the game is played for. There must be at least one `top`."""
    label: str | None


class Settings(Stored, frozen=True, omit_defaults=True):
    """A room's settings, in full."""

    title: str | None
    ruleset: Ruleset
    rules: Rules
    prizes: Mapping[Prize, Stock]
    """Each prize's count and label."""
    dice_mode: DiceMode
    who_rolls: Annotated[WhoRolls, Since(2, "scorers")]
    locked: bool
    turn_timer: Annotated[TurnTimer, Since(2)] | None = None
    """The turn timer. `null`, the default, is none."""
    metadata: Annotated[Metadata, Since(3)] | None = None
    """The room's, replaced as a whole. Absent if there is none."""
    numbered_prizes: Annotated[bool, Since(3)] = False
    """Whether the prizes are called 1st to 6th, in place of the ruleset's names."""

    @property
    def counts(self) -> Tally:
        return {prize: stock.count for prize, stock in self.prizes.items()}

    def prize_name(self, prize: Prize) -> Message:
        return (NUMBERED_PRIZE_NAMES if self.numbered_prizes else PRIZE_NAMES[self.ruleset])[prize]

    def plays_like(self, other: "Settings") -> bool:
        return (self.ruleset, self.rules) == (other.ruleset, other.rules)


class SettingsPatch(Struct, frozen=True):
    """New values by field name. What is absent stays as it is."""

    general: Mapping[str, Any] = {}
    rules: Mapping[str, Any] = {}
    prizes: Mapping[Prize, Mapping[str, Any]] = {}

    @property
    def fields(self) -> tuple[str, ...]:
        """The JSON Pointers of the settings that it gives, sorted."""
        prizes = [f"/prizes/{prize}/{x}" for prize, stock in self.prizes.items() for x in stock]
        general, rules = [f"/{x}" for x in self.general], [f"/rules/{x}" for x in self.rules]
        return tuple(sorted([*general, *rules, *prizes]))

    @classmethod
    def of(cls, settings: Settings, fields: Collection[str] | None = None) -> "SettingsPatch":
        """Return the patch that gives all of some settings, or those at some JSON Pointers."""

        def given(pointer: str, struct: Struct) -> dict[str, Any]:
            values = asdict(struct).items()
            return {name: x for name, x in values if fields is None or pointer + name in fields}

        general = {k: x for k, x in given("/", settings).items() if k not in ("rules", "prizes")}
        prizes = {prize: given(f"/prizes/{prize}/", x) for prize, x in settings.prizes.items()}
        return cls(general, given("/rules/", settings.rules), prizes)


DEFAULT_SETTINGS: Final = Settings(
    title=None,
    ruleset="xiamen",
    rules=RULESETS["xiamen"],
    prizes={prize: Stock(count, None) for prize, count in DEFAULT_STOCK.items()},
    dice_mode="online",
    who_rolls="anyone",
    locked=False,
)


def merge(current: Settings, patch: SettingsPatch) -> Settings:
    ruleset = patch.general.get("ruleset", current.ruleset)
    rules = current.rules if ruleset == current.ruleset else RULESETS[ruleset]
    return replace(
        current,
        **patch.general,
        rules=replace(rules, **patch.rules),
        prizes={
            prize: replace(current.prizes[prize], **patch.prizes.get(prize, {})) for prize in PRIZES
        },
    )


def check_settings(settings: Settings) -> None:
    check_rules(settings.rules)
    for prize, stock in settings.prizes.items():
        if not 0 <= stock.count <= MAX_STOCK:
            raise invalid(
                f"/prizes/{prize}/count", say("A count is from 0 to {limit}.", limit=MAX_STOCK)
            )
    if settings.prizes["top"].count < 1:
        raise invalid("/prizes/top/count", say("A game needs at least one top prize."))
    if settings.turn_timer and settings.turn_timer.then == "roll" and settings.dice_mode == "real":
        raise invalid(
            "/turn_timer/then",
            say("The clock can't roll real dice. Have it skip, or allow online dice."),
        )
    if settings.turn_timer and settings.rules.free_turns:
        raise invalid(
            "/turn_timer",
            say("Free turns have no turn to time. Switch the turn timer off, or time the rounds."),
        )
