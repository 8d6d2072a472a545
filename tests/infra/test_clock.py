from datetime import UTC, datetime, timedelta, timezone

from hypothesis import given, settings
from hypothesis import strategies as st

from infra import clock

MOMENTS = st.datetimes(datetime(1970, 1, 2), datetime(2100, 1, 1), timezones=st.just(UTC))  # noqa: DTZ001


@settings(derandomize=True, deadline=None)
@given(MOMENTS)
def test_an_instant_is_rfc_3339_in_utc_cut_to_the_millisecond(moment):
    in_manila = moment.astimezone(timezone(timedelta(hours=8)))

    assert clock.to_instant(in_manila) == moment.isoformat(timespec="milliseconds")[:-6] + "Z"
