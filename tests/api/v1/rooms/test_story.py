from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.client import ok, open_room, refusal


def real_room(http, **body):
    return open_room(http, dice_mode="real", **body)


def told(room, **query):
    return ok(room.get("/story", **query))


def undo(room):
    return room.as_host("POST", "/undo", {"throw_seq": room.state()["last_throw"]["seq"]})


def two_games(http):
    room = real_room(http)
    room.roll("444423")
    room.roll("555552")
    undo(room)
    room.roll("411235")
    for command in ("/end", "/rematch", "/start"):
        room.as_host("POST", command)
    room.roll("444456")
    undo(room)
    return room


def test_it_says_why_the_title_moved(http):
    room = real_room(http)
    room.roll("444461")
    after = room.state()["version"]
    reply = room.roll("444453")
    version, at = reply["room"]["version"], reply["entries"][0]["at"]
    of_the_throw = {"undone": False, "target": None, "at": at, "player": "p2", "throw": 2}

    assert told(room, after=after) == {
        "lines": [
            {
                "seq": after + 1,
                "kind": "throw",
                "text": "阿明 throws 4 4 4 4 5 3, Four Reds: a top hand.",
                **of_the_throw,
            },
            {
                "seq": after + 1,
                "kind": "title",
                "text": "阿明 takes the title from Mei: both have Four Reds, and 4 4 4 4 5 3 beats "
                "4 4 4 4 6 1 on the tiebreak, the sum of the other two dice.",
                **of_the_throw,
            },
        ],
        "next": version,
        "version": version,
        "previous": after + 1,
    }


def test_an_undone_throw_is_marked_and_its_undo_names_it(http):
    lines = told(two_games(http))["lines"]

    undone = [(line["seq"], line["kind"]) for line in lines if line["undone"]]
    first, second = (line["target"] for line in lines if line["kind"] == "undo")
    assert undone == [(first, "throw"), (first, "title"), (second, "throw"), (second, "title")]


@pytest.mark.parametrize("limit", [1, 2, 3, 7])
def test_pages_of_any_size_add_up_to_the_same_story(http, limit):
    room = two_games(http)
    lines, page = [], {"next": 0, "version": None}

    while page["next"] != page["version"]:
        page = told(room, after=page["next"], limit=limit)
        assert len(page["lines"]) <= limit or len({line["seq"] for line in page["lines"]}) == 1
        lines += page["lines"]

    assert lines == told(room)["lines"]


def test_any_cursor_gives_the_lines_after_it(http):
    room = two_games(http)
    whole = told(room)

    for after in range(whole["version"] + 1):
        assert told(room, after=after)["lines"] == [x for x in whole["lines"] if x["seq"] > after]


def test_a_command_that_spans_two_reads_of_the_log_is_told_once(http):
    room = open_room(http, prizes={"straight": {"count": 500}})
    seqs = [room.roll()["entries"][0]["seq"] for _ in range(170)]

    lines = told(room, limit=1000)["lines"]

    assert [line["seq"] for line in lines if line["kind"] == "throw"] == seqs


def test_one_game_can_be_asked_for(http):
    room = two_games(http)
    first, second = told(room, game=1, wait=30), told(room, game=2)

    assert first["lines"] + second["lines"] == told(room)["lines"]
    assert second["lines"][0]["text"] == "The host opens a rematch."
    assert first["next"] == first["version"] == room.state(game=1)["version"]
    assert told(room, game=1, after=second["next"])["lines"] == []
    assert refusal(room.get("/story", game=3)) == "cursor_ahead"
    assert refusal(room.get("/story", after=999)) == "cursor_ahead"


def test_it_waits_for_the_next_line(http):
    room = real_room(http)
    after = told(room, after="now")["next"]

    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(told, room, after=after, wait=30)
        with pytest.raises(TimeoutError):
            waiting.result(timeout=0.2)
        room.roll("112235")

    assert [line["text"] for line in waiting.result()["lines"]] == [
        "Mei throws 1 1 2 2 3 5: no four, so no prize."
    ]


@pytest.mark.parametrize(
    ("query", "accepted", "tag", "words"),
    [
        ({}, "fr", "en", "Top Prize"),
        ({}, "zh-CN,zh;q=0.9", "zh-Hans", "状元"),
        ({}, "zh-HK", "zh-Hant", "狀元"),
        ({"lang": "zh-Hant"}, "zh-CN", "zh-Hant", "狀元"),
    ],
)
def test_it_is_in_the_callers_language_and_names_stay_as_typed(http, query, accepted, tag, words):
    name = "{name} %s <b>"
    room = real_room(http, players=[name])
    room.roll("444423")
    room.as_host("POST", "/end")

    reply = http.get(f"{room.path}/story", params=query, headers={"Accept-Language": accepted})

    assert reply.headers["content-language"] == tag
    award = ok(reply)["lines"][-1]["text"]
    assert words in award
    assert name in award


def test_the_sweeper_is_the_winner_though_another_hand_ranks_higher(http):
    room = real_room(http, rules={"sweeps": ["six_reds"]})
    assert room.roll("444411")["room"]["winners"] == []

    swept = room.roll("444444")["room"]

    assert (swept["contenders"][0]["player"], swept["winners"]) == ("p1", ["p2"])


def test_an_earlier_game_is_read_as_it_ended_with_its_winners_best_first(http):
    room = real_room(http, prizes={"top": {"count": 2}})
    room.roll("444423")
    room.roll("555552")
    ended = room.as_host("POST", "/end")["room"]
    room.as_host("POST", "/rematch")

    assert ended["winners"] == ["p2", "p1"]
    assert room.state(game=1) == ended
    assert room.state(game=2) == room.state()
    assert room.state()["winners"] == []
    assert refusal(room.get(game=3)) == "cursor_ahead"


def test_a_page_of_the_log_can_start_now_and_bring_the_room(http):
    room = real_room(http)
    version = room.state()["version"]

    assert ok(room.get("/events", after="now")) == {
        "entries": [],
        "next": version,
        "version": version,
    }
    rolled = room.roll("411235")
    page = ok(room.get("/events", after=version, state="true"))
    assert (page["entries"], page["room"]) == (rolled["entries"], rolled["room"])
