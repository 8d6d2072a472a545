import re

import pytest

from tests.domain.forgery import entries_of, eventful_table
from tests.exports import KEY, as_file, export_of, forged, invoke, verdict_on

TABLE = eventful_table()
EXPORT = export_of(TABLE)
*LINES, SEAL = EXPORT.splitlines()


def with_other_dice():
    entries = entries_of(TABLE)
    next(entry for entry in entries if entry["event"].get("proof"))["event"]["dice"].reverse()
    return forged(entries)


FAILURES = {
    "changed": EXPORT.replace(b"Lola", b"Lolo"),
    "forged": with_other_dice(),
    "unsealed": as_file(LINES),
    "shortened": as_file([*LINES[:-2], SEAL]),
    "resealed": EXPORT.replace(b'{"seal":{"at":"2', b'{"seal":{"at":"3'),
    "newer": EXPORT.replace(b"TurnSkipped", b"TurnTraded"),
    "cut off": EXPORT[:-20],
    "repeated key": b'{"a":1,"a":2}',
    "foreign": b"x{y}",
    "empty": b"",
}


@pytest.mark.parametrize("tag", ["zh-Hans", "zh-Hant"])
@pytest.mark.parametrize("failure", FAILURES)
def test_a_failure_is_told_in_chinese_but_its_json_and_status_stay(failure, tag):
    content = FAILURES[failure]

    result = invoke("verify", "-", "--lang", tag, stdin=content)

    assert result.exit_code == invoke("verify", "-", stdin=content).exit_code
    assert not re.search(r"[A-Za-z]+ [a-z]+", result.output)
    assert re.search(r"[^。]。\n\Z", result.output)
    assert verdict_on(content, "--lang", tag) == verdict_on(content)


@pytest.mark.parametrize(
    ("tag", "options", "opening", "fact"),
    [
        ("zh-CN", ["--key", KEY], "验证通过。", f"公钥：{KEY}"),
        ("zh-TW", [], "內容一致，但", f"雜湊值：{TABLE.room.hash}"),
    ],
)
def test_a_log_that_holds_is_described_in_chinese(tag, options, opening, fact):
    words = invoke("verify", "-", "--lang", tag, *options, stdin=EXPORT).stdout

    assert words.startswith(opening)
    assert fact in words.splitlines()
