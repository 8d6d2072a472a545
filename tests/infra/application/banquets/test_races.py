"""Two processes acting on one banquet at the worst moment."""

import asyncio
from contextlib import suppress

import pytest

from domain.banquet import commands as b
from domain.banquet import decider
from domain.banquet.decide import admission
from domain.banquet.events import Seat
from domain.refusals import Refusal
from domain.room import commands as c
from infra.application.logs.submissions import Submission
from infra.postgres.database import Database
from infra.store.citations import Citation
from infra.store.due_work import DueWork
from infra.store.kinds import BANQUET, ROOM
from tests.domain.table import patch
from tests.infra.process import ADDRESS
from tests.postgres import query


async def open_banquet(process):
    """Return its code, the organiser's token and a cohost's."""
    opening = b.OpenBanquet(None, patch(), (b.AddTable(None, (c.Newcomer("Mei"),)),))
    opened = await process.services.banquet_commands.open(Submission(opening, address=ADDRESS))
    code, token = opened.after.code, opened.token
    return code, token, (await submit(process, code, b.AddCohost(), token)).token


async def submit(process, code, command, token):
    live = await process.cache.unconfirmed(BANQUET, code)
    return await process.services.banquet_commands.submit(live, Submission(command, token))


async def test_a_cohost_who_is_removed_in_mid_command_adds_no_scorer(here, elsewhere, monkeypatch):
    code, organiser, cohost = await open_banquet(here)
    banquet = await here.cache.confirmed(BANQUET, code)
    table = await here.cache.confirmed(ROOM, banquet.code_of(banquet.state.tables["t1"].room))
    store = here.logs.store

    async def append_after_the_removal(append):
        monkeypatch.undo()
        await submit(elsewhere, code, b.RemoveCohost("c1"), organiser)
        return await store.append(append)

    monkeypatch.setattr(store, "append", append_after_the_removal)
    with pytest.raises(Refusal) as refused:
        await here.submit(table.code, c.AddHelper("scorer"), token=cohost)

    assert refused.value.code == "token_invalid"
    assert table.state.helpers == ()


async def test_a_cohost_cannot_use_up_the_organisers_reserve(here, monkeypatch):
    code, organiser, cohost = await open_banquet(here)
    monkeypatch.setattr(admission, "MAX_ORDERS", 0)
    # As if a table were resumed before each stop.
    monkeypatch.setattr(decider, "results_if_nothing_changes", lambda *_: None)
    for _ in range(25):
        await submit(here, code, b.Stop("now"), cohost)

    with pytest.raises(Refusal) as refused:
        await submit(here, code, b.Stop("now"), cohost)

    assert refused.value.code == "log_full"
    assert (await submit(here, code, b.RemoveCohost("c1"), organiser)).records


async def test_the_final_opens_though_a_table_changes_whenever_it_can(here, elsewhere, monkeypatch):
    code, organiser, _ = await open_banquet(here)
    banquet = await here.cache.confirmed(BANQUET, code)
    table = banquet.code_of(banquet.state.tables["t1"].room)
    store, changes = here.logs.store, []
    append_together = store.append_together

    async def append_after_a_change(*arguments):
        rename = c.ChangePlayer("p1", f"Mei {len(changes)}")
        changes.append(asyncio.create_task(elsewhere.submit(table, rename, token=organiser)))
        await asyncio.wait(changes, timeout=0.5)  # It can't finish while the table is locked.
        return await append_together(*arguments)

    monkeypatch.setattr(store, "append_together", append_after_a_change)
    opened = await submit(here, code, b.OpenFinal(players=(Seat("t1", "p1"),)), organiser)

    assert opened.after.state.final
    assert all(outcome.records for outcome in await asyncio.gather(*changes))


async def test_a_cancelled_command_leaves_no_log_locked(here):
    code, _ = await here.open()
    room, locked = await here.cache.confirmed(ROOM, code), asyncio.Event()

    async def hold():
        async with here.logs.store.locking([room.state.id]):
            locked.set()
            await asyncio.Event().wait()

    holding = asyncio.create_task(hold())
    await locked.wait()
    holding.cancel()
    with suppress(asyncio.CancelledError):
        await holding

    assert (await here.roll(code)).records


async def test_work_stays_due_if_the_entries_that_did_it_are_gone(here, migrated):
    code, organiser, _ = await open_banquet(here)
    banquet = await here.cache.confirmed(BANQUET, code)
    table = await here.cache.confirmed(ROOM, banquet.code_of(banquet.state.tables["t1"].room))
    await here.submit(table.code, c.Join("Jun"), token=organiser)
    due_work = DueWork(database := Database(migrated))
    [work] = [x for x in await due_work.take(100) if x.code == table.code]
    is_due = f"SELECT count(due_at) FROM due_work WHERE room_id = '{work.log_id}'"

    await due_work.finish([work], [Citation.of(banquet.state)._replace(hash="0" * 64)])
    assert query(migrated, is_due)
    await due_work.finish([work], [Citation.of(banquet.state)])
    assert not query(migrated, is_due)
    await database.close()
