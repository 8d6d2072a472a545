import asyncio

from domain.room import commands as c
from infra.store.kinds import ROOM
from tests.domain.table import refused
from tests.postgres import query


async def test_concurrent_loads_give_one_copy_of_a_room(here, elsewhere):
    code, _ = await elsewhere.open()

    one, other = await asyncio.gather(
        here.cache.confirmed(ROOM, code), here.cache.confirmed(ROOM, code)
    )

    assert one is other


async def test_a_room_is_stale_until_it_is_confirmed(here, elsewhere):
    code, _ = await here.open()
    newest = (await elsewhere.roll(code)).after.state

    live = await here.cache.unconfirmed(ROOM, code)
    assert live.state.version == 5
    assert await here.cache.outdated([live]) == [live]

    await here.cache.confirm(live)
    assert live.state == newest
    assert await here.cache.outdated([live]) == []


async def test_a_full_cache_drops_its_oldest_room_unless_that_is_in_use(new_process):
    small = new_process(cache_entries=120)
    (in_use, _), (idle, _) = await small.open(), await small.open()
    live = await small.cache.unconfirmed(ROOM, in_use)

    await small.open(), await small.open()

    assert idle not in small.cache
    assert await small.cache.unconfirmed(ROOM, in_use) is live
    assert (await small.cache.confirmed(ROOM, idle)).state.version == 5


async def test_a_deleted_room_is_dropped_with_its_reason(here, elsewhere):
    code, token = await here.open()
    live = await here.cache.unconfirmed(ROOM, code)
    await elsewhere.submit(code, c.DeleteRoom(), token=token)

    await here.cache.drop_gone_logs()

    assert (code in here.cache, live.gone) == (False, "deleted")


async def test_an_expired_room_is_not_found_before_any_sweep(here, migrated):
    code, _ = await here.open()
    live = await here.cache.unconfirmed(ROOM, code)
    query(migrated, f"UPDATE rooms SET expires_at = now() WHERE code = '{code}'")

    with refused("room_not_found"):
        await here.cache.confirm(live)
    assert live.gone == "expired"


async def test_a_room_goes_back_when_its_log_does(here, migrated):
    code, _ = await here.open()
    live = await here.cache.unconfirmed(ROOM, code)
    backed_up = live.state
    await here.roll(code)
    restore = f"""DO $$ BEGIN
        SET LOCAL session_replication_role = replica;
        DELETE FROM entries WHERE room_id = '{backed_up.id}' AND seq > 5;
        UPDATE rooms SET version = 5, head = '{backed_up.hash}' WHERE code = '{code}';
    END $$"""
    query(migrated, restore)

    await here.cache.confirm(live)

    assert live.state == backed_up


async def test_a_room_that_is_only_read_stays_cached(new_process):
    small = new_process(cache_entries=120)
    read, _ = await small.open()

    for _ in range(4):
        await small.open()
        assert read in small.cache
        await small.cache.confirmed(ROOM, read)
