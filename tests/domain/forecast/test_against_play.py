"""The forecast is held to games that the real decider plays."""

import random
from math import sqrt
from statistics import fmean, pstdev

import pytest

from domain.forecast.outlook import outlook
from domain.forecast.position import position_of
from domain.log.actors import HOST
from domain.room import commands as c
from domain.room.decide import decide
from domain.room.evolve import foresee
from domain.rules.dice import parse_dice
from domain.rules.switches import TOP_HANDS
from tests.domain.table import NOTHING, ONE_RED, Table, only

WEAK_TOP_HAND = "444412"
CLOSINGS = ("none", "finish_round", "one_more_round", "one_more_each", "until_unbeaten")


def table_of(players, stock, **rules):
    return Table(*(f"Player {n}" for n in range(players)), stock=stock, rules=rules)


def play_out(room, next_dice):
    """Return how many throws the game lasts, and whether it ends with no champion."""
    throws = 0
    while room.status == "playing":
        room = foresee(room, decide(room, c.RollReal(next_dice()), HOST))
        throws += 1
    return throws, not room.claims


def with_a_weak_champion(table, voids=0):
    table.roll(WEAK_TOP_HAND)
    for _ in range(voids):
        table.do(c.Void())
    return table


GAMES = {
    "a few prizes": lambda: table_of(1, only(one_red=3, two_reds=2, four_of_a_kind=1)),
    "finish_round": lambda: table_of(5, only(one_red=2), closing="finish_round"),
    "one_more_round": lambda: table_of(4, only(two_reds=1), closing="one_more_round"),
    "one_more_each, cut short": lambda: table_of(
        4, only(one_red=1, two_reds=1), closing="one_more_each", max_rounds=3
    ),
    "a final that four reds sweep": lambda: table_of(
        2, only(), until_champion=True, sweeps=("four_reds",)
    ),
    "rounds that any top hand sweeps": lambda: table_of(10, only(), max_rounds=6, sweeps=TOP_HANDS),
    "a champion to beat": lambda: with_a_weak_champion(
        table_of(30, only(one_red=1), closing="until_unbeaten")
    ),
    "a champion to beat, with penalties to serve": lambda: with_a_weak_champion(
        table_of(30, only(one_red=1), closing="until_unbeaten", void_penalty="next_turn_too"), 15
    ),
}


@pytest.mark.parametrize("name", GAMES)
def test_random_games_last_as_long_as_forecast(name):
    room, dice = GAMES[name]().room, random.Random(name)
    forecast = outlook(position_of(room))
    games = round(20_000 / forecast.mean)

    played = [play_out(room, lambda: tuple(dice.choices(range(1, 7), k=6))) for _ in range(games)]

    lengths, no_champion = zip(*played, strict=True)

    def noise(share):  # three standard errors
        return 3 * sqrt(share * (1 - share) / games)

    assert forecast.mean == pytest.approx(fmean(lengths), abs=3 * pstdev(lengths) / sqrt(games))
    assert forecast.no_champion == pytest.approx(
        fmean(no_champion), abs=noise(forecast.no_champion)
    )
    for share, throws in ((0.5, forecast.p50), (0.9, forecast.p90)):
        assert fmean(n < throws for n in lengths) < share + noise(share)
        assert fmean(n <= throws for n in lengths) > share - noise(share)


def unsettled(seed, closing):
    """A table after voids, absences, latecomers, reordering and perhaps a last round called."""
    choose = random.Random(seed)
    rules = {"void_penalty": "next_turn_too", "max_rounds": choose.choice([None, 4, 9])}
    table = table_of(5, only(one_red=1), closing=closing, **rules)
    table.roll("444411")  # Nothing beats it, so `until_unbeaten` can't restart.
    for number in range(choose.randrange(12)):
        room = table.room
        command = choose.choice(
            [
                c.RollReal(parse_dice(NOTHING)),
                c.RollReal(parse_dice(choose.choice([NOTHING, ONE_RED]))),
                c.Void(),
                c.ChangePlayer(f"p{choose.randint(1, 4)}", status="away"),
                c.Join(f"Latecomer {number}"),
                c.Reorder(tuple(choose.sample(table.seats, len(table.seats)))),
                c.CallLastRound() if number > 5 else c.Skip(),
            ]
        )
        if foresee(room, decide(room, command, HOST)).status == "playing":
            table.do(command)
    return table.room


@pytest.mark.parametrize("closing", CLOSINGS[1:])
def test_the_turns_left_in_a_closing_are_counted_exactly(closing):
    rooms = [room for seed in range(100) if (room := unsettled(seed, closing)).closing]

    assert len(rooms) > 10
    for room in rooms:
        forecast = outlook(position_of(room))
        throws, _ = play_out(room, lambda: parse_dice(NOTHING))
        assert (forecast.mean, forecast.p50, forecast.p90) == (throws, throws, throws)


@pytest.mark.parametrize("closing", CLOSINGS[:-1])
def test_a_closing_that_is_yet_to_start_is_counted_exactly(closing):
    rooms = [room for seed in range(30) if not (room := unsettled(seed, closing)).closing]

    assert len(rooms) > 10
    for room in rooms:
        schedule = position_of(room).schedule
        for done_on in (1, 3, 14):
            dice = iter([NOTHING] * (done_on - 1) + [ONE_RED] + [NOTHING] * 50)
            throws, _ = play_out(room, map(parse_dice, dice).__next__)
            assert min(schedule.closing_end(done_on), schedule.limit or 99) == throws
