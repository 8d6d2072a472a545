from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from infra import rate_limits
from infra.rate_limits import OPENINGS, READS, STREAMS_PER_ADDRESS, RateLimited, RateLimits


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(rate_limits, "time", clock)
    return clock


def test_a_bucket_empties_and_refills_when_it_said(clock):
    limits = RateLimits(enabled=True)
    limits.charge_address(OPENINGS, "192.0.2.1", OPENINGS.burst)

    with pytest.raises(RateLimited) as refused:
        limits.charge_address(OPENINGS, "192.0.2.1", 3)
    limits.charge_address(OPENINGS, "192.0.2.2")

    assert refused.value.retry_after == 3
    clock.now += 3
    limits.charge_address(OPENINGS, "192.0.2.1", 3)


@pytest.mark.parametrize(
    ("one", "other"), [("2001:db8::1", "2001:db8::ffff:2"), ("192.0.2.1", "::ffff:192.0.2.1")]
)
def test_one_customers_addresses_share_a_bucket(clock, one, other):
    limits = RateLimits(enabled=True)
    limits.charge_address(OPENINGS, one, OPENINGS.burst)

    with pytest.raises(RateLimited):
        limits.charge_address(OPENINGS, other)


def test_only_a_crowd_far_beyond_a_ballroom_is_limited(clock):
    limits, ballroom = RateLimits(enabled=True), "192.0.2.1"
    with ExitStack() as streams:
        for _phone in range(600):
            limits.charge_address(OPENINGS, ballroom)
            limits.charge_address(READS, ballroom, 10)
            streams.enter_context(limits.stream(ballroom))
        for second in range(1, 60):
            clock.now = second
            for phone in range(600):
                limits.charge_address(READS, ballroom)
                limits.charge_command(
                    f"table {phone // 10}", holder=None, address=ballroom, players=10
                )

        for _ in range(STREAMS_PER_ADDRESS - 600):
            streams.enter_context(limits.stream(ballroom))
        with pytest.raises(RateLimited):
            streams.enter_context(limits.stream(ballroom))


def test_the_limiter_keeps_a_bounded_number_of_addresses_and_not_for_long(clock, monkeypatch):
    monkeypatch.setattr(rate_limits, "_MAX_BUCKETS", 100)
    limits = RateLimits(enabled=True)
    for number in range(500):
        limits.charge_address(READS, f"2001:db8:{number:x}::1")
    assert len(limits._full_at) == 100

    clock.now += 1
    limits.forget_full_buckets()

    assert len(limits._full_at) == 0
