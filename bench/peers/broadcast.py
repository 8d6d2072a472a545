"""sse-starlette with a queue for each subscriber. It is handed ready frames, and stores nothing."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator

from sse_starlette import EventSourceResponse
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

_queues: defaultdict[str, set[asyncio.Queue[bytes]]] = defaultdict(set)


async def stream(request: Request) -> Response:
    room = _queues[request.path_params["code"]]
    queue: asyncio.Queue[bytes] = asyncio.Queue()
    room.add(queue)

    async def frames() -> AsyncIterator[bytes]:
        try:
            while True:
                yield await queue.get()
        finally:
            room.discard(queue)

    return EventSourceResponse(frames())


async def publish(request: Request) -> Response:
    frames = await request.body()
    for queue in _queues[request.path_params["code"]]:
        queue.put_nowait(frames)
    return Response(status_code=202)


app = Starlette(
    routes=[
        Route("/v1/rooms/{code}/stream", stream),
        Route("/v1/rooms/{code}/publish", publish, methods=["POST"]),
    ]
)
