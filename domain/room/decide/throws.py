"""Rolling, voiding and skipping a turn, and taking one back."""

from collections.abc import Sequence

from domain.refusals import Refusal
from domain.room import commands as c
from domain.room import events as e
from domain.room.claims import Claims, claims_after
from domain.room.decide.endings import end_game, is_cleared, revoke
from domain.room.decide.handlers import handles, recovers
from domain.room.decide.turns import guarded_turn, pass_turn, turn_from
from domain.room.state import Place, Room
from domain.rules.fair_dice import derive_dice
from domain.rules.hands import judge
from domain.rules.prizes import add
from domain.text import recorded_text


@handles(by="who_rolls", during=("playing",))
def roll(room: Room, command: c.RollOnline | c.RollReal, actor: c.Actor) -> list[e.Event]:
    if isinstance(command, c.RollOnline):
        if room.settings.dice_mode == "real":
            raise Refusal("wrong_dice_mode", "This room uses real dice. Type in the six you threw.")
        proof = command.proof
        dice = derive_dice(bytes.fromhex(proof.seed), proof.entropy)
    else:
        _require_real_dice(room, "they can't be typed in")
        proof, dice = None, command.dice
    turn = guarded_turn(room, command, actor)

    rules, left, seq = room.settings.rules, room.left, room.version + 1
    judgement = judge(dice, rules)
    recorded = e.RollRecorded(
        player=turn.player,
        round=turn.round,
        dice=dice,
        source="online" if proof else "real",
        hand=judgement.hand,
        rank=judgement.rank,
        won=tuple(prize for prize in judgement.prizes if left[prize]),
        missed=tuple(prize for prize in judgement.prizes if not left[prize]),
        proof=proof,
    )
    events: list[e.Event] = [recorded]
    for prize in recorded.won:
        events.append(e.PrizeAwarded(turn.player, prize, 1, seq, "roll"))
        left = add(left, prize, -1)
    claims = claims_after(room.claims, recorded, seq, rules)
    events += _title_change(room.claims, claims)

    if recorded.hand in rules.sweeps:
        swept = [e.PrizeAwarded(turn.player, p, n, seq, "sweep") for p, n in left.items() if n]
        return [*events, e.GameEnded(room.game, "sweep"), *swept]
    if is_cleared(room, left, claims):
        return [*events, *end_game(room, "cleared", claims)]
    return [*events, pass_turn(room.players, turn)]


@recovers
def _recover_roll(first: e.RollRecorded, events: Sequence[e.Event]) -> c.Command:
    if first.proof:
        return c.RollOnline(first.proof, player=first.player)
    return c.RollReal(first.dice, player=first.player)


@handles(by="who_rolls", during=("playing",))
def void(room: Room, command: c.Void, actor: c.Actor) -> list[e.Event]:
    _require_real_dice(room, "they never leave the bowl")
    turn = guarded_turn(room, command, actor)
    return [e.ThrowVoided(turn.player, turn.round, command.note), pass_turn(room.players, turn)]


@recovers
def _recover_void(first: e.ThrowVoided, events: Sequence[e.Event]) -> c.Command:
    return c.Void(recorded_text(first.note), player=first.player)


@handles(by="own_turn", during=("playing",))
def skip(room: Room, command: c.Skip, actor: c.Actor) -> list[e.Event]:
    turn = guarded_turn(room, command, actor)
    return [e.TurnSkipped(turn.player, turn.round), pass_turn(room.players, turn)]


@recovers
def _recover_skip(first: e.TurnSkipped, events: Sequence[e.Event]) -> c.Command:
    return c.Skip(player=first.player)


def _ended_by_host(room: Room, command: c.Undo) -> str | None:
    if room.ending and room.ending.reason == "host":
        return "The host ended this game. Resume it first, then undo."
    return None


@handles(by="host", during=("playing", "finished"), unless=_ended_by_host)
def undo(room: Room, command: c.Undo, actor: c.Actor) -> list[e.Event]:
    throw = room.last_throw
    if throw is None:
        raise Refusal("nothing_to_undo", "There is no throw left to take back in this game.")
    awards = [e.PrizeAwarded(throw.player, prize, 1, throw.seq, "roll") for prize in throw.won]
    revocations = revoke(room, [*awards, *(room.ending.awards if room.ending else ())])
    if command.throw_seq != throw.seq:
        raise Refusal("stale_turn", "That is not the latest throw. Look at the table again.")
    return [
        e.ThrowUndone(throw.seq, command.note),
        *revocations,
        *_title_change(room.claims, throw.claims_before),
        turn_from(room.players, Place(throw.player, throw.round)),
    ]


@recovers
def _recover_undo(first: e.ThrowUndone, events: Sequence[e.Event]) -> c.Command:
    return c.Undo(first.throw_seq, recorded_text(first.note))


def _require_real_dice(room: Room, consequence: str) -> None:
    if room.settings.dice_mode == "online":
        raise Refusal(
            "wrong_dice_mode",
            f"This room uses online dice, so {consequence}. The host can switch to real dice.",
        )


def _title_change(before: Claims, after: Claims) -> list[e.Event]:
    if before[:1] == after[:1]:
        return []
    previous = before[0].player if before else None
    if not after:
        return [e.ChampionChanged(None, None, previous)]
    return [e.ChampionChanged(after[0].player, after[0].roll_seq, previous)]
