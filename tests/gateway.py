"""A reverse proxy on loopback, between a client and a server, that can be made to fail."""

import re
import select
import socket
import threading
from contextlib import contextmanager, suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer

_BAD_GATEWAY = b"HTTP/1.1 502 Bad Gateway\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"
_NOT_FOUND = b"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"
_REQUEST_LINE = re.compile(rb"([A-Z]+) (/\S*)")


class Gateway(ThreadingTCPServer):
    def __init__(self, server, base_path, strip):
        super().__init__(("127.0.0.1", 0), _Connection)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.upstream = ("127.0.0.1", server.port)
        self.failing = False  # While true, each request gets a 502.
        self.streams_refused = 0
        self.stalls = 0
        self.cuts = 0
        self.outside_base_path = []
        self._base_path = base_path.encode()
        self._strip = strip

    def route(self, data):
        """Return what to send to the server, or None for a request outside the base path."""
        line = _REQUEST_LINE.match(data)
        if not (line and self._base_path):
            return data
        method, target = line.groups()
        if not (target + b"/").startswith(self._base_path + b"/"):
            self.outside_base_path.append(target)
            return None
        if self._strip:
            target = target.removeprefix(self._base_path) or b"/"
        return method + b" " + target + data[line.end() :]

    def stall(self):
        """The streams that are open stay open, and never say anything again."""
        self.stalls += 1

    def cut(self):
        self.cuts += 1


@contextmanager
def gateway_to(server, base_path="", *, strip=False):
    with Gateway(server, base_path, strip) as gateway:
        threading.Thread(target=gateway.serve_forever, args=[0.02]).start()
        try:
            yield gateway
        finally:
            gateway.shutdown()
            gateway.cut()


class _Connection(BaseRequestHandler):
    def handle(self):
        gateway, client = self.server, self.request
        cuts, stalls_before_stream = gateway.cuts, None
        with suppress(OSError), socket.create_connection(gateway.upstream) as upstream:
            while gateway.cuts == cuts:
                for end in select.select([client, upstream], [], [], 0.02)[0]:
                    if not (data := end.recv(1 << 16)):
                        return
                    if end is upstream:
                        if stalls_before_stream in (None, gateway.stalls):
                            client.sendall(data)
                    elif gateway.failing:
                        gateway.streams_refused += b"/stream" in data
                        client.sendall(_BAD_GATEWAY)
                        return
                    elif (data := gateway.route(data)) is None:
                        client.sendall(_NOT_FOUND)
                        return
                    else:
                        stalls_before_stream = gateway.stalls if b"/stream" in data else None
                        upstream.sendall(data)
