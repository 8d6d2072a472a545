"""The routes that say what the rules are."""

from collections.abc import Sequence

from litestar import get
from litestar.di import NamedDependency
from litestar.params import FromQuery
from msgspec import Struct

from api.http.dependencies import CurrentRoom
from api.http.operation import ANY_REQUEST, ANY_ROOM_READ, Operation
from api.http.parameters import Text, malformed
from api.http.request import ApiRequest
from api.v1.rooms.views import FullRules, view_rules
from domain.messages import message_in, say
from domain.rules import hands
from domain.rules.dice import parse_dice
from domain.rules.names import RULESET_NAMES, Names
from domain.rules.rulebook import Rulebook, rulebook
from domain.rules.switches import RULESETS, Ruleset
from infra.application.logs.finder import LogFinder


class RulesetView(Struct):
    """A ruleset that a room can start from."""

    id: Ruleset
    """Send this as `ruleset`."""
    names: Names
    rules: FullRules
    rulebook: Rulebook
    """The hands and prizes under its rules."""


class RulesetList(Struct):
    """Every ruleset, the default first."""

    rulesets: Sequence[RulesetView]
    """The default comes first."""


@get("/rulesets", operation=Operation("Rules", "The rulesets.", ANY_REQUEST))
async def list_rulesets(request: ApiRequest, logs: NamedDependency[LogFinder]) -> RulesetList:
    """List the rulesets. Each comes with its house rules and its rulebook."""
    logs.charge(request.address)
    views = [
        RulesetView(ruleset, RULESET_NAMES[ruleset], view_rules(rules), rulebook(ruleset, rules))
        for ruleset, rules in RULESETS.items()
    ]
    return RulesetList(views)


@get(
    "/rooms/{code:str}/rulebook",
    operation=Operation("Rules", "The rulebook.", ANY_ROOM_READ),
)
async def get_rulebook(room: CurrentRoom) -> Rulebook:
    """Read the room's rulebook. It lists the hands and prizes under this room's rules."""
    settings = room.state.settings
    return rulebook(settings.ruleset, settings.rules)


class Dice(Text):
    """Six dice as typed, such as `441256`, `4 4 1 2 5 6` or `⚃⚃⚀⚁⚄⚅`."""

    name, keywords, required, example = "dice", {"minLength": 6}, True, "441256"


@get(
    "/rooms/{code:str}/judge",
    operation=Operation("Rules", "What the dice are worth.", ANY_ROOM_READ),
)
async def judge(room: CurrentRoom, dice: FromQuery[Dice | None] = None) -> hands.Judgement:
    """Judge six dice. This goes by the room's rules, ignores its stock and records nothing."""
    if dice is None:
        raise malformed(say("Say which dice to judge, as in ?dice=441256."))
    try:
        faces = parse_dice(dice)
    except ValueError as error:
        raise malformed(message_in(error)) from None
    return hands.judge(faces, room.state.settings.rules)


ROUTES = [list_rulesets, get_rulebook, judge]
