import json
import subprocess

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from domain.room.audit import Auditor
from infra.keys.seals import public_key
from tests.domain.forgery import as_lines, entries_of, eventful_table, rechained, renumbered
from tests.domain.table import Table
from tests.exports import (
    CONTROL_CODE,
    FORGERS_KEY,
    KEY,
    as_file,
    export_of,
    forged,
    invoke,
    seal_for,
    verdict_on,
)
from tests.servers import BOBING, run_bobing

TABLE = eventful_table()
EXPORT = export_of(TABLE)
*LINES, SEAL = EXPORT.splitlines()
OTHER_KEY = public_key(FORGERS_KEY).hex()


def first(entries, kind):
    return next(entry for entry in entries if entry["event"]["type"] == kind)


def unsound(content, *options):
    report = verdict_on(content, *options)
    assert report["verdict"] == "unsound"
    return report["seq"], report["reason"]


def test_a_file_that_nothing_vouches_for_is_only_consistent():
    result = invoke("verify", "-", stdin=EXPORT)

    assert result.exit_code == 3
    assert result.stdout.startswith("Consistent, but nothing vouches for it.")


def test_the_services_key_makes_it_sound_and_the_verdict_says_who_won():
    result = invoke("verify", "-", "--key", OTHER_KEY, "--key", f'"{KEY.upper()}"', stdin=EXPORT)

    assert result.exit_code == 0
    assert "Game 1 is over. The top prize went to Lola with Five of a Kind" in result.stdout
    assert "48 entries in one unbroken chain, and 22 commands decided again." in result.stdout
    assert "Dice: 2 online rolls" in result.stdout


def test_a_hash_vouches_as_far_as_its_entry():
    last, earlier = (verdict_on(EXPORT, "--hash", TABLE.log[at].entry.hash) for at in (-1, 9))

    assert (last["verdict"], last["vouched_through"]) == ("sound", len(LINES))
    assert (earlier["verdict"], earlier["vouched_through"]) == ("consistent", 10)
    assert "No entry has the hash" in unsound(EXPORT, "--key", KEY, "--hash", "0" * 64)[1]


def test_a_made_up_game_that_keeps_the_rules_is_caught_by_its_key():
    invented = Table("Mei")
    invented.roll("444411")
    content = forged(entries_of(invented))

    assert verdict_on(content)["verdict"] == "consistent"
    assert unsound(content, "--key", KEY) == (None, f"It was sealed with another key: {OTHER_KEY}")


def test_a_forger_who_repairs_the_chain_and_seals_it_is_caught_at_the_first_bad_seq():
    entries = entries_of(TABLE)
    award = first(entries, "PrizeAwarded")
    entries.insert(award["seq"], award)
    assert unsound(forged(renumbered(entries)))[0] == award["seq"] + 1

    entries = entries_of(TABLE)
    online = next(entry for entry in entries if entry["event"].get("proof"))
    online["event"]["dice"].reverse()
    seq, reason = unsound(forged(entries))
    assert (seq, "its dice" in reason) == (online["seq"], True)

    entries = entries_of(TABLE)
    (roll := first(entries, "RollRecorded"))["event"]["player"] = "p2"
    seq, reason = unsound(forged(entries))
    assert (seq, "not_your_turn" in reason) == (roll["seq"], True)

    entries = entries_of(TABLE)
    (undo := first(entries, "ThrowUndone"))["actor"] = "guest"
    seq, reason = unsound(forged(entries))
    assert (seq, "Only the host" in reason) == (undo["seq"], True)


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(range(len(LINES))), min_size=2, max_size=2, unique=True), st.data())
def test_no_tampering_is_ever_sound(places, data):
    entries, (here, there) = entries_of(TABLE), places
    match data.draw(st.sampled_from(["change", "drop", "swap", "insert"])):
        case "change":
            assume(entries[here]["event"] != entries[there]["event"])
            entries[here]["event"] = entries[there]["event"]
        case "drop":
            del entries[here]
        case "swap":
            entries[here], entries[there] = entries[there], entries[here]
        case "insert":
            entries.insert(here, entries[there])
    if data.draw(st.booleans(), "repair the chain"):
        entries = rechained(renumbered(entries))
    lines = as_lines(entries)
    seal = data.draw(st.sampled_from([SEAL, seal_for([LINES[0], lines[-1]], FORGERS_KEY)]))

    unsound(as_file([*lines, seal]), "--key", KEY)


@pytest.mark.parametrize("change", [{"lanterns": 8}, {"hand": "full_moon"}])
def test_an_unknown_field_or_value_gets_no_verdict_unless_it_breaks_the_chain(change):
    entries = entries_of(TABLE)
    roll = next(entry for entry in entries if entry["event"]["type"] == "RollRecorded")
    roll["event"] |= change

    assert unsound(as_file([*as_lines(entries), SEAL]))[0] == roll["seq"]
    lines = as_lines(rechained(entries))
    assert verdict_on(as_file([*lines, seal_for(lines)]), "--key", KEY)["verdict"] == "unreadable"


def resealed(**changes):
    return json.dumps({"seal": json.loads(SEAL)["seal"] | changes}).encode()


RENAMED = as_lines(rechained(json.loads(line.replace(b"Tan ", b"Lim ")) for line in LINES))
BADLY_SEALED = {
    "no seal": (LINES, None, "There is no seal"),
    "only a seal": ([SEAL], 1, "no entries"),
    "two seals": ([*LINES, SEAL, SEAL], None, "goes on after its seal, at line 50"),
    "a changed seal": ([*LINES, resealed(at="2020-01-01T00:00:00.000Z")], None, "signature"),
    "an added field": ([*LINES, resealed(winner="Mei")], None, "signature"),
    "a misshapen seal": ([*LINES, resealed(key="?")], None, "not in the form of a seal"),
    "a command dropped": ([*LINES[:-2], SEAL], 47, "it is missing"),
    "a command added": ([*LINES, seal_for(LINES[:-2])], 47, "it was added"),
    "half a command": ([*LINES[:-1], seal_for(LINES[:-1])], 48, "TurnChanged"),
    "rewritten": ([*RENAMED, SEAL], None, "made for other entries"),
    "another room's": ([*LINES, export_of(Table("A", room_id="x")).split()[-1]], None, "another"),
}


@pytest.mark.parametrize("fault", BADLY_SEALED)
def test_the_seal_must_be_whole_and_of_this_very_log(fault):
    lines, seq, words = BADLY_SEALED[fault]
    found, reason = unsound(as_file(lines))
    assert found == seq
    assert words in reason


def test_a_value_that_no_entry_can_hold_is_unsound_at_its_seq():
    assert unsound(EXPORT.replace(b"[4,1,1,2,3,5]", b"[4,1,1,2,3,7]"))[0] == 8
    assert unsound(EXPORT.replace(b"11:00:05.000Z", b"11:00:05Z")) == (
        6,
        "no entry has this form: Text in the wrong format - at `$.at`",
    )


@pytest.mark.parametrize(
    ("content", "line", "words"),
    [
        (EXPORT[:-20], 49, "cut off"),
        (EXPORT.replace(b"TurnSkipped", b"TurnTraded"), 19, "needs a newer Bobing"),
        (EXPORT.replace(b'"revision":1', b'"revision":99'), 1, "revision 99"),
    ],
    ids=["cut off", "unknown event", "unknown revision"],
)
def test_what_cant_be_judged_is_unreadable(content, line, words):
    report = verdict_on(content)
    assert (report["verdict"], report["line"]) == ("unreadable", line)
    assert words in report["reason"]


def test_a_source_or_key_that_is_wrong_in_itself_is_named(tmp_path):
    for arguments, words in [
        ([tmp_path / "gone.jsonl"], "No such file or directory, and that is not a room's code"),
        ([tmp_path], "Is a directory"),
        (["bobing.test/r/7K3QM9XB2D"], "Start a room's link with http"),
        (["http://127.0.0.1/docs"], "not a room's link"),
        (["7K3QM9XB2D"], "BOBING_DATABASE_URL"),
        (["-", "--key", "abc"], "64 hex digits"),
    ]:
        result = invoke("verify", *arguments)
        assert (result.exit_code, result.stdout) == (2, "")
        assert words in result.stderr


@pytest.mark.parametrize(
    ("mishap", "status"), [(RuntimeError("\x1b[2J"), 2), (KeyboardInterrupt, 130)]
)
def test_a_mishap_never_looks_like_a_verdict(monkeypatch, mishap, status):
    def fail(*_):
        raise mishap

    monkeypatch.setattr(Auditor, "check", fail)
    result = invoke("verify", "-", stdin=EXPORT, color=True)

    assert result.exit_code == status
    assert not CONTROL_CODE.search(result.output)


def test_a_closed_pipe_never_looks_like_a_verdict():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([BOBING, "verify", "-"], **pipes) as process:
        process.stdout.close()
        process.stdin.write(EXPORT)
        process.stdin.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("export - 1</dev/null", "The output can't be written"),
        ("verify - --json 1</dev/null", "The output can't be written"),
        ("replay - <&-", "Nothing is piped in"),
    ],
)
def test_an_unusable_input_or_output_gets_one_line(command, cause):
    shell = ["sh", "-c", f'"$0" {command}', BOBING]
    result = subprocess.run(shell, input=EXPORT, capture_output=True, check=False)

    [line] = result.stderr.decode().splitlines()
    assert (cause in line, result.returncode) == (True, 2)


@pytest.mark.parametrize(
    "command", ["verify", "verify --json", "replay", "replay --json", "export"]
)
@pytest.mark.parametrize("honest", [b"6f1d2c3a", b"Lola", b"guest", b"TurnSkipped", b"status"])
def test_nothing_in_a_file_reaches_the_terminal_as_a_control_code(command, honest):
    hostile = json.dumps("\x1b]0;x\x07\x9b2J\r\u202e")[1:-1].encode()
    content = forged([json.loads(line.replace(honest, hostile)) for line in LINES])

    result = invoke(*command.split(), "-", stdin=content, color=True, env={"NO_COLOR": "1"})

    assert result.output
    assert not CONTROL_CODE.search(result.output)


def test_a_file_needs_no_database_driver_or_http_client(tmp_path, monkeypatch):
    (tmp_path / "game.jsonl").write_bytes(EXPORT)
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")

    result = run_bobing("replay", tmp_path / "game.jsonl", data_dir=tmp_path / "data")

    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert (result.returncode, "msgspec" in imported) == (0, True)
    assert imported.isdisjoint({"asyncpg", "httpx", "litestar", "sqlalchemy"})
    assert not (tmp_path / "data").exists()


def test_exporting_a_file_restores_its_bytes_but_never_seals_it(tmp_path):
    mailed = EXPORT.decode().replace(',"', ', "').replace("\n", "\r\n").encode("utf-16")

    assert invoke("export", "-", stdin=mailed).stdout_bytes == EXPORT
    assert invoke("export", "-", "-o", "-", stdin=mailed).stdout_bytes == EXPORT
    assert invoke("export", "-", "-o", tmp_path / "out", stdin=mailed).exit_code == 0
    assert (tmp_path / "out").read_bytes() == EXPORT
    assert invoke("export", "-", stdin=as_file(LINES)).exit_code == 2
    assert "can't be written" in invoke("export", "-", "-o", tmp_path / "a/b", stdin=EXPORT).stderr
