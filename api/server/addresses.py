"""The socket to serve on, and the URLs at which people can reach it."""

import errno
import ipaddress
import os
import socket

import psutil

from infra.errors import SetupError

BACKLOG = 4096
# Addresses on these adapters can't be reached from other devices, so they aren't advertised.
_VIRTUAL_ADAPTERS = ("br-", "docker", "veth", "virbr", "vmnet")


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server(
            (host, port), family=family, backlog=BACKLOG, dualstack_ipv6=host == "::"
        )
    except (OSError, UnicodeError, TypeError) as error:
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE:
            raise SetupError(
                f"Port {port} is already in use. Stop what is using it, or choose another --port."
            ) from None
        if number == errno.EACCES:
            raise SetupError(f"This user may not use port {port}. Try --port 8000.") from None
        raise SetupError(f"{host!r} is not an address of this machine. Check --host.") from None


def local_url(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    if ipaddress.ip_address(host).is_unspecified:
        host = "127.0.0.1"
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def network_urls(listener: socket.socket) -> list[str]:
    """Where other devices can find a server that listens on every address."""
    host, port = listener.getsockname()[:2]
    # No phone can reach a container's own address. Our image sets this variable, as Podman does.
    if not ipaddress.ip_address(host).is_unspecified or os.getenv("container"):  # noqa: SIM112
        return []
    addresses = [
        ipaddress.IPv4Address(binding.address)
        for adapter, bindings in psutil.net_if_addrs().items()
        for binding in bindings
        if binding.family == socket.AF_INET and not adapter.startswith(_VIRTUAL_ADAPTERS)
    ]
    return [f"http://{ip}:{port}" for ip in addresses if not (ip.is_loopback or ip.is_link_local)]
