"""A Litestar route that does nothing: the most that this framework and server can answer."""

from litestar import Litestar, MediaType, post


@post("/v1/rooms/{code:str}/rolls", status_code=200, media_type=MediaType.JSON)
async def roll() -> bytes:
    return b'{"turn":{"id":1,"player":"p1"}}'


app = Litestar([roll], openapi_config=None, logging_config=None)
