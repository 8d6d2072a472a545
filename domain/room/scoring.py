"""What a roll wins, and what a game's rolls would have won if one of them had been different."""

from collections.abc import Iterable, Sequence

from domain.room.events import PlayerId, ScoredRoll
from domain.room.state import Room
from domain.room.throw_stack import Throw
from domain.rules.dice import Dice
from domain.rules.hands import judge
from domain.rules.prizes import Tally
from domain.rules.switches import Rules


def score(roll_seq: int, dice: Dice, rules: Rules, left: Tally) -> ScoredRoll:
    judgement = judge(dice, rules)
    won = tuple(prize for prize in judgement.prizes if left[prize] > 0)
    missed = tuple(prize for prize in judgement.prizes if prize not in won)
    return ScoredRoll(roll_seq, dice, judgement.hand, judgement.rank, won, missed)


def rescore(room: Room, throws: Sequence[Throw], dice: Dice) -> list[ScoredRoll]:
    """Score the room's latest throws again, oldest first, with other dice for the first of them.

    Each is scored against the prize counts that stood when it was thrown. Return the first, and
    each later one that now wins something else.
    """
    rolls = [(throw, roll) for throw in throws if (roll := room.scored(throw))]
    taken = dict(room.taken)
    for award in room.ending_awards:
        taken[award.prize] -= award.count
    for _, roll in rolls:
        for prize in roll.won:
            taken[prize] -= 1

    changed: list[ScoredRoll] = []
    for throw, roll in rolls:
        stock = throw.before.stock
        if not changed or _availability_changed(roll, throw, taken):
            left = {prize: stock[prize].count - taken[prize] for prize in taken}
            roll = score(throw.seq, roll.dice if changed else dice, room.settings.rules, left)
            changed.append(roll)
        for prize in roll.won:
            taken[prize] += 1
    return changed


def claiming_roll(room: Room, player: PlayerId, throws: Iterable[Throw]) -> ScoredRoll | None:
    """Return the roll that is a player's claim, out of these throws. They come newest first."""
    rolls = (room.scored(throw) for throw in throws if throw.player == player)
    top_hands = (roll for roll in rolls if roll and roll.rank is not None)
    if room.settings.rules.repeat_top == "latest":
        return next(top_hands, None)
    return max(top_hands, key=lambda roll: (roll.rank, -roll.roll_seq), default=None)


def _availability_changed(roll: ScoredRoll, throw: Throw, taken: Tally) -> bool:
    """Whether a prize that the roll won has run out by now, or one that it missed hasn't."""
    stock = throw.before.stock
    for prize in roll.won:
        if taken[prize] >= stock[prize].count:
            return True
    for prize in roll.missed:  # noqa: SIM110 (this runs for every throw, and `any` is slower)
        if taken[prize] < stock[prize].count:
            return True
    return False
