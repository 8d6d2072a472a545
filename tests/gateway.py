"""A reverse proxy on loopback, between a client and a server, that can be made to fail."""

import select
import socket
import threading
from contextlib import contextmanager, suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer

_BAD_GATEWAY = b"HTTP/1.1 502 Bad Gateway\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"


class Gateway(ThreadingTCPServer):
    def __init__(self, server):
        super().__init__(("127.0.0.1", 0), _Connection)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.upstream = ("127.0.0.1", server.port)
        self.failing = False  # While true, each request gets a 502.
        self.streams_refused = 0
        self.stalls = 0
        self.cuts = 0

    def stall(self):
        """The streams that are open stay open, and never say anything again."""
        self.stalls += 1

    def cut(self):
        self.cuts += 1


@contextmanager
def gateway_to(server):
    with Gateway(server) as gateway:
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
                    else:
                        stalls_before_stream = gateway.stalls if b"/stream" in data else None
                        upstream.sendall(data)
