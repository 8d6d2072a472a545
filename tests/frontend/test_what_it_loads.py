"""What the page asks of the server: little, and just what the benchmark's phones ask."""

import re
from urllib.parse import urlsplit

from bench import phones
from tests.banquet_client import TOP_HAND, open_banquet
from tests.frontend.remote_room import NOTHING


def record(phone):
    requests = []

    def note(request):
        if (url := urlsplit(request.url)).scheme == "http" and "icon" not in url.path:
            requests.append(f"{request.method} {url._replace(scheme='', netloc='').geturl()}")

    phone.page.on("request", note)
    return requests


def assert_made(phone, requests, templates):
    """A browser fetches the tab's icon when it likes."""
    phone.page.wait_for_timeout(1000)
    patterns = [
        re.sub(r"\\{\w+\\}", r"[\\w%]+", re.escape(x)) for x in templates if "icon" not in x
    ]
    matched = [next((x for x in patterns if re.fullmatch(x, made)), made) for made in requests]
    assert sorted(matched) == sorted(patterns)
    requests.clear()


def test_a_room_in_mid_game_opens_in_few_requests_and_play_needs_no_more(phone, new_room):
    room, requests = new_room(), record(phone)
    room.throw(*[NOTHING] * 60)

    phone.visit(room.link).sees("Round 31")
    room.throw(TOP_HAND)
    phone.sees("takes the title")

    assert len(requests) <= 11
    assert [x for x in requests if re.search("/(en|zh-han.)-", x)] == [
        x for x in requests if "/en-" in x
    ]


def test_the_benchmarks_phones_make_the_pages_requests(new_phone, http):
    banquet = open_banquet(http, settings={"dice_mode": "either"}, start=False)
    phone = new_phone(locale="zh-CN")
    page, requests = phone.page, record(phone)

    phone.visit(f"/b/{banquet.code}").page.get_by_role("textbox").first.fill("阿明")
    assert_made(phone, requests, phones.POSTER)
    page.keyboard.press("Enter")
    assert_made(phone, requests, phones.SEARCH)

    phone.visit(f"/r/{banquet.room('t1').code}").button("我是阿明").wait_for()
    requests[:] = [x for x in requests if "/assets/" not in x]  # These came from the cache.
    assert_made(phone, requests, phones.TABLE)
    phone.tap("我是阿明")
    assert_made(phone, requests, phones.SEAT)

    banquet.as_host("POST", "/start")
    banquet.throw("t1", TOP_HAND)
    banquet.as_host("POST", "/end")
    banquet.as_host("POST", "/final")
    page.locator(".arrival button.main").click()
    assert_made(phone, requests, phones.FINAL)
