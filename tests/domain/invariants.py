"""What holds after every command. The room is checked against a fresh reading of its log."""

import re
from collections import Counter
from copy import copy

from msgspec.structs import replace

from domain.room import commands as c
from domain.room import events as e
from domain.rules.prizes import LOWER_PRIZES, PRIZES
from tests.domain.table import kinds

THROWS = (e.RollRecorded, e.ThrowVoided, e.TurnSkipped)

_AFTER_THE_FIRST_EVENT = re.compile(
    "(SeatClaimed )?"
    "((PrizeAwarded )*|(PrizeRevoked )*)"
    "(ChampionChanged )?"
    "(TurnChanged |GameEnded (PrizeAwarded )*)?"
)


def events_come_in_order(events):
    assert _AFTER_THE_FIRST_EVENT.fullmatch("".join(f"{kind} " for kind in kinds(events[1:])))


def prizes_are_conserved(table):
    won, given = Counter(), Counter()
    for entry in _this_game(table):
        match event := entry.event:
            case e.PrizeAwarded():
                won[event.player, event.prize] += event.count
            case e.PrizeRevoked():
                won[event.player, event.prize] -= event.count
            case e.PrizeGiven():
                given[event.giver, event.prize] -= event.count
                given[event.receiver, event.prize] += event.count

    room = table.room
    for prize, left in room.left.items():
        assert left >= 0
        assert left + sum(p.holds[prize] for p in room.players) == room.settings.counts[prize]
    for player in room.players:
        for prize in PRIZES:
            assert player.won[prize] == won[player.id, prize] >= 0
            assert player.holds[prize] == player.won[prize] + given[player.id, prize] >= 0
            assert player.won["top"] == 0 or room.status == "finished"


def the_turn_is_held_whenever_it_can_be(table):
    room = table.room
    active = [player.id for player in room.players if player.status == "active"]
    if room.status == "playing" and active:
        assert room.turn.player in active
        assert table.log[room.turn.id - 1].entry.event == e.TurnChanged(*table.turn)
    else:
        assert room.turn is None


def the_standing_throws_explain_the_room(table):
    standing, announced = [], (None, None)
    for entry in _this_game(table):
        match event := entry.event:
            case e.ThrowUndone():
                assert standing.pop().seq == event.throw_seq
            case e.ChampionChanged():
                assert event.previous == announced[0]
                assert (event.player, event.roll_seq) != announced
                announced = (event.player, event.roll_seq)
            case _ if isinstance(event, THROWS):
                standing.append(entry)

    room = table.room
    claims = [(claim.player, claim.roll_seq) for claim in room.claims]
    assert claims == _ranking(standing, room.settings.rules.repeat_top)
    assert announced == (claims[0] if claims else (None, None))
    assert (room.last_throw and room.last_throw.seq) == (standing[-1].seq if standing else None)
    throws = Counter(x.event.player for x in standing if not isinstance(x.event, e.TurnSkipped))
    assert throws == Counter({player.id: player.throws for player in room.players})
    if room.ending and room.ending.reason != "sweep":
        winners = {player.id for player in room.players if player.won["top"]}
        assert winners == set(table.contenders[: room.settings.counts["top"]])


def the_host_can_finish_or_go_on(table):
    trial = _branch(table)
    if trial.room.status == "finished":
        trial.do(c.Rematch())
    trial.do(c.Join("A newcomer"))
    if trial.room.status == "lobby":
        trial.change(stock={"one_red": 1})
        trial.do(c.Start())
    # There is something left to play for.
    assert any(trial.room.left[prize] for prize in LOWER_PRIZES) or not trial.room.claims
    trial.do(c.Skip())
    trial.do(c.End())
    assert trial.room.status == "finished"


def an_undo_would_restore(before, table):
    """`before` is the room as it was before the table's last command, a throw."""
    trial = _branch(table)
    trial.undo()
    assert _the_game_alone(trial.room) == _the_game_alone(before)


def _this_game(table):
    earlier = table.room.earlier_games
    return [record.entry for record in table.log[earlier[-1].version if earlier else 0 :]]


def _ranking(standing, repeat_top):
    tops = [x for x in standing if isinstance(x.event, e.RollRecorded) and x.event.rank is not None]
    best_first = sorted(tops, key=lambda entry: -entry.event.rank)
    counted = {x.event.player: x for x in (tops if repeat_top == "latest" else best_first[::-1])}
    return [(x.event.player, x.seq) for x in best_first if counted[x.event.player] is x]


def _branch(table):
    branch = copy(table)
    branch.log = []
    return branch


def _the_game_alone(room):
    log_position = dict.fromkeys(["version", "hash", "changed_at", "seed", "commitment"])
    return replace(room, turn=replace(room.turn, id=None), **log_position)
