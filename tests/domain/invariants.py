"""What holds after every command. The room is checked against a fresh reading of its log."""

import re
from collections import Counter
from copy import copy

from msgspec.structs import replace

from domain.disputes.other_rules import what_if
from domain.room import commands as c
from domain.room import events as e
from domain.room.free_turns import throws_left
from domain.rules.hands import judge
from domain.rules.prizes import LOWER_PRIZES, PRIZES
from tests.domain.table import kinds

THROWS = (e.RollRecorded, e.ThrowVoided, e.TurnSkipped)

_GOING_ON = (
    "(TurnForfeited )*(ClosingChanged )?(TurnChanged |RoundStarted |GameEnded (PrizeAwarded )*)?"
    "(TimerWoken )?"
)
_AFTER_THE_FIRST_EVENT = re.compile(
    f"(HelperRemoved )*(SeatClaimed )?((PrizeAwarded )*|(PrizeRevoked )*)"
    f"(ClaimChanged )?(ChampionChanged )?{_GOING_ON}"
)
_AFTER_A_CORRECTION = re.compile(
    f"(ClaimChanged )?(PrizeRevoked )*(PrizeAwarded )*(ChampionChanged )?"
    f"(GameReopened )?{_GOING_ON}"
)


def events_come_in_order(events):
    order = (
        _AFTER_A_CORRECTION if kinds(events[:1]) == ["ThrowCorrected"] else _AFTER_THE_FIRST_EVENT
    )
    assert order.fullmatch("".join(f"{kind} " for kind in kinds(events[1:])))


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
    if room.status == "playing" and active and not room.settings.rules.free_turns:
        assert room.turn.player in active
        assert table.log[room.turn.id - 1].entry.event == e.TurnChanged(*table.turn)
    else:
        assert room.turn is None


def the_standing_throws_explain_the_room(table):
    standing, announced = _standing_throws(table), (None, None)
    for entry in _this_game(table):
        if isinstance(event := entry.event, e.ChampionChanged):
            assert event.previous == announced[0]
            assert (event.player, event.roll_seq) != announced
            announced = (event.player, event.roll_seq)

    room = table.room
    claims = [(claim.player, claim.roll_seq) for claim in room.claims]
    assert claims == _ranking(standing, room.settings.rules.repeat_top)
    assert announced == (claims[0] if claims else (None, None))
    assert (room.last_throw and room.last_throw.seq) == (standing[-1].seq if standing else None)
    throws = Counter(x.event.player for x in standing if not isinstance(x.event, e.TurnSkipped))
    assert throws == Counter({player.id: player.throws for player in room.players})
    if room.ending and room.ending.reason != "sweep":
        handed_out = _handed_out(table)
        winners = {p.id for p in room.players if p.won["top"] > handed_out[p.id, "top"]}
        assert winners == set(table.contenders[: room.settings.counts["top"]])


def the_throws_typed_rightly_would_give_the_same(table, rooms):
    """Score the standing throws from the start. `rooms` has the room at each earlier version."""
    room, taken, won = table.room, Counter(), _handed_out(table)
    for entry in _standing_throws(table):
        if isinstance(roll := entry.event, e.RollRecorded):
            counts = rooms[entry.seq - 1].settings.counts
            for prize in judge(roll.dice, room.settings.rules).prizes:
                if taken[prize] < counts[prize]:
                    taken[prize] += 1
                    won[roll.player, prize] += 1

    if not (room.ending and room.ending.reason == "sweep"):
        for player in room.players:
            assert [player.won[x] for x in LOWER_PRIZES] == [
                won[player.id, x] for x in LOWER_PRIZES
            ]


def the_same_rules_would_give_the_same(table, rooms):
    """Two kinds of game are exempt.

    A correction can show that a game should have ended sooner. And seats can change between a sweep
    and its overruling, which `what_if` takes to be immediate.
    """
    room = table.room
    swept = any(x.event == e.GameEnded(room.game, "sweep") for x in _this_game(table))
    overruled = swept and any(isinstance(x.event, e.GameResumed) for x in _this_game(table))
    if room.status == "finished" and not (room.corrections or overruled):
        before = {throw.seq: rooms[throw.seq - 1] for throw in room.throws or ()}
        other = what_if(room, before, room.settings.rules)
        assert (other.changes, other.unthrown) == ({}, [])


def the_game_is_closing_if_and_only_if_the_table_is_done(table):
    room, rules = table.room, table.room.settings.rules
    if room.status == "playing":
        assert bool(room.closing) == _is_done(room)
        assert not (room.closing and rules.closing == "none")
        if room.closing and rules.closing == "until_unbeaten":
            assert room.closing.champion == table.contenders[0] not in room.closing.owed
    elif room.ending and room.ending.reason == "cleared":
        assert _is_done(room) or any(_handed_out(table).values())


def nobody_has_a_turn_that_is_not_theirs(table):
    room = table.room
    if room.turn is None:
        return
    player, round_ = table.turn
    assert player not in room.penalised
    assert round_ <= (room.round_limit or round_)
    free = e.ThrowVoided if room.settings.rules.void_penalty == "none" else ()
    turns = [x.event for x in _standing_throws(table) if not isinstance(x.event, free)]
    for terms in filter(None, (room.closing, room.call)):
        assert terms.owed is None or player in terms.owed
        assert round_ <= (terms.last_round or round_)
        if round_ == terms.last_round:
            assert player in terms.eligible
            assert (player, round_) not in [(turn.player, turn.round) for turn in turns]


def free_turns_keep_to_their_rounds(table):
    room, rules = table.room, table.room.settings.rules
    if not rules.free_turns or room.status != "playing":
        return
    each, seconds = rules.free_turns.throws_each, rules.free_turns.round_seconds
    events = [entry.event for entry in _this_game(table)]
    started = [x.round for x in events if isinstance(x, e.RoundStarted)]
    ended = [x.round for x in events if isinstance(x, e.RoundEnded)]
    assert started == list(range(1, room.round + 1))
    assert ended == (started[:-1] if seconds else [])
    assert bool(room.round_ends_at) == bool(seconds)
    assert room.round <= (room.round_limit or room.round)

    free = e.ThrowVoided if rules.void_penalty == "none" else ()
    thrown = [x.event for x in _standing_throws(table) if not isinstance(x.event, free)]
    used = Counter((x.player, x.round) for x in thrown)
    if each:
        assert max(used.values(), default=0) <= each
        left = [throws_left(room, x) for x in room.players if x.status == "active"]
        assert seconds or not left or any(left), "a round that nothing will end"
        if not (room.closing or room.call):
            seated = [(throws_left(room, x), used[x.id, room.round]) for x in room.seated]
            assert all(left + count == each for left, count in seated)


def the_host_can_finish_or_go_on(table):
    trial = _branch(table)
    if trial.room.status == "finished":
        trial.do(c.Rematch())
    trial.do(c.Join("A newcomer"))
    if trial.room.status == "lobby":
        trial.change(stock={"one_red": 1})
        trial.do(c.Start())
    # There is something left to play for.
    if trial.room.status == "playing":
        assert not _is_done(trial.room) or trial.room.closing
        if not trial.room.settings.rules.free_turns:
            trial.do(c.Skip())
    if trial.room.status == "playing":
        trial.do(c.End())
    assert trial.room.status == "finished"


def an_undo_would_restore(before, table):
    """`before` is the room as it was before the table's last command, a throw."""
    if table.room.round != before.round and before.turn is None:
        return  # Under free turns, a round that is over stays over.
    trial = _branch(table)
    trial.undo()
    assert _the_game_alone(trial.room) == _the_game_alone(before)


def _this_game(table):
    earlier = table.room.earlier_games
    return [record.entry for record in table.log[earlier[-1].version if earlier else 0 :]]


def _standing_throws(table):
    """The entries of this game's throws that weren't undone, as if they had been typed rightly."""
    standing = {}
    for entry in _this_game(table):
        match event := entry.event:
            case e.ThrowUndone():
                assert standing.popitem()[0] == event.throw_seq
            case e.ThrowCorrected():
                typed, rank = (
                    standing[event.throw_seq],
                    judge(event.dice, table.room.settings.rules).rank,
                )
                standing[typed.seq] = replace(
                    typed, event=replace(typed.event, dice=event.dice, rank=rank)
                )
            case _ if isinstance(event, THROWS):
                standing[entry.seq] = entry
    return list(standing.values())


def _handed_out(table):
    counts = Counter()
    for entry in _this_game(table):
        if (
            isinstance(event := entry.event, e.PrizeAwarded | e.PrizeRevoked)
            and event.reason == "host"
        ):
            counts[event.player, event.prize] += event.count * (
                1 if isinstance(event, e.PrizeAwarded) else -1
            )
    return counts


def _is_done(room):
    rules = room.settings.rules
    if room.round_limit_lifted:
        return bool(room.claims)
    has_lower_prize = any(room.settings.counts[prize] for prize in LOWER_PRIZES)
    if (rules.max_rounds or rules.free_turns) and not has_lower_prize:
        return False
    needs_champion = (
        rules.until_champion or rules.closing == "until_unbeaten" or room.resumed_for_champion
    )
    return not any(room.left[x] for x in LOWER_PRIZES) and (bool(room.claims) or not needs_champion)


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
    log_position = dict.fromkeys(
        [
            "version",
            "hash",
            "changed_at",
            "attended_at",
            "seed",
            "commitment",
            "timer_started_at",
            "timed_out_in_a_row",
            "has_ended_before",
        ]
    )
    turn = room.turn and replace(room.turn, id=None, since=None)
    used = +Counter(room.used_this_round)
    return replace(room, turn=turn, used_this_round=used, round_ends_at=None, **log_position)
