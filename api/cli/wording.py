"""Hands, prizes and the contest for the title, in plain English."""

from collections.abc import Iterable, Iterator

from msgspec.structs import asdict

from domain.log.chain import canonical
from domain.room.claims import Claim, behind_on
from domain.room.events import PlayerId
from domain.room.state import Room
from domain.rules.dice import Dice
from domain.rules.names import HAND_NAMES, PRIZE_NAMES, RULESET_NAMES
from domain.rules.prizes import Prize
from domain.rules.switches import RULESETS, Hand, Rules, Ruleset


def hand_name(hand: Hand) -> str:
    return HAND_NAMES[hand].en


def prize_name(room: Room, prize: Prize) -> str:
    return PRIZE_NAMES[room.settings.ruleset][prize].en


def prizes(room: Room, prize: Prize, count: int = 1) -> str:
    """Such as `2 × One Red (Mooncake)`."""
    label = room.settings.prizes[prize].label
    times = "" if count == 1 else f"{count} × "
    return f"{times}{prize_name(room, prize)}{f' ({label})' if label else ''}"


def faces(dice: Dice) -> str:
    return " ".join(map(str, dice))


def listed(items: Iterable[str]) -> str:
    *first, last = items
    return f"{', '.join(first)} and {last}" if first else last


def claim_name(claim: Claim) -> str:
    return f"{hand_name(claim.hand)} ({faces(claim.dice)}, seq {claim.roll_seq})"


def title_after_roll(before: Room, after: Room, thrower: PlayerId, seq: int) -> Iterator[str]:
    """Say what a top hand did to the title, and why."""
    rules, champion = after.settings.rules, after.claims[0]
    name, holder = after.player(thrower).name, after.player(champion.player).name
    [claim] = [claim for claim in after.claims if claim.player == thrower]
    if not before.claims:
        yield f"{name} takes the title with the first top hand of the game."
    elif claim.roll_seq != seq:
        yield f"A player's best top hand counts here, so {name} stays on {claim_name(claim)}."
    elif (former := before.claims[0]).player != thrower:
        if claim is champion:
            loser = after.player(former.player).name
            yield f"{name} takes the title from {loser}: {_why_ahead(claim, former, rules)}."
        else:
            yield f"{holder} keeps the title: {_why_ahead(champion, claim, rules)}."
    elif claim.rank > former.rank:
        yield f"{name} keeps the title, now with a better hand."
    else:
        change = "worse" if claim.rank < former.rank else "no better"
        yield (
            f"A player's latest top hand counts here, and this one is {change}: "
            f"it replaces {name}'s {claim_name(former)}."
        )
        if claim is champion:
            yield f"{name} keeps the title all the same."
        else:
            why = _why_ahead(champion, claim, rules)
            yield f"So the title passes from {name} to {holder}: {why}."


def title_after_undo(after: Room) -> str:
    if not after.claims:
        return "The title is open again: no top hand stands."
    champion = after.claims[0]
    return f"The title is back with {after.player(champion.player).name}'s {claim_name(champion)}."


def title_after_correction(after: Room) -> str:
    if not after.claims:
        return "The title is open again: no top hand stands."
    champion = after.claims[0]
    return f"The title is now with {after.player(champion.player).name}'s {claim_name(champion)}."


def _why_ahead(winner: Claim, loser: Claim, rules: Rules) -> str:
    hand = hand_name(winner.hand)
    match behind_on(loser, winner):
        case "hand":
            return f"{hand} is a higher hand than {hand_name(loser.hand)}"
        case "tiebreak":
            return (
                f"both have {hand}, and {faces(winner.dice)} beats {faces(loser.dice)} "
                f"on the tiebreak, {_tiebreak(winner.hand, rules)}"
            )
        case "order":
            return (
                f"both have {hand} and the tiebreak is level, so the one thrown first wins, "
                f"seq {winner.roll_seq} before seq {loser.roll_seq}"
            )


def _tiebreak(hand: Hand, rules: Rules) -> str:
    match hand:
        case "four_reds" if rules.four_reds_tiebreak == "sum":
            return "the sum of the other two dice"
        case "four_reds":
            return "the higher of the other two dice and then the lower"
        case "six_of_a_kind":
            return "the face"
        case "five_of_a_kind" | "five_of_a_kind_one_red" if rules.five_of_a_kind_tiebreak == "face":
            return "the face of the five and then the sixth die"
        case _:
            return "the sixth die"


def house_rules(ruleset: Ruleset, rules: Rules) -> str:
    usual = asdict(RULESETS[ruleset])
    switches = [f"{name} {setting(x)}" for name, x in asdict(rules).items() if x != usual[name]]
    return RULESET_NAMES[ruleset].en + (f" with {listed(switches)}" if switches else "")


def setting(value: object) -> str:
    return "none" if value is None else canonical(value).decode()
