"""The routes that hand out files, and the keys that prove an export genuine."""

from collections.abc import AsyncGenerator
from typing import Final

from litestar import get
from litestar.types import ASGIApp

from api.http.call import Call
from api.http.download import Download
from api.http.responses import json_content
from api.v1 import sheets
from api.v1.views import KeyList
from domain.refusals import Refusal
from domain.room.state import Room
from infra.store import history

JSON_LINES: Final = "application/x-ndjson"
CSV: Final = "text/csv; charset=utf-8"


@get("/rooms/{code:str}/export")
async def export(request: Call) -> ASGIApp:
    """Download the sealed log. It is JSON Lines: every entry, then the service's signature."""
    room, services = (await request.room()).state, request.services
    request.charge_read(room.version)
    seal = await services.keyring.seal(room.id, room.version, room.hash)

    async def parts() -> AsyncGenerator[bytes, None]:
        async for lines in services.store.pages(room.id, through=room.version):
            yield b"\n".join(lines) + b"\n"
        yield seal.line + b"\n"

    return Download(f"{_stem(room)}-v{room.version}.jsonl", JSON_LINES, parts())


@get("/rooms/{code:str}/scores.csv")
async def scores_csv(request: Call) -> ASGIApp:
    """Download the scores. There is a row for each player in the current game, or in `game`."""
    room = await _chosen_game(request)
    return Download(f"{_stem(room)}-game{room.game}-scores.csv", CSV, sheets.scores(room))


@get("/rooms/{code:str}/throws.csv")
async def throws_csv(request: Call) -> ASGIApp:
    """Download the throws. Each roll, void and skip has a row, and undone ones are marked."""
    room = await _chosen_game(request)
    request.charge_read(room.version)
    pages = request.services.store.pages(room.id, through=room.version)
    return Download(f"{_stem(room)}-game{room.game}-throws.csv", CSV, sheets.throws(room, pages))


@get("/keys")
async def list_keys(request: Call) -> ASGIApp:
    """List the public keys. Every key that has sealed an export here stays listed."""
    request.charge_read()
    return json_content(KeyList(await request.services.keyring.public_keys()))


async def _chosen_game(request: Call) -> Room:
    """Return the room as the game in `?game=` left it."""
    room = (await request.room()).state
    game = request.number("game", least=1) or room.game
    if game == room.game:
        return room
    if game > room.game:
        raise Refusal("cursor_ahead", f"There is no game {game} yet: this is game {room.game}.")
    version = room.earlier_games[game - 1].version
    request.charge_read(version)
    return await history.load(request.services.store, room.id, version)


def _stem(room: Room) -> str:
    """Files get passed around, so their names hold the id, which opens nothing."""
    return f"bobing-{room.created_at[:10]}-{room.id[:8]}"


HANDLERS = [export, scores_csv, throws_csv, list_keys]
