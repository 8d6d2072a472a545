"""Ending a game, and taking an ending back."""

from collections import Counter
from collections.abc import Sequence

from domain.refusals import Refusal
from domain.room import commands as c
from domain.room import events as e
from domain.room.claims import Claims
from domain.room.decide.gifts import prize_name
from domain.room.decide.handlers import handles, recovers
from domain.room.decide.turns import turn_from
from domain.room.state import Room
from domain.rules.prizes import Prize, Tally, add, has_lower_prize


def is_cleared(room: Room, left: Tally, claims: Claims) -> bool:
    needs_champion = room.settings.rules.until_champion or room.resumed_for_champion
    return not has_lower_prize(left) and (bool(claims) or not needs_champion)


def end_game(room: Room, reason: e.EndReason, claims: Claims) -> list[e.Event]:
    """End the game with the top prizes going to the contenders, in rank order."""
    winners = claims[: room.settings.prizes["top"].count]
    return [
        e.GameEnded(room.game, reason),
        *(e.PrizeAwarded(claim.player, "top", 1, claim.roll_seq, "ranking") for claim in winners),
    ]


@handles(by="host", during=("playing",), in_full_log=True)
def end_early(room: Room, command: c.End, actor: c.Actor) -> list[e.Event]:
    return end_game(room, "host", room.claims)


@recovers
def _recover_end(first: e.GameEnded, events: Sequence[e.Event]) -> c.Command:
    return c.End()


@handles(by="host", during=("finished",))
def resume(room: Room, command: c.Resume, actor: c.Actor) -> list[e.Event]:
    ending = room.ending
    assert ending
    if ending.reason == "cleared" and room.claims:
        raise Refusal(
            "nothing_to_resume",
            "The table is cleared and there is a champion. Undo the last throw, or play a rematch.",
        )
    events = [
        e.GameResumed(room.game, until_champion=ending.reason == "cleared"),
        *revoke(room, ending.awards),
    ]
    left = room.left
    for award in ending.awards:
        left = add(left, award.prize, award.count)
    if ending.reason == "sweep" and is_cleared(room, left, room.claims):
        return [*events, *end_game(room, "cleared", room.claims)]
    return [*events, turn_from(room.players, ending.resume_from)]


@recovers
def _recover_resume(first: e.GameResumed, events: Sequence[e.Event]) -> c.Command:
    return c.Resume()


def revoke(room: Room, awards: Sequence[e.PrizeAwarded]) -> list[e.Event]:
    """Revoke awards, newest first. Refuses if a winner has since given the prize away."""
    owed: Counter[tuple[e.PlayerId, Prize]] = Counter()
    for award in awards:
        owed[award.player, award.prize] += award.count
    for (player_id, prize), count in owed.items():
        winner = room.player(player_id)
        if winner.holds[prize] < count:
            raise Refusal(
                "prize_not_held",
                f"That would take {prize_name(room, prize)} back from {winner.name}, "
                "who has given it away. Record it as given back first.",
            )
    return [
        e.PrizeRevoked(award.player, award.prize, award.count, award.roll_seq, award.reason)
        for award in reversed(awards)
    ]
