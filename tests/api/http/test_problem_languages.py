"""A problem is worded in the caller's language, and is otherwise the same."""

import re

import pytest

from tests.client import open_room, refusal

in_chinese = pytest.mark.parametrize("tag", ["zh-Hans", "zh-Hant"])


def english_in(text):
    return set(re.findall(r"[A-Za-z_]{2,}", text))


@pytest.mark.parametrize(
    ("accepted", "tag", "detail"),
    [
        ("en-GB", "en", "Mei holds 0 of “Two Reds”, so can't give 3."),
        ("fr", "en", "Mei holds 0 of “Two Reds”, so can't give 3."),
        ("zh-CN,zh;q=0.9,en;q=0.8", "zh-Hans", "Mei手上有 0 份“二举”，送不出 3 份。"),
        ("zh-TW", "zh-Hant", "Mei手上有 0 份「二舉」，送不出 3 份。"),
    ],
)
def test_a_refusal_keeps_its_code_names_and_numbers(http, accepted, tag, detail):
    room = open_room(http)

    response = http.post(
        f"{room.path}/gifts",
        json={"giver": "p1", "receiver": "p2", "prize": "two_reds", "count": 3},
        headers={"Authorization": f"Bearer {room.host_token}", "Accept-Language": accepted},
    )

    assert refusal(response) == "prize_not_held"
    assert response.headers["content-language"] == tag
    assert response.json()["detail"] == detail


@pytest.mark.parametrize(
    ("lang", "tag", "title"),
    [
        ("en", "en", "No such room"),
        ("zh-Hant", "zh-Hant", "找不到這個房間"),
        ("fr", "zh-Hans", "找不到这个房间"),
        ("", "zh-Hans", "找不到这个房间"),
    ],
)
def test_lang_beats_the_header_unless_we_dont_speak_it(http, lang, tag, title):
    response = http.get("/v1/rooms/NONE", params={"lang": lang}, headers={"Accept-Language": "zh"})

    assert refusal(response) == "room_not_found"
    assert response.headers["content-language"] == tag
    assert response.json()["title"] == title


@in_chinese
def test_a_name_that_looks_like_a_template_stays_text(http, tag):
    name = "{0} %s {name}"
    room = open_room(http, players=[name])

    response = http.post(f"{room.path}/players", params={"lang": tag}, json={"name": name})

    assert refusal(response) == "name_taken"
    assert name in response.json()["detail"]
    assert response.json()["player"] == "p1"


@in_chinese
@pytest.mark.parametrize(
    ("body", "code", "kept"),
    [
        pytest.param(b"\xc3\x28", "malformed_request", {"UTF"}, id="not UTF-8"),
        pytest.param(b"[" * 20, "malformed_request", set(), id="too deep"),
        pytest.param(b" " * 65_537, "body_too_large", {"KiB"}, id="too large"),
        (b"[]", "invalid_request", set()),
        (b'{"title": 7}', "invalid_request", {"title"}),
        (b'{"titel": ""}', "invalid_request", {"titel", "title"}),
        (b'{"players": [""]}', "invalid_request", set()),
        (b'{"players": ["a\\nb"]}', "invalid_request", set()),
        (b'{"rules": {"max_rounds": 0}}', "invalid_request", {"rules", "max_rounds"}),
        (b'{"ruleset": "x"}', "invalid_request", {"ruleset", "xiamen", "pua_tiong_chiu"}),
    ],
)
def test_a_bad_body_is_explained_with_only_its_fields_in_english(http, tag, body, code, kept):
    english = http.post("/v1/rooms", content=body)
    response = http.post("/v1/rooms", content=body, params={"lang": tag})
    problem = response.json()

    assert refusal(response) == refusal(english) == code
    assert response.headers["content-language"] == tag
    assert english_in(problem["title"] + problem["detail"]) == kept
    assert problem["errors"] == (
        english.json()["errors"] and [english.json()["errors"][0] | {"detail": problem["detail"]}]
    )


@in_chinese
def test_broken_json_is_translated_around_the_parsers_own_words(http, tag):
    response = http.post("/v1/rooms", content=b"{nope", params={"lang": tag})

    assert refusal(response) == "malformed_request"
    assert "不是有效的 JSON" in response.json()["detail"]


@in_chinese
@pytest.mark.parametrize(
    ("method", "path", "code", "kept"),
    [
        ("GET", "/v2/rooms", "not_found", {"docs"}),
        ("GET", "/v1/rooms/NONE", "room_not_found", set()),
        ("PUT", "/v1/rooms", "method_not_allowed", {"Allow"}),
    ],
)
def test_a_wrong_address_is_translated(http, tag, method, path, code, kept):
    response = http.request(method, path, headers={"Accept-Language": tag})

    assert refusal(response) == code
    assert response.headers["content-language"] == tag
    assert english_in(response.json()["title"] + response.json()["detail"]) == kept


@in_chinese
def test_a_url_that_is_refused_before_routing_is_translated(http, tag):
    response = http.get("/v1/rooms/NONE?" + "a=1&" * 200, headers={"Accept-Language": tag})

    assert refusal(response) == "malformed_request"
    assert english_in(response.json()["detail"]) == {"KiB"}
