"""A review as the API and the command line give it. The docstrings are published."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Final

from msgspec import Struct

from domain.disputes.interventions import Effect, Intervention, InterventionKind, RoomHistory
from domain.disputes.review import Finding, Measure, Seat, flagged
from domain.log.actors import Actor
from domain.log.chain import Instant
from domain.messages import Message, say, say_count, sentences
from domain.room.events import PlayerId, PrizeAwarded
from domain.room.state import table_name
from domain.rules.dice import Dice
from domain.story.scene import ACTORS, BANQUET_ACTORS, helper_names
from domain.story.wording import faces, times
from infra.languages import Language

_LONGEST_ODDS: Final = 10**9
_COUNTED: Final[dict[Measure, Message]] = {
    "gains": say(
        "Of the {tries} throws at this table that an undo or a correction made better, {seen} "
        "were {name}'s. An even share would be {expected}."
    ),
    "reds": say("{name}'s {tries} real dice had {seen} fours. Chance gives {expected}."),
    "high_hands": say(
        "{name}'s {tries} real throws had {seen} hands above Two Reds. Chance gives {expected}."
    ),
    "top_hands": say("{name}'s {tries} real throws had {seen} top hands. Chance gives {expected}."),
}


class AtTable(Struct, frozen=True):
    table: str | None
    """The table's id in its banquet, or `null` for a room by itself."""
    table_name: str | None
    """Such as `Table 7`."""


class FlagReason(Struct, frozen=True):
    """A count that is too high for chance."""

    measure: Measure
    """What was counted."""
    count: int
    """How often it came up."""
    out_of: int
    """In how many dice, throws or improved throws."""
    expected: float
    """The average count, by chance."""
    chance: float
    """Of at least this count, for this player."""
    chance_for_anyone: float
    """At most the chance that any of the players would have a count as unlikely."""
    text: str
    """The facts and the odds, in words."""


class Flagged(AtTable, frozen=True):
    """A player whose luck or gains stand out. It is a reason to look, and no proof."""

    player: PlayerId
    name: str
    reasons: Sequence[FlagReason]
    """At least one."""


class ReviewedActor(AtTable, frozen=True):
    """What one person changed at one table."""

    actor: str
    """As in the log's entries."""
    name: str
    undos: int
    """How many throws they undid."""
    corrections: int
    """How many they corrected."""
    hand_outs: int
    """How many times they handed out leftover prizes."""
    gains: int
    """How many of their undos and corrections were a `gain`."""


class ReviewedPlayer(AtTable, frozen=True):
    """What was changed for one player."""

    player: PlayerId
    name: str
    gains: int
    """How many undos and corrections gave them a better hand."""
    losses: int
    """How many gave them a worse one."""
    hand_outs: int
    """How many times they were handed leftover prizes that weren't taken back."""


class ReviewedChange(AtTable, frozen=True):
    """An undo, a correction or a hand-out."""

    kind: InterventionKind
    """Which it is."""
    seq: int
    """Of its entry, in its table's log."""
    throw_seq: int | None
    """Of the throw that it changed. `null` for a hand-out."""
    at: Instant
    """When it was made."""
    actor: str
    """Who made it."""
    player: PlayerId
    before: Dice | None
    """`null` for a void, a skip or a hand-out."""
    after: Dice | None
    """The corrected dice or, after an undo, the player's next. `null` if there are none."""
    effect: Effect
    """What it did for the player."""
    text: str
    """All that, in words."""


class Review(Struct, frozen=True):
    """The facts and the odds. It covers every game, and of a banquet its tables and its final."""

    summary: str
    """The totals, and whether anyone stands out, in words."""
    flagged: Sequence[Flagged]
    """If a table's typos fall evenly on its players, at most 3 honest rooms or banquets in 100
    have anyone here, whatever their size.
    """
    actors: Sequence[ReviewedActor]
    """Those who made changes, the busiest first."""
    players: Sequence[ReviewedPlayer]
    """Those for whom changes were made, with the most gains first."""
    changes: Sequence[ReviewedChange]
    """By table, and then oldest first."""
    unread: Sequence[str]
    """The ids of tables that were left out, as their logs can't be read."""


def review(
    rooms: Sequence[RoomHistory],
    language: Language,
    unread: Sequence[str] = (),
    other_tables: int = 0,
) -> Review:
    flags = [_flagged(*each, language) for each in flagged(rooms, other_tables).items()]
    changes = [_change(room, x, language) for room in rooms for x in room.interventions]
    actors = [x for room in rooms for x in _actors(room, language)]
    players = [x for room in rooms for x in _players(room, language)]
    return Review(
        language(_summary(rooms, len(flags), unread)),
        flags,
        sorted(actors, key=lambda x: -(x.undos + x.corrections + x.hand_outs)),
        sorted(players, key=lambda x: (-x.gains, -x.hand_outs, -x.losses)),
        changes,
        unread,
    )


def _summary(rooms: Sequence[RoomHistory], flags: int, unread: Sequence[str]) -> Message:
    kinds = Counter(x.kind for room in rooms for x in room.interventions)
    rolls = [(n, x.player) for n, room in enumerate(rooms) for x in room.attempts if x.dice]
    totals = say(
        "Players who threw: {players:,}. Throws: {rolls:,}. Undos: {undos:,}. Corrections: "
        "{corrections:,}. Hand-outs: {hand_outs:,}.",
        players=len(set(rolls)),
        rolls=len(rolls),
        undos=kinds["undo"],
        corrections=kinds["correction"],
        hand_outs=kinds["hand_out"],
    )
    result, limits = say("Nobody's luck or gains stand out from chance."), []
    if any(room.has_unjudged_dice for room in rooms):
        result = say("Nobody is flagged.")
        limits.append(say("Luck isn't judged at a table with no limit on throws."))
    if flags:
        result = say_count(
            "{count} player stands out from chance. That is a reason to look, and no proof.",
            "{count} players stand out from chance. That is a reason to look, and no proof.",
            flags,
        )
    if unread:
        missing = say("Left out, as their logs can't be read: {tables}.")
        limits.append(missing.of(tables=", ".join(unread)))
    return sentences(totals, result, *limits)


def _flagged(seat: Seat, findings: Sequence[Finding], language: Language) -> Flagged:
    name, reasons = seat.room.names[seat.player], []
    for measure, (seen, tries, share), odds in findings:
        expected = round(tries * share, 2 if tries * share < 1 else 1)
        text = sentences(
            _COUNTED[measure].of(name=name, seen=seen, tries=tries, expected=expected),
            say(
                "Allowing for the number of players, chance gives anyone such a count less than "
                "once in {number:,} times.",
                number=_one_in(odds.anywhere),
            ),
        )
        reasons.append(FlagReason(measure, seen, tries, expected, *odds, language(text)))
    return Flagged(*_table(seat.room, language), seat.player, name, reasons)


def _one_in(chance: float) -> int:
    """Rounded down to one significant figure, as more would suggest a precision that it lacks."""
    number = int(1 / chance) if chance * _LONGEST_ODDS > 1 else _LONGEST_ODDS
    return number - number % int(10 ** math.floor(math.log10(number)))


def _actors(room: RoomHistory, language: Language) -> list[ReviewedActor]:
    counts = defaultdict[Actor, Counter[str]](Counter)
    for x in room.interventions:
        counts[x.entry.actor][x.kind] += 1
        counts[x.entry.actor]["gain"] += x.kind != "hand_out" and x.effect == "gain"
    return [
        ReviewedActor(
            *_table(room, language),
            actor,
            language(_actor_name(room, actor)),
            undos=n["undo"],
            corrections=n["correction"],
            hand_outs=n["hand_out"],
            gains=n["gain"],
        )
        for actor, n in counts.items()
    ]


def _players(room: RoomHistory, language: Language) -> list[ReviewedPlayer]:
    counts = defaultdict[PlayerId, Counter[str]](Counter)
    for x in room.interventions:
        is_kept_hand_out = x.kind == "hand_out" and x.effect == "gain"
        counts[x.player]["hand_out" if is_kept_hand_out else x.effect] += 1
    table = _table(room, language)
    return [
        ReviewedPlayer(*table, player, room.names[player], n["gain"], n["loss"], n["hand_out"])
        for player, n in counts.items()
    ]


def _change(room: RoomHistory, x: Intervention, language: Language) -> ReviewedChange:
    entry = x.entry
    if isinstance(award := entry.event, PrizeAwarded):
        prizes = times(award.count, room.settings.prize_name(award.prize))
        text = say("{actor} handed {name} {prizes}.")
        if not x.prizes_kept:
            text = say("{actor} handed {name} {prizes}, which later went back on the table.")
        text = text.of(prizes=prizes)
    elif x.kind == "correction":
        text = say("{actor} corrected {name}'s {before} to {after}.")
    elif x.after:
        text = say("{actor} undid {name}'s {before}, and {after} took its place.")
    else:
        text = say("{actor} undid {name}'s {before}, and no dice took its place.")
    text = text.of(
        actor=_actor_name(room, entry.actor, x.label),
        name=room.names[x.player],
        before=faces(x.before) if x.before else say("void or skip"),
        after=faces(x.after or ()),
    )
    if note := getattr(entry.event, "note", None):
        text = sentences(text, say('Their note: "{note}"', note=note))
    return ReviewedChange(
        *_table(room, language),
        kind=x.kind,
        seq=entry.seq,
        throw_seq=x.throw_seq,
        at=entry.at,
        actor=entry.actor,
        player=x.player,
        before=x.before,
        after=x.after,
        effect=x.effect,
        text=language(text),
    )


def _actor_name(room: RoomHistory, actor: Actor, label_then: str | None = None) -> Message:
    if actor in ACTORS:
        return (BANQUET_ACTORS if room.table else ACTORS)[actor][0]
    role, label = room.helpers.get(actor, ("cohost", None))  # A banquet's cohosts aren't listed.
    return helper_names(role, label_then or label or actor)[0]


def _table(room: RoomHistory, language: Language) -> tuple[str | None, str | None]:
    return room.table, room.table and language(table_name(room.table, room.settings.title))
