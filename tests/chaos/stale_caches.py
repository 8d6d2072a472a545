"""Servers whose memory of a room is wrong: another has written to it, or it has been restored."""

from contextlib import ExitStack, contextmanager
from urllib.parse import urlsplit

from infra.postgres.migrations import MIGRATION_LOCK
from tests.chaos.clients import Table, Watcher, new_key
from tests.client import ok, refusal
from tests.postgres import fresh_database, query

# Holds up the migration until every server is waiting to run it.
_STARTING_GATE = """DO $$ BEGIN
    PERFORM pg_advisory_xact_lock({lock});
    WHILE {count} > (SELECT count(*) FROM pg_stat_activity
                     WHERE datname = current_database() AND wait_event_type = 'Lock')
    LOOP PERFORM pg_sleep(0.05), pg_stat_clear_snapshot(); END LOOP;
    RAISE 'all are waiting';
END $$"""


def turns_and_tokens_alternating(stage):
    """Turns and revocations alternating between two servers"""
    one, other = stage.pair
    # Nobody watches, so neither server hears what the other does.
    table = Table(stage, one, who_rolls="own_seat")
    turn = ok(table.answer(other, "GET"))["turn"]
    rounds = 8 * stage.size
    for _ in range(rounds):
        one, other = stage.random.sample(stage.pair, 2)
        claim = f"/players/{turn['player']}/claim"
        seat = table.command(one, "POST", claim)["token"]
        guard = {"turn": turn["id"]}
        turn = table.command(other, "POST", "/rolls", guard, token=seat)["room"]["turn"]
        stale = table.answer(one, "POST", "/skips", guard, token=table.host_token)
        assert refusal(stale) == "stale_turn"

        table.command(other, "DELETE", claim, token=table.host_token)
        # A change that would be appended, and one that would be answered from memory.
        change = stage.random.choice([{"status": "away"}, {"status": "active"}])
        late = table.answer(one, "PATCH", claim.removesuffix("/claim"), change, token=seat)
        assert refusal(late) == "token_invalid"

        old = table.host_token
        table.host_token = table.command(one, "POST", "/host-token", token=old)["token"]
        method, body = stage.random.choice([("PATCH", {"locked": True}), ("DELETE", None)])
        assert refusal(table.answer(other, method, "", body, token=old)) == "token_invalid"
    table.check(one)
    return f"{rounds} rounds: no good command refused, no dead token admitted"


def servers_starting_together(stage):
    """Servers starting together on an empty database"""
    count = 1 + stage.size
    with fresh_database(stage.postgres) as empty:
        statement = _STARTING_GATE.format(count=count, lock=MIGRATION_LOCK)
        gate = stage.background.submit(query, empty, statement)
        with stage.servers(count, empty) as servers:
            assert "all are waiting" in str(gate.exception(60))
            table = Table(stage, servers[0])
            for server in servers:
                table.roll(server)
            table.check(servers[0])
        assert query(empty, "SELECT count(*) FROM bobing_version") == 1
    return f"{count} servers, one schema"


def database_restored(stage):
    """The database restored to an earlier point"""
    stale, other = stage.pair
    # How far each room's new history has grown past its lost one when the stale server looks.
    cases = [(lead, watched) for lead in (None, 0, 3) for watched in (True, False)] * stage.size
    tables = [Table(stage, stale) for _ in cases]
    for table in tables:
        table.roll(stale)
    with ExitStack() as stack:
        backup = stack.enter_context(fresh_database(stage.postgres))
        with cut_off(stale), cut_off(other):
            copy_database(stage, stage.database, over=backup)
        kept = [list(table.acknowledged) for table in tables]
        watchers = [
            [stack.enter_context(Watcher(table, stale))] if watched else []
            for table, (_, watched) in zip(tables, cases, strict=True)
        ]
        lost = [_play_and_check(t, stale, w) for t, w in zip(tables, watchers, strict=True)]
        unborn = stack.enter_context(Watcher(Table(stage, stale), stale))

        with cut_off(stale):
            with cut_off(other):
                copy_database(stage, backup, over=stage.database)
            for table, entries, log, (lead, _) in zip(tables, kept, lost, cases, strict=True):
                table.acknowledged = entries
                if lead is not None:
                    _grow(table, other, len(log) + lead)

        for table, old_log, its_watchers in zip(tables, lost, watchers, strict=True):
            for watcher in its_watchers:
                watcher.wait_until(lambda watcher=watcher: watcher.resets)
            new_log = _play_and_check(table, stale, its_watchers)
            assert all(watcher.resets == watcher.connections == 1 for watcher in its_watchers)
            revealed = _seeds(entry for entry in old_log if entry not in new_log)
            assert set(revealed) & set(_seeds(new_log)) == {revealed[0]}, "a seed was dealt again"
        unborn.wait_until(lambda: unborn.gone)
    return f"{len(tables)} rooms, behind, level and ahead: only the pending seeds came again"


def _play_and_check(table, server, watchers):
    for _ in range(4):
        table.roll(server)
    return table.check(server, watchers)


def _grow(table, server, version):
    table.roll(server)
    while table.version < version:
        table.command(server, "PATCH", "", {"title": new_key()}, token=table.host_token)


def _seeds(entries):
    return [entry["event"]["proof"]["seed"] for entry in entries if "proof" in entry["event"]]


@contextmanager
def cut_off(server):
    proxies = {server.proxy, server.listener_proxy}
    for proxy in proxies:
        proxy.refuse()
    try:
        yield
    finally:
        for proxy in proxies:
            proxy.mend()


def copy_database(stage, source, *, over):
    original, copy = (urlsplit(url).path[1:] for url in (source, over))
    query(stage.postgres, f"DROP DATABASE {copy} WITH (FORCE)")
    query(stage.postgres, f"CREATE DATABASE {copy} TEMPLATE {original}")
