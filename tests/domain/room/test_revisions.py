import pytest

from domain.log.audit import Unsound
from domain.room import commands as c
from domain.room import events as e
from tests.domain.forgery import as_lines, entries_of, rechained
from tests.domain.table import NOTHING, Table, audit


@pytest.fixture
def table(monkeypatch):
    """A roll, a skip and a roll, in a later release that has introduced skips."""
    monkeypatch.setattr(e.TurnSkipped, "since", 2)
    table = Table("Mei", "Ming")
    table.roll(NOTHING)
    table.do(c.Skip())
    table.roll(NOTHING)
    return table


def test_a_room_moves_up_with_the_first_command_that_needs_it_and_stays_there(table):
    assert [record.entry.revision for record in table.log] == [1] * 7 + [2] * 4
    assert audit(record.line for record in table.log) == table.room


@pytest.mark.parametrize(("through", "revision"), [(7, 2), (9, 1), (11, 1)])
def test_a_command_under_another_revision_is_unsound(table, through, revision):
    forged = [
        entry | {"revision": revision} if entry["through"] == through else entry
        for entry in entries_of(table)
    ]

    with pytest.raises(Unsound, match=f"seq {through - 1}: its revision is {revision}"):
        audit(as_lines(rechained(forged)))
