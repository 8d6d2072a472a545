import pytest

from domain.log.actors import HOST
from domain.lookalikes import lookalike_keys
from domain.room import commands as c
from tests.domain.table import NOTHING, Table, audit, refused, repeat_step

MARKS = "\u200d\u2060\u00ad\ufe0f\u3164\u200c\u034f\U000e0100"
WALES = "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f"
SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


@pytest.mark.parametrize(
    "twin",
    [
        *[
            "Mei  Li",
            "Mei\u3000Li",
            "Mei\u00a0 Li",
            "Mei\u3164Li",
            "\u041c\u0435i Li",
            "ＭＥＩ ｌｉ",
        ],
        *(form.format(mark) for mark in MARKS for form in ("Me{}i Li", "Mei{} Li", "Mei Li{}")),
    ],
    ids=ascii,
)
def test_a_name_that_looks_like_one_at_the_table_is_taken(twin):
    table = Table("Mei Li", "Ming")

    for command in (c.Join(twin), c.ChangePlayer("p2", twin)):
        with refused("name_taken") as caught:
            table.do(command)
        assert caught.value.player == "p1"
    with refused("name_taken") as caught:
        Table("Ming", "Mei Li", twin)
    assert (caught.value.pointer, caught.value.player) == ("/players/2", "p2")


@pytest.mark.parametrize(
    ("one", "other"), [("O'Brien", "O’Brien"), ("❤", "❤\ufe0f"), ("Вера", "вера")]
)
def test_names_that_look_alike(one, other):
    assert lookalike_keys(one) & lookalike_keys(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("👨\u200d👩\u200d👧", "👨👩👧"),
        ("❤\ufe0f\u200d🔥", "❤\ufe0f🔥"),
        ("👵🏽", "👵"),
        (WALES, SCOTLAND),
        (WALES, "🏴"),
        ("Li An", "Lian"),
        ("Lê", "Le"),
    ],
    ids=ascii,
)
def test_names_that_look_different_can_sit_together(one, other):
    assert [player.name for player in Table(one, other).room.players] == [one, other]


def test_a_stored_room_with_look_alikes_stays_sound_and_playable():
    table = Table("Mei Li")
    records, table.room = repeat_step(table.room, c.Join("Mei  Li"), HOST, table.room.changed_at)
    table.log += records

    table.roll(NOTHING)
    table.do(c.ChangePlayer("p2", "Mei  Li", "away"))
    table.do(c.Join("Lola"))

    assert audit(record.line for record in table.log) == table.room
    assert table.room.revision == 1
