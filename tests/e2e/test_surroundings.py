"""Nothing outside the game stops it, or hides that it has stopped."""

import subprocess
import time
from datetime import datetime
from types import SimpleNamespace

import pytest

from infra import clock
from infra.application.services import wire
from infra.postgres.migrations import migrate
from infra.settings.config import Config
from tests.client import connect, ok, open_room, refusal
from tests.infra.process import Process
from tests.postgres import query
from tests.servers import BOBING, environment, eventually

DAY = 24 * 3600


@pytest.mark.parametrize("reader", ["gone", "stalled"])
def test_play_goes_on_without_a_reader_of_the_log(database, reader):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(
        [BOBING, "serve", "--port=0"], env=environment(database), **pipes
    ) as bobing:
        try:
            server = SimpleNamespace(url=bobing.stdout.readline().split()[-1].decode())
            if reader == "gone":
                bobing.stderr.close()
            with connect(server) as http:
                room = open_room(http)
                for _ in range(600):  # twice what a pipe holds
                    ok(http.get("/healthz"))
                room.roll()
                none_dropped = "bobing_dropped_log_lines_total 0.0" in http.get("/metrics").text
            assert none_dropped == (reader == "stalled")
        finally:
            bobing.terminate()
        assert bobing.wait(30) == 0


def test_a_read_only_database_is_not_ready_and_recovers_by_itself(postgres, database, start_server):
    server = start_server()
    room, name = open_room(server.http), query(database, "SELECT current_database()")
    query(postgres, f"ALTER DATABASE {name} SET default_transaction_read_only = on")
    query(
        postgres,
        f"SELECT count(pg_terminate_backend(pid, 9000)) "
        f"FROM pg_stat_activity WHERE datname = '{name}'",
    )

    assert "read-only" in server.http.get("/readyz").json()["detail"]
    assert refusal(room.send("POST", "/rolls")) == "unavailable"
    assert room.state()["version"] == 5
    assert "read-only transaction" in server.log

    query(postgres, f"ALTER DATABASE {name} RESET default_transaction_read_only")
    room.roll()
    ok(server.http.get("/readyz"))
    assert query(database, "SELECT count(*) FROM rooms") == 1


def test_a_listener_that_hears_nothing_says_so_and_polls(postgres, start_server):
    writer, deaf = start_server(), start_server(listen_url=postgres)
    room = open_room(writer.http)

    eventually(lambda: "notifications don't arrive" in deaf.log)

    assert deaf.metric("bobing_listener_up") == 0
    with room.through(deaf.http).stream(after="now") as frames:
        next(frames)
        first = room.roll()["entries"][0]
        assert next(frames).data == first


def test_an_option_that_is_not_honoured_is_in_the_log(database, start_server):
    joined = f"{database}{'&' if '?' in database else '?'}channel_binding=require"

    assert "channel_binding, which is not honoured" in start_server(joined).log


@pytest.fixture
async def process(database, monkeypatch):
    """`process.set_clock(days)` puts this machine's clock wrong."""
    await migrate(database)
    services = wire(Config(database_url=database))
    process = Process(services)

    def set_clock(days):
        wrong = SimpleNamespace(
            time=lambda: time.time() + days * DAY, clock_gettime=time.clock_gettime
        )
        monkeypatch.setattr(clock, "time", wrong)

    process.set_clock = set_clock
    monkeypatch.setattr(clock, "_database_offset", None)
    monkeypatch.setattr(clock, "_was_wrong", False)
    yield process
    await services.jobs.stop()


def days_ahead(moment):
    return round((moment.timestamp() - time.time()) / DAY, 2)


@pytest.mark.parametrize("days", [365, -8])
async def test_a_wrong_clock_is_reported_and_changes_neither_time_nor_expiry(
    process, database, monkeypatch, days
):
    warnings = []
    monkeypatch.setattr(
        clock, "log", SimpleNamespace(warning=lambda _, **facts: warnings.append(facts))
    )
    process.set_clock(days)
    await process.services.jobs.start()

    code, _ = await process.open()
    snapshot = (await process.roll(code)).after

    assert days_ahead(datetime.fromisoformat(snapshot.state.created_at)) == 0
    assert days_ahead(datetime.fromisoformat(snapshot.state.changed_at)) == 0
    assert days_ahead(query(database, "SELECT expires_at FROM rooms")) == 7
    assert [round(facts["seconds_ahead"] / DAY) for facts in warnings] == [days]


async def test_a_log_that_a_wrong_clock_once_wrote_to_expires_on_time(
    process, database, monkeypatch
):
    code, _ = await process.open()
    with monkeypatch.context() as patched:
        patched.setattr(clock, "_seconds", lambda: time.time() + 365 * DAY)
        await process.roll(code)

    snapshot = (await process.roll(code)).after

    assert days_ahead(snapshot.expires_at) == 7
    assert days_ahead(query(database, "SELECT expires_at FROM rooms")) == 7


async def test_a_room_is_swept_only_once_both_clocks_say_that_it_has_expired(process, database):
    await process.open()
    query(database, "UPDATE rooms SET expires_at = now() - interval '1 day'")

    process.set_clock(-2)
    assert await process.services.jobs.sweep() == 0
    process.set_clock(0)
    assert await process.services.jobs.sweep() == 1
