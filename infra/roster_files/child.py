"""Reads one roster in a process of its own, which can be stopped and can't hold the GIL."""

import pickle
import resource
import signal
import subprocess
import sys
from contextlib import suppress
from typing import Final

from domain.messages import Message, say
from domain.refusals import Refusal
from domain.roster.model import Choices, Roster, RosterColumn, unreadable
from infra.errors import Unavailable
from infra.roster_files.formats import read_roster

MAX_SECONDS: Final = 10
_MAX_MEMORY: Final = 1024**3

_TOO_COSTLY: Final = say(
    "This file takes too long or too much memory to read. Copy the roster's columns into a new "
    "file, and send that."
)


def read_in_child(content: bytes, choices: Choices, seconds: int = MAX_SECONDS) -> Roster:
    """This blocks, so call it in a thread. Only time on a CPU is counted against the file."""
    try:
        # -P keeps the working directory off the module path.
        done = subprocess.run(
            [sys.executable, "-P", "-m", __name__, str(seconds)],
            input=pickle.dumps((content, choices)),
            capture_output=True,
            timeout=2 * seconds,
        )
    except subprocess.TimeoutExpired:
        raise Unavailable(say("This server is too busy to read the file.")) from None
    # calamine aborts when it runs out of memory.
    if -done.returncode in (signal.SIGXCPU, signal.SIGKILL, signal.SIGABRT):
        raise unreadable(_TOO_COSTLY)
    if done.returncode:
        failure = done.stderr.decode(errors="replace")[-2000:]
        raise RuntimeError(f"The roster reader ended with status {done.returncode}: {failure}")
    result: Roster | tuple[Message, list[RosterColumn]] = pickle.loads(done.stdout)
    if isinstance(result, tuple):
        raise Refusal("invalid_request", result[0], pointer="", columns=result[1])
    return result


if __name__ == "__main__":
    limits = {"AS": _MAX_MEMORY, "CPU": int(sys.argv[1]), "CORE": 0}
    for kind, limit in limits.items():
        with suppress(ValueError, OSError):  # macOS refuses a limit on memory.
            resource.setrlimit(getattr(resource, f"RLIMIT_{kind}"), (limit, limit))
    try:
        pickle.dump(read_roster(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
    except Refusal as refusal:
        pickle.dump((refusal.detail, refusal.columns), sys.stdout.buffer)
    except MemoryError:
        pickle.dump((_TOO_COSTLY, []), sys.stdout.buffer)
