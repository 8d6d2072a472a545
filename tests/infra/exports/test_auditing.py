import io
import json

import pytest

from infra.exports import auditing
from infra.exports.findings import Trust
from infra.exports.reading import read_export
from infra.exports.report import report
from infra.exports.verification import verify
from tests.exports import BANQUET, forged_banquet, logs_in

EXPORT = BANQUET.read_bytes()


def forgery(log, kind, **change):
    logs = [list(map(json.loads, lines)) for lines in logs_in(EXPORT)]
    next(x["event"] for x in logs[log] if x["event"]["type"] == kind).update(change)
    return forged_banquet(logs)


@pytest.mark.parametrize(
    ("content", "verdict"),
    [
        (EXPORT, "consistent"),
        (forgery(2, "RollRecorded", player="p99"), "unsound"),
        (EXPORT.replace(b'"prizes_left":', b'"prizes_left":1', 1), "unsound"),
    ],
    ids=["honest", "a room that can't be replayed", "the banquet's own log"],
)
def test_several_cores_find_just_what_one_does(monkeypatch, content, verdict):
    monkeypatch.setattr(auditing, "_ENTRIES_FOR_A_PROCESS", 10)
    lines = read_export(io.BytesIO(content))

    alone, together = (verify(lines, Trust(), cores=cores) for cores in (1, 2))

    assert (together.verdict, report(together)) == (verdict, report(alone))
    assert together.fault or together == alone
