"""The routes of the page that could be costly, run in this process so that their work is seen."""

import asyncio
import hashlib
from unittest.mock import Mock

import httpx
import pytest

from api.app import create_app
from infra.settings.config import Config


def get_at_once(*paths, base_path=""):
    app = create_app(
        Config(database_url="postgresql://127.0.0.1/never-opened", base_path=base_path)
    )

    async def with_state(scope, receive, send):
        await app(scope | {"state": {}}, receive, send)

    async def get():
        transport = httpx.ASGITransport(with_state, client=("192.0.2.7", 1))
        async with httpx.AsyncClient(transport=transport, base_url="http://mei.test") as http:
            return await asyncio.gather(*(http.get(path) for path in paths))

    return asyncio.run(get())


@pytest.mark.parametrize("base_path", ["", "/bobing"])
def test_a_file_is_hashed_only_once(monkeypatch, base_path):
    paths = ["/", "/client.js", "/openapi.json", "/docs/swagger-ui-bundle.js"]
    get_at_once(*paths, base_path=base_path)
    monkeypatch.setattr("api.web.routes.hashlib", spy := Mock(wraps=hashlib))

    assert {reply.status_code for reply in get_at_once(*paths, base_path=base_path)} == {200}
    spy.sha256.assert_not_called()
