"""A database, or only the listener's connection to it, that goes away and comes back."""

import time
from contextlib import ExitStack

from tests.chaos.clients import Table, Watcher, new_key
from tests.chaos.crowd import crowd_at
from tests.chaos.expiry import slow_down_appends
from tests.client import read_frames, refusal
from tests.postgres import query
from tests.servers import eventually

_LISTENERS = (
    "FROM pg_stat_activity "
    "WHERE application_name = 'bobing-listener' AND datname = current_database()"
)


def listeners_killed(stage):
    """The listeners' connections killed"""
    with crowd_at(stage, stage.pair) as crowd:
        for _ in range(stage.size):
            stage.wait_until_ready(*stage.pair)
            returns = [_returns(server) for server in stage.pair]
            query(stage.database, f"SELECT count(pg_terminate_backend(pid)) {_LISTENERS}")
            for server, before in zip(stage.pair, returns, strict=True):
                eventually(lambda server=server, before=before: _returns(server) > before)
            crowd.play_on()
    return f"{stage.size} times; {crowd.summary}"


def listener_stalled(stage):
    """A listener's connection silently stalled"""
    writer, deaf = stage.pair
    table, doomed = Table(stage, writer), Table(stage, writer)
    returns = _returns(deaf)
    with Watcher(table, deaf) as watcher, Watcher(doomed, deaf) as witness:
        deaf.listener_proxy.stall()
        try:
            doomed.roll(writer)
            doomed.answer(writer, "DELETE", token=doomed.host_token)
            started = time.monotonic()
            # Nothing else touches this room on that server, so only its own timer can find out.
            watcher.wait_for(table.roll(writer)["entries"][-1])
            delay = time.monotonic() - started
            witness.wait_until(lambda: witness.gone)
            assert witness.entries == doomed.acknowledged, "gone came without the last entries"
            eventually(lambda: not deaf.metric("bobing_listener_up"))
        finally:
            deaf.listener_proxy.mend()
        eventually(lambda: _returns(deaf) > returns)
        table.roll(writer)
        table.check(writer, [watcher])
        assert watcher.connections == 1, "the stream was dropped"
    return f"noticed and replaced; meanwhile a roll took {delay:.1f} s to arrive"


def database_refusing(stage):
    """The database refusing connections"""
    return _outage(stage, stage.pair[0].proxy.refuse)


def database_stalled(stage):
    """The database silently stalled"""
    return _outage(stage, stage.pair[0].proxy.stall)


def tables_locked(stage):
    """The tables locked for a long time, as by VACUUM FULL"""
    server = stage.pair[0]
    table, entropy = Table(stage, server), new_key()
    backends = "FROM pg_stat_activity WHERE datname = current_database()"
    lock = "DO $$ BEGIN LOCK rooms, entries; PERFORM pg_sleep(100); END $$"
    locker = stage.background.submit(query, stage.database, lock)
    try:
        eventually(lambda: query(stage.database, f"SELECT 1 {backends} AND wait_event = 'PgSleep'"))
        _unavailable(table.try_roll(server, entropy))
        abandoned = f"SELECT count(*) {backends} AND wait_event_type = 'Lock' AND query !~ '^DO'"
        before = query(stage.database, abandoned)
        for _ in range(5 * stage.size):
            _unavailable(table.try_roll(server, entropy))
        # The other server's chores may add theirs.
        assert query(stage.database, abandoned) <= before + 2, "statements are piling up"
    finally:
        query(stage.database, f"SELECT pg_cancel_backend(pid) {backends} AND query = '{lock}'")
        locker.exception(60)
    # The first try was still waiting for the lock, and may commit only now.
    table.roll(server, entropy=entropy)
    table.check(server)
    return "503s, no pile of waiting statements, and the abandoned roll logged once"


def one_slow_append(stage):
    """One room's appends overrunning their timeout"""
    server = stage.pair[0]
    slow, others = Table(stage, server), [Table(stage, server) for _ in range(4)]
    with ExitStack() as stack:
        slow_down_appends(stage, slow, stack, 60)
        stuck = stage.background.submit(slow.try_roll, server, new_key())
        while not stuck.done():
            rolls = [stage.background.submit(x.try_roll, server, new_key()) for x in others]
            for table, roll in zip(others, rolls, strict=True):
                table.note(roll.result(60))
        _unavailable(stuck.result())
    slow.roll(server)
    entries = sum(len(table.check(server)) for table in (slow, *others))
    return f"it alone got a 503, while other rooms wrote {entries:,} entries"


def _outage(stage, begin):
    server, other = stage.pair
    table, cold = Table(stage, server), Table(stage, other)
    entropies = [new_key() for _ in range(4 * stage.size)]
    with Watcher(table, server) as watcher:
        begin()
        try:
            # Commands queue for their room, and none may wait out the timeouts of those before it.
            rolls = [stage.background.submit(table.try_roll, server, key) for key in entropies]
            first = max(_unavailable(roll.result(60)) for roll in rolls)
            later = max(
                _unavailable(table.try_roll(server, entropies[0])),
                _unavailable(cold.try_roll(server, new_key())),
                _unavailable(table.send(server, "GET")),
                _unavailable(stage.http.post(f"{server.url}/v1/rooms")),
                _unavailable(stage.http.get(f"{server.url}/readyz")),
            )
            assert stage.http.get(f"{server.url}/healthz").status_code == 200
            for room in (table, cold):
                stream = room.send(server, "GET", "/stream")
                assert stream.status_code == 200, stream.text
                [frame] = read_frames(stream.iter_lines())
                assert frame.retry, frame
            missed = table.roll(other)["entries"][-1]
        finally:
            server.proxy.mend()
        mended = time.monotonic()
        watcher.wait_for(missed)
        for entropy in entropies:
            table.roll(server, entropy=entropy)
        recovery = time.monotonic() - mended
        stage.wait_until_ready(server)
        table.check(server, [watcher])
        assert watcher.connections == 1, "the stream was dropped"
    return f"first 503s in {first:.2f} s, later ones in {later:.2f} s; back in {recovery:.1f} s"


def _unavailable(response):
    assert refusal(response) == "unavailable", response.text
    assert int(response.headers["retry-after"]) > 0
    return response.elapsed.total_seconds()


def _returns(server):
    return server.log.count("listener back")
