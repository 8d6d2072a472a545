from types import SimpleNamespace

from api.server import addresses


def test_a_containers_own_address_is_not_offered_to_phones(monkeypatch):
    listener = SimpleNamespace(getsockname=lambda: ("0.0.0.0", 8000))
    adapters = {"eth0": [SimpleNamespace(family=addresses.socket.AF_INET, address="172.17.0.2")]}
    monkeypatch.setattr(addresses.psutil, "net_if_addrs", lambda: adapters)
    monkeypatch.delenv("container", raising=False)
    assert addresses.network_urls(listener) == ["http://172.17.0.2:8000"]

    monkeypatch.setenv("container", "oci")

    assert addresses.network_urls(listener) == []
