"""Rooms that expire while they are rolled in, with several processes sweeping."""

import json
import time
from contextlib import ExitStack

from infra.postgres.tables import metadata
from tests.chaos.clients import Table, Watcher, new_key
from tests.client import ok, refusal
from tests.postgres import fresh_database, query
from tests.servers import eventually, run_bobing

_NOTICE, _SPACING = 0.3, 0.03


def expiry_beside_appends(stage):
    """Expiry beside appends and other sweepers"""
    with (
        fresh_database(stage.postgres) as database,
        stage.servers(2, database, expiry_interval=0.02) as servers,
        ExitStack() as stack,
    ):
        tables = [Table(stage, stage.random.choice(servers)) for _ in range(60 * stage.size)]
        watchers = {
            table: stack.enter_context(Watcher(table, stage.random.choice(servers)))
            for table in tables[:: 3 * stage.size]
        }
        command = stage.background.submit(run_bobing, "expire", "--json", database_url=database)
        # Half go at once, which is more than one sweep takes.
        idle, played = tables[: len(tables) // 2], tables[len(tables) // 2 :]
        soon = f"now() + interval '{2 * _NOTICE} s'"
        query(database, f"UPDATE rooms SET expires_at = {soon} WHERE id = ANY ({_array_of(idle)})")
        _roll_as_they_expire(stage, database, servers, played)
        by_command = json.loads(command.result(100).stdout)["expired"]

        saved = [table for table in tables if table.acknowledged[-1]["actor"] != "host"]
        expired = [table for table in tables if table not in saved]
        eventually(lambda: query(database, "SELECT count(*) FROM rooms") <= len(saved))
        for table in saved:
            watcher = watchers.get(table)
            assert not (watcher and watcher.gone), "a room that lives on was announced as gone"
            table.check(stage.random.choice(servers), [watcher] if watcher else [])
        for table in expired:
            for server in servers:
                assert refusal(table.answer(server, "GET")) == "room_not_found"
            if watcher := watchers.get(table):
                watcher.wait_until(lambda watcher=watcher: watcher.gone)
        _require_no_trace(database, expired)

        def swept():
            return by_command + sum(s.metric("bobing_expired_rooms_total") for s in servers)

        eventually(lambda: swept() == len(expired))
        eventually(lambda: all(s.metric("bobing_cached_rooms") <= len(saved) for s in servers))
    return f"{len(saved)} rooms saved by a last roll, {len(expired)} swept once each by 3 processes"


def _roll_as_they_expire(stage, database, servers, tables):
    """Bring the rooms' ends forward, one after another, and roll in each at about that instant."""
    ids = _array_of(tables)
    began = time.monotonic()
    query(
        database,
        f"UPDATE rooms SET expires_at = now() + interval '1 s' * "
        f"({_NOTICE} + {_SPACING} * array_position({ids}, id)) WHERE id = ANY ({ids})",
    )

    def roll(table, server, when):
        time.sleep(max(0, when - time.monotonic()))
        response = table.answer(server, "POST", "/rolls", {"entropy": new_key()})
        if response.status_code != 404:
            table.note(response)

    rolls = []
    for place, table in enumerate(tables, 1):
        when = began + _NOTICE + _SPACING * place + stage.random.triangular(-0.2, 0.15, 0.01)
        rolls.append(stage.background.submit(roll, table, stage.random.choice(servers), when))
    for done in rolls:
        done.result(100)


def expiry_during_a_commit(stage):
    """A room's time running out while a roll is being committed"""
    # On a busy machine the roll may come too late, and then the room is rightly gone.
    reads = eventually(lambda: _reads_during_a_last_moment_roll(stage), 90)
    return f"none of {reads} reads took the room for gone"


def _reads_during_a_last_moment_roll(stage):
    writer, reader = stage.pair
    table = Table(stage, writer)
    with Watcher(table, reader) as watcher, ExitStack() as stack:
        slow_down_appends(stage, table, stack, 0.4)
        query(
            stage.database,
            f"UPDATE rooms SET expires_at = now() + interval '0.5 s' WHERE id = '{table.id}'",
        )
        roll = stage.background.submit(table.try_roll, writer, new_key())
        reads = []
        while not roll.done():
            reads.append(table.answer(reader, "GET"))
        if roll.result().status_code == 404:
            return 0
        table.note(roll.result())
        for read in reads:
            ok(read)
        table.check(reader, [watcher])
    return len(reads)


def slow_down_appends(stage, table, stack, seconds):
    query(
        stage.database,
        "CREATE FUNCTION dawdle() RETURNS trigger LANGUAGE plpgsql "
        f"AS 'BEGIN PERFORM pg_sleep({seconds}); RETURN NULL; END'",
    )
    stack.callback(query, stage.database, "DROP FUNCTION dawdle CASCADE")
    query(
        stage.database,
        "CREATE TRIGGER dawdle AFTER INSERT ON entries FOR EACH ROW "
        f"WHEN (NEW.room_id = '{table.id}') EXECUTE FUNCTION dawdle()",
    )


def _require_no_trace(database, tables):
    ids = _array_of(tables)
    for name, table in metadata.tables.items():
        if "room_id" in table.c:
            left = query(database, f"SELECT count(*) FROM {name} WHERE room_id = ANY ({ids})")
            assert not left, f"{left} rows of expired rooms are left in {name}"


def _array_of(tables):
    return f"'{{{','.join(table.id for table in tables)}}}'::uuid[]"
