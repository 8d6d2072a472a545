"""Generated requests get no 5xx, and no reply that the document doesn't describe."""

import pytest
from schemathesis import GenerationMode

from tests.fuzz import Fuzzer


@pytest.fixture
def fuzzer(http):
    return Fuzzer(http, seed=1, examples=6)


def answered(fuzzer, *statuses):
    return {operation for operation, status in fuzzer.statuses if status in statuses}


def test_requests_that_fit_the_document(fuzzer):
    fuzzer.try_each_operation(GenerationMode.POSITIVE)

    assert answered(fuzzer, 200, 201) >= {"open_room", "roll", "change_settings", "export"}


def test_requests_that_break_it(fuzzer):
    fuzzer.try_each_operation(GenerationMode.NEGATIVE)

    assert len(answered(fuzzer, 400, 422)) >= 10


def test_following_links_from_a_new_room(fuzzer):
    fuzzer.follow_links()

    assert len(answered(fuzzer, 200, 204)) >= 5
