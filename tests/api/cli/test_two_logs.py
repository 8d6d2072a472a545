import json
from copy import deepcopy

import pytest

from domain.room import commands as c
from infra.keys.seals import sign
from tests.domain.forgery import entries_of
from tests.domain.table import NOTHING, ONE_RED, ROOM_ID, Table
from tests.exports import KEY, SERVICE_KEY, as_file, export_of, forged, invoke

VERDICTS = ("sound", "unsound", "unreadable", "consistent", "parted", "different_rooms")

BACKUP = Table("Mei", "Ben")
BACKUP.roll(ONE_RED)


def played_on(*throws):
    table = deepcopy(BACKUP)
    table.roll(*throws)
    return table


LOST, RESTORED = played_on("444465", NOTHING, NOTHING), played_on(NOTHING)


@pytest.fixture
def verify(tmp_path):
    """Return the words and the JSON, having checked that both exit as the verdict says."""

    def run(first, second, *options):
        files = [tmp_path / "a", tmp_path / "b"]
        for file, log in zip(files, (first, second), strict=True):
            file.write_bytes(export_of(log) if isinstance(log, Table) else log)
        told, as_json = (invoke("verify", *files, *options, *more) for more in ([], ["--json"]))
        report = json.loads(as_json.stdout)
        assert told.exit_code == as_json.exit_code == VERDICTS.index(report["verdict"])
        return told.stdout, report

    return run


def sealed_later(table):
    room, at = table.room, "2026-09-26T00:00:00.000Z"
    seal = sign(SERVICE_KEY, room=ROOM_ID, version=room.version, head=room.hash, at=at)
    return as_file([*(record.line for record in table.log), seal.line])


def test_two_sound_histories_of_a_room_part_where_the_backup_ended(verify):
    words, report = verify(LOST, RESTORED, "--key", KEY)

    assert [log["verdict"] for log in report["logs"]] == ["sound", "sound"]
    assert report["verdict"] == "parted"
    assert report["comparison"] == {
        "relation": "parted",
        "shared_through": BACKUP.room.version,
        "shorter_is_later": False,
        "entries": [entries_of(table)[BACKUP.room.version] for table in (LOST, RESTORED)],
    }
    *_, headline, first, second, advice = words.splitlines()
    assert [headline, first, second] == [
        "These logs part at seq 9. Neither continues the other.",
        "There A has a roll of 4 4 4 4 6 5 for Ben, written by host at 2026-09-25 11:00:08 UTC.",
        "There B has a roll of 1 1 2 2 3 5 for Ben, written by host at 2026-09-25 11:00:08 UTC.",
    ]
    assert advice.startswith("Both are vouched for")


def test_logs_may_part_at_any_kind_of_entry_even_the_first(verify):
    voided = deepcopy(BACKUP)
    voided.do(c.Void("Off the table"))

    words, _ = verify(voided, RESTORED)
    _, report = verify(Table("Mei", title="One"), Table("Mei", title="Two"))

    assert 'There A has the event ThrowVoided {"note":"Off the table"' in words
    assert "A log that nothing vouches for may be made up." in words
    assert (report["verdict"], report["comparison"]["shared_through"]) == ("parted", 0)


def test_the_same_log_is_the_same_however_it_was_sealed_or_sent(verify):
    mailed = sealed_later(LOST).decode().replace("\n", "\r\n").encode("utf-16")

    words, report = verify(LOST, mailed, "--key", KEY)

    assert (report["verdict"], report["comparison"]["relation"]) == ("sound", "same")
    assert words.endswith("These are the same log, entry for entry.\n")
    assert verify(LOST, mailed)[1]["verdict"] == "consistent"


def test_either_log_may_continue_the_other(verify):
    for logs, relation, longer, shorter in [
        ((RESTORED, BACKUP), "first_continues", "A", "B"),
        ((BACKUP, RESTORED), "second_continues", "B", "A"),
    ]:
        words, report = verify(*logs, "--key", KEY)
        assert (report["verdict"], report["comparison"]["relation"]) == ("sound", relation)
        assert words.splitlines()[-1] == (
            f"Log {longer} continues log {shorter}: they agree through seq 8, "
            f"and {longer} goes on to seq 10."
        )


def test_a_shorter_log_that_was_sealed_later_shows_that_entries_were_lost(verify):
    words, report = verify(LOST, sealed_later(BACKUP), "--key", KEY)

    assert report["comparison"]["shorter_is_later"]
    assert "But B is the later copy, so the service may have lost those entries" in words


def test_logs_of_different_rooms_share_nothing(verify):
    words, report = verify(BACKUP, Table("Mei", "Ben", room_id="another"))

    assert (report["verdict"], report["comparison"]["shared_through"]) == ("different_rooms", 0)
    assert words.endswith("These are the logs of different rooms.\n")


def test_a_log_that_fails_is_named_and_never_compared(verify):
    forgery, cut_off = forged(entries_of(RESTORED)), export_of(RESTORED)[:-20]
    for logs, verdicts, verdict in [
        ((LOST, forgery), ["sound", "unsound"], "unsound"),
        ((cut_off, LOST), ["unreadable", "sound"], "unreadable"),
        ((forgery, cut_off), ["unsound", "unreadable"], "unreadable"),
    ]:
        words, report = verify(*logs, "--key", KEY)
        assert [log["verdict"] for log in report["logs"]] == verdicts
        assert (report["verdict"], report["comparison"]) == (verdict, None)
        assert words.endswith("The logs are compared only if both hold.\n")


def test_a_hash_vouches_for_the_log_that_has_it_and_one_must(verify):
    _, seen = verify(LOST, RESTORED, "--hash", RESTORED.room.hash)
    _, unseen = verify(LOST, RESTORED, "--key", KEY, "--hash", "0" * 64)

    assert [log["verdict"] for log in seen["logs"]] == ["consistent", "sound"]
    assert seen["verdict"] == "parted"
    assert [(log["verdict"], log["vouched_by"]) for log in unseen["logs"]] == [("unsound", [])] * 2


def test_standard_input_can_be_only_one_of_the_two():
    result = invoke("verify", "-", "-", stdin=export_of(BACKUP))

    assert (result.exit_code, "Only one of the two logs" in result.stderr) == (2, True)


def test_the_comparison_is_told_in_the_language_asked_for(verify):
    words, report = verify(LOST, RESTORED, "--lang", "zh-Hant")

    assert "這兩份紀錄從第 9 條起出現分歧" in words
    assert report == verify(LOST, RESTORED)[1]
