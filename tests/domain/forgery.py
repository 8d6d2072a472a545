"""An honest log that uses every event, and a forger's tools."""

import hashlib
import json

from domain.log.actors import GUEST, OPERATOR
from domain.room import commands as c
from domain.room.decide import timer
from domain.room.settings import TurnTimer
from tests.domain.table import NOTHING, ONE_RED, Table, only


def eventful_table():
    table = Table("Mei", "阿明", title="Tan family", stock=only(one_red=2, straight=1))
    table.do(c.Join("Lola"), GUEST)
    table.roll(ONE_RED, by=GUEST)
    table.do(c.Void("Under the sofa"))
    table.roll_online("mooncake", by="p3")
    table.undo("Too soon")
    table.do(c.Skip(), by="p3")
    table.do(c.ChangePlayer("p2", "Ming"))
    table.do(c.Reorder(("p1", "p3", "p2")))
    table.roll("444461", "555554")
    table.do(c.End())
    table.do(c.Resume())
    table.change(labels={"top": "Tea set"})
    table.do(c.ReleaseSeat("p3"))
    table.roll("123456")
    table.do(c.Give("p3", "p1", "top"))
    table.do(c.Leave("p2"))
    table.do(c.ReplaceHostToken(), OPERATOR)
    table.do(c.Rematch())
    table.do(c.Start())
    table.roll_online()
    return table


def table_with_every_event():
    """`eventful_table` has those of revision 1. This goes on to those of later ones."""
    table = eventful_table()
    table.do(c.End())
    table.do(c.Rematch())
    rules = {"closing": "one_more_each", "void_penalty": "next_turn_too"}
    table.change(stock=only(one_red=1), rules=rules)
    table.do(c.Start())
    table.do(c.CallLastRound())
    table.do(c.Resume())
    table.do(c.Void())
    mistyped = table.room.version + 1
    table.roll(ONE_RED, NOTHING)
    table.do(c.HandOut("p1", "top", note="For keeping score"))
    table.do(c.Correct(mistyped, (4, 4, 4, 4, 2, 6), "Misread"))
    table.do(c.AddHelper("scorer", "小王"))
    table.do(c.RenameHelper("h1", "王小明"))
    table.do(c.Join("Mei Li", ref="007", group="Sales"), "h1")
    table.do(c.Leave("p1"))
    table.do(c.Return("p1"), "h1")
    table.do(c.TickArrival("p1"), "h1")
    table.change(turn_timer=TurnTimer(30, "skip"))
    for _ in range(3):
        table.time_out()
    table.do(c.RemoveHelper("h1"), "h1")
    while timer.deadline(table.room):
        table.time_out()
    table.do(c.RestartTimer(), GUEST)
    return table


def entries_of(table):
    return [json.loads(record.line) for record in table.log]


def as_lines(entries):
    return [json.dumps(entry).encode() for entry in entries]


def renumbered(entries):
    """Close the gaps in `seq`, and stretch each `through` over what its command now holds."""
    last = {entry["through"]: seq for seq, entry in enumerate(entries, 1)}
    return [
        entry | {"seq": seq, "through": last[entry["through"]]}
        for seq, entry in enumerate(entries, 1)
    ]


def rechained(entries):
    head, chained = "", []
    for entry in entries:
        unhashed = {name: value for name, value in entry.items() if name != "hash"}
        text = json.dumps(unhashed, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
        head = hashlib.sha256((head + text).encode()).hexdigest()
        chained.append(unhashed | {"hash": head})
    return chained


def logs_of(hall):
    return [[json.loads(line) for line in log] for log in hall.lines]


def all_rechained(own, *rooms):
    """Rebuild every hash of a banquet's logs, with those that its reports and heads record."""
    rooms = [rechained(log) for log in rooms]
    by_id, tables = {log[0]["event"].get("id"): log for log in rooms}, {}
    for event in (entry["event"] for entry in own):
        if "room" in event:
            tables[event.get("table", "final")] = by_id.get(event["room"], [])
        for head in [event] if "summary" in event else event.get("heads", []):
            for entry in tables.get(head["table"], []):
                if entry["seq"] == head["version"]:
                    head["hash"] = entry["hash"]
    return [rechained(own), *rooms]


def fields_of(value):
    """Every (container, key) in a JSON value, however deep."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from fields_of(value[key])
