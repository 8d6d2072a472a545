"""Where log lines go. Writing one never blocks or fails: at worst it is dropped and counted."""

import atexit
import os
import stat
import threading
from collections import deque
from typing import Final

from infra.telemetry import metrics

_MAX_QUEUED_BYTES: Final = 1024 * 1024
_SECONDS_TO_FLUSH: Final = 0.5


class LoggingSink:
    """A file is written directly. A pipe, socket or terminal can stall, so a thread writes it."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._is_file = stat.S_ISREG(os.fstat(descriptor).st_mode)
        self._queue: deque[bytes] = deque()
        self._queued_bytes = 0
        self._changed = threading.Condition()
        self._writer: threading.Thread | None = None

    def write(self, line: bytes) -> None:
        if self._is_file:
            self._write_now(line)
            return
        with self._changed:
            if self._queued_bytes + len(line) > _MAX_QUEUED_BYTES:
                metrics.DROPPED_LOG_LINES.inc()
                return
            self._queue.append(line)
            self._queued_bytes += len(line)
            self._changed.notify_all()
            if self._writer is None:
                self._writer = threading.Thread(target=self._drain, name="log-writer", daemon=True)
                self._writer.start()
                atexit.register(self._wait_until_drained)

    def flush(self) -> None:
        """structlog calls this after every line. Nothing is buffered that could be sent sooner."""

    def _drain(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._queue)
                line = self._queue.popleft()
            # One line at a time, so that several workers' lines aren't mixed up in a pipe.
            self._write_now(line)
            with self._changed:
                self._queued_bytes -= len(line)
                self._changed.notify_all()

    def _wait_until_drained(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not self._queued_bytes, _SECONDS_TO_FLUSH)

    def _write_now(self, line: bytes) -> None:
        try:
            while line:
                line = line[os.write(self._descriptor, line) :]
        except OSError:
            metrics.DROPPED_LOG_LINES.inc()
