import json
import random

import jsonpatch

from tests.banquet_client import TOP_HAND, open_banquet
from tests.client import open_room


def patched(frames, state, version):
    """Follow a stream to a version. Return the state, and the size of each patch."""
    sizes = []
    while state is None or state["version"] < version:
        frame = next(frames)
        if frame.event == "state":
            assert state is None
            state = frame.data
        elif frame.event == "patch":
            state = jsonpatch.apply_patch(state, frame.data)
            sizes.append(len(json.dumps(frame.data, separators=(",", ":"))))
    return state, sizes


def test_patches_keep_a_phone_equal_to_the_room_through_a_whole_game(http):
    room, dice = open_room(http, dice_mode="real", players=list("ABCD")), random.Random(4)
    commands = [
        ("POST", "/players", {"name": "Late"}),
        ("PUT", "/order", {"players": ["p5", "p1", "p2", "p3", "p4"]}),
        ("DELETE", "/players/p5", None),
        *[("POST", "/rolls", {"dice": dice.choices([1, 4, 4, 4, 6], k=6)}) for _ in range(25)],
        ("POST", "/helpers", {"role": "scorer"}),
        ("POST", "/end", None),
        ("POST", "/rematch", None),
    ]

    with room.stream(state="true", patches="true", after="now") as frames:
        state, _ = patched(frames, None, 1)
        for command in commands:
            expected = room.as_host(*command)["room"]
            state, sizes = patched(frames, state, expected["version"])
            assert (state, len(sizes)) == (expected, 1)


def test_a_rolls_patch_does_not_grow_with_the_table(http):
    room = open_room(http, players=[f"Player {n}" for n in range(100)])

    with room.stream(patches="true", after="now") as frames:
        state, _ = patched(frames, None, 1)
        _, [size] = patched(frames, state, room.roll()["room"]["version"])

    assert size < 1_800 < len(json.dumps(state)) / 10


def test_streams_that_began_at_different_times_or_without_patches_all_agree(http):
    room = open_room(http)

    with room.stream(patches="true") as early, room.stream(state="true") as whole:
        first, _ = patched(early, None, 1)
        room.roll()
        with room.stream(patches="true") as late:
            second, _ = patched(late, None, 1)
            expected = room.roll()["room"]
            assert patched(early, first, expected["version"])[0] == expected
            assert patched(late, second, expected["version"])[0] == expected
        states = (frame.data for frame in whole if frame.event in ("state", "patch"))
        assert next(x for x in states if x["version"] == expected["version"]) == expected


def test_a_banquet_is_patched_too(http):
    banquet = open_banquet(http)

    with banquet.stream(patches="true") as frames:
        state, _ = patched(frames, None, 1)
        banquet.throw("t1", TOP_HAND)
        expected = banquet.once(lambda state: state["standings"])
        assert patched(frames, state, expected["version"])[0] == expected
