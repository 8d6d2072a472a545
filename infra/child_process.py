"""Calls a function in a process of its own, which can be stopped and can't hold the GIL."""

import pickle
import resource
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Final, TypeVar

from domain.messages import say
from infra.errors import Unavailable

T = TypeVar("T")

_MAX_MEMORY: Final = 1024**3


class TooCostly(Exception):
    """The function used up its time or its memory."""


def call_in_child(function: Callable[[], T], seconds: int) -> T:
    """This blocks, so call it in a thread. Only time on a CPU is counted against the function."""
    try:
        # -P keeps the working directory off the module path.
        done = subprocess.run(
            [sys.executable, "-P", "-m", __name__, str(seconds)],
            input=pickle.dumps(function),
            capture_output=True,
            timeout=2 * seconds,
        )
    except subprocess.TimeoutExpired:
        raise Unavailable(say("This server is too busy to read the file.")) from None
    if -done.returncode in (signal.SIGXCPU, signal.SIGKILL, signal.SIGABRT):
        raise TooCostly
    if done.returncode:
        failure = done.stderr.decode(errors="replace")[-2000:]
        raise RuntimeError(f"A child process ended with status {done.returncode}: {failure}")
    result: T = pickle.loads(done.stdout)
    return result


if __name__ == "__main__":
    limits = {"AS": _MAX_MEMORY, "CPU": int(sys.argv[1]), "CORE": 0}
    for kind, limit in limits.items():
        with suppress(ValueError, OSError):  # macOS refuses a limit on memory.
            resource.setrlimit(getattr(resource, f"RLIMIT_{kind}"), (limit, limit))
    try:
        pickle.dump(pickle.load(sys.stdin.buffer)(), sys.stdout.buffer)
    except MemoryError:
        signal.raise_signal(signal.SIGABRT)  # as native code does when it runs out of memory
