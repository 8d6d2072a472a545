"""Ending a game, handing out what is left, and taking an ending back."""

from collections.abc import Sequence
from typing import Final

from msgspec.structs import replace

from domain.log.actors import Actor
from domain.log.registry import not_a_first_event
from domain.messages import Message, say, sentences
from domain.refusals import Refusal, invalid
from domain.room import commands as c
from domain.room import events as e
from domain.room.decide.gifts import prize_changes, prize_name, require_held, revoke
from domain.room.decide.progress import end_game, is_done, play_on, play_on_from_here
from domain.room.decide.registry import handles, recovers
from domain.room.decide.turns import named_player
from domain.room.evolve import foresee
from domain.room.state import Room
from domain.text import recorded_text

# A resume takes them all back in one command, whose length must be bounded.
MAX_HAND_OUTS: Final = 200


@handles(by="host", during=("playing",), in_full_log=True)
def end_early(room: Room, command: c.End, actor: Actor) -> list[e.Event]:
    return end_game(room, "host")


@recovers
def _recover_end(first: e.GameEnded, events: Sequence[e.Event]) -> c.End:
    return c.End()


@handles(by="host", during=("playing",))
def call_last_round(room: Room, command: c.CallLastRound, actor: Actor) -> list[e.Event]:
    return [] if room.call else play_on_from_here(room, [e.LastRoundCalled(room.round)])


@recovers
def _recover_call(first: e.LastRoundCalled, events: Sequence[e.Event]) -> c.CallLastRound:
    return c.CallLastRound()


def _still_playing(room: Room, command: c.Resume) -> Message | None:
    if room.status == "playing" and not room.call:
        return say("That can't be done while the game is being played.")
    return None


@handles(by="host", during=("playing", "finished"), unless=_still_playing, puts_into_play=True)
def resume(room: Room, command: c.Resume, actor: Actor) -> list[e.Event]:
    ending = room.ending
    if ending is None:
        return [e.LastRoundCancelled()]
    revocations = revoke(room.ending_awards)
    for_champion = ending.reason in ("cleared", "rounds")
    if room.banquet and ending.reason == "cleared":
        # After a banquet's stop, a correction can leave a table finished that is no longer done.
        for_champion = is_done(foresee(room, revocations))
    if for_champion and room.claims:
        why = say("The table is cleared and there is a champion.")
        if ending.reason == "rounds":
            why = say("The last round is over and there is a champion.")
        raise Refusal(
            "nothing_to_resume", sentences(why, say("Undo the last throw, or play a rematch."))
        )
    require_held(room, prize_changes(revocations))
    resumed = e.GameResumed(room.game, for_champion, lifts_round_limit=ending.reason == "rounds")
    events = play_on(room, [resumed, *revocations], ending.resume_from, room.closing)
    if for_champion and any(isinstance(event, e.GameEnded) for event in events):
        # The table was cleared as the last round ended, and there is no playing on within the
        # limit.
        resumed = replace(resumed, lifts_round_limit=True)
        return play_on(room, [resumed, *revocations], ending.resume_from, room.closing)
    return events


@recovers
def _recover_resume(
    first: e.GameResumed | e.LastRoundCancelled, events: Sequence[e.Event]
) -> c.Resume:
    return c.Resume()


def _not_over(room: Room, command: c.HandOut) -> Message | None:
    return None if room.ending else say("What is left can be handed out once the game is over.")


@handles(by="host", unless=_not_over)
def hand_out(room: Room, command: c.HandOut, actor: Actor) -> list[e.Event]:
    player = named_player(room, command.player, "/player")
    if command.count < 1:
        raise invalid("/count", say("Hand out at least one prize."))
    if room.ending and sum(x.reason == "host" for x in room.ending.awards) >= MAX_HAND_OUTS:
        raise Refusal(
            "log_full",
            say(
                "A game can have {limit} hand-outs. Give out the rest without recording them.",
                limit=MAX_HAND_OUTS,
            ),
        )
    if (left := room.left[command.prize]) < command.count:
        raise Refusal(
            "stock_conflict",
            say(
                "The table has {left} of {prize} left, so {count} can't be handed out.",
                left=left,
                prize=prize_name(room, command.prize),
                count=command.count,
            ),
        )
    return [e.PrizeAwarded(player.id, command.prize, command.count, 0, "host", command.note)]


@recovers
def _recover_hand_out(first: e.PrizeAwarded, events: Sequence[e.Event]) -> c.HandOut:
    if first.reason != "host":
        raise not_a_first_event()
    return c.HandOut(first.player, first.prize, first.count, recorded_text(first.note))
