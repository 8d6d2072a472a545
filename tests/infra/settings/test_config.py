from pathlib import Path

import pytest

from infra.errors import SetupError
from infra.settings.config import Config


@pytest.mark.parametrize(
    ("handed_out", "used"),
    [
        ("postgres://u:p@db:5432/x?sslmode=require", "postgresql://u:p@db:5432/x?sslmode=require"),
        ("postgresql+asyncpg://u@db/x?ssl=true", "postgresql://u@db/x?sslmode=require"),
        ("postgres://u@db/x?channel_binding=require&pgbouncer=true", "postgresql://u@db/x"),
        ('"postgres://u:p@ss@[::1]/x"\r', "postgresql://u:p%40ss@[::1]/x"),
        ("postgresql:///x?host=/run/postgresql", "postgresql:///x?host=%2Frun%2Fpostgresql"),
        ("postgres://u@a:1,b:2/x", "postgresql://u@a:1,b:2/x"),
    ],
)
def test_a_database_url_is_taken_as_hosts_hand_it_out(handed_out, used):
    assert Config.from_environment({"DATABASE_URL": handed_out}).database_url == used


@pytest.mark.parametrize(
    ("handed_out", "used"),
    [
        ("redis://bus", "redis://bus"),
        ("valkey://default:p@[::1]:6380/2", "redis://default:p@[::1]:6380/2"),
        ('"VALKEYS://:p%2F@bus/"\r', "rediss://:p%2F@bus/"),
        ("rediss://bus?ssl_ca_certs=/etc/ca.pem", "rediss://bus?ssl_ca_certs=/etc/ca.pem"),
        ("unix:///run/valkey.sock?db=1", "unix:///run/valkey.sock?db=1"),
    ],
)
def test_a_bus_url_is_taken_as_hosts_hand_it_out(handed_out, used):
    assert Config.from_environment({"BOBING_BUS_URL": handed_out}).bus_url == used


def test_our_own_variable_wins_and_an_empty_one_is_unset():
    environment = {
        "BOBING_DATABASE_URL": "postgresql://ours/x",
        "DATABASE_URL": "mysql://theirs/x",
        "BOBING_ROOM_TTL": "",
        "BOBING_RATE_LIMITS": "OFF",
    }

    config = Config.from_environment(environment)

    assert config == Config(database_url="postgresql://ours/x", rate_limits=False)
    assert "ours" not in repr(config)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("BOBING_DATABASE_URL", "mysql://u:hunter2@db/x"),
        ("BOBING_DATABASE_URL", "postgres://u:hunter2/3@db/x"),
        ("BOBING_LISTEN_URL", "postgres://u:hunter2@db:port/x"),
        ("BOBING_BUS_URL", "bus:6379"),
        ("BOBING_BUS_URL", "http://:hunter2@bus"),
        ("BOBING_BUS_URL", "redis://:hunter2@bus:port"),
        ("BOBING_BUS_URL", "redis://:hunter2/3@bus"),
        ("BOBING_BUS_URL", "redis://:hunter2@bus/games"),
        ("BOBING_BUS_URL", "redis://:hunter2@bus?colour=red"),
        ("BOBING_ROOM_TTL", "0"),
        ("BOBING_EXPIRY_INTERVAL", "nan"),
        ("BOBING_DATABASE_URL", "postgres://mei:hunter2@/bobing?host=/run&port=abc"),
        ("BOBING_RATE_LIMITS", "some"),
        ("BOBING_CORS_ORIGINS", "example.com"),
        ("BOBING_TRUSTED_PROXIES", "*"),
        ("BOBING_SIGNING_KEY", "hunter2"),
        ("BOBING_MAX_STREAMS", "-1"),
        ("BOBING_LOG_LEVEL", "loud"),
    ],
)
def test_a_bad_setting_is_named_and_no_secret_repeated(name, value):
    with pytest.raises(SetupError, match=f"^{name} ") as error:
        Config.from_environment({name: value})

    assert "hunter2" not in str(error.value)


def test_the_manual_lists_every_setting():
    manual = (Path(__file__).parents[3] / "docs/operations.md").read_text()

    assert [name for name in Config.describe() if f"`{name}`" not in manual] == []
