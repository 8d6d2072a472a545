"""Work is charged by what it costs, to whoever caused it."""

from types import SimpleNamespace

import pytest

from domain.room import commands as c
from domain.rules.prizes import PRIZES
from infra import rate_limits
from infra.application.logs.story import Query, Stories
from infra.application.rooms.queries import RoomQueries
from infra.languages import ENGLISH
from infra.store.kinds import ROOM
from tests.domain.table import patch
from tests.infra.process import ADDRESS


@pytest.fixture
def spent(monkeypatch):
    """Return the units that a process has charged to the test's address for reads."""
    monkeypatch.setattr(
        rate_limits, "time", SimpleNamespace(monotonic=lambda: 0.0, thread_time=lambda: 0.0)
    )
    key = (rate_limits.READS, ADDRESS)
    return lambda process: process.logs.limits._full_at.get(key, 0) * rate_limits.READS.per_second


async def long_room(process):
    code, token = await process.open()
    for number in range(500):
        change = c.ChangePlayer("p1", f"Mei {number}")
        await process.submit(code, change, token=token, key=str(number))
    return code, token


async def test_repeating_an_old_command_costs_what_reading_the_room_back_then_does(here, spent):
    code, token = await long_room(here)

    outcome = await here.submit(code, c.ChangePlayer("p1", "Mei 495"), token=token, key="495")

    assert outcome.replayed
    assert 11 <= spent(here) < 12


async def test_loading_a_room_is_charged_by_its_length_and_only_once(here, elsewhere, spent):
    code, _ = await long_room(elsewhere)

    for _ in range(3):
        await here.logs.find(ROOM, code, ADDRESS)

    assert 11 <= spent(here) < 12


async def test_large_entries_cost_more(here, spent):
    code, token = await here.open()
    for number in range(100):
        labels = dict.fromkeys(PRIZES, chr(0x1F600 + number % 2) * 120)
        await here.submit(code, c.ChangeSettings(patch(labels=labels)), token=token)

    lines = await here.log(code)

    assert spent(here) == pytest.approx(2 + sum(map(len, lines)) / 25_000, abs=0.2)


async def story_after(process, code, after):
    room = await RoomQueries.of(process.logs, code, ADDRESS)
    return await Stories().page(room, ENGLISH, Query(0, room.state.version, 1, after))


async def test_an_old_part_of_the_story_costs_what_reading_the_room_back_then_does(here, spent):
    code, _ = await long_room(here)

    await story_after(here, code, 499)

    assert 11 <= spent(here) < 12


async def test_following_the_story_costs_no_replay(here, spent):
    code, token = await long_room(here)
    cursor = (
        await story_after(here, code, (await here.logs.find(ROOM, code, ADDRESS)).state.version)
    ).next
    for name in ("Lola", "Ben"):
        await here.submit(code, c.ChangePlayer("p1", name), token=token)
    before = spent(here)

    story = await story_after(here, code, cursor + 1)

    assert [line.text for line in story.lines] == ["Lola is now called Ben (entered by the host)."]
    assert spent(here) - before < 1.1
