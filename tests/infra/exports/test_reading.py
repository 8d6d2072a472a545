import gzip
import io
import json

import pytest

from infra.errors import Unreadable
from infra.exports import reading as export_file
from infra.exports.reading import read_export
from tests.exports import BANQUET, RELEASED
from tests.fuzz_files import try_case

CONTENT = (RELEASED / "pua-tiong-chiu.jsonl").read_bytes()
TEXT = CONTENT.decode()
LINES = TEXT.splitlines()
VALUES = [json.loads(line) for line in LINES]


def read(content):
    return read_export(io.BytesIO(content if isinstance(content, bytes) else content.encode()))


def rewritten(**options):
    return "\n".join(json.dumps(value, **options) for value in VALUES)


def with_third_line(line):
    return "\n".join([*LINES[:2], line, *LINES[3:]])


def reversed_keys(pairs):
    return dict(reversed(pairs))


SAME_EXPORT = {
    "as written": CONTENT,
    "CRLF": TEXT.replace("\n", "\r\n"),
    "CR": TEXT.replace("\n", "\r"),
    "no last line end": TEXT.rstrip(),
    "no line ends": TEXT.replace("\n", ""),
    "byte-order mark": TEXT.encode("utf-8-sig"),
    "PowerShell": TEXT.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 unmarked": TEXT.encode("utf-16-be"),
    "UTF-32": TEXT.encode("utf-32"),
    "blank lines": "\n\n" + TEXT.replace("\n", " \n\t\n\u00a0\n"),
    "escaped and spaced": rewritten(),
    "indented": rewritten(indent=2, ensure_ascii=False),
    "other key order": "\n".join(
        json.dumps(json.loads(line, object_pairs_hook=reversed_keys)) for line in LINES
    ),
    "one list": json.dumps(VALUES, indent=1),
    "code fence": f"```jsonl\n{TEXT}```\n",
}


@pytest.mark.parametrize("form", SAME_EXPORT)
def test_an_export_reads_the_same_however_it_was_saved(form):
    assert [line.text for line in read(SAME_EXPORT[form])] == CONTENT.splitlines()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_chunk_may_end_anywhere(monkeypatch, encoding):
    monkeypatch.setattr(export_file, "_CHUNK", 7)
    monkeypatch.setattr(export_file, "MAX_ENTRY_LENGTH", 1000)

    lines = read(TEXT.replace("\n", "\r\n\r\n").encode(encoding))

    assert [line.text for line in lines] == CONTENT.splitlines()
    assert [line.number for line in lines] == list(range(1, 2 * len(LINES), 2))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("line", [LINES[0], json.dumps(VALUES[2])], ids=["raw", "escaped"])
def test_a_file_cut_anywhere_within_a_line_is_said_to_be_cut_off(encoding, line):
    whole = f"{LINES[1]}\n".encode(encoding)
    content = f"{LINES[1]}\n{line}".encode(encoding)

    for end in range(len(whole) + 1, len(content)):
        with pytest.raises(Unreadable, match="Line 2 stops short: the file has been cut off"):
            read(content[:end])


UNREADABLE = {
    "empty": (b"", "holds no entries"),
    "blank": (b" \r\n\n", "holds no entries"),
    "a page": ("\n<!doctype html>", "Line 2 is not part of a Bobing export: .*<!doctype"),
    "a sheet": ("game,player\n1,p1", "Line 1 is not part of a Bobing export"),
    "a picture": (b"\x89PNG\r\n\x1a\n", "Line 1 is not UTF-8"),
    "an archive": (gzip.compress(CONTENT), "Unpack it first"),
    "another encoding": (with_third_line('{"é":1}').encode("cp1252", "ignore"), "Line 3 .* UTF-8"),
    "other JSON": ('{"id": 1}', "Line 1 is JSON, but not an entry .* no 'seq'"),
    "bad JSON": (with_third_line('{"seq" 3}'), "Line 3 is not valid JSON: .* at column 8"),
    "a lost end": (with_third_line(LINES[2][:-1]), "Line 3 is not valid JSON: .* at line 4"),
    "wrapped": (with_third_line(LINES[2].replace("host", "ho\nst")), "Line 3 .* wrapped"),
    "a repeated key": (
        with_third_line(LINES[2].replace('"name"', '"name":"X","n\\u0061me"')),
        "Line 3 has the key 'name' twice",
    ),
    "a fraction": (with_third_line('{"seq": 3.0}'), "Line 3 holds 3.0"),
    "infinity": (with_third_line('{"rank": 1e999}'), "Line 3 holds 1e999"),
    "not a number": (with_third_line('{"rank": NaN}'), "Line 3 holds NaN"),
    "a long number": (with_third_line(f'{{"seq": {"9" * 5000}}}'), "Line 3 holds a number"),
    "half a character": (with_third_line(LINES[2].replace("Achi", "\\ud800")), "Line 3 .* half"),
    "17 levels": ('{"a":' * 17 + "1" + "}" * 17, "Line 1 is nested more than 16"),
    "50,000 levels": ('{"a":' + "[" * 50_000, "Line 1 is nested more than 16"),
    "a long text": (with_third_line(f'{{"a": "{"x" * 70_000}"}}'), "Line 3 is over 65,536"),
}


@pytest.mark.parametrize("fault", UNREADABLE)
def test_what_cant_be_read_is_refused_with_its_line_and_cause(fault):
    content, message = UNREADABLE[fault]
    with pytest.raises(Unreadable, match=message):
        read(content)


@pytest.mark.parametrize("start", [b"", b'{"a": "', b'{"a": ['])
def test_a_huge_foreign_file_is_refused_without_reading_it_all(start):
    file = io.BytesIO(start + b"1," * 4_000_000)
    with pytest.raises(Unreadable, match="Line 1"):
        read_export(file)
    assert file.tell() < 1_000_000


@pytest.mark.parametrize(
    ("limit", "value", "message"),
    [("MAX_ENTRIES", 10, "Line 12 is past the 10 entries"), ("MAX_BYTES", 2**20, "past 1 MiB")],
)
def test_a_file_larger_than_any_log_is_refused(monkeypatch, limit, value, message):
    monkeypatch.setattr(export_file, limit, value)
    with pytest.raises(Unreadable, match=message):
        read(CONTENT + b"\n" * 2**20)


def test_damaged_files_and_dice_get_a_verdict_and_never_a_crash():
    outcomes = {outcome for seed in range(150) for outcome in try_case(seed)}
    assert outcomes == {
        "consistent",
        "unsound",
        "unreadable",
        "dice read",
        "dice refused",
        "roster read",
        "roster refused",
    }


def test_the_limits_apply_to_each_log_of_a_banquet(monkeypatch):
    *lines, seal = BANQUET.read_bytes().splitlines(keepends=True)
    padded = b"".join(line + b" " * 10_000 for line in lines) + seal
    monkeypatch.setattr(export_file, "MAX_BYTES", 2**20)
    monkeypatch.setattr(export_file, "MAX_ENTRIES", 36)  # Its own log has 73, and table 2's has 36.

    assert len(padded) > export_file.MAX_BYTES
    assert len(read_export(io.BytesIO(padded))) == 191

    for limit, value, message in [
        ("MAX_ROOMS", 5, "Line 175 is past the 5 rooms"),
        ("MAX_ENTRIES", 34, "Line 144 is past the 34 entries"),
        ("MAX_BANQUET_ENTRIES", 70, "Line 72 is past the 70 entries"),
        ("MAX_BYTES", 2**19, "goes past"),
    ]:
        monkeypatch.setattr(export_file, limit, value)
        with pytest.raises(Unreadable, match=message):
            read_export(io.BytesIO(padded))
