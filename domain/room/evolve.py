"""State from events.

Nothing here judges dice or works out whose turn is next, so no later change to the rules can
rescore an old game. Applying an event takes the same time however long the log is.
"""

from collections.abc import Iterable
from typing import Any, Final, assert_never

from msgspec.structs import fields, replace

from domain.log import entries
from domain.log.actors import CLOCK
from domain.log.holders import HelperAdded, HelperRemoved, HelperRenamed, HostTokenReplaced, Origin
from domain.log.instants import add_seconds
from domain.room import events as e
from domain.room import orders as o
from domain.room.claims import as_claim, claim_of, claims_after, with_claim
from domain.room.entries import Entry, Record
from domain.room.orders import Membership
from domain.room.state import EarlierGame, Ending, Place, Player, Room, Turn
from domain.room.throw_stack import BeforeThrow, Throw, ThrowKind, pop, push
from domain.rules.prizes import Prize, add

# Room's fields from `status` on describe one game, and a rematch resets them to their defaults.
_NEW_GAME: Final = {
    field.name: field.default_factory() if callable(field.default_factory) else field.default
    for field in fields(Room)[Room.__struct_fields__.index("status") :]
}


def foresee(room: Room, events: Iterable[e.Event]) -> Room:
    """Apply events that aren't entries yet, to see what they lead to. Nothing is hashed."""
    for event in events:
        seq = room.version + 1
        entry = Entry(seq, seq, room.changed_at, "", room.revision, event, room.hash)
        room = evolve(room, entries.Record(entry, b""))
    return room


# Twice what a table seats, so that guests who join and leave again and again can't fill memory.
_MOST_DEPARTED: Final = 200


def evolve(room: Room | None, record: Record) -> Room:
    entry = record.entry
    if room is None:
        return _open(entry)
    if entry.actor == CLOCK or room.timed_out_in_a_row:
        room = _count_timeouts(room, entry)
    attended = entry.actor != CLOCK or isinstance(entry.event, (o.OrderTaken, e.TimerRestarted))
    return replace(
        _apply(room, record),
        attended_at=entry.at if attended else room.attended_at,
        version=entry.seq,
        hash=entry.hash,
        revision=entry.revision,
        changed_at=entry.at,
    )


def _open(entry: Entry) -> Room:
    if not isinstance(entry.event, e.RoomOpened):
        raise ValueError("A log starts with RoomOpened.")
    return Room(
        id=entry.event.id,
        version=entry.seq,
        hash=entry.hash,
        revision=entry.revision,
        created_at=entry.at,
        changed_at=entry.at,
        attended_at=entry.at,
        settings=entry.event.settings,
        host_token=Origin(entry.at, ""),
        seed=Origin(entry.at, ""),
        commitment=entry.event.commitment,
        banquet=Membership.of(entry.event.banquet) if entry.event.banquet else None,
    )


def _count_timeouts(room: Room, entry: Entry) -> Room:
    if entry.actor != CLOCK:
        return replace(room, timed_out_in_a_row=frozenset())
    if isinstance(entry.event, e.RollRecorded | e.TurnSkipped | e.PlayerChanged):
        return replace(room, timed_out_in_a_row=room.timed_out_in_a_row | {entry.event.player})
    return room


def _apply(room: Room, record: Record) -> Room:
    entry = record.entry
    match event := entry.event:
        case e.TurnChanged():
            turn = Turn(entry.seq, event.player, event.round, entry.at) if event.player else None
            return replace(room, turn=turn, round=event.round)
        case e.RoundStarted():
            return _start_round(room, event.round, entry.at)
        case e.RoundEnded():
            return replace(room, round_timed_out=True)
        case e.RollRecorded():
            return _roll(room, record, event)
        case e.PrizeAwarded():
            room = _take_from_table(room, event.player, event.prize, event.count)
            if (ending := room.ending) and event.reason in ("sweep", "host"):
                return replace(room, ending=replace(ending, awards=(*ending.awards, event)))
            return room
        case e.PrizeRevoked():
            room = _take_from_table(room, event.player, event.prize, -event.count)
            return _forget_hand_out(room, event) if event.reason == "host" else room
        case e.ThrowVoided():
            room = _push_throw(room, record, event, "void")
            if room.settings.rules.void_penalty == "next_turn_too":
                return replace(room, penalties={**room.penalties, event.player: None})
            return room
        case e.TurnSkipped():
            return _push_throw(room, record, event, "skip")
        case e.TurnForfeited():
            return replace(room, penalties={**room.penalties, event.player: event.round})
        case e.ThrowCorrected():
            rescored = {**room.rescored, **{roll.roll_seq: roll for roll in event.rescored}}
            return replace(room, rescored=rescored, corrections=room.corrections + 1)
        case e.ClaimChanged():
            claim = as_claim(event.player, event.roll)
            return replace(room, claims=with_claim(room.claims, event.player, claim))
        case e.ThrowUndone():
            return _pop_throw(_reopen(room, entry.at) if room.ending else room)
        case e.ChampionChanged():
            return room  # Only informs subscribers. An earlier event has updated the claims.
        case e.PrizeGiven():
            room = _apply_gift(room, event.giver, event.prize, -event.count)
            return _apply_gift(room, event.receiver, event.prize, event.count)
        case e.PlayerJoined():
            return replace(
                room, players=(*room.players, Player.of(event)), ever_joined=room.ever_joined + 1
            )
        case e.PlayerChanged():
            return _change(
                room,
                event.player,
                name=event.name,
                status=event.status,
                ref=event.ref,
                group=event.group,
                metadata=event.metadata,
                left_out=room.player(event.player).left_out and event.status == "away",
            )
        case e.ArrivalChanged():
            return _change(room, event.player, ticked=event.ticked)
        case e.PlayerLeftOut():
            return _change(room, event.player, status="away", left_out=True)
        case e.PlayerLeft():
            return _leave(room, room.player(event.player))
        case e.PlayerReturned():
            return _change(room, event.player, status="active")
        case HelperAdded() | HelperRemoved() | HelperRenamed() | HostTokenReplaced():
            return room.with_holders_changed(event, entry)
        case e.TimerRestarted(reason="still_playing"):
            return room  # Like any person's command, it moves `attended_at`.
        case e.TimerWoken() | e.TimerRestarted():
            return replace(room, timer_started_at=entry.at)
        case e.SeatClaimed():
            return _change_token(room, event.player, Origin(entry.at, room.hash), entry.actor)
        case e.SeatReleased():
            return _change_token(room, event.player, None, entry.actor)
        case e.PlayersReordered():
            moved = map(room.player, event.players)
            players = tuple(p if p.status == "left" else next(moved) for p in room.players)
            return replace(room, players=players)
        case e.SettingsChanged():
            same_timer = event.settings.turn_timer == room.settings.turn_timer
            started_at = room.timer_started_at if same_timer else entry.at
            return replace(room, settings=event.settings, timer_started_at=started_at)
        case e.GameStarted():
            return replace(room, status="playing")
        case e.GameEnded():
            return _end(room, event)
        case e.GameResumed():
            return _resume(_reopen(room, entry.at), event)
        case e.GameReopened():
            return _reopen(room, entry.at)
        case e.ClosingChanged():
            return replace(room, closing=event.closing)
        case e.LastRoundCalled():
            eligible = tuple(player.id for player in room.seated)
            call = e.ClosingTerms(event.round, eligible, None, None)
            return replace(room, call=call, called_for_banquet=event.for_banquet)
        case e.LastRoundCancelled():
            return replace(room, call=None)
        case e.RematchOpened():
            return _rematch(room, event.game)
        case o.OrderTaken():
            if room.banquet is None:
                raise ValueError("Only a banquet's room takes orders.")
            return replace(room, banquet=room.banquet.after(event))
        case e.RoomOpened():
            raise ValueError("A room opens only once.")
        case _:
            assert_never(event)


def _change(room: Room, player_id: e.PlayerId, **changes: Any) -> Room:
    players = [replace(p, **changes) if p.id == player_id else p for p in room.players]
    return replace(room, players=tuple(players))


def _change_token(room: Room, player_id: e.PlayerId, token: Origin | None, actor: str) -> Room:
    reassigned = room.player(player_id).reassigned or actor != player_id
    return _change(room, player_id, token=token, reassigned=reassigned)


def _roll(room: Room, record: Record, event: e.RollRecorded) -> Room:
    entry = record.entry
    roll = e.ScoredRoll(entry.seq, event.dice, event.hand, event.rank, event.won, event.missed)
    room = _push_throw(room, record, event, event.source, roll)
    if event.proof:
        room = replace(
            room, seed=Origin(entry.at, room.hash), commitment=event.proof.next_commitment
        )
    return replace(room, claims=claims_after(room.claims, event.player, roll, room.settings.rules))


def _push_throw(
    room: Room,
    record: Record,
    event: e.RollRecorded | e.ThrowVoided | e.TurnSkipped,
    kind: ThrowKind,
    roll: e.ScoredRoll | None = None,
) -> Room:
    claim = claim_of(room.claims, event.player)
    before = BeforeThrow(claim, room.closing, room.penalties, room.settings.prizes)
    number = (room.last_throw.number if room.last_throw else 0) + (kind != "skip")
    throw = Throw(
        record.entry.seq, number, record.line, event.player, event.round, kind, roll, before
    )
    return replace(_count_throw(room, throw, +1), throws=push(room.throws, throw))


def _pop_throw(room: Room) -> Room:
    """The dice seed is not restored, because the undone roll has revealed it."""
    throw = room.last_throw
    assert room.throws
    assert throw
    return replace(
        _count_throw(room, throw, -1),
        throws=pop(room.throws),
        claims=with_claim(room.claims, throw.player, throw.before.claim),
        penalties=throw.before.penalties,
    )


def _count_throw(room: Room, throw: Throw, step: int) -> Room:
    player = room.player(throw.player)
    if throw.kind == "skip":
        return _change(room, player.id, skips=player.skips + step)
    rules = room.settings.rules
    is_thrown_again = throw.kind == "void" and rules.void_penalty == "none"
    if rules.free_turns and throw.round == room.round and not is_thrown_again:
        used = room.used_this_round.get(player.id, 0) + step
        room = replace(room, used_this_round={**room.used_this_round, player.id: used})
    return _change(room, player.id, throws=player.throws + step)


def _start_round(room: Room, round_: int, at: str) -> Room:
    """Its time counts from the last round's deadline, so a late clock doesn't shift the rest."""
    free, ends_at = room.settings.rules.free_turns, None
    if free and free.round_seconds:
        ends_at = add_seconds(room.round_ends_at or at, free.round_seconds)
    return replace(
        room, round=round_, used_this_round={}, round_ends_at=ends_at, round_timed_out=False
    )


def _take_from_table(room: Room, player_id: e.PlayerId, prize: Prize, count: int) -> Room:
    player = room.player(player_id)
    won, holds = add(player.won, prize, count), add(player.holds, prize, count)
    room = _change(room, player_id, won=won, holds=holds)
    return replace(room, taken=add(room.taken, prize, count))


def _forget_hand_out(room: Room, revoked: e.PrizeRevoked) -> Room:
    """A correction can take back part of a hand-out, and leave the game finished."""
    if room.ending is None:
        return room
    awards = list(room.ending.awards)
    keys = [(award.player, award.prize) for award in awards]
    newest = len(keys) - 1 - keys[::-1].index((revoked.player, revoked.prize))
    awards[newest] = replace(awards[newest], count=awards[newest].count - revoked.count)
    return replace(room, ending=replace(room.ending, awards=tuple(x for x in awards if x.count)))


def _apply_gift(room: Room, player_id: e.PlayerId, prize: Prize, count: int) -> Room:
    holds = add(room.player(player_id).holds, prize, count)
    return _change(room, player_id, holds=holds, in_a_gift=True)


def _leave(room: Room, leaver: Player) -> Room:
    gone = replace(
        leaver,
        status="left",
        token=None,
        last_token=leaver.token,
        left_out=False,
        was_reassigned=leaver.reassigned,
        # A guest who is moved back gets this seat afresh. A finalist is never moved.
        reassigned=leaver.reassigned and leaver.table is not None,
    )
    if leaver.throws or leaver.skips or leaver.in_a_gift or any(leaver.won.values()):
        return replace(room, players=tuple(gone if x is leaver else x for x in room.players))

    if room.banquet:
        room = replace(room, departed=(*room.departed, gone)[-_MOST_DEPARTED:])
    ending = room.ending
    if ending and ending.resume_from.player == leaver.id:
        # This seat is being removed, so express the resume position as "past the seat before it".
        seat = room.seat_of(leaver.id)
        neighbour = room.players[seat - 1].id if seat else None
        ending = replace(ending, resume_from=Place(neighbour, ending.resume_from.round, past=True))
    return replace(room, players=tuple(p for p in room.players if p is not leaver), ending=ending)


def _end(room: Room, event: e.GameEnded) -> Room:
    if event.after_round:
        place = Place(None, event.after_round + 1)
    elif event.reason == "host":
        place = Place(room.turn.player if room.turn else None, room.round)
    else:
        assert room.last_throw
        place = Place(room.last_throw.player, room.last_throw.round, past=True)
    # Any other ending interrupts a closing, which a resume would continue.
    closing = None if event.reason == "cleared" else room.closing
    active = tuple(player.id for player in room.players if player.status == "active")
    ending = Ending(event.reason, place, active, event.after_round, event.timed_out)
    return replace(
        room, status="finished", turn=None, closing=closing, ending=ending, has_ended_before=True
    )


def _reopen(room: Room, at: str) -> Room:
    """The rounds that the clock would have ended while the game was over are still to be played."""
    ends_at = room.round_ends_at and max(room.round_ends_at, at)
    return replace(room, status="playing", ending=None, round_ends_at=ends_at)


def _resume(room: Room, event: e.GameResumed) -> Room:
    return replace(
        room,
        call=None,
        resumed_for_champion=room.resumed_for_champion or event.until_champion,
        round_limit_lifted=room.round_limit_lifted or event.lifts_round_limit,
    )


def _rematch(room: Room, game: int) -> Room:
    return replace(
        room,
        game=game,
        earlier_games=(*room.earlier_games, EarlierGame(room.game, room.version)),
        players=tuple(Player(p.id, p.name, p.status, p.token, p.ref, p.group) for p in room.seated),
        **_NEW_GAME,
    )
