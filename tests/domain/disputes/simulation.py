"""Banquets with ordinary typos, to measure how often a review flags someone.

    python -m tests.domain.disputes.simulation

Only the entries that a review reads are made, as deciding millions of throws would take an hour.
"""

import random
from functools import cache
from itertools import count, cycle

from domain.disputes.interventions import RoomHistory
from domain.disputes.review import flagged
from domain.room import events as e
from domain.room.entries import Entry
from domain.rules.hands import judge
from domain.rules.prizes import DEFAULT_STOCK
from domain.rules.switches import RULESETS

FACES = range(1, 7)
PLAYERS = [f"p{seat}" for seat in range(1, 11)]


@cache
def prizes_of(dice):
    judged = judge(dice, RULESETS["xiamen"])
    return (*judged.prizes, *(["top"] if judged.rank else []))


def throw(chance):
    return tuple(chance.choices(FACES, k=6))


def mistyped(dice, chance):
    """One die is wrong or, one time in five, they all are."""
    if chance.random() < 0.2:
        return throw(chance)
    at = chance.randrange(6)
    return (*dice[:at], chance.choice([x for x in FACES if x != dice[at]]), *dice[at + 1 :])


def simulated_table(chance, typos=None, favoured=None):
    """Ten guests play a default game. Each scorer mistypes from 0 to 6% of the throws.

    A typo that costs the player a prize is always mended, and any other half of the time. The
    scorer enters Two Reds in place of the first six throws with which `favoured` wins nothing.
    """
    typos = chance.uniform(0, 0.06) if typos is None else typos
    left, seqs, entries, favours = dict(DEFAULT_STOCK), count(1), [], 6

    def record(event):
        entries.append(Entry(seq := next(seqs), seq, "", "h1", 1, event, ""))
        return seq

    def roll(player, dice):
        return record(e.RollRecorded(player, 1, dice, "real", "nothing", None, (), (), None))

    for player in cycle(PLAYERS):
        dice = typed = throw(chance)
        if player == favoured and favours and not prizes_of(dice):
            dice, favours = (4, 4, *dice[2:]), favours - 1
        elif chance.random() < typos:
            typed = mistyped(dice, chance)
            if len(prizes_of(typed)) >= len(prizes_of(dice)) and chance.random() < 0.5:
                dice = typed
        seq = roll(player, typed)
        if typed != dice and player != favoured and chance.random() < 0.5:
            record(e.ThrowCorrected(seq, player, dice, None, ()))
        elif typed != dice:
            record(e.ThrowUndone(seq, None))
            roll(player, dice)
        for prize in prizes_of(dice):
            left[prize] -= 1
        if max(left.values()) <= 0 and not (favoured and favours):
            return RoomHistory(entries)
    raise AssertionError("a cycle has no end")


def false_alarms(tables, banquets):
    chance = random.Random(tables)
    return sum(
        bool(flagged([simulated_table(chance) for _ in range(tables)])) for _ in range(banquets)
    )


def favourites_found(banquets):
    chance, found = random.Random(0), 0
    for _ in range(banquets):
        rooms = [simulated_table(chance, favoured=None if n else "p7") for n in range(12)]
        found += (rooms[0], "p7") in flagged(rooms)
    return found


if __name__ == "__main__":
    for tables, banquets in ((1, 2000), (12, 1000), (200, 200)):
        print(f"{tables} honest tables: {false_alarms(tables, banquets)} of {banquets} flagged")
    print(f"One favoured guest in 120: found in {favourites_found(500)} of 500")
