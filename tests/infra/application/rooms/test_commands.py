import asyncio

from api.v1.rooms.views import view_room
from domain.room import commands as c
from domain.room.decide.timer import deadline
from domain.room.settings import TurnTimer
from infra import clock
from infra.application.logs.submissions import Submission
from infra.application.rooms.seeded_commands import TimeOut
from infra.store.kinds import ROOM
from tests.domain.table import audit, refused
from tests.infra.process import lines_of


async def test_a_command_is_in_the_log_when_it_is_answered(here, elsewhere):
    code, _ = await here.open()

    outcome = await here.roll(code)

    log = await elsewhere.log(code)
    assert log[5:] == lines_of(outcome)
    assert audit(log) == outcome.after.state


async def test_a_command_decided_on_a_stale_state_is_decided_again(here, elsewhere):
    code, _ = await here.open()
    await elsewhere.roll(code)

    outcome = await here.roll(code)

    assert outcome.records[0].entry.event.player == "p2"


async def test_a_refusal_is_never_given_from_a_stale_state(here, elsewhere):
    code, _ = await here.open()
    turn = (await elsewhere.roll(code)).after.state.turn

    assert (await here.roll(code, turn=turn.id)).records


async def test_a_token_revoked_elsewhere_is_refused_even_for_a_command_that_changes_nothing(
    here, elsewhere
):
    code, token = await here.open()
    await elsewhere.submit(code, c.ReplaceHostToken(), token=token)

    with refused("token_invalid"):
        await here.submit(code, c.ChangePlayer("p1"), token=token)


async def test_of_rolls_that_race_for_one_turn_exactly_one_is_made(here, elsewhere):
    code, _ = await here.open()

    rolls = [process.roll(code, turn=5) for process in (here, elsewhere) * 3]
    results = await asyncio.gather(*rolls, return_exceptions=True)

    assert (
        sorted(getattr(result, "code", "made") for result in results)
        == ["made"] + ["stale_turn"] * 5
    )


async def test_duplicates_that_race_all_get_the_one_outcome(here, elsewhere):
    code, _ = await here.open()

    rolls = [process.roll(code, turn=5, key="once") for process in (here, elsewhere) * 2]
    outcomes = await asyncio.gather(*rolls)

    assert sorted(outcome.replayed for outcome in outcomes) == [False, True, True, True]
    assert [lines_of(outcome) for outcome in outcomes] == [(await here.log(code))[5:]] * 4


async def test_a_retry_gets_the_state_and_token_of_its_first_outcome(here, elsewhere):
    code, _ = await here.open()
    first = await here.submit(code, c.Join("Lola"), key="join")
    await here.roll(code)

    again = await elsewhere.submit(code, c.Join("Lola"), key="join")

    assert (view_room(again.after), again.token) == (view_room(first.after), first.token)
    assert again.after.state == first.after.state
    assert again.token.startswith("p3_")


async def test_openings_that_race_with_one_key_open_one_room(here, elsewhere):
    one, other = await asyncio.gather(here.open(key="opening"), elsewhere.open(key="opening"))

    assert one == other


async def test_time_in_the_log_does_not_follow_a_clock_backwards(here, monkeypatch):
    code, _ = await here.open()
    before = (await here.roll(code)).after.state.changed_at
    monkeypatch.setattr(clock, "this_instant", lambda: "2001-01-01T00:00:00.000Z")

    assert (await here.roll(code)).after.state.changed_at >= before


async def test_a_room_deleted_elsewhere_takes_no_command(here, elsewhere):
    code, token = await here.open()
    await elsewhere.submit(code, c.DeleteRoom(), token=token)

    with refused("room_not_found"):
        await here.roll(code)


async def time_out(process, code, due_by):
    live = await process.cache.unconfirmed(ROOM, code)
    return await process.commands.submit(live, Submission(TimeOut(due_by), by="clock"))


async def test_of_a_throw_and_its_own_timeouts_exactly_one_takes_the_turn(here, elsewhere):
    winners = set()
    for attempt in range(10):
        code, _ = await here.open(turn_timer=TurnTimer(60, "roll"))
        due_by = deadline((await elsewhere.cache.confirmed(ROOM, code)).state)
        racers = [
            here.roll(code, turn=5),
            time_out(elsewhere, code, due_by),
            time_out(here, code, due_by),
        ]

        results = await asyncio.gather(*racers[:: 1 if attempt % 2 else -1], return_exceptions=True)

        [winner] = [result for result in results if not isinstance(result, Exception)]
        assert [getattr(result, "code", None) for result in results].count("stale_turn") == 2
        assert audit(await here.log(code)) == winner.after.state
        winners.add(winner.records[0].entry.actor)
    assert "clock" in winners
