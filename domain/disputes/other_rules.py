"""A game's throws under other house rules, for "under our rules I would have won"."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from domain.log.actors import HOST
from domain.log.decider import Command
from domain.room import commands as c
from domain.room import events as e
from domain.room.decide import REGISTRY
from domain.room.decide.gifts import PrizeCounts
from domain.room.decide.progress import after_turn, ending_before, play_on
from domain.room.entries import Record
from domain.room.evolve import evolve, foresee
from domain.room.free_turns import throws_left
from domain.room.state import Player, Room, Turn
from domain.room.throw_stack import Throw
from domain.rules.prizes import PRIZES
from domain.rules.switches import Rules


class WhatIf(NamedTuple):
    room: Room  # as the other rules leave it
    changes: PrizeCounts  # in what the throws won, leaving out gifts and the host's hand-outs
    last_throw_seq: int | None  # the last that would have been thrown
    unthrown: list[int]  # the seqs of those that wouldn't


def started_games(records: Iterable[Record], after: int) -> tuple[list[Room], dict[int, Room]]:
    """Return each game played after a seq, as it was left, and `before_throws` for `what_if`."""
    room, games, before = None, {}, {}
    for record in records:
        if room:
            before[record.entry.seq] = room
        room = evolve(room, record)
        if record.entry.seq > after and room.status != "lobby":
            games[room.game] = room
    return list(games.values()), before


def what_if(game: Room, before_throws: Mapping[int, Room], rules: Rules) -> WhatIf:
    """Decide a game's standing throws again, each by the same player, under other rules.

    `before_throws` has the room just before each throw's seq, for the seats at that time.
    """
    # These change who throws next, and here that is fixed.
    played = game.settings.rules
    rules = replace(rules, void_penalty=played.void_penalty, free_turns=played.free_turns)
    room = _at_the_start(game, rules)
    last_throw_seq, unthrown = None, []
    for throw in reversed(list(game.throws or ())):
        room = _with_seats_and_stock(_in_round(room, throw.round), before_throws[throw.seq])
        if not _may_throw(room, throw.player):
            unthrown.append(throw.seq)
        else:
            room, last_throw_seq = _throw_again(room, game, throw), throw.seq
    room = _finish_as_far_as(_with_seats_and_stock(room, _as_it_ended(game)), game)

    changes = _won(room)
    changes.subtract(_won(game))
    changes.update(_handed_out(game))
    return WhatIf(
        room, Counter({key: n for key, n in changes.items() if n}), last_throw_seq, unthrown
    )


def _may_throw(room: Room, player: e.PlayerId) -> bool:
    if room.status == "finished" or throws_left(room, room.player(player)) == 0:
        return False
    return room.closing is None or room.closing.owed is None or player in room.closing.owed


def _in_round(room: Room, round_: int) -> Room:
    """Under free turns, the rounds ended when they really did, and the game may have with them."""
    while room.settings.rules.free_turns and room.status == "playing" and room.round < round_:
        ending = ending_before(room.round + 1, room, room.closing)
        events: list[e.Event] = (
            [ending, *room.ranking_awards] if ending else [e.RoundStarted(room.round + 1)]
        )
        room = foresee(room, events)
    return room


def _at_the_start(game: Room, rules: Rules) -> Room:
    """The host's resumes stand: they asked for play to go on, under any rules."""
    return replace(
        foresee(game, [e.RematchOpened(game.game), e.GameStarted(game.game)]),
        players=(),
        settings=replace(game.settings, rules=rules, dice_mode="either"),
        resumed_for_champion=game.resumed_for_champion,
        round_limit_lifted=game.round_limit_lifted,
    )


def _with_seats_and_stock(room: Room, real: Room) -> Room:
    """Take over the real game's seats and prize counts, as they were at some point."""
    if room.status == "finished":
        return room
    known = {player.id: player for player in room.players}
    players = [
        replace(known.pop(p.id, Player(p.id, p.name, p.status)), name=p.name, status=p.status)
        for p in real.players
    ]
    players += [replace(gone, status="left") for gone in known.values()]
    settings = replace(room.settings, prizes=real.settings.prizes)
    return replace(room, players=tuple(players), settings=settings)


def _as_it_ended(game: Room) -> Room:
    """Someone whose departure ended the game may have come back since, or others have gone."""
    if game.ending is None:
        return game
    active = game.ending.active
    players = [replace(p, status="active" if p.id in active else "away") for p in game.players]
    return replace(game, players=tuple(players))


def _finish_as_far_as(room: Room, game: Room) -> Room:
    """Follow the real game from its last throw to its end, which may have come without a throw."""
    ending = game.ending
    if ending is None:
        return _in_round(room, game.round)
    room = _in_round(room, ending.after_round + 1 if ending.after_round else game.round)
    if ending.after_round and room.status == "playing" and not room.settings.rules.free_turns:
        room = foresee(room, play_on(room, [], ending.resume_from, room.closing))
    while room.turn and room.closing and room.player(room.turn.player).status != "active":
        room = foresee(room, after_turn(room, room.turn, thrown=False))
    if ending.reason == "host" and room.status == "playing":
        return _carry_out(room, c.End())
    return room


def _throw_again(room: Room, game: Room, throw: Throw) -> Room:
    # ScoredRoll and Claim then name each throw by its real seq.
    turn = None if room.settings.rules.free_turns else Turn(0, throw.player, throw.round)
    room = replace(room, version=throw.seq - 1, turn=turn, round=throw.round)
    roll = game.scored(throw)
    if roll is None:
        return _carry_out(room, (c.Void if throw.kind == "void" else c.Skip)(player=throw.player))
    room = _carry_out(room, c.RollReal(roll.dice, player=throw.player))
    ended_by_it = game.ending and game.ending.reason == "sweep" and throw is game.last_throw
    overruled = roll.hand in game.settings.rules.sweeps and not ended_by_it
    if overruled and room.ending and room.ending.reason == "sweep":
        return _carry_out(room, c.Resume())
    return room


def _carry_out(room: Room, command: Command) -> Room:
    return foresee(room, REGISTRY.handlers[type(command)].decide(room, command, HOST))


def _won(room: Room) -> PrizeCounts:
    return Counter({(p.id, prize): p.won[prize] for p in room.players for prize in PRIZES})


def _handed_out(game: Room) -> PrizeCounts:
    counts: PrizeCounts = Counter()
    for award in game.ending_awards:
        counts[award.player, award.prize] += award.count if award.reason == "host" else 0
    return counts
