"""Settings and house rules, in a player's words."""

from typing import Final

from msgspec.structs import asdict

from domain.messages import Message, clauses, comma_separated, listed, say, with_aside
from domain.room.settings import Settings, TurnTimer
from domain.rules.names import PRIZE_NAMES, RULESET_NAMES
from domain.rules.switches import RULESETS, Rules, Ruleset
from domain.story.wording import hand_name

SETTING_NAMES: Final = {
    "title": say("the room's name"),
    "ruleset": say("the ruleset"),
    "dice_mode": say("the dice"),
    "who_rolls": say("who may throw"),
    "locked": say("the room's lock"),
    "turn_timer": say("the turn timer"),
    "combined_prizes": say("combined prizes"),
    "top_order": say("the order of top hands"),
    "four_reds_tiebreak": say("the tiebreak for four reds"),
    "five_of_a_kind_tiebreak": say("the tiebreak for five of a kind"),
    "repeat_top": say("the top hand that counts"),
    "sweeps": say("the hands that sweep"),
    "two_triples": say("a prize for two triples"),
    "until_champion": say("playing on for a champion"),
    "closing": say("the closing"),
    "max_rounds": say("the limit of rounds"),
    "void_penalty": say("the cost of a void throw"),
}
VALUE_NAMES: Final[dict[str, Message]] = {
    **{str(ruleset): names.message for ruleset, names in RULESET_NAMES.items()},
    "online": say("online dice"),
    "real": say("real dice"),
    "either": say("online or real dice"),
    "anyone": say("anyone"),
    "own_seat": say("only that player"),
    "scorers": say("only the host and helpers"),
    "sum": say("the sum of the other two dice"),
    "highest_die": say("the higher of the other two dice and then the lower"),
    "face": say("the face of the five and then the sixth die"),
    "sixth_die": say("the sixth die"),
    "latest": say("a player's latest"),
    "best": say("a player's best"),
    "none": say("none"),
    "finish_round": say("finishing the round"),
    "one_more_round": say("one more round"),
    "one_more_each": say("one more turn each"),
    "until_unbeaten": say("playing until the champion is unbeaten"),
    "turn": say("that turn"),
    "next_turn_too": say("that turn and the next"),
}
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
    name = RULESET_NAMES[ruleset].message
    return with_aside(name, clauses(switches)) if switches else name


def changes(before: Settings, after: Settings) -> Message:
    old, new = asdict(before) | asdict(before.rules), asdict(after) | asdict(after.rules)
    changed = [
        (words, _value(name, old[name]), _value(name, new[name]))
        for name, words in SETTING_NAMES.items()
        if old[name] != new[name]
    ]
    for prize, stock in after.prizes.items():
        was, name = before.prizes[prize], PRIZE_NAMES[after.ruleset][prize].message
        if stock.count != was.count:
            words = say("the {prize} count", prize=name)
            changed.append((words, _value("count", was.count), _value("count", stock.count)))
        if stock.label != was.label:
            words = say("the {prize} label", prize=name)
            changed.append((words, _value("label", was.label), _value("label", stock.label)))
    change = say("{setting} from {old} to {new}")
    return listed(change.of(setting=words, old=was, new=now) for words, was, now in changed)


def _value(name: str, value: object) -> object:
    match value:
        case None | []:
            return VALUE_NAMES["none"]
        case bool():
            return say("on") if value else say("off")
        case str() if name in ("title", "label"):
            return say('"{text}"', text=value)
        case str():
            return VALUE_NAMES[value]
        case tuple():
            return comma_separated(map(hand_name, value))
        case TurnTimer():
            return _TIMERS[value.then].of(seconds=value.seconds)
        case _:
            return value
