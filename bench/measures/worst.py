"""How long the costliest request that each route allows keeps the event loop from anyone else."""

import time
from collections.abc import Awaitable, Callable
from itertools import count
from typing import Any, Final
from urllib.parse import quote

import msgspec

from bench import servers
from bench.result import Result, Spoiled
from bench.rig import Rig
from bench.subscribers import subscribed
from bench.wire import Connection, connected, request
from domain.log.holders import MAX_HELPERS
from domain.roster.model import MAX_PEOPLE, MAX_ROWS
from domain.rules.prizes import MAX_STOCK, PRIZES
from domain.rules.switches import TOP_HANDS
from domain.text import MAX_REF

_HELD: Final = "ms held"
_TEXT: Final = "😀" * 120
# Normalising these sorts them, in quadratic time.
_ACCENTS: Final = "\u0301\u0323"
_SERIALS: Final = count()

Ask = Callable[..., Awaitable[Any]]


async def worst(rig: Rig, result: Result) -> None:
    """The longest wait for /healthz during the costliest request to each route, at the limits."""
    server = await servers.bobing(rig)
    async with connected(server.port) as asker, connected(server.port) as bystander:
        for run in range(1 + rig.runs):  # The first is a warm-up.
            longest: dict[str, float] = {}
            ask = _timed(asker, bystander, longest)
            await _ask_everything(ask, rig.size(150, quick=5))
            await _ask_about_people(ask, server.port)
            await _send_rosters(ask)
            for subject, seconds in longest.items() if run else ():
                result.record(subject, {_HELD: 1000 * seconds})
    slowest = max(result.samples, key=lambda subject: result.median(subject, _HELD))
    result.judge(f"{_HELD}: {slowest}", result.median(slowest, _HELD), at_most=50)


def _timed(asker: Connection, bystander: Connection, longest: dict[str, float]) -> Ask:
    async def ask(
        subject: str, line: str, body: object = None, headers: str = "", *, status: int = 200
    ) -> Any:
        encoded = b"" if body is None else msgspec.json.encode(body)
        method, path = line.split(" ")
        pending = asker.send(request(method, path, encoded, headers))
        while not pending.done():
            asked = time.perf_counter()
            await bystander.get("/healthz")
            longest[subject] = max(longest.get(subject, 0), time.perf_counter() - asked)
        reply = pending.result()
        if reply.status != status:
            raise Spoiled(f"{subject} got a {reply.status}: {reply.body[:300]!r}")
        return msgspec.json.decode(reply.body) if encoded and reply.body else None

    return ask


def _name() -> str:
    """U+FDFA normalises to 18 characters. Each name is new, so that no cache has seen it."""
    return "\ufdfa" * 34 + f"{next(_SERIALS):06}"


async def _ask_everything(ask: Ask, changes: int) -> None:
    stock = {prize: {"count": MAX_STOCK, "label": _TEXT} for prize in PRIZES}
    opening = {"players": [_name() for _ in range(99)], "prizes": stock, "dice_mode": "either"}
    opened = await ask("open a room", "POST /v1/rooms", opening, status=201)
    room, host = (
        f"/v1/rooms/{opened['room']['code']}",
        f"authorization: Bearer {opened['token']}\r\n",
    )

    async def command(subject: str, line: str, body: object = None, status: int = 200) -> Any:
        return await ask(subject, line.replace(" ", f" {room}"), body or {}, host, status=status)

    await _seat_and_play(command, changes)
    key = f"{host}idempotency-key: once\r\n"
    await ask("rematch", f"POST {room}/rematch", {}, key)
    await command("start", "POST /start")
    await ask("repeat an old command", f"POST {room}/rematch", {}, key)
    for tail in (
        "",
        "?at=400",
        "/events?limit=1000",
        "/story?limit=1000&lang=zh",
        "/rulebook",
        "/export",
    ):
        await ask(f"read …{tail}", f"GET {room}{tail}")
    for sheet in ("scores", "throws"):
        await ask(f"read …/{sheet}.csv", f"GET {room}/{sheet}.csv?game=1")
    await _forecast(ask)
    await _send_nonsense(ask, command, room)
    for path in ("/v1/rulesets", "/v1/keys", "/openapi.json", "/metrics", "/readyz"):
        await ask(f"read {path}", f"GET {path}")
    await command("replace the host token", "POST /host-token")


async def _seat_and_play(command: Ask, changes: int) -> None:
    """Make every player a contender, so that each ending has 100 awards."""
    everyone = [f"p{number}" for number in range(1, 101)]
    await command("join", "POST /players", {"name": _name()})
    await command("rename", "PATCH /players/p1", {"name": _name()})
    await command("claim a seat", "POST /players/p1/claim")
    await command("release a seat", "DELETE /players/p1/claim")
    await command("reorder", "PUT /order", {"players": everyone[::-1]})
    for number in range(changes):
        await command("change settings", "PATCH ", {"title": f"{number}{_TEXT}"[:120]})
    first_roll = (await command("start", "POST /start"))["room"]["version"] + 1
    for _ in everyone:
        await command("roll", "POST /rolls", {"dice": "555554"})
    await command("void", "POST /voids", {"note": _TEXT})
    skipped = await command("skip", "POST /skips")
    await command("undo", "POST /undo", {"throw_seq": skipped["entries"][0]["seq"], "note": _TEXT})
    await command("give", "POST /gifts", {"giver": "p1", "receiver": "p2", "prize": "one_red"})
    await command("end", "POST /end")
    await command("resume", "POST /resume")
    for dry_run in (True, False):
        correction = {"throw_seq": first_roll, "dice": "112235", "dry_run": dry_run}
        await command("correct", "POST /corrections", correction)
    await command("leave", "DELETE /players/p3")
    await command("call the last round", "POST /end", {"when": "after_round"})
    await command("end", "POST /end")
    await command("hand out", "POST /awards", {"player": "p1", "prize": "straight", "note": _TEXT})


def _newcomer() -> dict[str, str]:
    """The ref's accents are in the order that takes longest to sort."""
    ref = f"{next(_SERIALS):06}".ljust(MAX_REF // 2, _ACCENTS[0]).ljust(MAX_REF, _ACCENTS[1])
    return {"name": _name(), "ref": ref, "group": _name()}


async def _ask_about_people(ask: Ask, port: int) -> None:
    """Refs, groups, helpers and presence, in a full room with a timer."""
    opening = {
        "players": [_newcomer() for _ in range(100)],
        "turn_timer": {"seconds": 86_400, "then": "away"},
    }
    await ask("open with refs and groups", "POST /v1/rooms", opening, status=201)
    namesake = {"name": _name()}
    opening["players"] = [_newcomer() | namesake for _ in range(99)]
    opened = await ask("open with namesakes", "POST /v1/rooms", opening, status=201)
    room = f"/v1/rooms/{opened['room']['code']}"

    async def command(subject: str, line: str, body: object = None, *, by: Any = opened) -> Any:
        token = f"authorization: Bearer {by['token']}\r\n"
        return await ask(subject, line.replace(" ", f" {room}"), body or {}, token)

    await command("join with a ref and group", "POST /players", _newcomer() | namesake)
    await command("change a ref and group", "PATCH /players/p1", _newcomer())
    await command("start", "POST /start")
    await command("roll", "POST /rolls")  # Only a player who has thrown stays listed after leaving.
    await command("leave", "DELETE /players/p1")
    await command("bring back", "POST /players/p1/return")

    # Removing a cohost removes their scorers too, and replacing the host token removes everyone.
    for subject, line in (
        ("remove a cohost", "DELETE /helpers/h1"),
        ("revoke every helper", "POST /host-token"),
    ):
        cohost = await command("add a helper", "POST /helpers", {"role": "cohost", "label": _TEXT})
        for _ in range(MAX_HELPERS - 1):
            scorer = {"role": "scorer", "label": _TEXT}
            await command("add a helper", "POST /helpers", scorer, by=cohost)
        await command(subject, line)

    stream = f"{room}/stream?after=now&presence=true&as=p"
    async with subscribed((port, f"{stream}{seat}") for seat in range(1, 101)):
        await ask("read …/presence", f"GET {room}/presence")


async def _forecast(ask: Ask) -> None:
    """The costliest has prizes that all run out together, and a closing that can restart."""

    def opening() -> dict[str, object]:
        # Each stock is new, so that its forecast isn't cached.
        counts = (140 + next(_SERIALS) % 41, 80, 16, 22, 6, 1)
        return {
            "players": [_name() for _ in range(100)],
            "prizes": {prize: {"count": n} for prize, n in zip(PRIZES, counts, strict=True)},
            "rules": {"closing": "until_unbeaten", "sweeps": ["six_reds"], "max_rounds": 1000},
        }

    await ask("forecast an opening", "POST /v1/forecast", opening())
    opened = await ask("open a room", "POST /v1/rooms", opening(), status=201)
    await ask("read …/forecast", f"GET /v1/rooms/{opened['room']['code']}/forecast")


async def _send_rosters(ask: Ask) -> None:
    """The longest text that the server's own process reads, and the one with the largest reply."""
    # A child process reads this one. Names that are slow to normalise would only make it time out.
    people = [f"{'𠀀' * 36}{n:04},{n:064},{'😀' * 40}" for n in range(MAX_PEOPLE)]
    largest = "\n".join(["Name,ID,Group", *people, *["-" * 80] * (MAX_ROWS - MAX_PEOPLE - 1)])
    for subject, text in (("a short roster", "a\n" * 512), ("the largest roster", largest)):
        await ask(subject, "POST /v1/rosters", msgspec.Raw(text.encode()))


async def _send_nonsense(ask: Ask, command: Ask, room: str) -> None:
    await ask("open with 16,000 names", "POST /v1/rooms", {"players": ["a"] * 16_000}, status=409)
    rules = {"rules": {"top_order": TOP_HANDS * 450}}
    await ask("open with 3,600 hands", "POST /v1/rooms", rules, status=422)
    await ask("20,000 brackets", "POST /v1/rooms", {"players": [[]] * 20_000}, status=422)
    await command("64 KiB of dice", "POST /rolls", {"dice": _ACCENTS * 16_000}, status=422)
    await command("64 KiB of name", "POST /players", {"name": _ACCENTS * 16_000}, status=422)
    await command("64 KiB of order", "PUT /order", {"players": ["p1"] * 13_000}, status=422)
    accents = quote(_ACCENTS * 650)
    await ask("8 KiB of code", f"GET /v1/rooms/{accents}", status=404)
    await ask("8 KiB of dice to judge", f"GET {room}/judge?dice={accents}", status=400)
    accept = f"accept: {','.join(f'a/{n};q=0.{n}' for n in range(2000))}\r\n"
    await ask("30 KiB of Accept", "GET /problems/stale_turn", None, accept)
    await ask("6,000 headers", f"GET {room}", None, "a:b\r\n" * 6000)
