import asyncio
import json
import secrets
import subprocess
from contextlib import closing, contextmanager
from pathlib import Path

import asyncpg
import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import inspect, text

from infra.errors import SetupError
from infra.postgres.migrations import (
    VERSION_TABLE,
    alembic_config,
    in_transaction,
    migrate,
    require_current_schema,
)
from infra.postgres.tables import metadata
from tests.client import open_room
from tests.postgres import fresh_database, query
from tests.released.recorded import restore
from tests.servers import BOBING, Server, environment, eventually


async def test_migrations_go_up_down_and_up_again_to_the_table_definitions(database):
    def down_and_up(connection):
        config = alembic_config(connection)
        command.downgrade(config, "base")
        assert inspect(connection).get_table_names() == [VERSION_TABLE]
        ours = "SELECT count(*) FROM pg_proc WHERE pronamespace = 'public'::regnamespace"
        assert connection.scalar(text(ours)) == 0
        command.upgrade(config, "head")
        context = MigrationContext.configure(
            connection, opts={"compare_server_default": True, "version_table": VERSION_TABLE}
        )
        return compare_metadata(context, metadata)

    assert await migrate(database) == (None, "0002")
    assert await in_transaction(database, down_and_up) == []
    assert await migrate(database) == ("0002", "0002")


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE entries SET line = '{{}}' WHERE room_id = '{id}' AND seq = 2",
        "DELETE FROM entries WHERE room_id = '{id}' AND seq = 5",
        "DELETE FROM entries WHERE room_id = '{id}'",
        "TRUNCATE entries",
    ],
)
def test_the_database_itself_refuses_to_alter_a_log(server, http, statement):
    room = open_room(http)

    with pytest.raises(asyncpg.RaiseError, match="append-only"):
        query(server.database_url, statement.format(id=room.id))


def test_a_database_that_may_lose_commits_is_reported(database, start_server):
    name = query(database, "SELECT current_database()")
    query(database, f"ALTER DATABASE {name} SET synchronous_commit = off")

    assert '"setting":"synchronous_commit","value":"off"' in start_server().log


@pytest.mark.parametrize("theirs", ["0001", "3f9a1c"])
async def test_another_applications_alembic_table_is_left_alone(database, theirs):
    query(database, f"CREATE TABLE alembic_version AS SELECT '{theirs}' AS version_num")

    assert await migrate(database) == (None, "0002")
    assert query(database, "SELECT version_num FROM alembic_version") == theirs


async def test_a_database_of_version_1_gives_up_alembics_usual_table(database):
    await restore(database)

    with pytest.raises(SetupError, match="bobing migrate"):
        await require_current_schema(database)
    assert await migrate(database) == ("0001", "0002")
    assert query(database, "SELECT to_regclass('alembic_version')") is None
    assert query(database, "SELECT count(*) FROM rooms") > 0


@pytest.mark.parametrize("from_version_1", [False, True])
async def test_a_role_with_default_grants_reads_nothing(postgres, from_version_1):
    role = f"Anon {secrets.token_hex(4)}"
    query(postgres, f'CREATE ROLE "{role}"')
    with fresh_database(postgres) as database:
        query(
            database, f'ALTER DEFAULT PRIVILEGES IN SCHEMA public GRANT ALL ON TABLES TO "{role}"'
        )
        query(database, "ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO PUBLIC")
        if from_version_1:
            await restore(database)
        query(database, "CREATE TABLE theirs ()")

        await migrate(database)

        usable = f"""SELECT array_agg(tablename::text) FROM pg_tables WHERE schemaname = 'public'
            AND has_table_privilege('{role}', schemaname || '.' || tablename,
                'SELECT, INSERT, UPDATE, DELETE')"""
        assert query(database, usable) == ["theirs"]
    query(postgres, f'DROP ROLE "{role}"')


def test_the_tables_can_live_in_a_schema_of_their_own(database, start_server):
    query(database, "CREATE SCHEMA games")

    open_room(
        start_server(f"{database}{'&' if '?' in database else '?'}search_path=games").http
    ).roll()

    assert query(database, "SELECT count(*) FROM games.rooms") == 1


async def test_a_serving_role_keeps_its_grants_through_the_upgrade(postgres):
    role = f"app_{secrets.token_hex(4)}"
    query(postgres, f"CREATE ROLE {role} LOGIN PASSWORD 'mooncake'")
    with fresh_database(postgres) as database:
        query(database, f"ALTER DEFAULT PRIVILEGES GRANT ALL ON TABLES TO {role}")
        await restore(database)
        name = {"application_name": "bobing"}
        serving = await asyncpg.connect(
            database, user=role, password="mooncake", server_settings=name
        )

        await migrate(database)

        assert await serving.fetchval("SELECT version_num FROM bobing_version, rooms") == "0002"
        await serving.close()
    query(postgres, f"DROP ROLE {role}")


@pytest.fixture
async def dump(database):
    """A session that holds a database of version 1 as pg_dump does, until it is closed."""
    await restore(database)
    connection = await asyncpg.connect(database, server_settings={"application_name": "pg_dump"})
    await connection.execute("BEGIN; LOCK rooms, entries, command_keys IN ACCESS SHARE MODE")
    yield connection
    await connection.close()


@contextmanager
def running(command, database, log):
    program, *arguments = command.split()
    with log.open("w") as stderr:
        process = subprocess.Popen(
            [Path(BOBING).with_name(program), *arguments],
            cwd=Path(__file__).parents[3],
            env=environment(database),
            stderr=stderr,
        )
    try:
        yield process
    finally:
        process.kill()
        process.wait()


async def use_rooms_behind_the_migration(database):
    """Wait until it asks for its lock, so that these statements really queue behind it."""
    settings = {"application_name": "bobing", "lock_timeout": "10s"}
    connection = await asyncpg.connect(database, server_settings=settings)
    asks = """SELECT true FROM pg_locks WHERE relation = 'rooms'::regclass AND NOT granted
        AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"""
    try:
        async with asyncio.timeout(60):
            while not await connection.fetchval(asks):
                pass
        await connection.execute("SELECT FROM rooms; UPDATE rooms SET expires_at = expires_at")
    finally:
        await connection.close()


@pytest.mark.parametrize("command", ["bobing migrate", "alembic upgrade head"])
async def test_a_migration_gives_way_to_a_dump_and_says_so(database, dump, command, tmp_path):
    # The alembic command doesn't look under version 1's name for this table.
    query(database, f"ALTER TABLE alembic_version RENAME TO {VERSION_TABLE}")
    log, dumper = tmp_path / "log", dump.get_server_pid()

    with running(command, database, log) as process:
        for _ in range(3):
            await use_rooms_behind_the_migration(database)
        assert process.poll() is None
        await dump.close()
        assert process.wait(60) == 0

    [line] = map(json.loads, log.read_text().splitlines())
    assert line["waiting_for"] == [f"pg_dump (pid {dumper})"]
    await require_current_schema(database)


async def test_servers_that_start_together_during_a_dump_migrate_once_it_ends(database, dump):
    with closing(Server(database)) as first, closing(Server(database)) as second:
        first.launch()
        second.launch()
        await use_rooms_behind_the_migration(database)
        eventually(lambda: "pg_dump" in first.log and "pg_dump" in second.log)
        await dump.close()

        first.wait_until_serving()
        second.wait_until_serving()

    await require_current_schema(database)


async def test_of_migrations_that_have_given_way_only_one_changes_the_schema(database, dump):
    together = asyncio.gather(*(migrate(database) for _ in range(3)))
    await use_rooms_behind_the_migration(database)
    await dump.close()

    assert sorted(before == after for before, after in await together) == [False, True, True]


async def test_a_current_schema_needs_no_lock_that_a_dump_holds(database):
    await migrate(database)
    dump = await asyncpg.connect(database)
    await dump.execute(f"BEGIN; LOCK rooms, entries, {VERSION_TABLE} IN ACCESS SHARE MODE")

    async with asyncio.timeout(30):
        before, after = await migrate(database)

    await dump.close()
    assert before == after
