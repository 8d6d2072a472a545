"""Settings and house rules, in a player's words."""

from typing import Final

from msgspec.structs import asdict

from domain.messages import Message, clauses, comma_separated, listed, say, say_count, with_aside
from domain.room.settings import Settings, TurnTimer
from domain.rules.names import RULESET_NAMES
from domain.rules.rule_words import RULE_WORDS
from domain.rules.switches import RULESETS, FreeTurns, Rules, Ruleset
from domain.story.wording import hand_name

SETTING_NAMES: Final = {
    "title": say("the room's name"),
    "ruleset": say("the ruleset"),
    "dice_mode": say("the dice"),
    "who_rolls": say("who may throw"),
    "locked": say("the room's lock"),
    "turn_timer": say("the turn timer"),
    "numbered_prizes": say("calling the prizes 1st to 6th"),
    **{rule: RULE_WORDS[rule].name for rule in Rules.__struct_fields__},
}
VALUE_NAMES: Final[dict[str, Message]] = {
    **{str(ruleset): name for ruleset, name in RULESET_NAMES.items()},
    "online": say("online dice"),
    "real": say("real dice"),
    "either": say("online or real dice"),
    "anyone": say("anyone"),
    "own_seat": say("only that player"),
    "scorers": say("only the host and helpers"),
}
APP_DETAILS: Final = say("the app's own details")
_TIMERS: Final = {
    "roll": say("{seconds} seconds before the clock rolls"),
    "skip": say("{seconds} seconds before the turn is skipped"),
    "away": say("{seconds} seconds before the player is marked away"),
}


def house_rules(ruleset: Ruleset, rules: Rules) -> Message:
    """The ruleset's name, and each switch that differs from it."""
    usual = asdict(RULESETS[ruleset])
    switches = [
        say("{setting}: {value}", setting=SETTING_NAMES[name], value=_value(name, value))
        for name, value in asdict(rules).items()
        if value != usual[name]
    ]
    name = RULESET_NAMES[ruleset]
    return with_aside(name, clauses(switches)) if switches else name


def changes(before: Settings, after: Settings) -> Message:
    old, new = asdict(before) | asdict(before.rules), asdict(after) | asdict(after.rules)
    changed = [
        (words, _value(name, old[name]), _value(name, new[name]))
        for name, words in SETTING_NAMES.items()
        if old[name] != new[name]
    ]
    for prize, stock in after.prizes.items():
        was, name = before.prizes[prize], after.prize_name(prize)
        if stock.count != was.count:
            words = say("the {prize} count", prize=name)
            changed.append((words, _value("count", was.count), _value("count", stock.count)))
        if stock.label != was.label:
            words = say("the {prize} label", prize=name)
            changed.append((words, _value("label", was.label), _value("label", stock.label)))
    change = say("{setting} from {old} to {new}")
    told = [change.of(setting=words, old=was, new=now) for words, was, now in changed]
    return listed([*told, APP_DETAILS] if before.metadata != after.metadata else told)


def _value(name: str, value: object) -> object:
    match value:
        case None | []:
            return say("none")
        case bool():
            return say("on") if value else say("off")
        case str() if name in ("title", "label"):
            return say('"{text}"', text=value)
        case str() if name in RULE_WORDS:
            return RULE_WORDS[name].choices[value].name
        case str():
            return VALUE_NAMES[value]
        case tuple():
            return comma_separated(map(hand_name, value))
        case TurnTimer():
            return _TIMERS[value.then].of(seconds=value.seconds)
        case FreeTurns():
            return _free_turns(value)
        case _:
            return value


def _free_turns(free: FreeTurns) -> Message:
    throws = say("any number of throws")
    if free.throws_each:
        throws = say_count("{count:,} throw each", "{count:,} throws each", free.throws_each)
    if free.round_seconds == 86_400:
        return say("{throws} a day", throws=throws)
    if free.round_seconds:
        return say("{throws} every {seconds:,} seconds", throws=throws, seconds=free.round_seconds)
    return say("{throws} a round", throws=throws) if free.throws_each else throws
