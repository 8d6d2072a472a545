"""Correcting the dice of an old throw. Every later throw stands, and is scored again."""

from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from typing import Final

from domain.log.actors import Actor
from domain.messages import Message, say
from domain.refusals import Refusal
from domain.room import commands as c
from domain.room import events as e
from domain.room.claims import title_change
from domain.room.decide.admission import why_not_put_into_play
from domain.room.decide.gifts import PrizeCounts, prize_changes, prize_name, require_held, revoke
from domain.room.decide.progress import is_done, play_on, play_on_from_here
from domain.room.decide.registry import handles, recovers
from domain.room.evolve import foresee
from domain.room.scoring import claiming_roll, rescore
from domain.room.state import Place, Room
from domain.room.throw_stack import Throw
from domain.rules.hands import judge
from domain.text import recorded_text

# Each costs a pass over the game's throws, both when it is made and when the log is verified.
MAX_CORRECTIONS: Final = 200


@handles(by="host", helpers="scorer")
def correct(room: Room, command: c.Correct, actor: Actor) -> list[e.Event]:
    throws = _throws_since(room, command.throw_seq)
    if not _changes_the_dice(room, throws[0], command):
        return []
    rescored = rescore(room, throws, command.dice)
    thrower = throws[0].player
    events: list[e.Event] = [
        e.ThrowCorrected(command.throw_seq, thrower, command.dice, command.note, tuple(rescored))
    ]
    corrected = foresee(room, events)
    claim = claiming_roll(corrected, thrower, room.throws or ())
    if claim != claiming_roll(room, thrower, room.throws or ()):
        events.append(e.ClaimChanged(thrower, claim))

    won = _won_by_rolls(room, throws, rescored)
    if room.ending:
        events = _amend_ending(room, events, won, may_reopen=not why_not_put_into_play(room, actor))
    else:
        events = play_on_from_here(room, [*events, *_net_difference(room, events, won)])
    for prize, left in foresee(room, events).left.items():
        if left < 0:
            raise Refusal(
                "stock_conflict",
                say(
                    "Players would then have won more of {prize} than the game is now played "
                    "for. Raise its count first.",
                    prize=prize_name(room, prize),
                ),
            )
    require_held(room, prize_changes(events))
    return events


@recovers
def _recover_correction(first: e.ThrowCorrected, events: Sequence[e.Event]) -> c.Correct:
    return c.Correct(first.throw_seq, first.dice, recorded_text(first.note))


def _throws_since(room: Room, throw_seq: int) -> list[Throw]:
    """Return the throw at a seq and all that stand after it, oldest first."""
    if room.earlier_games and throw_seq <= room.earlier_games[-1].version:
        raise _cannot_correct(say("That was in an earlier game. Record a gift instead."))
    throws = list(takewhile(lambda throw: throw.seq >= throw_seq, room.throws or ()))
    if not throws or throws[-1].seq != throw_seq:
        raise _cannot_correct(
            say("There is no such throw, or it has been undone. Choose one that stands.")
        )
    return throws[::-1]


def _changes_the_dice(room: Room, throw: Throw, command: c.Correct) -> bool:
    """Raises a Refusal for a throw that can't be corrected."""
    roll, rules = room.scored(throw), room.settings.rules
    if roll is None:
        void = say("That was a void, and has no dice to correct.")
        skip = say("That was a skip, and has no dice to correct.")
        raise _cannot_correct(void if throw.kind == "void" else skip)
    if throw.kind == "online":
        raise _cannot_correct(
            say("Those were online dice. Only dice that were typed in can be corrected.")
        )
    if roll.dice == command.dice:
        return False
    if roll.hand in rules.sweeps or (room.ending and room.ending.reason == "sweep"):
        raise _cannot_correct(say("The table was swept. Undo back to that throw instead."))
    if judge(command.dice, rules).hand in rules.sweeps:
        raise _cannot_correct(
            say("Those dice would sweep the table. Undo back to that throw instead.")
        )
    if room.corrections >= MAX_CORRECTIONS:
        raise _cannot_correct(
            say(
                "A game can have {limit} corrections. Record a gift instead.", limit=MAX_CORRECTIONS
            )
        )
    return True


def _cannot_correct(reason: Message) -> Refusal:
    return Refusal("cannot_correct", reason)


def _won_by_rolls(
    room: Room, throws: Sequence[Throw], rescored: Sequence[e.ScoredRoll]
) -> PrizeCounts:
    """Return how many more, or fewer, of each lower prize each player has now won."""
    by_seq = {throw.seq: throw for throw in throws}
    won: PrizeCounts = Counter()
    for roll in rescored:
        throw = by_seq[roll.roll_seq]
        before = room.scored(throw)
        assert before
        won.update((throw.player, prize) for prize in roll.won)
        won.subtract((throw.player, prize) for prize in before.won)
    return won


def _amend_ending(
    room: Room, events: list[e.Event], won: PrizeCounts, *, may_reopen: bool
) -> list[e.Event]:
    """For a finished game. It reopens only if it had been cleared, and now hasn't."""
    assert room.ending
    assert room.last_throw
    hand_outs = room.ending.awards
    won.subtract((award.player, "top") for award in room.ranking_awards)
    without_ending = [*events, *revoke(hand_outs), *_net_difference(room, events, won)]
    corrected = foresee(room, without_ending)
    new_champion = [x.player for x in room.claims[:1]] != [x.player for x in corrected.claims[:1]]
    restarts = new_champion and room.settings.rules.closing == "until_unbeaten"
    if may_reopen and room.ending.reason == "cleared" and (restarts or not is_done(corrected)):
        place = Place(room.last_throw.player, room.last_throw.round, past=True)
        return play_on(room, [*without_ending, e.GameReopened(room.game)], place, None)

    won.update((award.player, "top") for award in corrected.ranking_awards)
    difference = _net_difference(room, events, won)
    return [*events, *_hand_outs_to_revoke(foresee(room, [*events, *difference])), *difference]


def _net_difference(room: Room, events: Sequence[e.Event], won: PrizeCounts) -> list[e.Event]:
    """Return the prizes to take back, then those to award, then any change of champion."""
    correction = events[0]
    assert isinstance(correction, e.ThrowCorrected)
    seq = correction.throw_seq
    return [
        *(
            e.PrizeRevoked(*key, -count, seq, "correction")
            for key, count in won.items()
            if count < 0
        ),
        *(
            e.PrizeAwarded(*key, count, seq, "correction")
            for key, count in won.items()
            if count > 0
        ),
        *title_change(room.claims, foresee(room, events).claims),
    ]


def _hand_outs_to_revoke(room: Room) -> list[e.Event]:
    """Take back as many of the host's hand-outs as the table is now short of, newest first."""
    assert room.ending
    short = {prize: -left for prize, left in room.left.items()}
    revocations: list[e.Event] = []
    for award in reversed(room.ending.awards):
        if (count := min(award.count, short[award.prize])) > 0:
            short[award.prize] -= count
            revocations.append(e.PrizeRevoked(award.player, award.prize, count, 0, "host"))
    return revocations
