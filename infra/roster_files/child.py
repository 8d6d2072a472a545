"""Reads one roster in a process of its own, which can be stopped and can't hold the GIL."""

import pickle
import resource
import subprocess
import sys
from contextlib import suppress
from typing import Final

from domain.messages import Message, say
from domain.refusals import Refusal
from domain.roster.model import Roster, unreadable
from infra.roster_files.formats import read_roster

MAX_SECONDS: Final = 10
_MAX_MEMORY: Final = 1024**3

_TOO_COSTLY: Final = say(
    "This file takes too long or too much memory to read. Copy the roster's columns into a new "
    "file, and send that."
)


def read_in_child(content: bytes, table_size: int | None, seconds: float = MAX_SECONDS) -> Roster:
    """This blocks, so call it in a thread."""
    try:
        # -P keeps the working directory off the module path.
        done = subprocess.run(
            [sys.executable, "-P", "-m", __name__],
            input=pickle.dumps((content, table_size)),
            capture_output=True,
            timeout=seconds,
        )
    except subprocess.TimeoutExpired:
        raise unreadable(_TOO_COSTLY) from None
    if done.returncode:
        failure = done.stderr.decode(errors="replace")[-2000:]
        raise RuntimeError(f"The roster reader ended with status {done.returncode}: {failure}")
    result: Roster | Message = pickle.loads(done.stdout)
    if isinstance(result, Message):
        raise unreadable(result)
    return result


def _main() -> None:
    # The CPU limit ends this process even if the server is killed first.
    for kind, limit in ((resource.RLIMIT_AS, _MAX_MEMORY), (resource.RLIMIT_CPU, 2 * MAX_SECONDS)):
        with suppress(ValueError, OSError):  # macOS refuses a limit on memory.
            resource.setrlimit(kind, (limit, limit))
    result: Roster | Message
    try:
        result = read_roster(*pickle.load(sys.stdin.buffer))
    except Refusal as refusal:
        result = refusal.detail
    except MemoryError:
        result = _TOO_COSTLY
    pickle.dump(result, sys.stdout.buffer)


if __name__ == "__main__":
    _main()
