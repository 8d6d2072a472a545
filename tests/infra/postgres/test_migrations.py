import asyncpg
import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import inspect, text

from infra.postgres.migrations import alembic_config, in_transaction, migrate
from infra.postgres.tables import metadata
from tests.client import open_room
from tests.postgres import query


async def test_migrations_go_up_down_and_up_again_to_the_table_definitions(database):
    def down_and_up(connection):
        config = alembic_config(connection)
        command.downgrade(config, "base")
        assert inspect(connection).get_table_names() == ["alembic_version"]
        ours = "SELECT count(*) FROM pg_proc WHERE pronamespace = 'public'::regnamespace"
        assert connection.scalar(text(ours)) == 0
        command.upgrade(config, "head")
        context = MigrationContext.configure(connection, opts={"compare_server_default": True})
        return compare_metadata(context, metadata)

    assert await migrate(database) == (None, "0001")
    assert await in_transaction(database, down_and_up) == []
    assert await migrate(database) == ("0001", "0001")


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
