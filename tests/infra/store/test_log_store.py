import asyncio
from contextlib import closing
from datetime import timedelta
from uuid import uuid4

import asyncpg
import pytest
from msgspec.structs import replace

from domain.room import events as e
from domain.room.entries import CODEC
from infra import clock
from infra.errors import Unavailable
from infra.keys.codes import new_code
from infra.keys.idempotency import IdempotencyKey
from infra.keys.log_secret import LogSecret
from infra.news.payloads import MAX_IDS_PER_PAYLOAD
from infra.postgres.database import Database
from infra.postgres.faults import Rejected
from infra.store.appends import Append, Opening
from infra.store.log_store import LogStore
from tests.chaos.proxy import Proxy


@pytest.fixture
async def store(server):
    database = Database(server.database_url)
    yield LogStore(database)
    await database.close()


def following(previous=None, retry=None):
    """Two entries. The store doesn't care what they say."""
    last = previous and previous.records[-1].entry
    version, head = (last.seq, last.hash) if last else (0, "")
    events = [e.SeatClaimed(str(uuid4()))] * 2
    records = CODEC.chain(events, version=version, head=head, actor="host", at="", revision=1)
    log_id = previous.log_id if previous else str(uuid4())
    return Append(log_id, head, records, clock.now() + timedelta(days=1), retry)


async def opened(store):
    opening = following()
    assert await store.create(Opening(new_code(), LogSecret(), opening))
    return opening


async def stored(store, append):
    return await store.read(append.log_id, after=0, through=99)


def lines(*appends):
    return [record.line for append in appends for record in append.records]


async def test_one_rooms_conflict_or_bad_row_fails_no_other_in_its_batch(store):
    openings = [await opened(store) for _ in range(4)]
    good, stale, bad, also_good = map(following, openings)
    stale = replace(stale, expected_head="0" * 64)
    bad = replace(bad, records=[bad.records[0], bad.records[0]])

    results = await asyncio.gather(
        *map(store.append, (good, stale, bad, also_good)), return_exceptions=True
    )

    assert [results[0], results[1], type(results[2]), results[3]] == [True, False, Rejected, True]
    assert await stored(store, good) == lines(openings[0], good)
    assert await stored(store, stale) == lines(openings[1])
    assert await stored(store, bad) == lines(openings[2])


async def test_a_key_that_was_used_guards_against_a_second_append(store):
    retry = IdempotencyKey.of("key", None, b"request")
    first = following(await opened(store), retry)

    assert await store.append(first)
    assert not await store.append(following(first, retry))

    receipt = await store.find_receipt(first.log_id, retry)
    assert (receipt.first_seq, receipt.last_seq) == (3, 4)


async def test_a_locked_row_is_a_lost_race_and_not_a_wait(server, store):
    append = following(await opened(store))
    other = await asyncpg.connect(server.database_url)
    async with other.transaction():
        await other.execute("SELECT FROM rooms WHERE id = $1 FOR UPDATE", append.log_id)
        assert not await store.append(append)
    await other.close()

    assert await store.append(append)


async def test_an_append_in_doubt_does_not_take_an_identical_rivals_entries_for_its_own(
    server, store
):
    ours = following(await opened(store), IdempotencyKey.of("ours", None, b"request"))
    with closing(Proxy(server.database_url)) as proxy:
        database = Database(proxy.url)
        caught = proxy.catch(ours.records[-1].entry.hash)
        in_doubt = asyncio.create_task(LogStore(database).append(ours))
        link = await asyncio.wrap_future(caught)
        assert await store.append(replace(ours, key=IdempotencyKey.of("theirs", None, b"request")))
        link.cut()

        assert not await in_doubt
        await database.close()


async def test_a_room_that_is_being_swept_is_seen_as_gone_without_a_wait(server, store):
    code, opening = new_code(), replace(following(), expires_at=clock.now() - timedelta(days=1))
    await store.create(Opening(code, LogSecret(), opening))
    sweeper = await asyncpg.connect(server.database_url)
    async with sweeper.transaction():
        await sweeper.execute("DELETE FROM rooms WHERE code = $1", code)
        head = await store.head(code)
    await sweeper.close()

    assert head is None or not head.live


async def test_a_code_is_given_once(store):
    code = new_code()

    assert await store.create(Opening(code, LogSecret(), following()))
    assert not await store.create(Opening(code, LogSecret(), following()))


async def test_more_rooms_than_one_notification_can_name_all_commit(store):
    openings = await asyncio.gather(*(opened(store) for _ in range(MAX_IDS_PER_PAYLOAD + 30)))

    assert all(await asyncio.gather(*(store.append(following(o)) for o in openings)))


@pytest.mark.parametrize("wrong_first", [True, False])
async def test_of_two_appends_to_one_room_in_a_batch_only_the_right_one_wins(store, wrong_first):
    opening = await opened(store)
    right, wrong = following(opening), following(following(opening))
    appends = [wrong, right] if wrong_first else [right, wrong]

    results = await asyncio.gather(*map(store.append, appends))

    assert results == [append is right for append in appends]
    assert await stored(store, right) == lines(opening, right)


async def test_a_room_whose_expiry_cannot_be_settled_fails_no_other_read(server, store):
    stuck, sound = new_code(), new_code()
    expired = replace(following(), expires_at=clock.now() - timedelta(days=1))
    await store.create(Opening(sound, LogSecret(), following()))
    await store.create(Opening(stuck, LogSecret(), expired))
    other = await asyncpg.connect(server.database_url)
    async with other.transaction():
        await other.execute("SELECT FROM rooms WHERE code = $1 FOR NO KEY UPDATE", stuck)
        heads = await asyncio.gather(store.head(stuck), store.head(sound), return_exceptions=True)
    await other.close()

    assert isinstance(heads[0], Unavailable)
    assert heads[1].live
