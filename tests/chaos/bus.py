"""A bus that dies, freezes, or is only half adopted."""

import time
from contextlib import closing, contextmanager

from tests.bus_server import BusServer
from tests.chaos.clients import Table, Watcher
from tests.chaos.crowd import crowd_at
from tests.servers import eventually


def bus_killed(stage):
    """The bus killed, and started again"""

    @contextmanager
    def dead(bus):
        bus.kill()
        yield
        bus.start()

    return _outage(stage, dead)


def bus_frozen(stage):
    """The bus silently stalled"""
    return _outage(stage, BusServer.frozen)


def switching_to_the_bus(stage):
    """One server on the bus and one not, as during a switch"""
    with (
        closing(BusServer().start()) as bus,
        stage.servers(1, bus_url=bus.url) as [switched],
        crowd_at(stage, [switched, waiting := stage.pair[0]]) as crowd,
    ):
        slowest = max(_delay(stage, switched, waiting), _delay(stage, waiting, switched))
    return f"a roll took up to {slowest:.1f} s to cross; {crowd.summary}"


def _outage(stage, failing):
    with closing(BusServer().start()) as bus, stage.servers(2, bus_url=bus.url) as servers:
        stage.wait_until_ready(*servers)
        with crowd_at(stage, servers) as crowd:
            with failing(bus):
                eventually(lambda: not any(x.metric("bobing_listener_up") for x in servers))
                crowd.play_on()
                delay = _delay(stage, *servers)
                assert all(stage.http.get(f"{x.url}/readyz").is_success for x in servers)
            stage.wait_until_ready(*servers)
            eventually(lambda: all(bus.subscribers_to(table.id) == 2 for table in crowd.tables))
        for server in servers:
            assert '"status":503' not in server.log, "a command failed with the bus"
            assert "bus lost" in server.log
            assert "bus back" in server.log
    return f"meanwhile a roll took {delay:.1f} s to cross; {crowd.summary}"


def _delay(stage, writer, reader):
    """Nothing else touches this room on the reader, so only news or its timer can find out."""
    table = Table(stage, writer)
    with Watcher(table, reader) as watcher:
        started = time.monotonic()
        watcher.wait_for(table.roll(writer)["entries"][-1])
        return time.monotonic() - started
