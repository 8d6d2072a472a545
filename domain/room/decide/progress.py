"""What follows any change to a game in play: the next turn or round, a closing, or the end."""

from collections.abc import Sequence
from itertools import islice, takewhile

from msgspec.structs import replace

from domain.room import events as e
from domain.room.decide.turns import seats_from
from domain.room.evolve import foresee
from domain.room.free_turns import is_round_over
from domain.room.state import Place, Player, Room, Turn
from domain.room.throw_stack import Throw


def is_done(room: Room) -> bool:
    """Whether the table has played for everything. The game then ends, or starts its closing."""
    rules = room.settings.rules
    if room.round_limit_lifted:
        return bool(room.claims)
    if room.has_a_lower_prize_left or room.plays_every_round:
        return False
    return bool(room.claims) or not (rules.needs_champion or room.resumed_for_champion)


def end_game(room: Room, reason: e.EndReason, after_round: int | None = None) -> list[e.Event]:
    return [e.GameEnded(room.game, reason, after_round), *room.ranking_awards]


def after_turn(room: Room, turn: Turn, *, thrown: bool = True) -> list[e.Event]:
    """Pass the bowl on from a turn that was thrown or given up. `room` includes its results."""
    closing = room.closing and _without(room.closing, turn.player)
    place = Place(turn.player, turn.round, past=True)
    return _play_on(room, place, closing, turn if thrown else room.last_throw)


def after_departure(room: Room, player_id: e.PlayerId) -> list[e.Event]:
    """Go on, if the table was waiting for a player who steps away or leaves."""
    has_turn = room.turn and room.turn.player == player_id
    if not (has_turn or (room.settings.rules.free_turns and room.status == "playing")):
        return []
    players = tuple(replace(p, status="left") if p.id == player_id else p for p in room.players)
    room = replace(room, players=players)
    return after_turn(room, room.turn, thrown=False) if room.turn else play_on_from_here(room, [])


def is_last_turn(room: Room, *, if_they_go: bool = False) -> bool:
    """Whether the game would end if the current player were skipped, or went away."""
    if (turn := room.turn) is None or not (room.closing or room.call or room.round_limit):
        return False
    events = after_departure(room, turn.player) if if_they_go else after_turn(room, turn)
    return any(isinstance(event, e.GameEnded) for event in events)


def closing_after_a_sweep(room: Room, turn: Turn) -> list[e.Event]:
    """The sweep used up a turn that was owed, which matters if the host overrules it."""
    closing = room.closing and _without(room.closing, turn.player)
    return [] if closing == room.closing else [e.ClosingChanged(closing)]


def play_on(
    room: Room, events: Sequence[e.Event], place: Place, closing: e.ClosingTerms | None
) -> list[e.Event]:
    """Return `events`, and then what it takes to go on from `place` under this closing."""
    room = foresee(room, events)
    return [*events, *_play_on(room, place, closing, room.last_throw)]


def play_on_from_here(room: Room, events: Sequence[e.Event]) -> list[e.Event]:
    """As `play_on`, from where the game is. A turn keeps its id unless the bowl has to move."""
    holder = room.turn.player if room.turn else None
    result = play_on(room, events, Place(holder, room.round), room.closing)
    return result[:-1] if result[-1:] == [e.TurnChanged(holder, room.round)] else result


def _play_on(
    room: Room, place: Place, closing: e.ClosingTerms | None, last_throw: Turn | Throw | None
) -> list[e.Event]:
    if not is_done(room):
        closing = None
    elif room.settings.rules.closing == "none":
        return end_game(room, "cleared")
    elif closing is None or (closing.champion and closing.champion != room.claims[0].player):
        assert last_throw, "only a throw can make a table done"
        closing = _start_closing(room, last_throw)

    forfeits: list[e.Event] = []
    outcome: e.Event | None
    if room.settings.rules.free_turns:
        outcome = _after_the_round(replace(room, closing=closing))
    else:
        forfeits, closing, outcome = _find_next_turn(room, place, closing)
    if closing == room.closing or (
        isinstance(outcome, e.GameEnded) and outcome.reason == "cleared"
    ):
        events = forfeits
    else:
        events = [*forfeits, e.ClosingChanged(closing)]
    if isinstance(outcome, e.GameEnded):
        return [*events, outcome, *room.ranking_awards]
    return [*events, outcome] if outcome else events


def _after_the_round(room: Room) -> e.RoundStarted | e.GameEnded | None:
    """Under free turns, nothing follows until the round is over."""
    if not is_round_over(room):
        return None
    return ending_before(room.round + 1, room, room.closing) or e.RoundStarted(room.round + 1)


def _start_closing(room: Room, last_throw: Turn | Throw) -> e.ClosingTerms:
    rule = room.settings.rules.closing
    if rule in ("finish_round", "one_more_round"):
        free = room.settings.rules.free_turns
        one_more = rule == "one_more_round" and not (free and free.is_endless)
        last_round = (room.round if free else last_throw.round) + one_more
        return e.ClosingTerms(last_round, tuple(player.id for player in room.seated), None, None)
    champion = room.claims[0].player if rule == "until_unbeaten" else None
    place = Place(last_throw.player, last_throw.round, past=True)
    one_lap = islice(seats_from(room.players, place), len(room.players))
    owed = tuple(p.id for p, _ in one_lap if p.status == "active" and p.id != champion)
    return e.ClosingTerms(None, None, owed, champion)


def _find_next_turn(
    room: Room, place: Place, closing: e.ClosingTerms | None
) -> tuple[list[e.Event], e.ClosingTerms | None, e.TurnChanged | e.GameEnded]:
    """Take the bowl round the table until someone can throw or the game is over.

    Return the turns forfeited on the way, what is left of the closing, and where the bowl stopped.
    """
    forfeits: list[e.Event] = []
    if closing and closing.owed is not None:
        # A player who left without a throw has no seat for the bowl to reach.
        closing = replace(closing, owed=tuple(filter(room.find, closing.owed)))
        if not closing.owed:
            return forfeits, closing, e.GameEnded(room.game, "cleared")
    elif not any(player.status == "active" for player in room.players):
        return forfeits, closing, e.TurnChanged(None, place.round)

    penalised = set(room.penalised)
    for player, round_ in seats_from(room.players, place):
        if ending := ending_before(round_, room, closing):
            return forfeits, closing, ending
        if not _has_a_turn(player, round_, room, closing):
            continue
        if player.id in penalised and player.status != "left":
            penalised.remove(player.id)
            forfeits.append(e.TurnForfeited(player.id, round_))
        elif player.status == "active":
            return forfeits, closing, e.TurnChanged(player.id, round_)
        closing = closing and _without(closing, player.id)
        if closing and closing.owed == ():
            break
    return forfeits, closing, e.GameEnded(room.game, "cleared")


def ending_before(round_: int, room: Room, closing: e.ClosingTerms | None) -> e.GameEnded | None:
    """Return the ending that keeps a round from beginning. Of several, the first listed counts."""
    last_rounds: tuple[tuple[e.EndReason, int | None], ...] = (
        ("cleared", closing.last_round if closing else None),
        ("rounds", room.round_limit),
        ("host", room.call.last_round if room.call else None),
    )
    for reason, last_round in last_rounds:
        if last_round and round_ > last_round:
            return e.GameEnded(room.game, reason, after_round=round_ - 1)
    return None


def _has_a_turn(player: Player, round_: int, room: Room, closing: e.ClosingTerms | None) -> bool:
    """In a closing, some players don't, even if they are at the table."""
    if closing and closing.owed is not None and player.id not in closing.owed:
        return False
    for terms in (closing, room.call):
        if terms and terms.last_round == round_:
            assert terms.eligible is not None
            if player.id not in terms.eligible or _has_had_a_turn(player, round_, room):
                return False
    return True


def _has_had_a_turn(player: Player, round_: int, room: Room) -> bool:
    voids_are_free = room.settings.rules.void_penalty == "none"
    this_round = takewhile(lambda throw: throw.round >= round_, room.throws or ())
    return room.penalties.get(player.id) == round_ or any(
        throw.player == player.id and not (voids_are_free and throw.kind == "void")
        for throw in this_round
    )


def _without(closing: e.ClosingTerms, player_id: e.PlayerId) -> e.ClosingTerms:
    if closing.owed is None:
        return closing
    return replace(closing, owed=tuple(owed for owed in closing.owed if owed != player_id))
