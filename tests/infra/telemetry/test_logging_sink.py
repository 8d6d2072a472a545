import os

import pytest
from prometheus_client import REGISTRY

from infra.telemetry.logging_sink import LoggingSink
from tests.servers import eventually

LINE = b"x" * 999 + b"\n"


def dropped():
    return REGISTRY.get_sample_value("bobing_dropped_log_lines_total")


@pytest.fixture
def pipe():
    reading, writing = os.pipe()
    with os.fdopen(reading, "rb") as reader, os.fdopen(writing, "wb"):
        yield reader, LoggingSink(writing)


def test_lines_that_a_stalled_reader_leaves_are_dropped_whole_and_counted(pipe):
    (reader, sink), before = pipe, dropped()

    for _ in range(3000):
        sink.write(LINE)

    kept = 3000 - int(dropped() - before)
    assert 1000 < kept < 2200
    assert reader.read(kept * len(LINE)) == LINE * kept
    sink.write(b"caught up\n")
    assert reader.readline() == b"caught up\n"


def test_lines_for_a_closed_pipe_are_counted(pipe):
    (reader, sink), before = pipe, dropped()
    reader.close()

    sink.write(LINE)

    eventually(lambda: dropped() == before + 1)


def test_lines_for_a_file_that_cannot_be_written_are_counted(tmp_path):
    (tmp_path / "log").touch()
    before = dropped()

    with (tmp_path / "log").open("rb") as read_only:
        LoggingSink(read_only.fileno()).write(LINE)

    assert dropped() == before + 1
