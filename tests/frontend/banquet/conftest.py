from functools import partial

import pytest

from tests.frontend.banquet.remote_banquet import RemoteBanquet

LAPTOP = {"width": 1366, "height": 768}
PROJECTOR = {"width": 1920, "height": 1080}


@pytest.fixture
def new_banquet(http):
    return partial(RemoteBanquet, http)


@pytest.fixture
def laptop(new_phone):
    return new_phone(viewport=LAPTOP)


@pytest.fixture
def projector(new_phone):
    return new_phone(viewport=PROJECTOR)
