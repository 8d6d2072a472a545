"""The database going back in time while a banquet and its tables are being kept in step."""

from contextlib import contextmanager
from functools import partial
from urllib.parse import urlsplit

from infra.private_postgres import private_postgres
from tests.banquet_client import TOP_HAND
from tests.chaos.halls import started_hall, stop_and_check
from tests.chaos.hosts import standby_of
from tests.chaos.proxy import reached_at
from tests.chaos.stale_caches import copy_database, cut_off
from tests.postgres import fresh_database, query, reachable_folder
from tests.servers import eventually

# More than take an order at once, so that some are still to take it after the fault.
_TABLES = 45
_WORK_LEFT = "SELECT count(*) FROM due_work WHERE due_at IS NOT NULL"


def restored_during_an_order(stage):
    """A backup restored while a banquet's order is being delivered"""
    with _backed_up(stage, _TABLES) as (server, banquet, restore):
        _go_back_during(stage, server, "RenameOrdered", _rename(stage, server, banquet), restore)
        _check_titles(banquet)
        stop_and_check(banquet)
    return f"all {_TABLES} tables agree with their banquet, and stopped when told"


def lagging_standby_promoted_during_an_order(stage):
    """A standby that lags promoted while a banquet's order is being delivered"""
    with (
        reachable_folder() as folder,
        private_postgres(folder / "primary") as primary,
        stage.servers(1, primary) as [server],
    ):
        banquet = started_hall(stage, server, _TABLES)
        with standby_of(primary, folder) as port:
            query(reached_at(primary, port), "SELECT pg_promote()")
            fail_over = partial(server.proxy.point_at, port)
            _go_back_during(
                stage, server, "RenameOrdered", _rename(stage, server, banquet), fail_over
            )
            _check_titles(banquet)
            stop_and_check(banquet)
    return f"all {_TABLES} tables agree with their banquet, and stopped when told"


def restored_during_a_report(stage):
    """A backup restored while a table's new champion is being reported"""
    with _backed_up(stage, 2) as (server, banquet, restore):
        _go_back_during(
            stage, server, "TableReported", lambda: banquet.throw("t1", TOP_HAND), restore
        )
        banquet.throw("t2", TOP_HAND)
        hall = banquet.once(lambda hall: hall["tables"][1]["champion"])
        assert hall["tables"][0]["champion"] is None, "a champion whose throw was lost"
        stop_and_check(banquet)
    return "the hall shows no champion that its table lacks"


@contextmanager
def _backed_up(stage, tables):
    """Yield a server, a banquet in play, and a function that restores the database to now."""
    with (
        fresh_database(stage.postgres) as database,
        fresh_database(stage.postgres) as backup,
        stage.servers(1, database) as [server],
    ):
        banquet = started_hall(stage, server, tables)
        eventually(lambda: not query(database, _WORK_LEFT))
        with cut_off(server):
            copy_database(stage, database, over=backup)
        stage.wait_until_ready(server)

        def restore():
            """By swapping names, which is too quick for the server to give up what it is doing."""
            live, copy = (urlsplit(url).path[1:] for url in (database, backup))
            for statement in (
                f"ALTER DATABASE {live} ALLOW_CONNECTIONS false",
                f"SELECT count(pg_terminate_backend(pid)) FROM pg_stat_activity "
                f"WHERE datname = '{live}'",
                f"ALTER DATABASE {live} RENAME TO {live}_lost",
                f"ALTER DATABASE {copy} RENAME TO {live}",
                f"ALTER DATABASE {live}_lost RENAME TO {copy}",
            ):
                query(stage.postgres, statement)

        yield server, banquet, restore


def _go_back_during(stage, server, event, request, go_back):
    """Hold the statement that writes an event, and go back in time before it is sent again."""
    caught = server.proxy.catch(event)
    answer = stage.background.submit(request)
    link = caught.result(60)
    link.strand()
    go_back()
    link.cut()
    answer.result(90)


def _rename(stage, server, banquet):
    """Sent once, so that no retry gives the lost order again."""
    url, headers = server.url + banquet.path, {"Authorization": f"Bearer {banquet.host_token}"}
    return partial(stage.http.patch, url, json={"title": "Lost"}, headers=headers)


def _check_titles(banquet):
    assert banquet.state()["title"] is None
    kept = [x for x in banquet.cards() if banquet.room(x).state()["banquet"]["title"] == "Lost"]
    assert not kept, f"{len(kept)} tables kept an order that the banquet lost"
