"""The routes of the page that could be costly, run in this process so that their work is seen."""

import asyncio
import hashlib
import threading
from unittest.mock import Mock

import httpx
import pytest

from api.app import create_app
from api.web import qr_codes
from infra.application.logs.finder import LogFinder
from infra.rate_limits import RateLimited
from infra.settings.config import Config

QR = "/r/7K3QM9XB2D/qr.svg"


def get_at_once(*paths, host="mei.test", base_path=""):
    app = create_app(
        Config(database_url="postgresql://127.0.0.1/never-opened", base_path=base_path)
    )

    async def with_state(scope, receive, send):
        await app(scope | {"state": {}}, receive, send)

    async def get():
        transport = httpx.ASGITransport(with_state, client=("192.0.2.7", 1))
        async with httpx.AsyncClient(transport=transport, base_url="http://mei.test") as http:
            return await asyncio.gather(*(http.get(path, headers={"Host": host}) for path in paths))

    return asyncio.run(get())


@pytest.mark.parametrize("base_path", ["", "/bobing"])
def test_a_file_is_hashed_only_once(monkeypatch, base_path):
    paths = ["/", "/assets/js/main.js", "/openapi.json", "/docs/swagger-ui-bundle.js"]
    get_at_once(*paths, base_path=base_path)
    monkeypatch.setattr("api.web.routes.hashlib", spy := Mock(wraps=hashlib))

    assert {reply.status_code for reply in get_at_once(*paths, base_path=base_path)} == {200}
    spy.sha256.assert_not_called()


def test_a_qr_code_is_charged_by_the_length_of_its_link_which_has_a_limit(monkeypatch):
    monkeypatch.setattr(LogFinder, "charge", charge := Mock())

    for length in (10, 260, 20_000):
        assert get_at_once(QR, host="a" * length)[0].status_code == 200

    assert {call.args for call in charge.call_args_list} == {("192.0.2.7",)}
    short, longest, cut = (call.kwargs["entries"] for call in charge.call_args_list)
    assert 100 < short < longest == cut


def test_no_qr_code_is_drawn_for_an_address_over_its_limit(monkeypatch):
    monkeypatch.setattr(LogFinder, "charge", Mock(side_effect=RateLimited("Too many.", 1)))
    monkeypatch.setattr(qr_codes, "draw", draw := Mock())

    assert get_at_once(QR)[0].status_code == 429
    draw.assert_not_called()


def test_qr_codes_are_drawn_on_one_thread_that_is_not_the_event_loops(monkeypatch):
    threads, make_qr = set(), qr_codes.segno.make_qr

    def noting_the_thread(*arguments, **options):
        threads.add(threading.current_thread())
        return make_qr(*arguments, **options)

    monkeypatch.setattr(qr_codes.segno, "make_qr", noting_the_thread)
    get_at_once(*[QR] * 8, host="a" * 260)

    assert len(threads) == 1
    assert threading.current_thread() not in threads
