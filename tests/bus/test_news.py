"""What servers with BOBING_BUS_URL send and receive."""

import asyncio
from contextlib import ExitStack, closing

import asyncpg
import pytest

from tests.banquet_client import TOP_HAND, open_banquet
from tests.bus_server import PASSWORD, BusServer
from tests.client import connect, entries_through, open_room
from tests.postgres import query
from tests.servers import eventually, run_bobing


@pytest.fixture(scope="module")
def bus():
    with closing(BusServer().start()) as server:
        yield server


@pytest.fixture(scope="module")
def pair(stage, bus):
    with stage.servers(2, bus_url=bus.url) as servers, ExitStack() as stack:
        stage.wait_until_ready(*servers)
        for server in servers:
            server.http = stack.enter_context(connect(server))
        yield servers


@pytest.fixture
def published(bus):
    """A function that waits for a message on a topic about a log, and returns it."""
    with closing(bus.client.pubsub()) as pubsub:
        pubsub.psubscribe("*")
        assert pubsub.get_message(timeout=30)["type"] == "psubscribe"

        def next_on(topic, log_id):
            while (message := pubsub.get_message(timeout=30))["channel"] != f"{topic}:0:{log_id}":
                pass
            return message["data"]

        yield next_on


def test_entries_reach_another_process_without_its_asking_postgres(stage, pair, bus):
    writer, reader = pair
    room = open_room(writer.http)
    with room.through(reader.http).stream(after="now") as frames:
        eventually(lambda: bus.subscribers_to(room.id))
        reader.proxy.refuse()
        try:
            entries = room.roll()["entries"]

            assert entries_through(frames, entries[-1]["seq"]) == entries
        finally:
            reader.proxy.mend()
            stage.wait_until_ready(reader)


def test_a_process_subscribes_to_a_log_only_while_it_is_watching_it(pair, bus):
    room, unwatched = open_room(pair[0].http), open_room(pair[0].http)

    with room.stream():
        eventually(lambda: bus.subscribers_to(room.id) == 1)
        with room.through(pair[1].http).stream():
            eventually(lambda: bus.subscribers_to(room.id) == 2)
        assert bus.subscribers_to(unwatched.id) == 0

    eventually(lambda: bus.subscribers_to(room.id) == 0)


async def test_appends_and_presence_dont_notify_and_nothing_listens(stage, pair, published):
    heard = asyncio.Queue()
    connection = await asyncpg.connect(stage.database)
    try:
        for channel in ("bobing", "bobing_presence"):
            await connection.add_listener(channel, lambda *args: heard.put_nowait(args[-1]))
        room = open_room(pair[0].http)
        with room.stream():
            room.roll()
            published("bobing_presence", room.id)
        # Notifications arrive in the order of their commits, so any other would come first.
        await connection.execute("NOTIFY bobing, 'ours'")

        assert await heard.get() == "ours"
    finally:
        await connection.close()
    listeners = "SELECT count(*) FROM pg_stat_activity WHERE application_name = 'bobing-listener'"
    assert (
        await asyncio.to_thread(
            query, stage.database, f"{listeners} AND datname = current_database()"
        )
        == 0
    )


def test_presence_crosses_between_processes(pair):
    room = open_room(pair[0].http)

    with room.stream(presence=True) as frames:
        seen = (frame.data for frame in frames if frame.event == "presence")
        assert next(seen) == {"players": [], "screens": 1}

        with room.through(pair[1].http).stream(**{"as": "p1"}):
            assert next(seen) == {"players": ["p1"], "screens": 2}


def test_every_kind_of_change_to_a_banquet_is_published(pair, published):
    banquet = open_banquet(pair[0].http)
    first, second = banquet.room("t1"), banquet.room("t2")

    banquet.as_host("POST", "/moves", {"table": "t1", "player": "p2", "to": "t2"})
    banquet.throw("t1", TOP_HAND)
    banquet.once(lambda state: state["tables"][0]["champion"])
    banquet.send("DELETE", token=banquet.host_token)

    assert published("bobing", second.id)  # the start
    assert published("bobing", second.id)  # the move, which is one statement on three logs
    while "RollRecorded" not in published("bobing", first.id):
        pass
    while "TableReported" not in published("bobing", banquet.id):
        pass
    assert published("bobing", second.id) == f"- {second.id}"  # the deletion, to every process


def test_an_operators_erasure_is_published_before_the_command_exits(stage, pair, bus, published):
    room = open_room(pair[0].http)

    erased = run_bobing(
        "rooms", "erase", room.code, "--yes", database_url=stage.database, bus_url=bus.url
    )

    assert erased.returncode == 0, erased.stderr
    assert published("bobing", room.id)


def test_forged_and_malformed_messages_change_nothing(pair, bus, published):
    writer, reader = pair
    room, other = open_room(writer.http), open_room(writer.http)
    other.roll()
    genuine_for_another_room = published("bobing", other.id).replace(other.id, room.id)
    with room.through(reader.http).stream(after="now") as frames:
        eventually(lambda: bus.subscribers_to(room.id))

        for message in (genuine_for_another_room, "", b"\xff \t\t\n", f"- {room.id} \tx\t{{\n"):
            bus.client.publish(f"bobing:0:{room.id}", message)
        entries = room.roll()["entries"]

        assert entries_through(frames, entries[-1]["seq"]) == entries
    assert "bus lost" not in reader.log


def test_a_database_number_keeps_two_services_on_one_bus_apart(start_server, bus):
    room = open_room(start_server(bus_url=f"{bus.url}/7").http)

    with room.stream():
        channels = eventually(lambda: bus.client.pubsub_channels(f"bobing:*:{room.id}"))

    assert channels == [f"bobing:7:{room.id}"]


def test_a_wrong_password_is_logged_as_the_cause_and_play_goes_on(start_server, bus):
    server = start_server(bus_url=bus.url.replace(PASSWORD, "swordfish"))

    eventually(lambda: "bus lost" in server.log)

    assert open_room(server.http).roll()["entries"]
    assert "invalid username-password pair" in server.log
    assert "swordfish" not in server.log + server.banner
    assert server.metric("bobing_listener_up") == 0


@pytest.mark.parametrize("ending", ["/1", "?decode_responses=True&protocol=3"])
def test_the_documented_permissions_are_enough_whatever_the_url_ends_in(start_server, bus, ending):
    rules = ("on", ">secret", "resetchannels", "&bobing*", "+publish", "+subscribe", "+unsubscribe")
    bus.client.execute_command("ACL", "SETUSER", "restricted", *rules)

    server = start_server(bus_url=f"redis://restricted:secret@127.0.0.1:{bus.port}{ending}")

    eventually(lambda: server.metric("bobing_listener_up"))
    assert "failed" not in server.log
