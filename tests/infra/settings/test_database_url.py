from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest

from infra.postgres.connector import Connector
from infra.settings.config import Config
from infra.settings.database_url import addresses, describe, to_dsn


def configured(options):
    return Config.from_environment({"DATABASE_URL": f"postgres://u:hunter2@db/x?{options}"})


@pytest.mark.parametrize(
    ("given", "used"),
    [
        ("ssl=require", "?sslmode=require"),
        ("ssl=verify-full", "?sslmode=verify-full"),
        ("ssl=false", "?sslmode=disable"),
        ("sslsni=1&pgbouncer=true&channel_binding=prefer&schema=public", ""),
        ("connect_timeout=10", "?connect_timeout=10"),
        ("options=endpoint%3Dep-1", "?options=endpoint%3Dep-1"),
    ],
)
def test_an_option_that_is_honoured_needs_no_warning(given, used):
    config = configured(given)

    assert (config.database_url, config.warnings) == (f"postgresql://u:hunter2@db/x{used}", ())


@pytest.mark.parametrize(
    ("option", "advice"),
    [
        ("channel_binding=require", "verify-full"),
        ("gssencmode=require", "verify-full"),
        ("schema=games", "search_path"),
        ("connection_limit=1", "pool"),
        ("keepalives_idle=30", "timeouts"),
        ("sslsni=0", ""),
    ],
)
def test_an_option_that_is_not_honoured_is_named(option, advice):
    config = configured(option)

    [warning] = config.warnings
    assert warning.startswith(f"DATABASE_URL has the option {option.partition('=')[0]},")
    assert advice in warning
    assert config.database_url == "postgresql://u:hunter2@db/x"


@pytest.mark.parametrize(
    ("url", "tried", "shown"),
    [
        ("u@host/db?host=/socket", [("/socket", None)], "/socket/db"),
        ("u@host:6432/db?host=other", [("other", 6432)], "other:6432/db"),
        ("u@host/db?port=6432", [("host", 6432)], "host:6432/db"),
        ("u:p@a:1,[::1],c/db", [("a", 1), ("::1", None), ("c", None)], "a:1,[::1],c/db"),
        ("u@/db?host=a:1&host=b:2", [("a", 1), ("b", 2)], "a:1,b:2/db"),
        ("/db?host=a,b&port=7", [("a", 7), ("b", 7)], "a:7,b:7/db"),
        ("%2Frun%2Fpg/db", [("/run/pg", None)], "/run/pg/db"),
        ("/db", [(None, None)], "localhost/db"),
    ],
)
def test_hosts_are_read_as_psql_and_sqlalchemy_read_them(url, tried, shown):
    dsn = to_dsn(f"postgres://{url}")

    assert (addresses(dsn), describe(dsn)) == (tried, shown)


@pytest.mark.parametrize("url", ["a:1,b:99999/x", "a,b,c/x?port=1,2", "a/x?connect_timeout=soon"])
def test_a_bad_host_list_or_timeout_is_refused(url):
    with pytest.raises(ValueError, match=r"port|connect_timeout"):
        to_dsn(f"postgres://u@{url}")


def test_the_systems_authorities_are_used_for_full_verification():
    options = parse_qs(urlsplit(Connector("postgresql://u@db/x?sslrootcert=system")._dsn).query)

    assert options["sslmode"] == ["verify-full"]
    assert b"BEGIN CERTIFICATE" in Path(options["sslrootcert"][0]).read_bytes()
