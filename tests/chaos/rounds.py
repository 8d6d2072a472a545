"""Faults that fall on the deadlines of free turns' rounds."""

import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

from tests.chaos.clients import Table, Watcher
from tests.chaos.timers import kill_as_the_clock_appends
from tests.client import ok, refusal

_SECONDS, _THROWS_EACH = 10, 3


def rounds_end_once(stage):
    """kill -9 of a server as it ends a round of free turns, with throws racing the deadlines"""
    kills = max(2, stage.size // 2)
    free_turns = {"throws_each": _THROWS_EACH, "round_seconds": _SECONDS}
    rules = {"free_turns": free_turns, "max_rounds": 2 * kills}
    tables = [Table(stage, stage.random.choice(stage.pair), rules=rules) for _ in range(stage.size)]
    with Watcher(tables[0], *stage.pair) as watcher, ThreadPoolExecutor(len(tables)) as threads:
        phones = [threads.submit(_race_deadlines, table, stage.pair) for table in tables]
        for kill in range(kills):
            victim, survivor = kill_as_the_clock_appends(stage, "RoundEnded", commit=kill % 2)
            stage.wait_until_ready(victim.wait_until_serving(), survivor)
        throws = sum(phone.result() for phone in phones)
        for table in tables:
            # Nobody is sent a reply for the clock's entries. The auditor refuses an early one.
            table.acknowledged += [x for x in table.log(survivor) if x["actor"] == "clock"]
            log = table.check(survivor, [watcher] if table is tables[0] else [])
            _require_each_round_once([entry["event"] for entry in log], rules["max_rounds"])
    assert throws, "no throw raced a deadline"
    return f"{kills} kills; {len(tables) * rules['max_rounds']} rounds, {throws} racing throws"


def _race_deadlines(table, servers):
    """Return how many throws were recorded."""
    recorded = 0
    while ends_at := ok(table.answer(random.choice(servers), "GET"))["round_ends_at"]:
        time.sleep(max(0.2, datetime.fromisoformat(ends_at).timestamp() - time.time() - 0.05))
        for _ in range(_THROWS_EACH + 1):
            response = table.answer(random.choice(servers), "POST", "/rolls", {"player": "p1"})
            if response.is_success:
                table.note(response)
                recorded += 1
            else:
                assert refusal(response) in ("no_throws_left", "wrong_status"), response.text
    return recorded


def _require_each_round_once(events, rounds):
    marks = [(x["type"], x["round"]) for x in events if x["type"].startswith("Round")]
    kinds = ("RoundStarted", "RoundEnded")
    assert marks == [(kind, n) for n in range(1, rounds + 1) for kind in kinds], marks
    thrown = Counter(x["round"] for x in events if x["type"] == "RollRecorded")
    assert max(thrown.values(), default=0) <= _THROWS_EACH, thrown
