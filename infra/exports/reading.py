"""Reading an export as it comes back from a player: by mail, by chat, through an editor.

Encoding, line ends, spacing and key order carry no meaning, so they are ignored. Anything that two
JSON parsers might read differently is refused. The entries are checked elsewhere.
"""

import codecs
import io
import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import IO, Any, Final, Literal, NoReturn

import msgspec
from msgspec import Struct

from domain.banquet.decide.tables import MAX_ROOMS
from domain.log.chain import canonical, with_hash
from domain.messages import Message, message_in, say
from domain.room.entries import Entry
from infra.errors import Unreadable

# These apply to each log in a file. A room's stops at 50,000 entries, plus those of a final ending.
# Most are 400 bytes, and none is near 64 KiB.
MAX_ENTRIES: Final = 51_000
# The service never refuses a report, so a banquet's own log can be longer than any room's.
MAX_BANQUET_ENTRIES: Final = 1_000_000
MAX_ENTRY_LENGTH: Final = 64 * 1024
MAX_BYTES: Final = 512 * 1024 * 1024
MAX_DEPTH: Final = 16

_ENTRY_FIELDS: Final = frozenset(Entry.__struct_fields__)
_USUAL_ENTRY_LENGTH: Final = 2048
_CHUNK: Final = 256 * 1024
# Chats add zero-width spaces and code fences, and joining files leaves byte-order marks within.
_PADDING: Final = r"[\s\ufeff\u200b\x1a]+|```[a-z]*"
_GAP: Final = re.compile(f"(?:{_PADDING})*+")
_GAP_IN_A_LIST: Final = re.compile(rf"(?:{_PADDING}|[,\]])*+")
_LAST_TOKEN: Final = re.compile(r"[\w\\-]*\s*")
_PACKED: Final = (b"PK\x03\x04", b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!")
_CUT_OFF: Final = say("stops short: the file has been cut off. Ask for it again.")
_TOO_DEEP: Final = say(
    "is nested more than {limit} levels deep, which no entry is.", limit=MAX_DEPTH
)


class Line(Struct, frozen=True, gc=False):
    """An entry or a seal, in the form that the service writes, and where it began in the file."""

    number: int
    text: bytes
    is_seal: bool
    opens: Literal["room", "banquet"] | None = None  # for the first entry of a log


def read_export(file: IO[bytes]) -> list[Line]:
    """Raises Unreadable. Time is linear in the file's size, and a foreign file fails at once."""
    lines: list[Line] = []
    scanner, rooms, start = _Scanner(file), 0, 0
    for line in scanner.lines():
        lines.append(line)
        if line.opens == "room" and lines[0].opens == "banquet":
            rooms, start, scanner.bytes_in_log = rooms + 1, len(lines) - 1, 0
        limit = MAX_BANQUET_ENTRIES if lines[start].opens == "banquet" else MAX_ENTRIES
        if len(lines) - start > limit + 1:  # The seal may be one more.
            cause = say("is past the {limit:,} entries that a log can hold.", limit=limit)
            raise Unreadable(cause, line.number)
        if rooms > MAX_ROOMS:
            cause = say("is past the {limit} rooms that a banquet can have.", limit=MAX_ROOMS)
            raise Unreadable(cause, line.number)
    if not lines:
        raise Unreadable(say("It holds no entries. The download or the copy must have failed."))
    return lines


def _as_line(number: int, fields: dict[str, Any]) -> Line:
    if not fields.keys() >= _ENTRY_FIELDS:
        if fields.keys() == {"seal"}:
            return Line(number, canonical(fields), is_seal=True)
        missing = next(name for name in Entry.__struct_fields__ if name not in fields)
        cause = say(
            "is JSON, but not an entry or a seal of a Bobing export: it has no {field}.",
            field=repr(missing),
        )
        raise Unreadable(cause, number)
    entry_hash, event = fields.pop("hash"), fields["event"]
    text = with_hash(canonical(fields), entry_hash)
    kind = isinstance(event, dict) and event.get("type")
    if kind == "BanquetOpened":
        return Line(number, text, False, "banquet")
    return Line(number, text, False, "room" if fields["seq"] == 1 or kind == "RoomOpened" else None)


class _Scanner:
    """Finds JSON objects one after another, however they are laid out, in a bounded window."""

    def __init__(self, file: IO[bytes]) -> None:
        self.bytes_in_log = 0
        self._chunks = _decode(file)
        self._window = ""
        self._at = 0
        self._line = 1
        self._ended = False
        self._gap = _GAP
        self._parse = json.JSONDecoder(
            object_pairs_hook=_without_repeats, parse_float=_not_whole, parse_constant=_not_whole
        ).raw_decode

    def lines(self) -> Iterator[Line]:
        # Some tools save JSON Lines as one list.
        if self._skip_gap() and self._window[self._at] == "[":
            self._at, self._gap = self._at + 1, _GAP_IN_A_LIST
        while self._skip_gap():
            start = self._at
            yield from self._unchanged_lines()
            if self._at > start:
                continue
            fields, end = self._read_object()
            try:
                yield _as_line(self._line, fields)
            except UnicodeEncodeError:
                self._refuse(say("holds half of a character (a lone surrogate)."))
            self._move_to(end)

    def _unchanged_lines(self) -> Iterator[Line]:
        """Take lines with a faster parser, for as long as they are just as the service writes them.

        That parser hides repeated keys, but a line that has any differs from its canonical form.
        """
        window = self._window
        while (end := window.find("\n", self._at, self._at + _USUAL_ENTRY_LENGTH)) > 0:
            try:
                text = window[self._at : end].encode()
                line = _as_line(self._line, _parse_quickly(text))
            except (msgspec.DecodeError, UnicodeEncodeError, Unreadable, RecursionError):
                return
            if line.text != text or text.count(b"{") + text.count(b"[") > MAX_DEPTH:
                return
            self._at, self._line = end + 1, self._line + 1
            yield line

    def _skip_gap(self) -> bool:
        """Return False at the end. Otherwise the window has room for a whole entry ahead."""
        while True:
            gap = self._gap.match(self._window, self._at)
            assert gap
            self._move_to(gap.end())
            if self._ended or len(self._window) - self._at > MAX_ENTRY_LENGTH:
                return self._at < len(self._window)
            size, more = next(self._chunks)
            self._ended = size == 0
            self._window, self._at = self._window[self._at :] + more, 0
            self.bytes_in_log += size
            if self.bytes_in_log > MAX_BYTES:
                self._refuse(
                    say("goes past {limit} MiB, which no log does.", limit=MAX_BYTES // 2**20)
                )

    def _move_to(self, position: int) -> None:
        self._line += self._window.count("\n", self._at, position)
        self._at = position

    def _read_object(self) -> tuple[dict[str, Any], int]:
        window, start = self._window, self._at
        if window[start] != "{":
            opening = window[start : start + 30].partition("\n")[0]
            self._refuse(
                say(
                    "is not part of a Bobing export: it starts with {found}, not {expected}.",
                    found=repr(opening),
                    expected=repr("{"),
                )
            )
        try:
            fields, end = self._parse(window, start)
        except json.JSONDecodeError as error:
            self._explain(error)
        except RecursionError:
            self._refuse(_TOO_DEEP)
        except ValueError:  # Python reads no integer of more than 4,300 digits.
            self._refuse(say("holds a number far longer than any in an entry."))
        except Unreadable as cause:
            self._refuse(message_in(cause))
        self._check_length(end)
        brackets = window.count("{", start, end) + window.count("[", start, end)
        if brackets > MAX_DEPTH and _is_deeper(fields, MAX_DEPTH):
            self._refuse(_TOO_DEEP)
        return fields, end

    def _explain(self, error: json.JSONDecodeError) -> NoReturn:
        window = self._window
        ran_out = error.msg.startswith("Unterminated") or _LAST_TOKEN.fullmatch(window, error.pos)
        self._check_length(len(window) if ran_out else error.pos)
        if ran_out:
            self._refuse(_CUT_OFF)
        if window[error.pos] == "\n":
            self._move_to(error.pos)
            self._refuse(say("breaks off in the middle of a text. Was it wrapped, as mail does?"))
        # A line that lacks its end only shows as a fault in the next, so name both.
        lines_on = window.count("\n", self._at, error.pos)
        place = say("column {column}", column=error.colno)
        if lines_on:
            place = say(
                "line {line}, column {column}", line=self._line + lines_on, column=error.colno
            )
        cause = error.msg.removesuffix(" at").lower()
        self._refuse(say("is not valid JSON: {cause} at {place}.", cause=cause, place=place))

    def _check_length(self, end: int) -> None:
        if end - self._at > MAX_ENTRY_LENGTH:
            self._refuse(
                say("is over {limit:,} characters long, which no entry is.", limit=MAX_ENTRY_LENGTH)
            )

    def _refuse(self, cause: Message) -> NoReturn:
        raise Unreadable(cause, self._line) from None


def _decode(file: IO[bytes]) -> Iterator[tuple[int, str]]:
    """Yield each chunk's size, and its text with every line end as a line feed. The last is 0."""
    chunk = file.read(_CHUNK)
    if chunk.startswith(_PACKED):
        raise Unreadable(say("It is a compressed archive. Unpack it first."))
    # UTF-8, UTF-16 or UTF-32, with a byte-order mark or without.
    encoding = json.detect_encoding(chunk)
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(), translate=True)
    line = 1
    while True:
        try:
            text = decoder.decode(chunk, final=not chunk)
        except UnicodeDecodeError as error:
            if not chunk:
                raise Unreadable(_CUT_OFF, line) from None
            line += error.object[: error.start].decode(error.encoding).count("\n")
            name = encoding.upper().removesuffix("-SIG")
            cause = say(
                "is not {encoding} text. If this is an export, save it again as UTF-8.",
                encoding=name,
            )
            raise Unreadable(cause, line) from None
        yield len(chunk), text
        if not chunk:
            return
        line += text.count("\n")
        chunk = file.read(_CHUNK)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise Unreadable(
            say("has the key {key} twice, so it can be read in two ways.", key=repr(key[:40]))
        )
    return fields


def _not_whole(number: str) -> NoReturn:
    raise Unreadable(
        say("holds {number}, but a Bobing export has only whole numbers.", number=number[:40])
    )


_parse_quickly: Final = msgspec.json.Decoder(dict[str, Any], float_hook=_not_whole).decode


def _is_deeper(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    inner = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_is_deeper(item, levels - 1) for item in inner)
