"""Rolling, voiding and skipping a turn, and taking one back."""

from collections.abc import Sequence
from itertools import islice

from msgspec.structs import replace

from domain.log.actors import Actor
from domain.messages import Message, say
from domain.refusals import Refusal
from domain.room import commands as c
from domain.room import events as e
from domain.room.claims import as_claim, claims_after, title_change
from domain.room.decide.gifts import prize_changes, require_held, revoke
from domain.room.decide.progress import after_turn, closing_after_a_sweep, play_on
from domain.room.decide.registry import handles, recovers
from domain.room.decide.turns import guarded_turn
from domain.room.evolve import foresee
from domain.room.scoring import claiming_roll, score
from domain.room.state import Place, Room
from domain.rules.fair_dice import derive_dice
from domain.rules.prizes import add
from domain.text import recorded_text


@handles(by="who_rolls", helpers="scorer", during=("playing",))
def roll(room: Room, command: c.RollOnline | c.RollReal, actor: Actor) -> list[e.Event]:
    if isinstance(command, c.RollOnline):
        if room.settings.dice_mode == "real":
            raise Refusal(
                "wrong_dice_mode", say("This room uses real dice. Type in the six you threw.")
            )
        proof = command.proof
        dice = derive_dice(bytes.fromhex(proof.seed), proof.entropy)
    else:
        _require_real_dice(room, say("they can't be typed in"))
        proof, dice = None, command.dice
    turn = guarded_turn(room, command, actor)

    rules, left, seq = room.settings.rules, room.left, room.version + 1
    scored = score(seq, dice, rules, left)
    recorded = e.RollRecorded(
        player=turn.player,
        round=turn.round,
        dice=dice,
        source="online" if proof else "real",
        hand=scored.hand,
        rank=scored.rank,
        won=scored.won,
        missed=scored.missed,
        proof=proof,
    )
    events: list[e.Event] = [recorded]
    taken = room.taken
    for prize in scored.won:
        events.append(e.PrizeAwarded(turn.player, prize, 1, seq, "roll"))
        taken = add(taken, prize, 1)
    claims = claims_after(room.claims, turn.player, scored, rules)
    events += title_change(room.claims, claims)
    # A roll is the hot path, so `foresee` is used only where the count of throws can end a round.
    after = foresee(room, events) if rules.free_turns else replace(room, taken=taken, claims=claims)

    if scored.hand in rules.sweeps:
        swept = [
            e.PrizeAwarded(turn.player, p, n, seq, "sweep") for p, n in after.left.items() if n > 0
        ]
        return [
            *events,
            *closing_after_a_sweep(after, turn),
            e.GameEnded(room.game, "sweep"),
            *swept,
        ]
    return [*events, *after_turn(after, turn)]


@recovers
def _recover_roll(first: e.RollRecorded, events: Sequence[e.Event]) -> c.RollOnline | c.RollReal:
    if first.proof:
        return c.RollOnline(first.proof, player=first.player)
    return c.RollReal(first.dice, player=first.player)


@handles(by="who_rolls", helpers="scorer", during=("playing",))
def void(room: Room, command: c.Void, actor: Actor) -> list[e.Event]:
    _require_real_dice(room, say("they never leave the bowl"))
    turn = guarded_turn(room, command, actor)
    voided = e.ThrowVoided(turn.player, turn.round, command.note)
    if room.settings.rules.void_penalty == "none":
        return [voided, e.TurnChanged(turn.player, turn.round)] if room.turn else [voided]
    return [voided, *after_turn(foresee(room, [voided]), turn)]


@recovers
def _recover_void(first: e.ThrowVoided, events: Sequence[e.Event]) -> c.Void:
    return c.Void(recorded_text(first.note), player=first.player)


def _has_no_turns(room: Room, command: c.Skip) -> Message | None:
    if room.settings.rules.free_turns:
        return say("Free turns have no turn to skip. A player who won't throw can step away.")
    return None


@handles(by="own_turn", helpers="scorer", during=("playing",), unless=_has_no_turns)
def skip(room: Room, command: c.Skip, actor: Actor) -> list[e.Event]:
    turn = guarded_turn(room, command, actor)
    return [e.TurnSkipped(turn.player, turn.round), *after_turn(room, turn)]


@recovers
def _recover_skip(first: e.TurnSkipped, events: Sequence[e.Event]) -> c.Skip:
    return c.Skip(player=first.player)


def _ended_by_host(room: Room, command: c.Undo) -> Message | None:
    if room.ending and room.ending.reason == "host" and not room.ending.after_round:
        return say("The host ended this game. Resume it first, then undo.")
    return None


@handles(
    by="host",
    helpers="scorer",
    during=("playing", "finished"),
    unless=_ended_by_host,
    puts_into_play=True,
)
def undo(room: Room, command: c.Undo, actor: Actor) -> list[e.Event]:
    throw = room.last_throw
    if throw is None:
        raise Refusal("nothing_to_undo", say("There is no throw left to take back in this game."))
    roll = room.scored(throw)
    won = [
        e.PrizeAwarded(throw.player, x, 1, throw.seq, "roll") for x in (roll.won if roll else ())
    ]
    revocations = revoke([*won, *room.ending_awards])
    require_held(room, prize_changes(revocations))
    if command.throw_seq != throw.seq:
        raise Refusal("stale_turn", say("That is not the latest throw. Look at the table again."))
    events: list[e.Event] = [e.ThrowUndone(throw.seq, command.note), *revocations]
    if (
        room.corrections
    ):  # The claim that the thrower had at the time may have been corrected since.
        claim = claiming_roll(room, throw.player, islice(room.throws or (), 1, None))
        if as_claim(throw.player, claim) != throw.before.claim:
            events.append(e.ClaimChanged(throw.player, claim))
    events += title_change(room.claims, foresee(room, events).claims)
    return play_on(room, events, Place(throw.player, throw.round), throw.before.closing)


@recovers
def _recover_undo(first: e.ThrowUndone, events: Sequence[e.Event]) -> c.Undo:
    return c.Undo(first.throw_seq, recorded_text(first.note))


def _require_real_dice(room: Room, consequence: Message) -> None:
    if room.settings.dice_mode == "online":
        raise Refusal(
            "wrong_dice_mode",
            say(
                "This room uses online dice, so {consequence}. The host can switch to real dice.",
                consequence=consequence,
            ),
        )
