import json
from pathlib import Path

import pytest

from domain.refusals import Refusal
from tests.rosters import doubts, people, read

LISTS = Path(__file__).parent / "lists"
CASES = [json.loads(line) for line in (LISTS / "expected.jsonl").read_text("utf-8").splitlines()]
REFUSED = {"html-as.xls", "html-style-first.xls"}
# The proposal for these isn't the labelled one, so a doubt must stand in for it.
ASKED_INSTEAD = {"enc-cp437.csv", "enc-one-lost-char.csv"}
# These have companions.
CLEAR_BUT_ASKED = {"hr-plus-one-name.csv", "zh-family.csv", "chat-jielong-phone-middle.txt"}


def matches(expected, person):
    table, name, ref, group = person
    return all(
        wanted in ("*", "+" if value else "-") or value in wanted.split("//")
        for wanted, value in zip(expected.split("|"), (name, ref, group, table), strict=False)
    )


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_a_list_gives_its_people_or_a_question(case):
    content = (LISTS / case["file"]).read_bytes()
    if case["file"] in REFUSED:
        with pytest.raises(Refusal, match="a web page"):
            read(content)
        return

    roster = read(content)

    if not case["ambiguous"]:
        assert bool(doubts(roster)) == (case["file"] in CLEAR_BUT_ASKED)
    if case["file"] in ASKED_INSTEAD:
        assert doubts(roster)
    else:
        assert len(people(roster)) == len(case["people"])
        assert all(any(matches(x, person) for person in people(roster)) for x in case["people"])
