import pytest

from domain import audit, chain
from domain import commands as c
from domain import events as e
from domain.decide import decide
from domain.evolve import replay
from tests.domain.table import Table


def decide_but_repeat_the_turn(room, command, actor):
    """A later release, in which a skip doesn't pass the turn."""
    return [*decide(room, command, actor)[:-1], e.TurnChanged(room.turn.player, room.round)]


def log_with_skips(*skips):
    log = list(Table("Mei", "Ming").log)
    for logic, revision in skips:
        room = replay(log)
        events = logic(room, c.Skip(), c.HOST)
        where = {"version": room.version, "head": room.hash, "at": room.changed_at}
        log += chain.chain(events, actor=c.HOST, revision=revision, **where)
    return log


def check(log):
    auditor = audit.Auditor()
    for record in log:
        auditor.check(record)
    return auditor.finish()


def test_each_command_is_decided_again_by_the_revision_that_wrote_it(monkeypatch):
    later = audit.LOGIC[1]._replace(decide=decide_but_repeat_the_turn)
    monkeypatch.setitem(audit.LOGIC, 2, later)

    assert check(log_with_skips((decide, 1), (later.decide, 2))).turn.player == "p2"
    for mislabelled in [(decide, 2), (later.decide, 1)]:
        with pytest.raises(audit.Unsound, match="seq 7"):
            check(log_with_skips(mislabelled))


def test_every_revision_has_its_logic():
    assert list(audit.LOGIC) == list(range(1, chain.REVISION + 1))
