import json
from itertools import count

import msgspec
import pytest
import rfc8785
from hypothesis import given
from hypothesis import strategies as st

from domain.log.chain import UnknownFormat, canonical
from domain.room.entries import read_record
from tests.domain.strategies import repeatable
from tests.domain.table import ONE_RED, Table

LINE = Table("Mei").log[1].line

# All that an entry can hold: ASCII keys, any text, and integers that JavaScript reads exactly.
entry_values = st.recursive(
    st.none() | st.booleans() | st.integers(1 - 2**53, 2**53 - 1) | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(st.characters(codec="ascii")), inner),
    max_leaves=8,
)


def with_fields(**fields):
    return json.dumps(json.loads(LINE) | fields).encode()


@repeatable
@given(entry_values)
def test_canonical_bytes_are_those_of_rfc_8785(value):
    assert canonical(value) == rfc8785.dumps(value)


def test_every_character_is_escaped_as_rfc_8785_says():
    text = "".join(chr(point) for point in range(0x110000) if not 0xD800 <= point <= 0xDFFF)
    assert canonical(text) == rfc8785.dumps(text)


def test_entries_are_numbered_from_1_and_know_where_their_command_ends():
    table = Table("Mei")
    table.roll(ONE_RED, by="guest")

    assert [(r.entry.seq, r.entry.through, r.entry.actor) for r in table.log] == [
        *((seq, 4, "host") for seq in (1, 2, 3, 4)),
        *((seq, 7, "guest") for seq in (5, 6, 7)),
    ]
    assert [read_record(record.line) for record in table.log] == table.log


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"revision": 99}, "revision 99"),
        ({"revision": 99, "event": {"type": "PlayerJoined"}}, "revision 99"),
        ({"signed_by": "the moon"}, "signed_by"),
        ({"event": {"type": "GameStarted", "game": 1, "lanterns": 8}}, "lanterns"),
        ({"event": {"type": "GameEnded", "game": 1, "reason": "moonset"}}, "moonset"),
        ({"event": {"type": "LanternLit"}}, "LanternLit"),
    ],
)
def test_an_entry_from_a_later_release_is_named_as_such(fields, cause):
    with pytest.raises(UnknownFormat, match=cause):
        read_record(with_fields(**fields))


@pytest.mark.parametrize(
    "line",
    [
        b"",
        b"[]",
        LINE[:-1],
        LINE.replace(b"Mei", b"\xff"),
        with_fields(seq="2"),
        with_fields(event={"type": "PlayerJoined"}),
        with_fields(at="2026-09-25T11:00:00Z"),
        with_fields(at="2026-09-25T11:00:00.000Z\n"),
        with_fields(at="２０２６-09-25T11:00:00.000Z"),
        with_fields(at="2026-13-25T11:00:00.000Z"),
        with_fields(at="2026-09-25T24:00:00.000Z"),
        b'{"x":' + b"[" * 100_000,
        b'{"seq":' + b"[" * 100_000,
    ],
    ids=count(),
)
def test_what_is_no_entry_is_a_decode_error(line):
    with pytest.raises(msgspec.DecodeError):
        read_record(line)
