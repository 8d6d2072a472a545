import json
from copy import deepcopy
from typing import get_args

import msgspec
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from domain.log.audit import Unsound
from domain.log.chain import UnknownFormat
from domain.room import commands as c
from domain.room.events import Event, PlayerLeftOut, RoundEnded, RoundStarted
from domain.room.orders import OrderEvent
from domain.rules.fair_dice import commit_to
from tests.domain.forgery import (
    as_lines,
    entries_of,
    fields_of,
    rechained,
    renumbered,
    table_with_every_event,
)
from tests.domain.strategies import json_values, repeatable
from tests.domain.table import Table, audit, only

TABLE = table_with_every_event()
HONEST = entries_of(TABLE)
UNREADABLE = (msgspec.DecodeError, UnknownFormat)

# A value seen elsewhere under the same name is far likelier to pass than a random one.
SEEN = {}
for container, key in fields_of(HONEST):
    SEEN.setdefault(key, {})[json.dumps(container[key])] = container[key]


@pytest.fixture
def entries():
    return deepcopy(HONEST)


def first(entries, kind, **fields):
    wanted = {"type": kind} | fields
    return next(entry for entry in entries if wanted.items() <= entry["event"].items())


def fault_in(entries):
    with pytest.raises(Unsound) as caught:
        audit(as_lines(entries))
    return caught.value


def assert_named(entry, cause, entries):
    fault = fault_in(rechained(entries))
    assert fault.seq == entry["seq"]
    assert cause in fault.reason


def test_an_honest_log_with_every_event_is_sound_however_its_json_is_spaced():
    # These are in the tests of banquets and of free turns.
    events = set(get_args(Event)) - {*get_args(OrderEvent), PlayerLeftOut, RoundStarted, RoundEnded}
    assert {entry["event"]["type"] for entry in HONEST} == {x.__name__ for x in events}
    assert rechained(renumbered(HONEST)) == HONEST
    assert audit(as_lines(HONEST)) == TABLE.room


def test_the_longest_commands_are_sound():
    table = Table(*map(str, range(100)), stock=only(one_red=1, top=100))
    table.roll(*["444421"] * 100, "411235")
    table.undo()
    table.do(c.End())
    table.do(c.Resume())

    assert audit(record.line for record in table.log) == table.room


@st.composite
def tampered(draw):
    entries = deepcopy(HONEST)
    places = st.integers(0, len(entries) - 1)
    here = draw(places)
    match draw(st.sampled_from(["change", "change", "drop", "swap", "insert"])):
        case "change":
            fields = list(fields_of(entries[here]))
            container, key = fields[draw(st.integers(0, len(fields) - 1))]
            container[key] = draw(st.sampled_from(list(SEEN[key].values())) | json_values)
        case "drop":
            del entries[here]
        case "swap":
            there = draw(places)
            entries[here], entries[there] = entries[there], entries[here]
        case "insert":
            entries.insert(here, entries[here] | {"event": entries[draw(places)]["event"]})
    return entries


@settings(repeatable, max_examples=400)
@given(tampered(), st.sampled_from(["nothing", "hashes", "numbers and hashes"]))
def test_a_tampered_log_is_unsound_or_ends_in_another_hash(entries, repaired):
    if "numbers" in repaired:
        assume(all(isinstance(entry["through"], int) for entry in entries))
        entries = renumbered(entries)
    if "hashes" in repaired:
        entries = rechained(entries)
    lines = as_lines(entries)
    assume(lines != as_lines(HONEST))
    intact = 0
    while intact < min(len(entries), len(HONEST)) and entries[intact] == HONEST[intact]:
        intact += 1

    try:
        room = audit(lines)
    except UNREADABLE:
        return
    except Unsound as fault:
        blamed = fault.seq
        assert repaired != "nothing" or blamed == intact + 1
    else:
        assert repaired != "nothing" or intact == len(entries)  # It lost its last command.
        assert room.hash != TABLE.room.hash


def test_no_outcome_can_be_rewritten_even_with_the_chain_repaired(entries):
    """Only what someone chose can differ in a sound log: never what the rules made of it."""
    outcomes = {
        "round",
        "hand",
        "rank",
        "won",
        "missed",
        "source",
        "game",
        "roll_seq",
        "reason",
        "previous",
        "until_champion",
        "rescored",
    }
    for index, entry in enumerate(entries):
        event = entry["event"]
        follows = index > 4 and entries[index - 1]["through"] == entry["through"]
        for name in event.keys() - {"type"} if follows else event.keys() & outcomes:
            other = next((v for v in SEEN[name].values() if v != event[name]), True)
            forged = [*entries[:index], entry | {"event": event | {name: other}}]
            forged += entries[index + 1 : entry["through"]]
            with pytest.raises((Unsound, *UNREADABLE)):
                audit(as_lines(rechained(forged)))


def test_a_renamed_player_is_a_legal_history_that_only_the_final_hash_gives_away(entries):
    first(entries, "PlayerJoined")["event"]["name"] = "May"

    assert fault_in(entries).seq == 2
    assert audit(as_lines(rechained(entries))).hash != TABLE.room.hash


def test_an_award_added_is_named(entries):
    award = first(entries, "PrizeAwarded")
    entries.insert(award["seq"], award | {"event": award["event"] | {"prize": "top"}})
    entries = renumbered(entries)

    assert_named(entries[award["seq"]], "PrizeAwarded", entries)


def test_an_award_added_as_a_command_of_its_own_is_named(entries):
    seq = len(entries) + 1
    entries.append(
        entries[-1] | {"seq": seq, "through": seq, "event": first(entries, "PrizeAwarded")["event"]}
    )

    assert_named(entries[-1], "PrizeAwarded could not have been written", entries)


def test_online_dice_altered_are_named_even_if_the_hand_is_the_same(entries):
    roll = first(entries, "RollRecorded", source="online")
    roll["event"]["dice"].reverse()

    assert_named(roll, "its dice", entries)


def test_real_dice_altered_are_named(entries):
    roll = first(entries, "RollRecorded", hand="one_red")
    roll["event"]["dice"] = [4, 4, 4, 4, 6, 6]

    assert_named(roll, "its hand", entries)


def test_a_seed_that_was_not_the_committed_one_is_named(entries):
    roll = first(entries, "RollRecorded", source="online")
    roll["event"]["proof"]["seed"] = "0" * 64

    assert_named(roll, "committed", entries)


def test_a_seed_used_twice_is_named():
    table = Table("Mei")
    proof = table.proof()
    again = msgspec.structs.replace(proof, next_commitment=commit_to(bytes.fromhex(proof.seed)))
    table.do(c.RollOnline(again))
    table.do(c.RollOnline(again))

    assert_named({"seq": table.room.last_throw.seq}, "revealed before", entries_of(table))


def test_a_throw_out_of_turn_is_named(entries):
    roll = first(entries, "RollRecorded")
    roll["event"]["player"] = "p2"

    assert_named(roll, "not_your_turn", entries)


@pytest.mark.parametrize("kind", ["ThrowUndone", "PrizeGiven", "SettingsChanged", "GameResumed"])
def test_a_hosts_command_made_by_a_guest_is_named(entries, kind):
    command = first(entries, kind)
    for entry in entries[command["seq"] - 1 : command["through"]]:
        entry["actor"] = "guest"

    assert_named(command, "by guest would have been refused", entries)


@pytest.mark.parametrize(
    ("at", "cause"),
    [("2026-09-24T11:00:00.000Z", "before"), ("2027-02-29T11:00:00.000Z", "calendar")],
)
def test_an_impossible_time_is_named(entries, at, cause):
    gift = first(entries, "PrizeGiven")
    gift["at"] = at

    assert_named(gift, cause, entries)


@pytest.mark.parametrize("name", [" Ming", "Mi\x1b[2Jng", "", "Mei"])
def test_a_name_that_the_service_would_not_have_taken_is_named(entries, name):
    rename = first(entries, "PlayerChanged")
    rename["event"]["name"] = name

    assert_named(rename, "", entries)


def test_a_broken_link_within_the_opening_is_named_rather_than_the_opening(entries):
    entries[2]["event"]["name"] = "Mei"
    assert fault_in(entries).seq == 3


def test_a_join_put_in_at_the_end_of_the_opening_is_named_rather_than_the_start(entries):
    entries[4]["event"] = first(entries, "PlayerJoined", player="p3")["event"]
    assert fault_in(entries).seq == 5


def test_a_log_cut_short_within_a_command_is_named():
    assert fault_in(HONEST[:-2]).seq == len(HONEST) - 1
    assert fault_in([]).seq == 1


@pytest.mark.parametrize("value", [b"1", b"1e999", b'"\xff"', b"9" * 5000], ids=range(4))
@pytest.mark.parametrize("seq", [1, 2, len(HONEST)])
def test_an_unknown_field_is_never_passed_over_whatever_it_holds(seq, value):
    lines = as_lines(HONEST)
    lines[seq - 1] = b'{"extra": %b, %b' % (value, lines[seq - 1][1:])

    with pytest.raises(UNREADABLE):
        audit(lines)


def test_nesting_is_unreadable_at_every_depth():
    for depth in range(800, 1000):
        line = b'{"extra": %b, %b' % (b"[" * depth + b"]" * depth, TABLE.log[0].line[1:])
        with pytest.raises(UNREADABLE):
            audit([line])


@pytest.mark.parametrize(
    ("kind", "forge"),
    [
        ("ClosingChanged", lambda event: event["closing"]["owed"].pop()),
        ("ThrowCorrected", lambda event: event["rescored"][0].update(won=["one_red"])),
        ("ThrowCorrected", lambda event: event.update(player="p1")),
        ("ClaimChanged", lambda event: event["roll"].update(rank=999)),
        ("LastRoundCalled", lambda event: event.update(round=9)),
        ("TurnForfeited", lambda event: event.update(player="p3")),
    ],
)
def test_a_forged_closing_or_correction_is_named(entries, kind, forge):
    forge((forged := first(entries, kind))["event"])

    assert_named(forged, "where the rules give", entries)
