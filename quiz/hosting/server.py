"""The web server: uvicorn on a socket that `serve` has opened."""

import asyncio
import contextlib
import gc
import socket
import sys
from collections.abc import Iterator

import uvicorn
from django.conf import settings
from django.urls import get_resolver

from quiz.common import address
from quiz.hosting.protocol import BoundedProtocol

BACKLOG = 4096
OPEN_FILES = 65_536


def open_socket(host: str, port: int, *, shared: bool = False) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server(
        (host, port), family=family, backlog=BACKLOG, reuse_port=shared, dualstack_ipv6=host == "::"
    )
    # Accepted sockets inherit this. asyncio sets it only on sockets that it opened itself.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


@contextlib.contextmanager
def siblings(listener: socket.socket, count: int) -> Iterator[list[socket.socket]]:
    """Yield a socket on the same port for each further web process.

    On one shared socket, the first process to wake takes a whole burst of connections and keeps
    them, while the others idle. Linux spreads connections evenly over separate sockets.
    """
    if sys.platform != "linux" or not count:
        yield [listener] * count
        return
    # Only now that it is bound, so that a second server still finds the port busy.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
    host, port = listener.getsockname()[:2]
    with contextlib.ExitStack() as stack:
        yield [stack.enter_context(open_socket(host, port, shared=True)) for _ in range(count)]


def raise_open_file_limit() -> None:
    """Each student holds two connections, and the usual limit is 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        # macOS reports no hard limit, yet may refuse more than 10,240.
        for wanted in (OPEN_FILES, hard, 10_240):
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
                return


class Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # An event stream never finishes by itself. Browsers reconnect once it is cut.
        asyncio.get_running_loop().call_later(0.05, self._cut_event_streams)
        await super().shutdown(sockets)

    def _cut_event_streams(self) -> None:
        for connection in list(self.server_state.connections):
            scope = getattr(connection, "scope", None) or {}
            if scope.get("path", "").startswith("/events/"):
                connection.transport.close()


def prepare(listener: socket.socket) -> Server:
    address.listen_on(listener.getsockname()[0])
    config = uvicorn.Config(
        "quiz.asgi:application",
        http=BoundedProtocol,
        lifespan="off",
        ws="none",
        backlog=BACKLOG,
        forwarded_allow_ips=settings.TRUSTED_PROXIES,
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=3,
    )
    config.load()
    get_resolver().reverse_dict  # noqa: B018 (imports every view before the first visitor waits)
    # A slow report gives way to a guess after 1 ms, not 5, at each of the guess's queries.
    sys.setswitchinterval(0.001)
    # What is loaded by now lives for good, and need not be walked by each full collection.
    gc.freeze()
    # Every page leaves some cycles. Collecting more of them at a time pauses everyone for longer.
    gc.set_threshold(2000, 10, 50)
    return Server(config)


def run_worker(listener: socket.socket) -> None:
    prepare(listener).run([listener])
