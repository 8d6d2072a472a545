from tests.client import open_room
from tests.servers import run_bobing


def test_a_port_out_of_range_is_refused_and_does_not_wrap_round(server, http):
    wrapped = f"http://127.0.0.1:{server.port + 65536}"

    verified = run_bobing("verify", f"{wrapped}/r/{open_room(http).code}")
    played = run_bobing("demo", "--url", wrapped, "--pace", 0)

    assert (verified.returncode, played.returncode) == (2, 2)
    assert "out of range" in verified.stdout + verified.stderr
    assert "isn't an address" in played.stderr
