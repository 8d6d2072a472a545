"""Printing. Control characters from files and the database are escaped before they are shown."""

import os
import re
import shutil
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Final, TypeVar

import msgspec
import rich_click as click
from rich.cells import cell_len

from domain.messages import message_in, say
from infra.errors import SetupError, Unavailable, Unreadable
from infra.languages import ENGLISH, Language

T = TypeVar("T")
Style = dict[str, Any]

BOLD: Final[Style] = {"bold": True}
DIM: Final[Style] = {"dim": True}
RED: Final[Style] = {"fg": "red", "bold": True}
GREEN: Final[Style] = {"fg": "green"}
YELLOW: Final[Style] = {"fg": "yellow"}

# Control characters, line separators, direction marks and overrides, and lone surrogates.
_UNSAFE: Final = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
)
# Chinese has no spaces, so a line may also break after its punctuation.
_BREAK: Final = re.compile("(?<=[ ，。；：、])")
_MIN_ENTRIES_FOR_A_BAR: Final = 3000


def plain(text: str) -> str:
    """Escape unsafe characters as \\uXXXX, which leaves JSON valid and its meaning unchanged."""
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def styled(text: str, style: Style | None = None) -> str:
    """Make text safe to `show`. Styles are dropped when the output is piped."""
    safe = plain(text)
    return click.style(safe, **style) if style and safe and not os.getenv("NO_COLOR") else safe


def show(lines: Iterable[str]) -> None:
    """Print lines made of `styled` text."""
    write("".join(f"{line.rstrip()}\n" for line in lines))


def show_json(value: object) -> None:
    # As bytes, because JSON is UTF-8 whatever the locale.
    write(f"{plain(msgspec.json.encode(value).decode())}\n".encode())


def write(output: str | bytes) -> None:
    try:
        click.echo(output, nl=False)
    except OSError as error:
        # Otherwise Python would report the same error again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            sys.exit(141)
        raise SetupError(
            say("The output can't be written: {error}.", error=error.strerror)
        ) from None


output_option: Final = click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write to this file, not to standard output.",
)


def save(content: bytes, output: Path | None) -> None:
    """Write to a file, or to standard output if given none or -."""
    if output is None or output == Path("-"):
        write(content)
        return
    try:
        output.write_bytes(content)
    except OSError as error:
        cause = say("{file} can't be written: {error}.", file=output, error=error.strerror)
        raise SetupError(cause) from None


def complain(text: str) -> None:
    click.echo(f"bobing: {plain(text)}", err=True)


def width_of(text: str) -> int:
    """Count columns: a Chinese character or an emoji takes two."""
    return cell_len(plain(text))


def padded(text: str, width: int) -> str:
    return text + " " * (width - width_of(text))


def line_width() -> int | None:
    """None when piped: what is pasted into a chat is better left for the chat to wrap."""
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else None


def wrapped(text: str, width: int | None) -> list[str]:
    if width is None or width_of(text) <= width:
        return [text]
    first, *words = _BREAK.split(text)
    lines = [first]
    for word in words:
        if width_of((lines[-1] + word).rstrip()) <= width:
            lines[-1] += word
        else:
            lines.append(word)
    return [line.rstrip() for line in lines]


def paragraph(text: str, style: Style | None = None) -> list[str]:
    return [styled(line, style) for line in wrapped(text, line_width())]


def table(rows: Sequence[Sequence[str]], align: str, headings: int = 1) -> Iterator[str]:
    """`align` has a < or a > for each column."""
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    for number, row in enumerate(rows):
        cells = [
            padded(cell, width) if side == "<" else " " * (width - width_of(cell)) + cell
            for cell, width, side in zip(row, widths, align, strict=True)
        ]
        yield styled("  ".join(cells).rstrip(), DIM if number < headings else None)


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else plural or f'{noun}s'}"


@contextmanager
def progress_bar() -> Iterator[Callable[[Sequence[T]], Iterable[T]]]:
    """Yield a function that wraps entries in a progress bar, if they are many and on a terminal."""
    from rich.console import Console
    from rich.progress import Progress

    progress = Progress(console=Console(stderr=True), transient=True)

    def track(entries: Sequence[T]) -> Iterable[T]:
        if len(entries) <= _MIN_ENTRIES_FOR_A_BAR or not sys.stderr.isatty():
            return entries
        progress.start()
        checking = say("Checking {count:,} entries", count=len(entries))
        return progress.track(entries, description=_language()(checking))

    try:
        yield track
    finally:
        if progress.live.is_started:
            progress.stop()


@contextmanager
def crashes_exit_with_2() -> Iterator[None]:
    """Python and click exit with 1 on any error, but for these commands 1 means unsound."""
    try:
        yield
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        sys.exit(141)
    except (SetupError, Unavailable, Unreadable) as error:
        complain(_language()(message_in(error)))
        sys.exit(2)
    except Exception:
        click.echo("\n".join(map(plain, traceback.format_exc().splitlines())), err=True)
        complain(_language()(say("That failed, which says nothing about the log.")))
        sys.exit(2)


def _language() -> Language:
    """The running command's --lang, if it has that option."""
    context = click.get_current_context(silent=True)
    language: Language = context.params.get("language", ENGLISH) if context else ENGLISH
    return language
